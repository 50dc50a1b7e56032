"""What stands first in an answer, and beside its figure."""

import re

import pytest

from elocalc import performance_rating
from elocalc.model.errors import InputError
from elocalc.report.charts import to_svg
from elocalc.report.commands import history, k, norm, period, plan
from elocalc.report.document import LineChart, Series
from tests.doors import codes, post, run, run_json

DAY = "2026-01-10"


def document(module, **request):
    return module.REPORT.document(module.REPORT.command.ask({"date": DAY, **request}))


def games(*rows):
    return [dict(zip(("opponent", "result"), row.split(":"), strict=True)) for row in rows]


def beside(**request):
    found = document(period, **request)
    return [stat[:3] for stat in (*found.headline, *found.beside)]


def test_k_and_the_other_results_stand_beside_the_figure():
    # 450 below counts as 400: 0.08 is expected.
    assert beside(rating=1900, born=2011, games=games("2350:1")) == [
        ("Exact change", "+36.80", ""),
        ("With a draw", "+16.80", "to 1917"),
        ("With a loss", "-3.20", "to 1897"),
        ("K", "40", ""),
    ]
    assert beside(rating=1900, games=games("1900:1", "1900:0.5"))[2:] == [
        ("K", "20", "assumed"),
        ("If you had won the last", "+20.00", "to 1920"),
        ("If you had lost the last", "0.00", "to 1900"),
    ]
    assert beside(rating=1900, k=20, games=games("1900:0", "1900:?"))[4][:2] == (
        "Draw the next",
        "0.00",
    )
    assert beside(rating=1900, k=40, games=games("1900:1") * 20)[2] == ("K", "35", "reduced")


def test_which_k_answers_without_a_game():
    assert document(k, rating=1900, born=2011).lead.startswith("Your K is 40")


def test_the_earliest_rules_are_named_by_their_end():
    for line in ("k 1900 --date 2001-01-01", "period 2200 2300:1 --date 2001-01-01"):
        said = " ".join(run(*line.split()).stdout.split())
        assert "before 1 Jul 2009" in said
        assert "1970" not in said


def test_a_plan_leads_with_its_sentence_and_offers_womens_titles_to_women():
    asked = {"rating": 1990, "k": 20, "target": 2000, "games": games("1990:?", "1990:?")}
    anyone = document(plan, **asked)
    assert anyone.lead.startswith("You need 1.5 from your next 2 games")
    assert "WCM" not in repr(anyone)
    assert "'CM'" in repr(anyone)
    assert "2000 (WCM)" in document(plan, **asked, sex="f").lead
    assert "2000 (WCM)" in document(plan, **asked | {"target": "wcm"}).lead


@pytest.mark.parametrize(("official", "agrees"), [("1807", True), ("1807.2", True), (1814, False)])
def test_the_official_figure_may_be_the_new_rating(official, agrees):
    rows = games("1750:1", "1920:0.5", "2010:0")  # +7.20 at K 20
    found = post("period", rating=1800, k=20, date=DAY, games=rows, official=official).json()
    assert found["official"]["agrees"] is agrees
    assert agrees or "other_k" in {cause["code"] for cause in found["official"]["causes"]}


def test_a_given_k_does_not_beat_the_files_in_silence(tmp_path):
    page = tmp_path / "page.txt"
    page.write_text(
        "Harbour Open\tOslo\tNOR\t2026-01-05\t2026-01-10\n"
        "Rc\tRo\t\t\t\tw\tn\tchg\tK\tK*chg\n2300\t2350\t\t\t\t0.00\t1\t-0.57\t10\t-5.70\n"
        "Dov, Ada\t\t\t2300\tNOR\t0.00\t1\t-0.57\t10\t-5.70\n"
    )
    assert run_json("period", "--file", page)["raw_change"] == -5.7
    assert "k_differs" in codes(run_json("period", "--file", page, "--k", 20))
    assert "k_differs" not in codes(run_json("period", "--file", page, "--k", 10))


def test_a_rating_axis_has_whole_ticks():
    chart = LineChart("Rating", [Series("Rating", [(1, 1800), (2, 1802)])])
    assert re.findall(r">(18\d\d[.\d]*)<", to_svg(chart)) == ["1800", "1801", "1802"]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ({"average_opponent": 2100, "score": "6.5/9"}, 2266),  # p 0.72, dp 166
        ({"average_opponent": "2100", "score": "6½ out of 9"}, 2266),
        ({"average_opponent": 2100.5, "score": 6.5, "rated_games": 9}, 2267),
        ({"average_opponent": 2100.49, "score": "1/2"}, 2100),
        ({"average_opponent": 2100.5, "score": "0,5/1"}, 2101),
        ({"average_opponent": 2100, "score": 0, "rated_games": 5}, 1300),
    ],
)
def test_a_performance_from_an_average_and_a_score(totals, expected):
    assert performance_rating(**totals).performance == expected
    assert post("performance", **totals).json()["performance"] == expected


def test_totals_on_the_command_line_say_that_they_replace_games():
    answer = run_json("performance", "1500:1", "--average", 2100, "--score", "6.5/9")
    assert answer["performance"] == 2266
    assert "games_unused" in codes(answer)


@pytest.mark.parametrize(
    ("totals", "field", "said"),
    [
        ({"score": "8/7"}, "score", "more points than games"),
        ({"score": 8, "rated_games": 7}, "score", "more points than games"),
        ({"score": "6.3/9"}, "score", "half points"),
        ({"score": "6/9", "rated_games": 8}, "rated_games", "from 9 games"),
        ({"score": 6}, "rated_games", "number of games"),
        ({}, "score", "needs a score"),
    ],
)
def test_totals_that_cannot_be(totals, field, said):
    with pytest.raises(InputError, match=said) as refused:
        performance_rating(average_opponent=2100, **totals)
    assert refused.value.field == field


def block(found, title):
    return next(each for each in found.blocks if each.title == title)


@pytest.mark.parametrize(
    ("asked", "extra"),
    [
        ({"rating": 1500, "games": games("1700:1", "1750:1", "1800:1", "1650:0.5")}, ["bonus"]),
        ({"rating": 1610, "floor": 1600, "games": games("1300:0", "1350:0")}, ["floor"]),
        ({"rating": 1610, "floor": 1600, "games": games("1300:0")}, ["floor"]),
        ({"rating": 1200, "games_played": 4, "games": games("1300:1", "900:1")}, ["whole event"]),
        (
            {
                "rating": 1610,
                "floor": 1600,
                "events": [{"games": games("1300:0") * 3}, {"games": games("1900:1") * 4}],
            },
            ["bonus", "floor"],
        ),
        ({"system": "elo", "rating": 1005, "floor": 1000, "games": games("900:0") * 2}, ["floor"]),
        ({"system": "fide", "rating": 1500, "games": games("1700:1", "1400:0")}, []),
        ({"system": "lichess", "rating": 1500, "games": games("1700:1", "1400:0")}, []),
    ],
)
def test_the_games_table_and_chart_add_up_to_the_headline(asked, extra):
    found = document(period, **{"system": "uschess"} | asked)
    table, headline = block(found, "Games"), found.headline[0].value
    assert [row[2].text for row in table.rows if not row[0].text] == extra
    assert f"{sum(row[-1].value or 0 for row in table.rows):+.2f}" == headline
    assert table.footer[-1].text == headline
    charts = [each for each in found.blocks if each.title == "Running change"]
    assert all(chart.marks[0].label == headline for chart in charts)


@pytest.mark.parametrize(
    ("earlier", "opponent", "form"),
    [
        (["1800:1"] * 8 + ["1800:0"] * 2, 1800, ("Slump", "Last")),  # 8.5 / 20 in all
        ([], 1800, ("Slump", "All")),
        ([], 2020, ("A bit worse", "All")),
    ],
)
def test_half_a_point_from_the_last_ten_is_not_normal_form(earlier, opponent, form):
    rows = games(*earlier, f"{opponent}:0.5", *[f"{opponent}:0"] * 9)
    shown = document(history, rating=1800, k=20, games=rows).headline[-1]
    assert (shown.value, shown.detail.split()[0]) == form


AUTUMN = "event:2026-09-05 2450:1 2390:1 event:2026-11-07 2400:1 2380:1 event:2026-12-19 2500:0.5"


def test_events_that_cannot_share_a_list_are_rated_list_by_list_and_claim_no_false_title():
    # K 40: 2285 + 54 = 2339. Then K 20: + 23 + 4 = 2366. As one period it would pass 2400.
    answer = run_json("period", 2285, *AUTUMN.split(), "--born", 2011)
    assert (answer["new_rating"], answer["notes"][0]["code"]) == (2366, "month_by_month")
    assert not any("2400" in note["text"] for note in answer["notes"] if "title" in note["code"])


def test_a_given_k_holds_list_by_list():
    # K 20: 2285 + 27 = 2312, + 24 + 5 = 2341.
    assert run_json("period", 2285, *AUTUMN.split(), "--k", 20)["new_rating"] == 2341


def test_an_event_that_may_run_into_the_next_month_shares_its_list():
    line = "period 2390 event:2026-09-26 2450:1 event:2026-10-10 2400:1 --k 20"
    found = codes(run_json(*line.split()))
    assert "title_threshold" in found
    assert "separate_lists" not in found


def test_a_table_of_several_months_is_rated_list_by_list(tmp_path):
    table = tmp_path / "games.csv"
    table.write_text("date,opponent_rating,result\n2026-03-07,2400,1\n2026-09-05,2400,1\n")
    answer = run_json("period", 2390, "--k", 20, "--file", table)
    assert [each["new_rating"] for each in answer["lists"]] == [2400, 2410]  # 10.2, then 10


@pytest.mark.parametrize(
    ("rows", "title"), [(["1600:1", "1700:0"], "IM"), (["2450:1", "2500:0"], "GM")]
)
def test_a_norm_leads_with_the_title_that_suits_the_games_and_says_what_it_needs(rows, title):
    found = document(norm, games=games(*rows))
    assert f"the {title} norm" in found.lead
    assert found.asks == ["games.title", "games.federation", "federation"]
