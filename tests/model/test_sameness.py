"""The comparison's verdicts, case by case."""

from datetime import date

import pytest

from elocalc.model.game import Game
from elocalc.model.sameness import NEW_EVENT, Choice, Kind, SeenEvent, SeenGame, compare
from elocalc.model.score import Score

MARCH = date(2026, 3, 7)


def own(text, **event):
    """`1720:1 unrated:0`. A file's games have rounds."""
    games = [
        SeenGame.own(Game(*word.split(":"), round=number if event.get("source") else None))
        for number, word in enumerate(text.split(), 1)
    ]
    return SeenEvent(games, **event)


def evening(text, day, **event):
    """`ab1 cd0`: White, Black and White's score."""
    games = [SeenGame(w[0], w[1], Score(w[2:]), "white", on=day) for w in text.split()]
    return SeenEvent(games, **event)


def verdict(held, incoming, **answers):
    return compare([held], [incoming], answers).events[0]


def kinds(event):
    return " ".join(game.kind for game in event.games)


def test_one_equal_rating_is_asked_about_with_two_games_preselected():
    found = verdict(own("1720:1"), own("1720:1"))
    assert (found.held, found.sure, found.candidates, kinds(found)) == (None, False, (0,), "new")
    assert kinds(verdict(own("1720:1"), own("1720:1"), **{found.key: "0"})) == "same"


def test_an_unrated_opponent_proves_nothing():
    found = verdict(own("unrated:1"), own("unrated:1 1600:0"))
    assert (found.held, found.sure) == (None, True)


def test_a_file_updates_what_was_typed_with_a_slip():
    typed = own("2094:0 1234:0 1912:1 unrated:1", start=MARCH)
    filed = own("2094:0 1987:0 1912:1 unrated:1 1764:0", start=MARCH, source="open.trf")
    found = verdict(typed, filed)
    assert (found.held, kinds(found)) == (0, "same changed same same new")
    assert (found.games[1].changes, found.games[1].likelier) == (("rating",), Choice.TAKE)
    assert kinds(verdict(typed, filed, **{found.key: NEW_EVENT})) == "new new new new new"


def test_the_next_rounds_file_is_a_sure_update():
    event = {"name": "Harbour Open", "start": MARCH, "source": "open.trf"}
    found = compare([own("1750:1 1920:?", **event)], [own("1750:1 1920:0 2010:?", **event)])
    assert (found.sure, kinds(found.events[0])) == (True, "same changed new")


def test_an_earlier_version_takes_no_result_away():
    event = {"name": "Harbour Open", "start": MARCH, "source": "open.trf"}
    found = verdict(own("1750:1 1920:0 2010:1", **event), own("1750:1 1920:?", **event))
    assert (kinds(found), {game.choice for game in found.games}) == ("same same", {Choice.KEEP})


def test_a_game_is_gone_only_where_its_day_is_covered_and_is_kept_unless_told():
    week = date(2026, 3, 14)
    games = [*evening("ab1 cd0 ef1 gh1", MARCH).games, *evening("ac1 bd0", week).games]
    found = verdict(SeenEvent(games, source="club"), evening("ab1 cd0 ef1", MARCH, source="club"))
    assert kinds(found) == "same same same gone"
    assert (found.games[-1].held.game, found.games[-1].choice) == (3, Choice.KEEP)


@pytest.mark.parametrize("decision", ["corrected", "removed"])
def test_a_decision_outlasts_the_next_version_of_its_source(decision):
    sheet = evening("ab1 cd0 ef1", MARCH, source="club")
    first, *others = sheet.games
    decided = {
        "corrected": first._replace(result=Score.DRAW, filed=first),
        "removed": first._replace(removed=True),
    }
    found = compare([SeenEvent([decided[decision], *others], source="club")], [sheet])
    assert (found.sure, found.games[0].kind, found.games[0].choice) == (True, "changed", "keep")


def test_an_evening_typed_a_week_late_is_found_in_the_sheet():
    typed = evening("ab1 cd0 ef1", date(2026, 3, 14))
    found = compare([typed], [evening("ab1 cd0 ef1", MARCH, source="club")])
    assert [(game.kind, game.changes) for game in found.games] == [(Kind.CHANGED, ("date",))] * 3


def test_the_same_result_a_month_later_is_another_game():
    held = evening("ab1", MARCH, source="march")
    found = compare([held], [evening("ab1", date(2026, 4, 7), source="april")])
    assert (found.sure, kinds(found.events[0])) == (True, "new")


def test_events_of_two_speeds_are_never_one():
    held = evening("ab1 cd0 ef1", MARCH, source="a", kind="standard")
    found = verdict(held, evening("ab1 cd0 ef1", MARCH, source="b", kind="blitz"))
    assert kinds(found) == "new new new"


def test_two_players_who_always_draw_may_do_so_next_month_too():
    january, february = (
        SeenEvent(
            [evening("ab0.5", date(2026, month, day)).games[0] for day in range(1, 13)], source=name
        )
        for month, name in ((1, "january"), (2, "february"))
    )
    assert set(kinds(verdict(january, february)).split()) == {"new"}


@pytest.mark.parametrize("sheet", ["ba0 cd0", "ef1 cd0"])
def test_a_typed_game_is_found_in_a_sheet_that_differs_in_another(sheet):
    found = compare([evening("ab1 cd0", MARCH)], [evening(sheet, MARCH, source="club")])
    added = [game.incoming.game for game in found.games if game.adds]
    assert added == ([0] if sheet.startswith("ef") else [])


@pytest.mark.parametrize("uids", [("x", "y"), ("", "")])
def test_a_game_with_another_opponent_and_result_does_not_replace_one(uids):
    events = [own(f"1700:1 1750:0 1900:1 {last}", uid="e") for last in ("1650:0", "1820:1")]
    for event, uid in zip(events, uids, strict=True):
        event.games[-1] = event.games[-1]._replace(uid=uid)
    last = verdict(*events).games[3]
    assert last.adds
