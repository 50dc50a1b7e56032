"""A player's own record of events, with their live rating."""

from elocalc.web.season.page import SeasonPage

PAGE = SeasonPage(
    path="season",
    title="My season",
    lead="Your published, live and next ratings, kept on your own device.",
)
