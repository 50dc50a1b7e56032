"""Kinds of ID. An ID decides only among those of its kind: a club's numbers are not FIDE's."""

import re
from collections.abc import Iterable, Mapping

from elocalc.model.identity.spelling import any_order

FIDE, OWN = "fide", "own"

_LIKE_FIDES = re.compile(r"\d{6,9}")


def id_kind(id: str) -> str:
    """The kind that an ID's form shows.

    >>> id_kind("1503014"), id_kind("17"), id_kind("187654K")
    ('fide', 'own', 'own')
    """
    return FIDE if _LIKE_FIDES.fullmatch(id) else OWN


def usual_kind(ids: Iterable[str]) -> str:
    """The kind of one file's IDs, of which a club's may be long here and there."""
    kinds = [id_kind(id) for id in ids if id]
    return FIDE if 2 * kinds.count(FIDE) > len(kinds) else OWN


def ids_by_name(people: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """From names with their IDs, the form that `are_numbered_apart` compares."""
    found: dict[str, set[str]] = {}
    for name, id in people:
        if id:
            found.setdefault(any_order(name), set()).add(id)
    return found


def are_numbered_apart(ours: Mapping[str, set[str]], theirs: Mapping[str, set[str]]) -> bool:
    """Whether two sources number their players differently, although the IDs have one form.

    They do if they share more names than namesakes would explain, and never with the same ID.
    """
    differing = 0
    for name in theirs.keys() & ours.keys():
        if ours[name] & theirs[name]:
            return False
        differing += not {*map(id_kind, ours[name])}.isdisjoint(map(id_kind, theirs[name]))
    return differing >= max(2, min(len(ours), len(theirs)) / 4)


def without_id(name: str, id: str) -> str:
    """A name without the ID that some lists write after it.

    >>> without_id("Ada Dov (1503014)", "1503014")
    'Ada Dov'
    """
    return name.removesuffix(f" ({id})")
