"""The files of a run: where each may go, and writing them all or none."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from elocalc.lists import notes
from elocalc.lists.result import ListResult, Progress, Tabular
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.readers.source import Source
from elocalc.report.export import format_of, replacing, same_file
from elocalc.report.lists import summary
from elocalc.report.lists.tables import FORMATS, csv_bytes, write_table

_FIELDS = {"list": "out", "bad_rows": "out"}  # the option that names a file, if not its own name
_ANOTHER_NAME = Message("Choose another name.")
_FORMATS = {"list": (*FORMATS, "html"), "history": FORMATS, "audit": (*FORMATS, "txt")}


@dataclass(frozen=True, slots=True)
class Outputs:
    files: Mapping[str, Path]  # `list`, `history` and `audit`, as far as they are asked for
    site: Path | None
    title: str
    inputs: Sequence[str]  # the paths of all that is read, but for the starting list
    players: Sequence[str]

    def check(self, *, needs_list: bool = True) -> None:
        """Refuse a place that cannot be written, or whose file would be lost."""
        if needs_list and "list" not in self.files and not self.site:
            advice = Message("Name a file for the new list, or give --site.")
            raise InputError(Message("This is missing."), "out", advice=advice)
        taken: list[str | Path] = [*self.inputs]
        for what, path in self.files.items():
            field = _FIELDS.get(what, what)
            format_of(path, _FORMATS[what], field)
            if any(
                same_file(path, each)
                for each in (*taken, *([] if what == "list" else self.players))
            ):
                cause = Message("{file} is in use by this run.", file=path)
                raise InputError(cause, field, advice=_ANOTHER_NAME)
            parent = path.resolve().parent
            is_made = self.site and self.site.resolve().is_relative_to(parent)
            if path.is_dir() or not (is_made or parent.is_dir()):
                cause = Message("{file} is not a file in a folder that exists.", file=path)
                raise InputError(cause, field, advice=Message("Check the path."))
            if any(same_file(path, each) for each in self.players):
                _check_one_sheet(path)
            taken.append(path)
        if self.site:
            from elocalc.report.lists.site_folder import check_folder

            check_folder(self.site, [*taken, *self.players])

    def write(
        self, rated: ListResult, progress: Progress | None
    ) -> tuple[ListResult, dict[str, str]]:
        """No file takes its place until all are complete, and the list does so last.

        Gives the result with any notes on its files, and the paths that were written.
        """
        files, earlier = dict(self.files), self._earlier_bad_rows()
        if rated.bad_rows.height:
            files["bad_rows"] = self._place_for(rated.bad_rows)
        said = notes.earlier_bad_rows([str(p) for p in earlier if p != files.get("bad_rows")])
        if "list" in files and files["list"].suffix.lower() == ".html":
            from elocalc.report.lists.page import page_notes

            said += page_notes(rated, str(files["list"]))
        rated = replace(rated, notes=(*rated.notes, *said))
        with ExitStack() as stack:
            if self.site:
                from elocalc.report.lists.site_folder import making_folder

                stack.enter_context(making_folder(self.site))
            for what, path in files.items():
                draft = stack.enter_context(replacing(path, _FIELDS.get(what, what)))
                self._write(rated, what, draft)
            if self.site:
                from elocalc.report.lists.site import site_files
                from elocalc.report.lists.site_folder import write_folder

                write_folder(self.site, site_files(rated, self.title, progress))
        written = files | ({"site": self.site} if self.site else {})
        return rated, {what: str(path) for what, path in written.items()}

    def _write(self, rated: ListResult, what: str, path: Path) -> None:
        form = path.suffix[1:].lower()
        tables = {"history": rated.history, "audit": rated.audit, "bad_rows": rated.bad_rows}
        with path.open("wb") as file:
            if form == "txt":
                from elocalc.report.lists.audit import audit_text

                file.write(audit_text(rated).encode())
            elif (table := tables.get(what)) is not None:
                write_table(table, file, form, what)
            elif form == "html":
                from elocalc.report.lists.page import write_page

                write_page(rated, file, self.title)
            else:
                about = summary.summary(rated, {}) if form == "json" else None
                write_table(rated.players, file, form, "players", about)
            file.flush()
            os.fsync(file.fileno())  # a full disk must tell before any file takes its place

    def _bad_rows_places(self) -> Iterator[Path]:
        beside = self.files.get("list") or (self.site or Path()).resolve()
        for number in count(1):
            yield beside.with_name(f"{beside.stem}.bad{f'-{number}' * (number > 1)}.csv")

    def _earlier_bad_rows(self) -> list[Path]:
        """Those that are not among this run's games, mended."""
        found = []
        for path in self._bad_rows_places():
            if not path.is_file():
                break
            if not any(same_file(path, each) for each in self.inputs):
                found.append(path)
        return found

    def _place_for(self, bad_rows: Tabular) -> Path:
        """The first name that is free, or that already holds just these rows."""
        content = csv_bytes(bad_rows)
        taken: list[str | Path] = [*self.inputs, *self.players, *self.files.values()]
        return next(
            path
            for path in self._bad_rows_places()
            if not any(same_file(path, each) for each in taken)
            and (not path.exists() or (path.is_file() and path.read_bytes() == content))
        )


def _check_one_sheet(path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        from elocalc.readers.formats.workbook import workbook_sheets

        if sum(bool(sheet.rows) for sheet in workbook_sheets(Source.from_path(path))) > 1:
            cause = Message("{file} has other sheets, which would be lost.", file=path)
            raise InputError(cause, "out", advice=_ANOTHER_NAME)
