"""A club's own choices: visitors, K by steps, and which system fits."""

import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tests.club.invented import csv_of, evenings, names
from tests.doors import run, run_json
from tests.lists.support import HEAD, column, rate, refusal, write

STEPS = (
    "--system",
    "elo",
    "--new-k",
    "40",
    "--new-games",
    "6",
    "--top-k",
    "10",
    "--top-from",
    "1560",
)


def saved(name, rows):
    Path(name).write_bytes(csv_of(rows))
    return name


def by_hand(rows, usual):
    """The ratings, each player's next K and the mean error, without any of the project's code."""
    ratings, played, top, errors = defaultdict(lambda: 1500), Counter(), set(), []

    def k(name):
        return 10 if name in top else 40 if played[name] < 6 else usual

    for _, white, black, result in rows:
        expected = 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400))
        surprise = {"1-0": 1, "0-1": 0}.get(result, 0.5) - expected
        errors.append(surprise**2)
        for name, sign in ((white, 1), (black, -1)):
            ratings[name] += sign * k(name) * surprise
            played[name] += 1
            top |= {name} if ratings[name] >= 1560 else set()
    return ratings, {name: k(name) for name in ratings}, sum(errors) / len(errors)


@pytest.mark.parametrize(("seed", "usual"), [(1, 20), (2, 24), (3, 20)])
def test_k_by_steps_equals_a_separate_calculation(seed, usual):
    rows = evenings(names(14), 20, 4, seed)
    answer = rate(saved("games.csv", rows), *STEPS, *["--k", "24"] * (usual == 24))
    ratings, ks, error = by_hand(rows, usual)
    assert {10, usual} <= set(ks.values())
    assert column(answer) == pytest.approx(ratings)
    assert column(answer, "k") == ks
    assert answer["prediction"]["error"] == pytest.approx(error)


@pytest.mark.parametrize("more", [(), ("--k", "24"), ("--provisional", "3"), ("--period", "week")])
def test_chained_runs_with_steps_equal_one_long_run(more):
    members = names(12)
    rows, cut = evenings(members, 16, 4), 4 * random.Random(len(more)).randint(2, 5)
    own = f"{members[0]},1500,32,0", f"{members[1]},1570,,", f"{members[2]},1400,16,3"
    start = write("start.csv", "player,rating,k,games_played", *own)
    long = rate(saved("all.csv", rows), "--players", start, *STEPS, *more)
    run_json(
        "rate", saved("a.csv", rows[:cut]), "--players", start, *STEPS, *more, "--out", "l.csv"
    )
    chained = rate(saved("b.csv", rows[cut:]), "--players", "l.csv", *STEPS, *more)
    for name in ("rating", "k", "peak", "games_played"):
        assert column(chained, name) == pytest.approx(column(long, name), abs=1e-9)


def test_a_step_needs_both_numbers_and_the_accelerator_hands_it_over():
    games = saved("games.csv", evenings(names(6), 4, 2))
    assert "new-games" in refusal(games, "--system", "elo", "--new-k", "40").replace("_", "-")
    assert "elo" in refusal(games, "--system", "glicko2", "--top-k", "10", "--top-from", "2000")
    pytest.importorskip("numba")
    assert column(rate(games, *STEPS, "--engine", "bulk")) == column(rate(games, *STEPS))


def test_visitors_count_but_are_not_published():
    rows = "Ana,Vik,1-0,2026-01-10", "Vik,Wes,1-0,2026-01-11", "Vik,Ben,0-1,2026-01-12"
    games = write("games.csv", HEAD, *rows)
    members = write("members.csv", "player,rating", "Ana,1600", "Ben,1400")
    given = games, "--system", "elo", "--players", members
    everyone = column(rate(*given))
    answer = rate(*given, "--members-only", "--site", "www", "--history", "history.csv")
    assert column(answer) == {name: everyone[name] for name in ("Ana", "Ben")}
    assert (answer["games_rated"], answer["newcomers"]) == (3, [])
    published = "".join(each.read_text("utf-8") for each in Path("www").rglob("*.*"))
    assert ("Visitor" in published, "Vik" in published, "Wes" in published) == (True, False, False)
    assert "Wes" not in Path("history.csv").read_text("utf-8")
    assert "--players" in refusal(games, "--system", "elo", "--members-only")


def test_each_error_of_a_comparison_is_that_of_rating_with_its_options():
    games = saved("games.csv", evenings(names(16), 40, 8))
    answer = run_json("rate", games, "--compare")
    errors = [each["error"] for each in answer["comparison"]]
    assert errors == sorted(errors)
    assert {each["system"] for each in answer["comparison"]} == {"elo", "glicko", "glicko2"}
    assert "too_few_games" not in [each["code"] for each in answer["notes"]]
    for each in answer["comparison"]:
        options = [f"--{name.replace('_', '-')}={value}" for name, value in each["options"].items()]
        alone = rate(games, "--system", each["system"], *options)
        assert each["error"] == pytest.approx(alone["prediction"]["error"])


def test_a_comparison_knows_only_earlier_games_and_counts_friendlies():
    games = write("games.csv", f"{HEAD},remark", "Ana,Ben,1-0,2026-01-10,friendly")
    answer = run_json("rate", games, "--compare", "--system", "fide")
    assert {each["error"] for each in answer["comparison"]} == {0.25}
    assert "too_few_games" in [each["code"] for each in answer["notes"]]
    assert "--system glicko2" in run("rate", games, "--compare").stdout


def test_the_library_has_the_same_keywords():
    bulk = pytest.importorskip("elocalc.bulk")
    games = {"white": ["Ana"], "black": ["Vik"], "result": ["1-0"]}
    members = {"player": ["Ana"], "rating": [1500], "games_played": [0]}
    steps = {"system": "elo", "new_k": 40, "new_games": 5}
    rated = bulk.rate_in_full(games, members, **steps, members_only=True, compare=True)
    assert rated.players.select("player", "rating").rows() == [("Ana", 1520)]
    assert rated.comparison[0].keys() == {"system", "options", "error"}
