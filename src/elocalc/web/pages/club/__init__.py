"""The Club page. Its script posts the club with a `view`, a `step` or a `download`."""

from dataclasses import dataclass

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.web import site
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit.faults import page_text
from elocalc.web.kit.keeper import DocumentPage, posted
from elocalc.web.kit.steps import refused


@dataclass(frozen=True, kw_only=True)
class ClubPage(DocumentPage):
    script = "club/page.js"

    def respond(self, request: Request) -> Response:
        from elocalc.service.club.upgrade import open_club
        from elocalc.web.pages.club import downloads, steps, views, words

        if request.method != "POST":
            return self.render(request, "club/page.html", words=words)
        typed = dict(request.fields)
        try:
            club = open_club(posted(request))
            if "step" in typed:
                return steps.take(club, typed, request)
            if "download" in typed:
                return downloads.respond(club, typed["download"], request)
            view = views.drawn(club, typed, request.progress)
        except InputError as error:
            if "step" in typed:
                return refused(error)
            if "download" in typed:
                return site.failed(request, status_of(error), page_text(error))
            view = {"view": "fault", "fault": page_text(error)}
        return self.render(request, "club/views.html", words=words, **view)


PAGE = ClubPage(
    path="club",
    title=Message("Club"),
    lead=Message("Add your club's results, and get a rating list and a small website."),
)
