"""The page "My season". The browser holds and edits the players; this side answers for them."""

from elocalc.model.message import Message
from elocalc.web.pages.season.page import SeasonPage

PAGE = SeasonPage(
    path="season",
    title=Message("My season"),
    lead=Message("Follow your rating all year. Your games stay on your own device."),
)
