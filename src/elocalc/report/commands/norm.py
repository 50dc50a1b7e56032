"""The four norms in brief, and one in full: its checklist and a certificate's figures."""

from collections.abc import Collection, Iterator

from elocalc.analysis.chances import percent
from elocalc.analysis.norms import NormCheck, TitleNorm
from elocalc.analysis.norms.checklist import TITLE_CHECKS
from elocalc.analysis.norms.leading import in_short, leading_norm
from elocalc.analysis.norms.rules import LATEST
from elocalc.model.message import Joined, Message, Numeral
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
TITLE_NORM = Shape(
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
    chance=Field("number?", "Of making it, from 0 to 1. Null without a rating."),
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
    norms=Field(TITLE_NORM, "GM, IM, WGM and WIM.", keyed=True),
)
SHAPE = Shape(**_CHECK.under("check"), notes=NOTES)

VERDICTS = {
    "achieved": (Message("made"), "gain"),
    "unconfirmed": (Message("possibly"), ""),
    "open": (Message("still possible"), ""),
    "missed": (Message("no"), "loss"),
}
_QUESTIONS = {
    "games.title": Message("To be sure, add your opponents' titles."),
    "games.federation": Message("To be sure, add your opponents' federations."),
    "federation": Message("To be sure, add your federation."),
    "rounds": Message("Are there more rounds to come? Then give the number of rounds."),
}


def document(sheet: NormSheet) -> Document:
    check = sheet.check
    norm = check.norms[sheet.title] if sheet.title else leading_norm(check)
    games = games_table(check, norm)
    blocks: list[Block] = [_event(check), _summary(sheet, norm), *_needs(norm)]
    paired = not norm.credited_games and any(game.result is Score.PENDING for game in check.games)
    heading = Message("What the {title} norm needs", title=norm.title)
    if paired:
        heading = Message(
            "What the {title} norm needs, with the opponents already paired", title=norm.title
        )
    checklist = Checklist(heading, norm.checks, folded=norm.status == "open")
    figures = [certificate(check, norm)] if norm.games and norm.status != "open" else []
    # For a norm that is made, the certificate's part comes first, and so on one printed page.
    blocks += [*figures, games, checklist] if norm.achieved else [checklist, games, *figures]
    blocks.append(Working(norm.working))
    title = Joined(", ", [Message("{title} norm", title=norm.title), *sheet.names])
    beside = [Cell(left_out(check, norm, place)) for place in range(len(check.games))]
    asks = list(_asks(check, norm))
    headline = [_verdict(check, norm, asks), *_figures(norm)]
    # While a norm is open, its sentence is all that the player needs at first.
    question = _QUESTIONS[asks[0]] if asks and not norm.need else ""
    lead = Joined(": ", [sheet.request.get("applicant"), Joined(" ", [in_short(norm), question])])
    return Document(title, headline, blocks, sheet.notes, beside, games, lead, asks=asks)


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


def _verdict(check: NormCheck, norm: TitleNorm, asks: Collection[str]) -> Stat:
    verdict, tone = VERDICTS[norm.status]
    detail = Message("{games} games", games=norm.credited_games) if norm.credited_games else ""
    if norm.status == "missed" and "games.title" in asks:
        verdict, tone = Message("needs titles"), ""
    elif "rounds" in asks:
        verdict, detail = (
            Message("not made"),
            Message("in {count} round", "in {count} rounds", count=check.rounds),
        )
    elif norm.need and norm.chance is not None:
        return Stat(
            Message("{title} norm", title=norm.title),
            Numeral(percent(norm.chance)),
            Message("your chance"),
        )
    return Stat(Message("{title} norm", title=norm.title), verdict, detail, tone)


def _figures(norm: TitleNorm) -> Iterator[Stat]:
    if norm.performance is not None:
        needed = LATEST.norms[norm.title].performance
        yield Stat(
            Message("Performance"), str(norm.performance), Message("needs {number}", number=needed)
        )
    needs = ""
    if norm.still_needed:
        needs = Message("needs {score} more", score=fixed(norm.still_needed))
    elif norm.still_needed is not None:
        needs = Message("may be enough")
    elif norm.needed_score is not None:
        needs = Message("needs {number}", number=fixed(norm.needed_score))
    yield Stat(Message("Score"), Numeral(f"{fixed(norm.score)} / {norm.games}"), needs)


def _event(check: NormCheck) -> Facts:
    stats = [
        Stat(Message("Federation"), check.federation or Message("not given")),
        Stat(Message("Event"), LATEST.kinds[check.kind].label),
    ]
    stats.append(Stat(Message("Rounds"), str(check.rounds)))
    if check.host:
        stats.append(Stat(Message("Host"), check.host))
    return Facts("", stats)


def _summary(sheet: NormSheet, shown: TitleNorm) -> Table:
    rows = []
    shows_womens = sheet.check.sex == "f" or LATEST.norms[shown.title].women_only
    for title, norm in sheet.check.norms.items():
        if LATEST.norms[title].women_only and not shows_womens:
            continue
        link = None if norm is shown else Link(NORM.name, {**sheet.request, TITLE.name: title})
        tone = "gain" if norm.achieved else ""
        rows.append([Cell(title, link=link), Cell(norm.summary, tone=tone)])
    return Table(
        Message("Norms"),
        [Column(Message("Title"), numeric=False), Column(Message("Result"), numeric=False)],
        rows,
    )


def _needs(norm: TitleNorm) -> Iterator[Table]:
    if len(norm.needs) < 2:
        return  # the summary has said it
    rows = [
        [
            Cell(Numeral(f"{fixed(need.score)} / {need.games}"), need.score),
            Cell(f"{need.opponent_rating}+" if need.opponent_rating else Message("any")),
            Cell(need.opponents or Message("any")),
        ]
        for need in norm.needs
    ]
    columns = [
        Column(Message("Score")),
        Column(Message("New opponents' rating")),
        Column(Message("What else is needed"), numeric=False),
    ]
    yield Table(Message("Ways to the {title} norm", title=norm.title), columns, rows)


REPORT = Report(NORM, SHAPE, document)
