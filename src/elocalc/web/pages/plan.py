from elocalc.web.workspace.page import ViewPage
from elocalc.web.workspace.views import PLAN

PAGE = ViewPage.of(PLAN)
