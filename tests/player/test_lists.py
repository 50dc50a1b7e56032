"""A period's events on several lists, and one figure from one file in every command."""

import csv
import random
from bisect import bisect_left
from datetime import date, timedelta
from itertools import islice

import pytest

from elocalc import Event, Game, InputError, fide, plan_period, rating_history, read_games
from elocalc.report.commands import history as history_report
from elocalc.report.commands.season import history_answer
from tests.doors import client, codes, page, post, run, run_json, text_of
from tests.player.support import FILES, answer, bring, from_file, rated
from tests.shared import DATA, needs_shared

# The last difference of each row of table 8.1.2, from a PD of 0.50 up.
ROWS = [3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153]
ROWS += [162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344]
ROWS += [357, 374, 391, 411]


def period(line, *more):
    return run_json("period", *line.split(), *more)


def in_each(path, *options):
    """The last rating by `period`, by `history` and in a season that takes the file in."""
    fields = dict(zip((name[2:] for name in options[::2]), options[1::2], strict=True))
    return [
        run_json("period", "--file", path, *options)["new_rating"],
        run_json("history", path, *options)["new_rating"],
        rated(bring({}, from_file(path, **fields))).rating,
    ]


@pytest.mark.parametrize(
    ("path", "options", "rating"),
    [
        (FILES / "two-events-own.csv", "--k 20", 1820),
        (FILES / "month-note.csv", "--k 20", 1840),
        (FILES / "own-rating-varies.csv", "--k 20", 1994),
        (FILES / "k40-history.csv", "", 1840),
        (FILES / "first-rating-history.csv", "--born 1990", 1820),
        ("examples/my-games.csv", "", 1802),
    ],
)
def test_one_file_gives_one_figure(path, options, rating):
    assert in_each(path, *options.split()) == [rating] * 3


def test_a_rating_that_varies_within_a_month_is_its_first():
    path = FILES / "own-rating-varies.csv"
    by_period, by_history = period("--k 20 --file", path), run_json("history", path, "--k", 20)
    assert by_period["raw_change"] == by_history["periods"][0]["raw_change"] == -5.6
    assert "ratings_vary" in codes(by_period) & codes(by_history)


def test_a_junior_loses_k_40_on_the_list_between():
    # 2 × 40 × 0.66 = 52.8, then from 2333 with K 20: 2 × 20 × 0.50.
    found = period("2280 --born 2011 --file", FILES / "adjacent-months.csv")
    assert (found["rating"], found["change"], found["new_rating"]) == (2280, 73, 2353)
    lists = [(each["list"], each["k"], each["new_rating"]) for each in found["lists"]]
    assert lists == [("2026-02", 40, 2333), ("2026-03", 20, 2353)]
    assert [each["change"] for each in found["games"]] == [26.4, 26.4, 10, 10]


def test_the_page_shows_each_list():
    shown = page(
        "/?rating=1800&k=20&e1.date=2026-01-30&e1.list=2026-03&o1=1800&r1=1"
        "&e2.date=2026-04-11&e2.rating=1830&e2.list=2026-05&e2.o1=1830&e2.r1=1"
    )
    assert "1840" in text_of(shown, "headline")
    assert "The list of 2026-05, from a rating of 1830" in text_of(shown, "answer")


@pytest.mark.parametrize(
    ("events", "rating"),
    [
        ("event:2026-01-10 1800:1 event:2026-02-14 1800:1", 1820),  # they may share a list
        ("event:2026-01-10 1800:1 event:2026-03-14 1810:1 1810:1 1810:1 1810:1", 1850),
        ("event:2026-01-10:::2026-02 1800:1 event:2026-02-14 1810:1 1810:1 1810:1 1810:1", 1850),
        ("event:2026-01-10:::2026-04 1800:1 event:2026-03-14 1810:1 1810:1 1810:1 1810:1", 1851),
        ("event:2025-08-10:1700 1700:1 event:2026-03-14 1800:1", 1820),  # a late report
        ("event:2025-08-10:1700 1700:1 event:2026-03-14:1800 1800:1", 1820),
        ("event:2026-01-10 1800:1 event:2026-04-14:1830 1830:1", 1840),
        ("event:2026-01-10 1800:1 event:2026-03-14::40 1810:1", 1830),
    ],
)
def test_typed_events_go_on_the_lists_that_their_dates_allow(events, rating):
    assert period(f"1800 {events} --k 20")["new_rating"] == rating


def test_an_event_over_the_end_of_a_month_shares_the_next_events_list():
    line = "2040 event:2025-10-31:2000 2000:1 event:2025-11-15 2100:0.5 --k 20"
    assert (period(line)["raw_change"], period(line)["lists"]) == (11.6, [])


def test_a_list_before_its_event_is_refused():
    refused = run("period", 1800, "event:2026-03-10:::2026-03", "1800:1")
    assert (refused.exit_code, "event 1, list" in refused.stderr) == (2, True)


TWO_LISTS = "1800 event:2026-01-10 1800:1 event:2026-03-14 1810:1 1810:? --k 20"


def test_the_official_figure_and_a_plan_concern_the_last_list():
    assert period(TWO_LISTS, "--official", "+10")["official"]["agrees"]
    assert period(TWO_LISTS, "--official", 1820)["official"]["agrees"]
    plan = run_json("plan", *TWO_LISTS.split(), "--target", 1830)
    assert (plan["rating"], plan["target"]["score"]) == (1810, 1)
    assert [each["new_rating"] for each in plan["outcomes"]] == [1810, 1820, 1830]


def test_a_game_to_play_on_an_earlier_list_moves_the_later_one():
    found = period("1800 event:2026-01-10 1800:? event:2026-03-14 1810:0.5 --k 40")
    (pending,) = found["pending"]
    # From 1820 the draw is worth 40 × −0.01, and from 1780 it is worth 40 × 0.04.
    assert [each["new_rating"] for each in pending["scenarios"].values()] == [1820, 1800, 1782]
    assert run("period", *TWO_LISTS.split()).exit_code == 0


def test_the_library_plans_list_by_list_and_rates_one_period():
    events = [
        Event([Game(1800, 1)], on="2026-01-10", list="2026-02"),
        Event([Game(1810)], on="2026-02-14"),
    ]
    assert plan_period(1800, events, k="20").rating == 1810
    assert fide.rate(1800, events, k=20).new_rating == 1810


@pytest.mark.parametrize("system", ["elo", "ecf", "glicko", "glicko2", "uschess"])
def test_other_systems_go_list_by_list_too(system):
    options = "examples/my-games.csv", "--system", system
    by_period = run_json("period", "--file", *options)
    assert by_period["new_rating"] == run_json("history", *options)["new_rating"]
    assert len(by_period["lists"]) == 13


def random_events(rng):
    """Events of up to nine days, each with its name, games and the month that rates it."""
    day, events = date(2025, 1, 1) + timedelta(rng.randrange(200)), []
    for number in range(rng.randint(2, 6)):
        games = []
        for _ in range(rng.randint(1, 5)):
            games.append((day, rng.randrange(2050, 2450), rng.choice([0, 50, 100, 100])))
            day += timedelta(rng.choice([0, 1, 2]))
        events.append((f"Open {'ABCDEF'[number]}", games))
        day += timedelta(rng.choice([3, 12, 25, 70]))
    return events


def by_the_handbook(rating, born, events):
    """The rating at each event's start, and on the last list."""

    def month(day):
        return 12 * day.year + day.month

    first, last = month(events[0][1][0][0]), month(events[-1][1][-1][0])
    lists, starts = {first: rating}, {}
    for now in range(first, last + 1):
        total = 0
        for name, games in events:
            if month(games[-1][0]) == now:
                began = month(games[0][0])
                own = starts[name] = lists[began]
                peak = max(lists[each] for each in range(first, began + 1))
                junior = games[0][0].year - born <= 18 and peak < 2300
                k = 10 if peak >= 2400 else 40 if junior else 20
                for _, opponent, score in games:
                    lead = bisect_left(ROWS, min(abs(own - opponent), 400))
                    total += k * (score - 50 - (lead if own > opponent else -lead))
        lists[now + 1] = lists[now] + (abs(total) + 50) // 100 * (1 if total > 0 else -1)
    return starts, lists[last + 1]


@pytest.mark.parametrize("seed", range(40))
def test_random_months_agree_with_a_separate_calculation(tmp_path, seed):
    rng = random.Random(seed)
    rating, born, events = rng.randrange(2200, 2399), rng.choice([1990, 2010]), random_events(rng)
    starts, last = by_the_handbook(rating, born, events)
    stated = seed % 2
    rows = [
        f"{day},{name},{opponent},{score / 100}" + f",{starts[name]}" * stated
        for name, games in events
        for day, opponent, score in games
    ]
    path = tmp_path / "games.csv"
    path.write_text(
        "\n".join(["date,event,opponent_rating,result" + ",own_rating" * stated, *rows])
    )
    given = [] if stated else [rating]
    found = run_json("period", *given, "--file", path, "--born", born)
    assert found["new_rating"] == last
    assert [each["rating"] for each in found["events"]] == list(starts.values())
    fields = {"born": born} | ({} if stated else {"rating": rating})
    assert rating_history(path, **fields).new_rating == last
    assert rated(bring({}, from_file(path, **fields))).rating == last


@needs_shared
@pytest.mark.parametrize("always_stated", [True, False])
def test_the_official_periods_hold(always_stated):
    with (DATA / "official" / "periods.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["check"] == "ok"]
    for row in rows:
        games = (
            dict(zip(("opponent", "result"), g.split(":"), strict=True))
            for g in row["games"].split()
        )
        month_before = date.fromisoformat(f"{row['period']}-01") - timedelta(20)
        events = []
        for start, rating, count in (each.split("/") for each in row["events"].split()):
            own = {"rating": rating} if always_stated or rating != row["rating"] else {}
            played = list(islice(games, int(count)))
            events.append({"date": start or str(month_before), **own, "games": played})
        system = "fide" if row["pool"] == "standard" else f"fide-{row['pool']}"
        found = post(
            "period", system=system, rating=row["rating"], k=row["k"], events=events
        ).json()
        assert row["official_change"] in ("", str(found["change"])), row
        assert row["official_new_rating"] in ("", str(found["new_rating"])), row
    assert len(rows) == 57


FIDE_PAGE = """Standard Ratings April 2025
Late Open
Oslo NOR 2024-11-01 2024-11-03
Rc Ro w n chg K K*chg
1700 1700 1.00 1 0.50 20 10.00
Ott, Ben 1700 NOR 1.00 1 0.50 20 10.00
Spring Open
Oslo NOR 2025-03-01 2025-03-03
Rc Ro w n chg K K*chg
1800 1800 1.00 1 0.50 20 10.00
Roe, Dan 1800 NOR 1.00 1 0.50 20 10.00
"""


@pytest.mark.parametrize("text", [FIDE_PAGE, FIDE_PAGE.partition("\n")[2]])
def test_fides_page_is_one_list_even_with_a_late_report(tmp_path, text):
    (path := tmp_path / "page.txt").write_text(text)
    assert in_each(path) == [1820] * 3


def test_rounds_over_the_end_of_a_month_are_one_event_even_without_a_name(tmp_path):
    days = "01-30", "01-31", "02-01", "02-02"
    rows = (f"{number},2026-{day},1800,1" for number, day in enumerate(days, 1))
    (path := tmp_path / "games.csv").write_text("\n".join(["round,date,opponent,result", *rows]))
    assert period("1800 --k 20 --file", path)["new_rating"] == 1840  # month by month: 1839
    assert rating_history(path, rating=1800, k=20).new_rating == 1840


def test_a_k_beside_a_game_rules_there(tmp_path):
    (path := tmp_path / "games.csv").write_text(
        "date,own_rating,k,opponent_rating,result\n2026-01-10,1800,40,1800,1\n"
        "2026-02-14,1820,20,1820,1\n2026-03-14,1830,,1830,1\n"
    )
    assert in_each(path) == [1840] * 3


def test_a_masters_title_in_the_file_gives_k_10(tmp_path):
    (path := tmp_path / "games.csv").write_text(
        "date,white,white_title,white_rating,black,black_rating,result\n"
        "2026-01-10,Ada Dov,GM,2350,Ben Ott,2350,1-0\n"
    )
    assert in_each(path, "--player", "Ada") == [2355] * 3
    assert period("--player Ada --k 20 --file", path)["new_rating"] == 2360


def site_game(time, own, change, result, control):
    tags = {"Event": "Rated blitz game", "Site": "https://lichess.org/abcd1234", "White": "ana"}
    tags |= {"Black": f"rival{own}", "Result": result, "UTCDate": "2026.03.01", "UTCTime": time}
    tags |= {"WhiteElo": own, "BlackElo": 1500, "WhiteRatingDiff": change, "TimeControl": control}
    return (
        "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n1. e4 e5 {result}\n\n"
    )


def test_a_sites_own_ratings_are_followed_game_by_game_and_survive_keeping(tmp_path):
    (path := tmp_path / "lichess.pgn").write_text(
        site_game("12:00:00", 1531, "-17", "0-1", "180+0")
        + site_game("11:00:00", 1516, "+15", "1-0", "300+0")
        + site_game("10:00:00", 1500, "+16", "1-0", "180+0")
    )
    found = run_json("history", path)
    assert (found["ratings"], found["peak"], found["new_rating"]) == (
        [1516, 1531, 1514],
        1531,
        1514,
    )
    kept = answer(bring({}, from_file(path)), history="lichess")
    assert (kept.ratings[0].live, kept.history.ratings) == (1514, (1516, 1531, 1514))
    chart = history_report.document(history_answer(kept)).blocks[1]
    assert [y for _, y in chart.series[0].points] == [1500, 1516, 1531, 1514]
    assert chart.marks[0][:2] == (2, 1531)


@needs_shared
def test_a_real_export_ends_on_its_own_rating():
    path = DATA / "pgn/lichess-export-ratingdiff.pgn"
    found = rating_history(path)
    assert (found.new_rating, len(found.ratings)) == (1609, 43)
    assert rated(bring({}, from_file(path))).live == 1609


def test_an_event_that_a_season_holds_twice_counts_once():
    found = run_json("season", FILES / "season-twice.json", "--date", "2026-01-20")
    assert (found["ratings"][0]["new_rating"], "event_repeated" in codes(found)) == (1810, True)
    both = run_json(
        "season", FILES / "season-twice.json", "--date", "2026-01-20", "--repeats", "all"
    )
    assert both["ratings"][0]["new_rating"] == 1820


def test_two_versions_in_a_season_that_disagree_are_refused():
    first, _, last = (FILES / "season-twice.json").read_text().rpartition("win")
    asked = "season", "-", "--date", "2026-01-20"
    assert "disagree" in run(*asked, stdin=f"{first}loss{last}").stderr
    once = run_json(*asked, "--repeats", "once", stdin=f"{first}loss{last}")
    assert once["ratings"][0]["new_rating"] == 1790


def test_an_event_may_name_its_one_system():
    found = run_json("season", FILES / "season-system.json", "--date", "2026-01-20")
    ratings = {each["system"]: each["new_rating"] for each in found["ratings"]}
    assert ratings == {"fide": 1800, "fide-blitz": 1820}  # a first blitz game has K 40


@pytest.mark.parametrize(
    ("speed", "system"),
    [
        ("rapid", "fide-rapid"),
        ("Schnellschach", "fide-rapid"),
        ("3+2", "fide-blitz"),
        ("90+30", "fide"),
    ],
)
def test_an_events_time_control_chooses_its_system(speed, system):
    played = {
        "date": "2026-01-10",
        "time_control": speed,
        "games": [{"opponent": 1800, "result": 1}],
    }
    assert rated({"events": [played]}).system == system


@pytest.mark.parametrize("address", ["/season", "/club", "/api/v1/season"])
def test_half_a_character_gets_a_message(address):
    data = (FILES / "season-surrogate.json").read_bytes()
    field = "file" if "api" in address else "document"
    response = client().post(address, files={field: ("season.json", data)})
    assert response.status_code < 500
    assert "not a" in response.text


@pytest.mark.parametrize("function", [read_games, rating_history])
@pytest.mark.parametrize("nothing", [None, 5])
def test_what_is_no_file_is_bad_input(function, nothing):
    with pytest.raises(InputError):
        function(nothing)
