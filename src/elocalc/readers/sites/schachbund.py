"""The German federation's pages: one player's games (Spielberichtsbogen), and those with none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Joined, Message
from elocalc.model.names import fold
from elocalc.readers.content import NoGamesError
from elocalc.readers.tables.grid import Row

_HEADINGS = "Runde Gegner Scoresheet DWZ Ergebnis We"  # as is
_TOP = 5000  # rows, most of which are the site's menu
# Brackets mark someone who is no member. Their rating counts like any other.
_RATING = r"\(?(?P<rating>\d{3,4})\)?(?P<index> ?- ?\d{1,3}(?![.,\d]))?"
_OWNER = re.compile(
    r"(?:Spielberichtsbogen |(?=[^/]+ / (?:DWZ|Eingangswertung) ))"
    rf"(?P<name>[^/]+?)(?: / (?:DWZ|Eingangswertung) {_RATING})?"
)
_END = re.compile(r"Turnierende:? ?(\S+)")
# `SC` is the link to the opponent's own page.
_GAME = re.compile(
    rf"(?P<round>\d{{1,3}}) (?P<name>\D*?)(?: ?\bSC)? ?(?:{_RATING} )?"
    r"(?P<result>[01](?:[.,][05]0?)?|[½+−–-])(?: (?:[01][.,]\d{1,3}|[01]))?"
)
_WHAT_TO_COPY = Message(
    "Open the tournament, and then the player's own page of games (Spielberichtsbogen). "
    "Copy all of that page."
)
_CARD = ({"turnier", "par", "gegn", "lstg"}, {"turniercode", "dwzalt", "dwzneu"})
_EVALUATION = {"spielername", "dwz", "alt", "lstg", "niveau"}


def as_cards(rows: list[Row]) -> list[Row]:
    """Each page's games as a card, with its player above it. The rest of the page is dropped."""
    starts = [at for at, row in enumerate(rows) if "Runde" in row.cells and row.text == _HEADINGS]
    cards: list[Row] = []
    for before, start in zip([0, *starts], starts, strict=False):
        cards += _card(rows[before:start], rows[start], rows[start + 1 :])
    return cards or rows


def _card(above: Sequence[Row], heading: Row, below: Sequence[Row]) -> Iterator[Row]:
    of_event: dict[str, str] = {}
    owner: list[Row] = []
    for place, row in enumerate(above):
        if row.text.startswith("Code:") and place:  # as is
            of_event["Turnier"] = above[place - 1].text  # as is
        elif end := _END.fullmatch(row.text):
            of_event["Datum"] = end[1]  # as is
        elif found := _OWNER.fullmatch(row.text):
            facts = (["Name", found["name"]], ["DWZ", _rating(found) or "0"])  # as is
            owner = [Row(row.line, cells, table=-1) for cells in facts]
    yield from owner
    yield replace(heading, cells=["Runde", "Gegner", "DWZ", "Ergebnis", *of_event])  # as is
    for row in below:
        if row.table != heading.table or not row.text[0].isdigit():
            return  # at the totals, after Σ
        game = _game(row)
        cells = [game["round"], game["name"], _rating(game), game["result"], *of_event.values()]
        yield replace(row, cells=cells)


def _game(row: Row) -> re.Match[str]:
    if found := _GAME.fullmatch(row.text[:200]):
        return found
    raise InputError(
        Message("{text} is not a game.", text=quote(row.text)),
        "file",
        line=row.line,
        advice=Message("Copy the whole page again."),
    )


def _rating(found: re.Match[str]) -> str:
    return (found["rating"] or "") + (found["index"] or "")


def without_games(rows: Sequence[Row]) -> NoGamesError | None:
    """A player's card and a tournament's evaluation have only each event's totals."""
    for row in rows[:_TOP]:
        text = row.text.lower()
        words = set(fold(text).split()) if "lstg" in text or "dwzalt" in text else set()
        if any(each <= words for each in _CARD):
            page = Message("This is a player's card (DWZ-Karteikarte) from schachbund.de.")
        elif words >= _EVALUATION:
            page = Message("This is an evaluation (Turnierauswertung) from schachbund.de.")
        else:
            continue
        cause = Joined(" ", [page, Message("It holds no games.")])
        return NoGamesError(cause, "file", line=row.line, advice=_WHAT_TO_COPY)
    return None
