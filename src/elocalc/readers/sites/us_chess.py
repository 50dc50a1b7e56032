"""US Chess's crosstable, which gives each player two lines, or three in a dual-rated event.

The first has the name and results; the second has the rating and colours.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from elocalc.readers.tables.grid import Row

# `R: 1403P12 ->1564P19`: regular, before the event, and resting on 12 games.
_RATING = re.compile(r"\b([A-Z]{1,2}): ?(\d+(?: ?\(?P ?\d+\)?|/\d+)?|Unr)", re.IGNORECASE)
_GAME = re.compile(r"[WDL] ?\d+")


def one_line_each(rows: list[Row]) -> Iterator[Row]:
    place, started = 0, False
    while place < len(rows):
        row = rows[place]
        second = rows[place + 1].cells if place + 1 < len(rows) else []
        wide = min(len(second), len(row.cells)) > 3
        if wide and row.cells[0] == "Pair" and second[1].startswith(("USCF ID", "US Chess ID")):
            started = True
            row = replace(row, cells=["No.", "Name", "USCF rating", *second[2:]])
            place += 1
        elif started and wide and row.cells[0].isdecimal() and not second[0].isdecimal():
            place += 1
            ratings = _RATING.findall(second[1])
            while place + 1 < len(rows) and (more := _other_rating(rows[place + 1])):
                ratings.append(more.groups())
                place += 1
            regular = [rating for kind, rating in ratings if kind == "R"]
            rating = next(iter(regular or [rating for _, rating in ratings]), "")
            colours = [*second[2:], *[""] * len(row.cells)]
            rounds = [
                f"{game}({colour})" if colour and _GAME.fullmatch(game) else game
                for game, colour in zip(row.cells[2:], colours, strict=False)
            ]
            row = replace(row, cells=[*row.cells[:2], rating.upper(), *rounds])
        yield row
        place += 1


def _other_rating(row: Row) -> re.Match[str] | None:
    """A line that has nothing but `Q: 1350 ->1391`."""
    return None if row.cells[0] else _RATING.match(row.filled[0].lstrip("/ "))
