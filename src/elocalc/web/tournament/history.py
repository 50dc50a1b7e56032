"""The History page: one player's games from a file, typed games, or both."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, ClassVar, NamedTuple

from elocalc.model import limits
from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE
from elocalc.model.score import Score
from elocalc.report.commands.history import REPORT
from elocalc.service import files
from elocalc.service.faults import faults_in
from elocalc.service.history import HISTORY, HistoryAnswer
from elocalc.service.question import NAME, OPPONENT, RATING, RESULT
from elocalc.web.form import Form, event_control, row_control
from elocalc.web.kit.pickers import PICKER
from elocalc.web.pages.calculator.links import address
from elocalc.web.tournament.held_form import HeldControl, HeldForm
from elocalc.web.tournament.page import SourcePage
from elocalc.web.tournament.source import HeldSource
from elocalc.web.tournament.typed_games import TypedGames, is_of_games, usual_name

_OF_A_FILE = (*(each.name for each in files.FILE_INPUTS), "speed")
_SHARED = (*_OF_A_FILE, "born", "date", "month", "run", "draw_rate")
_SCORES = dict.fromkeys([Score.PENDING, *Score])
_RESULT = replace(
    RESULT,
    kind="choice",
    default=Score.PENDING,
    choices=tuple((each.value, each.label.capitalize()) for each in _SCORES),
)
_OPPONENT = replace(OPPONENT, default="Opponent")
_UNDATED = "Give its date, or it may count in the wrong month or not at all."


class TypedGame(NamedTuple):
    event: int
    number: int | str
    name: str  # the opponent's
    controls: list[HeldControl]
    fields: list[str]  # the names of all that it holds, shown or not


class TypedEvent(NamedTuple):
    number: int
    name: str
    controls: list[HeldControl]  # the event's own
    rows: list[TypedGame]


@dataclass(frozen=True, kw_only=True)
class HistoryPage(SourcePage):
    report: ClassVar = REPORT
    script: ClassVar = "tournament/history.js"

    def form(self, source: HeldSource, sent: dict[str, str]) -> HeldForm:
        """A new file clears all but the typed games. Removing one clears only what went with it."""
        if source.removed:
            gone = (*_OF_A_FILE, "month")
            sent = {n: v for n, v in sent.items() if n not in gone and not n.startswith(PICKER)}
        elif source.replaces:
            sent = {name: value for name, value in sent.items() if is_of_games(name)}
        # A link that lost its escapes on the way has a space for the forfeit's plus.
        sent = {n: "+" if v == " " and _is_result(n) else v for n, v in sent.items()}
        form = HeldForm(HISTORY, source, _SHARED, lambda system: system.name)
        form.take(sent)
        for name in list(form.fields):
            form.rename(name, usual_name(name))
        return form

    def ask(self, form: HeldForm) -> HistoryAnswer | None:
        games, request = TypedGames.of(form.fields), _request(form)
        if not request.keys() & {"file", "games", "events"}:
            return None
        for fault in faults_in(HISTORY, request):
            control = games.control_for(fault.field) or form.name_of(fault.field)
            form.remarks[control] = fault.message
        try:
            return HISTORY.ask(request)
        except InputError as error:
            in_file = error.source or error.line or error.field == "file"
            control = "" if in_file else games.control_for(error.field)
            elsewhere = not (control or form.source or error.field in (*form.inputs, "system"))
            form.fail(error, "games" if elsewhere else control)
            return None

    def file_stem(self, form: HeldForm, answer: HistoryAnswer) -> str:
        return f"{answer.history.player or form.source.stem} history".strip()

    def values(self, form: HeldForm, answer: HistoryAnswer | None) -> dict[str, Any]:
        games = TypedGames.of(form.fields)
        if not (games.rows or form.source):
            games = games.with_blank_row()
        groups = list(_groups(form, games))
        folds: dict[str, list[str]] = {}
        for name, each in form.inputs.items():
            if each.group not in (files.GROUP, files.READING_GROUP) and name != "speed":
                first = name in (RATING.name, "k")
                folds.setdefault("" if first else each.group or "More", []).append(name)
        link = _link(form, games, answer)
        rows = enumerate((row for group in groups for row in group.rows), 1)
        places = {each.name: f"Game {place}" for place, row in rows for each in row.controls}
        return {
            "groups": groups,
            "blank_row": _row(form, games, games.next_row[0], "§"),
            "new_result": row_control(*games.next_row, RESULT.name),
            "folds": folds,
            "link": link and f"{self.path}?{link.query()}",
            "performance": link and address("performance", link.request()),
            "example": f"{self.path}?{Form.from_request(HISTORY.example).query()}",
            "fault_label": places.get(form.at_fault, form.fault_label),
            "doubtful": list(dict.fromkeys(places[n] for n in places if n in form.remarks)),
        }


def _is_result(name: str) -> bool:
    return is_of_games(name) and usual_name(name).rstrip("0123456789").split(".")[-1] == "r"


def _request(form: HeldForm) -> dict[str, Any]:
    settings = {n: v for n, v in form.settings().items() if form.source or n not in _OF_A_FILE}
    games = HISTORY.taken[form.system.name].trim(TypedGames.of(form.fields).request())
    return settings | games | ({"file": form.source.files["file"]} if form.source else {})


def _link(form: HeldForm, games: TypedGames, answer: HistoryAnswer | None) -> Form | None:
    """With what only other pages use, and with today's date if the figure rests on it."""
    if form.source or not answer:
        return None
    carried = {n: v for n, v in form.fields.items() if ":" not in n and not is_of_games(n)}
    settings = {n: v for n, v in (carried | form.settings()).items() if n not in _OF_A_FILE}
    if not any(DATE.name in name for name in form.fields):
        settings[DATE.name] = str(date.today())
    link = games.form(Form.from_params(settings.items()).fields)
    return link if link.game_count <= limits.MAX_LINK_GAMES else None


def _groups(form: HeldForm, games: TypedGames) -> Iterator[TypedEvent]:
    own = HISTORY.taken[form.system.name].events or ()
    some_dated = bool(form.source) or any(DATE.name in name for name in games.fields)
    for event, numbers in games.rows.items():
        dated = DATE.name in form.fields or event_control(event, DATE.name) in form.fields
        for number in numbers if some_dated and not dated else ():
            day, opponent = (row_control(event, number, each.name) for each in (DATE, OPPONENT))
            if opponent in form.fields and day not in form.fields:
                form.remarks.setdefault(day, _UNDATED)
        inputs = own if games.has_own_fields(event) else ()
        controls = [form.control(event_control(event, each.name), each) for each in inputs]
        name = form.fields.get(event_control(event, NAME.name), "")
        yield TypedEvent(
            event, name, controls, [_row(form, games, event, number) for number in numbers]
        )


def _row(form: HeldForm, games: TypedGames, event: int, number: int | str) -> TypedGame:
    day, colour, *others = HISTORY.taken[form.system.name].rows or ()
    inputs = [_OPPONENT, _RESULT, day, replace(colour, default="Colour"), *others]
    controls = [form.control(row_control(event, number, each.name), each) for each in inputs]
    name = form.fields.get(row_control(event, number, NAME.name), "")
    held = [row_control(event, number, kind) for kind in games.kinds]
    return TypedGame(event, number, name, controls, [*(each.name for each in controls), *held])
