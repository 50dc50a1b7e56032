"""The parts of a norm's report that a certificate asks for."""

from collections import Counter

from elocalc.analysis.norms import NormCheck, TitleNorm
from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.notes import REASONS
from elocalc.analysis.norms.rules import LATEST
from elocalc.model.numbers import fixed
from elocalc.model.score import Score
from elocalc.report.document import BLANK, Cell, Column, Facts, Stat, Table, figure


def left_out(check: NormCheck, norm: TitleNorm, place: int) -> str:
    if place in norm.counted:
        return "as a loss" if check.reasons[place] else ""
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
            result = f"{Score.FORFEIT_WIN.label}, {why}"
        elif why:
            used = Cell("left out" if check.reasons[place] in ("bye", "forfeit") else why)
        rows.append(
            [
                figure(place + 1),
                *[Cell(game.name)] * named,
                Cell(" ".join(filter(None, [game.title, game.federation]))),
                BLANK
                if nobody
                else Cell("unrated")
                if game.opponent is None
                else figure(game.opponent),
                Cell(result),
                used,
            ]
        )
    columns = [
        Column("Round"),
        *[Column("Name", numeric=False, minor=True)] * named,
        Column("Opponent", numeric=False),
        Column("Rating"),
        Column("Result", numeric=False),
        Column("Counts as"),
    ]
    return Table("Games", columns, rows)


def certificate(check: NormCheck, norm: TitleNorm) -> Facts:
    games = [check.games[place] for place in norm.counted]
    titles = Counter(game.title for game in games)
    flags = Counter(game.federation for game in games)
    doubt = f"{flags['']} not known" if flags[""] else ""
    foreign = len(games) - sum(flags[code] for code in {check.federation, FIDE_FLAG, ""})
    by_federation = [
        Stat(f"From {check.federation}", str(flags[check.federation]), doubt),
        Stat("Foreign", str(foreign), doubt),
    ]
    stats = [
        Stat("Games", str(norm.games)),
        *by_federation * bool(check.federation),
        *[Stat("From the host", str(flags[check.host]), doubt)] * bool(check.host),
        Stat("Rated", str(sum(game.opponent is not None for game in games))),
        Stat("Titled", str(sum(titles[title] for title in LATEST.titled))),
        *[Stat(title, str(titles[title])) for title in LATEST.titled],
        Stat("Average rating", str(norm.average_opponent)),
        Stat("Score", fixed(norm.score)),
    ]
    if norm.needed_score is not None:
        stats.append(Stat("Score required", fixed(norm.needed_score)))
        if norm.credited_games:
            stats.append(Stat("Exceeded by", fixed(norm.score - norm.needed_score)))
    if check.exemption:
        stats.append(Stat("Exemption", LATEST.exemptions[check.exemption].article))
    return Facts("Figures for the certificate", stats)
