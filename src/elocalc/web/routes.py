"""Every address of the site, behind one function: a request in, a response out."""

from elocalc.web import api, site
from elocalc.web.http import Request, Response


def respond(request: Request) -> Response:
    if request.path.startswith(api.PREFIX):
        return api.respond(request)
    if request.path.startswith(site.STATIC):
        return site.static_file(request)
    for page in site.pages().values():
        if page.path == request.path:
            return page.respond(request)
    return site.not_found(request)
