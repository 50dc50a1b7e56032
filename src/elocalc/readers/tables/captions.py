"""What the text above a table says of the event, the round and the player."""

import re
from datetime import date

from elocalc.model.change import Note
from elocalc.model.columns import DETAILS
from elocalc.model.errors import InputError
from elocalc.model.languages import meaning
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.tournament import Player
from elocalc.readers import dates, fields, ratings
from elocalc.readers.games import Heading, round_number
from elocalc.readers.headings import column_name, label, scale_for
from elocalc.readers.tables import details
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.notes import Findings
from elocalc.systems.ratings import FIDE
from elocalc.systems.registry import find_system

DATE = r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?)\b"
_WORDED_DATE = r"\b\d\d?\.? (?:de )?[^\W\d]+\.? (?:de )?\d{4}|[^\W\d]{3,}\.? \d\d?, \d{4}"
_MONTH = r"\b[^\W\d]{3,}\.? \d{4}"
_TWO_DATES = re.compile(rf"({DATE}) ?(?:[-–,]|[^\W\d]{{1,3}})? ?({DATE})")
_START = re.compile(rf"\bStart: ?({DATE})")
_ROUND = re.compile(
    r"(?:pairings? (?:of |for )?)?([^\W\d]{2,9})\.? ?(\d{1,3})\b|(\d{1,3})\S{0,3} ?([^\W\d]{3,9})",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"chess-results|last update|cross ?table|ranking|standings|^sep=|^note:|^#", re.IGNORECASE
)
_FIDE_REPORT = re.compile(r"(.+?) \[\d+\] \(([A-Z]{3})\b.*")
_FIGURE = re.compile(r"(?<=[^\W\d])\.?( ?[=:] ?| )(\d{1,3})\b(?![-/:]|[.,]\d)")
_FIDE_KS = ("10", "20", "40")
_OWN_RATING = re.compile(r"\d+(?: ?[-–] ?\d{1,3})?")


def event_heading(captions: list[Row]) -> tuple[Heading, date | None, list[Note]]:
    """The event, its last day, and any doubt about its dates."""
    labelled = _labelled(captions)
    first = sorted(captions, key=lambda row: not row.prominent)
    texts = [row.text for row in first if not _is_of_a_player(row)]
    if texts and texts[0].startswith("Logged on") and "FIDE" in texts:  # as is
        texts = texts[texts.index("FIDE") + 1 :]  # all of a Chess-Results page, after its menu
    name = next((text for text in texts if not _NOT_A_NAME.search(text)), "")
    host = re.search(r"\b[A-Z]{3}\b", labelled.get("federation", ""))
    if report := next(filter(None, map(_FIDE_REPORT.fullmatch, texts)), None):
        name, host = report[1], re.match("...", report[2])
    kind = labelled.get("tournament type", "").lower()  # as is
    days, notes = _days(captions, labelled)
    heading = Heading(
        "" if _round(name) else name,
        next((text for name, text in labelled.items() if _is_control(name)), ""),
        start=min(days, default=None),
        rounds=round_number(labelled.get("number of rounds", "")),  # as is
        federation=host[0] if host else "",
        round_robin=True if "robin" in kind else False if "swiss" in kind else None,
    )
    return heading, max(days) if len(days) > 1 else None, notes


def _is_of_a_player(row: Row) -> bool:
    return len(row.filled) == 2 and column_name(row.filled[0]) in ("player", *DETAILS)


def round_heading(row: Row) -> tuple[str, str] | None:
    """The number and date in a line such as `Round 3 on 2026/01/12 at 14:00`."""
    number = _round(row.text) or (_closing_round(row.text) if len(row.filled) == 1 else "")
    return (number, date_in(row.text)) if number else None


def _closing_round(text: str) -> str:
    """That of `Paarungen der 2. Runde`, but none in `Standings after round 2`."""
    words = text.split()[-8:]
    after = any(meaning("qualifiers", word) == "after" for word in words)
    return "" if after else _round(" ".join(words[-2:]))


def date_in(text: str) -> str:
    """The first day, or else month, in a line such as `Harbour Open, March 2026`."""
    found = (each for form in (DATE, _WORDED_DATE, _MONTH) for each in re.findall(form, text))
    return next(filter(dates.is_date, found), "")


def labels_the_event(text: str) -> bool:
    """Whether this stands before an event's name or its kind, as `Tournament:` does."""
    return column_name(text.rstrip(": ")) in ("event", "kind", "year")


def _round(text: str) -> str:
    found = _ROUND.match(text)
    return found[2] or found[3] if found and column_name(found[1] or found[4]) == "round" else ""


def _is_control(name: str) -> bool:
    """`Time control (Standard)`, `Bedenkzeit`."""
    words = name.split()
    return any(column_name(" ".join(words[:size])) == "time_control" for size in (1, 2, 3))


def card_owner(captions: list[Row], system: str) -> Player | None:
    """The player whom a card belongs to, as Vega and Chess-Results name them above it."""
    stated = _labelled(captions)
    # What is FIDE's, such as an ID, comes last and so wins.
    facts = {
        column_name(name): text
        for scale in ("", FIDE.name)
        for name, text in stated.items()
        if label(name).scale == scale
    }
    if "player" not in facts:
        return None
    name, titled, in_name = ratings.split_name(facts["player"])
    own = _own_rating(stated, in_name, system)
    return Player(
        name,
        own.rating,
        fields.player_id(facts.get("id", "")),
        fields.title(facts.get("title", "")) or titled,
        fields.federation(facts.get("federation", "")),
        fields.birth_year(facts.get("born", "")),
        details.k_factor(facts.get("k", "")),
        index=own.index,
    )


def _own_rating(stated: dict[str, str], in_name: str, system: str) -> fields.MarkedRating:
    """The system's among the labelled ratings, else the one that it starts from."""
    wanted = find_system(system or None).ratings
    found = [
        (scale_for(wanted, name), column_name(name) == "own_rating", text)
        for name, text in stated.items()
        if column_name(name) in ("own_rating", "rating") and _OWN_RATING.fullmatch(text)
    ]
    found.sort(key=lambda each: (wanted.merit(each[0]), each[1]))
    fit = [("", text) for scale, _, text in found if wanted.takes(scale)][-1:] or [("", in_name)]
    starts = [(scale, text) for scale, _, text in found if wanted.starts_from(scale)]
    read = (ratings.system_rating(t, "", "rating", system, Findings(), s) for s, t in fit + starts)
    return next((each for each in read if each.rating), fields.MarkedRating(None))


def stated_k(text: str) -> int | None:
    """The one K in a line such as `Ada Dov (1800), K=40`. `K 12` is a school's age group."""
    found = set()
    for figure in _FIGURE.finditer(text[:200]):
        words = re.findall(r"[^\W\d]+", text[: figure.start()])
        named = any(meaning("headings", "".join(words[-size:])) == "k" for size in (1, 2))
        if named and (figure[1].strip() or figure[2] in _FIDE_KS):
            found.add(figure[2])
    return details.k_factor(found.pop()) if len(found) == 1 else None


def _labelled(captions: list[Row]) -> dict[str, str]:
    """`Date: 2026/01/10`, or the same in two cells."""
    found = {}
    for row in captions:
        parts = row.filled if len(row.filled) == 2 else row.text.split(":", 1)
        if len(parts) == 2 and "+" not in parts[0]:  # `FIDE rtg +/-` is not a rating
            found[fold(parts[0])] = parts[1].strip()
    return found


def _unreadable(line: int | None) -> Message:
    return Message("The date on line {line} cannot be read, and is not used.", line=line)


def _is_start(name: str) -> bool:
    said = label(name.removesuffix("s"))
    return name == "start" or (said.role == "date" and "after" not in said.qualifiers)


def _days(captions: list[Row], labelled: dict[str, str]) -> tuple[list[date], list[Note]]:
    stated = next((text for name, text in labelled.items() if _is_start(name)), "")
    for row in captions:
        text = row.text
        written = re.findall(DATE, stated) if stated in text else []
        if not written and (found := _TWO_DATES.search(text) or _START.search(text)):
            written = [*found.groups()]
        if written:
            try:
                days, notes = dates.read_days(dict.fromkeys(written, row.line))
            except InputError as error:
                return [], [Note("unreadable_date", _unreadable(error.line))]
            return [days[each] for each in written if each in days], notes
    return [], []
