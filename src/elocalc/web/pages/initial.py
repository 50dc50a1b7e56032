from elocalc.web.pages.calculator.page import ViewPage
from elocalc.web.pages.calculator.views import FIRST_RATING

PAGE = ViewPage.of(FIRST_RATING)
