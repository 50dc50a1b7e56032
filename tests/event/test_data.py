"""Games, players and corrections as rows of data."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc import InputError, rate_event
from tests.doors import client, codes, post
from tests.event.support import EXAMPLES, OPEN, by_name, note, report

# By FIDE's table, 100 points are worth an expected score of 0.64.
GAME = {"white": "Ada", "black": "Ben", "result": "1-0", "date": "2026-01-10"}
PLAYERS = [{"player": "Ada", "rating": 2000}, {"player": "Ben", "rating": 1900, "k": 20}]
NAMES = st.sampled_from(["Ada Dov", 'Roy, "Ben"', "Cy; Lind", "Žofia | Král", "=Eva"])
RESULTS = st.sampled_from(["1-0", "0-1", "1/2-1/2", "+/-", "*", 1, 0.5, 0])


def answer(**fields):
    response = post("event", **fields)
    assert response.status_code == 200, response.text
    return response.json()


@settings(max_examples=15)
@given(st.lists(st.tuples(NAMES, NAMES, RESULTS).filter(lambda g: g[0] != g[1]), min_size=1))
def test_data_gives_the_figures_of_the_same_table(played):
    rows = [
        {"white": white, "white_rating": 1500 + 40 * len(white), "result": result}
        | {"black": black, "black_rating": 1500 + 40 * len(black)}
        for white, black, result in played
    ]
    text = io.StringIO()
    table = csv.DictWriter(text, rows[0])
    table.writeheader()
    table.writerows(rows)
    as_data = answer(games=rows, date="2026-01-10")
    assert as_data["players"] == report(text.getvalue(), "--date", "2026-01-10")["players"]
    assert as_data["counts"]["read"] == len(rows)


def test_the_answer_says_which_fields_were_used():
    game = {"white": "Ada", "black": "Ben", "result": "1-0", "white_rating": 1800, "mood": "fine"}
    used = [each["heading"] for each in answer(games=[game])["reading"]]
    assert used == ["white", "black", "result", "white_rating"]


def test_players_as_rows_and_the_library():
    expected = {"Ada": 7.2, "Ben": -7.2}
    assert by_name(answer(games=[GAME], players=PLAYERS), "raw_change") == expected
    for rated in (rate_event([GAME], players=PLAYERS), rate_event(games=[GAME], players=PLAYERS)):
        assert {each.name: float(each.raw_change) for each in rated.players} == expected


def test_details_give_every_players_games():
    assert "games" not in answer(games=[GAME], players=PLAYERS)["players"][0]
    games = by_name(answer(games=[GAME], players=PLAYERS, details=True), "games")
    shown = {
        name: [(g["name"], g["opponent"], g["colour"], g["change"]) for g in theirs]
        for name, theirs in games.items()
    }
    assert shown == {"Ada": [("Ben", 1900, "white", 7.2)], "Ben": [("Ada", 2000, "black", -7.2)]}


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"games": [GAME, GAME | {"result": "3-0"}]}, "games[1].result"),
        ({"games": [GAME, {"white": "Ada", "black": "Ben"}]}, "games[1].result"),
        ({"games": [GAME | {"white": {"name": "Ada"}}]}, "games[0].white"),
        ({"games": [GAME, GAME | {"white": None, "black": ""}]}, "games[1].white"),
        ({"games": [GAME, 7]}, "games[1]"),
        ({"games": "Ada beat Ben"}, "games"),
        ({"games": []}, "games"),
        ({"games": [GAME], "players": [PLAYERS[0], PLAYERS[1] | {"k": 999}]}, "players[1].k"),
        ({"games": [GAME], "players": [PLAYERS[0], PLAYERS[0]]}, "players[1].player"),
        ({"games": [GAME], "players": [{"player": "Cy", "rating": 1500}]}, "players"),
        ({"games": [GAME], "corrections": [{"player": "Ada", "k": "x"}]}, "corrections[0].k"),
    ],
)
def test_a_fault_names_its_row(fields, path):
    response = post("event", **fields)
    assert (response.status_code, response.json()["field"]) == (422, path)


def test_the_library_refuses_what_is_neither_a_file_nor_rows():
    for arguments in ({"file": 7}, {"file": OPEN, "games": [GAME]}, {"file": [OPEN]}, {}):
        with pytest.raises(InputError):
            rate_event(**arguments)


def test_an_event_may_be_far_larger_than_another_request():
    body = json.dumps({"games": [GAME], "players": PLAYERS}) + " " * 1024**2
    assert client().post("/api/v1/event", content=body).status_code == 200
    assert client().post("/api/v1/event", content=body + " " * 19 * 1024**2).status_code == 413


def test_a_correction_lies_over_the_table_and_over_a_k_for_everyone():
    corrections = [{"player": "BEN", "rating": 2000, "k": 40}]
    corrected = answer(games=[GAME], players=PLAYERS, k=10, corrections=corrections)
    assert by_name(corrected, "raw_change", "k_source", "rating_source") == {
        "Ada": (5, "option", "players"),
        "Ben": (-20, "correction", "correction"),
    }
    assert "Ben" in note(corrected, "corrected")


def test_a_corrected_birth_year_decides_k_and_leaves_the_others_alone():
    table = EXAMPLES / "players.csv"
    before = {each.name: each.k for each in rate_event(OPEN, players=table).players}
    after = rate_event(OPEN, players=table, corrections=[{"player": "Varga Benedek", "born": 1980}])
    assert before["Varga, Benedek"] == 40
    assert {each.name: each.k for each in after.players} == before | {"Varga, Benedek": 20}


def test_a_player_can_be_corrected_to_unrated():
    corrections = [{"player": "Ben", "rating": "unrated"}]
    corrected = answer(games=[GAME], players=PLAYERS, corrections=corrections)
    assert by_name(corrected, "rating", "rated_games")["Ada"] == (2000, 0)
    assert by_name(corrected, "rating")["Ben"] is None


def test_a_correction_for_nobody_is_named():
    corrected = answer(games=[GAME], players=PLAYERS, corrections=[{"player": "Cy", "k": 40}])
    assert "Cy" in note(corrected, "correction_unused")
    assert "corrected" not in codes(corrected)


def test_a_name_that_looks_like_another_format_is_only_a_name():
    game = {"white": "<table>", "black": '[Event "x"]', "result": "1-0"}
    report = rate_event(games=[game | {"white_rating": 2000, "black_rating": 1900}], k=20)
    assert [(each.name, each.change) for each in report.players] == [
        ("<table>", 7),
        ('[Event "x"]', -7),
    ]


def test_games_by_id_take_their_names_from_the_players():
    played = [{"white_id": 1001, "black_id": 1002, "result": "1-0"}]
    players = [
        {"player": "Ada", "id": 1001, "rating": 2000},
        {"player": "Ben", "id": 1002, "rating": 1900},
    ]
    (ben,) = rate_event(games=played, players=players, player="1002", k=20).players
    assert (ben.name, ben.change) == ("Ben", -7)
