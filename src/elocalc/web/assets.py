"""The scripts, styles and pictures as a browser gets them, from the server or the static site."""

import re
from functools import cache
from pathlib import Path

# Comments are a third of the scripts, and a first visit waits for every byte.
# Biome formats the source, so a comment has a space after its mark.
_UNREAD = re.compile(rb"/\*\*?\s.*?\*/|(?:^|(?<=[;,{] ))// [^\n]*|^ +(?:// [^\n]*)?", re.M | re.S)
_SPACING_OF_STYLES = re.compile(rb"(?<=[{;:,]) | (?=[{}])")
# Sent as one file, which compresses better.
_STYLES_OF_EVERY_PAGE = ("site.css", "answer.css", "kit/controls.css", "kit/kit.css")


@cache
def static_files() -> dict[str, bytes]:
    """By their paths under `static`."""
    folder = Path(__file__).with_name("static")
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    found = {file.relative_to(folder).as_posix(): _lean(file) for file in files}
    found["site.css"] = b"\n".join(found.pop(name) for name in _STYLES_OF_EVERY_PAGE)
    return found


def _lean(file: Path) -> bytes:
    data = file.read_bytes()
    if file.suffix not in (".js", ".css"):
        return data
    lines = _UNREAD.sub(b"", data).splitlines()
    data = b"".join(line if _runs_on(line) else line + b"\n" for line in lines if line)
    return _SPACING_OF_STYLES.sub(b"", data) if file.suffix == ".css" else data


def _runs_on(line: bytes) -> bool:
    """Whether the line break after it means nothing."""
    return line.endswith((b";", b"{", b",", b"(")) and b"//" not in line
