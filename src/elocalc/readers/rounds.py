"""Rows that give each player's rounds, as in TRF and crosstables, joined into games.

Every game stands in two rows, and they must agree.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.languages import is_bye
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers import fields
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
                findings.add(
                    "double_forfeits", f"{seat.player.name} and {seats[other].player.name}"
                )
            mirrored = theirs is _OPPOSITES[result]
            if not mirrored and not {result, theirs} <= _UNRATED:
                _check_penalty(seat, result, seats[other], theirs, number)
                penalised.append(f"{seat.player.name} and {seats[other].player.name}")
            if colour and colour == their_colour:
                same_colour.append(f"lines {seat.line} and {seats[other].line}")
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
    notes = fields.listing(
        "unusual_results",
        "These games give out less than one point, and are rated as the file has them: {}.",
        penalised,
    )
    notes += fields.listing(
        "one_sided_forfeits",
        "Only one player's line gives these as forfeits, and they are taken as such: {}.",
        unplayed,
    )
    notes += fields.listing(
        "colours_disagree", "Both players have the same colour in a game: {}.", same_colour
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
                completed.append(f"{seat.player.name} and {seats[other].player.name}")
    return completed


def _indexes(seats: Sequence[Seat]) -> dict[int, int]:
    indexes: dict[int, int] = {}
    for index, seat in enumerate(seats):
        first = seats[indexes.setdefault(seat.number, index)]
        if first is not seat:
            raise InputError(
                f"The number {seat.number} also belongs to {first.player.name} on line "
                f"{first.line}. Give each player a number of their own.",
                "file",
                line=seat.line,
            )
    return indexes


def _unanswered(seat: Seat, opponent: int, other: Seat | None, number: int | None) -> InputError:
    game = f"{_in_round(number)}{seat.player.name} plays"
    if opponent == seat.number:
        message = f"{game} their own number, {opponent}. Correct the opponent."
    elif other is None:
        message = (
            f"{game} number {opponent}, who is not in the file. "
            "It may be cut short: export all of it again, or correct the number."
        )
    else:
        message = (
            f"{game} {other.player.name}, but line {other.line} does not have that game. "
            "One of the two lines is wrong or cut short: correct it, or export the file again."
        )
    return InputError(message, "file", line=seat.line)


def _check_penalty(seat: Seat, own: Score, other: Seat, theirs: Score, number: int | None) -> None:
    if (own, theirs) not in _PENALTIES or not (seat.adds_up and other.adds_up):
        raise InputError(
            f"{_in_round(number)}the two sides disagree on a result: '{own.label}' for "
            f"{seat.player.name}, but '{theirs.label}' for {other.player.name} on line "
            f"{other.line}. Correct one of them.",
            "file",
            line=seat.line,
        )


def _in_round(number: int | None) -> str:
    return f"In round {number}, " if number else "Here "
