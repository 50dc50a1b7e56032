"""A season's ratings. PD is 0.50 between equals and 0.64 at +100."""

import csv
import io
import json
import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice

import pytest

from elocalc import Event, Game, InputError, rate_season, rating_history, uschess
from elocalc.systems.registry import SYSTEMS
from tests.doors import client, run, run_json, upload
from tests.season.support import VERSION_1, computed, event, listed, rating, season, version_1
from tests.shared import DATA, needs_shared

START = listed("2026-09", 2000, k=20, games_played=100)


def test_a_version_1_file_at_every_door():
    asked = {"player": "Ada", "date": "2026-12-20"}
    answer = run_json("season", VERSION_1, "--player", "Ada", "--date", "2026-12-20")
    fide, us = answer["ratings"]
    assert [each["computed"] for each in fide["lists"]] == [2339, 2362, 2366]
    assert (fide["published"], fide["live"], fide["new_rating"]) == (2285, 2365.8, 2366)
    alone = uschess.rate(2300, [Game(2500, 1), Game(2300, 1)], games_played=200, on="2026-09-05")
    assert (us["live"], us["new_rating"]) == (float(alone.new_rating), round(alone.new_rating))
    for body in ({**version_1(), **asked}, {"season": version_1(), **asked}):
        assert client().post("/api/v1/season", json=body).json() == answer
    assert upload("/api/v1/season", {"s.json": VERSION_1.read_bytes()}, **asked).json() == answer
    assert rate_season(VERSION_1, player="p1", on="2026-12-20").ratings[0].new_rating == 2366


def test_an_unfinished_event_is_live_but_not_on_the_next_list():
    over = event("2026-09-28", "2100:1", "2100:?", end="2026-10-04")
    found = rating("2026-09-29", START, event("2026-09-05", "2100:0.5"), over)
    assert (found.live, found.new_rating) == (Decimal("2015.60"), 2003)
    # It is rated from September's 2000, whatever October's list says.
    assert computed(found) == {"2026-10": 2003, "2026-11": 2016}
    to_play = found.events[1].games[1]
    assert [to_play.win, to_play.draw, to_play.loss] == [
        Decimal(n) for n in ("12.8", "2.8", "-7.2")
    ]


def test_a_game_of_a_later_day_is_not_live():
    found = rating("2026-09-02", START, event("2026-09-05", "2000:1"))
    assert (found.live, found.new_rating) == (2000, 2010)
    assert "games_ahead" in {note.code for note in found.notes}


def test_a_late_event_is_moved_to_its_list_and_keeps_its_rating():
    late = event("2026-09-05", "2000:1", list="2026-12")
    found = rating("2026-11-02", START, late, event("2026-09-20", *["2000:1"] * 10))
    assert computed(found) == {"2026-10": 2100, "2026-12": 2110}


def test_the_limit_of_700_spans_the_months_events():
    events = [event(day, *["2000:1"] * 10) for day in ("2026-09-05", "2026-09-19")]
    assert rating("2026-09-30", listed("2026-09", 2000, k=40), *events).new_rating == 2350


def test_the_published_figure_is_asked_for_explained_and_then_rules():
    played = [START, event("2026-09-05", "2000:1"), event("2026-10-05", "2020:1")]
    due = rating("2026-10-06", *played).due
    assert (due.list, due.computed) == ("2026-10", 2010)
    assert rating("2026-10-06", *played, listed("2026-10", 2010)).lists[0].agrees
    found = rating("2026-10-06", *played, listed("2026-10", 2020))
    assert (found.lists[0].agrees, found.due, found.new_rating) == (False, None, 2030)
    assert "K is 40." in [cause.text for cause in found.lists[0].causes]


def test_a_day_in_the_past_knows_no_later_list():
    rows = START, event("2026-09-05", "2000:1"), listed("2026-10", 2020), listed("2026-11", 2500)
    found = rate_season(season(*rows), on="2026-09-20")
    (own,) = found.ratings
    assert (own.published, own.live, own.next_list, own.new_rating) == (2000, 2010, "2026-10", 2010)
    assert {each.peak for each in found.titles} == {2010}
    assert "lists_ahead" in {note.code for note in found.notes}
    eve = rating("2026-09-30", *rows)
    assert (eve.published, eve.live, eve.new_rating) == (2000, 2010, 2020)
    assert eve.lists[0].agrees is False


def test_a_day_before_all_that_is_known_says_which_day_it_gives():
    found = rating("2026-07-01", START)
    assert (found.live, [note.code for note in found.notes]) == (2000, ["before_first_rating"])


def test_a_fraction_that_the_list_rounds_away_is_no_change():
    rows = listed("2026-09", 2300, "uschess"), event("2026-09-05", "2500:1", systems=["uschess"])
    assert rating("2026-09-06", *rows).moved > 0
    later = rating("2026-10-06", *rows)
    assert (later.live != later.rating, later.moved) == (True, 0)


def test_a_child_who_is_listed_as_unrated_keeps_their_earlier_games():
    five, unrated = event("2026-09-05", *["2000:0.5"] * 5), listed("2026-10", None)
    first = rating("2026-10-10", five, unrated).first_rating
    assert (first.games_needed, first.calculated) == (0, 1943)
    assert "not published yet" in first.summary
    assert rating("2026-10-10", {**five, "list": "2026-11"}, unrated).new_rating == 1943
    earlier = rating("2026-09-20", five, listed("2026-10", 1943))
    assert (earlier.published, earlier.new_rating) == (None, 1943)


def test_a_listed_k_of_10_is_for_life():
    events = [event(day, "2300:0.5") for day in ("2026-09-05", "2026-12-05")]
    found = rating("2026-12-06", listed("2026-09", 2300, k=10), *events)
    assert [each.k for each in found.events] == [10, 10]


def test_a_child_earns_a_first_rating_and_carries_on_from_it():
    first, second = event("2026-09-05", *["2000:0.5"] * 3), event("2026-11-07", *["2000:0.5"] * 2)
    found = rating("2026-10-01", first)
    assert (found.live, found.new_rating, found.first_rating.games_needed) == (None, None, 2)
    # Five draws against 2000, and two against 1800.
    assert rating("2026-11-08", first, second).new_rating == 1943
    for published in ([], [listed("2026-12", 1943)]):
        found = rating("2026-12-20", first, second, event("2026-12-19", "1943:1"), *published)
        assert (found.rating, found.new_rating, found.first_rating) == (1943, 1963, None)


def test_a_first_rapid_event_starts_from_the_standard_rating():
    rapid = event("2026-10-05", "2010:1", systems=["fide-rapid"])
    document = season(START, event("2026-09-05", "2000:1"), rapid)
    _, found = rate_season(document, on="2026-10-06").ratings
    assert (found.new_rating, found.first_rating) == (2010 + 20, None)
    assert "standard_seed" in {note.code for note in found.notes}


def test_games_before_the_first_list_are_not_counted_again():
    found = rating("2026-09-10", START, event("2026-08-05", *["2000:1"] * 9))
    assert (found.live, found.lists) == (2000, ())
    assert "before_first_list" in {note.code for note in found.notes}


def test_a_target_says_what_it_takes():
    target = rating("2026-09-10", START, targets={"fide": 2030}).target
    assert (target.points, target.games, target.score) == (30, 5, 4)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_random_seasons_agree_with_history(system, seed):
    rng, day, events = random.Random(seed), date(2025, 10, 1), []
    for _ in range(12):
        games = [(rng.randrange(2100, 2600), rng.choice("11=0")) for _ in range(rng.randint(1, 5))]
        events.append([(*game, day + timedelta(n)) for n, game in enumerate(games)])
        day += timedelta(rng.randrange(6, 45))
    born = {"born": 2008} if SYSTEMS[system].lists.derives_k else {}
    rows = [
        event(
            str(games[0][2]),
            *({"opponent": o, "result": r, "date": str(d)} for o, r, d in games),
            systems=[system],
        )
        for games in events
    ]
    document = season(listed(str(events[0][0][2])[:7], 2280, system), *rows, **born)
    answer = rate_season(document, on="2028-01-01", history=system)
    typed = [Event([Game(o, r, on=d) for o, r, d in games], on=games[0][2]) for games in events]
    history = rating_history(typed, rating=2280, system=system, **born)
    for ours, theirs in zip(answer.history.periods, history.periods, strict=True):
        assert float(ours.new_rating) == pytest.approx(float(theirs.new_rating))
    if SYSTEMS[system].lists.derives_k:
        assert [*computed(answer.ratings[0]).values()] == [p.new_rating for p in history.periods]


@pytest.mark.parametrize("seed", range(3))
def test_random_seasons_agree_with_rate(seed, tmp_path):
    rng, day, events = random.Random(seed), date(2025, 10, 1), []
    lines = ["event,date,white,white_rating,black,black_rating,result"]
    for number in range(14):
        day += timedelta(rng.randrange(5, 30))
        games = [(rng.randrange(2200, 2600), rng.choice(["1", "1", "0.5", "0"])) for _ in range(5)]
        events.append(event(str(day), *(f"{o}:{r}" for o, r in games), end=str(day + timedelta(4))))
        lines += [
            f"Open {number},{day + timedelta(n)},Ada,,NN,{opponent},{result}"
            for n, (opponent, result) in enumerate(games)
        ]
    (tmp_path / "games.csv").write_text("\n".join(lines))
    (tmp_path / "list.csv").write_text("player,rating,born,as_of\nAda,2270,2008,2025-10-01")
    out = tmp_path / "new.json"
    run_json("rate", tmp_path / "games.csv", "--players", tmp_path / "list.csv", "--out", out)
    (row,) = json.loads(out.read_text())["players"]
    found = rating("2028-01-01", listed("2025-10", 2270), *events, born=2008)
    assert found.new_rating == row["rating"]


@needs_shared
def test_every_official_period_is_a_season_of_one_list():
    with (DATA / "official" / "periods.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["check"] == "ok"]
    checked = 0
    for row in rows:
        parts = [each.split("/") for each in row["events"].split()]
        if not (row["official_change"] and all(start for start, *_ in parts)):
            continue
        games, system = iter(row["games"].split()), f"fide-{row['pool']}".removesuffix("-standard")
        last_day = str(date.fromisoformat(f"{row['period']}-01") - timedelta(1))
        events = [
            event(
                start, *islice(games, int(count)), rating=own, list=row["period"], systems=[system]
            )
            for start, own, count in parts
        ]
        found = rating(last_day, listed(last_day[:7], row["rating"], system, k=row["k"]), *events)
        assert found.new_rating - int(row["rating"]) == int(row["official_change"]), row
        checked += 1
    assert checked > 20


def test_it_is_exported_with_names_as_text(tmp_path):
    path, out = tmp_path / "season.json", tmp_path / "games.csv"
    path.write_text(json.dumps(season(START, event("2026-09-05", "2100:0.5", name="=Open"))))
    for name in (out, out.with_suffix(".xlsx")):
        assert run("season", path, "--out", name).exit_code == 0
    (row,) = csv.DictReader(io.StringIO(out.read_text("utf-8-sig")))
    assert (row["Event"], row["List"], row["Change"]) == ("'=Open", "2026-10", "2.80")
    assert "would be lost" in run("season", path, "--out", path).stderr


@pytest.mark.parametrize(
    ("document", "field", "said"),
    [
        ([], "format", "not a season"),
        ({**season(), "version": 2}, "version", "Update elocalc"),
        ({**season(), "version": "1"}, "version", "not a version"),
        ({**season(), "players": []}, "players", "no player yet"),
        ({**season(), "players": [3]}, "players[0]", "not an object"),
        (version_1(), "player", "'Ben Dov'"),
        (season(event("2026-09-05", "21x0:1")), "players[0].events[0].games[0].opponent", "number"),
        (season(event("2026-09-05", ":1")), "players[0].events[0].games[0].opponent", "empty"),
        (season(event(None, "2100:1")), "players[0].events[0].date", "first day"),
        (season(event("2026-09-05", end="2026-09-01")), "players[0].events[0].end", "before"),
        (season(event("2026-09-05", list="2026-09")), "players[0].events[0].list", "later list"),
        (season(event("2026-09-05", systems=["fido"])), "players[0].events[0].systems", "fide"),
        (season(START, listed("2026-9", 2001)), "players[0].published[1].list", "two published"),
        (season(event("2026-09-05", *["2000:1"] * 20_001)), "players", "20,000"),
    ],
)
def test_a_fault_is_named(document, field, said):
    with pytest.raises(InputError, match=said) as raised:
        rate_season(document)
    assert raised.value.field == field


def test_a_cut_off_file_gets_a_message():
    done = run("season", "-", stdin=VERSION_1.read_text("utf-8")[:400])
    assert (done.exit_code, "damaged" in done.stderr) == (2, True)


def test_no_value_in_any_place_gives_more_than_a_message():
    def holders(node):
        if isinstance(node, dict | list):
            for key in list(node) if isinstance(node, dict) else range(len(node)):
                yield node, key
                yield from holders(node[key])

    document, refused = version_1(), 0
    for holder, key in list(holders(document)):
        kept = holder[key]
        for holder[key] in (
            None,
            "x",
            -1,
            1e999,
            True,
            [[]],
            {"a": {}},
            "2100-12-31",
            "1800-01-01",
        ):
            try:
                rate_season(document, player="p1", on="2026-12-20")
            except InputError:
                refused += 1
        holder[key] = kept
    assert refused > 100
