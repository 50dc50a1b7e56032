"""The calculator: one player's games in hand, under five views."""

from elocalc.web.pages.calculator.page import ViewPage
from elocalc.web.pages.calculator.views import CHANGE

PAGE = ViewPage.of(CHANGE)
