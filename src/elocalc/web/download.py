"""A file for the user to save, under a name that any system takes."""

import unicodedata
from urllib.parse import quote

from elocalc.model.values import parse_choice
from elocalc.report.commands import Report
from elocalc.report.voice import say
from elocalc.service.command import Answer
from elocalc.web.http import Response

_LONGEST_STEM = 160  # bytes; file systems allow 255 in all
_MARKS = " -_,()&+"


def file_name(stem: str, extension: str) -> str:
    """Users' text without what could make it a path, hide it or disguise its extension.

    >>> file_name("../Open: “A” 1/2", "csv")
    'Open A 1 2.csv'
    """
    signs = (c if unicodedata.category(c)[0] in "LMN" or c in _MARKS else " " for c in stem)
    plain = " ".join("".join(signs).split()).encode()[:_LONGEST_STEM].decode(errors="ignore")
    return f"{plain.strip(' -+') or 'elocalc'}.{extension}"


def attachment(content: bytes, media_type: str, stem: str, extension: str) -> Response:
    """RFC 6266: the name in UTF-8, and without accents for programs that read only ASCII."""
    stem = say(stem)
    name = file_name(stem, extension)
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    header = (
        f"attachment; filename=\"{file_name(plain, extension)}\"; filename*=UTF-8''{quote(name)}"
    )
    return Response(content, media_type, headers={"content-disposition": header})


def report_file(report: Report[Answer], answer: Answer, wanted: str, stem: str = "") -> Response:
    """An answer in the format that `export` asks for, named after its command if not `stem`."""
    from elocalc.report.export import export, formats_of

    formats = formats_of(report)
    extension = parse_choice(wanted, "export", formats)
    stem = stem or f"elocalc-{report.command.name.replace('/', '-')}"
    return attachment(export(report, answer, extension), formats[extension], stem, extension)
