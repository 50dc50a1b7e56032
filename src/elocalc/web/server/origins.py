"""What other sites may do with ours: nothing, unless their origin is allowed."""

import re

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


def parse_origin(typed: str) -> str:
    """An origin as a browser writes it, so that the two can be compared."""
    if not (parts := _ORIGIN.fullmatch(typed.strip().lower())):
        raise InputError(
            Message("{value} is not an origin.", value=quote(typed)),
            "allow-origin",
            advice=Message("Type one like https://club.example, with no path."),
        )
    scheme, host, port = parts.groups()
    return f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")
