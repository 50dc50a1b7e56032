"""`players find`: players on the imported FIDE list, with the rating and K for one pool."""

from dataclasses import dataclass
from datetime import date

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.message import Message, Month
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.players.folder import DataDir
from elocalc.players.store import PlayerList, open_list
from elocalc.readers.formats.fide_list import ListedPlayer
from elocalc.service.command import Command
from elocalc.service.question import Question, Takes
from elocalc.systems.fide import entries
from elocalc.systems.fide.editions import parse_pool

_USUAL_LIMIT = 20
_TEXT = Input(
    "text",
    Message("Name or FIDE ID"),
    Message("Any parts of the name, in any order."),
    "text",
    values.parse_text,
)
_LIMIT = Input(
    "limit",
    Message("Players to show"),
    Message("Up to 200."),
    "integer",
    values.whole_between(1, 200),
    default=str(_USUAL_LIMIT),
    group=Message("More results"),
)


@dataclass(frozen=True, slots=True)
class FoundPlayers:
    pool: str
    players: tuple[ListedPlayer, ...]  # the best match first
    month: date  # the first day of the list's
    month_assumed: bool
    pool_imported: bool  # if not, a player without a rating here may well have one
    notes: tuple[Note, ...]

    __repr__ = short_repr("pool", "month", "players", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each player, with the rating and K that count in `pool`."""
        rows = []
        for each in self.players:
            listed = each.rating_in(self.pool)
            figures = {"rating": listed and listed.rating, "k": listed and listed.k}
            rows.append(row_of(each, "id", "name", "federation", "title", "born", **figures))
        return rows


def find_players(
    text: str | int, *, pool: str = "standard", limit: int = _USUAL_LIMIT, data_dir: DataDir = None
) -> FoundPlayers:
    """Search the imported FIDE list by FIDE ID, or by parts of a name in any order, case or accent.

    >>> found = find_players("magnus carl", pool="rapid")  # doctest: +SKIP
    >>> found.players[0].name, found.players[0].rating_in("rapid").k  # doctest: +SKIP
    ('Carlsen, Magnus', 10)
    """
    listed = required_list(data_dir)
    pool, limit = parse_pool(pool), _LIMIT.parse(limit, _LIMIT.name)
    if values.is_blank(text):
        raise InputError(
            Message("This is empty."),
            _TEXT.name,
            advice=Message("Type part of a name, or a FIDE ID."),
        )
    players = listed.find(_TEXT.parse(text, _TEXT.name), limit + 1)
    notes = _notes(listed, pool, players[:limit])
    if len(players) > limit:
        more = Message(
            "More than {limit} players match. Type more of the name, or ask for more players.",
            limit=limit,
        )
        notes.append(Note("more_players", more, {"limit": limit}))
    origin = listed.origin(pool)
    shown, imported = tuple(players[:limit]), pool in listed.pools
    return FoundPlayers(pool, shown, origin.month, origin.month_assumed, imported, tuple(notes))


def required_list(data_dir: DataDir = None) -> PlayerList:
    if listed := open_list(data_dir):
        return listed
    raise InputError(
        Message("No FIDE list has been imported."),
        advice=Message("Import one with: elocalc players import"),
    )


def _notes(listed: PlayerList, pool: str, players: list[ListedPlayer]) -> list[Note]:
    notes = []
    ratings = [rating for player in players if (rating := player.rating_in(pool))]
    if pool not in listed.pools:
        text = Message(
            "The list for this speed has not been imported, so its ratings are not known."
        )
        notes.append(Note("pool_not_imported", text, {"pool": pool}))
    if any(rating.pool != pool for rating in ratings):
        month = listed.pools["standard"].month
        text = Message(
            "A player with no rating at this speed uses the standard one, here from "
            "{month}. The list gives no K for that.",
            month=Month(month),
        )
        notes.append(Note("standard_rating_used", text, {"pool": pool, "month": month}))
    if listed.origin(pool).month_assumed:
        text = Message(
            "The list does not give its month, so the month of the file's date is assumed."
        )
        notes.append(Note("list_month_assumed", text, {"month": listed.origin(pool).month}))
    return notes


def _find(question: Question) -> FoundPlayers:
    text = question.request.get(_TEXT.name, "")
    return find_players(text, pool=question.system.list_column, **question.parsed([_LIMIT]))


FIND = Command(
    name="players/find",
    summary=Message("Find players on the imported FIDE list, with their rating and K."),
    systems=entries.SYSTEMS,
    elsewhere=Message("The list is FIDE's."),
    takes=lambda system: Takes((_TEXT, _LIMIT)),
    run=_find,
    example={"text": "carlsen"},
)
