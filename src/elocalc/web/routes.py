"""Every address of the site, behind one function: a request in, a response out."""

from elocalc.report.voice import speaking
from elocalc.web import api, site
from elocalc.web.http import Request, Response
from elocalc.web.locales import voice_of


def respond(request: Request) -> Response:
    if request.path.startswith(api.PREFIX):
        return api.respond(request)
    with speaking(voice_of(request.language)):
        if request.path.startswith(site.STATIC):
            return site.static_file(request)
        if request.path in site.PAGES:
            return site.page_at(request.path).respond(request)
        return site.not_found(request)


def failed(request: Request, status: int, detail: str) -> Response:
    """A refusal in the form that the address answers in: a problem for a program, else a page."""
    if "api/" in request.path:
        return api.problem(status, detail)
    with speaking(voice_of(request.language)):
        return site.not_found(request) if status == 404 else site.failed(request, status, detail)
