"""TRF's player record, 001: fixed columns, then ten for each round."""

import re
import unicodedata
from collections.abc import Iterator

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers import fields
from elocalc.readers.ratings import known_title
from elocalc.readers.rounds import Entry, Seat
from elocalc.readers.tables.notes import Findings

_NAME_END, _ROUNDS_START, _ROUND_WIDTH = 47, 89, 10
_DETAILS = re.compile(
    r"001(?P<number>[ 0-9]{5}) (?P<sex>.)(?P<title>.{3})(?P<name>.{34})"
    r" (?P<rating>.{4}) (?P<federation>.{3})(?P<id>.{12}) (?P<born>.{10})(?P<points>.{5})"
)
_RIGHT_ALIGNED = "|".join(f" {{{5 - digits}}}[0-9]{{{digits}}}" for digits in (3, 2, 4, 1, 0, 5))
_ALIGNED_ROUND = re.compile(f" ({_RIGHT_ALIGNED}) ([wb -]) ([-+=01wdlufhz ])")
_ANY_ROUND = re.compile(r" *([0-9]{1,5}|-{2,4}|) *([wbs](?= |$)|-(?= +\S)|) *(\S?) *")

_WITH_OPPONENT = {
    code: score
    for score, codes in {
        Score.WIN: "1",
        Score.DRAW: "=½",
        Score.LOSS: "0",
        Score.FORFEIT_WIN: "+uf",
        Score.FORFEIT_LOSS: "-",
        Score.NOT_RATED: "wdlxah",
        Score.PENDING: " z?*",
    }.items()
    for code in codes
}
_ALONE = dict.fromkeys("u+1w", Score.BYE) | dict.fromkeys("fhz-=½0dlxa?* ", Score.ABSENT)
_COLOURS = {"w": "w", "b": "b", "s": "b"}


def read_seat(text: str, line: int, findings: Findings) -> Seat:
    details, rounds = _columns(text)
    player = Player(
        fields.clean(details["name"]) or f"Player {details['number'].strip()}",  # as is
        fields.rating(details["rating"]),
        fields.player_id(details["id"]),
        known_title(details["title"], findings),
        fields.federation(details["federation"]),
        fields.birth_year(details["born"]),
        sex=fields.sex(details["sex"]),
        line=line,
    )
    entries: list[Entry | None] = []
    for number, colour, code in rounds:
        opponent = int(number.strip(" -") or 0)
        result = (_WITH_OPPONENT if opponent else _ALONE).get(code or " ")
        if result is None:
            raise InputError(
                Message(
                    "In round {round}, {value} is not the result of a game.",
                    round=len(entries) + 1,
                    value=quote(code.upper()),
                ),
                "file",
                advice=Message("Write 1, = or 0, or + or - for a forfeit."),
            )
        empty = not opponent and not (number + colour + code).strip()
        entries.append(None if empty else (opponent, _COLOURS.get(colour, ""), result))
    codes = "".join([code for _, _, code in rounds])
    half_points = 2 * sum(map(codes.count, "1+wuf")) + sum(map(codes.count, "=½dh"))
    adds_up = details["points"].strip().replace(",", ".") == f"{half_points / 2:.1f}"
    return Seat(int(details["number"]), player, line, entries, adds_up, details["title"].strip())


def national_rating(text: str) -> tuple[int, Number | None]:
    """The start number and rating in a federation's record, which is laid out as 001 is."""
    details, _ = _columns(f"001{text[3:]}")
    return int(details["number"]), fields.rating(details["rating"])


def _columns(text: str) -> tuple[re.Match[str], list[tuple[str, str, str]]]:
    """The line's details and rounds, under the first way of counting columns that fits."""
    loose = None
    for line in _alignments(text.rstrip()):
        details = _DETAILS.match(line.ljust(_ROUNDS_START))
        if details is None or not details["number"].strip().isdigit():
            continue
        tail = line[_ROUNDS_START:].lower()
        count = -(-len(tail) // _ROUND_WIDTH)
        rounds = _ALIGNED_ROUND.findall(tail.ljust(count * _ROUND_WIDTH))
        if len(rounds) == count:
            return details, rounds
        loose = loose or (details, tail)
    if loose is None:
        raise InputError(
            Message(
                "This player's line is not in its columns. The number belongs in columns "
                "5 to 8, the name in 15 to 47 and the rating in 49 to 52."
            ),
            "file",
            advice=Message("Line it up with the others."),
        )
    return loose[0], list(_loose_rounds(loose[1]))


def _alignments(line: str) -> Iterator[str]:
    yield line
    if not line.isascii():
        # Some programs pad a name to 33 bytes of UTF-8, not 33 characters.
        name_end = len(line.encode(errors="replace")[:_NAME_END].decode(errors="ignore"))
        yield line[:name_end].ljust(_NAME_END) + line[name_end:]
        yield unicodedata.normalize("NFC", line).replace("\xa0", " ").replace("–", "-")
    if "\t" in line:
        yield line.expandtabs()


def _loose_rounds(tail: str) -> Iterator[tuple[str, str, str]]:
    for number, start in enumerate(range(1, len(tail), _ROUND_WIDTH), 1):
        cell = tail[start : start + _ROUND_WIDTH]
        parts = _ANY_ROUND.fullmatch(cell)
        if parts is None:
            raise InputError(
                Message(
                    "Round {number} reads {value}. It should be an opponent, a colour and a "
                    "result, each in its column.",
                    number=number,
                    value=quote(cell),
                ),
                "file",
                advice=Message("Write it like '12 w 1'."),
            )
        yield parts[1], parts[2], parts[3]
