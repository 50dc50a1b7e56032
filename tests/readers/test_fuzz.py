"""Mutated files raise nothing but InputError. ELOCALC_FUZZ_ROUNDS sets how many of each."""

import contextlib
import gzip
import os
import random
import re
from pathlib import Path

import pytest

from elocalc import InputError
from elocalc.readers.detect import read
from elocalc.readers.player_table import read_players
from tests import invented
from tests.readers import test_cards, test_crosstables, test_layouts, test_player_table, test_sites
from tests.readers.reading import upload, zipped
from tests.shared import DATA, needs_shared

ROUNDS = int(os.environ.get("ELOCALC_FUZZ_ROUNDS", "8"))
PIECES = [
    *(bytes([byte]) for byte in b'\0\n\r\t ,;|"{}[]()<>\\/%-+=*.:?019wb\xff'),
    *(text.encode() for text in ("½", "²", "٣", "İ", "\u2028", "\ufeff", "9" * 5000, "1e999")),
    *(b"001 ", b"012 ", b"0000", b"1-0", b"bye", b"<tr>", b"</table>", b"<pre>", b'[White "'),
]
EVENT = invented.event(7, 3, pending=True)
OWN = {
    "trf": invented.as_trf(EVENT),
    "pgn": invented.as_pgn(EVENT, annotated=True),
    "csv": invented.as_csv(EVENT),
    "gzip": gzip.compress(invented.as_trf(EVENT), mtime=0),
    "zip": zipped({"a.pgn": invented.as_pgn(EVENT)}),
    "swiss": test_crosstables.SWISS.encode(),
    "square": test_crosstables.SQUARE.format(*"110100").encode(),
    "cards": test_cards.SEVERAL.encode(),
    "calculation": test_cards.CALCULATION.encode(),
    "us chess": test_sites.US_CHESS.encode(),
    "teams": b"Bo.\t9\tRooks\tRtg\t-\t1\tKings\tRtg\t1 : 0\n"
    b"1.1\t\t\nAda\n1496\t-\tWIM\t\nBen\n2218\t1 - 0\n1.2\t\tCyd\t0\t-\t\tDan\t0\t\n",
    "pasted": b"No.\t\t\tName\tFirst name\tRtg\t1.Rd\n"
    b"1\t\nFM\tDov\tAda\t2100\t2w1\n2\t\nDov\tBen\t0\t1b0\n",
    "unheaded": b"Ada 1850 w 1\nBen 1720/80 0,5\nbye\n",
    "history": b"date,event,rating,opponent,k,colour,result\n2021-03-05,A,1500,1850,20,w,1-0\n",
    "players": test_player_table.CSV.encode(),
    "json": b'{"players": [{"player": "Ada", "rating": 1500, "as_of": "2026-01-01"}]}',
    "ranked": b"Rank,No,Name,Elo,1,2,3\n1,3,Cyd,1800,1,=,X\n2,1,Ada,2000,X,1,0\n3,2,Ben,,0,X,=\n",
}
OWN |= {each.name: each.read_bytes() for each in sorted(test_layouts.FILES.iterdir())}
WORKBOOKS = {
    "xlsx": invented.as_xlsx(EVENT),
    "xls": Path(__file__).with_name("invented-card.xls").read_bytes(),
}


def mutate(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        end = at + rng.choice([0, 1, 1, 4, 80])
        match rng.randrange(6):
            case 0:
                data = data[:at] if rng.random() < 0.5 else data[:at] + data[end:]
            case 1:
                data = data[:at] + rng.randbytes(end - at) + data[end:]
            case 2:
                lines = data.split(b"\n")
                lines.insert(rng.randrange(len(lines)), rng.choice(lines))
                del lines[rng.randrange(len(lines))]
                data = b"\n".join(lines)
            case 3 if words := re.findall(rb"\w+", data[at : at + 400]):
                data = data.replace(rng.choice(words), rng.choice([*PIECES, *words, b""]), 20)
            case _:
                data = data[:at] + rng.choice(PIECES) + data[end:]
    return data


def survive(name, data, rounds, readers):
    for number in range(rounds):
        mutant = upload(mutate(data, random.Random(f"{name} {number}")))
        for reader in readers:
            try:
                with contextlib.suppress(InputError):
                    for event in getattr(reader(mutant), "tournaments", ()):
                        assert len(event.cards()) == len(event.players)
            except Exception as error:
                error.add_note(f"in round {number} of {name}")
                raise


@pytest.mark.parametrize("name", OWN)
def test_invented_files(name):
    survive(name, OWN[name], 5 * ROUNDS, (read, read_players))


@pytest.mark.parametrize("name", WORKBOOKS)
def test_workbooks(name):
    survive(name, WORKBOOKS[name], ROUNDS // 2, (read,))  # each starts a process


@needs_shared
@pytest.mark.parametrize(
    "path",
    sorted(path for folder in ("trf", "pgn", "tables") for path in DATA.glob(f"{folder}/*")),
    ids=lambda path: path.name,
)
def test_real_files(path):
    survive(path.name, path.read_bytes(), ROUNDS, (read,))
