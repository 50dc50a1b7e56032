"""Bringing events in, and merging seasons."""

import json
from datetime import date

import pytest

from elocalc import rate_event, rate_season
from elocalc.readers.source import Source
from elocalc.service.season.editing import bring_in, events_from, merge
from tests.season.support import event, listed, season, version_1
from tests.shared import DATA, needs_shared

TODAY = date(2026, 9, 5)


def typed(*games, today=TODAY, **more):
    return events_from({"rating": 2000, "k": 20, **event(None, *games), **more}, today)


def results(player):
    return [[str(game["result"]) for game in each["games"]] for each in player["events"]]


def rated(player, today):
    document = json.loads(json.dumps({**season(), "players": [player]}))
    return rate_season(document, on=today).ratings[0]


def test_the_calculators_games_grow_into_one_event():
    player = bring_in({"name": "Ada"}, typed("2000:1", "2100:?")).data
    assert rated(player, TODAY).live == 2010
    again = bring_in(player, typed("2000:1", "2100:0.5", "1900:0", today=date(2026, 9, 7)))
    assert (results(again.data), again.added, again.updated) == ([["1", "0.5", "0"]], 0, 1)
    assert again.data["events"][0]["date"] == "2026-09-05"
    assert results(bring_in(again.data, typed("2000:1", "2100:?")).data) == [["1", "0.5", "0"]]


def test_other_games_are_another_event():
    player = bring_in({}, typed("2000:1", name="Club night", date="2026-09-05")).data
    for other in (
        typed("2000:1", name="Club night", date="2026-09-12"),
        typed("2000:1", name="Club night", date="2026-09-05", system="fide-blitz"),
        typed("1950:1", date="2026-09-05"),
    ):
        assert bring_in(player, other).added == 1


def test_a_file_updates_what_was_typed_and_keeps_the_users_own():
    report = rate_event("examples/open.trf", player="Silva", k=20)
    games = [row.game for row in report.players[0].games]
    rows = [{"opponent": game.opponent, "result": game.result.value} for game in games[:4]]
    rows[0]["note"], rows[1]["opponent"] = "a swindle", 1234
    own = event(str(report.date), *rows, name="My first open", uid="e1")
    player = {"published": [listed(str(report.date)[:7], 1850, k=20)], "events": [own]}
    new = events_from({"file": [Source.from_path("examples/open.trf")], "player": "Silva"})
    joined = bring_in(player, new)
    (held,) = joined.data["events"]
    assert (held["uid"], held["name"], held["games"][0]["note"]) == ("e1", own["name"], "a swindle")
    assert rated(joined.data, "2030-01-01").new_rating == 1844
    assert bring_in(joined.data, new) == (joined.data, 0, 0)


def test_one_systems_ratings_do_not_replace_anothers():
    ada = version_1()["players"][0]
    new = typed("2455:1", "2390:1", "2500:0", name="Harbour Open", date="2026-09-05")
    games = bring_in(ada, new).data["events"][0]["games"]
    assert [game["opponent"] for game in games] == [
        {"fide": "2455", "uschess": 2500},
        {"fide": "2390", "uschess": 2300},
        {"fide": "2500"},
    ]


@needs_shared
@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("tables/fide-calculations-2025-04.html", None),
        ("tables/fide-calculations-2025-04-pasted.txt", None),
        ("tables/chess-results-crosstable-frome-2026.html", "Norris Zack"),
        ("pgn/candidates-2022.pgn", "Caruana"),
        ("pgn/chesscom-export.pgn", None),
        ("trf/armstrong-league-2011.tab", "Helm"),
    ],
)
def test_a_real_file_comes_in_once(name, player):
    new = events_from({"file": [Source.from_path(DATA / name)], "player": player})
    first = bring_in({}, new)
    assert first.added == len(rated(first.data, "2026-12-01").events) > 0
    assert bring_in(first.data, new) == (first.data, 0, 0)


def test_a_season_merged_with_itself_is_itself_with_its_unknown_fields():
    assert merge(version_1(), version_1()) == (version_1(), 0, 0)


def test_two_devices_each_add_something():
    phone, laptop = version_1(), version_1()
    phone["players"][0]["events"][2]["games"] += [{"opponent": 2410, "result": "?"}]
    ada = laptop["players"][0]
    ada["events"][2]["games"] += [
        {"opponent": 2410, "result": "0"},
        {"opponent": 2300, "result": 1},
    ]
    ada["events"] += [event("2027-01-09", "2300:1")]
    ada["published"] += [listed("2026-10", 2339)]
    ada |= {"born": 2012, "club": "Harbour"}
    laptop["players"] += [{"name": "Cy Dov"}]
    joined = merge(phone, laptop)
    ada = joined.data["players"][0]
    assert (joined.added, joined.updated, len(joined.data["players"])) == (1, 1, 3)
    assert results(ada)[2:] == [["draw", "0", "1"], ["1"]]
    assert (ada["born"], ada["club"], len(ada["published"])) == (2011, "Harbour", 3)
    assert merge(joined.data, laptop).data == joined.data
    assert len(phone["players"][0]["events"]) == 3
