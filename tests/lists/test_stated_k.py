"""How long a stated K lasts under FIDE's rules. Between equals, a win is worth half of K."""

import json
from pathlib import Path

import pytest

from tests.doors import codes, run_json
from tests.lists.support import HEAD, column, rate, write
from tests.shared import DATA, needs_shared

LIST = "player,rating,k,born,title"


def draws(day, count, rating=1800):
    return [f"Ada,Equal {rating},1/2-1/2,{day}"] * count


def players(ada, *ratings):
    return write("list.csv", LIST, f"Ada,{ada}", *(f"Equal {each},{each},,," for each in ratings))


def gain(*words):
    return column(rate(*words), "change")["Ada"]


def test_a_listed_k_of_40_outlasts_the_first_month():
    write("games.csv", HEAD, *draws("2026-01-10", 1), "Ada,Equal 1800,1-0,2026-02-14")
    answer = rate("games.csv", "--players", players("1800,40,,", 1800))
    assert column(answer)["Ada"] == 1820


@pytest.mark.parametrize(
    ("born", "played", "change"), [(1990, 24, 20), (1990, 25, 10), ("", 40, 20), (2012, 40, 20)]
)
@pytest.mark.parametrize("chained", [False, True])
def test_an_adults_k_of_40_lasts_25_games(born, played, change, chained):
    write("1.csv", HEAD, *draws("2026-01-10", 12))
    write("2.csv", HEAD, *draws("2026-02-10", played - 12), "Ada,Equal 1800,1-0,2026-04-10")
    listed = players(f"1800,40,{born},", 1800)
    if chained:
        run_json("rate", "1.csv", "--players", listed, "--out", listed)
    files = ["2.csv"] if chained else ["1.csv", "2.csv", "--repeats", "all"]
    assert gain(*files, "--players", listed) == change


@pytest.mark.parametrize(
    ("ada", "first", "changes"),
    [
        ("2290,40,,", 2290, (20, 10)),  # may be a junior, and reaches 2300
        ("2290,40,1990,", 2290, (20, 20)),  # a newcomer does not stop at 2300
        ("2310,40,,", 2310, (20, 20)),  # too high for a junior's K
        ("2390,40,1990,", 2390, (20, 5)),
        ("1800,40,2007,", 1800, (20, 10)),  # the year of the 18th birthday ends
        ("2250,20,2012,", 2250, (10, 10)),  # a junior who was once rated 2300
        ("2395,20,,", 2395, (10, 5)),
        ("2300,10,,", 2300, (5, 5)),
        ("1800,32,1990,", 1800, (16, 10)),
        ("2300,,2012,IM", 2300, (5, 5)),
        ("2300,20,,IM", 2300, (10, 10)),
        ("2300,,,FM", 2300, (10, 10)),
    ],
)
def test_what_a_list_tells_of_the_next_month(ada, first, changes):
    second = first + changes[0]
    wins = f"Ada,Equal {first},1-0,2025-12-10", f"Ada,Equal {second},1-0,2026-01-10"
    write("games.csv", HEAD, *wins)
    assert gain("games.csv", "--players", players(ada, first, second)) == sum(changes)


@pytest.mark.parametrize("option", [10, 40])
def test_the_option_is_never_carried_on(option):
    write("1.csv", HEAD, *draws("2026-01-10", 1))
    write("2.csv", HEAD, "Ada,Equal 1800,1-0,2026-02-10")
    listed = players("1800,,,", 1800)
    run_json("rate", "1.csv", "--players", listed, "--k", option, "--out", listed)
    assert gain("2.csv", "--players", listed) == 10


@pytest.mark.parametrize(("cells", "change"), [("20,2012", 20), ("10,", 5), ("40,", 20)])
def test_what_is_typed_into_a_written_list_counts(cells, change):
    write("1.csv", HEAD, *draws("2026-01-10", 1))
    write("2.csv", HEAD, "Ada,Equal 1800,1-0,2026-02-10")
    run_json("rate", "1.csv", "--players", players("1800,,,", 1800), "--out", "list.csv")
    text = Path("list.csv").read_text("utf-8-sig")
    write("list.csv", text.replace("Ada,,1800,20,,", f"Ada,,1800,{cells},"))
    assert gain("2.csv", "--players", "list.csv") == change


def test_a_later_events_file_states_a_k_or_a_title():
    write("1.csv", HEAD, *draws("2026-01-10", 1, 2300))
    write("3.csv", HEAD, "Ada,Equal 2300,1-0,2026-03-10")
    listed = players("2300,,1990,", 2300)
    for heading, cell, change in [("white_k", 40, 20), ("white_title", "IM", 5)]:
        write("2.csv", f"{HEAD},{heading}", f"{draws('2026-02-10', 1, 2300)[0]},{cell}")
        assert gain("1.csv", "2.csv", "3.csv", "--players", listed) == change


@pytest.mark.parametrize("engine", ["exact", "bulk"])
@pytest.mark.parametrize(("heading", "cell", "change"), [("title", "IM", 5), ("born", 2012, 20)])
def test_what_an_event_tells_holds_from_its_first_day(heading, cell, change, engine):
    rows = [f"Ada,Ben,{each},Open,{cell}" for each in ("1-0,2026-01-31", "1/2-1/2,2026-02-01")]
    write("games.csv", f"{HEAD},event,white_{heading}", *rows)
    write("list.csv", "player,rating,as_of", "Ada,2200,2026-01-01", "Ben,2200,2026-01-01")
    answer = rate("games.csv", "--players", "list.csv", "--engine", engine)
    assert (answer["engine"], column(answer, "change")["Ada"]) == (engine, change)


def test_a_late_report_is_rated_with_its_own_k_and_the_list_keeps_its_later_one():
    heading = f"{HEAD},white_rating,black_rating,white_k"
    write("late.csv", heading, "Ada,Ben,1-0,2026-01-10,1800,1800,40")
    write("list.csv", "player,rating,k,as_of", "Ada,1800,20,2026-03-01", "Ben,1800,20,2026-03-01")
    ada = rate("--late", "late.csv", "--players", "list.csv")["list"]["Ada"]
    assert (ada["change"], ada["k"]) == (20, 20)


@pytest.mark.parametrize(
    ("words", "change"), [([], 5), (["--system", "fide-rapid"], 10), (["--k", 20], 10)]
)
def test_a_masters_k_is_10_in_standard(words, change):
    heading = "date,white,black,result,white_rating,black_rating,white_title,black_title"
    write("games.csv", heading, "2026-01-10,Ada,Ben,1-0,2380,2380,GM,IM")
    changes = {"Ada": change, "Ben": -change}
    event = run_json("event", "games.csv", *words)
    assert {each["name"]: each["change"] for each in event["players"]} == changes
    assert column(rate("games.csv", *words), "change") == changes


@needs_shared
def test_the_masters_of_a_real_crosstable():
    (path,) = DATA.glob("*/chess-results-crosstable-british-2026.html")
    masters = [p for p in run_json("event", path)["players"] if p["title"] in ("GM", "IM")]
    assert sum(each["rating"] < 2400 for each in masters) == 17
    assert {each["k"] for each in masters} == {10}


def season(published, *events):
    player = {"name": "Ada", "born": 1990, "published": published, "events": list(events)}
    write(
        "season.json", json.dumps({"format": "elocalc-season", "version": 1, "players": [player]})
    )
    return run_json("season", "season.json", "--date", "2026-02-20")


def event(day, result, count=1, **facts):
    games = [{"opponent": 1800, "result": result}] * count
    return {"name": f"Open {day}", "date": day, "games": games, **facts}


@pytest.mark.parametrize(
    ("listed", "stated", "games", "k"),
    [({"k": 40}, {}, 1, 40), ({}, {"k": 40}, 1, 40), ({}, {"k": 10}, 70, 20)],
)
def test_a_season_carries_a_k_unless_the_limit_may_have_cut_it(listed, stated, games, k):
    answer = season(
        [{"list": "2026-01", "rating": 1800, **listed}],
        event("2026-01-10", "draw", games, **stated),
        event("2026-02-14", "win"),
    )
    assert answer["ratings"][0]["events"][-1]["k"] == k


def test_a_carried_k_of_40_is_marked_as_assumed():
    write("games.csv", HEAD, *draws("2026-01-10", 1), *draws("2026-02-10", 1))
    for k, assumed in [(40, True), (20, False)]:
        write("list.csv", LIST, f"Ada,1800,{k},1990,", "Equal 1800,1800,20,,")
        assert ("k_assumed" in codes(rate("games.csv", "--players", "list.csv"))) == assumed
