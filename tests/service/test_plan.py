"""A plan at every front door."""

import pytest

from elocalc import Game
from elocalc.analysis.plan import plan_period
from elocalc.report.change import rating_text
from elocalc.service.plan import PLAN
from tests.doors import codes, page, post, run, run_json, text_of, upload

CARD = "opponent,result\n1750,1\n1900,?\n"


def test_the_answer_by_hand():
    answer = run_json("plan", 1800, "1750:1", 1900, "--k", 20, "--target", 1815)
    # 20 × (1 − 0.57) so far. Against 1900 PD is 0.36, and a draw has 0.3 × 2 × 0.36.
    assert [tuple(each[name] for name in list(each)[:4]) for each in answer["outcomes"]] == [
        (0, 1.4, 1, 1801),
        (0.5, 11.4, 11, 1811),
        (1, 21.4, 21, 1821),
    ]
    assert [each["probability"] for each in answer["outcomes"]] == pytest.approx(
        [0.532, 0.216, 0.252]
    )
    target = {"rating": 1815, "name": None, "score": 1, "probability": pytest.approx(0.252)}
    assert answer["target"] == target
    assert "draw_model" in codes(answer)


@pytest.mark.parametrize("system", PLAN.taken)
def test_all_four_doors_agree(system):
    library = plan_period(1800, [Game(1750, 1), Game(1900), Game(2000)], target=1815, system=system)
    terminal = run_json(
        "plan", 1800, "1750:1", 1900, "2000:?", "--target", 1815, "--system", system
    )
    assert [each["new_rating"] for each in terminal["outcomes"]] == [
        float(each.new_rating) for each in library.outcomes
    ]
    games = [{"opponent": 1750, "result": 1}, {"opponent": 1900}, {"opponent": 2000, "result": "?"}]
    assert post("plan", system=system, rating=1800, target=1815, games=games).json() == terminal
    shown = page(f"/plan?system={system}&rating=1800&target=1815&o1=1750&r1=1&o2=1900&o3=2000")
    assert f"{terminal['target']['score']:g} / 2" in text_of(shown, "headline")
    assert all(rating_text(each.published) in text_of(shown, "answer") for each in library.outcomes)


def test_a_target_out_of_reach_and_one_already_safe():
    far = ("plan", 1800, 1800, "--k", 20, "--target", 1811)
    assert run_json(*far)["target"] == {
        "rating": 1811,
        "name": None,
        "score": None,
        "probability": 0,
    }
    assert "cannot get you to 1811" in run(*far).stdout
    assert "whatever you score" in run("plan", 1800, "2000:1", 2000, "--k", 20).stdout


def test_a_file_gives_the_games_so_far():
    typed = run_json("plan", 1800, "1750:1", 1900, "--k", 20)["outcomes"]
    assert run_json("plan", 1800, "--file", "-", "--k", 20, stdin=CARD)["outcomes"] == typed
    sent = upload("/api/v1/plan", {"card.csv": CARD}, rating="1800", k="20")
    assert sent.json()["outcomes"] == typed


def test_the_chart_marks_the_target(tmp_path):
    out = tmp_path / "plan.svg"
    assert (
        run("plan", 2290, 2290, 2290, 2290, "--k", 20, "--target", "FM", "--out", out).exit_code
        == 0
    )
    assert "You need 2<" in out.read_text()
    assert out.read_text().count('class="bar') == 7


def test_the_longest_plan_is_drawn():
    shown = page("/plan?rating=1800&k=20&remaining=700&average=1800&target=3000")
    assert "Too far" in text_of(shown, "headline")


def test_lichess_has_no_plan_and_says_why():
    result = run("plan", 1800, 1900, "--system", "lichess")
    assert result.exit_code == 2
    assert "score alone" in result.stderr
    assert post("plan", system="lichess", rating=1800).status_code == 422
