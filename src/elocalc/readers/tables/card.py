"""Cards: a row has an opponent and a result. Several players' cards make a tournament."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import pairwise

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, on_line, quote
from elocalc.model.game import Event, Game
from elocalc.model.languages import is_bye
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Card, Player
from elocalc.readers import dates, results, years
from elocalc.readers.content import Content
from elocalc.readers.games import Heading, round_number
from elocalc.readers.headings import label
from elocalc.readers.options import Options
from elocalc.readers.tables import captions, details, totals
from elocalc.readers.tables.card_results import CardResults
from elocalc.readers.tables.game_rows import pass_over, whole_rows
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.row_context import RowContext
from elocalc.readers.tables.scores import halves
from elocalc.readers.tables.sections import Section
from elocalc.readers.tables.whose_results import (
    OwnGame,
    ratings_doubt_white,
    side_by_other_cells,
    stated_side,
    whose_question,
)
from elocalc.systems.fide.time_controls import SPEEDS
from elocalc.systems.registry import find_system

_RATED_NAME = re.compile(r"(.*[^\s,–-])[\s,–-]+(\d{3,4})")
_MOST_TOTALS = 5  # rows below a card that only their figures give away
_OF_A_GAME = ("opponent", "date", "round", "colour")


@dataclass(slots=True)
class CardRow:
    """One game from the side of the card's owner, who has no name if the file gives none."""

    line: int
    heading: Heading
    owner: Player
    opponent: Player
    result: Score
    colour: str
    round: str
    on: date | None
    deviation: Number | None
    time: str = ""
    sheet: str = ""
    above: tuple[str, ...] = ()  # the lines of text that head it, the nearest first


def is_card(section: Section) -> bool:
    if section.has("opponent", "opponent_rating"):
        return section.has("result") or not section.has("player")
    if section.has("white", "black") or not section.heading.line:
        return False
    if not section.has("player", "rating"):
        return False
    if section.has("round", "colour"):
        return section.has("result", "points")
    # Standings and rating lists have a `Score` too, beside a rank or an old and a new rating.
    staged = [label(each).qualifiers for each in section.heading.cells]
    listed = section.has("rank") or any("before" in each for each in staged)
    scores = (
        halves(section.get(row, "result")) for row in section.rows if not section.is_remark(row)
    )
    return section.has("result") and not listed and all((each or 0) <= 2 for each in scores)


def card_rows(
    section: Section, event: Heading, owner: Player | None, options: Options
) -> tuple[list[CardRow], list[Note]]:
    rows, above = [], {}
    texts = (*(row.text for row in section.captions[:-7:-1]), section.sheet)
    for row in whole_rows(section, options.bad_rows):
        if _is_empty(section, row):
            section.skipped.append(row)
            texts = (row.text,) if len(row.filled) == 1 else texts
        else:
            rows.append(row)
            above[id(row)] = texts
    fewest = max(2, len(rows) - _MOST_TOTALS)
    while len(rows) > fewest and _sums_up(section, rows):
        section.skipped.append(rows.pop())
    context = RowContext(section, event, rows)
    scores = CardResults(section, rows, options.colour)
    found, read = [], []
    stated_k, k = cache(captions.stated_k), None
    for row in rows:
        try:
            k = next(filter(None, map(stated_k, above[id(row)])), k)
            opponent, deviation = _opponent(section, row)
            result, colour = scores.read(row, has_opponent=opponent.rating is not None)
            nobody = not (opponent.name or section.get(row, "opponent_rating"))
            if is_bye(opponent.name) or (nobody and result.points is None and result != "?"):
                opponent, result = Player("bye"), results.as_bye(result)
            own = _owner(section, row, owner or Player(""))
            own = replace(own, k=k) if k and not own.k else own
            result, heading, number, on, time = context.of(row, result)
        except InputError as error:
            pass_over(section, row, error, options.bad_rows)
            continue
        # FIDE's reports write the date after the round's number, not always truly.
        day = section.get(row, "round").partition(" ")[2]
        if day and (stated := dates.readings(day).get("ymd")) and stated >= (event.start or stated):
            on = stated
        game = CardRow(row.line, heading, own, opponent, result, colour, number, on, deviation)
        game.time, game.sheet, game.above = time, section.sheet, above[id(row)]
        found.append(game)
        read.append(row)
    _turn_own_scores(section, scores, read, found)
    return found, context.notes


def _turn_own_scores(
    section: Section, scores: CardResults, rows: list[Row], found: list[CardRow]
) -> None:
    """Some players write `1-0` for their own win with Black."""
    side = stated_side(section)
    if side or len({game.owner.name for game in found}) > 1:
        return
    games, turned = [], []
    pairs = sorted(zip(rows, found, strict=True), key=lambda pair: pair[1].on or date.min)
    for row, game in pairs:
        if (points := game.result.points) is not None:
            own, other = game.owner.rating, game.opponent.rating
            either = game.colour == "black" and scores.is_by_colour(row)
            games.append(
                OwnGame(row, own, other, float(points), float(1 - points if either else points))
            )
            turned += [game] if either else []
    side = side_by_other_cells(section, games)
    if not side and ratings_doubt_white(games):
        raise whose_question(section, games)
    for game in turned if side == "own" else ():
        game.result = game.result.opposite


def as_card(rows: list[CardRow], options: Options) -> Content:
    rows, pool, notes = _one_pool(rows, options)
    events: dict[str, list[CardRow]] = defaultdict(list)
    for row in rows:
        events[row.heading.name].append(row)
    own = tuple(row.owner.rating for games in events.values() for row in games)
    ks = tuple(row.owner.k for games in events.values() for row in games)
    first = _earliest(rows).owner
    card = Card(
        tuple(_event(games, several=len(events) > 1) for games in events.values()),
        None if first == Player("") else first,
        own if any(own) else (),
        pool,
        ks if any(ks) else (),
    )
    text = Message(
        "The rounds start again here, but all the games are read as one player's: {items}."
    )
    again = [
        on_line(row.line)
        for above, row in pairwise(rows)
        if (row.above, row.heading.name, row.on) == (above.above, above.heading.name, above.on)
        and round_number(row.round) == 1 < (round_number(above.round) or 0)
    ]
    undated = (
        games[0].heading.tournament() for games in events.values() if not _earliest(games).on
    )
    notes += [note for each in undated for note in each.notes]
    return Content(cards=[card], notes=notes + Note.listing("rounds_restart", text, again))


def _one_pool(rows: list[CardRow], options: Options) -> tuple[list[CardRow], str, list[Note]]:
    """The games that the system rates together, their speed, and the notes on the rest."""
    rule = find_system(options.system or None).speeds
    rule = rule and rule._replace(own=options.speed or rule.own)
    events = {heading: heading.tournament() for heading in {row.heading for row in rows}}
    speeds = [(rule or SPEEDS).of(events[row.heading]) for row in rows]
    reasons = [(rule or SPEEDS).never_rated(events[row.heading]) for row in rows]
    counts = Counter(speed for speed, why in zip(speeds, reasons, strict=True) if not why)
    # Beside games that state a faster speed, one that states none is most likely standard.
    if "" in counts and len(counts) > 1:
        counts["standard"] += counts.pop("")
        speeds = [each or "standard" for each in speeds]
    ours = [each for each in counts if rule and rule.fits(each)]
    ours = ours or [each for each, _ in counts.most_common(1)]
    reasons = [
        why or "other_pool" * (s not in ours) for s, why in zip(speeds, reasons, strict=True)
    ]
    pool = ours[0] if ours else ""
    items = [on_line(row.line) for row, why in zip(rows, reasons, strict=True) if why]
    if rule is None:
        text = Message(
            "These games are friendlies, or of another speed or kind of chess, but "
            "they count too: {items}."
        )
        return rows, "" if items else pool, Note.listing("mixed_time_controls", text, items)
    kept = [row for row, why in zip(rows, reasons, strict=True) if not why]
    kept = kept or [replace(row, result=Score.NOT_RATED) for row in rows]
    text = Message(
        "These games are left out, because they are friendlies, or of another "
        "speed or kind of chess: {items}."
    )
    return kept, pool, Note.listing("mixed_time_controls", text, items)


def _event(rows: list[CardRow], *, several: bool) -> Event:
    first = _earliest(rows)
    games = [
        Game(
            row.opponent.rating,
            row.result,
            deviation=row.deviation,
            name="" if is_bye(row.opponent.name) else row.opponent.name,
            federation=row.opponent.federation,
            title=row.opponent.title,
            colour=row.colour,
            round=round_number(row.round),
            on=row.on,
        )
        for row in rows
    ]
    return Event(
        games,
        on=first.heading.start or first.on or first.heading.tournament().rough_day,
        rating=first.owner.rating if several else None,
        k=first.owner.k,
        name=first.heading.name,
    )


def _earliest(rows: list[CardRow]) -> CardRow:
    return min(rows, key=lambda row: row.on or date.max)


def _is_empty(section: Section, row: Row) -> bool:
    names = ("opponent", "opponent_rating", "player", "own_rating", "result")
    if section.is_remark(row) or not any(section.get(row, name) for name in names):
        return True
    if years.read_years(row.text) and not section.get(row, "opponent_rating"):
        return True  # the year of the games under it
    if len(row.filled) == 2 and totals.is_statistic(row.filled[0]):
        return True
    name = section.get(row, "opponent")
    # Media is a surname too, but then the row has its date or round.
    if any(section.get(row, role) for role in ("date", "round", "colour")):
        return " " in name and totals.is_totals(name)
    return totals.is_totals(name) or (totals.is_summary(name) and not is_bye(name))


def _sums_up(section: Section, rows: list[Row]) -> bool:
    """Whether the last row has the others' totals, under a label that is not known, or none.

    A game can have those figures by chance, so a row that looks like one stays, with a note.
    """
    *above, last = rows
    name = section.get(last, "opponent")
    first = name or last.filled[0]
    rating, result = section.get(last, "opponent_rating"), section.get(last, "result")
    mean, total = (
        totals.sums_up(section.get(last, role), [section.get(row, role) for row in above])
        for role in ("opponent_rating", "result")
    )
    lacking = any(
        not section.get(last, role) and all(section.get(row, role) for row in above)
        for role in _OF_A_GAME
    )
    if "," not in first and (totals.speaks_of_totals(first) or totals.is_statistic(first)):
        return lacking or mean or (total and not rating)
    if mean and ((halves(result) or 0) > 2 or (totals.is_prose(name) and (total or not result))):
        return True
    if not ((mean or not rating) and (total or not result) and (mean or total)):
        return False
    fractional = mean and not result and not rating.isdecimal()
    if (halves(result) or 0) > 2 or fractional or (lacking and total and (mean or not name)):
        return True
    if mean and total and name:
        section.findings.add(
            "possible_totals", Joined(", ", [section.place(last), quote(last.text)])
        )
    return False


def _opponent(section: Section, row: Row) -> tuple[Player, Number | None]:
    """The opponent and their deviation."""
    name, written = section.get(row, "opponent"), section.get(row, "opponent_rating")
    if not section.has("opponent_rating") and (both := _RATED_NAME.fullmatch(name)):
        name, written = both.groups()
    rating, deviation = values.split_deviation(written)
    if is_bye(name) or is_bye(str(rating)):
        return Player("bye"), None
    opponent = details.player(section, row, name, "opponent_", str(rating))
    deviation = deviation or section.get(row, "deviation")
    return opponent, values.parse_deviation(deviation) if deviation else None


def _owner(section: Section, row: Row, known: Player) -> Player:
    name, rating = section.get(row, "player"), section.get(row, "own_rating")
    own = details.player(section, row, name, "", rating)
    return own if own.name else replace(own.completed(known), name=known.name)
