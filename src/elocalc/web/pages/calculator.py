from elocalc.web.workspace.page import ViewPage
from elocalc.web.workspace.views import CHANGE

PAGE = ViewPage.of(CHANGE)
