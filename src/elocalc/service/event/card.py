"""One player's card given in place of an event: a report with that player alone."""

from collections import Counter
from collections.abc import Sequence

from elocalc.analysis.event.entries import SourceFacts, settle
from elocalc.analysis.event.results import EventReport, GameCounts, last_round_of, player_result
from elocalc.engine.career import PlayerPeriod
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.tournament import Player, Reading
from elocalc.service.period import PERIOD
from elocalc.service.player.rows import with_rows
from elocalc.service.question import Question

_CARD = Message("This is one player's card, not a whole event.")


def card_report(question: Question, readings: Sequence[Reading]) -> EventReport:
    """The answer that `period` gives for the same files."""
    if "players" in question.request:
        raise InputError(_CARD, "players", advice=Message("Leave the players table out."))
    if question.request.get("corrections"):
        raise InputError(_CARD, "corrections", advice=Message("Leave the corrections out."))
    request, notes = with_rows(question.request, readings)
    if "rating" not in request:
        raise InputError(
            Message("This is one player's card, and it does not give their rating."),
            "file",
            source=readings[0].source,
            advice=Message(
                "Load it into the calculator, or run: elocalc period RATING --file FILE"
            ),
            page_advice=Message("Load it into the calculator."),
        )
    takes = PERIOD.taken[PERIOD.system_of(request).name]
    answer = PERIOD.ask(takes.trim(request))
    period, change = answer.period, answer.change

    owners = (each.card.player for each in readings if each.card and each.card.player)
    player = next(owners, Player(""))
    claims = [
        SourceFacts("option", question.parsed(period.system.inputs)),
        SourceFacts("file", {"k": period.events[0].k or request.get("k")}, change.rating),
        SourceFacts("birth_date", {"born": player.born}),
    ]
    entry = settle(player, claims, period.system)
    paired = [row.reason for row in change.games if row.reason != "bye"]
    last_round = last_round_of(period.games) if len(period.events) == 1 else None
    return EventReport(
        event="; ".join(filter(None, (event.name for event in period.events))),
        system=change.system,
        date=period.events[0].on or period.keywords.get("on"),
        rules=change.rules,
        time_control="",
        players=(
            player_result(entry, [PlayerPeriod(period, change, change.games)], 0, last_round),
        ),
        last_round=last_round,
        counts=GameCounts.of(Counter(paired), len(change.games) - len(paired)),
        notes=(Note("one_player", _CARD), *notes, *answer.notes),
    )
