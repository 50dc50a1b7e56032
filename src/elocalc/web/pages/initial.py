from elocalc.web.workspace.page import ViewPage
from elocalc.web.workspace.views import FIRST_RATING

PAGE = ViewPage.of(FIRST_RATING)
