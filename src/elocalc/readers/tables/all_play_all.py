"""The square of a round robin's crosstable: a cell has a player's results against one opponent."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from string import ascii_lowercase

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.readers.results import SIGNS
from elocalc.readers.rounds import Entry
from elocalc.readers.tables.round_cells import plain, unreadable

_SCORES = SIGNS | dict.fromkeys(".?", Score.PENDING)
_SCORES |= {"w": Score.WIN, "d": Score.DRAW, "l": Score.LOSS}
_FORFEIT = re.compile(r"([01])(?:ff?|k|r)")
_BOTH_SIDES = re.compile(r"([1½0+-])[-:]([1½0+-])")
_NO_RESULT = re.compile(r"[wbsnzpбч](?=[1½0=+-])|[/;:]|(?<=[1½0])-(?=[1½0])")  # colours, separators
_DIAGONAL = re.compile(r"[^\d½+=]*")
_MIRROR = str.maketrans("10+-wl", "01-+lw")
_MAX_MEETINGS = 8
_MAX_NAMED = 100
_ROMAN = [
    tens + ones
    for tens in ("", "x")
    for ones in ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
]


def is_square(grid: list[list[str]]) -> bool:
    """Whether nobody has a result against themselves, and the other cells are mostly results."""
    size = min(len(grid), len(grid[0]), 50)
    marked = sum(bool(_DIAGONAL.fullmatch(plain(grid[index][index]))) for index in range(size))
    others = [_marks(grid[own][other]) for own, other in permutations(range(size), 2)]
    filled = [text for text in others if text]
    return 2 * marked > size and 2 * sum(set(text) <= set(_SCORES) for text in filled) > len(filled)


def in_row_order(grid: list[list[str]], numberings: Iterable[Sequence[int]]) -> list[list[str]]:
    """The square with its columns in the order of its rows.

    In a table sorted by rank they may follow the players' numbers, which it gives or which the
    crossed-out cells show. The order is taken that most cells confirm.
    """
    size = len(grid)
    if size != len(grid[0]):
        return grid
    texts = [[_marks(cell) for cell in cells] for cells in grid]
    crossed = [[bool(cell) and _is_crossed(cell) for cell in cells] for cells in grid]
    empty = [[not cell for cell in cells] for cells in grid]
    orders = [list(range(size)), *([number - 1 for number in each] for each in numberings)]
    for marks in (crossed, empty):
        orders.append([row.index(True) for row in marks if row.count(True) == 1])

    def confirmed(order: list[int]) -> int:
        diagonal = sum(
            crossed[own][at] + _is_crossed(grid[own][at]) for own, at in enumerate(order)
        )
        pairs = ((texts[a][order[b]], texts[b][order[a]]) for a, b in combinations(range(size), 2))
        return diagonal + sum(
            bool(a) and sorted(a) == sorted(b.translate(_MIRROR)) for a, b in pairs
        )

    best = max((each for each in orders if sorted(each) == orders[0]), key=confirmed)
    return [[cells[at] for at in best] for cells in grid]


def _is_crossed(cell: str) -> bool:
    text = plain(cell)
    return bool(_DIAGONAL.fullmatch(text)) and text not in ("w", "d", "l")


def named_columns(headings: Sequence[str], names: Sequence[str]) -> Iterator[dict[int, slice]]:
    """Each run of columns headed by the players' names, initials or letters, by their numbers.

    Where some fit several players or none, as a nickname may, the order is that of the rows.
    """
    size = len(names)
    if not 1 < size <= min(len(headings), _MAX_NAMED):
        return
    words = [fold(name).split() for name in names]
    fits = [
        {row for row in range(size) if _stands_for(fold(heading), words[row])}
        for heading in headings
    ]
    for start in range(len(headings) - size + 1):
        run, texts = fits[start : start + size], [fold(h) for h in headings[start : start + size]]
        lettered = texts in ([*ascii_lowercase[:size]], _ROMAN[1 : size + 1])
        if all(len(each) == 1 for each in run) and len(set().union(*run)) == size and not lettered:
            order = [min(each) for each in run]
        elif lettered or 2 * sum(row in each for row, each in enumerate(run)) > size:
            order = list(range(size))
        else:
            continue
        yield dict(sorted((row + 1, slice(at, at + 1)) for at, row in enumerate(order, start)))


def _stands_for(heading: str, name: list[str]) -> bool:
    """`Ada`, `Dov, A.`, `vs Ada` and `AD` all stand for Ada Dov."""
    parts = heading.removeprefix("vs ").removeprefix("v ").split()
    initials = sorted(word[0] for word in name)
    starts = all(any(word.startswith(part) for word in name) for part in parts)
    return bool(parts) and (starts or sorted("".join(parts)) == initials)


@lru_cache(maxsize=1024)
def _marks(cell: str) -> str:
    """One sign for each game."""
    text = _FORFEIT.sub(lambda found: "+" if found[1] == "1" else "-", plain(cell))
    return _NO_RESULT.sub("", text)


def _square(grid: list[list[str]]) -> list[list[str]]:
    """Each cell's signs. Where half of the square is left empty, it mirrors the other half."""
    pairs = list(permutations(range(len(grid)), 2))
    texts = [[_marks(cell) for cell in cells] for cells in grid]
    filled = [(own, other) for own, other in pairs if texts[own][other]]
    both = [_BOTH_SIDES.fullmatch(plain(grid[own][other])) for own, other in filled]
    # `1-0` is one game, unless a cell such as `1-½` shows that the dash sets two apart.
    if all(each and each[2] == each[1].translate(_MIRROR) for each in both):
        texts = [[text[:1] for text in row] for row in texts]
    if len({own < other for own, other in filled}) == 1 and len(filled) > 1:
        for own, other in filled:
            texts[other][own] = texts[own][other].translate(_MIRROR)
    return texts


def all_play_all(grid: list[list[str]], last_line: int) -> Callable[[int], list[Entry | None]]:
    """A function that gives each row's games. An empty cell is a game still to play."""
    size = len(grid[0])
    if size != len(grid):
        raise InputError(
            Message(
                "The crosstable has {columns} columns of results, but its rows end at "
                "player {rows}.",
                columns=size,
                rows=len(grid),
            ),
            "file",
            line=last_line,
            advice=Message("It may be cut short. Copy all of it again."),
        )
    texts = _square(grid)
    longest = max(len(texts[own][other]) for own in range(size) for other in range(own))
    meetings = min(longest, _MAX_MEETINGS)

    def scores(own: int, other: int) -> list[Score]:
        text = texts[own][other]
        if len(text) > _MAX_MEETINGS or not set(text) <= set(_SCORES):
            raise unreadable(grid[own][other], Message("Write 1, ½ or 0, or + or - for a forfeit."))
        if len(text) > meetings:
            raise InputError(
                Message(
                    "The two sides disagree: this row has more results against number "
                    "{number} than that player's row has.",
                    number=other + 1,
                ),
                "file",
                advice=Message("Correct one of them."),
            )
        return [_SCORES[mark] for mark in text.ljust(meetings, ".")]

    def entries(own: int) -> list[Entry | None]:
        found: list[Entry | None] = [None] * (size * meetings)
        for other in set(range(size)) - {own}:
            results = scores(own, other)
            if other < own:  # the two rows may list their meetings in different orders
                mirrored = [score.opposite for score in scores(other, own)]
                results = mirrored if sorted(mirrored) == sorted(results) else results
            for meeting, score in enumerate(results):
                # Both players of a game get the same place, and no two of a player's games do.
                found[meeting * size + (own + other) % size] = (other + 1, "", score)
        return found

    return entries
