"""The whole field: a row for each player, and what stands out."""

from collections import Counter
from collections.abc import Sequence

from elocalc.analysis.event.results import EventReport, PlayerResult
from elocalc.model.message import Day, Message, Numeral
from elocalc.model.numbers import signed
from elocalc.report.commands.event import parts
from elocalc.report.commands.event.parts import filled, words
from elocalc.report.document import (
    Bar,
    BarChart,
    Block,
    Cell,
    Column,
    Document,
    Facts,
    Link,
    Stat,
    Table,
    figure,
    gain,
    tone_of,
)

_CHARTED = 5  # gains, and as many losses
_MOST_EVENTS = 50  # a database can hold thousands, and a name chooses among them


def field_document(report: EventReport) -> Document:
    players, names = report.players, _names(report)
    bars = [
        Bar(each.name, float(change), signed(change, 2), tone_of(change))
        for each in players
        if (change := parts.shown_change(each))
    ]
    bars.sort(key=lambda bar: -bar.value)
    gains = [bar for bar in bars if bar.value > 0][:_CHARTED]
    losses = [bar for bar in bars if bar.value < 0][-_CHARTED:]
    blocks: list[Block] = [
        Facts(report.event, parts.event_stats(report)),
        *_events_table(report),
        *parts.differences_table(report),
        *parts.norms_table(players, names),
        *_players_table(report, names),
        *parts.teams_table(report),
        *([BarChart(Message("Largest gains and losses"), gains + losses)] if bars else []),
        *_first_ratings_table(players, names),
        *parts.pending_table(players, names),
    ]
    unrated = sum(each.rating is None for each in players)
    headline = [
        Stat(
            Message("Players"),
            Numeral(f"{len(players):,}"),
            Message("{count:,} unrated", "{count:,} unrated", count=unrated) if unrated else "",
        ),
        Stat(
            Message("Games rated"),
            Numeral(f"{report.counts.rated:,}"),
            Message("of {games:,}", games=report.counts.read),
        ),
        *(Stat(Message("Largest gain"), bar.text, bar.label, bar.tone) for bar in gains[:1]),
    ]
    return Document(
        Message("Event report"), headline, blocks, report.notes, sheet=parts.sheet(players)
    )


def _names(report: EventReport) -> list[Cell]:
    """Each leads to that player's calculation, by an ID only where it is theirs alone."""
    within = {"event": report.number} if report.events else {}
    ids = Counter(each.id for each in report.players)
    return [
        Cell(
            each.name,
            link=Link("event", {"player": (ids[each.id] == 1 and each.id) or each.name, **within}),
        )
        for each in report.players
    ]


def _players_table(report: EventReport, names: Sequence[Cell]) -> list[Table]:
    players = report.players
    carried = {f.name: f for each in players for f in each.figures if f.feeds}.values()
    columns = [
        words(Message("Name")),
        words(Message("Title"), minor=True),
        words(Message("Team"), minor=True),
        Column(Message("Rating")),
        Column(Message("K")),
        words(Message("K from"), minor=True),
        Column(Message("Games"), minor=True),
        Column(Message("Score"), minor=True),
        Column(Message("Expected"), minor=True),
        parts.last_round_column(report),
        Column(Message("Change", context="narrow column")),
        Column(Message("New")),
        Column(Message("Perf."), minor=True),
        *(Column(each.label, minor=True) for each in carried),
    ]
    rows = []
    for player, name in zip(players, names, strict=True):
        figures = {each.name: each.value for each in player.figures}
        rows.append(
            [
                name,
                Cell(player.title),
                Cell(player.team if report.teams else ""),
                parts.rating_cell(player.rating),
                figure(player.k)._replace(tone="assumed" if player.k_assumed else ""),
                Cell(_k_source(player)),
                figure(player.rated_games),
                figure(player.score, 1),
                figure(player.expected, 2),
                gain(player.last_round_change, 2),
                gain(parts.shown_change(player), 2),
                parts.new_rating_cell(player),
                figure(player.performance),
                *(figure(figures.get(each.name), each.places) for each in carried),
            ]
        )
    return filled(Table(Message("Players"), columns, rows, sortable=True))


def _k_source(player: PlayerResult) -> str:
    """Short, for a narrow column. The notes say on what a K is assumed."""
    if player.k_assumed:
        return parts.ASSUMED
    return "" if player.k_source == "system" else parts.k_source(player)


def _first_ratings_table(players: Sequence[PlayerResult], names: Sequence[Cell]) -> list[Table]:
    columns = [
        words(Message("Player")),
        Column(Message("Games")),
        Column(Message("Score")),
        Column(Message("First rating")),
    ]
    rows = [
        [name, figure(first.rated_games), figure(first.score, 1), figure(first.rating)]
        for player, name in zip(players, names, strict=True)
        if (first := player.first_rating) and first.rating is not None
    ]
    return filled(Table(Message("First ratings"), columns, rows))


def _events_table(report: EventReport) -> list[Table]:
    columns = [
        Column(Message("No.")),
        words(Message("Event")),
        words(Message("First day"), minor=True),
    ]
    columns += [words(Message("Time control"), minor=True), Column(Message("Games"))]
    rows = [
        [
            figure(each.number),
            Cell(
                each.name or Message("Unnamed"),
                link=Link("event", {"event": each.number, "player": ""}),
            ),
            Cell(Day(each.date) if each.date else ""),
            Cell(each.time_control),
            figure(each.games),
        ]
        for each in report.events[:_MOST_EVENTS]
    ]
    title = Message("Events in this file")
    if len(report.events) > _MOST_EVENTS:
        title = Message("The first {most} events in this file", most=_MOST_EVENTS)
    return filled(Table(title, columns, rows))
