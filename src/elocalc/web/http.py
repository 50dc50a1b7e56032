"""A request and its response as plain data, the same from a server and from a browser's worker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.message import Message
from elocalc.readers.source import Source, source_name
from elocalc.report.voice import ENGLISH

LICHESS_API, CHESS_COM_API = "https://lichess.org", "https://api.chess.com"
_LONGEST_NAME = 120


def policy(*, look_ups: bool, in_a_browser: bool = False) -> str:
    """The Content-Security-Policy: nothing from elsewhere, but the look-ups' two hosts."""
    engine = " 'wasm-unsafe-eval'" if in_a_browser else ""
    hosts = f" {LICHESS_API} {CHESS_COM_API}" if look_ups else ""
    return (
        f"default-src 'none'; script-src 'self'{engine}; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{hosts}; manifest-src 'self'; form-action 'self'; base-uri 'none'"
    )


class Upload(NamedTuple):
    field: str
    name: str
    data: bytes


class StaticSite(NamedTuple):
    """What a page must know of the static site, where there is no server."""

    assets: str  # the folder of this version's scripts and styles
    federations: Sequence[str] = ()  # whose players can be searched
    address: str = ""  # where it is published, if its builder said


@dataclass(frozen=True, slots=True)
class Request:
    path: str  # from the front page of its language, such as "", "norm" or "api/v1/game"
    params: Sequence[tuple[str, str]] = ()  # the address's query
    method: str = "GET"
    form: Sequence[tuple[str, str]] | None = None  # a posted form's fields
    uploads: Sequence[Upload] = ()  # and its files
    body: bytes = b""  # what was posted, if it is not a form
    root: str = "./"  # the way from this address to that front page
    language: str = ENGLISH.code
    refusal: InputError | None = None  # why what was posted could not be taken in
    static_site: StaticSite | None = None
    look_ups: bool = True  # whether the pages may ask Lichess and Chess.com
    # Told of long work as it goes: its stage, and how much of how much is done.
    progress: Callable[[str, int, int], None] | None = None

    @property
    def policy(self) -> str:
        return policy(look_ups=self.look_ups, in_a_browser=bool(self.static_site))

    @property
    def up(self) -> str:
        """The way from `root` to the English front page, under which the other languages stand."""
        return "" if self.language == ENGLISH.code else "../"

    @property
    def fields(self) -> Sequence[tuple[str, str]]:
        """The posted form's; else the address's, which hold what was typed before an upload."""
        return self.params if self.form is None else self.form

    def files(self) -> dict[str, list[Source]]:
        """The uploads by field."""
        found: dict[str, list[Source]] = {}
        for each in self.uploads:
            if each.data or each.name:  # an empty picker is posted too
                name = source_name(each.name[:_LONGEST_NAME] or "upload")
                source = Source.from_upload(name, each.data)
                found.setdefault(each.field, []).append(source)
        return found


@dataclass(frozen=True, slots=True)
class Response:
    body: bytes
    media_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


def status_of(error: InputError) -> int:
    return 413 if isinstance(error, TooLargeError) else 422


def upload_too_large() -> TooLargeError:
    size = limits.MAX_UPLOAD_BYTES // 1024**2
    return TooLargeError(
        Message("An upload may hold at most {size} MB.", size=size),
        "file",
        advice=Message("Zip the file, or use the command line."),
    )


def check_uploads(sizes: Iterable[int]) -> None:
    if sum(sizes) > limits.MAX_UPLOAD_BYTES:
        raise upload_too_large()
