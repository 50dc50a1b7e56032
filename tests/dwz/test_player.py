"""One player's DWZ through each command."""

import json
from datetime import date

import pytest

from elocalc import Event, Game, dwz, plan_period
from tests.doors import post, run, run_json
from tests.season.visitor import Visitor

DWZ = "--system", "dwz"
# The league begins first and ends second, after the conversion. Every opponent is an equal, so
# 1366 stays, becomes 1634, and gains 28 × 0.5 twice.
CARD = """Turnier,Datum,Gegner,DWZ Gegner,Ergebnis
Liga,2026-03-01,Aa,1366-4,1
Pfingsten,2026-06-07,Bb,1366-3,0.5
Liga,2026-07-05,Cc,1634-9,0.5
Winter,2026-12-28,Dd,1648-11,1
"""


def event(day, *games, **fields):
    rows = [{"opponent": opponent, "result": result} for opponent, result in games]
    return {"name": f"Event of {day}", "systems": ["dwz"], "date": day, "games": rows, **fields}


def season(tmp_path, today, events, **published):
    player = {"name": "Uwe", "born": 1980, "events": events}
    player["published"] = [{"system": "dwz", **published}] if published else []
    path = tmp_path / "season.json"
    path.write_text(json.dumps({"format": "elocalc-season", "version": 1, "players": [player]}))
    (rating,) = run_json("season", path, "--date", today)["ratings"]
    return rating


def test_period_history_and_season_agree_across_the_reform(tmp_path):
    card = tmp_path / "card.csv"
    card.write_text(CARD)
    period = run_json("period", "1366-20", "--file", card, *DWZ, "--born", 1980)
    assert (period["new_rating"], period["figures"]["new_index"]) == (1662, 24)
    assert run_json("history", card, "--rating", "1366-20", *DWZ)["new_rating"] == 1662
    events = [
        event("2026-03-01", (1634, 1), (1634, 0.5), end="2026-07-05"),
        event("2026-06-07", ("1366-3", 0.5)),
        event("2026-12-28", (1648, 1)),
    ]
    rating = season(tmp_path, "2026-12-31", events, list="2026-03", rating="1366-20")
    assert (rating["new_rating"], rating["index"]) == (1662, 24)


def test_the_season_page_knows_a_file_of_dwzs():
    published = [{"system": "dwz", "list": "2026-03", "rating": "1366-20"}]
    visitor = Visitor({"name": "Uwe", "published": published}, today="2026-12-31")
    visitor.take("bring", {"card.csv": CARD.encode()})
    (rating,) = post("season", season=visitor.document, date="2026-12-31").json()["ratings"]
    assert (rating["system"], rating["new_rating"], rating["index"]) == ("dwz", 1662, 24)


def test_a_season_without_games_is_converted(tmp_path):
    rating = season(tmp_path, "2026-09-15", [], list="2026-05", rating=1366, index=21)
    assert (rating["rating"], rating["live"], rating["index"]) == (1634, 1634, 22)


def test_a_rating_given_for_an_event_of_june_is_not_converted_again(tmp_path):
    history = post(
        "history",
        system="dwz",
        rating="1634-22",
        games=[{"opponent": 1634, "result": "win", "date": "2026-06-20"}],
    )
    assert history.json()["new_rating"] == 1648
    events = [event("2026-06-20", (1634, 1))]
    assert season(tmp_path, "2026-09-01", events, list="2026-06", rating=1366)["rating"] == 1648


def test_a_history_converts_its_first_rating_if_it_is_told_to():
    games = [{"opponent": 1634, "result": "win", "date": "2026-07-20"}]
    history = post("history", system="dwz", rating="1366-22", convert=True, games=games)
    assert history.json()["new_rating"] == 1648


def test_a_season_stores_games_until_they_give_a_first_dwz(tmp_path):
    events = [event("2026-09-05", *[(1500, 0.5)] * 3), event("2026-11-05", *[(1500, 0.5)] * 2)]
    assert season(tmp_path, "2026-10-01", events[:1])["first_rating"]["games_needed"] == 2
    rating = season(tmp_path, "2026-12-01", events)
    assert (rating["rating"], rating["index"]) == (1540, 1)


def test_a_first_dwz_and_a_performance():
    stored = "--stored", "1500:0.5, 1500:0,5 1500:0.5"
    assert run_json("initial", "1500:1", "1500:0", *stored, *DWZ)["rating"] == 1540
    assert run_json("period", "unrated", "1500:1", "1500:0", *stored, *DWZ)["new_rating"] == 1540
    assert run_json("initial", "1500:1", *stored, *DWZ)["rating"] is None
    wins = [f"{each}:1" for each in (2100, 2000, 1950, 1800, 1700, 1640, 1476)]  # of the example
    assert run_json("performance", *wins, *DWZ)["performance"] == 2331
    assert run("performance", *wins[:4], *DWZ).exit_code == 2


def test_a_plan_follows_k_as_it_changes_with_the_score():
    plan = run_json("plan", "1400-20", "1400", "1400", *DWZ, "--born", 2012, "--date", "2026-10-01")
    # 32 × 2200 / 2400 = 29.3 on the way down, and 32 + 600 / 30 on the way up.
    assert [each["new_rating"] for each in plan["outcomes"]] == [1371, 1385, 1400, 1426, 1452]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_plan_gives_what_each_score_would(place):
    played = [Game(1500, 1), Game(None, 0), Game(1420, 0.5)]

    def events(*ahead):
        days = enumerate([date(2026, 7, 1), date(2026, 5, 1), date(2026, 9, 1)])
        return [Event(played + [*ahead] * (at == place), on=day) for at, day in days]

    plan = plan_period("1400-2", events(Game(1450), Game(1700)), system="dwz", born=2012)
    scores = [(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1)]
    for outcome, (one, two) in zip(plan.outcomes, scores, strict=True):
        full = dwz.rate("1400-2", events(Game(1450, one), Game(1700, two)), born=2012)
        assert outcome[1:4] == (full.raw_change, full.change, full.new_rating)


def test_a_history_has_the_dwzs_own_performance():
    """The regulation's example. FIDE's table would give 2609."""
    met = (2100, 2000, 1950, 1800, 1700, 1640, 1476)
    games = [{"opponent": each, "result": "win", "date": "2026-10-03"} for each in met]
    history = post("history", system="dwz", rating=2200, games=games).json()
    assert {history["performance"], history["periods"][0]["performance"]} == {2331}


@pytest.mark.parametrize("words", [("1887-44", "1900:1"), ("1887", "1900-12:1")])
def test_an_index_is_refused_where_the_system_has_none(words):
    assert "index" in run("period", *words, "--k", 20).stderr


def test_a_frame_is_read_for_the_dwz():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"opponent": [1973, 1905], "result": ["win", "draw"]})
    games = [Game(1973, 1), Game(1905, 0.5)]
    assert dwz.rate("1887-44", frame).new_rating == dwz.rate("1887-44", games).new_rating == 1905
