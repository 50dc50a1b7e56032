"""The page itself. Its script posts the club with a `view`, a `step` or a `download`."""

from dataclasses import dataclass

from elocalc.model.errors import InputError
from elocalc.web import site
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit.keeper import DocumentPage, as_data, posted


@dataclass(frozen=True, kw_only=True)
class ClubPage(DocumentPage):
    script = "club/page.js"

    def respond(self, request: Request) -> Response:
        from elocalc.service.club.document import Club
        from elocalc.web.club import downloads, steps, views, words

        if request.method != "POST":
            return self.render(request, "club.html", words=words)
        typed = dict(request.fields)
        try:
            club = Club.of(posted(request))
            if "step" in typed:
                return as_data(steps.take(club, typed, request))
            if "download" in typed:
                return downloads.respond(club, typed["download"], request)
            view = views.drawn(club, typed, request.progress)
        except InputError as error:
            if "step" in typed:
                return as_data({"detail": words.fault(error), "field": error.field})
            if "download" in typed:
                return site.failed(request, status_of(error), words.fault(error))
            view = {"view": "fault", "fault": words.fault(error)}
        return self.render(request, "club_views.html", words=words, **view)
