"""What leaves a club: its website, its list for people, and its tables for `rate`."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from elocalc.lists.result import Progress, Rows
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.report.export import MEDIA_TYPES
from elocalc.report.lists import ranking
from elocalc.report.lists.page import TITLE
from elocalc.report.lists.site import site_files
from elocalc.report.lists.tables import csv_bytes, to_workbook
from elocalc.service.club import rating
from elocalc.service.club.document import Club, Record
from elocalc.web.download import attachment
from elocalc.web.http import Request, Response
from elocalc.web.kit.keeper import today_of

_ZIP = "application/zip"


def respond(club: Club, kind: str, request: Request) -> Response:
    if not club.counted and (kind == "tables" or not club.members):
        raise InputError(Message("There is no result yet."), advice=Message("Add some first."))
    name, today, progress = club.name or TITLE, today_of(request), request.progress
    if kind == "tables":
        return attachment(
            _zipped(tables(club), progress),
            _ZIP,
            Message("{club} games {day}", club=name, day=str(today)),
            "zip",
        )
    rated = rating.rate(club, progress)
    if kind == "site":
        files = site_files(rated, club.name, progress)
        return attachment(
            _zipped(files, progress),
            _ZIP,
            Message("{club} website {day}", club=name, day=str(today)),
            "zip",
        )
    table, form = ranking.for_people(rated), "xlsx" if kind == "xlsx" else "csv"
    content = to_workbook({"list": table}) if form == "xlsx" else csv_bytes(table)
    return attachment(content, MEDIA_TYPES[form], f"{name} {today}", form)


def tables(club: Club) -> dict[str, bytes]:
    """With the command that makes the same list and website of them."""
    rating.check(club)
    aliases = [{"alias": a, "player": name} for a, name in club.spellings().items() if a != name]
    games, players = rating.tables(club)
    files = {"games.csv": _csv(games), "players.csv": _csv(players)}
    files |= {"aliases.csv": _csv(aliases)} if aliases else {}
    command = ["elocalc rate games.csv --players players.csv"]  # as is
    command += ["--aliases aliases.csv"] * bool(aliases)
    command += rating.command_options(club)
    return files | {"command.txt": " ".join([*command, "--out list.csv --site site\n"]).encode()}


def _csv(records: Sequence[Record]) -> bytes:
    columns = dict.fromkeys((name for each in records for name in each), str)
    return csv_bytes(Rows(columns, [tuple(map(each.get, columns)) for each in records]))


def _zipped(files: Mapping[str, bytes], progress: Progress | None) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for done, (path, data) in enumerate(files.items(), 1):
            archive.writestr(path, data)
            if progress:
                progress(Message("Packing"), done, len(files))
    return out.getvalue()
