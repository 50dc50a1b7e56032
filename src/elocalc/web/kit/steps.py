"""The answers to a turn of `static/kit/steps.js`: a dialog, a new document or a refusal."""

from typing import Any

from elocalc.model.errors import InputError
from elocalc.web import site
from elocalc.web.http import Request, Response
from elocalc.web.kit.faults import page_text
from elocalc.web.kit.keeper import as_data


def dialog(request: Request, template: str, **values: Any) -> Response:
    """The template draws the dialog's content, and finds what was sent in `typed`."""
    drawn = site.render(request, template, typed=dict(request.fields), **values)
    return as_data({"dialog": drawn.body.decode()})


def changed(document: object, said: str, **more: object) -> Response:
    return as_data({"document": document, "said": said, **more})


def refused(error: InputError) -> Response:
    return as_data({"detail": page_text(error), "field": error.field})
