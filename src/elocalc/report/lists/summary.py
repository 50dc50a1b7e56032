"""What a run over a whole list did: its counts, newcomers, largest movers and predictions."""

from collections.abc import Iterator, Mapping
from typing import Any

from elocalc.lists import notes
from elocalc.lists.result import ListResult, named_rows
from elocalc.model.change import Note
from elocalc.model.columns import READING, columns_read
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import fixed
from elocalc.report.document import Block, Cell, Column, Document, Facts, Stat, Table, figure, gain
from elocalc.report.lists import comparison
from elocalc.systems.registry import SYSTEMS


def summary(rated: ListResult, written: Mapping[str, str]) -> dict[str, Any]:
    """`written` maps `list`, `history`, `bad_rows`, `audit` and `site` to where they are."""
    prediction, trials, said = rated.prediction, rated.comparison, _notes(rated, written)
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
        **({} if trials is None else {"comparison": [each.to_data() for each in trials]}),
        "reading": [{"role": c.role, "heading": c.heading} for c in columns_read(rated.notes)],
        "files": written,
        "notes": [{"code": note.code, "text": note.text} for note in said if note.code != READING],
    }


def document(rated: ListResult, written: Mapping[str, str]) -> Document:
    counts = [
        Message("{games:,} read", games=rated.games_read),
        Message("{games:,} left out", games=sum(rated.left_out.values())),
    ]
    counts += [Message("{rows:,} bad", rows=rated.bad_rows.height)] * bool(rated.bad_rows.height)
    new = Message("{count:,} newcomer", "{count:,} newcomers", count=rated.newcomers.height)
    headline = [
        Stat(Message("Games rated"), f"{rated.games_rated:,}", Joined(", ", counts)),
        Stat(Message("Players"), f"{rated.players.height:,}", new),
    ]
    headline += [Stat(Message("Written"), ", ".join(written.values()))] * bool(written)
    blocks: list[Block] = [comparison.table(rated.comparison)] if rated.comparison else []
    blocks += _blocks(rated) if written else ()
    return Document(title(rated), headline, blocks, _notes(rated, written))


def title(rated: ListResult) -> str:
    system = SYSTEMS[rated.system].label
    if not rated.as_of:
        return Message("{system} ratings", system=system)
    return Message("{system} ratings as of {day}", system=system, day=rated.as_of)


def _blocks(rated: ListResult) -> Iterator[Block]:
    if since := rated.record and rated.record.since:
        games = Message("Games in all")
        gains = Message("Largest gains since {day}", day=since)
        losses = Message("Largest losses since {day}", day=since)
    else:
        games, gains, losses = Message("Games"), Message("Largest gains"), Message("Largest losses")
    headings = Message("Was"), Message("Now"), Message("Change"), games
    columns = [Column(Message("Player"), numeric=False), *map(Column, headings)]
    for heading, movers in ((gains, rated.gains), (losses, rated.losses)):
        if rows := [
            [
                Cell(name or key),
                figure(before, places),
                Cell(Message("unrated")) if after is None else figure(after, places),
                gain(change, places),
                figure(played),
            ]
            for name, key, before, after, change, played in movers.iter_rows()
            for places in [int(isinstance(change, float))]
        ]:
            yield Table(heading, columns, rows)
    if found := rated.prediction:
        blind = Message(
            "{error} without ratings; lower is better", error=fixed(found.blind_error, 4)
        )
        stats = [Stat(Message("Mean squared error"), fixed(found.error, 4), blind)]
        if found.favourite_won is not None:
            share = Numeral(f"{found.favourite_won:.1%}")
            stats.append(Stat(Message("Favourite won"), share, Message("draws are not counted")))
        yield Facts(Message("How well the ratings predicted the games"), stats)


def _notes(rated: ListResult, written: Mapping[str, str]) -> list[Note]:
    return [
        *notes.bad_rows(rated.bad_rows.height, written.get("bad_rows", "")),
        *notes.newcomers([name or key for name, key in rated.newcomers.iter_rows()]),
        *notes.near_duplicates(rated.near_duplicates),
        *rated.notes,
    ]
