"""Rows typed without headings: `1850 win`, `Rossi, Ada, 1850, 1` or `Ada, Ben, 1-0`."""

import re
from collections.abc import Mapping
from itertools import chain

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.readers import fields, results
from elocalc.readers.headings import SIDES, named_roles, position
from elocalc.readers.tables.captions import round_heading
from elocalc.readers.tables.grid import Row, Sheet
from elocalc.readers.tables.scores import is_score
from elocalc.readers.tables.sections import Section

_GAP = r"[\s,;:|]+"
# In `2010 - 1` the dash only sets the result apart. In `2010 -` it is the result.
_DASH = r"\s+(?:[-–—=]>?|→)\s+|[-–—](?=[01½]\S*$)"
_CARD_ROW = re.compile(
    r"(?:\d\d?[.)]?[\s,;]+)?(?P<name>[^\W\d].*?[\s,;(–-]+)??"
    r"(?P<rating>\d{3,4}(?:/\d+| ?[NEF](?=[\s,;]+\S))?|[1-3],\d{3}|unrated|bye)\)?"
    rf"(?:(?:{_DASH}|{_GAP})(?P<colour>[^\W\d½]+)(?={_GAP}\S|$))??"
    rf"(?:(?:{_DASH}|{_GAP})(?P<result>[^\W\d]+|[01½=+?*.-][^a-z]{{0,9}}))?",
    re.IGNORECASE,
)
_GAME_ROW = re.compile(r"(\S.*?) (?:[-–]|vs?\.?) (.+?)[:;,]? +([01½+-] ?\S{1,5} ?\S{1,3}|\*)")
_RESULT_BETWEEN = re.compile(r"(\D.*?) ((?:[01½+-]|1/2) ?[-–:/] ?(?:[01½+-]|1/2)) (\D.*)")
_AS_AN_ARGUMENT = re.compile(r"\d{3,4}:\S{1,4}")
_CARD = ("opponent", "opponent_rating", "colour", "result")
_GAMES = (*SIDES, "result")


def unheaded_section(sheet: Sheet, named: Mapping[str, str], system: str) -> Section | None:
    """None unless most rows have one of these shapes. Its columns go by their positions."""
    titles, others = list[Row](), list[Row]()
    for row in chain.from_iterable(map(_one_game_each, sheet.rows)):
        (titles if len(row.text) < 40 and not row.filled[1:] and _is_title(row) else others).append(
            row
        )
    for roles, split in ((_GAMES, _game), (_CARD, _card)):
        rows = [(row, split(row, sheet.separator)) for row in others]
        fitting = [Row(row.line, cells) for row, cells in rows if cells]
        if not any(row.cells[-1] for row in fitting) or 2 * len(fitting) < len(rows):
            continue
        if sheet.name and not any(is_score(row.cells[-1]) for row in fitting if row.cells[-1]):
            continue  # a workbook's sheet of remarks, such as `Exported 2026-02-06`
        for row in fitting if roles is _CARD and any(row.cells[2] for row in fitting) else ():
            if row.cells[1].endswith(" N") and not row.cells[2]:  # Noirs, and not national
                row.cells[1:3] = row.cells[1].split()
        kept = [at for at, role in enumerate(roles) if any(row.cells[at] for row in fitting)]
        for row in fitting:
            row.cells = [row.cells[at] for at in kept]
        section = Section([], Row(0, [""] * len(kept)), {}, rows=fitting, system=system)
        usual = {roles[at]: f"#{place}" for place, at in enumerate(kept, 1)}
        taken = {position(heading) for _, heading in named_roles(named)}
        section.find_roles({k: v for k, v in usual.items() if position(v) not in taken} | {**named})
        for row in (row for row, cells in rows if not cells):
            if row.line > fitting[0].line and any(map(str.isdigit, row.text)):
                raise InputError(
                    f"{quote(row.text)} is not a game like the other lines. Write it the same "
                    f"way, or add a first line of headings, such as {', '.join(roles)}.",
                    "file",
                    line=row.line,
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
    found = _GAME_ROW.fullmatch(f"{separator.strip()} ".join(row.filled)[:200])
    cells = list(found.groups()) if found else row.filled
    if between := _RESULT_BETWEEN.fullmatch(" ".join(row.filled)[:200]):
        cells = list(between.group(1, 3, 2)) if len(row.filled) in (1, 3) else cells
    if len(cells) == 1:
        cells = [each.strip() for each in cells[0].split(", ")]
    if len(cells) != len(_GAMES) or any(
        cell[0].isdigit() or (len(cell) < 2 and cell.islower()) for cell in cells[:2]
    ):
        return None
    return cells if cells[2] == "*" or results.both_sides(cells[2]) else None
