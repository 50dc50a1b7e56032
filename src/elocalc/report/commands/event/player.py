"""One player of an event: their games, and how their change is calculated."""

from collections.abc import Iterator

from elocalc.analysis.event.results import PlayerResult
from elocalc.model.change import GameChange
from elocalc.model.message import Day, Message
from elocalc.model.numbers import fixed, signed
from elocalc.report.change import expected_places, running_chart, score_text
from elocalc.report.commands.event import parts
from elocalc.report.commands.event.parts import words
from elocalc.report.document import (
    BLANK,
    Block,
    Cell,
    Column,
    Document,
    Facts,
    Link,
    Paragraph,
    Stat,
    Table,
    Working,
    figure,
    gain,
    tone_of,
)
from elocalc.service.event import EventAnswer
from elocalc.service.event.links import follow_ups
from elocalc.service.event.sources import ONE_PLAYERS

_BACK = Link("event", dict.fromkeys(("player", *ONE_PLAYERS), ""))


def player_document(answer: EventAnswer) -> Document:
    report = answer.report
    player, *namesakes = report.players
    back = [(Message("All players"), _BACK)] if answer.tournament else []
    onward = [
        (label, Link(command, request))
        for label, command, request in follow_ups(player, answer.tournament)
    ]
    blocks: list[Block] = [
        Facts(_who(player), [*_facts(player), *parts.event_stats(report)]),
        Paragraph(
            "",
            Message("Event: {name}", name=report.event)
            if report.event
            else Message("This event has no name."),
            [*back, *onward],
        ),
        *parts.differences_table(report),
        *_calculation(player),
    ]
    for each in namesakes:
        blocks += [Facts(_who(each), [*_facts(each), *_headline(each)]), *_calculation(each)]
    title = Message("One player's calculation")
    return Document(title, _headline(player), blocks, report.notes, (), parts.sheet(report.players))


def _headline(player: PlayerResult) -> list[Stat]:
    expected = (
        ""
        if player.expected is None
        else Message("expected {score}", score=fixed(player.expected, 2))
    )
    score = Stat(Message("Score"), score_text(player.score, player.rated_games), expected)
    new = parts.new_rating_cell(player).text or Message("not yet")
    if (raw := parts.shown_change(player)) is None:
        return [Stat(Message("First rating"), new), score]
    published = (
        Message("rounded to {change}", change=signed(player.change))
        if isinstance(player.change, int)
        else ""
    )
    label = Message("Estimated rating") if player.changes[-1].estimate else Message("New rating")
    return [
        Stat(Message("Change"), signed(raw, 2), published, tone_of(raw)),
        Stat(label, new),
        score,
    ]


def _who(player: PlayerResult) -> str:
    return " · ".join(filter(None, (player.name, player.title, player.federation, player.id)))


def _facts(player: PlayerResult) -> Iterator[Stat]:
    yield Stat(Message("Starting rating"), parts.rating_cell(player.rating).text)
    if player.k is not None:
        yield Stat(Message("K"), fixed(player.k), parts.k_source(player))
    if player.effective_k not in (None, player.k):
        yield Stat(Message("K used"), figure(player.effective_k).text)
    yield from (Stat(each.label, fixed(each.value, each.places)) for each in player.figures)
    if player.performance is not None:
        yield Stat(Message("Performance"), str(player.performance))


def _calculation(player: PlayerResult) -> Iterator[Block]:
    yield from parts.norms_table([player], [BLANK])
    yield from games_table(player)
    yield from parts.pending_table([player], [BLANK])
    if len(player.changes) == 1:
        yield from running_chart(player.changes[0])
    if steps := player.working:
        yield Working(steps)


def games_table(player: PlayerResult) -> list[Table]:
    places = max(map(expected_places, player.changes), default=2)
    columns = [
        Column(Message("Round"), minor=True),
        words(Message("Date"), minor=True),
        words(Message("Opponent")),
    ]
    columns += [
        Column(Message("Rating")),
        words(Message("Result")),
        Column(Message("Difference"), minor=True),
    ]
    columns += [
        Column(Message("Expected"), minor=True),
        Column(Message("Change", context="narrow column")),
    ]
    rows = [
        [
            figure(row.game.round),
            Cell(Day(row.game.on) if row.game.on else ""),
            Cell(row.game.name),
            BLANK if row.reason == "bye" else parts.rating_cell(row.opponent),
            Cell(row.game.result.label),
            gain(row.difference)._replace(tone=""),
            figure(row.expected, places),
            _change(row),
        ]
        for row in player.games
    ]
    return parts.filled(Table(Message("Games"), columns, rows))


def _change(row: GameChange) -> Cell:
    if row.rated or row.reason == "pending":
        return gain(row.change, 2)
    return Cell(Message("left out"))
