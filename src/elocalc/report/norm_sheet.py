"""The parts of a norm's report that a certificate asks for."""

from collections import Counter
from collections.abc import Sequence

from elocalc.analysis.norms import NormCheck, TitleNorm
from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.notes import REASONS
from elocalc.analysis.norms.rules import LATEST
from elocalc.model.message import Message
from elocalc.model.numbers import fixed
from elocalc.model.tournament import Player
from elocalc.report.document import BLANK, Cell, Column, Facts, Stat, Table, figure


def left_out(check: NormCheck, norm: TitleNorm, place: int) -> str:
    if place in norm.counted:
        return Message("as a loss") if check.reasons[place] else ""
    reason = check.reasons[place] or dict(norm.omitted).get(place)
    return REASONS[reason][0] if reason else ""


def games_table(check: NormCheck, norm: TitleNorm) -> Table:
    named = any(game.name for game in check.games)
    rows = []
    for place, game in enumerate(check.games):
        nobody = game.opponent is None and check.reasons[place]
        result, why = game.result.label, left_out(check, norm, place)
        used = figure(norm.counted.get(place))
        if place in norm.counted and why:
            result = Message("forfeit win, as a loss")
        elif why:
            used = Cell(Message("left out") if check.reasons[place] in ("bye", "forfeit") else why)
        rows.append(
            [
                figure(place + 1),
                *[Cell(game.name)] * named,
                Cell(" ".join(filter(None, [game.title, game.federation]))),
                BLANK
                if nobody
                else Cell(Message("unrated"))
                if game.opponent is None
                else figure(game.opponent),
                Cell(result),
                used,
            ]
        )
    columns = [
        Column(Message("Round")),
        *[Column(Message("Name"), numeric=False, minor=True)] * named,
        Column(Message("Opponent"), numeric=False),
        Column(Message("Rating")),
        Column(Message("Result"), numeric=False),
        Column(Message("Counts as")),
    ]
    return Table(Message("Games"), columns, rows)


def opponents_table(check: NormCheck, norm: TitleNorm, opponents: Sequence[Player | None]) -> Table:
    """`games_table` as a certificate has it, with a column for each fact about an opponent."""
    brief = games_table(check, norm)
    labels = Message("Opponent"), Message("FIDE ID"), Message("Federation"), Message("Title")
    columns = [Column(label, numeric=False) for label in labels]
    rows = []
    for row, game, player in zip(brief.rows, check.games, opponents, strict=True):
        facts = game.name, player.id if player else "", game.federation, game.title
        rows.append([row[0], *map(Cell, facts), *row[-3:]])
    return Table(brief.title, [brief.columns[0], *columns, *brief.columns[-3:]], rows)


def certificate(check: NormCheck, norm: TitleNorm) -> Facts:
    games = [check.games[place] for place in norm.counted]
    titles = Counter(game.title for game in games)
    flags = Counter(game.federation for game in games)
    doubt = Message("{count} not known", "{count} not known", count=flags[""]) if flags[""] else ""
    foreign = len(games) - sum(flags[code] for code in {check.federation, FIDE_FLAG, ""})
    by_federation = [
        Stat(
            Message("From {federation}", federation=check.federation),
            str(flags[check.federation]),
            doubt,
        ),
        Stat(Message("Foreign"), str(foreign), doubt),
    ]
    stats = [
        Stat(Message("Games"), str(norm.games)),
        *by_federation * bool(check.federation),
        *[Stat(Message("From the host"), str(flags[check.host]), doubt)] * bool(check.host),
        Stat(Message("Rated"), str(sum(game.opponent is not None for game in games))),
        Stat(Message("Titled"), str(sum(titles[title] for title in LATEST.titled))),
        *[Stat(title, str(titles[title])) for title in LATEST.titled],
        Stat(Message("Average rating"), str(norm.average_opponent)),
        Stat(Message("Score"), fixed(norm.score)),
    ]
    if norm.needed_score is not None:
        stats.append(Stat(Message("Score needed"), fixed(norm.needed_score)))
        if norm.credited_games:
            stats.append(Stat(Message("Points to spare"), fixed(norm.score - norm.needed_score)))
    if check.exemption:
        stats.append(Stat(Message("Exemption"), LATEST.exemptions[check.exemption].article))
    return Facts(Message("Numbers for the certificate"), stats)
