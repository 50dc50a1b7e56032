"""The search of the imported FIDE list. No page imports one."""

from typing import Any

from elocalc.model.errors import InputError
from elocalc.report.commands.players import REPORT
from elocalc.service.players import required_list
from elocalc.web.form_page import FormPage


class Players(FormPage):
    def _values(self, *context: Any) -> dict[str, Any]:
        try:
            required_list()
            unusable = ""
        except InputError as error:
            unusable = error.message
        return {**super()._values(*context), "unusable": unusable}


PAGE = Players(
    path="players",
    title="Find a player",
    lead="Rating and K from FIDE's list, by name or FIDE ID.",
    report=REPORT,
    submit="Find",
    template="players.html",
)
