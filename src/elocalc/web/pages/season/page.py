"""The page's frame, and where each request of its scripts goes."""

from dataclasses import dataclass
from typing import ClassVar

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.score import PLAYED
from elocalc.report.document import Document, LineChart, Link
from elocalc.service.season.document import checked
from elocalc.systems.registry import SYSTEMS
from elocalc.web import site
from elocalc.web.http import Request, Response, status_of
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import DocumentPage, as_data, posted
from elocalc.web.pages.calculator.links import address
from elocalc.web.pages.season import answers, forms
from elocalc.web.pages.season.faults import fault_in

_VIEWS = {
    "games": Message("Games"),
    "ratings": Message("Ratings"),
    "goals": Message("Goals"),
    "history": Message("History"),
    "backup": Message("Backup"),
}
_TEMPLATES = {
    "goals": "season/panel.html",
    "history": "season/panel.html",
    "group": "season/group.html",
}


@dataclass(frozen=True, kw_only=True)
class SeasonPage(DocumentPage):
    script: ClassVar[str] = "season/page.js"

    def respond(self, request: Request) -> Response:
        sent = dict(request.fields)
        if request.method != "POST" or "today" not in sent:  # a script always sends its day
            return self.frame(request)
        if "step" in sent or sent.get("view") in ("worth", "link"):
            try:
                return _as_step(request, sent)
            except InputError as error:
                return steps.refused(error)
        if "export" in sent:
            try:
                return answers.exported(request, checked(posted(request)))
            except InputError as error:
                return site.failed(request, status_of(error), error.page_message)
        return self._answer(request, sent.get("view", ""))

    def frame(self, request: Request, status: int = 200, **values: object) -> Response:
        """The page with no record in it. The script draws into it."""
        return self._drawn(
            request,
            "season/page.html",
            status,
            views=_VIEWS,
            exports=answers.SEASON_FORMATS,
            history_exports=answers.HISTORY_FORMATS,
            systems=SYSTEMS.values(),
            typed=dict(request.fields) if request.method == "POST" else {},
            **{"linked": None, "fault": "", **values},
        )

    def _answer(self, request: Request, view: str) -> Response:
        """The standing, or one of the panels that are worked out on demand."""
        template = _TEMPLATES.get(view, "season/standing.html")
        player = {}
        try:
            document = checked(posted(request))
            player = (document.get("players") or [{}])[0]
            shown = answers.for_view(request, document, view)
        except InputError as error:
            fault = fault_in(player, error)
            return self._drawn(request, template, status_of(error), season=None, fault=fault)
        return self._drawn(request, template, 200, view=view, fault=None, **shown)

    def _drawn(self, request: Request, template: str, status: int, **values: object) -> Response:
        def href(link: Link) -> str:
            return request.root + address(link.command, link.request)

        helpers = {"href": href, "forms": forms, "played": PLAYED, "rating_chart": _rating_chart}
        return self.render(request, template, status, **helpers, **answers.HELPERS, **values)


def _as_step(request: Request, sent: dict[str, str]) -> Response:
    document = checked(posted(request))
    if sent.get("view") == "link":
        return as_data(answers.link(request, document, sent.get("event", ""), sent.get("to", "")))
    if "step" not in sent:
        return as_data(answers.worth(request, document, sent.get("game", "")))
    # The readers are a large part to fetch, which most visits do without.
    from elocalc.web.pages.season import bringing, following, group, listed, looking, merging

    other_steps = {
        "merge": merging.respond,
        "look": looking.respond,
        "group": group.respond,
        "listed": listed.respond,
        "follow": following.respond,
    }
    return other_steps.get(sent["step"], bringing.respond)(request, document)


def _rating_chart(history: Document) -> LineChart:
    return next(block for block in history.blocks if isinstance(block, LineChart))
