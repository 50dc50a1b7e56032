"""Rows that give each player's rounds, as in TRF and crosstables, joined into games.

Every game stands in two rows, and they must agree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.languages import is_bye
from elocalc.model.message import Message, listed
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.results import as_bye
from elocalc.readers.tables.notes import Findings

# The opponent's number (0 for none), own colour ("w", "b" or ""), and own result.
Entry = tuple[int, str, Score]

_OPPOSITES = {score: score.opposite for score in Score}
_FORFEITS = {Score.FORFEIT_WIN, Score.FORFEIT_LOSS}
_UNRATED = {*_FORFEITS, Score.NOT_RATED}
# An arbiter can award these, but a slip of the finger gives them too.
_PENALTIES = {(Score.LOSS, Score.LOSS), (Score.DRAW, Score.LOSS), (Score.LOSS, Score.DRAW)}


@dataclass(slots=True)
class Seat:
    """One player's row."""

    number: int
    player: Player
    line: int
    entries: list[Entry | None]
    adds_up: bool = False  # the row's own total confirms its results
    title: str = ""  # as written


def pair_up(
    seats: Sequence[Seat], days: Mapping[int, date], *, numbered: bool = True
) -> tuple[tuple[Pairing, ...], list[Note]]:
    """The games, round by round. Without `numbered`, the columns are not the rounds played."""
    indexes = _indexes(seats)
    pairings, penalised, same_colour, unplayed, findings = [], [], [], [], Findings()
    for column in range(max((len(seat.entries) for seat in seats), default=0)):
        number, day = column + 1 if numbered else None, days.get(column + 1)
        entries = [seat.entries[column] if column < len(seat.entries) else None for seat in seats]
        unplayed += _complete_forfeits(seats, entries, indexes)
        for index, entry in enumerate(entries):
            if entry is None:
                continue
            seat = seats[index]
            opponent, colour, result = entry
            if not opponent:
                pairings.append(Pairing(index, None, result, number, day, line=seat.line))
                continue
            other = indexes.get(opponent, index)
            reply = entries[other]
            if other == index or reply is None or reply[0] != seat.number:
                raise _unanswered(seat, opponent, None if other == index else seats[other], number)
            if other < index:
                continue
            _, their_colour, theirs = reply
            if not numbered and result is theirs is Score.LOSS:  # as 0-0 in a list of games
                _check_penalty(seat, result, seats[other], theirs, number)
                result = theirs = Score.FORFEIT_LOSS
                findings.add("double_forfeits", _both(seat, seats[other]))
            mirrored = theirs is _OPPOSITES[result]
            if not mirrored and not {result, theirs} <= _UNRATED:
                _check_penalty(seat, result, seats[other], theirs, number)
                penalised.append(_both(seat, seats[other]))
            if colour and colour == their_colour:
                same_colour.append(
                    Message("lines {one} and {other}", one=seat.line, other=seats[other].line)
                )
            if colour == "b" or (their_colour == "w" and not colour):
                index, other, result, theirs = other, index, theirs, result
            pairings.append(
                Pairing(
                    index,
                    other,
                    result,
                    number,
                    day,
                    None if mirrored else theirs,
                    colour != their_colour,
                    line=seats[index].line,
                )
            )
    notes = Note.listing(
        "unusual_results",
        Message(
            "The two scores in these games add up to less than one point. They are "
            "rated as the file has them: {items}."
        ),
        penalised,
    )
    notes += Note.listing(
        "one_sided_forfeits",
        Message(
            "Only one player's line calls these games forfeits. They count as forfeits: {items}."
        ),
        unplayed,
    )
    notes += Note.listing(
        "colours_disagree",
        Message("Both players have the same colour in a game: {items}."),
        same_colour,
    )
    return tuple(pairings), notes + findings.notes()


def without_dummies(tournament: Tournament) -> Tournament:
    """An odd field may be filled up with a line called `Bye`, whose games are byes."""
    players = tournament.players
    real = [at for at, each in enumerate(players) if each.rating or not is_bye(each.name)]
    if len(real) == len(players):
        return tournament
    new: dict[int | None, int] = {old: at for at, old in enumerate(real)}
    pairings = []
    for game in tournament.pairings:
        sides = [new[each] for each in (game.white, game.black) if each in new]
        if len(sides) == 2 or (sides and game.black is None):
            pairings.append(replace(game, white=sides[0], black=new.get(game.black)))
        elif sides:
            own = game.result if game.white in new else game.black_result or game.result.opposite
            bye = Pairing(sides[0], None, as_bye(own), game.round, game.on)
            pairings.append(replace(bye, line=game.line, source=game.source))
    return replace(tournament, players=tuple(players[at] for at in real), pairings=tuple(pairings))


def _complete_forfeits(
    seats: Sequence[Seat], entries: list[Entry | None], indexes: Mapping[int, int]
) -> list[str]:
    """Fills in the other side of a forfeit where it has no result or no game, and names those."""
    completed = []
    for seat, entry in zip(seats, entries, strict=True):
        if entry and entry[2] in _FORFEITS and (other := indexes.get(entry[0])) is not None:
            opponent, colour, theirs = entries[other] or (0, "", Score.PENDING)
            absent = entries[other] and theirs is Score.ABSENT and entry[2] is Score.FORFEIT_WIN
            if absent or (opponent, theirs) == (seat.number, Score.PENDING):
                entries[other] = seat.number, colour, Score.FORFEIT_LOSS
                completed.append(_both(seat, seats[other]))
    return completed


def _indexes(seats: Sequence[Seat]) -> dict[int, int]:
    indexes: dict[int, int] = {}
    for index, seat in enumerate(seats):
        first = seats[indexes.setdefault(seat.number, index)]
        if first is not seat:
            raise InputError(
                Message(
                    "The number {number} also belongs to {name} on line {line}.",
                    number=seat.number,
                    name=first.player.name,
                    line=first.line,
                ),
                "file",
                line=seat.line,
                advice=Message("Give each player a different number."),
            )
    return indexes


def _unanswered(seat: Seat, opponent: int, other: Seat | None, number: int | None) -> InputError:
    name = seat.player.name
    if opponent == seat.number:
        cause = Message("{name} plays their own number, {opponent}.", name=name, opponent=opponent)
        fix = Message("Correct the opponent.")
    elif other is None:
        cause = Message(
            "{name} plays number {opponent}, who is not in the file.", name=name, opponent=opponent
        )
        fix = Message("The file may be cut short. Export all of it again, or correct the number.")
    else:
        cause = Message(
            "{name} plays {opponent}, but line {line} does not have that game.",
            name=name,
            opponent=other.player.name,
            line=other.line,
        )
        fix = Message(
            "One of the two lines is wrong or cut short. Correct it, or export the file again."
        )
    return InputError(_in_round(number, cause), "file", line=seat.line, advice=fix)


def _check_penalty(seat: Seat, own: Score, other: Seat, theirs: Score, number: int | None) -> None:
    if (own, theirs) not in _PENALTIES or not (seat.adds_up and other.adds_up):
        cause = Message(
            "The two sides disagree on a result: '{result}' for {name}, but "
            "'{other_result}' for {other} on line {line}.",
            result=own.label,
            name=seat.player.name,
            other_result=theirs.label,
            other=other.player.name,
            line=other.line,
        )
        raise InputError(
            _in_round(number, cause), "file", line=seat.line, advice=Message("Correct one of them.")
        )


def _in_round(number: int | None, cause: Message) -> str:
    return Message("Round {number}: {cause}", number=number, cause=cause) if number else cause


def _both(one: Seat, other: Seat) -> str:
    return listed([one.player.name, other.player.name])
