"""The four norms in brief, and one in full: its checklist and a certificate's figures."""

from collections.abc import Collection, Iterator, Sequence

from elocalc.analysis.norms import NormCheck, TitleNorm
from elocalc.analysis.norms.checklist import TITLE_CHECKS
from elocalc.analysis.norms.rules import LATEST
from elocalc.model.numbers import fixed
from elocalc.model.score import Score
from elocalc.report.commands import Report
from elocalc.report.document import (
    Block,
    Cell,
    Checklist,
    Column,
    Document,
    Facts,
    Link,
    Stat,
    Table,
    Working,
)
from elocalc.report.norm_sheet import certificate, games_table, left_out
from elocalc.report.results import CHECKS
from elocalc.report.shape import NOTES, WORKING, Field, Shape
from elocalc.service.norm import NORM, TITLE, NormSheet

_NEED = Shape(
    games=Field("integer", "The next so many."),
    score=Field("number", "From those games."),
    opponent_rating=Field("integer?", "The least average of opponents not yet paired."),
    opponents=Field("string", "What else they must be; may be empty."),
    text=Field("string"),
)
_OMISSION = Shape(
    game=Field("integer", "Its place in the request, from 0."),
    reason=Field("string", "win_ignored or after_norm."),
)
_NORM = Shape(
    achieved=Field("boolean"),
    status=Field(
        "string", "achieved, open, missed, or unconfirmed for want of federations or titles."
    ),
    summary=Field("string"),
    games=Field("integer", "Those that make the norm, or else all that are played and count."),
    score=Field("number"),
    average_opponent=Field("integer?", "Ra, after the floor."),
    performance=Field("integer?"),
    needed_score=Field("number?", "In all, against these opponents. Null if Ra is too low."),
    still_needed=Field("number?", "From the games to come."),
    credited_games=Field("integer?", "Towards the title."),
    omitted=Field(_OMISSION, many=True),
    needs=Field(_NEED, "The ways to the norm, with games to come.", many=True),
    checks=CHECKS,
    working=WORKING,
)
_CHECK = Shape(
    rules=Field("date", "The first day of the edition."),
    federation=Field("string", "Empty if it is not given."),
    kind=Field("string"),
    rounds=Field("integer"),
    exemption=Field("string?", "If it covers the player.", lambda check: check.exemption or None),
    norms=Field(_NORM, "GM, IM, WGM and WIM.", keyed=True),
)
SHAPE = Shape(**_CHECK.under("check"), notes=NOTES)

_OPPONENTS = {"games.title": "titles", "games.federation": "federations"}
# In the order in which a norm is chosen for showing in full.
_VERDICTS = {
    "achieved": ("made", "gain"),
    "unconfirmed": ("possibly", ""),
    "open": ("in reach", ""),
    "missed": ("no", "loss"),
}


def document(sheet: NormSheet) -> Document:
    check = sheet.check
    norm = check.norms[sheet.title] if sheet.title else _best(check)
    games = games_table(check, norm)
    blocks: list[Block] = [_event(check), _summary(sheet, norm), *_needs(norm)]
    paired = not norm.credited_games and any(game.result is Score.PENDING for game in check.games)
    when = ", with the opponents already paired" * paired
    checklist = Checklist(f"What the {norm.title} norm needs{when}", norm.checks)
    figures = [certificate(check, norm)] if norm.games and norm.status != "open" else []
    # For a norm that is made, the certificate's part comes first, and so on one printed page.
    blocks += [*figures, games, checklist] if norm.achieved else [checklist, games, *figures]
    blocks.append(Working(norm.working))
    title = ", ".join([f"{norm.title} norm", *sheet.names])
    beside = [Cell(left_out(check, norm, place)) for place in range(len(check.games))]
    asks = list(_asks(check, norm))
    headline = [_verdict(check, norm, asks), *_figures(norm)]
    lead = _sentence(norm) + _request_for(asks, check)
    return Document(title, headline, blocks, sheet.notes, beside, games, lead, asks=asks)


def _sentence(norm: TitleNorm) -> str:
    return f"{norm.title} norm: {norm.summary[0].lower()}{norm.summary[1:]}"


def _request_for(asks: Sequence[str], check: NormCheck) -> str:
    if "rounds" in asks:
        return f" If the event has more than {check.rounds} rounds, give their number."
    theirs = " and ".join(words for name, words in _OPPONENTS.items() if name in asks)
    wanted = [theirs and f"the opponents' {theirs}", "your federation" * ("federation" in asks)]
    return f" To be sure, give {', and '.join(filter(None, wanted))}." if asks else ""


def _asks(check: NormCheck, norm: TitleNorm) -> Iterator[str]:
    """Each input that could change the answer."""
    codes = {note.code for note in check.notes}
    unknown = {each.code for each in norm.checks if each.met is None}
    failed = {each.code for each in norm.checks if each.met is False}
    untitled = any(
        not (game.title or why) for game, why in zip(check.games, check.reasons, strict=True)
    )
    if norm.status == "missed":
        if untitled and failed and failed <= set(TITLE_CHECKS):
            yield "games.title"
        elif "rounds_assumed" in codes and "woman" not in failed:
            yield "rounds"
        return
    if unknown.intersection(TITLE_CHECKS) or "titles_unknown" in codes:
        yield "games.title"
    if unknown.difference(TITLE_CHECKS):
        if "federations_unknown" in codes:
            yield "games.federation"
        if not check.federation:
            yield "federation"


def _best(check: NormCheck) -> TitleNorm:
    """The highest that is made or in reach, else the easiest. A women's title only for a woman."""
    norms = [
        norm
        for title, norm in check.norms.items()
        if check.sex == "f" or not LATEST.norms[title].women_only
    ]
    alive = [norm for norm in norms if norm.status != "missed"]
    likely = [norm for norm in alive if not _far_off(norm)] or alive[-1:] or norms[-1:]
    return min(likely, key=lambda norm: list(_VERDICTS).index(norm.status))


def _far_off(norm: TitleNorm) -> bool:
    """The games so far are well below the norm's level, or the rest would have to be above it."""
    needed = norm.needs[0].opponent_rating if norm.needs else None
    rules, level = LATEST.norms[norm.title], max(norm.performance or 0, norm.average_opponent or 0)
    below = norm.status == "open" and 0 < level < rules.floor
    return below or (needed or 0) > rules.performance


def _verdict(check: NormCheck, norm: TitleNorm, asks: Collection[str]) -> Stat:
    verdict, tone = _VERDICTS[norm.status]
    detail = f"{norm.credited_games} games" if norm.credited_games else ""
    if norm.status == "missed" and "games.title" in asks:
        verdict, tone = "needs titles", ""
    elif "rounds" in asks:
        verdict, detail = "not made", f"in {check.rounds} rounds"
    return Stat(f"{norm.title} norm", verdict, detail, tone)


def _figures(norm: TitleNorm) -> Iterator[Stat]:
    if norm.performance is not None:
        needed = LATEST.norms[norm.title].performance
        yield Stat("Performance", str(norm.performance), f"needs {needed}")
    needs = "" if norm.needed_score is None else f"needs {fixed(norm.needed_score)}"
    if norm.still_needed is not None:
        needs = f"needs {fixed(norm.still_needed)} more" if norm.still_needed else "may suffice"
    yield Stat("Score", f"{fixed(norm.score)} / {norm.games}", needs)


def _event(check: NormCheck) -> Facts:
    stats = [
        Stat("Federation", check.federation or "not given"),
        Stat("Event", LATEST.kinds[check.kind].label),
    ]
    stats.append(Stat("Rounds", str(check.rounds)))
    if check.host:
        stats.append(Stat("Host", check.host))
    return Facts("", stats)


def _summary(sheet: NormSheet, shown: TitleNorm) -> Table:
    rows = []
    for title, norm in sheet.check.norms.items():
        if sheet.check.sex == "m" and LATEST.norms[title].women_only and norm is not shown:
            continue
        link = None if norm is shown else Link(NORM.name, {**sheet.request, TITLE.name: title})
        tone = "gain" if norm.achieved else ""
        rows.append([Cell(title, link=link), Cell(norm.summary, tone=tone)])
    return Table("Norms", [Column("Title", numeric=False), Column("Result", numeric=False)], rows)


def _needs(norm: TitleNorm) -> Iterator[Table]:
    if len(norm.needs) < 2:
        return  # the summary has said it
    rows = [
        [
            Cell(f"{fixed(need.score)} / {need.games}", need.score),
            Cell(f"{need.opponent_rating}+" if need.opponent_rating else "any"),
            Cell(need.opponents or "any"),
        ]
        for need in norm.needs
    ]
    columns = [
        Column("Score"),
        Column("Rating"),
        Column("Kind", numeric=False),
    ]
    yield Table(f"Ways to the {norm.title} norm: score and new opponents", columns, rows)


REPORT = Report(NORM, SHAPE, document)
