"""Cells put in order once their roles are known, so that each holds one whole value."""

import re
from dataclasses import replace
from itertools import product

from elocalc.model.columns import DETAILS
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import is_bye, meaning
from elocalc.model.languages.phrases import NOTHING, read_remark
from elocalc.model.message import Message
from elocalc.readers import fields, ratings, results
from elocalc.readers.headings import SIDES, label
from elocalc.readers.results import parse_game_result
from elocalc.readers.tables.scores import is_outcome, is_score
from elocalc.readers.tables.sections import Section
from elocalc.systems.ratings import FIDE

_NAMES = ("white", "black", "winner", "loser", "opponent", "player")
_FIGURE = r"(?P<points>\d\d?(?:[.,][05]0?| ?½| 1/2)?|½|[.,]5)(?: ?/ ?\d\d?| ?[^\W\d]{1,6}\.?)?"
# `(2.5)`, `[2½ pts]`, and beside a rating `(2.0, 1850)` or `(1850 2.5)`.
_POINTS = re.compile(
    rf"[(\[] ?(?:(?P<before>\d{{3,4}})[,;/ ]+|unr\.? )?{_FIGURE}"
    r"(?:[,;/ ]+(?P<after>\d{3,4}))? ?[)\]]"
)
_SAMPLE = 50
_LONGEST_CODE = 4  # of a federation or a title, with its bracket
_PAIRING = re.compile(r"(\D.{0,99}?) (?:[-–—]|vs?\.?) (\D.{0,99})")
_RATED_NAME = re.compile(r"(.*[^\W\d]\.?),? ([12]\d{3})")


def tidy_cells(table: Section) -> None:
    _split_pairings(table)
    _drop_points(table)
    _split_ratings(table)
    _fill_from_starts(table)
    _seat_ratings(table)
    _take_remarks(table)
    _spell_titles(table)
    _join_names(table)
    _join_marks(table)
    _split_second_games(table)


def _split_second_games(table: Section) -> None:
    """A row's second game gets a row of its own, in which the players change colours."""
    if not table.has("second_result"):
        return
    table.check_widths()
    rows, columns = [], table.columns
    for row in table.rows:
        rows.append(row)
        result = table.get(row, "second_result")
        if table.is_remark(row) or not result.strip("-–—?. "):
            continue
        cells = row.cells + [""] * (table.width - len(row.cells))
        for role in ("colour", "time", "black_score"):
            if role in columns:
                cells[columns[role]] = ""
        if table.has("white"):
            result = _for_the_other_side(result)
            for (side, other), detail in product((SIDES, SIDES[::-1]), ("", *DETAILS)):
                if (role := f"{side}_{detail}".rstrip("_")) in columns:
                    cells[columns[role]] = table.get(row, role.replace(side, other))
        cells[columns["result"]] = result
        rows.append(replace(row, cells=cells))
    if table.has("white") and len(rows) > len(table.rows):
        table.findings.add("second_games", quote(table.get(table.heading, "second_result")))
    table.rows = rows


def _for_the_other_side(result: str) -> str:
    """`0-1` for `1-0`. A draw, and what is no result, stay as they are."""
    if not is_outcome(result):
        return result
    first, second = parse_game_result(result)
    second = second or first.opposite
    return result if first is second else f"{second.value}:{first.value}"


def _drop_points(table: Section) -> None:
    """Pairings give the score so far beside each name, but `(2)` may also mark a namesake."""
    roles = [role for role in _NAMES if table.has(role)]
    names = {name for role in roles for name in set(table.column(role, table.rows))}
    names = {name for name in names if name and not is_bye(name)}
    found = {name: each for name in names if (each := _POINTS.search(name))}
    bare = {name: " ".join(name.replace(each[0], " ").split()) for name, each in found.items()}
    if not found:
        return
    figures = {each["points"] for each in found.values()}
    if all(each.isdecimal() and each != "0" for each in figures):
        start_numbers = len(figures) == len(found) > len(set(bare.values()))
        if start_numbers or 2 * len(found) <= len(names):
            return
    for role, row in product(roles, table.rows):
        if each := found.get(name := table.get(row, role)):
            rating = each["before"] or each["after"]
            row.cells[table.columns[role]] = f"{bare[name]} ({rating})" if rating else bare[name]


def _split_pairings(table: Section) -> None:
    """`Ada Dov - Ben Ott` in one column, under any heading."""
    if not table.has("result") or table.has("opponent", "opponent_rating", "rating", *SIDES):
        return
    rows = [row.cells for row in table.rows[:_SAMPLE] if not table.is_remark(row)]
    others = {role: at for role, at in table.columns.items() if role != "player"}
    for at in sorted({*range(table.width)} - {*others.values()}):
        if 2 * sum(bool(_PAIRING.fullmatch("".join(row[at : at + 1]))) for row in rows) > len(rows):
            table.columns = others
            _split(table, at, _PAIRING, *SIDES)
            return


def _split_ratings(table: Section) -> None:
    """`Ada Dov 1850`, where the ratings have no column. `Player 1001` is a name."""
    for side in SIDES:
        if table.has(side) and not table.has(f"{side}_rating", f"{side}_id"):
            names = {table.get(row, side) for row in table.rows[:_SAMPLE]}
            bare = {found[1] for found in map(_RATED_NAME.fullmatch, names) if found}
            if len(bare) > 1 and 2 * len(bare) > len(names):
                _split(table, table.columns[side], _RATED_NAME, side, f"{side}_rating")


def _split(table: Section, at: int, pattern: re.Pattern[str], kept: str, new: str) -> None:
    """The second part of each cell goes to a new column."""
    table.columns[kept], last = at, _add_column(table, new, table.heading.cells[at])
    for row in table.rows:
        if found := pattern.fullmatch(row.cells[at]):
            row.cells[at], row.cells[last] = found.groups()


def _add_column(table: Section, role: str, heading: str) -> int:
    table.check_widths()
    width = table.columns[role] = table.width
    table.heading.cells = [*table.heading.cells, heading]
    for row in table.rows:
        row.cells = [*(row.cells + [""] * width)[:width], ""]
    return width


def _fill_from_starts(table: Section) -> None:
    """A missing rating becomes the one that the system starts from, marked with whose it is."""
    for role, at in table.starts.items():
        scale = label(table.heading.cells[at]).scale or FIDE.name
        for row in table.rows if table.has(role) else ():
            other = "".join(row.cells[at : at + 1])
            if any(map(str.isdigit, other)) and fields.is_no_rating(table.get(row, role)):
                row.cells += [""] * (table.columns[role] + 1 - len(row.cells))
                row.cells[table.columns[role]] = _marked(other, scale)


def _marked(text: str, scale: str) -> str:
    try:
        found = fields.marked_rating(text)
    except InputError:
        return text  # which is refused when its row is read
    return f"{found.rating} {scale.upper()}" if found.rating and not found.scale else text


def _seat_ratings(table: Section) -> None:
    """A player's own log names White and Black, but has `My rating` and `Opponent's rating`."""
    roles = [role for role in ("own_rating", "opponent_rating") if table.has(role)]
    if not (roles and table.rows and all(map(table.has, SIDES))):
        return
    pairs = [[table.get(row, side).casefold() for side in SIDES] for row in table.rows]
    owners = set.intersection(*[set(pair) for pair in pairs if all(pair)] or [set()])
    headings = [table.get(table.heading, role) for role in roles]
    if len(owners) != 1:
        raise InputError(
            Message(
                "The names do not show whose the ratings under {heading} are.",
                heading=quote(headings[0]),
            ),
            "file",
            line=table.heading.line,
            advice=Message("Use columns headed white_rating and black_rating."),
        )
    places = [_add_column(table, f"{side}_rating", " and ".join(headings)) for side in SIDES]
    for row, pair in zip(table.rows, pairs, strict=True):
        for at, name in zip(places, pair, strict=True):
            row.cells[at] = table.get(row, "own_rating" if name in owners else "opponent_rating")
    for role in roles:
        del table.columns[role]


def _take_remarks(table: Section) -> None:
    """`Lost on time`, `1-0 (blitz)` and `Ben Ott (no show)` each lose their remark to the row."""
    for role in ("result", *_NAMES) if table.has("result") and not table.has("winner") else ():
        if (at := table.columns.get(role)) is None:
            continue
        split = _remarked_result if role == "result" else _remarked_name
        texts = set(table.column(role, table.rows))
        parts = {text: found for text in texts if " " in text and (found := split(text))}
        for row in table.rows if parts else ():
            if found := parts.get(table.get(row, role)):
                row.cells[at], row.remark = found[0], f"{row.remark}, {found[1]}".lstrip(", ")


def _remarked_result(text: str) -> tuple[str, str] | None:
    """A result and a remark that does not overturn it, as that of `Won by Black` could."""
    words = text.split()
    if len(words) > 8 or is_score(text):
        return None
    rest, forfeit = results.without_forfeit(text)
    if forfeit and is_score(rest):
        return None  # the results' own way to mark a forfeit
    for size in range(len(words) - 1, 0, -1):
        result, remark = " ".join(words[:size]), " ".join(words[size:])
        aside = remark.startswith("(") or (remark.islower() and len(result) > 2)
        other = any(meaning("owners", word) or is_bye(word) for word in (result, *words[size:]))
        said = read_remark(remark) != NOTHING and result[0].isdigit()
        if is_score(result) and (said or (aside and not other)) and not remark[0].isdigit():
            return result, remark
    return None


def _remarked_name(text: str) -> tuple[str, str] | None:
    """A club's name stands in brackets too, so only a forfeit or a friendly is taken."""
    name, _, aside = text.partition(" (")
    said = read_remark(aside).verdict if len(aside) > _LONGEST_CODE else ""
    return (
        (name, aside.rstrip(")")) if said in ("forfeit", "friendly") and not is_bye(text) else None
    )


def _spell_titles(table: Section) -> None:
    """Papi's titles are told by all of them together."""
    places = [at for role, at in table.columns.items() if role.endswith("title")]
    cells = [(row, at) for row in table.rows for at in places if at < len(row.cells)]
    if ratings.are_papi_titles({row.cells[at] for row, at in cells}):
        for row, at in cells:
            row.cells[at] = ratings.from_papi(row.cells[at])


def _join_names(table: Section) -> None:
    """A surname and a given name in two columns become `Surname, Given`."""
    for role in [each for each in table.columns if each.endswith("given_name")]:
        name = role.removesuffix("given_name").rstrip("_") or "player"
        for row in table.rows if table.has(name) else ():
            given, surname = table.get(row, role), table.get(row, name)
            if given and surname and not surname.endswith(f", {given}"):
                row.cells[table.columns[name]] += f", {given}"


def _join_marks(table: Section) -> None:
    """French lists say beside each rating whether it is FIDE's, national or estimated."""
    taken = {at for role, at in table.columns.items() if role != "kind"}
    for role, at in table.columns.items():
        # On a card they may stand anywhere, in words.
        last = table.width if role == "opponent_rating" else at + 2
        for place in set(range(at + 1, last)) - taken if role.endswith("rating") else ():
            rows = [row.cells for row in table.rows if len(row.cells) > place]
            marks = {cells[place] for cells in rows} - {""}
            if are_marks(marks) and (place == at + 1 or "fide" in map(str.lower, marks)):
                for cells in (each for each in rows if each[at].isdecimal()):
                    cells[at] = f"{cells[at]} {cells[place]}".strip()


def are_marks(texts: set[str]) -> bool:
    """A column of `N` alone may as well say no."""
    kinds = map(fields.scale_of_mark, texts - {*"FNE"})
    return texts != {"N"} and all(kind not in ("", fields.UNKNOWN) for kind in kinds)
