from elocalc.web.tournament.event import EventPage

PAGE = EventPage(
    path="event",
    title="Rate a whole event",
    lead="Every player's change, from a tournament's file.",
)
