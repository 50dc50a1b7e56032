"""Bringing events into a season, and merging seasons: nothing is lost, and nothing counts twice."""

from datetime import date

import pytest

from elocalc import rate_event
from elocalc.model.sameness import NEW_EVENT, Choice, Kind, compare
from elocalc.readers.source import Source
from elocalc.service.player.filling import fill_rows
from elocalc.service.player.incoming import read_incoming
from elocalc.service.player.updating import Update
from tests.histories import OWNER, deliveries, history, truthful
from tests.player.support import answer, bring, from_file, merged, rated
from tests.season.support import event, listed, season, version_1
from tests.shared import DATA, needs_shared


def typed(*games, today="2026-09-05", **more):
    request = {"rating": 2000, "k": 20, **event(None, *games), **more}
    return read_incoming(request, date.fromisoformat(today))


def results(player):
    return [[str(game["result"]) for game in each["games"]] for each in player["events"]]


def compared(player, incoming):
    update = Update(player, incoming)
    return compare(update.held, update.incoming)


def card(*games, name="Winter Open", k=""):
    """Each game is its day in January, opponent, rating and result."""
    rows = (f"2026-01-{game},{name},{n},2000,{k}" for n, game in enumerate(games, 1))
    return "\n".join(["date,opponent,opponent_rating,result,event,round,own_rating,k", *rows])


WINTER = "10,Ben Ott,1900,1", "11,Cyd Lune,2050,0.5", "12,Dan Roe,2100,0", "13,Eva Sol,1950,1"


def test_the_calculators_games_grow_into_one_event():
    player = bring({"name": "Ada"}, typed("2000:1", "2100:?"))
    assert rated(player, "2026-09-05").live == 2010
    again = bring(player, typed("2000:1", "2100:0.5", "1900:0", today="2026-09-07"))
    assert results(again) == [["1", "0.5", "0"]]
    assert again["events"][0]["date"] == "2026-09-05"
    assert results(bring(again, typed("2000:1", "2100:?"))) == [["1", "0.5", "0"]]


def test_other_games_are_another_event():
    player = bring({}, typed("2000:1", name="Club night", date="2026-09-05"))
    for other in (
        typed("2000:1", name="Club night", date="2026-09-05", system="fide-blitz"),
        typed("1950:1", date="2026-09-05"),
    ):
        assert len(bring(player, other)["events"]) == 2
    assert not compared(player, typed("2000:1", name="Club night", date="2026-09-12")).sure


@pytest.mark.parametrize("first", ["1540:1", "unrated:1"])
def test_an_event_that_opens_like_an_earlier_one_can_be_added_as_new(first):
    player = bring({}, typed(first))
    later = typed(first, "1700:0", today="2026-09-26")
    assert not compared(player, later).sure or len(bring(player, later)["events"]) == 2
    assert results(bring(player, later, {"event-0": NEW_EVENT})) == [["1"], ["1", "0"]]


def test_an_event_added_as_new_still_counts_when_it_is_just_like_another():
    same = typed("2000:1", name="Club night", date="2026-09-05")
    player = bring(bring({}, same), same, {"event-0": NEW_EVENT})
    assert rated(player).rating == 2020


def test_typed_games_become_the_files():
    player = bring({}, typed("1900:1", "2050:0.5", name="Winter", today="2026-01-11"))
    player = bring(player, from_file(card(*WINTER[:3])))
    assert results(player) == [["1", "0.5", "0"]]
    assert (player["events"][0]["name"], player["events"][0]["date"]) == ("Winter", "2026-01-10")


def test_a_corrected_rating_updates_the_saved_game():
    player, again = bring({}, typed("1700:1")), typed("1710:1", "1800:0")
    (held,) = bring(player, again, {"event-0": "0"})["events"]
    assert [game["opponent"] for game in held["games"]] == ["1710", "1800"]
    assert not compared(player, again).sure


def test_a_file_updates_what_was_typed_and_keeps_the_users_own():
    report = rate_event("examples/open.trf", player="Silva", k=20)
    games = [row.game for row in report.players[0].games]
    rows = [{"opponent": game.opponent, "result": game.result.value} for game in games[:4]]
    rows[0]["note"], rows[1]["opponent"] = "a swindle", 1234
    own = event(str(report.date), *rows, name="My first open", uid="e1")
    player = {"published": [listed(str(report.date)[:7], 1850, k=20)], "events": [own]}
    new = from_file("examples/open.trf", player="Silva")
    joined = bring(player, new)
    (held,) = joined["events"]
    assert (held["uid"], held["name"], held["games"][0]["note"]) == ("e1", own["name"], "a swindle")
    assert rated(joined, "2030-01-01").new_rating == 1844
    assert bring(joined, new) == joined


def test_an_events_corrected_settings_survive_its_next_version():
    player = bring({}, from_file(card(*WINTER[:2], k=20)))
    player["events"][0] |= {"name": "Home", "k": 40, "list": "2026-03", "rounds": 9}
    player["published"][0]["rating"] = 2010
    player = bring(
        bring(player, from_file(card(*WINTER[:3], k=20))), from_file(card(*WINTER, k=20))
    )
    (held,) = player["events"]
    assert [held[name] for name in ("name", "k", "list", "rounds")] == ["Home", 40, "2026-03", 9]
    assert (len(held["games"]), player["published"][0]["rating"]) == (4, 2010)


def test_what_the_user_left_alone_follows_the_next_version():
    player = bring({}, from_file(card(*WINTER[:2], k=20)))
    player = bring(player, from_file(card(*WINTER, k=40).replace(",2000,", ",2020,")))
    (held,) = player["events"]
    assert (held["k"], held["rating"], player["published"][0]["rating"]) == (40, 2020, 2020)


def test_a_refused_change_and_a_removed_game_are_not_asked_about_again():
    player = bring({}, from_file(card(*WINTER[:3])))
    second = from_file(card(WINTER[0].replace("1900,1", "1900,0"), *WINTER[1:]))
    verdicts = compared(player, second)
    refused = [*verdicts.of_kind(Kind.CHANGED), *verdicts.of_kind(Kind.NEW)]
    player = bring(player, second, {each.key: Choice.KEEP for each in refused})
    assert results(player) == [["1", "0.5", "0"]]
    assert compared(player, second).sure
    assert results(bring(player, second)) == [["1", "0.5", "0"]]


def test_a_last_round_in_january_moves_an_undated_event_to_februarys_list():
    rounds = [f"{name},{2000 + n},1" for n, name in enumerate(["Ben Ott", "Cyd Lune", "Dan Roe"])]
    player = {"published": [listed("2026-12", 2000, k=20)]}
    for today, count in (("2026-12-30", 2), ("2027-01-02", 3), ("2027-02-05", 3)):
        table = "\n".join(["opponent,opponent_rating,result", *rounds[:count]])
        player = bring(player, from_file(table, today))
    assert [(e.list, e.rated_games) for e in rated(player, "2027-02-05").events] == [("2027-02", 3)]


@pytest.mark.parametrize("first", [{"date": "2026-11-28"}, {"date_assumed": True}])
def test_a_stated_last_day_beats_the_day_on_which_games_were_added(first):
    game = {"opponent": 2000, "result": 1, "date": "2026-12-01"}
    played = event("2026-12-01", game, end="2026-11-29") | first
    player = {"published": [listed("2026-11", 2000, k=20)], "events": [played]}
    assert (rated(player).events[0].list, rated(player).rating) == ("2026-12", 2010)


def test_the_calculators_lists_give_the_same_rating_once_saved():
    rows, _ = fill_rows({"file": [Source.from_path("examples/my-games.csv")]})
    assert rated(bring({}, read_incoming(rows))).rating == 1802


def test_another_rating_than_the_seasons_is_pointed_out():
    player = {"published": [listed("2026-08", 1950, k=20)]}
    (note,) = (n for n in Update(player, typed("2000:1")).notes if n.code == "rating_differs")
    assert (note.data["given"], note.data["season"]) == (2000, 1950)
    assert bring(player, typed("2000:1"))["published"] == player["published"]


def test_an_unrated_players_fifth_game_shows_each_first_rating():
    # With two draws against 1800 added, Ra is 1657, and 4, 3.5 or 3 of 7 give dp 50, 0 or −50.
    played = event("2026-09-05", "1600:1", "1600:0", "1600:1", "1600:0", "1600:?")
    (game,) = answer({"events": [played]}, "2026-09-06").ratings[0].events[0].games[4:]
    assert game.first_ratings == (1707, 1657, 1607)


def test_one_systems_ratings_do_not_replace_anothers():
    ada = version_1()["players"][0]
    new = typed("2455:1", "2390:1", "2500:0", name="Harbour Open", date="2026-09-05")
    games = bring(ada, new)["events"][0]["games"]
    assert [game["opponent"] for game in games] == [
        {"fide": "2455", "uschess": 2500},
        {"fide": 2390, "uschess": 2300},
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
        ("pgn/lichess-export-ratingdiff.pgn", None),
        ("trf/armstrong-league-2011.tab", "Helm"),
    ],
)
def test_a_real_file_comes_in_once(name, player):
    new = from_file(DATA / name, player=player)
    first = bring({}, new)
    assert len(first["events"]) == len(rated(first).events) > 0
    assert compared(first, new).sure
    assert bring(first, new) == first


def test_a_season_merged_with_itself_is_itself_with_its_unknown_fields():
    assert merged(version_1(), version_1()) == version_1()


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
    joined = merged(phone, laptop)
    ada = joined["players"][0]
    assert len(joined["players"]) == 3
    assert results(ada)[2:] == [["draw", "0", "1"], ["1"]]
    assert (ada["born"], ada["club"], len(ada["published"])) == (2011, "Harbour", 3)
    assert merged(joined, laptop) == joined
    assert len(phone["players"][0]["events"]) == 3


def test_a_backup_that_names_or_files_games_otherwise_adds_none():
    games = [{"uid": f"g{n}", "opponent": 1800 + 10 * n, "result": 1} for n in range(4)]
    mine = season(event("2026-09-05", *games, name="Harbour Open"))
    renamed = season(event("2026-09-05", *(g | {"uid": ""} for g in games), name="Autumn"))
    moved = season(event("2026-09-05", *games[:3]), event("2026-09-19", games[3], name="League"))
    for other in (renamed, moved):
        assert results(merged(mine, other)["players"][0]) == [["1"] * 4]


def test_a_merge_keeps_both_sides_games_in_hand():
    mine, other = (season(calculator={"hands": [{"uid": uid}]}) for uid in "ab")
    hands = merged(mine, other)["players"][0]["calculator"]["hands"]
    assert hands == [{"uid": "a"}, {"uid": "b"}]


def as_incoming(delivery, told):
    """Each game is marked with its place in `told`, so that the truth about it can be found."""
    if delivery.file:
        new = from_file(delivery.csv(), "2026-12-31", delivery.file, player=OWNER)
    else:
        rows = [
            {"opponent": game.own()[1], "result": game.own()[2], "date": delivery.day_of(game)}
            for game in delivery.games
        ]
        new = read_incoming({"name": delivery.name, "games": rows}, date(2026, 12, 31))
    rows = [row for each in new.player["events"] for row in each["games"]]
    for row, game in zip(rows, delivery.games, strict=True):
        row["told"] = len(told)
        told.append(game)
    return new


@pytest.mark.parametrize("seed", range(25))
def test_whatever_comes_the_season_ends_with_the_true_games(seed):
    truth, player, told = history(seed, own=True), {}, []
    for delivery in deliveries(truth, seed):
        new = as_incoming(delivery, told)
        update = Update(player, new)
        held, incoming = (
            [[told[row["told"]] for row in each["games"]] for each in side.get("events", ())]
            for side in (player, new.player)
        )
        answers = truthful(
            lambda answers, u=update: compare(u.held, u.incoming, answers), held, incoming, truth
        )
        player = bring(player, new, answers)
    games = [(row["opponent"], row["result"]) for e in player["events"] for row in e["games"]]
    assert sorted(games) == sorted(g.own()[1:3] for each in truth for g in each.games)
