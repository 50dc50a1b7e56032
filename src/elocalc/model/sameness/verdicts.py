"""What a comparison finds, and what the user can answer."""

from dataclasses import dataclass
from enum import StrEnum

from elocalc.model.sameness.seen import Place

NEW_EVENT = "new"  # the answer "Add as a new event"; any other is a held event's index


class Kind(StrEnum):
    SAME = "same"
    CHANGED = "changed"
    NEW = "new"
    GONE = "gone"


class Choice(StrEnum):
    TAKE = "take"  # follow what came: add a new game, change a changed one, remove a gone one
    KEEP = "keep"  # what is held stays as it is
    BOTH = "both"  # they are two games


_CHOICES = {
    Kind.SAME: (Choice.KEEP, Choice.BOTH),
    Kind.CHANGED: (Choice.TAKE, Choice.KEEP, Choice.BOTH),
    Kind.NEW: (Choice.TAKE, Choice.KEEP),
    Kind.GONE: (Choice.KEEP, Choice.TAKE),
}


@dataclass(frozen=True, slots=True)
class GameVerdict:
    kind: Kind
    incoming: Place | None  # None for a game that is gone
    held: Place | None  # None for a new game
    sure: bool
    likelier: Choice
    changes: tuple[str, ...] = ()  # of players, result, rating, colour, round, date and removed
    answer: Choice | None = None

    @property
    def key(self) -> str:
        """The name of its answer."""
        places = (number for place in (self.incoming, self.held) if place for number in place)
        return "-".join(map(str, (self.kind, *places)))

    @property
    def choices(self) -> tuple[Choice, ...]:
        return _CHOICES[self.kind]

    @property
    def choice(self) -> Choice:
        return self.answer or self.likelier

    @property
    def adds(self) -> bool:
        """Whether the incoming game joins the held ones as a further game."""
        return self.choice is (Choice.TAKE if self.kind is Kind.NEW else Choice.BOTH)


@dataclass(frozen=True, slots=True)
class EventVerdict:
    """What becomes of one incoming event. Some of its games may be held in other events."""

    incoming: int
    held: int | None  # the event that it updates, as answered or else as likelier; None if new
    sure: bool
    likelier: int | None
    candidates: tuple[int, ...]  # held events that it resembles, the closest first
    games: tuple[GameVerdict, ...]  # one for each of its games, in order, then those gone

    @property
    def key(self) -> str:
        """The name of its answer."""
        return event_key(self.incoming)


@dataclass(frozen=True, slots=True)
class Comparison:
    events: tuple[EventVerdict, ...]  # one for each incoming event, in order

    @property
    def games(self) -> list[GameVerdict]:
        return [game for event in self.events for game in event.games]

    @property
    def sure(self) -> bool:
        """Whether there is nothing to ask."""
        return all(each.sure for each in self.events) and all(each.sure for each in self.games)

    def of_kind(self, kind: Kind) -> list[GameVerdict]:
        return [game for game in self.games if game.kind is kind]


def event_key(incoming: int) -> str:
    return f"event-{incoming}"
