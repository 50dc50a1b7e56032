"""The whole field: a row for each player, and what stands out."""

from collections import Counter
from collections.abc import Sequence

from elocalc.analysis.event.results import EventReport, PlayerResult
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
        *_players_table(players, names),
        *([BarChart("Largest gains and losses", gains + losses)] if bars else []),
        *_first_ratings_table(players, names),
        *parts.pending_table(players, names),
    ]
    unrated = sum(each.rating is None for each in players)
    headline = [
        Stat("Players", f"{len(players):,}", f"{unrated:,} unrated" if unrated else ""),
        Stat("Games rated", f"{report.counts.rated:,}", f"of {report.counts.read:,}"),
        *(Stat("Largest gain", bar.text, bar.label, bar.tone) for bar in gains[:1]),
    ]
    return Document("Event report", headline, blocks, report.notes, sheet=parts.sheet(players))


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


def _players_table(players: Sequence[PlayerResult], names: Sequence[Cell]) -> list[Table]:
    carried = {f.name: f for each in players for f in each.figures if f.feeds}.values()
    columns = [
        words("Name"),
        words("Title", minor=True),
        Column("Rating"),
        Column("K"),
        words("K source", minor=True),
        Column("Games", minor=True),
        Column("Score", minor=True),
        Column("Expected", minor=True),
        Column("Change"),
        Column("New"),
        Column("Perf.", minor=True),
        *(Column(each.label, minor=True) for each in carried),
    ]
    rows = []
    for player, name in zip(players, names, strict=True):
        figures = {each.name: each.value for each in player.figures}
        rows.append(
            [
                name,
                Cell(player.title),
                parts.rating_cell(player.rating),
                figure(player.k),
                Cell(_k_source(player)),
                figure(player.rated_games),
                figure(player.score, 1),
                figure(player.expected, 2),
                gain(parts.shown_change(player), 2),
                parts.new_rating_cell(player),
                figure(player.performance),
                *(figure(figures.get(each.name), each.places) for each in carried),
            ]
        )
    return filled(Table("Players", columns, rows, sortable=True))


def _k_source(player: PlayerResult) -> str:
    """Short, for a narrow column. The notes say on what a K is assumed."""
    if player.k_assumed:
        return "assumed"
    return "" if player.k_source == "system" else parts.k_source(player)


def _first_ratings_table(players: Sequence[PlayerResult], names: Sequence[Cell]) -> list[Table]:
    columns = [words("Player"), Column("Games"), Column("Score"), Column("First rating")]
    rows = [
        [name, figure(first.rated_games), figure(first.score, 1), figure(first.rating)]
        for player, name in zip(players, names, strict=True)
        if (first := player.first_rating) and first.rating is not None
    ]
    return filled(Table("First ratings", columns, rows))


def _events_table(report: EventReport) -> list[Table]:
    columns = [Column("No."), words("Event"), words("First day", minor=True)]
    columns += [words("Time control", minor=True), Column("Games")]
    rows = [
        [
            figure(each.number),
            Cell(each.name or "Unnamed", link=Link("event", {"event": each.number, "player": ""})),
            Cell(str(each.date or "")),
            Cell(each.time_control),
            figure(each.games),
        ]
        for each in report.events[:_MOST_EVENTS]
    ]
    some = f"The first {_MOST_EVENTS} events" if len(report.events) > _MOST_EVENTS else "Events"
    return filled(Table(f"{some} in this file", columns, rows))
