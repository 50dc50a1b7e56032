"""Which events a published DWZ includes, and whether the reform has reached it.

Every opponent is an equal, so an adult's win gains 28 × 0.5, and 1366 is converted to 1634.
"""

import json

import pytest

from tests.doors import post
from tests.dwz.test_player import event
from tests.season.visitor import Visitor

WINS = [event("2026-12-05", (1800, 1)), event("2026-12-13", (1814, 1))]


def player(published, events):
    entries = [{"system": "dwz", "list": month, "rating": r} for month, r in published.items()]
    return {"name": "Uwe", "born": 1980, "published": entries, "events": events}


def rated(published, events):
    """The next rating, today's index, and whether anything is asked or differs."""
    players = [player(published, events)]
    answer = post("season", format="elocalc-season", version=1, players=players, date="2026-12-20")
    (rating,) = answer.json()["ratings"]
    asks = any(note["code"] == "includes_assumed" for note in answer.json()["notes"])
    differs = any(each["agrees"] is False for each in rating["lists"])
    return rating["new_rating"], rating["index"], asks or differs


@pytest.mark.parametrize("today", ["1800-44", "1814-45", "1828-46", 1800, 1814, 1828])
def test_a_rating_is_placed_among_its_months_events(today):
    assert rated({"2026-10": "1800-44", "2026-12": today}, WINS) == (1828, 46, False)


def test_the_index_places_a_rating_that_differs():
    assert rated({"2026-10": "1800-44", "2026-12": "1830-46"}, WINS)[:2] == (1830, 46)


def test_an_event_of_last_month_may_not_be_evaluated_yet():
    events = [event("2026-11-29", (1800, 1))]
    assert rated({"2026-10": "1800-44", "2026-12": "1800-44"}, events) == (1814, 45, False)


@pytest.mark.parametrize("today", ["1800-44", "1814-45", "1828-46"])
def test_an_events_own_rating_places_a_first_rating(today):
    events = [{**WINS[0], "rating": 1800}, WINS[1]]
    assert rated({"2026-12": today}, events) == (1828, 46, False)


@pytest.mark.parametrize(
    ("rating", "answers"), [("1800-44", ["No"]), ("1814-45", ["Yes", "No"]), (1828, ["Yes", "Yes"])]
)
def test_the_page_asks_where_nothing_tells(rating, answers):
    visitor = Visitor(player({"2026-12": rating}, WINS))
    for answer in answers:
        (entry,) = visitor.view().xpath(f"//*[@id='prompts']//button[.='{answer}']/@data-entry")
        visitor.record["published"][0] |= json.loads(entry)
    assert not visitor.view().xpath("//*[@id='prompts']//button")
    assert visitor.standing()[-1] == "1828"


def test_an_import_brings_each_ratings_index():
    card = "Turnier,Datum,Weiss,DWZ Weiss,Schwarz,DWZ Schwarz,Ergebnis\n"
    card += "A,2026-09-05,Uwe,1700-2,Ben,1700-9,1-0\nB,2026-12-05,Uwe,1800-4,Cy,1800-9,1-0\n"
    visitor = Visitor({"name": "Uwe", "born": 1980})
    visitor.take("bring", {"card.csv": card})
    assert [(e["rating"], e["index"]) for e in visitor.record["published"]] == [
        (1700, 2),
        (1800, 4),
    ]
    assert visitor.standing()[-1] == "1821"  # K is 42 at index 4


@pytest.mark.parametrize("month", ["2026-06", "2026-07"])
@pytest.mark.parametrize("shown", ["1366-21", "1634-22", 1366, 1634])
def test_a_rating_of_that_summer_is_converted_once(month, shown):
    events = [event("2026-10-03", (1634, 1))]
    assert rated({"2026-04": "1366-21", month: shown}, events) == (1648, 23, False)


@pytest.mark.parametrize("days", [("2026-03-01", "2026-10-04"), ("2026-07-04", "2026-07-05")])
@pytest.mark.parametrize("stated", [1366, 1634])
def test_an_events_old_ratings_are_converted(days, stated):
    events = [event(days[0], (stated, 1), end=days[1], rating=stated)]
    assert rated({"2026-02": "1366-21"}, events) == (1648, 23, False)


def test_a_leagues_opponents_are_converted_with_the_player():
    days = {1366: "2026-03-08", 1634: "2026-11-22"}
    games = [{"opponent": each, "result": 1, "date": day} for each, day in days.items()]
    league = {"name": "Liga", "systems": ["dwz"], "games": games}
    assert rated({"2026-03": "1366-21"}, [league]) == (1662, 23, False)


def test_an_index_under_another_system_is_explained():
    visitor = Visitor({"published": [{"list": "2026-12", "rating": "1498-11"}]})
    assert "has an index" in visitor.view().text_content()


def test_a_rating_of_june_may_include_the_reform_and_an_event():
    events = [event("2026-06-20", (2104, 1))]  # 2100 is converted to 2104, where K is 25
    assert rated({"2026-04": "2100-30", "2026-06": "2117-32"}, events) == (2117, 32, False)
