import gzip
import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from elocalc import InputError
from elocalc.model.tournament import PlayerRow
from elocalc.readers.player_table import read_players
from tests import invented
from tests.readers.reading import upload

CSV = "player,rating,id,k,born,as_of,volatility\n'=Ada,1850.5,7,20,2009,2026-01-01,0.06\nBen,,,,,,"
PLAYERS = [
    PlayerRow(
        "=Ada",
        Decimal("1850.5"),
        "7",
        date(2026, 1, 1),
        {"k": "20", "born": "2009", "volatility": "0.06"},
    ),
    PlayerRow("Ben", None),
]
ADA = {"rating": 1850.5, "id": 7, "k": 20, "born": 2009, "as_of": "2026-01-01", "volatility": 0.06}


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        gzip.compress(CSV.encode("utf-16")),
        "Members\n\nName;Elo;FIDE ID;K-factor;Date of birth;As of;Volatility\n"
        "=Ada;1850,5;7;20;31.12.2009;01.01.2026;0.06\n\nBen;-;0;;;;\nTotal;1850,5;;;;;",
        json.dumps({"players": [{"player": "=Ada", **ADA}, {"name": "Ben", "rating": None}]}),
        invented.workbook(
            {"About": [["Our list"]], "List": [["player", *ADA], ["=Ada", *ADA.values()], ["Ben"]]}
        ),
    ],
    ids=["csv", "gzip", "by hand", "json", "xlsx"],
)
def test_a_table_however_it_is_written(data):
    assert [replace(row, line=None) for row in read_players(upload(data))] == PLAYERS


def test_a_rating_may_carry_its_deviation():
    (row,) = read_players(upload("player,rating\nAda,1500/200"))
    assert (row.rating, row.inputs, row.line) == (1500, {"deviation": "200"}, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,rating\nAda,1500\nAda,1600", "line 3, player: 'Ada' is listed twice"),
        ("player,rating\nAda,15OO", "line 2, rating: '15OO' is not a number"),
        ("player,rating,k\n,1500,20", "line 2, player: This row has no player"),
        ("player,rating\nDovbar, Ada,1500", "line 2: This row has 3 cells"),
        ("player,rating,as_of\nAda,1500,01/02/2026", "could be 2026-01-02"),
        ("who,strength\nAda,1500", "headings player and rating"),
        ('{"players": [{"player": "Ada", "rating": 9999}]}', "player 1, rating"),
        ('{"players": [{"player": ', "broken or cut short"),
        ('{"games": []}', "`players`"),
    ],
)
def test_faults(text, message):
    with pytest.raises(InputError) as caught:
        read_players(upload(text))
    assert message in str(caught.value)
