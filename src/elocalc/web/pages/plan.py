from elocalc.web.pages.calculator.page import ViewPage
from elocalc.web.pages.calculator.views import PLAN

PAGE = ViewPage.of(PLAN)
