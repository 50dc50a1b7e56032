"""The Event page: every player's change in a tournament that the browser keeps."""

from elocalc.model.message import Message
from elocalc.web.pages.event.page import EventPage

PAGE = EventPage(
    path="event",
    title=Message("Rate a whole event"),
    lead=Message("Choose a tournament's file, and see what every player gains or loses."),
)
