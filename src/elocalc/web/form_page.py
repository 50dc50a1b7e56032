"""A page that asks one command: the form, and the answer to what it holds."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.score import Score
from elocalc.model.values import is_blank, parse_choice
from elocalc.readers.source import Source
from elocalc.report.commands import Report
from elocalc.report.document import Document, Link
from elocalc.report.export import MEDIA_TYPES, export
from elocalc.service import files as file_inputs
from elocalc.service.question import Takes
from elocalc.systems.system import System
from elocalc.web import kept, site
from elocalc.web.form import Form
from elocalc.web.http import Request, Response, status_of
from elocalc.web.view import FormView

# What the page itself sends, beside the calculation.
_PAGE_PARAMS = ("action", "export", "sort", "find", "paste", "kept", "file", "players")
_FILE_NAMES = {each.name for each in file_inputs.FILE_INPUTS}


@dataclass
class Visit:
    """One request to a form page, and what has come of it so far."""

    form: Form
    extras: dict[str, list[str]]
    files: dict[str, list[Source]]
    fresh: bool  # nothing has been asked yet
    error: InputError | None = None
    notes: list[Note] = field(default_factory=list)

    def extra(self, name: str) -> str:
        return self.extras[name][-1] if self.extras[name] else ""


@dataclass(frozen=True, kw_only=True)
class FormPage(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")

    report: Report[Any]
    submit: str = "Calculate"
    next_step: str = ""  # how other pages offer it, with their games carried over
    remembers: bool = False  # the browser keeps the player's own inputs
    system_from_file: bool = False  # the system may be left for the file to decide
    file_first: bool = False  # it takes rows too, but a file is the usual input
    template: str = "form.html"

    def respond(self, request: Request) -> Response:
        params, files = request.fields, request.files()
        extras = {name: [v for key, v in params if key == name and v] for name in _PAGE_PARAMS}
        form = Form.from_params(item for item in params if item[0] not in extras)
        fresh = not files and all(name == "system" for name, _ in params)
        return self._page(request, Visit(form, extras, files, fresh, request.refusal))

    def link(self, fields: Any) -> str:
        """This page's address for a request, which may have been made for another page."""
        command = self.report.command
        takes = command.taken.get(fields.get("system") or "fide")
        form = Form.from_request(takes.trim(fields) if takes else fields)
        query = form.query() if form.game_count <= limits.MAX_LINK_GAMES else ""
        return f"{self.path}?{query}" if query else self.path

    def _page(self, request: Request, visit: Visit) -> Response:
        command, form = self.report.command, visit.form
        focus = form.edit(visit.extras["action"])
        document = None
        try:
            if not (visit.error or visit.fresh):
                self._take_files(visit)
                answer = command.ask(self._request(visit))
                if wanted := visit.extra("export"):
                    return self._download(answer, parse_choice(wanted, "export", MEDIA_TYPES))
                document = self.report.document(answer)
        except InputError as error:
            visit.error = error
        system, takes = self._taken(form)
        view = FormView(form, takes, visit.error, document.beside_rows if document else ())
        status = status_of(visit.error) if visit.error and not view.waiting else 200
        values = self._values(request, visit, document, system, takes)
        return site.render(request, self.template, status, view=view, focus=focus, **values)

    def _taken(self, form: Form) -> tuple[System, Takes]:
        command = self.report.command
        try:
            system = command.system_of(form.fields)
        except InputError:
            system = command.systems[0]
        return system, command.taken[system.name]

    def _take_files(self, visit: Visit) -> None:
        """Fill the rows from the files where the command can; otherwise they stay its input."""
        command, form = self.report.command, visit.form
        if (pasted := visit.extra("paste")).strip():
            text = Source.from_upload("pasted text", pasted.encode(errors="replace"))
            visit.files.setdefault("file", []).append(text)
        visit.files = kept.unpack(visit.extras["kept"]) | visit.files
        if not command.fill or "file" not in visit.files:
            if "load" in visit.extras["action"]:
                file_inputs.parse_sources(visit.files.get("file"), "file")
            return
        names = self._taken(form)[1].names - ({"date"} if form.game_count else set())
        given = {name: value for name, value in form.fields.items() if name in names}
        if filled := command.fill(command.question({**given, **visit.files}).request):
            if form.game_count:
                visit.notes.append(Note("file_added", "The file's games follow those typed."))
            form.fields = {k: v for k, v in form.fields.items() if k not in _FILE_NAMES}
            takes = command.taken[command.system_of(filled[0]).name]
            loaded = Form.from_request(filled[0])
            loaded.fields = {k: v for k, v in loaded.fields.items() if k in takes.names}
            form.extend(loaded)
            form.edit(())
            visit.notes += filled[1]
            visit.files, visit.extras["paste"] = {}, []

    def _request(self, visit: Visit) -> dict[str, Any]:
        command, form = self.report.command, visit.form
        system = command.system_of(form.fields)
        takes = command.taken[system.name]
        for name in form.fields.keys() - (takes.names - {"games", "events"}):
            del form.fields[name]
            if name in command.inputs:
                text = f"{command.inputs[name].label} does not belong to {system.label}"
            else:
                text = f"The link's {quote(name)} is not known"
            visit.notes.append(Note("field_ignored", f"{text}, so it is left out."))
        request = takes.trim(form.request()) | visit.files
        if command.fill and "file" not in request:
            return {name: value for name, value in request.items() if name not in _FILE_NAMES}
        return request

    def _download(self, answer: Any, extension: str) -> Response:
        name = f"elocalc-{self.report.command.name.replace('/', '-')}.{extension}"
        return Response(
            export(self.report, answer, extension),
            media_type=MEDIA_TYPES[extension],
            headers={"content-disposition": f'attachment; filename="{name}"'},
        )

    def _values(
        self,
        request: Request,
        visit: Visit,
        document: Document | None,
        system: System,
        takes: Takes,
    ) -> dict[str, Any]:
        form, root = visit.form, request.root
        from_file = takes.rows is None and "file" in takes.names
        linkable = not (visit.files or from_file) and form.game_count <= limits.MAX_LINK_GAMES
        if form.game_count > limits.MAX_LINK_GAMES:
            text = f"A link holds up to {limits.MAX_LINK_GAMES} games. Save this as a file."
            visit.notes.append(Note("no_link", text))
        query = form.query() if linkable else ""
        others = {name: page for name, page in site.pages().items() if isinstance(page, FormPage)}
        by_command = {page.report.command.name: page for page in others.values()}

        def href(link: Link) -> str:
            """Nothing for a link within the page's own file: a button must post that back."""
            page = by_command[link.command]
            return "" if page is self and visit.files else root + page.link(link.request)

        next_steps = {
            name: (page.next_step, root + page.link(form.request()))
            for name, page in others.items()
            if linkable
            and takes.rows is not None
            and page.next_step
            and page is not self
            and system.name in page.report.command.taken
        }
        undecided = self.system_from_file and is_blank(form.fields.get("system"))
        return {
            "page": self,
            "visit": visit,
            "document": document,
            "notes": [*visit.notes, *(document.notes if document else ())],
            "system": system,
            "chosen": "" if undecided else system.name,
            "takes": takes,
            "linkable": linkable,
            "address": f"{root}{self.path}{query and '?'}{query}",
            "example": self.report.command.example
            and root + self.link(self.report.command.example),
            "kept": kept.pack(visit.files),
            "next_steps": next_steps,
            "href": href,
            "file_groups": (file_inputs.GROUP, file_inputs.READING_GROUP),
            "scores": list(Score),
            "has_list": site.has_list(request),
        }
