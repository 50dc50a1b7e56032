"""A list carries all that the next run needs: two runs give what one long run gives."""

import io
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc.lists.result import RESULTS, named_rows
from elocalc.model import periods
from elocalc.readers.source import Source
from elocalc.report.lists.page import write_page
from elocalc.report.lists.tables import write_table
from elocalc.service.rate_list import rate_list
from elocalc.systems.registry import SYSTEMS
from tests import invented
from tests.doors import codes, run_json
from tests.lists.support import HEAD, column, games, rate, refusal, write

NAMES = ["Ana", "Ben", "Cyd", "Dee", "Eli"]
FORMS = ["csv", "json", "html", "parquet", "xlsx"]
RUNS = [{"system": name} for name in SYSTEMS] + [{"system": "elo", "provisional": 4}]


@st.composite
def seasons(draw):
    """Over the compression of 2024 and a new year, with unrated, unlisted and idle players."""
    players = [
        {
            "player": name,
            "rating": draw(st.sampled_from([None, 1405, 1700, 1990, 2295, 2395])),
            "k": draw(st.sampled_from([None, None, 10, 20, 40])),
            "born": draw(st.sampled_from([None, 1990, 2006])),
            "games_played": draw(st.sampled_from([None, 28])),
            "title": draw(st.sampled_from([None, "IM"])) if name == "Dee" else None,
        }
        for name in NAMES[:-1]
    ]
    if players[-1]["title"]:
        players[-1]["k"] = None
    rows = []
    for _ in range(draw(st.integers(2, 10))):
        white, black, *_ = draw(st.permutations(NAMES))
        day = date(2024, 1, 10) + timedelta(draw(st.sampled_from([0, 1, 8, 31, 62, 380, 850])))
        results = st.sampled_from(["1-0", "0-1", "1/2-1/2"])
        rows += [
            (white, black, each, day) for each in draw(st.lists(results, min_size=1, max_size=4))
        ]
    return players, sorted(rows, key=lambda row: row[3])


def saved(rated, form):
    file = io.BytesIO()
    if form == "html":
        write_page(rated, file, "")
    else:
        write_table(rated.players, file, form, "players")
    return [Source.from_bytes(f"list.{form}", file.getvalue())]


def state(rated):
    left_out = (*RESULTS, "title")  # a page does not carry the title, but what it told
    rows = (
        {k: v for k, v in row.items() if k not in left_out} for row in named_rows(rated.players)
    )
    return {row["player"]: {k: v for k, v in row.items() if v is not None} for row in rows}


@pytest.mark.parametrize("options", RUNS, ids=lambda each: " ".join(map(str, each.values())))
@settings(max_examples=20)
@given(seasons(), st.data())
def test_two_runs_give_what_one_long_run_gives(options, season, data):
    players, rows = season
    period = data.draw(st.sampled_from(SYSTEMS[options["system"]].lists.periods))
    form = data.draw(st.sampled_from(FORMS[:-1]))  # a workbook is slow to read, and is tested below
    cuts = {periods.next_first_day(row[3], period) for row in rows}
    if period == periods.EVENT:  # games that name no event are one in each month
        cuts = {periods.next_first_day(row[3], periods.MONTH) for row in rows}
    cut = data.draw(st.sampled_from(sorted(cuts)[:-1] or sorted(cuts)))

    def run(rows, players):
        return rate_list({**options, "period": period, "games": games(*rows), "players": players})

    if form == "html":  # which holds no birth year
        players = [each | {"born": None} for each in players]
    first = run([row for row in rows if row[3] < cut], players)
    second = state(run([row for row in rows if row[3] >= cut], saved(first, form)))
    whole = state(run(rows, players))
    assert second.keys() == whole.keys()
    for name, row in whole.items():
        # A deviation that ages in two steps may differ in its last digits.
        figures = {
            k: pytest.approx(v, rel=1e-12) if type(v) is float else v for k, v in row.items()
        }
        assert second[name] == figures


def month(name, day, *results):
    rows = (f"New,Opponent {n},{result},{day}" for n, result in enumerate(results))
    return write(name, HEAD, *rows)


@pytest.fixture
def opponents():
    return write("list.csv", "player,rating", *(f"Opponent {n},1800" for n in range(5)))


@pytest.mark.parametrize("form", FORMS)
def test_results_are_pooled_from_list_to_list_until_they_give_a_first_rating(form, opponents):
    month("1.csv", "2026-01-10", "1-0", "0-1")
    first = run_json("rate", "1.csv", "--players", opponents, "--k", 10, "--out", f"list.{form}")
    assert "first_ratings_pending" in codes(first)
    month("2.csv", "2026-03-10", "1/2-1/2", "1/2-1/2", "1-0")
    new = rate("2.csv", "--players", f"list.{form}")["list"]["New"]
    # With the two added draws, 4 from 7 against 1800: p 0.57 gives dp 50.
    assert [new[name] for name in ("rating", "k", "games_played")] == [1850, 40, 5]
    assert [new[name] for name in ("previous_rating", "change", "pooled")] == [None] * 3


def test_a_first_rating_counts_in_the_next_months_games(opponents):
    month("1.csv", "2026-01-10", *["1/2-1/2"] * 5)
    answer = rate("1.csv", month("2.csv", "2026-02-10", "1-0"), "--players", opponents)
    assert (column(answer)["New"], column(answer)["Opponent 0"]) == (1820, 1790)


@pytest.mark.parametrize(("last", "rating"), [("2026-05-10", 1800), ("2026-06-10", None)])
def test_results_are_pooled_over_26_months(last, rating, opponents):
    files = month("1.csv", "2024-04-10", *["1/2-1/2"] * 3), month("2.csv", last, *["1/2-1/2"] * 3)
    assert column(rate(*files, "--players", opponents))["New"] == rating


def test_a_long_wait_for_a_first_rating_fits_in_the_list(opponents):
    """An event every fortnight, with a performance under the floor."""
    rows = [f"New,Weak,0-1,{date(2024, 4, 6) + timedelta(14 * n)},Cup {n}" for n in range(1, 50)]
    write("1.csv", f"{HEAD},event", "New,Weak,1/2-1/2,2024-04-06,First", *rows)
    write("list.csv", "player,rating", "Weak,1400")
    pooled = rate("1.csv", "--players", "list.csv")["list"]["New"]["pooled"]
    write("2.csv", HEAD, "A,B,1-0,2026-04-04")
    assert len(pooled.split()) == 50
    assert rate("2.csv", "--players", "rated.json")["list"]["New"]["pooled"] == pooled


@pytest.mark.parametrize(("columns", "cells", "change"), [("", "", 10), (",peak", ",2350", 15)])
def test_a_listed_k_of_10_is_for_life_unless_a_lower_peak_is_beside_it(columns, cells, change):
    write("list.csv", f"player,rating,k{columns}", *(f"{n},{r},10{cells}" for n, r in
          (("Al", 2300), ("Bo", 2300), ("Cy", 2305))))  # fmt: skip
    write("games.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Cy,1-0,2026-02-10")
    assert column(rate("games.csv", "--players", "list.csv"), "change")["Al"] == change


def test_a_csv_shows_two_decimals_and_a_changed_figure_wins_over_the_exact_one():
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Bo,1-0,2026-01-11")
    run_json("rate", "1.csv", "--system", "elo", "--out", "list.csv")
    text = Path("list.csv").read_text()
    assert "Al,,1519.42," in text  # +10, then 20 × 0.47125
    write("list.csv", text.replace("Bo,,1480.58,", "Bo,,1600,"))
    write("2.csv", HEAD, "Cy,Di,1-0,2026-02-10")
    ratings = column(rate("2.csv", "--system", "elo", "--players", "list.csv"))
    assert (ratings["Al"], ratings["Bo"]) == (pytest.approx(1519.4249887, abs=1e-6), 1600)


@pytest.mark.parametrize("form", FORMS)
def test_a_list_of_another_system_says_so(form):
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Bo,1-0,2026-01-11")
    write("2.csv", HEAD, "Al,Bo,1-0,2026-02-10")
    run_json("rate", "1.csv", "--system", "elo", "--out", f"list.{form}")
    for asked in ([], ["--system", "fide"]):
        message = refusal("2.csv", "--players", f"list.{form}", *asked)
        assert "written for the system elo" in message
        assert "Give --system elo" in message
    assert "other_system" in codes(rate("2.csv", "--players", f"list.{form}", "--system", "glicko"))


def test_a_list_of_the_first_release_is_known_by_its_figures():
    write("old.csv", "player,rating,previous_rating,rated_games,change", "Al,1510.5,1500,1,10.5")
    write("2.csv", HEAD, "Al,Bo,1-0,2026-02-10")
    assert "Give --system elo" in refusal("2.csv", "--players", "old.csv")


def test_fixtures_do_not_move_the_lists_date():
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Cy,*,2026-03-10")
    answer = rate("1.csv", "--system", "elo")
    assert (answer["as_of"], answer["left_out"]) == ("2026-01-11", {"pending": 1})


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_report_gives_what_event_gives(system):
    Path("open.trf").write_bytes(invented.as_trf(invented.event(14, 5, born=True, unrated=0)))
    by_game = SYSTEMS[system].lists.periods == (periods.GAME,)
    period = ["--period", "month"] * (system == "elo")
    listed = column(rate("open.trf", "--system", system, *period))
    for each in run_json("event", "open.trf", "--system", system)["players"]:
        # A list rates Lichess's games against ratings that move, and an event against the first.
        assert listed[each["name"]] == pytest.approx(each["new_rating"], abs=10 if by_game else 0.5)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("day", ["2026-01-10", ""])
def test_a_rating_of_nought_is_carried(form, day):
    write("start.csv", "player,rating", "Ana,2", "Ben,2")
    rules = "--system", "elo", "--floor", "0"
    first = write("first.csv", HEAD, f"Ana,Ben,1-0,{day}")
    run_json("rate", first, "--players", "start.csv", *rules, "--out", f"list.{form}")
    second = write("second.csv", HEAD, "Ana,Cyd,1-0,2026-02-10")
    assert column(rate(second, "--players", f"list.{form}", *rules))["Ben"] == 0


def test_a_listed_player_without_a_rating_counts_on_a_list_from_mid_month():
    write("start.csv", "player,rating,as_of", "Ana,1500,2026-01-15", "Ben,,2026-01-15")
    played = write("games.csv", HEAD, "Ana,Ben,1-0,2026-01-20")
    rated = rate(played, "--players", "start.csv", "--system", "elo", "--period", "month")
    assert column(rated) == {"Ana": 1510, "Ben": 1490}  # 20 × (1 − 0.5)
