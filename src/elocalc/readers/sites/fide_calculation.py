"""FIDE's page of one player's calculations, saved or pasted.

Pasting loses the columns, so each game is read from the figures that end its line.
"""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NoReturn

from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, on_line
from elocalc.model.game import Event, Game
from elocalc.model.message import Message
from elocalc.model.periods import MONTH, next_first_day
from elocalc.model.score import Score
from elocalc.model.tournament import Card, Player
from elocalc.readers import dates, fields
from elocalc.readers.content import Content
from elocalc.readers.tables import details
from elocalc.readers.tables.captions import DATE
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import placing_errors

_CHANGE = r"[-+−]?\d+(?:[.,]\d+)?"
_SCORED = rf"(?P<score>\d\d?(?:[.,][05]0?)?) (?P<games>\d\d?)(?: {_CHANGE} (?P<k>\d\d?) {_CHANGE})"
_OPPONENT = r"(?P<before>.*?) ?\b(?P<rating>\d{3,4}) ?(?P<capped>\*?)(?: (?P<fed>[A-Z]{3}))?"
_GAME = re.compile(f"{_OPPONENT} {_SCORED}?")
_FULL_GAME = re.compile(rf".*\b\d{{3,4}} ?\*? [A-Z]{{3}} {_SCORED}")
_SUMMARY = re.compile(rf"\d{{3,4}} (?:(?P<own>\d{{1,4}}) )?(?:\d{{3,4}} )?{_SCORED}?")
_HEADINGS = re.compile(r"Rc (?:R[opu] )+w n\b.*", re.IGNORECASE)
_RATING_HEADING = re.compile(r"\b(?:rating|rtg|elo)\b(?! diff)", re.IGNORECASE)
_POOL = re.compile(r"(standard|rapid|blitz) ratings?( [a-z]+ \d{4}|$)", re.IGNORECASE)
_PAGE_TEXT = re.compile(r"total change|\* ?rating difference", re.IGNORECASE)
_TITLES = re.compile(r"(.*?)((?:(?:^| )(?:w?[gmfc]|W?[GIFC]M))*)")
_NO_GAME = Message("FIDE's page has a game here, but this line does not.")
_LAYOUT = TableLayout(
    ("Rc", "Ro", "w", "K"),  # as is
    ("opponent_rating", "own_rating", "result", "k"),
)  # as is


@dataclass
class _Event:
    captions: list[str]
    summary: re.Match[str] | None = None
    line: int = 0
    month: str = ""  # of the list, as the page's title has it
    k: int | None = None
    games: list[Game] = field(default_factory=list)


def _is_calculation(rows: list[Row]) -> bool:
    """By its headings, or, where only some games were copied, by their lines."""
    texts = [row.text for row in rows[:500]]
    if any(map(_HEADINGS.fullmatch, texts)):
        return True
    other_headings = any(_RATING_HEADING.search(text) for text in texts[:4])
    return any(map(_FULL_GAME.fullmatch, texts[:4])) and not other_headings


def read(rows: list[Row]) -> Content | None:
    if not _is_calculation(rows):
        return None
    events, capped = [_Event([])], []
    pool, pools, month = "", set(), ""
    texts: list[str] = []  # since the last game
    for row in rows:
        text, event = row.text[:300], events[-1]
        with placing_errors(row):
            if _HEADINGS.fullmatch(text):
                events.append(_Event(texts, line=row.line, month=month))
                texts = []
            elif event.line and not (event.summary or event.games):
                event.summary = _SUMMARY.fullmatch(text) or _refuse(
                    Message("FIDE's page has the event's totals here, but this line does not.")
                )
            elif game := _GAME.fullmatch(text):
                event.games += _games(game, texts[-1] if texts else "", row.colour)
                event.k = details.k_factor(game["k"] or "")
                capped += [event.games[-1].name or on_line(row.line)] if game["capped"] else []
                texts = []
                pools.add(pool)
            elif title := _POOL.match(text):
                texts, pool, month = [], title[1].lower(), title[2]
            elif not _PAGE_TEXT.match(text):
                texts.append(text)
    if len(pools) > 1:
        raise InputError(
            Message("It mixes standard, rapid or blitz ratings."),
            "file",
            advice=Message("Give each on its own."),
        )
    last_day = max((day for event in events for day in _days(event)), default=None)
    found = tuple(_event(event, last_day) for event in events if event.games or event.line)
    notes = Note.listing(
        "capped_ratings",
        Message(
            "FIDE shows these opponents as 400 points from the player, and not at "
            "their true rating: {items}."
        ),
        capped,
    )
    own = tuple(event.rating for event in found for _ in event.games)
    player = Player("", found[-1].rating) if found and found[-1].rating else None
    card = Card(found, player, own if any(own) else (), "".join(pools))
    return Content(cards=[card], notes=notes, tables=[_LAYOUT])


def _games(line: re.Match[str], line_above: str, colour: str) -> list[Game]:
    """Older pages give two games against one opponent as one line."""
    before = _TITLES.fullmatch(line["before"]) or _refuse(_NO_GAME)
    halves, count = int(2 * Decimal(line["score"].replace(",", "."))), int(line["games"])
    if halves > 2 * count or not count:
        _refuse(_NO_GAME)
    scores = [Score.WIN] * (halves // 2) + [Score.DRAW] * (halves % 2) + [Score.LOSS] * count
    return [
        Game(
            fields.rating(line["rating"]),
            score,
            name=before[1] or line_above,
            federation=line["fed"] or "",
            title=fields.highest_title(before[2].split()),
            colour=colour,
        )
        for score in scores[:count]
    ]


def _days(event: _Event) -> list[date]:
    texts = (day for text in event.captions[-4:] for day in re.findall(DATE, text))
    return [day for text in texts if (day := dates.readings(text).get("ymd"))]


def _list(event: _Event, last_day: date | None) -> date | None:
    """A page is one list's: that of its title, or else the one after its last day."""
    titled = dates.readings(f"1{event.month}").get("dmy") if event.month else None
    if titled and all(day < titled for day in _days(event)[:1]):
        return titled
    return last_day and next_first_day(last_day, MONTH)


def _event(event: _Event, last_day: date | None) -> Event:
    summary = event.summary
    if event.line:
        score = sum(game.result.points or 0 for game in event.games)
        stated = summary and (int(summary["games"]), Decimal(summary["score"].replace(",", ".")))
        if stated != (len(event.games), score):
            raise InputError(
                Message(
                    "The games under these headings (score: {score} / {games}) do not add up "
                    "to the event's totals. Some are cut short or missing.",
                    score=score,
                    games=len(event.games),
                ),
                "file",
                line=event.line,
                advice=Message("Copy all of it again."),
            )
    undated = [text for text in event.captions[-4:] if not re.fullmatch(rf"(?:{DATE} ?)+", text)]
    return Event(
        event.games,
        on=next(iter(_days(event)), None),
        list=_list(event, last_day),
        rating=fields.rating(summary["own"] or "") if summary and summary["k"] else None,
        k=event.k,
        name=undated[-2:][0] if undated else "",  # the line above the place
    )


def _refuse(cause: Message) -> NoReturn:
    raise InputError(cause, "file", advice=Message("Copy it again."))
