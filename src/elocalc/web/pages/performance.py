from elocalc.web.workspace.page import ViewPage
from elocalc.web.workspace.views import PERFORMANCE

PAGE = ViewPage.of(PERFORMANCE)
