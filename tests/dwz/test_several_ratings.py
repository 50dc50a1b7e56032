"""A DWZ with another index is another rating, also within one month."""

import pytest

from tests.doors import post
from tests.dwz.test_player import event
from tests.season.visitor import Visitor

NOVEMBER = event("2026-11-15", (1550, 1), (1620, 0), (1480, 0.5), (1500, 1), (1600, 0.5))
EARLY = event("2026-12-05", (1600, 1), (1450, 0), end="2026-12-06")
LATE = event("2026-12-27", (1550, 1))


def junior(december, *events):
    lists = [("2026-11", "1412-9"), *(("2026-12", each) for each in december)]
    published = [{"system": "dwz", "list": month, "rating": each} for month, each in lists]
    return {"name": "Mia", "born": 2012, "published": published, "events": [NOVEMBER, *events]}


def answer(player, **options):
    document = {"format": "elocalc-season", "version": 1, "players": [player]}
    return post("season", **document, date="2026-12-31", **options).json()


def checks(player):
    (rating,) = answer(player)["ratings"]
    return [(each["computed"], each["published"]) for each in rating["lists"]]


@pytest.mark.parametrize(
    "december",
    [("1494-10", "1498-11"), ("1498-11", "1494-10"), ("1494-10", 1498), (1494, "1498-11")],
)
def test_each_rating_of_a_month_is_checked(december):
    assert checks(junior(december, EARLY)) == [(1491, 1494), (1498, 1498)]


def test_each_event_starts_from_the_rating_before_it():
    (rating,) = answer(junior(["1494-10", "1498-11", "1526-12"], EARLY, LATE))["ratings"]
    assert [each["rating"] for each in rating["events"]] == [1412, 1494, 1498]
    assert [rating[name] for name in ("rating", "live", "new_rating")] == [1526] * 3


def test_a_corrected_result_starts_from_the_rating_before_it():
    drawn = event("2026-12-05", (1600, 1), (1450, 0.5), end="2026-12-06")
    assert checks(junior(["1494-10", "1498-11"], drawn))[-1] == (1524, 1498)


def test_the_first_ratings_of_a_season_may_share_a_month():
    player = junior(["1494-10", "1498-11"], EARLY)
    del player["published"][0], player["events"][0]
    assert checks(player) == [(1498, 1498)]


def test_one_index_has_one_rating():
    assert "two published entries" in str(answer(junior(["1494-10", "1498-10"])))


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (["1494-10"], ["1498-11"]),
        (["1498-11"], ["1494-10"]),
        ([1498], ["1494-10", "1498-11"]),
        (["1494-10", "1498-11"], ["1498-11", "1494-10"]),
    ],
)
def test_a_merge_keeps_each_rating_once(mine, theirs):
    visitor = Visitor(junior(mine, EARLY))
    visitor.take("merge", loaded=Visitor(junior(theirs, EARLY)).document)
    assert checks(visitor.record) == [(1491, 1494), (1498, 1498)]


def test_an_import_keeps_each_rating():
    card = "Turnier,Datum,Weiss,DWZ Weiss,Schwarz,DWZ Schwarz,Ergebnis\n"
    card += "A,2026-12-27,Mia,1498-11,Ben,1550-9,1-0\n"
    visitor = Visitor(junior(["1494-10", "1498-11"], EARLY), today="2026-12-31")
    visitor.take("bring", {"card.csv": card}, player="Mia")
    assert checks(visitor.record) == [(1491, 1494), (1498, 1498), (1526, None)]


def history(player):
    found = answer(player, history="dwz")["history"]
    assert "actual_differs" not in str(found) or player["name"] == "Mia"
    names = "month", "score", "change", "actual_change"
    return [tuple(each[name] for name in names) for each in found["periods"]]


@pytest.mark.parametrize(
    ("december", "actual"), [(["1494-10", "1498-11", "1526-12"], 82), (["1495-11"], None)]
)
def test_a_history_has_each_event_in_its_own_month(december, actual):
    november, following = history(junior(december, EARLY, LATE))
    assert november == ("2026-11", 3, 79, actual)
    assert following[:2] == ("2026-12", 2)


def adult(published, *events):
    entries = [{"system": "dwz", "list": month, "rating": r} for month, r in published.items()]
    return {"name": "Uwe", "born": 1980, "published": entries, "events": [*events]}


@pytest.mark.parametrize("between", [{"2026-05": "1718-31"}, {"2026-07": "1860-32"}])
def test_the_conversion_is_no_change_by_play(between):
    april = event("2026-04-12", (1800, 1), (1650, 0.5))
    july = event("2026-07-12", (1900, 1), (1950, 0.5))
    player = adult({"2026-03": "1700-30", **between, "2026-08": "1879-33"}, april, july)
    assert history(player)[0] == ("2026-04", 1.5, 18, 18)


def test_nor_is_a_conversion_between_two_events_of_a_month():
    """Each is a draw with an equal, and 1366 is converted to 1634."""
    days = {"2026-06-06": 1366, "2026-06-20": 1634, "2026-10-03": 1634}
    events = [event(day, (opponent, 0.5)) for day, opponent in days.items()]
    player = adult({"2026-04": "1366-21", "2026-10": "1634-24"}, *events)
    assert history(player)[0] == ("2026-06", 1, 0, 0)
