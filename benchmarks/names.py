"""Invented names in the ways that real files spell them."""

from tests import invented

KINDS = ("plain", "accented", "Cyrillic", "numbered")
MIXED = "mixed"

_ACCENTED = str.maketrans("aeos", "áéöš")
_LATIN, _CYRILLIC = "abcdefghijklmnopqrstuvwxyzöéë", "абцдефгхийклмнопщрстувшжызюэё"
_IN_CYRILLIC = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())


def respelled(name, number, kind=MIXED):
    """The name of the player with this number, as one of `KINDS`. `MIXED` takes them in turn."""
    kind = KINDS[number % len(KINDS)] if kind == MIXED else kind
    if kind == "numbered":
        return f"P{number}"
    return name.translate({"plain": {}, "accented": _ACCENTED, "Cyrillic": _IN_CYRILLIC}[kind])


def mixed_name(number):
    return respelled(invented.name(number), number)
