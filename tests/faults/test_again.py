"""Games that a command is given twice: the true figure, or a refusal that names both lines."""

from pathlib import Path

import pytest

from tests.doors import run, run_json
from tests.histories import OWNER, RESULTS, deliveries, history

FILES = Path(__file__).parent / "again"
ADA = "--player", "Ada", "--k", 20


def files(command, *names):
    flag = ["--file"] * (command == "period")
    return [part for name in names for part in (*flag, FILES / name)]


def new_rating(command, answer):
    if command == "event":
        return next(each["new_rating"] for each in answer["players"] if each["name"] == OWNER)
    return answer["periods"][-1]["new_rating"] if command == "history" else answer["new_rating"]


@pytest.mark.parametrize("command", ["period", "history", "event"])
def test_an_event_under_two_names_counts_once(command):
    answer = run_json(command, *files(command, "open.csv", "open-renamed.csv"), *ADA)
    assert new_rating(command, answer) == 1829
    assert "event_repeated" in {note["code"] for note in answer["notes"]}


@pytest.mark.parametrize("command", ["period", "history", "event"])
@pytest.mark.parametrize(("other", "line"), [("open-corrected.csv", 5), ("open-rerated.csv", 4)])
def test_versions_that_disagree_are_refused_with_both_lines(command, other, line):
    result = run(command, *files(command, "open.csv", other), *ADA)
    assert result.exit_code == 2
    assert f"open.csv, line {line}" in result.stderr
    assert f"{other}, line {line}" in result.stderr


@pytest.mark.parametrize("command", ["period", "history", "event"])
@pytest.mark.parametrize(("repeats", "expected"), [("once", 1849), ("all", 1877)])
def test_the_option_settles_two_versions(command, repeats, expected):
    # The first version gains 28.6. The corrected one has a win for a loss, and gains 20 more.
    given = files(command, "open.csv", "open-corrected.csv")
    assert new_rating(command, run_json(command, *given, *ADA, "--repeats", repeats)) == expected


def test_a_row_with_the_same_round_and_colours_counts_once():
    assert new_rating("event", run_json("event", FILES / "dup-row.csv", "--k", 20)) == 1810
    answer = run_json("event", FILES / "dup-row.csv", "--k", 20, "--repeats", "all")
    assert new_rating("event", answer) == 1820


def listed(tmp_path, *given):
    out = tmp_path / "list.csv"
    result = run("rate", *given, "--system", "elo", "--out", out)
    if result.exit_code:
        return result.stderr
    rows = [line.split(",") for line in out.read_text("utf-8-sig").splitlines()]
    return {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]}


def test_overlapping_exports_count_the_shared_game_once(tmp_path):
    ada = listed(tmp_path, FILES / "overlap-a.csv", FILES / "overlap-b.csv")[OWNER]
    assert (ada["rating"], ada["rated_games"]) == ("1506.99", "5")


def test_a_game_taken_out_of_a_later_version_is_not_counted_unasked(tmp_path):
    (event, *_) = history(3)
    whole = deliveries([event], 0, typing=False, dates=["games"])[-1].csv().splitlines()
    (tmp_path / "a.csv").write_text("\n".join(whole))
    (tmp_path / "b.csv").write_text("\n".join(whole[:4] + whole[5:]))
    given = tmp_path / "a.csv", tmp_path / "b.csv"
    assert "a.csv, line 5" in listed(tmp_path, *given)
    rows = listed(tmp_path, *given, "--repeats", "once")
    assert sum(int(row["rated_games"]) for row in rows.values()) == 2 * (len(event.games) - 1)


def test_a_season_that_holds_an_event_twice_counts_it_once():
    answer = run_json("season", FILES / "season-twice.json", "--date", "2026-01-20")
    assert answer["ratings"][0]["new_rating"] == 1810


def walk(tmp_path, seed):
    """Whether the commands refused this history's files. If not, they gave the true figures."""
    truth, paths = history(seed), []
    for number, delivery in enumerate(deliveries(truth, seed, typing=False, dates=["games"])):
        paths.append(tmp_path / f"{seed}-{number}.csv")
        paths[-1].write_text(delivery.csv())
    rows = listed(tmp_path, *paths)
    if isinstance(rows, str):
        assert rows.count(".csv") >= 2, f"seed {seed}"
        return True
    ratings = {}
    for game in (game for event in truth for game in event.games):
        white, black = (ratings.get(name) for name in (game.white, game.black))
        white, black = white or game.white_rating, black or game.black_rating
        change = 20 * (float(RESULTS[game.result]) - 1 / (1 + 10 ** ((black - white) / 400)))
        ratings |= {game.white: white + change, game.black: black - change}
    assert {name: float(row["exact_rating"]) for name, row in rows.items()} == pytest.approx(
        ratings
    ), f"seed {seed}"
    return False


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 400), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_any_versions_of_a_history_give_the_true_list_or_are_refused(tmp_path, seeds):
    refused = [seed for seed in seeds if walk(tmp_path, seed)]
    # Only a slip in one of the versions is a reason to refuse.
    for seed in refused:
        truth = history(seed)
        right = {game for event in truth for game in event.games}
        told = deliveries(truth, seed, typing=False, dates=["games"])
        assert any(game not in right for each in told for game in each.games), f"seed {seed}"
    assert len(refused) < len(seeds)


def test_a_refusal_names_the_row_that_differs(tmp_path):
    head, rest = "Date,White,Black,Result\n", "2026-12-05,Cy,Di,0-1\n2026-12-12,Ada,Cy,1-0\n"
    (first := tmp_path / "a.csv").write_text(f"{head}2026-12-05,Ada,Ben,1-0\n{rest}")
    (second := tmp_path / "b.csv").write_text(f"{head}2026-12-05,Ben,Ada,0-1\n{rest}")
    assert "b.csv, line 2" in listed(tmp_path, first, second)
    assert listed(tmp_path, first, second, "--repeats", "once")["Ben"]["rated_games"] == "1"


# Two wins against 1800. Level ratings expect 0.50 a game, and 50 points more 0.57.
@pytest.mark.parametrize(("rating", "born", "expected"), [(1800, 1990, 1820), (1850, 2012, 1884)])
def test_the_last_version_gives_a_players_rating_and_details_too(tmp_path, rating, born, expected):
    for name, own in (("first.csv", "1800,2012"), ("last.csv", f"{rating},{born}")):
        (tmp_path / name).write_text(
            "date,round,white,white_rating,white_born,black,black_rating,result\n"
            f'2026-03-01,1,"{OWNER}",{own},Ben Ek,1800,1-0\n'
            f'2026-03-02,2,"{OWNER}",{own},Cy Fu,1800,1-0\n'
        )
    answer = run_json("event", tmp_path / "first.csv", tmp_path / "last.csv", "--repeats", "once")
    assert new_rating("event", answer) == expected
