"""The address of a history. It opens in My season, as a record that is not yet kept."""

from dataclasses import dataclass

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.commands import history
from elocalc.service.history import HISTORY
from elocalc.web.form import Form
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit.faults import page_text
from elocalc.web.kit.intake import Intake
from elocalc.web.pages.season import forms
from elocalc.web.pages.season.page import SeasonPage


@dataclass(frozen=True, kw_only=True)
class HistoryPage(SeasonPage):
    @property
    def section(self) -> str:
        return "season"

    def frame(self, request: Request, status: int = 200, **values: object) -> Response:
        """With the history of a link or a posted file already drawn, which needs no script."""
        try:
            if request.refusal:
                raise request.refusal
            given = Intake.of(request, forms.WITHOUT_SCRIPTS)
            linked = Form.from_params(request.fields)
            if given.sources:
                asked = given.request
            elif linked.game_count:
                asked = linked.request()
            else:
                return super().frame(request)
            answer = HISTORY.ask(HISTORY.taken[HISTORY.system_of(asked).name].trim(asked))
        except InputError as error:
            return super().frame(request, status_of(error), fault=page_text(error))
        return super().frame(request, linked=history.document(answer))


PAGE = HistoryPage(
    path="history",
    title=Message("My season"),
    lead=Message("See how your rating has moved, and whether a run of results is only luck."),
)
