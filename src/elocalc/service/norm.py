"""`norm`: one player's event, checked for the GM, IM, WGM and WIM norms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.analysis.norms import NormCheck, rules, title_norms
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.check import parse_rounds, parse_sex, parse_title
from elocalc.analysis.norms.federations import known_code, parse_federation
from elocalc.analysis.norms.field import EventField
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE, Input, choice
from elocalc.model.message import Message
from elocalc.model.tournament import Tournament
from elocalc.service import choosing
from elocalc.service.chances import CHANCE_INPUTS
from elocalc.service.command import Command
from elocalc.service.doubts import doubt_notes
from elocalc.service.files import EVENT, FILE, FILE_INPUTS, read_files
from elocalc.service.initial import PERIOD_NOTES
from elocalc.service.player.filling import fill_rows
from elocalc.service.player.importer import import_games
from elocalc.service.player.rows import as_rows, row_fields
from elocalc.service.question import RATING, Filled, Question, Request, Takes
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.fide.titles import TITLES
from elocalc.systems.registry import DEFAULT

_EVENT, _SHEET = Message("Kind of event and exemption"), Message("Title, and names for the sheet")

FEDERATION = Input(
    "federation",
    Message("Your federation"),
    Message("Type its three letters, such as IND."),
    "text",
    parse_federation,
)
TITLE = choice(
    "title",
    Message("Norm to show"),
    Message("All four are checked."),
    {title: title for title in rules.LATEST.norms},
    default=Message("the nearest"),
    group=_SHEET,
)
SEX = Input(
    "sex",
    Message("Sex"),
    Message("WGM and WIM are for women."),
    "choice",
    parse_sex,
    choices=(("f", Message("Female")), ("m", Message("Male"))),
    group=_SHEET,
)
_SETTING = (
    Input(
        "rounds",
        Message("Rounds"),
        Message("How many rounds does the tournament have?"),
        "integer",
        parse_rounds,
        default=Message("auto"),
    ),
    choice(
        "kind",
        Message("Kind of event"),
        Message("This decides how many games you need."),
        {name: kind.label for name, kind in rules.LATEST.kinds.items()},
        default="swiss",
        group=_EVENT,
    ),
    choice(
        "exemption",
        Message("Exemption"),
        Message("Some events need no mix of federations."),
        {name: exemption.label for name, exemption in rules.LATEST.exemptions.items()},
        default=Message("none"),
        group=_EVENT,
    ),
    Input(
        "host",
        Message("Host"),
        Message("Which federation registered the event?"),
        "text",
        parse_federation,
        group=_EVENT,
    ),
    replace(DATE, help=Message("When did the event start?"), default="", group=_EVENT),
    SEX,
)
_NAMES = (
    Input(
        "applicant",
        Message("Player's name"),
        Message("It is printed on the sheet."),
        "text",
        values.parse_text,
        group=_SHEET,
    ),
    Input(
        "tournament",
        Message("Event's name"),
        Message("It is printed on the sheet."),
        "text",
        values.parse_text,
        group=_SHEET,
    ),
)
_ROWS = (
    Input(
        "federation",
        Message("Federation"),
        Message("Type the opponent's, such as GER."),
        "text",
        parse_federation,
    ),
    Input(
        "title",
        Message("Title"),
        Message("Does the opponent have a title?"),
        "choice",
        parse_title,
        choices=tuple((title.code, title.code) for title in TITLES),
    ),
)
_RATING = replace(RATING, help=Message("With it, you see your chance of a norm."))
_TAKES = Takes(
    (_RATING, FEDERATION, *_SETTING, *CHANCE_INPUTS, TITLE, *_NAMES, *FILE_INPUTS), _ROWS
)


class NormSheet(NamedTuple):
    check: NormCheck
    title: str  # the norm to show in full, where one is asked for
    names: tuple[str, ...]  # the player's and the event's, as far as they are given
    request: Request
    notes: tuple[Note, ...]


def request_for(tournament: Tournament, index: int) -> dict[str, Any]:
    """The request that checks one player of an event. Its games keep every detail."""
    field = EventField(tournament)
    return _request(field, index, next(field.candidates({index}))[1])


def _request(field: EventField, index: int, candidate: NormCandidate) -> dict[str, Any]:
    tournament, setting = field.tournament, candidate.setting
    # A file that does not state its rounds may hold only those played so far.
    stated = tournament.rounds or candidate.kind.meetings
    found = {
        "rating": field.players[index].rating,
        "federation": candidate.federation,
        "sex": candidate.sex,
        "rounds": stated and setting.rounds,
        "kind": setting.kind,
        "exemption": setting.exemption,
        "host": setting.host,
        "date": tournament.start,
        "applicant": field.players[index].name[:200],
        "tournament": tournament.name[:200],
        "games": [row_fields(game) for game in candidate.games],
    }
    return {name: value for name, value in found.items() if value}


def _fill(request: Request) -> Filled | None:
    """What the request gives wins over what the file says."""
    if FILE.name not in request:
        return fill_rows(request)
    imported = import_games(request, read_files(request), by_list=False)
    filled, said = as_rows(request, imported, by_list=False)
    notes = [note for note in said if note.code not in PERIOD_NOTES]
    parts = imported.found
    if len(parts) > 1:
        names = choosing.listing(part.played.event.name or Message("(no name)") for part in parts)
        cause = Message(
            "A norm comes from one event, and here are {events}: {names}.",
            events=len(parts),
            names=names,
        )
        raise InputError(cause, EVENT.name, advice=Message("Choose one."))
    played, player, _, tournament, index, _ = parts[0]
    if tournament and SPEEDS.never_rated(tournament):
        raise InputError(
            Message("FIDE does not rate these games, so they make no norm."), FILE.name
        )
    if tournament and player:
        field = EventField(tournament)
        _, candidate = next(field.candidates({index}))
        found = _TAKES.trim(_request(field, index, candidate))
        if "kind" in request and request["kind"] != candidate.setting.kind:
            found.pop("exemption", None)
        notes += [*field.notes(), *_file_notes(candidate, len(played.event.games), request)]
    else:
        found = _TAKES.trim(filled)
        for holder in (found, *found["games"]):
            if code := known_code(holder.pop("federation", "")):
                holder["federation"] = code
        text = Message(
            "The file's games are taken as all of the rounds, in order. Add any bye, forfeit or "
            "unrated opponent that it leaves out."
        )
        notes.append(Note("rounds_from_card", text))
    given = {name: filled[name] for name in ("system", *request) if name in filled}
    return found | {name: value for name, value in given.items() if name != "games"}, tuple(notes)


def _file_notes(candidate: NormCandidate, in_file: int, request: Request) -> Iterator[Note]:
    if "kind" not in request:
        text = Message("The file shows this kind of event: {kind}.", kind=candidate.kind.label)
        yield Note("kind_from_file", text, {"kind": candidate.setting.kind})
    if passed := len(candidate.games) - in_file:
        yield Note(
            "rounds_missing",
            Message(
                "The file has nothing for this player in {count} round, so it counts as missed. A "
                "win by forfeit or a bye there could matter.",
                "The file has nothing for this player in {count} rounds, so they count as missed. "
                "A win by forfeit or a bye there could matter.",
                count=passed,
            ),
            {"rounds": passed},
        )


def _norm(question: Question) -> NormSheet:
    request = question.request
    check = title_norms(
        question.events(),
        federation=request.get(FEDERATION.name, ""),
        rating=request.get(_RATING.name),
        **question.parsed([*_SETTING, *CHANCE_INPUTS]),
    )
    title = question.parsed([TITLE]).get(TITLE.name, "")
    names = tuple(question.parsed(_NAMES).values())
    return NormSheet(
        check, title, names, request, (*question.notes, *check.notes, *doubt_notes(question))
    )


NORM = Command(
    name="norm",
    summary=Message("See if an event makes a GM, IM, WGM or WIM norm, or what it still needs."),
    systems=(DEFAULT,),
    elsewhere=Message("Only standard games count towards a norm."),
    takes=lambda system: _TAKES,
    run=_norm,
    fill=_fill,
    slow=True,  # a long event with many rounds to come
    example={
        "federation": "NOR",
        "rounds": 9,
        "games": [
            {"opponent": 2015, "result": "win", "federation": "NOR"},
            {"opponent": 2531, "result": "draw", "federation": "GER", "title": "GM"},
            {"opponent": 2288, "result": "win", "federation": "SWE", "title": "FM"},
            {"opponent": 2462, "result": "draw", "federation": "IND", "title": "IM"},
            {"opponent": 2574, "result": "loss", "federation": "POL", "title": "GM"},
            {"opponent": 2240, "result": "win", "federation": "NOR"},
            {"opponent": 2395, "result": "win", "federation": "DEN", "title": "IM"},
            {"opponent": 2448, "result": "draw", "federation": "ESP", "title": "IM"},
            {"opponent": 2410, "result": "draw", "federation": "FRA", "title": "FM"},
        ],
    },
)
