"""Players found on the imported FIDE list."""

from typing import NamedTuple

from elocalc.model.message import Joined, Message, ShortMonth
from elocalc.readers.formats.fide_list import POOLS, ListedPlayer, ListedRating
from elocalc.report.commands import Report
from elocalc.report.document import (
    Cell,
    Column,
    Document,
    Link,
    Paragraph,
    Stat,
    Table,
    figure,
)
from elocalc.report.percentile import MONTH
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.players import FIND, FoundPlayers
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import SYSTEMS


class _Hit(NamedTuple):
    player: ListedPlayer
    counted: ListedRating | None  # the rating that counts in the chosen pool


def _hits(found: FoundPlayers) -> list[_Hit]:
    return [_Hit(player, player.rating_in(found.pool)) for player in found.players]


def _counted(name: str, kind: str, help: str) -> Field:
    return Field(f"{kind}?", help, lambda hit: getattr(hit.counted, name, None))


def _own(pool: str) -> Field:
    return Field("integer?", get=lambda hit: getattr(getattr(hit.player, pool), "rating", None))


_PLAYER = Shape(
    **{
        name: Field("string", get=f"player.{name}")
        for name in ("id", "name", "federation", "title", "sex")
    },
    born=Field("integer?", get="player.born"),
    rating=_counted("rating", "integer", "The one that counts in the chosen system."),
    k=_counted("k", "integer", "Null where the list does not give it."),
    pool=_counted("pool", "string", "Of `rating`: standard, for lack of a rapid or blitz one."),
    active=_counted("active", "boolean", "False where the list marks the player inactive."),
    **{pool: _own(pool) for pool in POOLS},
)
SHAPE = Shape(
    system=Field("string", get=lambda found: SYSTEM_NAMES[found.pool]),
    **MONTH,
    players=Field(_PLAYER, "The best match first.", _hits, many=True),
    notes=NOTES,
)

_COLUMNS = (
    Column(Message("Name"), numeric=False),
    Column(Message("FIDE ID"), numeric=False, minor=True),
    Column(Message("Title"), numeric=False, minor=True),
    Column(Message("Fed"), numeric=False),
    Column(Message("Born")),
    Column(Message("Rating")),
    Column(Message("K")),
    Column(Message("Remark"), numeric=False, minor=True),
)


def _row(hit: _Hit, found: FoundPlayers) -> list[Cell]:
    (player, counted), pool = hit, found.pool
    link, remarks = (
        None,
        [Message("unrated") if found.pool_imported else Message("rating not known")],
    )
    if counted:
        own = {"system": SYSTEM_NAMES[pool], "rating": counted.rating, "k": counted.k}
        facts = {"born": player.born, "federation": player.federation, "sex": player.sex}
        link = Link("period", {**own, **facts, "applicant": player.name})
        remarks = [Message("standard rating")] * (counted.pool != pool) + [Message("inactive")] * (
            not counted.active
        )
    return [
        Cell(player.name or Message("(no name)"), link=link),
        Cell(player.id),
        Cell(player.title),
        Cell(player.federation),
        figure(player.born),
        figure(counted.rating if counted else None),
        figure(counted.k if counted else None),
        Cell(Joined(", ", remarks)),
    ]


def document(found: FoundPlayers) -> Document:
    stats = [
        Stat(Message("Players"), str(len(found.players))),
        Stat(Message("Ratings"), SYSTEMS[SYSTEM_NAMES[found.pool]].label),
        Stat(
            Message("List"),
            ShortMonth(found.month),
            Message("assumed") if found.month_assumed else "",
        ),
    ]
    table = Table("", _COLUMNS, [_row(hit, found) for hit in _hits(found)])
    advice = Paragraph(
        "", Message("Nobody matches. Try fewer letters, another spelling or the FIDE ID.")
    )
    blocks = [table if found.players else advice]
    return Document(Message("FIDE's rating list"), stats, blocks, found.notes, sheet=table)


REPORT = Report(FIND, SHAPE, document)
