"""One run: coded games and a starting list in, and the exact engine's result out."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any

import numpy as np
import polars as pl

from elocalc.bulk import fide, ladders
from elocalc.bulk.games import Games
from elocalc.bulk.people import SeatedPeople, identified
from elocalc.bulk.players import Listed
from elocalc.bulk.ratings import with_rating_notes
from elocalc.bulk.repeats import without_other_files_games, without_repeated_rows
from elocalc.bulk.season import NEVER, BulkSeason, number_of
from elocalc.bulk.slots import Slots
from elocalc.engine.schedule import is_long
from elocalc.lists import new_list, notes
from elocalc.lists.faults import Faults
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.reports import Prepared, prepare
from elocalc.lists.result import MOVER_COLUMNS, MOVERS, HandOver, ListResult, Prediction
from elocalc.lists.run import MOST_COMPARED, look_alikes
from elocalc.lists.totals import RunTotals
from elocalc.model import periods
from elocalc.model.change import Note
from elocalc.model.tournament import Person, Reading
from elocalc.readers.dates import far_days

LookAlikes = Callable[[], list[tuple[str, str]]]


def check_system(plan: RunOptions) -> None:
    if not plan.system.bulk_loop:
        raise HandOver(f"it does not know the system {plan.system.name}")
    if plan.steps or plan.members_only or plan.compare:
        raise HandOver("it does not do K by steps, visitors or comparisons")  # as is


def run(
    plan: RunOptions,
    games: Games,
    listed: Listed,
    faults: Faults,
    *,
    history: bool,
    repeats: str,
) -> tuple[ListResult, LookAlikes]:
    """The result lacks its `near_duplicates`, which take time and come from the function."""
    size, as_of = listed.frame.height, listed.seen.as_of
    who, of_rows = _seated(games, listed.frame, repeats, skip_bad=faults.skipped is not None)
    seats, of_files = without_other_files_games(who.seats, repeats)
    games, of_ids = seats.slots.games, who.checked()
    reading = Reading("", "table", with_rating_notes(seats))
    prepared = _prepared(reading, seats.slots, listed.seen, plan, faults)
    season = BulkSeason(seats, prepared, plan)
    if not season.first_days:
        raise HandOver("no game has been played")
    for name in (
        each for each in ("born", "k") if games.details.has(each) and each in listed.others
    ):
        raise HandOver(f"both the games and the list have the column {name}")
    people = pl.concat([listed.frame, who.people[size:]], how="diagonal").with_columns(who.people)
    books = {"fide": fide, "ladders": ladders}[plan.system.bulk_loop].rate(
        season, people, size, as_of, history=history
    )

    if prepared.dated or plan.period != periods.GAME:
        as_of = periods.next_first_day(season.first_days[-1], plan.period)
    names = people["name"]
    shown = people.select(
        player=pl.when(pl.col("name") != pl.col("id")).then("name"),
        id=pl.col("id").replace("", None),
    )
    played = pl.col("last_played")
    figures = books.players.with_columns(
        pl.when((played != NEVER) & prepared.dated).then(played).cast(pl.Date)
    )
    players = _new_list(plan, shown.hstack(figures), people["last_played"], listed.others, as_of)
    left_out = season.left_out + books.left_out
    firsts = sorted(books.first_ratings)
    period_starts = np.array([*map(number_of, season.first_days), NEVER])
    totals = RunTotals(
        players=people.height,
        nobody_rated=not (figures["rating"].count() or figures["previous_rating"].count()),
        started=books.started,
        lacking=books.lacking,
        remarks=books.remarks,
        spans_months=bool((season.day < period_starts[season.period]).any()),
        differing=names[season.differing()].to_list(),
        first_ratings=[(names[each], books.first_ratings[each]) for each in firsts],
        pooling=figures["pooled"].count() if "pooled" in figures else 0,
        left_out=left_out,
    )
    said = [
        *listed.notes,
        *games.notes,
        *who.notes,
        *of_rows,
        *of_files,
        *of_ids,
        *(note for note in prepared.notes if note.code != notes.FAR_DATES),
        *totals.notes(plan),
    ]
    bad_rows = faults.table()

    def near_duplicates() -> list[tuple[str, str]]:
        if not size < people.height <= MOST_COMPARED:
            return []
        everyone = dict(enumerate(Person(*each) for each in who.people.iter_rows()))
        return list(look_alikes(everyone, size, (), reading))

    result = ListResult(
        system=plan.system.name,
        period=plan.period,
        engine="bulk",
        as_of=as_of,
        players=players,
        history=None if books.history is None else _history(plan, books.history, shown, names),
        bad_rows=bad_rows,
        newcomers=shown[size:],
        gains=_movers(players, 1),
        losses=_movers(players, -1),
        games_read=len(games) + bad_rows.height,
        games_rated=len(games) - left_out.total(),
        left_out=dict(left_out),
        near_duplicates=(),
        prediction=Prediction.of(*books.sums.tolist()),
        notes=tuple(dict.fromkeys(said)),
        others=listed.others.columns,
    )
    return result, near_duplicates


def _seated(
    games: Games, listed: pl.DataFrame, repeats: str, *, skip_bad: bool
) -> tuple[SeatedPeople, list[Note]]:
    """Repeated rows are rare, so another core looks for them while the players are identified."""
    with ThreadPoolExecutor(1) as other:
        search = other.submit(without_repeated_rows, games, repeats)
        try:
            who = identified(Slots(games), listed, skip_bad=skip_bad)
        finally:
            once, said = search.result()  # its refusal comes first
    return who if once is games else identified(Slots(once), listed, skip_bad=skip_bad), said


def _prepared(
    reading: Reading, slots: Slots, listed: StartingList, plan: RunOptions, faults: Faults
) -> Prepared:
    """Past the exact guards, to which each slot is one game."""
    for each in reading.tournaments if listed.as_of else ():
        early = {game.on < listed.as_of for game in each.pairings if game.on and listed.as_of}
        if len(early) > 1 and not is_long(each):  # the refusal depends on its rounds
            raise HandOver("an event began before the list's date")
    own = Faults(skip=faults.skipped is not None)
    prepared = prepare(reading, listed, plan, (), own, slots.paired)
    if own.skipped:
        raise HandOver("games are to be skipped for their dates")
    files = slots.games_by_day.values()
    for far in filter(None, map(far_days, [sum(files, Counter()), *files])):
        raise HandOver(f"{min(far)} is far from the other dates")
    return prepared


def _new_list(
    plan: RunOptions,
    table: pl.DataFrame,
    last_played: pl.Series,
    others: pl.DataFrame,
    as_of: date | None,
) -> pl.DataFrame:
    carried = [each.extend_constant(None, table.height - len(each)) for each in others]
    table = table.with_columns(carried)
    if "inactive" in others:
        table = table.with_columns(
            inactive=pl.when(pl.col("last_played").is_null()).then("inactive")
        )
    table = table.with_columns(
        last_played=pl.max_horizontal("last_played", last_played), as_of=pl.lit(as_of, pl.Date)
    )
    filled = [name for name in plan.system.lists.carried_columns if table[name].count()]
    columns = new_list.list_columns(plan, filled, others.columns)
    table = _typed(plan, table, columns, others.columns)
    order, descending = ("rating", "player", "id"), [True, False, False]
    # Polars' sort for several cores does twice the work.
    return table.sort(order, descending=descending, nulls_last=True, multithreaded=False)


def _history(
    plan: RunOptions, moves: pl.DataFrame, shown: pl.DataFrame, names: pl.Series
) -> pl.DataFrame:
    table = moves.hstack(shown[moves["person"]]).with_columns(
        change=pl.col("rating") - pl.col("previous_rating")
    )
    if "opponent" in moves:
        table = table.with_columns(
            opponent=pl.concat([names, pl.Series([new_list.STRANGER])])[moves["opponent"]]
        )
    return _typed(plan, table, new_list.history_columns(plan), ())


def _typed(
    plan: RunOptions, table: pl.DataFrame, columns: list[str], others: Sequence[str]
) -> pl.DataFrame:
    def has_decimals(name: str) -> bool:
        return name in table and table[name].dtype.is_float() and (table[name] % 1 != 0).any()

    kinds: dict[str, Any] = new_list.column_kinds(plan.system, columns, others, has_decimals)
    named = table.with_columns(system=pl.lit(plan.system.name))
    return named.select(named[name].cast(kind) for name, kind in kinds.items())


def _movers(players: pl.DataFrame, sign: int) -> pl.DataFrame:
    moved = sign * pl.col("change")
    movers = players.select(MOVER_COLUMNS).filter(moved > 0, pl.col("rated_games") > 0)
    largest = movers.filter(moved >= moved.top_k(MOVERS).min())
    return largest.sort(-moved, pl.col("player").fill_null(""), maintain_order=True).head(MOVERS)
