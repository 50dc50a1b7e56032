from elocalc.web.pages.calculator.page import ViewPage
from elocalc.web.pages.calculator.views import NORM

PAGE = ViewPage.of(NORM)
