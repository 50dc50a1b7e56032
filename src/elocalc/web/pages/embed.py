"""A compact calculator for a frame on another site. It keeps nothing."""

from typing import ClassVar

from elocalc.model.message import Message
from elocalc.model.score import PLAYED
from elocalc.service.faults import waiting_for
from elocalc.systems.registry import SYSTEMS
from elocalc.web import site
from elocalc.web.form import Form, FormEvent
from elocalc.web.http import Request, Response
from elocalc.web.pages.calculator.answer import Answer, answer
from elocalc.web.pages.calculator.layout import read_numbers
from elocalc.web.pages.calculator.views import CHANGE

_SYSTEMS = [each for each in SYSTEMS.values() if each.k_is_enough]
_FIELDS = ("system", "rating", "k")
_FEWEST_ROWS = 2


class Embed(site.Page):
    script: ClassVar[str] = "embed.js"

    def respond(self, request: Request) -> Response:
        """Only what its form can show is taken from the address."""
        typed = Form.from_params(request.params)
        read_numbers(typed, CHANGE)
        rows: list[dict[str, str]] = [
            {name: row[name] for name in ("opponent", "result") if name in row}
            for event in typed.events[:1]
            for row in event.rows
        ]
        form = Form(
            {n: typed.fields[n] for n in _FIELDS if n in typed.fields}, [FormEvent(rows=rows)]
        )
        begun = "rating" in form.fields or form.game_count
        given = answer(CHANGE, form) if begun else Answer()
        return site.render(
            request,
            "embed.html",
            422 if given.refused else 200,
            page=self,
            view=CHANGE,
            visit={"form": form},
            given=given,
            document=given.document,
            waiting=waiting_for(given.faults),
            norm_events=(),
            has_both=False,
            systems=_SYSTEMS,
            scores=PLAYED,
            rows=[*rows, *[{}] * max(1, _FEWEST_ROWS - len(rows))],
        )


PAGE = Embed(
    path="embed",
    title=Message("Chess rating calculator"),
    lead=Message("Put this small calculator on your own site."),
)
