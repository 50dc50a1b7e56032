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
from elocalc.players.build import Progress

_BLOCK = 256 * 1024
_PATIENCE = 60  # seconds without a byte
_MOST_BYTES = 2 * 1024**3  # over twice the largest list, unzipped


def download(url: str, path: Path, progress: Progress) -> None:
    """The file gets the server's date for it, which may be the only hint of the list's month."""
    progress("Downloading", 0, None)
    with path.open("wb") as file:
        try:
            request = Request(url, headers={"User-Agent": f"elocalc/{__version__}"})
            certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's own
            with urlopen(request, timeout=_PATIENCE, context=certificates) as response:
                total, modified = response.length, response.headers["Last-Modified"]
                while block := response.read(_BLOCK):
                    file.write(block)
                    progress("Downloading", file.tell(), total)
                    if file.tell() > _MOST_BYTES:
                        raise ValueError("it is far larger than any list")
            if total and file.tell() < total:
                raise ValueError(f"it stopped after {file.tell():,} of {total:,} bytes")
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(
                f"The download failed ({_cause(error)}). Try again, or save the list with a "
                "browser and import that file.",
                "file",
                source=url,
            ) from None
    with suppress(ValueError, OverflowError, OSError):
        moment = parsedate_to_datetime(modified).timestamp()
        os.utime(path, (moment, moment))


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return f"the server answered {error.code} {error.reason}"
    reason = getattr(error, "reason", error)
    return str(getattr(reason, "strerror", None) or reason)
