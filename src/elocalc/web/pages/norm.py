from elocalc.web.workspace.page import ViewPage
from elocalc.web.workspace.views import NORM

PAGE = ViewPage.of(NORM)
