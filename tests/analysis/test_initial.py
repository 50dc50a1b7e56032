import csv
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc import Event, Game, InputError
from elocalc.analysis.initial import initial_rating
from elocalc.engine.pooling import PooledEvent, first_rating, worth_keeping
from elocalc.engine.results import Results
from tests.doors import run_json
from tests.shared import DATA, needs_shared

TODAY = "2026-01-10"


def games(ratings, score):
    points = [min(1, max(0, score - n)) for n in range(len(ratings))]
    return list(map(Game, ratings, points))


def codes(first):
    return {note.code for note in first.notes}


@pytest.mark.parametrize(
    ("played", "on", "rating", "calculated"),
    [
        (games([1902, 1877, 1884, 2012, 1832], 3), TODAY, 1922, 1922),
        (games([1902, 1877, 1884, 2012, 1832], 3), "2024-03-01", 1922, 1922),
        (games([1902, 1877, 1884, 2012, 1832], 3), "2024-02-29", 1921, 1921),
        (games([1600] * 5 + [1604], 4), TODAY, 1746, 1746),
        (games([2200] * 5, 5), TODAY, 2200, 2200),
        (games([1450] * 5, 0.5), TODAY, None, 1320),
        # (5 × 1562 + 3600) ÷ 7 = 1630, and p = .21 takes 230 from it.
        (games([1562] * 5, 0.5), TODAY, 1400, 1400),
        (games([1561] * 5, 0.5), TODAY, None, 1399),
        (games([1800] * 4, 2), TODAY, None, 1800),
        (games([1600] * 5, 2), "2023-01-01", 1528, 1528),  # p = .40 takes 72
    ],
)
def test_one_event(played, on, rating, calculated):
    first = initial_rating(played, on=on)
    assert (first.rating, first.calculated) == (rating, calculated)
    assert bool(first.missing) == (rating is None) == (not all(c.met for c in first.checks))


@needs_shared
def test_the_first_rating_that_fide_published():
    with (DATA / "official" / "first_ratings.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        played = [Game(*word.split(":")) for word in row["games"].split()]
        first = initial_rating(played, pool=row["pool"], on=row["event_start"])
        assert first.rating == int(row["official_first_rating"])


def test_events_are_dropped_until_the_first_score():
    zero, scored = games([1600] * 4, 0), games([1600] * 5, 2)
    assert initial_rating([Event(zero), Event(scored)], on=TODAY).rating == 1607
    assert initial_rating([Event(scored), Event(zero)], on=TODAY).rating == 1461
    assert initial_rating([Event(zero), Event(zero), Event(scored)], on=TODAY).rating == 1607
    by_date = [Event(scored, on=TODAY), Event(zero, on="2025-06-01")]
    assert initial_rating(by_date).rating == 1607


def test_games_are_pooled_over_26_months():
    def rating(first_day):
        events = [Event(games([1800] * 2, 1), on=first_day), Event(games([1800] * 4, 2), on=TODAY)]
        return initial_rating(events).rating

    assert (rating("2023-12-01"), rating("2023-11-30")) == (1800, None)


@pytest.mark.parametrize(
    ("played", "code", "said"),
    [
        ([*games([1800] * 3, 2), Game(None, 1), Game(1800, "+")], "too_few_games", "2 more games"),
        ([*games([1800] * 5, 0), Game(None, 1)], "zero_score", "at least a draw"),
        # Another win against 1450 gives 12300 ÷ 8 = 1538, less 141 for p = .31: 1397.
        (games([1450] * 5, 0.5), "below_minimum", "2 more wins against 1450"),
    ],
)
def test_it_says_what_is_missing(played, code, said):
    first = initial_rating(played, on=TODAY)
    assert first.rating is None
    assert code in codes(first)
    assert said in first.missing


def test_it_says_what_it_assumed():
    event = Event(games([2200] * 5, 5))
    assert codes(initial_rating([event])) >= {"date_assumed", "maximum_used", "first_event_assumed"}
    assert "rated_earlier" in codes(initial_rating([event, event]))
    assert "standard_seed" in codes(initial_rating([event], pool="rapid"))


@given(st.lists(st.integers(1400, 2600), min_size=5, max_size=12))
def test_a_higher_score_never_gives_less(ratings):
    scores = [half / 2 for half in range(1, 2 * len(ratings) + 1)]
    figures = [initial_rating(games(ratings, score), on=TODAY).calculated for score in scores]
    assert figures == sorted(figures)
    assert figures[-1] <= 2200


def test_no_games():
    with pytest.raises(InputError, match="no game yet"):
        initial_rating([])


@needs_shared
def test_nine_published_first_ratings():
    with (DATA / "official" / "first_ratings_2025-26.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    found = [run_json("initial", *r["games"].split(), f"--system=fide-{r['pool']}") for r in rows]
    assert len(rows) == 9
    assert [each["rating"] for each in found] == [int(row["published"]) for row in rows]


def test_each_events_average_is_rounded():
    # 1600.5 counts as 1601: (6 × 1601 + 3600) ÷ 8 = 1650.75. Unrounded, it is 1650.375.
    events = [Event(games([1600, 1601], 1))] * 3
    assert initial_rating(events, on=TODAY).rating == 1651


@pytest.mark.parametrize("on", [None, "2026-06-01"])
def test_dating_one_event_does_not_reorder_them(on):
    zero, scored = games([1600] * 4, 0), games([1600] * 5, 2)
    first = initial_rating([Event(zero), Event(scored, on=TODAY)], on=on)
    assert (first.rating, "date_assumed" in codes(first)) == (1607, True)
    assert initial_rating([Event(scored), Event(zero, on=TODAY)], on=on).rating == 1461


ZERO_THEN_FIVE = "0 0 1 1 0 0 0"  # 1607 without the two zeros; 1644 − 125 = 1519 with them


@pytest.mark.parametrize(
    ("event", "days", "results", "rating"),
    [
        ("", "23-03-04 23-03-04 23-03-05 26-11-07 26-11-07 26-11-08", "1 0 0 1 0 0", None),
        ("", "26-11-08 26-11-07 26-11-07 23-03-05 23-03-04 23-03-04", "1 0 0 1 0 0", None),
        ("", "26-01-03 26-01-04" + " 26-01-24" * 5, ZERO_THEN_FIVE, 1607),
        ("Cup", "26-01-03 26-01-04" + " 26-01-24" * 5, ZERO_THEN_FIVE, 1519),
        ("Cup", "26-01-03 26-01-04" + " 26-02-24" * 5, ZERO_THEN_FIVE, 1607),
        ("", "26-01-30 26-01-31" + " 26-02-01" * 5, ZERO_THEN_FIVE, 1519),
        ("", "26-01-03 26-01-10 26-01-17" + " 26-02-21" * 4, ZERO_THEN_FIVE, 1519),
    ],
)
@pytest.mark.parametrize("options", [(), ("--date", "2026-12-01")])
def test_a_dated_table_is_split_into_its_events(event, days, results, rating, options):
    rows = zip(days.split(), results.split(), strict=True)
    table = "event,date,opponent_rating,result\n"
    table += "".join(f"{event},20{day},1600,{result}\n" for day, result in rows)
    assert run_json("initial", "--file", "-", *options, stdin=table)["rating"] == rating


@given(st.lists(st.tuples(st.integers(1, 500), st.integers(1, 4), st.integers(0, 2)), min_size=1))
def test_a_pool_that_is_pruned_as_it_goes_gives_the_same_ratings(steps):
    day, whole, kept = date(2024, 3, 1), [], []
    for wait, count, half_points in steps:
        day += timedelta(wait)
        event = PooledEvent(day, Results(count, 1700 * count + 1, half_points))
        whole.append(event)
        assert first_rating([*kept, event], "standard") == first_rating(whole, "standard")
        kept = worth_keeping([*kept, event])
