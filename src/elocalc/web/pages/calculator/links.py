"""Addresses that open the calculator, or take its games elsewhere."""

from elocalc.service.question import Request
from elocalc.web.form import Form, FormEvent
from elocalc.web.pages.calculator.player import OF_THE_GAMES, OWN
from elocalc.web.pages.calculator.views import VIEWS

_FOR_HISTORY = {"system", "born", *OWN} - {*OF_THE_GAMES}


def address(command: str, request: Request) -> str:
    """A view's address from the site's root. It keeps the fields that only other views use.

    >>> address("norm", {"rating": 2300, "games": [{"opponent": 2500, "title": "GM"}]})
    'norm?rating=2300&o1=2500&title1=GM'
    """
    query = Form.from_request(request).query()
    return VIEWS[command].path + (query and f"?{query}")


def history_address(form: Form) -> str:
    """The games as one list, each with its own date or its event's, and the player's start."""
    fields = {name: text for name, text in form.fields.items() if name in _FOR_HISTORY}
    rows = []
    for event in form.events:
        day = event.fields.get("date") or form.fields.get("date")
        rows += [({"date": day} if day else {}) | row for _, row in event.filled]
    return f"history?{Form(fields, [FormEvent(rows=rows)]).query()}"
