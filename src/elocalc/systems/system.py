"""The shape that every rating system shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from elocalc.model import values
from elocalc.model.change import RatingChange
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game, Typed
from elocalc.model.inputs import Input
from elocalc.model.limits import MAX_GAMES
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.systems.lists import ListRules
from elocalc.systems.ratings import Ratings
from elocalc.systems.speeds import Speeds

if TYPE_CHECKING:
    from elocalc.systems.fide.editions import Edition
    from elocalc.systems.fide.k import KFactor


@dataclass(frozen=True, slots=True, eq=False)
class Entrant:
    """One player in a section that is rated as a whole."""

    rating: Number | None
    games: Sequence[tuple[int | None, Game]]  # each with the opponent's place in the section
    inputs: Mapping[str, Any]  # this player's keywords for `rate`


class NoRatingYetError(InputError):
    """An unrated player's games earn no first rating. The cause says what is missing."""


class StillUnrated(NamedTuple):
    """An entrant who gets no rating, with their games against opponents as they count."""

    games: Sequence[Game]


class RuleTable(NamedTuple):
    """A table of a system's rules, for the reference page."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: bool = True


class AllLost(NamedTuple):
    """A period in which every game to come is lost. Half a point is worth the same in each."""

    rating: Typed
    keywords: Mapping[str, Any]
    change: RatingChange
    event: int  # the place of an event with a game to come
    to_come: Sequence[Game]  # the very objects that `events` and the rows of `change` hold
    events: Sequence[Event]


class Scored(NamedTuple):
    """A period's result without its working."""

    raw_change: Decimal
    change: Number
    new_rating: Number
    below_floor: bool
    published: Number | None = None  # where the system keeps decimals but hides them


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class System:
    """All that the layers above know of a system, so that none of them branches on its name."""

    name: str
    label: str
    summary: str
    rate: Callable[..., RatingChange]  # rate(rating, games, **keywords of `inputs`)
    inputs: tuple[Input, ...]
    ratings: Ratings  # where files give them
    # As `rate`, for parsed values and events, and without what a whole list does not show.
    rate_in_list: Callable[..., RatingChange] | None = None
    lists: ListRules = field(default_factory=ListRules)
    # Keywords of Game that it reads, typed in this order after OPPONENT:RESULT.
    row_inputs: tuple[Input, ...] = ()
    # What an event may set for itself; none where the system does not tell events apart.
    event_inputs: tuple[Input, ...] = ()
    # Which games it rates, where it leaves out other speeds, variants and friendlies.
    speeds: Speeds | None = None
    # Set where a result depends on the opponents' new ratings.
    rate_section: Callable[[Sequence[Entrant]], Sequence[RatingChange | StillUnrated]] | None = None
    # Its own measure of how well some games were played, where that is not FIDE's.
    performance: Callable[[Sequence[Game]], int | None] | None = None
    # False where it matters which games the points came from, so a plan by score has no meaning.
    total_score_decides: bool = True
    # A short cut for plans: the result of each score from the games to come, lowest first.
    by_score: Callable[[AllLost], Iterable[Scored]] | None = None
    most_to_come: int = MAX_GAMES  # games in a plan
    # True where each game starts from the rating that the one before left.
    game_by_game: bool = False
    # False where time alone changes something, so that a period without games has an answer.
    needs_games: bool = True
    milestones: tuple[tuple[int, str], ...] = ()  # ratings worth aiming at, with their names
    titles: Mapping[str, int] = field(default_factory=dict)  # the rating that each code takes
    # Its own part of the reference page, as paragraphs and tables.
    explained: Callable[[], Sequence[str | RuleTable]] | None = None
    gives_norms: bool = False
    takes_house_rules: bool = False  # a list may have provisional ratings, and K by steps
    k_is_enough: bool = False  # beside the rating, so that the smallest form can offer it
    # k_factor(rating, **keywords of `inputs`) says which K a player has, and why.
    k_factor: "Callable[..., KFactor] | None" = None
    # Its dated rules, oldest first, where they state a floor and the Ks. Typed numbers are checked
    # against them, and an official change is explained from them.
    editions: "Sequence[Edition]" = ()
    list_column: str = ""  # which rating of the imported FIDE list is this system's
    bulk_loop: str = ""  # the accelerator's loop that gives the same answers: `fide` or `ladders`

    @property
    def speed(self) -> str:
        """Standard, rapid or blitz. Nothing where it counts them all."""
        return self.speeds.own if self.speeds else ""

    @property
    def by_speed(self) -> Mapping[str, str]:
        """The system's name for each speed, where it is one of such a family."""
        return self.speeds.systems if self.speeds else {}

    @property
    def has_lists(self) -> bool:
        """False where a rating moves on after each game or event, and waits for no list."""
        return not (self.game_by_game or self.lists.by_last_day)

    def takes(self, name: str) -> bool:
        """Whether it has an input of that name."""
        return any(each.name == name for each in self.inputs)

    def split_index(self, typed: object, field: str) -> tuple[object, str | None]:
        """`1887-44` as a rating and an index, in a system that has an index."""
        rating, index = values.split_index(typed)
        if index is not None and not self.takes("index"):
            cause = Message(
                "{value} has an index, but {system} does not use one.",
                value=quote(typed),
                system=self.label,
            )
            advice = Message("Choose the system of this rating, or leave the index out.")
            raise InputError(cause, field, advice=advice)
        return rating, index

    def score_decides(self, games: Iterable[Game]) -> bool:
        """Whether only the total of these games matters: so too where they all weigh the same."""
        weights = {
            tuple(getattr(game, each.keyword or each.name) for each in self.row_inputs)
            for game in games
        }
        return self.total_score_decides or (not self.game_by_game and len(weights) <= 1)
