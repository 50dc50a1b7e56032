"""What a file of games holds, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError
from elocalc.model.game import Event, Game
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.unchanging import unchanging

IN_SHEET = ", sheet "  # between a file's name and its sheet's
_DETAILS = ("rating", "id", "title", "federation", "born", "k", "team", "sex", "games", "index")


@dataclass(frozen=True, slots=True)
class Player:
    """A player as the file gives them. What it leaves out is None or empty."""

    name: str
    rating: Number | None = None
    id: str = ""  # the FIDE ID
    title: str = ""  # GM, IM, FM, CM, WGM, WIM, WFM or WCM
    federation: str = ""
    born: int | None = None
    k: int | None = None
    team: str = ""
    sex: str = ""  # "f" or "m"
    games: int | None = None  # behind a provisional rating, as in `1200P5`
    index: int | None = None  # how often the rating was calculated, as in `1887-44`
    unknown: bool = False  # `NN` or `?`: a different stranger each time
    person: int | None = field(default=None, compare=False)  # the same in every file read with it
    line: int | None = field(default=None, compare=False)  # in a starting list

    def completed(self, other: "Player") -> "Player":
        """With the details that only `other` gives."""
        news = {
            detail: value
            for detail in _DETAILS
            if (value := getattr(other, detail)) and not getattr(self, detail)
        }
        return replace(self, **news) if news else self

    def corrected(self, other: "Player") -> "Player":
        """The same person, with every detail that `other` gives."""
        news = {detail: value for detail in _DETAILS if (value := getattr(other, detail))}
        news.pop("id", None)  # identity has settled it
        return replace(self, **news)


@dataclass(frozen=True, slots=True)
class Person:
    """Who a player is across tournaments: the name on the list, else the best in the files."""

    name: str
    id: str = ""
    unknown: bool = False
    doubt: InputError | None = field(default=None, compare=False)  # the name fits several people


@unchanging
class Pairing:
    """One game, or one player's round without an opponent. Players are indexes in `players`."""

    white: int
    black: int | None
    result: Score  # White's
    round: int | None = None
    on: date | None = None
    black_result: Score | None = None  # only where it is not the opposite, as in a double forfeit
    coloured: bool = True  # False where the file does not say who had White
    white_rating: Number | None = None  # where the file gives ratings game by game
    black_rating: Number | None = None
    line: int | None = None
    source: str = field(default="", compare=False)  # the file, with its sheet
    time: str = ""  # of day, as HH:MM:SS
    white_change: int | None = None  # of a site's rating, where its export gives it
    black_change: int | None = None
    # Such as `blitz`, where the system counts the game all the same. A club may change its system.
    mark: str = field(default="", compare=False)

    @property
    def file(self) -> str:
        return self.source.partition(IN_SHEET)[0]


@dataclass(frozen=True, slots=True)
class Tournament:
    """One event at one time control, in one variant."""

    name: str
    players: tuple[Player, ...]
    pairings: tuple[Pairing, ...]
    start: date | None = None
    end: date | None = None
    time_control: str = ""  # as written
    minutes: Number | None = None  # each player's time for 60 moves
    rounds: int | None = None  # as planned
    federation: str = ""  # the host
    round_robin: bool | None = None
    teams: bool = False
    site_ratings: str = ""  # "Lichess" or "Chess.com", where the ratings are theirs
    notes: tuple[Note, ...] = ()
    variant: str = ""  # such as Chess960; nothing for ordinary chess
    speed: str = ""  # as in `phrases.Said`, where words tell it. A clock wins over them
    unequal_clocks: bool = False
    friendly: bool = False
    rough_day: date | None = None  # in the past year of its name, where nothing else dates it
    starting_list: bool = True  # False where the players are gathered from a list of games

    @property
    def label(self) -> str:
        """Its name, else that of its one sheet. Only a real name makes games one event."""
        if self.name:
            return self.name
        sheets = {each.source.partition(IN_SHEET)[2] for each in self.pairings}
        return sheets.pop() if len(sheets) == 1 else ""

    def cards(self) -> list[list[tuple[int | None, Game]]]:
        """For each player, in the order of `pairings`: the opponent's index and the game."""
        cards: list[list[tuple[int | None, Game]]] = [[] for _ in self.players]
        for each in self.pairings:
            white = self._game(each, each.black, each.black_rating, each.result, "white")
            cards[each.white].append((each.black, white))
            if each.black is not None:
                result = each.black_result or each.result.opposite
                black = self._game(each, each.white, each.white_rating, result, "black")
                cards[each.black].append((each.white, black))
        return cards

    def _game(
        self, pairing: Pairing, index: int | None, rating: Number | None, result: Score, colour: str
    ) -> Game:
        if index is None:
            return Game(None, result, round=pairing.round, on=pairing.on)
        opponent = self.players[index]
        return Game(
            opponent.rating if rating is None else rating,
            result,
            name=opponent.name,
            federation=opponent.federation,
            title=opponent.title,
            colour=colour if pairing.coloured else "",
            round=pairing.round,
            on=pairing.on,
        )


@dataclass(frozen=True, slots=True)
class Card:
    """One player's own games, as on FIDE's calculation page or in a table of opponents."""

    events: tuple[Event, ...]
    player: Player | None = None
    own_ratings: tuple[Number | None, ...] = ()  # game by game, where the file has them
    pool: str = ""  # "standard", "rapid" or "blitz", where the file names it
    own_ks: tuple[Number | None, ...] = ()  # game by game too


@dataclass(frozen=True, slots=True)
class Reading:
    """What files hold: tournaments, or one player's card."""

    source: str
    format: str  # "trf", "pgn", "json" or "table"
    tournaments: tuple[Tournament, ...] = ()
    card: Card | None = None
    notes: tuple[Note, ...] = ()
    tables: tuple[TableLayout, ...] = ()
    people: Mapping[int, Person] = field(default_factory=dict)  # by `Player.person`
    faults: tuple[InputError, ...] = ()  # of identity; also told in `notes`


@dataclass(frozen=True, slots=True)
class PlayerRow:
    """One row of a `--players` table."""

    name: str
    rating: Number | None
    id: str = ""
    as_of: date | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)  # other filled columns, as typed
    line: int | None = None
    unrated: bool = field(default=False, compare=False)  # it says so, as an empty cell does not
