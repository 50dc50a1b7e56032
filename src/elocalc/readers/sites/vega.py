"""Vega's cards and lists of pairings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from elocalc.readers.tables.grid import Row

# `1 CM Ada Dov, K= 20, Elo=1987, ID= 900001`, or on FIDE's cards `N = 1 Dov,Ada`.
_OWNER = re.compile(
    r"(?P<start>N ?= ?)?\d+,? (?P<name>.+?(?: \(\d{3,4}\))?)"
    r"(?P<facts>(?<=\d\)) .*|[ ,(]+(?:K|Elo|Rtg|(?:FIDE )?ID|Fed) ?=.*|)"
)
_FACT = re.compile(r"\b(K|Elo|Rtg|ID|Fed) ?= ?(\d+|[A-Z]{3}\b(?! ?=))")
# `1 = Ada Dov ( 1.0) - Ben Ott ( 0.5) = 3 - 7 = 1 - 0`: the board, points and start numbers.
_PAIRING = re.compile(r"\d+ = (.+?) \( ?[\d.]+\) - (.+?)(?: \( ?[\d.]+\))? = \d+ - \d+ = ?(.*)")


def labelled_owners(rows: Iterable[Row]) -> Iterator[Row]:
    """The line above each card as labels and their values, which is how other sites have it."""
    for row in rows:
        found = len(row.cells) == 1 and "=" in row.cells[0] and _OWNER.fullmatch(row.text)
        if found and (found["start"] or "=" in found["facts"]):
            for fact in [("Name", found["name"]), *_FACT.findall(found["facts"])]:
                yield replace(row, cells=[*fact], table=-1, prominent=False)
        else:
            yield row


def as_game_list(rows: list[Row]) -> Iterator[Row]:
    headed = False
    for row in rows:
        # A name's comma may have been taken for a separator.
        found = " = " in row.cells[0] and _PAIRING.fullmatch(",".join(row.cells)[:300])
        if found and not headed:
            yield replace(row, cells=["White", "Black", "Result"])
        headed = headed or bool(found)
        yield replace(row, cells=[*found.groups()]) if found else row
