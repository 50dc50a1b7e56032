"""Fetching a list to a file."""

import os
import ssl
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import truststore

from elocalc import __version__
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message
from elocalc.players.build import Progress

_BLOCK = 256 * 1024
_PATIENCE = 60  # seconds without a byte
_MOST_BYTES = 2 * 1024**3  # over twice the largest list, unzipped


def download(url: str, path: Path, progress: Progress) -> None:
    """The file gets the server's date for it, which may be the only hint of the list's month."""
    progress(Message("Downloading"), 0, None)
    with path.open("wb") as file:
        try:
            request = Request(url, headers={"User-Agent": f"elocalc/{__version__}"})
            certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's own
            with urlopen(request, timeout=_PATIENCE, context=certificates) as response:
                total, modified = response.length, response.headers["Last-Modified"]
                while block := response.read(_BLOCK):
                    file.write(block)
                    progress(Message("Downloading"), file.tell(), total)
                    if file.tell() > _MOST_BYTES:
                        raise ValueError(Message("It is far larger than any list."))
            if total and file.tell() < total:
                raise ValueError(
                    Message(
                        "It stopped after {done:,} of {total:,} bytes.",
                        done=file.tell(),
                        total=total,
                    )
                )
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(
                Joined(" ", [Message("The download failed."), _cause(error)]),
                "file",
                source=url,
                advice=Message("Try again, or save the list with a browser and import that file."),
            ) from None
    with suppress(ValueError, OverflowError, OSError):
        moment = parsedate_to_datetime(modified).timestamp()
        os.utime(path, (moment, moment))


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return Message("The server answered {code} {reason}.", code=error.code, reason=error.reason)
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    reason = getattr(error, "reason", error)
    return Message(
        "The reason given is: {reason}", reason=getattr(reason, "strerror", None) or reason
    )
