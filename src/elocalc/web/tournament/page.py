"""What the Event and History pages share: taking a source, asking, and handing out the report."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from elocalc.model import limits
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.values import parse_choice
from elocalc.report.commands import Report
from elocalc.report.document import Link
from elocalc.report.export import MEDIA_TYPES, export
from elocalc.service import files
from elocalc.web import site
from elocalc.web.download import attachment
from elocalc.web.form import Form
from elocalc.web.http import Request, Response, status_of, upload_too_large
from elocalc.web.kit import pickers as preview
from elocalc.web.pages.calculator.links import address
from elocalc.web.tournament.held_form import HeldForm
from elocalc.web.tournament.source import PASTED, HeldSource


@dataclass(frozen=True, kw_only=True)
class SourcePage(site.Page):
    methods: ClassVar[tuple[str, ...]] = ("GET", "POST")
    report: ClassVar[Report[Any]]

    @abstractmethod
    def form(self, source: HeldSource, sent: dict[str, str]) -> HeldForm: ...

    @abstractmethod
    def ask(self, form: HeldForm) -> Any:
        """The command's answer, or None. A fault is left in `form`."""

    @abstractmethod
    def file_stem(self, form: HeldForm, answer: Any) -> str: ...

    @abstractmethod
    def values(self, form: HeldForm, answer: Any) -> dict[str, Any]:
        """What only this page's template takes."""

    def respond(self, request: Request) -> Response:
        form = self.form(HeldSource.of(request), dict(request.fields))
        answer, refusal = self.ask(form), form.source.refusal
        if form.source.is_new and _is_hopeless(form.error):
            refusal = form.error
            if not form.source.scripted:  # a script goes back to the last source by itself
                form = self.form(HeldSource.of(request, refusal), dict(request.fields))
                answer = self.ask(form)
        wanted = dict(request.fields).get("export")
        if wanted and answer and not (form.error or refusal):
            try:
                extension = parse_choice(wanted, "export", MEDIA_TYPES)
                content = export(self.report, answer, extension)
            except InputError as error:
                refusal = error
            else:
                stem = self.file_stem(form, answer)
                return attachment(content, MEDIA_TYPES[extension], stem, extension)

        def href(link: Link) -> str:
            """Nothing for another view of the same source, which a button asks for."""
            if link.command == "season":
                return f"{request.root}season?{Form.from_request(link.request).query()}"
            own = link.command == self.report.command.name
            return "" if own else request.root + address(link.command, link.request)

        fault, document = refusal or form.error, answer and self.report.document(answer)
        return site.render(
            request,
            f"{self.path}.html",
            status_of(fault) if fault else 200,
            page=self,
            form=form,
            document=document,
            refusal=refusal,
            sheets=preview.pickers(_tables(form, answer)),
            preview=preview,
            href=href,
            pasted_name=PASTED,
            most_bytes=limits.MAX_UPLOAD_BYTES,
            too_large=upload_too_large().message,
            **self.values(form, answer),
        )


def _is_hopeless(error: InputError | None) -> bool:
    """Whether no setting could make the source readable, as with a PDF."""
    if not error or error.field != "file" or preview.table_of(error):
        return False
    from elocalc.readers.content import NoGamesError

    return isinstance(error, NoGamesError | TooLargeError)


def _tables(form: HeldForm, answer: Any) -> list[TableLayout]:
    """The pickers must stay in view when the fault is in what was picked."""
    if answer:
        return list(answer.tables)
    if table := preview.table_of(form.error):
        return [table]
    if not form.source or _is_hopeless(form.error):
        return []
    request = {"file": form.source.files["file"], "encoding": form.fields.get("encoding")}
    try:
        return [table for reading in files.read_files(request) for table in reading.tables]
    except InputError as error:
        return list(filter(None, [preview.table_of(error)]))
