"""What a run over a whole list did: its counts, newcomers, largest movers and predictions."""

from collections.abc import Iterator, Mapping
from typing import Any

from elocalc.lists import notes
from elocalc.lists.result import ListResult, named_rows
from elocalc.model.change import Note
from elocalc.model.columns import READING, columns_read
from elocalc.model.numbers import fixed, plural
from elocalc.report.document import Block, Cell, Column, Document, Facts, Stat, Table, figure, gain
from elocalc.systems.registry import SYSTEMS


def summary(rated: ListResult, written: Mapping[str, str]) -> dict[str, Any]:
    """`written` maps `list`, `history`, `bad_rows`, `audit` and `site` to where they are."""
    prediction, said = rated.prediction, _notes(rated, written)
    return {
        "system": rated.system,
        "period": rated.period,
        "engine": rated.engine,
        "as_of": rated.as_of and rated.as_of.isoformat(),
        "listed": rated.players.height,
        "games_read": rated.games_read,
        "games_rated": rated.games_rated,
        "left_out": rated.left_out,
        "bad_rows": rated.bad_rows.height,
        "newcomers": list(named_rows(rated.newcomers)),
        "near_duplicates": rated.near_duplicates,
        "gains": list(named_rows(rated.gains)),
        "losses": list(named_rows(rated.losses)),
        "prediction": prediction and prediction._asdict(),
        "reading": [{"role": c.role, "heading": c.heading} for c in columns_read(rated.notes)],
        "files": written,
        "notes": [{"code": note.code, "text": note.text} for note in said if note.code != READING],
    }


def document(rated: ListResult, written: Mapping[str, str]) -> Document:
    counts = [f"{rated.games_read:,} read", f"{sum(rated.left_out.values()):,} left out"]
    counts += [f"{rated.bad_rows.height:,} bad"] if rated.bad_rows.height else []
    headline = [
        Stat("Games rated", f"{rated.games_rated:,}", ", ".join(counts)),
        Stat("Players", f"{rated.players.height:,}", plural(rated.newcomers.height, "newcomer")),
        Stat("Written", ", ".join(written.values())),
    ]
    return Document(title(rated), headline, list(_blocks(rated)), _notes(rated, written))


def title(rated: ListResult) -> str:
    as_of = f" as of {rated.as_of}" if rated.as_of else ""
    return f"{SYSTEMS[rated.system].label} ratings{as_of}"


def _blocks(rated: ListResult) -> Iterator[Block]:
    since = rated.record and rated.record.since
    headings = ("Was", "Now", "Change", "Games in all" if since else "Games")
    columns = [Column("Player", numeric=False), *map(Column, headings)]
    for heading, movers in (("Largest gains", rated.gains), ("Largest losses", rated.losses)):
        if rows := [
            [
                Cell(name or key),
                figure(before, places),
                Cell("unrated") if after is None else figure(after, places),
                gain(change, places),
                figure(games),
            ]
            for name, key, before, after, change, games in movers.iter_rows()
            for places in [int(isinstance(change, float))]
        ]:
            yield Table(heading + (f" since {since}" if since else ""), columns, rows)
    if found := rated.prediction:
        blind = f"{fixed(found.blind_error, 4)} without ratings; lower is better"
        stats = [Stat("Mean squared error", fixed(found.error, 4), blind)]
        if found.favourite_won is not None:
            stats.append(Stat("Favourite won", f"{found.favourite_won:.1%}", "of decisive games"))
        yield Facts("How well the ratings predicted the games", stats)


def _notes(rated: ListResult, written: Mapping[str, str]) -> list[Note]:
    return [
        *notes.bad_rows(rated.bad_rows.height, written.get("bad_rows", "")),
        *notes.newcomers([name or key for name, key in rated.newcomers.iter_rows()]),
        *notes.near_duplicates(rated.near_duplicates),
        *rated.notes,
    ]
