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
