"""One event under one system, from its players' entries to the report."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from elocalc.analysis.event import notes
from elocalc.analysis.event.entries import EnteredPlayer, as_entered
from elocalc.analysis.event.rating import rate_entries
from elocalc.analysis.event.results import (
    EventReport,
    GameCounts,
    last_round_of,
    player_result,
    team_totals,
)
from elocalc.analysis.norms.event import event_norms
from elocalc.engine.schedule import last_day
from elocalc.model.change import Note
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.tournament import Tournament
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.system import System


def event_report(
    tournament: Tournament,
    system: System,
    entries: Sequence[EnteredPlayer],
    *,
    on: date | None = None,
    system_chosen: bool = True,
) -> EventReport:
    """`entries` follow `tournament.players`. `on` replaces the event's own first day."""
    day, date_notes = _rules_day(tournament, system, on)
    rated = rate_entries(tournament, system, entries, day)
    last_round = last_round_of(tournament.pairings)
    players = [
        player_result(entries[index], each, index, last_round)
        for index, each in enumerate(rated.periods)
    ]
    counts = GameCounts.of(rated.reasons, len(tournament.pairings) - rated.reasons.total())

    said = [*notes.site_notes(tournament, system), notes.counts_note(counts), *date_notes]
    if system.by_speed:
        ratings = [int(each.rating) for each in players if each.rating is not None]
        when = day or date.today()
        said += notes.pool_notes(tournament, system.speed, ratings, when, chosen=system_chosen)
    said += [
        *tournament.notes,
        *notes.partial_notes(tournament),
        *notes.length_notes(tournament, system, rated),
        *notes.k_notes(players, system),
        *notes.unrated_notes(players, system),
        *notes.pending_notes(players),
        *notes.gathered_notes(tournament, players, system),
    ]
    if system.gives_norms and not tournament.site_ratings:
        found = event_norms(as_entered(tournament, entries), day)
        said += found.notes
        for flag in found.norms:
            player = players[flag.player]
            players[flag.player] = replace(player, norms=(*player.norms, flag))
    first = next((change for each in players for change in each.changes), None)
    return EventReport(
        event=tournament.label,
        system=system.name,
        date=on or day_of(tournament, system),
        rules=first.rules if first else None,
        time_control=tournament.time_control,
        players=tuple(sorted(players, key=lambda each: (-(each.rating or 0), each.name, each.id))),
        counts=counts,
        notes=tuple(dict.fromkeys(said)),
        last_round=last_round,
        teams=team_totals(players) if tournament.teams else (),
    )


def day_of(tournament: Tournament, system: System) -> date | None:
    """The day whose rules and ratings the event is rated on, if the file tells it."""
    return last_day(tournament) if system.lists.by_last_day else tournament.start


def _rules_day(
    tournament: Tournament, system: System, on: date | None
) -> tuple[date | None, list[Note]]:
    day = on or day_of(tournament, system) or tournament.rough_day
    if day is None:
        dated = any(each.name == DATE.name for each in system.inputs)
        return None, [assumed_date_note(date.today())] if dated else []
    if on is None and system.editions and day < (oldest := system.editions[0].first_day):
        text = Message(
            "There were no {system} ratings on {day}, so the rules of {oldest} are used.",
            system=system.label,
            day=day,
            oldest=oldest,
        )
        return oldest, [Note("rules_uncertain", text)]
    return day, []
