"""The new list and its history as tables."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from elocalc.lists import standings
from elocalc.lists.addresses import addresses
from elocalc.lists.ledger import Ledger
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.result import MOVER_COLUMNS, MOVERS, Rows
from elocalc.model import periods
from elocalc.model.identity import without_id
from elocalc.model.standing import K_COLUMNS, Standing
from elocalc.model.tournament import Person
from elocalc.systems.provisional import FIRST_GAMES
from elocalc.systems.system import System

STRANGER = "NN"
_YES = "yes"
_KINDS: dict[str, type] = {"born": int, "games_played": int, "rated_games": int}
_KINDS |= dict.fromkeys(K_COLUMNS, int)
_KINDS |= {"deviation": float, "volatility": float, "score": float, "career_score": float}
_KINDS |= {"as_of": date, "last_played": date, "date": date}
_FIGURES = ("rating", "previous_rating", "change", "opponent_rating")


@dataclass(frozen=True, kw_only=True)
class NewList:
    plan: RunOptions
    listed: StartingList
    people: Mapping[int, Person]  # everyone who is rated
    start: Mapping[int, Standing]
    end: Mapping[int, Standing]
    ledger: Ledger
    as_of: date | None
    since: date | None
    visitors: Collection[int] = ()  # rated, but left off the list and its history

    def name(self, person: int | None) -> str:
        return STRANGER if person is None else self.people[person].name

    def players(self, *, pages: bool) -> tuple[Rows, list[int]]:
        """By rating, then name, then ID; and the person in each row."""
        plan, system = self.plan, self.plan.system
        last = dict(standings.last_played(self.listed))
        for person, own_run in self.ledger.accounts.items():
            if played := own_run.last_played:  # which a late report may put before the list's
                last[person] = max(played, last.get(person, played))
        latest = max(last.values(), default=None)
        usual = system.lists.usual_values
        rows: dict[int, dict[str, Any]] = {}
        for person in sorted(self.people.keys() - self.visitors):
            end, day = self.end[person], last.get(person)
            given = self.listed.rows[person].inputs if person < len(self.listed.rows) else {}
            own: dict[str, Any] = {
                name: text for name, text in given.items() if name in self.others
            }
            away = latest and plan.inactive and (not day or (latest - day).days > plan.inactive)
            # Without the option, a mark stands as it was given, for as long as it can be true.
            account = self.ledger.accounts.get(person)
            if plan.inactive or (account and account.last_played):
                own["inactive"] = _YES if away else None
            if plan.provisional or FIRST_GAMES.name in given:
                own["provisional"] = _YES if FIRST_GAMES.name in end.own else None
            if system.lists.by_last_day:
                marks = standings.begun_marks(self.listed, person)
                marks += map(standings.begun_mark, account.begun.values() if account else ())
                own[standings.BEGUN] = standings.begun_cell(marks, self.as_of)
            rows[person] = {
                **(usual if end.rating is not None else {}),
                **end.to_data(),
                **own,
                **self._identity(person),
                "system": system.name,
                "last_played": day,
                "as_of": self.as_of,
                **self._results(person),
            }
        if pages:
            named = [(row["player"] or "", self._page(who, row)) for who, row in rows.items()]
            for row, page in zip(rows.values(), addresses(named), strict=True):
                row["page"] = page
        own_columns = standings.own_columns(system)
        filled = [name for name in own_columns if any(name in row for row in rows.values())]
        columns = list_columns(plan, filled, self.others, pages=pages)
        order = sorted(rows, key=lambda person: _rank(rows[person]))
        return self._table(columns, [rows[each] for each in order]), order

    @cached_property
    def others(self) -> Sequence[str]:
        return standings.other_columns(self.listed, self.plan.system)

    def _identity(self, person: int) -> dict[str, str | None]:
        each = self.people[person]
        name = without_id(each.name, each.id)
        return {"player": None if name == each.id else name, "id": each.id or None}

    def _page(self, person: int, row: Mapping[str, Any]) -> str:
        """The address that a player has, unless it was made from a name with an ID in it."""
        each = self.people[person]
        return row.get("page", "") if without_id(each.name, each.id) == each.name else ""

    def _results(self, person: int) -> dict[str, Any]:
        account, start, now = self.ledger.accounts.get(person), self.start[person], self.end[person]
        rules = self.plan.system.lists
        if account and start.rating is None:
            start = account.start
        if self.since:
            start = account.baseline if account and account.baseline is not account.start else start
            if dated := start.as_of or self.ledger.first_day:
                # With what happened to the whole list by then.
                idle = periods.periods_between(dated, self.since, self.plan.period)
                rested = Standing(start.rating, dated)
                start = rules.rest(rested, self.since, idle) if idle > 0 else start
        if rules.by_last_day and self.as_of and (dated := start.as_of or self.ledger.first_day):
            start = rules.rest(Standing(start.rating, dated), self.as_of, 1)  # a reform is no gain
        before = start.rating
        after = account.reached if now.rating is None and account else now.rating
        return {
            "previous_rating": before,
            "rated_games": account.rated_games if account else 0,
            "change": None if before is None or after is None else float(after) - float(before),
        }

    def history(self) -> Rows:
        """A row for each side of each game, or for each player and period."""
        usual, rows = self.plan.system.lists.usual_values, []
        by_game, rules = self.plan.period == periods.GAME, self.plan.system.lists
        moves = [each for each in self.ledger.moves if each.person not in self.visitors]
        for move in moves if by_game else sorted(moves, key=lambda each: (each.day, each.person)):
            before, after = move.before, move.after.rating
            shown = rules.listed(move.after, self.plan.settings) if self.plan.steps else move.after
            rows.append(
                {
                    **usual,
                    **shown.facts,
                    **self._identity(move.person),
                    "date": move.day,
                    "opponent": self.name(move.opponent),
                    "opponent_rating": move.opponent_rating,
                    "system": self.plan.system.name,
                    "rated_games": move.games,
                    "score": move.score,
                    "previous_rating": before,
                    "rating": after,
                    "change": None
                    if before is None or after is None
                    else float(after) - float(before),
                }
            )
        return self._table(history_columns(self.plan), rows)

    def _table(self, columns: Iterable[str], rows: Sequence[Mapping[str, Any]]) -> Rows:
        def has_decimals(name: str) -> bool:
            return any(cell % 1 for row in rows if (cell := row.get(name)) is not None)

        kinds = column_kinds(self.plan.system, columns, self.others, has_decimals)
        cells = [tuple([_cell(row.get(n), kind) for n, kind in kinds.items()]) for row in rows]
        return Rows(kinds, cells)


def list_columns(
    plan: RunOptions, filled: Collection[str], others: Sequence[str], *, pages: bool = False
) -> list[str]:
    """`filled` has those of the system's own columns that hold anything."""
    shown = {*plan.system.lists.columns, *filled}
    kept = [name for name in standings.own_columns(plan.system) if name in shown]
    columns = [
        *("player", "id", "rating", *kept, *others, "system", "last_played"),
        *[standings.BEGUN] * plan.system.lists.by_last_day,
        *["provisional"] * bool(plan.provisional),
        *["inactive"] * bool(plan.inactive),
        *["page"] * pages,
        *("as_of", "previous_rating", "rated_games", "change"),
    ]
    return list(dict.fromkeys(columns))


def history_columns(plan: RunOptions) -> list[str]:
    by_game = plan.period == periods.GAME
    return [
        *("date", "player", "id", "opponent" if by_game else "rated_games", "score"),
        *("previous_rating", "rating", *plan.system.lists.usual_values, "change"),
        *["opponent_rating"] * by_game,
        "system",
    ]


def column_kinds(
    system: System,
    columns: Iterable[str],
    others: Collection[str],
    has_decimals: Callable[[str], bool],
) -> dict[str, type]:
    """The type of each column of a list or its history."""
    figures = float if system.lists.newcomer or any(map(has_decimals, _FIGURES)) else int
    kinds: dict[str, type] = {}
    for name in columns:
        if name in others:
            kinds[name] = str
        elif name in ("k", "peak", "floor"):
            kinds[name] = float if has_decimals(name) else int
        else:
            kinds[name] = figures if name in _FIGURES else _KINDS.get(name, str)
    return kinds


def _cell(value: Any, kind: type) -> Any:
    if value is None or type(value) is kind:
        return value
    if isinstance(value, bool):
        return _YES if value else "no"
    return kind(value) if isinstance(value, Decimal | int | float) else str(value)


def _rank(row: Mapping[str, Any]) -> tuple[Any, ...]:
    rating, name, key = row.get("rating"), row["player"], row["id"]
    return rating is None, -(rating or 0), name is None, name or "", key is None, key or ""


def movers(players: Rows, sign: int) -> Rows:
    """The largest gains, or with -1 the largest losses, of those who played."""
    places = [players.columns.index(name) for name in MOVER_COLUMNS]
    *_, change, games = places
    moved = [row for row in players.rows if row[games] and sign * (row[change] or 0) > 0]
    moved.sort(key=lambda row: (-sign * row[change], row[0] or ""))
    return Rows(
        {name: players.kinds[name] for name in MOVER_COLUMNS},
        [tuple(row[at] for at in places) for row in moved[:MOVERS]],
    )
