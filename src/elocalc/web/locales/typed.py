"""Numbers as people type them in their language. `readNumber` in words.js does it for scripts."""

import re

from elocalc.model.errors import InputError
from elocalc.model.inputs import Input
from elocalc.model.message import Message
from elocalc.report.voice import current, say

_UNRATED = Message("unrated")
_GROUPED = re.compile(r"([1-9]\d{0,2})([. ])(\d{3}(?:,\d+)?(?:/.*)?)")
_WITH_A_COMMA = re.compile(r"[+-]?\d+,\d+")


def in_one_form(described: Input, typed: str) -> str:
    """`1.650` as `1650` and `0,5` as `0.5`. What a link may hold, such as 151.516, stays."""
    if described.kind not in ("integer", "number", "signed") and described.name != "result":
        return typed
    voice, text = current(), " ".join(typed.split())
    if text.casefold() == " ".join(say(_UNRATED).split()).casefold():
        return str(_UNRATED)
    if grouped := _GROUPED.fullmatch(text):
        has_decimals = described.kind != "integer" and _is_taken(described, text)
        if grouped[2] == " " or (voice.decimal == "," and not has_decimals):
            text = grouped[1] + grouped[3]
    with_a_point = text.replace(",", ".")
    if voice.decimal == "," and _WITH_A_COMMA.fullmatch(text):
        return with_a_point if _is_taken(described, with_a_point) else text
    return text


def _is_taken(described: Input, text: str) -> bool:
    try:
        described.parse(text, described.name)
    except InputError:
        return False
    return True
