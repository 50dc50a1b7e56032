"""Lichess's and Chess.com's games as JSON."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import InputError
from tests.doors import run_json
from tests.readers.reading import codes, games, reading, refusal, tournament


def lichess(white=(), black=(), **changes):
    players = {
        "white": {"user": {"name": "Ada"}, "rating": 1800, **dict(white)},
        "black": {"user": {"name": "Ben"}, "rating": 1700, **dict(black)},
    }
    game = {"id": "aaaaaaa1", "rated": True, "variant": "standard", "speed": "blitz"}
    game |= {"createdAt": 1772446200000, "status": "mate", "winner": "white", "players": players}
    return {name: value for name, value in (game | changes).items() if value is not None}


def chess_com(white="win", black="resigned", **changes):
    game = {"pgn": '[Event "Live Chess"]\n\n1. e4', "time_control": "180+2", "time_class": "blitz"}
    return game | {
        "end_time": 1772446200,
        "rated": True,
        "rules": "chess",
        "white": {"username": "Ada", "rating": 1800, "result": white},
        "black": {"username": "Ben", "rating": 1700, "result": black},
        **changes,
    }


def test_a_period_from_lichess():
    file = Path(__file__).with_name("files") / "lichess-games.ndjson"
    answer = run_json("period", "--file", file, "--player", "adadov", "--system", "elo", "--k", 20)
    assert answer["raw_change"] == 10


@pytest.mark.parametrize(("write", "site"), [(lichess, "Lichess"), (chess_com, "Chess.com")])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda found: "\n".join(map(json.dumps, found)),
        lambda found: json.dumps(found, indent=2),
        lambda found: json.dumps({"games": found}),
    ],
)
def test_however_the_games_are_listed(write, site, wrap):
    later = write(id="aaaaaaa2", createdAt=1772446800000, end_time=1772446800)
    later.get("players", later)["white"]["rating"] = 1808
    read = reading(wrap([later, write()]))
    (event,) = read.tournaments
    assert (event.site_ratings, str(event.start), codes(read)) == (site, "2026-03-02", [])
    assert [each.white_rating for each in event.pairings] == [1800, 1808]


@pytest.mark.parametrize(
    ("game", "result"),
    [
        (lichess(winner="black", status="outoftime"), "0"),
        (lichess(winner=None, status="stalemate"), "0.5"),
        (lichess(winner=None, status="started"), "?"),
        (lichess(winner=None, status="aborted"), "not-rated"),
        (lichess(status="noStart"), "not-rated"),
        (lichess({"ratingDiff": 4}, status="noStart"), "1"),
        (lichess(rated=False), "not-rated"),
        (chess_com("timeout", "win"), "0"),
        (chess_com("timevsinsufficient", "timevsinsufficient"), "0.5"),
        (chess_com(rated=False), "not-rated"),
    ],
)
def test_how_a_game_ended(game, result):
    assert games(tournament(json.dumps(game))) == [f"Ada Ben {result}"]


def test_speeds_and_variants_stay_apart():
    rapid = lichess(speed="rapid", clock={"initial": 600, "increment": 5}, id="b")
    found = [lichess(), rapid, lichess(variant="chess960", id="c")]
    events = reading(json.dumps(found)).tournaments
    assert [(each.minutes, each.variant) for each in events] == [
        (None, ""),
        (15, ""),
        (None, "chess960"),
    ]
    assert events[0].speed == "blitz"
    assert tournament(json.dumps(chess_com(rules="crazyhouse"))).variant == "crazyhouse"


def test_a_game_against_the_computer():
    game = lichess(black={"user": None, "rating": None, "aiLevel": 3}, rated=False)
    assert games(tournament(json.dumps(game))) == ["Ada lichess AI level 3 not-rated"]


@pytest.mark.parametrize(
    "text",
    ["{0}\n{0:.90}", "[{0},\n{0}", "{0}\n7", '{0}\n{{"players": 1}}', "{0}\n" + '{{"a":' * 9999],
    ids=["cut", "open list", "number", "wrong type", "deep"],
)
def test_a_broken_export_names_its_line(text):
    assert refusal(text.format(json.dumps(lichess()))).line == 2


@given(
    st.sampled_from([lichess, chess_com]),
    st.sampled_from([*lichess(), *chess_com(), "clock"]),
    st.one_of(st.none(), st.floats(), st.integers(), st.text(max_size=5), st.just([{}])),
)
def test_any_value_is_read_or_refused(write, field, value):
    text = json.dumps([write(), write() | {field: value}])
    try:
        assert reading(text).tournaments
    except InputError as error:
        assert error.message  # noqa: PT017
