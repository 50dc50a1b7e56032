"""A club's rating list, kept in its officer's browser."""

from elocalc.web.club.page import ClubPage

PAGE = ClubPage(
    path="club",
    title="Club",
    lead="Your club's rating list: results in, a ranked list and a small website out.",
)
