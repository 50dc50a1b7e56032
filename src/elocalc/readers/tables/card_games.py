"""Several players' cards as one list of games. A game on two cards is one, and they must agree."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from elocalc.model.change import Note
from elocalc.model.errors import InputError, on_line, quote
from elocalc.model.identity import name_key
from elocalc.model.languages import is_bye
from elocalc.model.message import Message
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers.content import Content
from elocalc.readers.games import GameRecord, round_number
from elocalc.readers.tables.card import CardRow
from elocalc.readers.tables.details import named_player
from elocalc.readers.tables.notes import Findings
from elocalc.readers.tables.titles import is_about_games

_START_NUMBER = re.compile(
    r"^(?:(?:#|[Nn][or°º]?\.?) ?=? ?)?\d{1,3}[.):]? (?=\D)"
)  # `No. 3 Ada Dov`


def name_owners(rows: list[CardRow], wanted: str, findings: Findings) -> None:
    """Cards that stand under lines of text are several players' if those lines name players:
    an opponent on another card, or the one who is `wanted`."""
    cards: dict[tuple[str, ...], list[CardRow]] = defaultdict(list)
    for row in rows:
        if not row.owner.name:
            cards[row.above].append(row)
    known = {row.owner.name: row.owner for row in rows if row.owner.name}
    if len(cards) + len(known) < 2:
        return
    players = {frozenset(fold(row.opponent.name).split()): row.opponent for row in rows}
    by_word: dict[str, list[frozenset[str]]] = defaultdict(list)
    for words in players:
        by_word[max(words, default="")].append(words)
    owners: dict[tuple[str, ...], Player] = {}
    for above, own in cards.items():
        met = {row.opponent.name for row in own}
        for text in above:
            said = set(fold(text).split())
            named = [each for word in said for each in by_word[word] if each <= said]
            named = [each for each in named if players[each].name not in met]
            if named and not is_bye(text):
                owners.setdefault(above, players[max(named, key=len)])
            elif wanted and set(fold(wanted).split()) <= said:
                owners.setdefault(above, named_player(text.rpartition(":")[2].strip()))
    titles = {above: next(filter(None, above), "") for above in cards}
    if len(owners) < len(cards) and (not owners or (len({*owners.values()}) == 1 and not wanted)):
        for title in titles.values():
            if title and not is_about_games(title):
                findings.add("tables_joined", quote(title))
        for name in known if len(known) == 1 else ():  # named once, above the first table
            for row in rows:
                row.owner = replace(row.owner, name=name)
        return
    captions = {text for above in cards for text in above}
    for above, own in cards.items():
        owner = owners.get(above) or named_player(_START_NUMBER.sub("", titles[above]))
        if above not in owners:
            findings.add("cards_apart", quote(titles[above]))
        for row in own:
            row.owner = replace(row.owner.completed(owner), name=owner.name)
            if row.heading.name in captions:
                row.heading = replace(row.heading, name="")


def card_games(rows: list[CardRow]) -> Content:
    owners: dict[str, dict[object, Player]] = defaultdict(dict)
    for row in rows:
        if not row.owner.name or not row.opponent.name:
            message = Message("A player's name is missing. Fill it in, or write bye.")
            raise InputError(message, "file", line=row.line)
        owners[row.owner.name].setdefault(row.owner.rating, row.owner)
    waiting: dict[object, deque[tuple[CardRow, GameRecord]]] = defaultdict(deque)
    records, mirrored = [], 0
    keys = {name: name_key(name) for row in rows for name in (row.owner.name, row.opponent.name)}
    for row, game in zip(rows, _occasions(rows), strict=True):
        own, other = keys[row.owner.name], keys[row.opponent.name]
        if own != other and (earlier := waiting.get((game, other, own))):
            _confirm(*earlier.popleft(), row)
            mirrored += 1
            continue
        records.append(_record(row, _in_full(row.opponent, owners.get(row.opponent.name, {}))))
        if not is_bye(row.opponent.name):
            waiting[game, own, other].append((row, records[-1]))
    single = sorted(row.line for queue in waiting.values() for row, _ in queue)
    notes = Note.listing(
        "one_sided_games",
        Message(
            "These games are missing from the opponent's card, so the file may be cut "
            "short: {items}."
        ),
        [on_line(line) for line in single] if mirrored else [],
    )
    records.sort(key=lambda record: (len(record.round), record.round))
    return Content(records=records, notes=notes)


def _occasions(rows: list[CardRow]) -> Iterator[tuple[object, object]]:
    """What tells two players' games apart: only that which every card gives."""
    events = [row.heading.name.casefold() for row in rows]
    rounds = [round_number(row.round) or row.round for row in rows]
    days = [row.on for row in rows]
    nothing = [None] * len(rows)
    when = rounds if all(rounds) else days if all(days) else nothing
    return zip(events if all(events) else nothing, when, strict=True)


def _in_full(opponent: Player, namesakes: dict[object, Player]) -> Player:
    """The opponent's own card has their ID and other details."""
    if opponent.rating in namesakes:
        return namesakes[opponent.rating]
    if len(namesakes) == 1 and opponent.rating is None:
        return next(iter(namesakes.values()))
    return opponent


def _record(row: CardRow, opponent: Player) -> GameRecord:
    record = GameRecord(
        row.line, row.heading, row.owner, opponent, (row.result, None), row.round, row.on
    )
    record.time, record.source = row.time, row.sheet
    if row.colour == "black" and not is_bye(opponent.name):
        return replace(record, white=opponent, black=row.owner, outcome=(row.result.opposite, None))
    return replace(record, coloured=bool(row.colour))


def _confirm(first: CardRow, record: GameRecord, second: CardRow) -> None:
    """The second card gives what the first left out of its owner, such as the rating that day."""
    record.round, record.on = record.round or second.round, record.on or second.on
    if first.opponent.rating is None:
        side = "black" if record.white is first.owner else "white"
        setattr(record, side, second.owner)
    if first.owner.rating is None:
        side = "white" if record.white is first.owner else "black"
        setattr(record, side, first.owner.completed(second.opponent))
    if first.result is second.result is Score.FORFEIT_LOSS:
        record.outcome = (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS)
    elif second.result is not first.result.opposite:
        raise InputError(
            Message(
                "The two sides disagree on a result: '{result}' for {name}, but "
                "'{other_result}' for {other} on line {line}.",
                result=second.result.label,
                name=second.owner.name,
                other_result=first.result.label,
                other=first.owner.name,
                line=first.line,
            ),
            "file",
            line=second.line,
            advice=Message("Correct one of them."),
        )
