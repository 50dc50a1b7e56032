"""A comparison as `templates/kit/review.html` shows it, with the user's answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from elocalc.model.message import Day, Joined, Message
from elocalc.model.sameness import (
    NEW_EVENT,
    Choice,
    Comparison,
    EventVerdict,
    GameVerdict,
    Kind,
    Place,
    SeenEvent,
    SeenGame,
    compare,
)
from elocalc.model.score import Score

ALL = "all-"  # before a kind, the name of the answer for all its games

_RESULTS = {
    Score.WIN: "1–0",
    Score.DRAW: "½–½",
    Score.LOSS: "0–1",
    Score.FORFEIT_WIN: "+/–",
    Score.FORFEIT_LOSS: "–/+",
}
_COLOURS = {"white": Message("with White"), "black": Message("with Black")}
_CHOICES = {
    Kind.CHANGED: {
        Choice.TAKE: Message("Change it"),
        Choice.KEEP: Message("Keep what is here"),
        Choice.BOTH: Message("They are two games"),
    },
    Kind.GONE: {Choice.KEEP: Message("Keep it"), Choice.TAKE: Message("Remove it")},
    Kind.NEW: {Choice.TAKE: Message("Add it"), Choice.KEEP: Message("Leave it out")},
    Kind.SAME: {Choice.KEEP: Message("Count it once"), Choice.BOTH: Message("They are two games")},
}


class RatingShift(NamedTuple):
    """A rating as it is, and as it would be with the answers on show."""

    label: str  # a player or a system
    before: object  # None for unrated
    after: object


class Group(NamedTuple):
    """The games of one kind, with those that need a look first."""

    kind: Kind
    games: list[GameVerdict]
    choices: Mapping[Choice, str]

    @property
    def is_doubtful(self) -> bool:
        return any(not game.sure for game in self.games)


@dataclass(frozen=True)
class Review:
    held: Sequence[SeenEvent]
    incoming: Sequence[SeenEvent]
    typed: Mapping[str, str]  # the form's fields, among which are the answers
    names: Mapping[str, str] = field(default_factory=dict)  # by a `SeenGame`'s player or opponent
    prefix: str = ""  # begins its answers' names, where one form has several reviews

    @cached_property
    def answers(self) -> dict[str, str]:
        """As `compare` takes them. An answer for a whole kind stands for each of its games."""
        given = {
            name.removeprefix(self.prefix): value
            for name, value in self.typed.items()
            if value and name.startswith(self.prefix)
        }
        if not any(ALL + kind in given for kind in Kind):
            return given
        games = compare(self.held, self.incoming, given).games
        return {game.key: given.get(ALL + game.kind, "") for game in games} | given

    @cached_property
    def comparison(self) -> Comparison:
        return compare(self.held, self.incoming, self.answers)

    @property
    def groups(self) -> list[Group]:
        return [
            Group(kind, sorted(self.comparison.of_kind(kind), key=lambda game: game.sure), choices)
            for kind, choices in _CHOICES.items()
        ]

    def usual(self, game: GameVerdict) -> str:
        """The choice that holds unless this game has its own answer."""
        return self.typed.get(self.prefix + ALL + game.kind) or game.likelier

    @staticmethod
    def answer_for(held: int | None) -> str:
        return NEW_EVENT if held is None else str(held)

    def event_choices(self, verdict: EventVerdict) -> tuple[dict[str, str], dict[str, str]]:
        """The likely answers with their labels, and the updates of any other event."""
        likely = [at for at in (*verdict.candidates, verdict.held) if at is not None]
        others = [at for at in reversed(range(len(self.held))) if at not in likely]
        new = {NEW_EVENT: Message("Add as a new event")}
        return self._updates(likely) | new, self._updates(others)

    def _updates(self, places: Sequence[int]) -> dict[str, str]:
        return {
            str(at): Message("Update {event}", event=self.title(self.held[at])) for at in places
        }

    @property
    def button(self) -> str:
        """What one tap will do."""
        if len(self.incoming) != 1:
            return Message("Save these games")
        held = self.comparison.events[0].held
        if held is not None:
            return self._updates([held])[str(held)]
        return Message("Add as a new event") if self.held else Message("Save these games")

    @property
    def outcome(self) -> str:
        """What the answers on show do, for the message beside Undo."""
        games = self.comparison.games
        taken = Counter(game.kind for game in games if game.choice is Choice.TAKE)
        added, changed, gone = sum(g.adds for g in games), taken[Kind.CHANGED], taken[Kind.GONE]
        sentences = [
            Message("{count} game was added.", "{count} games were added.", count=added),
            Message("{count} game was changed.", "{count} games were changed.", count=changed),
            Message("{count} game was removed.", "{count} games were removed.", count=gone),
        ]
        said = Joined(" ", [each for each in sentences if each.arguments["count"]])
        return said or Message("No game was added or changed.")

    def held_game(self, place: Place) -> SeenGame:
        return self.held[place.event].games[place.game]

    def incoming_game(self, place: Place) -> SeenGame:
        return self.incoming[place.event].games[place.game]

    def line(self, game: SeenGame) -> str:
        """Who played, and the result."""
        opponent = self._person(game.opponent, game.opponent_rating)
        if game.is_own:
            result = game.result.label
            if not opponent and game.result in (Score.BYE, Score.ABSENT):
                return result
            return Joined(" · ", [opponent or Message("Unrated opponent"), result])
        result = _RESULTS.get(game.result, Message("({result})", result=game.result.label))
        return Joined(" ", [self._person(game.player, game.rating) or "?", result, opponent])

    def _person(self, identity: str, rating: object) -> str:
        name = self.names.get(identity) or identity.title()
        return f"{name} ({rating})" if name and rating else name or str(rating or "")

    @staticmethod
    def occasion(game: SeenGame) -> str:
        parts = [
            Message("round {round}", round=game.round) if game.round else "",
            Day(game.on) if game.on else "",
            _COLOURS.get(game.colour) if game.is_own else "",
            Message("taken out") if game.removed else "",
        ]
        return Joined(" · ", parts)

    @staticmethod
    def about(event: SeenEvent) -> str:
        """What tells an event from another of the same name."""
        games = Message("{count} game", "{count} games", count=len(event.games))
        return Joined(" · ", [games, event.span and Day(event.span[0])])

    @staticmethod
    def title(event: SeenEvent) -> str:
        return event.name.strip("? ") or event.source or Message("the games with no event name")
