from elocalc.web.pages.calculator.page import ViewPage
from elocalc.web.pages.calculator.views import PERFORMANCE

PAGE = ViewPage.of(PERFORMANCE)
