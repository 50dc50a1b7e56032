"""Events under the other systems."""

import pytest

from elocalc.systems.registry import SYSTEMS
from tests.doors import codes, run, run_json
from tests.event.arbiter import Arbiter
from tests.event.support import EXAMPLES, OPEN, by_name, games, refusal, report, written
from tests.systems.test_uschess_section import EXTRA_GAMES, WITH_A_FLOOR, WITH_A_NEWCOMER

RESULTS = {">": "1-0", "=": "1/2-1/2", "<": "0-1"}
SECTION = EXAMPLES / "section.csv", "--system", "uschess", "--players", EXAMPLES / "members.csv"


@pytest.mark.parametrize(("players", "played"), [EXTRA_GAMES, WITH_A_FLOOR, WITH_A_NEWCOMER])
def test_a_us_chess_section_gives_the_official_figures(tmp_path, players, played):
    rows = [
        f"P{number},{rating},{'' if count is None else count},{floor or ''}"
        for number, (rating, count, floor, _) in enumerate(players, 1)
    ]
    table = written(tmp_path, "\n".join(["player,rating,games_played,floor", *rows]))
    lines = [
        "2026-03-28,,P{},,P{},,{}".format(*game.split(sign), result)
        for game in played.split()
        for sign, result in RESULTS.items()
        if sign in game
    ]
    answer = report(games(*lines), "--system", "uschess", "--players", table)
    official = {f"P{number}": each[3] for number, each in enumerate(players, 1)}
    assert by_name(answer, "new_rating") == pytest.approx(official, abs=0.015)


def test_us_chess_rates_a_newcomer_and_shows_the_change_after_a_floor():
    answer = run_json("event", *SECTION)
    assert answer["counts"]["rated"] == 6
    rating, new_rating = by_name(answer, "rating", "new_rating")["Di Example"]
    assert rating is None
    assert new_rating > 100
    line = next(each for each in run("event", *SECTION).stdout.splitlines() if "1504.15" in each)
    assert {"-4.15", "1500.00"} <= set(line.split())


def test_glickmans_example_with_deviations_from_the_table(tmp_path):
    table = "player,rating,deviation\nMe,1500,200\nA,1400,30\nB,1550,100\nC,1700,300\n"
    text = games(",1,Me,,A,,1-0", ",2,B,,Me,,1-0", ",3,Me,,C,,0-1")
    answer = report(text, "--system", "glicko2", "--players", written(tmp_path, table))
    rating, figures = by_name(answer, "new_rating", "figures")["Me"]
    assert (rating, figures["new_deviation"]) == pytest.approx((1464.05, 151.52), abs=0.01)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_reports_the_field_and_each_player(system):
    answer = run_json("event", OPEN, "--system", system)
    changes = by_name(answer, "change")
    assert answer["system"] == system
    assert changes["Varga, Benedek"] > 0 > changes["Tanabe, Sora"]
    for options in ((), ("--player", "varga"), ("--player", "quispe")):
        assert "Varga, Benedek" in run("event", OPEN, "--system", system, *options).stdout


def test_an_option_of_another_system_is_refused_by_name():
    assert "does not use 'tau'" in refusal(OPEN.read_bytes(), "--tau", 0.5)


def test_a_sites_ratings_are_not_fides():
    tags = {"Site": "https://lichess.org/abcdefgh", "White": "a", "Black": "b", "Result": "1-0"}
    tags |= {"Event": "Rated Blitz game", "WhiteElo": 1500, "BlackElo": 1600}
    text = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1. e4 e5 1-0\n"
    assert report(text)["players"] == report(text, "--system", "lichess")["players"]
    assert "system_from_file" in codes(report(text))
    with_k = report(text, "--k", "20")
    assert (with_k["system"], "site_ratings" in codes(with_k)) == ("fide", True)
    arbiter = Arbiter()
    arbiter.give(text, "games.pgn")
    assert "Lichess" in arbiter.shown().get_element_by_id("headline").text_content()
