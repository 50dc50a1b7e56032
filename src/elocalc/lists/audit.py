"""For a rating officer: what became of each tournament's players and games, a finding to a row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from elocalc.engine.schedule import TournamentReport
from elocalc.lists.new_list import NewList
from elocalc.lists.result import ListGame, Rows
from elocalc.model.identity import name_key
from elocalc.model.message import Message
from elocalc.model.numbers import fixed, signed
from elocalc.model.tournament import Player
from elocalc.systems.exclusions import REASONS

_KINDS: dict[str, type] = {"tournament": str, "date": date, "file": str, "line": int}
_KINDS |= {"finding": str, "player": str, "id": str, "games": int, "left_out": int}
_KINDS |= {"in_report": str, "on_list": str, "detail": str}

Finding = dict[str, Any]


def audit(new: NewList, reports: Sequence[TournamentReport]) -> Rows:
    games: dict[int, list[ListGame]] = defaultdict(list)
    for game in new.ledger.games:
        games[game.report].append(game)
    rows = []
    for number, theirs in games.items():
        report = reports[number]
        first = min(theirs, key=lambda game: game.day)
        name, day = report.tournament.name or first.place, report.tournament.start or first.day
        about: Finding = {"tournament": name, "date": day, "file": first.place}
        for finding in _findings(new, number, report, theirs):
            rows.append(tuple((about | finding).get(name) for name in _KINDS))
    return Rows(_KINDS, rows)


def _findings(
    new: NewList, number: int, report: TournamentReport, games: Sequence[ListGame]
) -> Iterator[Finding]:
    sides = [(side, game) for game in games for side in (game.white, game.black)]
    seen = Counter(side.person for side, _ in sides)
    rated = Counter(side.person for side, _ in sides if side.change is not None)
    scores: dict[int | None, float] = defaultdict(float)
    for side, _ in sides:
        scores[side.person] += (side.score or 0) * (side.change is not None)
    players = [p for p in report.tournament.players if p.person in seen and p.person in new.people]
    reasons = Counter(game.reason for game in games if game.reason)
    counts = [Message("{count:,} player", "{count:,} players", count=len(players))]
    counts += [Message("rated late")] * bool(report.late)
    for reason, count in reasons.items():
        counts.append(Message("{games:,} left out: {why}", games=count, why=_why(reason)))
    yield {
        "finding": "tournament",
        "games": len(games) - reasons.total(),
        "left_out": reasons.total(),
        "detail": "; ".join(counts),
    }
    with_ids = any(each.id for each in players)
    for player in players:
        for finding in _differences(new, number, player, with_ids):
            yield _who(player) | finding
    for game in games:
        if game.reason:
            black = "bye" if game.result == "bye" else new.name(game.black.person)
            yield {
                "finding": "left_out",
                "date": game.day,
                "file": game.place,
                "line": game.line,
                "player": f"{new.name(game.white.person)} – {black}",
                "left_out": 1,
                "detail": _why(game.reason),
            }
    for player in players:
        count = rated[player.person]
        yield _who(player) | {
            "finding": "player",
            "games": count,
            "left_out": seen[player.person] - count,
            "in_report": player.rating and fixed(player.rating),
            "detail": Message(
                "scored {score} in the rated games", score=fixed(scores[player.person])
            )
            if count
            else None,
        }


def _who(player: Player) -> Finding:
    return {"player": player.name, "id": player.id or None, "line": player.line}


def _why(reason: str) -> str:
    return REASONS[reason][0] if reason in REASONS else reason.replace("_", " ")


def _differences(new: NewList, number: int, player: Player, with_ids: bool) -> Iterator[Finding]:
    assert player.person is not None
    rows, key = new.listed.rows, (number, player.person)
    row = rows[player.person] if player.person < len(rows) else None
    if rows and not row:
        yield {"finding": "not_on_list", "detail": Message("added to the list")}
    if row and with_ids and row.id != player.id:
        yield _differs("id_differs", player.id, row.id, Message("matched by name"))
    if row and name_key(row.name) != name_key(player.name) and player.name != player.id:
        yield _differs("name_differs", player.name, row.name, Message("matched by ID"))
    if key in new.ledger.differing:
        given, used = new.ledger.differing[key]
        shown = "unrated" if used is None else fixed(used)
        detail: str = Message("the list's is used")
        if used is not None:
            detail = Message("the list's is used ({gap})", gap=signed(used - given))
        yield _differs("rating_differs", fixed(given), shown, detail)
    if after := new.ledger.unrated.get(key):
        games = sum(each.games for each in after.pooled)
        if after.rating is not None:
            detail = Message("first rating, from {day}", day=after.as_of)
            yield {"finding": "first_rating", "on_list": fixed(after.rating), "detail": detail}
        elif new.plan.system.lists.pools_results:
            detail = Message(
                "no first rating yet: {count} game carried towards one",
                "no first rating yet: {count} games carried towards one",
                count=games,
            )
            detail = (
                detail
                if games
                else Message("no first rating yet: no score against a rated opponent")
            )
            yield {"finding": "first_rating_pending", "games": games, "detail": detail}


def _differs(finding: str, given: str, listed: str, detail: str) -> Finding:
    return {
        "finding": finding,
        "in_report": given or None,
        "on_list": listed or None,
        "detail": detail,
    }
