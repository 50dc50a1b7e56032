"""The names of a site's pages, which are safe on any disk and stay the same from week to week."""

import re
import zlib
from collections.abc import Sequence

from elocalc.model.identity import any_order
from elocalc.model.names import fold

_SAFE = re.compile(r"(?:[a-z0-9]+-){1,12}[0-9a-f]{6}(?:-\d{1,6})?")


def address(name: str) -> str:
    """The same whatever the case and the order of the words.

    >>> address("Dov, Ada") == address("ADA DOV"), address("Ada Dov")[:8]
    (True, 'ada-dov-')
    """
    key = any_order(name)
    words = [word[:20] for word in re.findall(r"[a-z0-9]+", fold(key))[:4]] or ["page"]
    return "-".join([*words, f"{zlib.crc32(key.encode(errors='replace')) & 0xFFFFFF:06x}"])


def addresses(members: Sequence[tuple[str, str]]) -> list[str]:
    """For each name and the address that it already has, if any: one of its own.

    Of namesakes, the first keeps the plain address.
    """
    owners = {
        page: at for at, (_, page) in reversed([*enumerate(members)]) if _SAFE.fullmatch(page)
    }
    found = {at: page for page, at in owners.items()}
    counts: dict[str, int] = {}
    for at, (name, _) in enumerate(members):
        if at not in found:
            page = plain = address(name)
            while page in owners:
                counts[plain] = counts.get(plain, 1) + 1
                page = f"{plain}-{counts[plain]}"
            found[at], owners[page] = page, at
    return [found[at] for at in range(len(members))]
