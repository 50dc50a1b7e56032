"""Addresses of web pages: those that a look-up can fetch, and what to copy from the others."""

import re
from typing import Literal, NamedTuple

from elocalc.model.message import Message

LICHESS, CHESS_COM = "Lichess", "Chess.com"  # as is
USERNAME = r"[A-Za-z0-9_-]{2,30}"

_ADDRESS = re.compile(
    r"(?:https?://|(?=www\.|[\w.-]+\.(?:com|org|net|de)/))(?:www\.)?(?P<rest>[^\s#?]++)\S*", re.I
)
_NAME, _ID, _SPEED = rf"(?P<name>{USERNAME})", "(?P<name>[A-Za-z0-9]{8})", "(?P<speed>[A-Za-z]+)"
_SLUG = "(?P<slug>[^/]+)"

Kind = Literal["account", "broadcast", "round"]
_FETCHABLE: tuple[tuple[str, Kind, str], ...] = (
    (LICHESS, "account", rf"lichess\.org/@/{_NAME}(?:/perf/{_SPEED}|/.*)?"),
    (LICHESS, "round", rf"lichess\.org/broadcast/{_SLUG}/[^/]+/{_ID}(?:/\w{{8}})?"),
    (LICHESS, "broadcast", rf"lichess\.org/broadcast/(?!by/){_SLUG}/{_ID}"),
    (CHESS_COM, "account", rf"chess\.com/(?:\w\w/)?member/{_NAME}(?:/stats/{_SPEED}|/.*)?"),
)
_WHAT_TO_COPY = {
    r"chess-results\.com": Message(
        "Open it, and choose “Starting rank crosstable”. Select the whole page, copy it, and "
        "paste it in place of a file."
    ),
    r"ratings\.fide\.com": Message(
        "Open it, and go to a month under “Calculations”. Select the whole page, copy it, and "
        "paste it in place of a file."
    ),
    r"lichess\.org|chess\.com": Message("Download the games there as PGN, and choose that file."),
}
NOT_FETCHED = Message("This is the address of a page that cannot be fetched from here.")


class Fetchable(NamedTuple):
    site: str
    kind: Kind
    name: str  # a username or an ID
    speed: str = ""
    slug: str = "-"  # a broadcast's name, which only people read

    @property
    def address(self) -> str:
        """Its games are filed under this, so the same address later finds the new ones."""
        if self.kind != "account":
            return f"lichess.org/broadcast/{self.slug[:80]}/{self.name}"
        if self.site == LICHESS:
            return f"lichess.org/@/{self.name.lower()}/perf/{self.speed}"
        return f"chess.com/member/{self.name.lower()}/stats/{self.speed}"


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def fetchable(text: str) -> Fetchable | None:
    """
    >>> fetchable("https://lichess.org/broadcast/harbour-open/round-3/Ab3dEf7h#boards")
    Fetchable(site='Lichess', kind='round', name='Ab3dEf7h', speed='', slug='harbour-open')
    """
    address = _ADDRESS.fullmatch(text.strip())
    for site, kind, pattern in _FETCHABLE:
        if address and (found := re.fullmatch(pattern, address["rest"].rstrip("/"), re.I)):
            return Fetchable(site, kind, **found.groupdict(""))
    return None


def is_broadcast(text: str) -> bool:
    found = fetchable(text)
    return bool(found and found.kind == "broadcast")


def what_to_copy(address: str) -> str:
    for host, advice in _WHAT_TO_COPY.items():
        if re.search(rf"(?:^|[/.])(?:{host})\b", address.strip(), re.I):
            return advice
    return Message("Open it, copy its table of games, and paste that in place of a file.")
