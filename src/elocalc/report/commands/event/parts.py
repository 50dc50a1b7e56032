"""What the whole field's report and one player's have in common."""

from collections.abc import Iterator, Sequence

from elocalc.analysis.event.entries import K_SOURCES
from elocalc.analysis.event.results import EventReport, PlayerResult
from elocalc.model.message import Day, Joined, Message
from elocalc.model.numbers import Number
from elocalc.report.document import Cell, Column, Link, Stat, Table, figure, gain
from elocalc.systems.fide.editions import edition_border
from elocalc.systems.registry import SYSTEMS

ASSUMED = Message("assumed")
_FIELDS = {"rating": Message("Rating"), "id": Message("FIDE ID"), "title": Message("Title")}


def words(label: str, *, minor: bool = False) -> Column:
    return Column(label, numeric=False, minor=minor)


def filled(table: Table) -> list[Table]:
    """Without the columns that are empty throughout, and nothing at all if it has no row."""
    kept = [x for x in range(len(table.columns)) if any(row[x].text for row in table.rows)]
    rows = [[row[x] for x in kept] for row in table.rows]
    footer = [table.footer[x] for x in kept] if table.footer else ()
    columns = [table.columns[x] for x in kept]
    return [table._replace(columns=columns, rows=rows, footer=footer)] if rows else []


def event_stats(report: EventReport) -> list[Stat]:
    side, day = edition_border(report.rules) if report.rules else ("", None)
    stats = [Stat(Message("System"), SYSTEMS[report.system].label, report.time_control)]
    if report.date:
        is_last = SYSTEMS[report.system].lists.by_last_day
        label = Message("Last day") if is_last else Message("First day")
        stats.append(Stat(label, Day(report.date)))
    if day:
        label = Message("Rules from") if side == "from" else Message("Rules before")
        stats.append(Stat(label, Day(day)))
    return stats


def k_source(player: PlayerResult) -> str:
    return Joined(", ", [K_SOURCES.get(player.k_source), ASSUMED if player.k_assumed else ""])


def last_round_column(report: EventReport) -> Column:
    return Column(Message("Round {round}", round=report.last_round))


def teams_table(report: EventReport) -> list[Table]:
    columns = [words(Message("Team")), Column(Message("Players"), minor=True)]
    columns += [Column(Message("Rated games")), Column(Message("Score"))]
    columns += [last_round_column(report), Column(Message("Change", context="narrow column"))]
    rows = [
        [
            Cell(team.name, link=Link("event", {"team": team.name})),
            figure(team.players),
            figure(team.rated_games),
            figure(team.score, 1),
            gain(team.last_round_change, 2),
            gain(team.raw_change, 2),
        ]
        for team in report.teams
    ]
    return filled(Table(Message("Teams"), columns, rows))


def rating_cell(rating: Number | None) -> Cell:
    return Cell(Message("unrated", context="narrow column")) if rating is None else figure(rating)


def new_rating_cell(player: PlayerResult) -> Cell:
    return figure(player.new_rating, None if isinstance(player.new_rating, int) else 2)


def shown_change(player: PlayerResult) -> Number | None:
    """With its decimals. Where a system publishes those, this is after any floor."""
    return player.raw_change if isinstance(player.change, int) else player.change


def pending_table(players: Sequence[PlayerResult], names: Sequence[Cell]) -> list[Table]:
    columns = [
        words(Message("Player")),
        Column(Message("Round"), minor=True),
        words(Message("Against"), minor=names[0].text != ""),
    ]
    columns += [
        Column(Message("Rating"), minor=True),
        Column(Message("Win")),
        Column(Message("Draw")),
        Column(Message("Loss")),
    ]
    rows = [
        [
            name,
            figure(each.game.round),
            Cell(each.game.name),
            rating_cell(each.game.opponent),
            *(gain(worth, 2) for worth in (each.win, each.draw, each.loss)),
        ]
        for player, name in zip(players, names, strict=True)
        for each in player.pending
    ]
    return filled(Table(Message("What the games to play are worth"), columns, rows))


def norms_table(players: Sequence[PlayerResult], names: Sequence[Cell]) -> list[Table]:
    rows = [
        [name, Cell(each.text, tone="gain" if each.achieved else "")]
        for player, name in zip(players, names, strict=True)
        for each in player.norms
    ]
    return filled(
        Table(Message("Title norms"), [words(Message("Player")), words(Message("Norm"))], rows)
    )


def differences_table(report: EventReport) -> list[Table]:
    columns = [
        words(label)
        for label in (Message("Player"), Message("What"), Message("Given"), Message("On the list"))
    ]
    rows = [
        [Cell(text) for text in (each.player, _FIELDS[each.field], each.given, each.listed)]
        for each in report.differences
    ]
    return filled(Table(Message("Differences from FIDE's list"), columns, rows))


def sheet(players: Sequence[PlayerResult]) -> Table:
    """Every figure, under the names that JSON gives them, for programs as well as people."""
    texts = ("name", "id", "title", "federation")
    numbers = ["rating", "k", "rated_games", "score", "expected", "raw_change", "change"]
    numbers += ["new_rating", "performance"]
    own = list(dict.fromkeys(each.name for player in players for each in player.figures))

    def cells(player: PlayerResult) -> Iterator[Cell]:
        yield from (Cell(getattr(player, name)) for name in texts)
        yield from (figure(getattr(player, name)) for name in numbers)
        yield Cell(player.k_source)
        yield Cell("yes" if player.k_assumed else "no")
        yield Cell("; ".join(f"{each.title} {each.status}" for each in player.norms))
        figures = {each.name: each.value for each in player.figures}
        yield from (figure(figures.get(name)) for name in own)
        yield from (figure(player.last_round_change), Cell(player.team))

    columns = [*map(words, texts), *map(Column, numbers)]
    columns += map(words, ("k_source", "k_assumed", "norms"))
    columns += [*map(Column, own), Column("last_round_change"), words("team")]
    return Table(Message("Players"), columns, [list(cells(each)) for each in players])


def games_sheet(players: Sequence[PlayerResult]) -> Table:
    """A row for each game, with its player's own figures beside it."""
    columns = [words("name"), Column("rating"), Column("k"), Column("round"), words("date")]
    columns += [words("opponent"), Column("opponent_rating"), words("result")]
    columns += map(Column, ("expected", "change", "new_rating"))
    rows = [
        [
            Cell(player.name),
            figure(player.rating),
            figure(player.k),
            figure(row.game.round),
            Cell(str(row.game.on or "")),
            Cell(row.game.name),
            figure(row.opponent),
            Cell(row.game.result.label),
            figure(row.expected),
            figure(row.change if row.rated else None),
            figure(player.new_rating),
        ]
        for player in players
        for row in player.games
    ]
    return Table(Message("Games"), columns, rows)
