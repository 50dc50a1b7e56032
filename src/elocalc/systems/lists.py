"""How a system takes a standing from one list to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from elocalc.model.change import Note, RatingChange
from elocalc.model.game import Game
from elocalc.model.numbers import Number
from elocalc.model.periods import MONTH
from elocalc.model.standing import Standing

Settings = Mapping[str, Any]  # keywords of `rate` that hold for everyone, such as a cap


class StoredProgress(NamedTuple):
    """How far an unrated player's stored games are from a first rating."""

    games: int
    needed: int  # more
    summary: str


@dataclass(frozen=True, kw_only=True, eq=False)
class ListRules:
    """A system with more to carry than its rating and figures overrides these methods."""

    periods: tuple[str, ...] = (MONTH,)  # those that a list can have; the first is the usual one
    columns: tuple[str, ...] = ("games_played",)  # the facts that a list shows beside the rating
    carried_columns: tuple[str, ...] = ()  # what else the next run needs; shown where it is filled
    derives_k: bool = False  # K follows from a player's career, so an event's file may state it
    # What `rate` takes for a fact that it is not told, where a list then shows that fact.
    usual_values: Mapping[str, Number] = field(default_factory=dict)
    # An event is rated in the period of its last day, on the list of its first.
    whole_events: bool = False
    # Each event is rated alone and whole, however long, on the ratings and rules of its last day.
    by_last_day: bool = False
    whole_ratings: bool = False  # it takes no decimals
    raised_on: date | None = None  # the list on which all the lower ratings were raised

    # How a first rating comes. With none of these, an unrated player stays so.
    newcomer: Standing | None = None  # where a list starts a player who has no rating
    rates_unrated: bool = False  # `rate` gives an unrated player a first rating itself
    pools_results: bool = False  # events are saved up until they earn one, as in `engine/pooling`
    stores_games: bool = False  # games are saved up by `after_unrated`, until they earn one
    seeded_from: str = ""  # the system whose rating a player starts from, if they have that

    @property
    def saves_up(self) -> bool:
        """Whether an unrated player's games count towards a later first rating."""
        return self.pools_results or self.stores_games

    def given(self, standing: Standing) -> Standing:
        """A standing from outside, with what follows from it."""
        return standing

    def with_stated_k(self, standing: Standing, k: Number, games: int = 0) -> Standing:
        """With what a K tells of later lists. It was stated for a period of so many `games`."""
        return standing

    def with_title(self, standing: Standing, title: str) -> Standing:
        """With what a title tells of K. It must be of that time, as in an event's own file."""
        return standing

    def k_notes(self, standing: Standing) -> tuple[Note, ...]:
        """What is assumed about the K that `keywords` gives."""
        return ()

    def keywords(self, standing: Standing) -> dict[str, Any]:
        """What `rate` is told of the player, as far as it takes such keywords."""
        return standing.facts

    def k_on(self, standing: Standing, day: date) -> Number | None:
        """The K for an event that starts on `day`, if it is known before the games."""
        return standing.k

    def advance(self, standing: Standing, change: RatingChange, as_of: date) -> Standing:
        """After a period's games."""
        played, holds = standing.games_played, standing.k_holds
        after = Standing(
            change.new_rating,
            as_of,
            k=standing.k,
            born=standing.born,
            games_played=None if played is None else played + change.rated_games,
            peak=standing.peak,
            own=standing.own,
            k_holds=holds,
        )
        if not change.figures:
            return after
        facts = after.facts | {each.feeds: each.value for each in change.figures if each.feeds}
        return Standing.of(facts.pop("rating", after.rating), facts, as_of=as_of, k_holds=holds)

    def after_unrated(self, standing: Standing, games: Sequence[Game], day: date) -> Standing:
        """After an unrated player's event that ends on `day`, where the system `stores_games`."""
        return standing

    def progress(self, standing: Standing, day: date) -> StoredProgress | None:
        """Of an unrated player, where the system `stores_games`."""
        return None

    def first_listed(self, standing: Standing, as_of: date) -> Standing:
        """After a period that the player began unrated, with the first rating if it earned one."""
        return replace(standing, as_of=as_of)

    def rest(self, standing: Standing, as_of: date, periods: int) -> Standing:
        """After so many periods without a game."""
        return replace(standing, as_of=as_of)

    def rest_notes(self, since: date, until: date) -> list[Note]:
        """What happened to everyone's rating between these days."""
        return []

    def listed(self, standing: Standing, settings: Settings) -> Standing:
        """As a list shows it and as opponents meet it, with nothing left to work out."""
        return standing
