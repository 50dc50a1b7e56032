"""The other questions that one player's games in an event can be taken to."""

from collections.abc import Iterator
from typing import Any

from elocalc.analysis.event.results import PlayerResult
from elocalc.engine.schedule import is_long
from elocalc.model.message import Message
from elocalc.model.tournament import Tournament
from elocalc.service import norm
from elocalc.service.period import system_fields
from elocalc.service.player.rows import row_fields
from elocalc.service.question import Request


def follow_ups(
    player: PlayerResult, tournament: Tournament | None
) -> Iterator[tuple[str, str, Request]]:
    """Each is a label, a command and its request. `tournament` is as it was entered.

    Every request holds all that is known, so that the next question asked of it is answered too.
    """
    held, *later = player.periods
    period, for_norms = held.period, _norm_request(player, tournament)
    request = {**system_fields(period), "games": [row_fields(r.game) for r in held.games]}
    # No one request holds several periods.
    if whole := bool(held.games) and not later and len(period.events) == 1:
        # A norm's rows are the same games, with the rounds that were missed among them.
        same = tournament is not None and not is_long(tournament)
        request = request | for_norms | system_fields(period) if same else for_norms | request
        if player.rating is not None:
            request["rating"] = player.rating
            yield Message("Open in the calculator"), "period", request
        elif player.first_rating:
            yield Message("Add other events to the first rating"), "initial", request
    if player.norms and for_norms:
        yield Message("Norm checklist"), "norm", (request if whole else {}) | for_norms
    if held.games:
        games = [row_fields(row.game) for row in player.games]
        known = request if whole else request | {"games": games}
        yield (
            Message("Save to My season"),
            "season",
            _season_request(player, tournament, known, whole),
        )


def _season_request(
    player: PlayerResult, tournament: Tournament | None, known: Request, whole: bool
) -> Request:
    """As one event, with the days that decide its list. Only a whole one has a single rating."""
    event = {name: known.get(name) for name in ("date", "games")}
    if tournament:
        days = {"date": tournament.start or event["date"], "end": tournament.end}
        event |= {"name": tournament.name.strip("? ")[:200], **days}
    if whole:
        event |= {"rating": player.rating, "k": None if player.k_assumed else player.k}
    rest = {name: value for name, value in known.items() if name not in ("games", "tournament")}
    rating = "unrated" if player.rating is None else player.rating
    return rest | {"applicant": player.name[:200], "rating": rating, "events": [event]}


def _norm_request(player: PlayerResult, tournament: Tournament | None) -> dict[str, Any]:
    if not tournament or tournament.site_ratings:
        return {}
    if not player.periods[0].period.system.gives_norms:
        return {}
    return norm.request_for(tournament, player.index)
