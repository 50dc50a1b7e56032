"""An event's figures. By table 8.1.2, leads of 0, 100, 200 and 400 expect .50, .64, .76 and .92."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc import Game, fide
from tests import invented
from tests.doors import codes, run_json
from tests.event.support import OPEN, by_name, games, note, refusal, report, written

TRIANGLE = games(
    "2026-01-10,1,Ada,2000,Ben,1900,1-0",
    "2026-01-10,2,Ben,1900,Cy,1800,1/2-1/2",
    "2026-01-11,3,Cy,1800,Ada,2000,1-0",
)


def test_every_figure_of_a_small_event():
    answer = report(TRIANGLE)
    fields = ("rated_games", "score", "expected", "k", "raw_change", "new_rating", "performance")
    assert by_name(answer, *fields) == {
        "Ada": (2, 1, 1.40, 20, -8, 1992, 1850),
        "Ben": (2, 0.5, 1.00, 20, -10, 1890, 1900 - 193),
        "Cy": (2, 1.5, 0.60, 20, 18, 1818, 1950 + 193),
    }
    assert (answer["date"], answer["rules"]) == ("2026-01-10", "2025-10-01")
    assert set(by_name(answer, "k_source", "k_assumed").values()) == {("rating", True)}
    assert {"k_assumed", "pool_assumed"} <= codes(answer)


@pytest.mark.parametrize("pending", [False, True])
def test_every_format_gives_one_report(pending):
    event = invented.event(pending=pending)
    trf, *others = (report(write(event)) for write in invented.WRITERS.values())
    for other in others:
        assert {**other, "notes": [], "reading": []} == {**trf, "notes": [], "reading": []}
        assert note(other, "games_counted") == note(trf, "games_counted")
    assert len(trf["players"]) == 21
    assert trf["counts"]["rated"] > 20


@settings(max_examples=15)
@given(players=st.integers(2, 14), rounds=st.integers(1, 6), seed=st.integers(0, 10_000))
def test_each_player_gets_the_calculators_figure_and_no_game_is_lost(players, rounds, seed):
    event = invented.event(players, rounds, seed=seed, unrated=0.2, forfeits=0.1, born=True)
    answer = report(invented.as_trf(event))
    found = by_name(answer, "raw_change")
    for index, player in enumerate(event.players):
        own = [
            Game(event.players[other].rating, result)
            for each in event.pairings
            for me, other, result in (
                (each.white, each.black, each.result),
                (each.black, each.white, each.result.opposite),
            )
            if me == index and other is not None
        ]
        rated = player.rating and fide.rate(player.rating, own, born=player.born, on=event.start)
        assert found[player.name] == (rated and float(rated.raw_change))
    counts = answer["counts"]
    assert counts["rated"] + sum(counts["left_out"].values()) == players // 2 * rounds
    assert 2 * counts["rated"] == sum(p["rated_games"] for p in answer["players"] if p["rating"])
    assert counts["byes"] == players % 2 * rounds


def test_games_left_out_are_counted_by_reason():
    text = TRIANGLE + "2026-01-11,4,Ada,2000,Di,,1-0\n2026-01-11,4,Ben,1900,Cy,1800,+/-\n"
    answer = report(text + "2026-01-11,5,Ada,2000,Ben,1900,*\n2026-01-11,5,Cy,1800,BYE,,bye\n")
    left_out = {"forfeit": 1, "pending": 1, "unrated_opponent": 1}
    assert answer["counts"] == {"read": 6, "rated": 3, "left_out": left_out, "byes": 1}
    assert by_name(answer, "change") == {"Ada": -8, "Ben": -10, "Cy": 18, "Di": None}


def test_a_game_to_play_shows_what_it_is_worth():
    answer = report(TRIANGLE + "2026-01-12,4,Ada,2000,Ben,1900,*\n")
    worth = {"round": 4, "name": "Ben", "opponent": 1900, "win": 7.2, "draw": -2.8, "loss": -12.8}
    assert by_name(answer, "pending")["Ada"] == [worth]
    assert by_name(answer, "pending")["Cy"] == []


def test_an_unrated_player_gets_a_first_rating_from_five_games():
    def newcomer(count):
        lines = [f"2026-01-10,{n + 1},New,,Rival {n},2000,1/2-1/2" for n in range(count)]
        return report(games(*lines))["players"][-1]

    # 50%, so the average of five opponents at 2000 and the two added at 1800.
    five, four = newcomer(5), newcomer(4)
    assert (five["first_rating"]["rating"], five["new_rating"]) == (1943, 1943)
    assert (five["rating"], five["change"], five["performance"]) == (None, None, 2000)
    assert (four["first_rating"]["rating"], four["new_rating"]) == (None, None)
    assert four["first_rating"]["missing"]


@pytest.mark.parametrize(
    ("control", "system"), [("180+2", "fide-blitz"), ("900+10", "fide-rapid"), ("5400+30", "fide")]
)
def test_the_pool_comes_from_the_time_control_unless_chosen(control, system):
    text = games(f"2026-01-10,1,Ada,2000,Ben,1900,1-0,{control}", more=",time_control")
    assert report(text)["system"] == system
    assert "pool_assumed" not in codes(report(text))
    chosen = report(text, "--system", "fide-rapid")
    assert chosen["system"] == "fide-rapid"
    assert ("pool_differs" in codes(chosen)) == (system != "fide-rapid")


@pytest.mark.parametrize(
    ("rating", "control", "too_fast"),
    [
        (1799, "3600", False),
        (1800, "3600", True),
        (2399, "3600+30", False),
        (2400, "3600+30", True),
        (2400, "5400+30", False),
    ],
)
def test_a_control_too_fast_for_the_players_gets_a_note(rating, control, too_fast):
    text = games(f"2025-01-10,1,Ada,{rating},Ben,1500,1-0,{control}", more=",time_control")
    assert ("time_control_too_fast" in codes(report(text))) == too_fast


def test_the_first_day_picks_the_edition_unless_given():
    # From October 2025 a player rated 2650 has no cap: a lead of 800 expects 1.00, not 0.92.
    text = games("2025-09-30,1,Ada,2700,Ben,1900,1-0", "2025-10-01,2,Ben,1900,Ada,2700,0-1")
    assert by_name(report(text), "raw_change")["Ada"] == 1.6
    assert by_name(report(text, "--date", "2025-10-01"), "raw_change")["Ada"] == 0


def long_event(second_day, ratings=(2000, 2000)):
    second = f"{second_day},2,Ben,{ratings[1]},Ada,{ratings[0]},0-1"
    return report(games("2026-01-10,1,Ada,2000,Ben,2000,1-0", second), "--k", 40)


def test_over_30_days_is_rated_month_by_month():
    whole, monthly = long_event("2026-02-08"), long_event("2026-02-09")
    assert by_name(whole, "new_rating") == {"Ada": 2040, "Ben": 1960}
    # February starts at 2020 and 1980, and a lead of 40 expects 0.56: 40 × 0.44 = 17.6.
    assert by_name(monthly, "new_rating") == {"Ada": 2038, "Ben": 1962}
    assert "month_by_month" in codes(monthly) - codes(whole)


def test_a_month_uses_the_files_own_ratings_where_they_move():
    # A lead of 100 on February's list: 40 × 0.36 = 14.4.
    answer = long_event("2026-02-20", (2100, 2000))
    assert by_name(answer, "change", "new_rating")["Ada"] == (20 + 14, 2114)


def test_k_is_derived_afresh_each_month():
    text = games("2026-01-10,1,Ada,2395,Ben,2395,1-0", "2026-03-10,2,Ada,2395,Cy,2405,1-0")
    assert by_name(report(text), "new_rating")["Ada"] == 2395 + 10 + 5


def test_a_long_event_without_round_dates_says_so():
    lines = invented.as_trf(invented.event(days_apart=14)).splitlines(keepends=True)
    answer = report(b"".join(line for line in lines if not line.startswith(b"132")))
    assert "long_event" in codes(answer)
    assert "month_by_month" not in codes(answer)


def test_a_selection_of_games_gets_a_note():
    event = invented.event(20)
    assert "partial_file" not in codes(report(invented.as_pgn(event)))
    for kept in (
        [each for each in event.pairings if each.round != 2],
        [each for each in event.pairings if min(each.white, each.black) < 3],
    ):
        assert "partial_file" in codes(report(invented.as_pgn(replace(event, pairings=kept))))


def test_round_files_make_one_event(tmp_path):
    event = invented.event(8, 3)
    rounds = [replace(event, pairings=event.pairings[at : at + 4]) for at in (0, 4, 8)]
    paths = [written(tmp_path, invented.as_pgn(r), f"{n}.pgn") for n, r in enumerate(rounds)]
    assert run_json("event", *paths)["players"] == report(invented.as_pgn(event))["players"]


def test_several_events_are_kept_apart():
    text = games(
        "2026-01-10,1,Ada,2000,Ben,1900,1-0,Winter Cup",
        "2026-01-17,1,Cy,1800,Ada,2000,1-0,Club Night",
        more=",event",
    )
    first = report(text)
    assert [each["name"] for each in first["events"]] == ["Winter Cup", "Club Night"]
    assert "several_events" in codes(first)
    assert by_name(first, "raw_change") == {"Ada": 7.2, "Ben": -7.2}
    for choice in (2, "club"):
        assert by_name(report(text, "--event", choice), "raw_change") == {"Ada": -15.2, "Cy": 15.2}
    assert report(text, "--player", "cy")["event"] == "Club Night"
    assert "'Winter Cup'" in refusal(text, "--event", "summer")


@pytest.mark.parametrize("typed", ["silva", "ANA SILVA", "90000107"])
def test_one_player_has_their_games_and_working(typed):
    whole, answer = run_json("event", OPEN), run_json("event", OPEN, "--player", typed)
    assert answer["players"] == [p for p in whole["players"] if p["name"] == "Silva, Ana"]
    assert Counter(row["reason"] for row in answer["games"]) == {None: 5, "unrated_opponent": 1}
    assert answer["working"][-1]["text"] == "New rating: 1850 − 6 = 1844"
    assert whole["working"] == whole["games"] == []


def test_namesakes_without_ids_are_both_shown():
    event = invented.event(4, 2, unrated=0)
    twins = [replace(each, name="Lee, Kim", id="") for each in event.players[:2]]
    text = invented.as_trf(replace(event, players=(*twins, *event.players[2:])))
    answer = report(text, "--player", "lee")
    assert {each["rating"] for each in answer["players"]} == {each.rating for each in twins}
    assert "namesakes" in codes(answer)


def test_one_players_card_without_their_rating_is_sent_to_period():
    assert "elocalc period RATING --file" in refusal("opponent,result\n1900,1\n")
