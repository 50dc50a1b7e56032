"""The Event page: every player's change in a tournament that the browser keeps."""

from elocalc.web.pages.event.page import EventPage

PAGE = EventPage(
    path="event",
    title="Rate a whole event",
    lead="Every player's change, from a tournament's file.",
)
