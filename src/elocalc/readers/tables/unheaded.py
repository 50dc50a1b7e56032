"""Rows typed without headings: `1850 win`, `Rossi, Ada, 1850, 1` or `2026-01-05, Ada, Ben, 1-0`."""

import re
from collections.abc import Mapping
from itertools import chain

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.model.message import Message
from elocalc.readers import dates, fields, results
from elocalc.readers.headings import SIDES, named_roles, position
from elocalc.readers.tables.captions import DATE, round_heading
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.scores import is_score
from elocalc.readers.tables.sections import Section

_GAP = r"[\s,;:|]+"
# In `2010 - 1` the dash only sets the result apart. In `2010 -` it is the result.
_DASH = r"\s+(?:[-–—=]>?|→)\s+|[-–—](?=[01½]\S*$)"
# As in `1887-44 1`. An index of 1 must not be the start of a result.
_INDEX = rf" ?[-–] ?(?:[2-9]|[1-9]\d\d?)(?={_GAP}\S)|-1(?=\s+[\w½])"
_CARD_ROW = re.compile(
    r"(?:\d\d?[.)]?[\s,;]+)?(?P<name>[^\W\d].*?[\s,;(–-]+)??"
    rf"(?P<rating>\d{{3,4}}(?:{_INDEX})|"
    r"\d{3,4}(?:/\d+| ?[NEF](?=[\s,;]+\S))?|[1-3][.,]\d{3}|unrated|bye)\)?"
    rf"(?:(?:{_DASH}|{_GAP})(?P<colour>[^\W\d½]+)(?={_GAP}\S|$))??"
    rf"(?:(?:{_DASH}|{_GAP})(?P<result>[^\W\d]+|[01½=+?*.-][^a-z]{{0,9}}))?",
    re.IGNORECASE,
)
_GAME_ROW = re.compile(r"(\S.*?) (?:[-–]|vs?\.?) (.+?)[:;,]? +([01½+-] ?\S{1,5} ?\S{1,3}|\*)")
_RESULT_BETWEEN = re.compile(r"(\D.*?) ((?:[01½+-]|1/2) ?[-–:/] ?(?:[01½+-]|1/2)) (\D.*)")
_AS_AN_ARGUMENT = re.compile(r"\d{3,4}:\S{1,4}")
_DAY_COUNT = re.compile(r"4\d{4}")  # a spreadsheet's date that has lost its format
_DATED = re.compile(rf"({DATE})(?:[ T]\d\d?:\d\d(?::\d\d)?)?")
# A row's cells as letters: a Name, a Rating, a Score, or # for the row's own number.
_SHAPES = re.compile(r"([#SR]?)(NR?NR?S|NR?SNR?|NNRRS|NNSRR)")
_IN_WORDS = {"win": "1", "draw": "½", "loss": "0"}
_CARD = ("date", "opponent", "opponent_rating", "colour", "result")
_GAMES = ("date", *SIDES, "white_rating", "black_rating", "result")


def unheaded_section(sheet: Sheet, named: Mapping[str, str], system: str) -> Section | None:
    """None unless most rows have one of these shapes. Its columns go by their positions."""
    titles, others = list[Row](), list[Row]()
    for row in chain.from_iterable(map(_one_game_each, sheet.rows)):
        (titles if len(row.text) < 40 and not row.filled[1:] and _is_title(row) else others).append(
            row
        )
    dated = [(row, *_without_date(row)) for row in others]
    for roles, split in ((_GAMES, _game), (_CARD, _card), (_GAMES, _game_in_words)):
        rows = [(row, day, split(rest, sheet.separator)) for row, day, rest in dated]
        fitting = [Row(row.line, [day, *cells]) for row, day, cells in rows if cells]
        if not any(row.cells[-1] for row in fitting) or 2 * len(fitting) < len(rows):
            continue
        if roles is _GAMES and not _are_games(fitting, cut_at_spaces=split is _game_in_words):
            continue
        if sheet.name and not any(is_score(row.cells[-1]) for row in fitting if row.cells[-1]):
            continue  # a workbook's sheet of remarks, such as `Exported 2026-02-06`
        for row in fitting if roles is _CARD and any(row.cells[3] for row in fitting) else ():
            if row.cells[2].endswith(" N") and not row.cells[3]:  # Noirs, and not national
                row.cells[2:4] = row.cells[2].split()
        kept = [at for at, role in enumerate(roles) if any(row.cells[at] for row in fitting)]
        for row in fitting:
            row.cells = [row.cells[at] for at in kept]
        section = Section([], Row(0, [""] * len(kept)), {}, rows=fitting, system=system)
        usual = {roles[at]: f"#{place}" for place, at in enumerate(kept, 1)}
        taken = {position(heading) for _, heading in named_roles(named)}
        section.find_roles({k: v for k, v in usual.items() if position(v) not in taken} | {**named})
        section.coloured = any(results.both_sides(row.cells[-1]) for row in fitting)
        for row in (row for row, _, cells in rows if not cells):
            among_games = row.line > fitting[0].line or is_score(row.filled[-1])
            if among_games and any(map(str.isdigit, row.text)):
                raise InputError(
                    Message("{text} is not a game like the other lines.", text=quote(row.text)),
                    "file",
                    line=row.line,
                    advice=Message(
                        "Write it the same way, or start with headings such as {headings}.",
                        headings=", ".join(usual),
                    ),
                )
            section.skipped.append(row)
        section.rows = sorted(fitting + titles, key=lambda row: row.line)
        return section
    return None


def unknown_section(sheet: Sheet, named: Mapping[str, str], system: str) -> Section | None:
    """The sheet as one table whose headings are not known, or that has none."""
    rows = [row for row in sheet.rows if row.table >= 0 and len(row.filled) > 1]
    if not rows:
        return None
    width = max(len(row.filled) for row in rows[:20])
    first = next(row for row in rows if 2 * len(row.filled) > width)
    rows = [row for row in sheet.rows if row.table == first.table and row.line >= first.line]
    if any(cell[0].isdigit() or fields.is_no_rating(cell) for cell in first.filled):
        first = Row(0, [""] * max(len(row.cells) for row in rows))
    else:
        rows = rows[1:]
    section = Section([], first, {}, sheet.separator, rows, sheet=sheet.name, system=system)
    section.find_roles(named)
    return section


def _one_game_each(row: Row) -> list[Row]:
    """A line may hold several games as the command line takes them: `1920:1 2310:0.5`."""
    words = [word.rstrip(",;") for cell in row.filled for word in cell.split()]
    several = words[1:] and all(map(_AS_AN_ARGUMENT.fullmatch, words))
    return [Row(row.line, [word]) for word in words] if several else [row]


def _without_date(row: Row) -> tuple[str, Row]:
    """The date that opens or closes a row, and the rest of it."""
    cells = row.filled
    if len(cells) > 1 and _DATED.fullmatch(cells[1]) and cells[0].isdecimal():
        cells = cells[1:]  # after the row's number
    for at in (0, -1):
        if cells[1:] and _is_date(cells[at]):
            return cells.pop(at), Row(row.line, cells)
        found = _DATED.search(cells[at])
        if found and (found.start() == 0 or found.end() == len(cells[at])):
            cells[at] = cells[at].replace(found[0], "").strip(" :,")
            return found[0], Row(row.line, [cell for cell in cells if cell])
    return "", row


def _is_date(cell: str) -> bool:
    return (
        len(cell) > 4
        and not is_score(cell)
        and bool(dates.readings(cell) or _DAY_COUNT.fullmatch(cell))
    )


def _are_games(rows: list[Row], *, cut_at_spaces: bool) -> bool:
    """Whether the rows have two players. `Dov, Ada, 1` may be one player and their points."""
    days, firsts, seconds, *ratings, scores = zip(*(row.cells for row in rows), strict=True)
    colours = all(meaning("colours", each) or meaning("owners", each) for each in seconds)
    rated = [any(column) for column in ratings]
    if (colours and any(rated)) or rated[0] != rated[1]:
        return False  # a card: `Ben Ott, 1850, white, 1-0`
    if all(rated) or not {*firsts}.isdisjoint(seconds):
        return True
    whole_names = all(" " in name for name in firsts + seconds)
    two_sided = any(map(results.both_sides, scores)) or "*" in scores
    return not cut_at_spaces and (two_sided or (not colours and (whole_names or any(days))))


def _is_title(row: Row) -> bool:
    """`Round 2`, but not `Round 2: 1850 win`."""
    return bool(round_heading(row)) and not (_card(row, "") or _game(row, ""))


def _card(row: Row, separator: str) -> list[str] | None:
    text = ("," if separator == "," else " ").join(row.filled)[:200]
    if is_bye(text):
        return ["", "bye", "", ""]
    found = _CARD_ROW.fullmatch(text)
    if found is None:
        return None
    name, rating, colour, result = found.groups("")
    if not colour and len(result) > 1 and meaning("owners", result) in SIDES:
        colour, result = result, ""
    if colour and not (meaning("colours", colour) or meaning("owners", colour) in SIDES):
        return None
    return [re.sub(", ?", ", ", name.strip(" ,;(–-")), rating, colour, result]


def _game(row: Row, separator: str) -> list[str] | None:
    text = f"{separator.strip()} ".join(row.filled)[:200]
    splits = [row.filled if row.filled[1:] else text.split(", ")]
    if found := _GAME_ROW.fullmatch(text):
        splits.insert(0, [*found.groups()])
    if len(row.filled) in (1, 3) and (found := _RESULT_BETWEEN.fullmatch(row.text[:200])):
        splits.insert(0, [*found.groups()])
    return next(filter(None, map(_by_shape, splits)), None)


def _game_in_words(row: Row, separator: str) -> list[str] | None:
    return _by_shape(row.text.split())


def _by_shape(cells: list[str]) -> list[str] | None:
    """The two names, their ratings and the result."""
    if len(cells) > 3 and results.both_sides(both := "-".join(cells[-2:])):
        cells = [*cells[:-2], both]
    elif cells and len(cells[-1]) > 2:
        cells = [*cells[:-1], _IN_WORDS.get(meaning("results", cells[-1]), cells[-1])]
    if not (found := _SHAPES.fullmatch("".join(map(_kind, cells[:8])))):
        return None
    cells, shape = cells[len(found[1]) :], found[2]
    names = [cell for cell, kind in zip(cells, shape, strict=True) if kind == "N"]
    ratings = [cell for cell, kind in zip(cells, shape, strict=True) if kind == "R"]
    if len(ratings) == 1:
        ratings.insert(shape.index("R") < shape.rindex("N"), "")
    return [*names, *(ratings or ["", ""]), cells[shape.rindex("S")]]


def _kind(cell: str) -> str:
    """The cell's letter in `_SHAPES`."""
    if cell == "*" or results.both_sides(cell) or results.tidy(cell) in ("0", "½", "1"):
        return "S"
    if cell.rstrip(".").isdecimal():
        return "R" if len(cell) in (3, 4) and "." not in cell else "#"
    lone_letter = len(cell) < 2 and cell.islower()
    return "?" if cell[:1].isdigit() or lone_letter else "N"
