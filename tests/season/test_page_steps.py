"""Games that come to My season again, and files and links that open there as a history."""

import copy
from pathlib import Path

import pytest

from elocalc import rating_history
from tests.doors import client, page, text_of, upload
from tests.season.visitor import Visitor
from tests.shared import DATA, needs_shared

EXAMPLES = Path(__file__).parents[2] / "examples"
MY_GAMES = {"my-games.csv": (EXAMPLES / "my-games.csv").read_text(encoding="utf-8")}
LINK = "rating=1800&k=20&o1=1900&r1=1&date1=2025-03-08&o2=1700&r2=0.5&date2=2025-05-02"
WINTER = """date,event,round,white,black,result,white_rating,black_rating
2026-12-05,Winter Open,1,Ada Dov,Ben Ek,1-0,1800,1700
2026-12-06,Winter Open,2,Cyd Lune,Ada Dov,1/2-1/2,1900,1800
2026-12-07,Winter Open,3,Ada Dov,Dev Rao,0-1,1800,2000
"""


def ada(*events, **facts):
    published = [{"list": "2026-11", "rating": 1800, "k": 20}]
    return {"name": "Ada Dov", "published": published, "events": [*events], **facts}


def typed(name, day, *games):
    rows = [{"opponent": rating, "result": result} for rating, result in games]
    return {"name": name, "date": day, "games": rows}


def codes(visitor):
    return {note.code for note in visitor.asked["cautions"]}


@pytest.mark.parametrize(("opponent", "row"), [("1540", "1540 1"), ("unrated", "unrated 1")])
def test_another_event_that_opens_alike_is_another_event(opponent, row):
    visitor = Visitor(ada())
    visitor.take("bring", link=f"date=2026-11-07&o1={opponent}&r1=1")
    visitor.take("bring", link=f"date=2026-11-28&o1={opponent}&r1=1&o2=1600&r2=0")
    assert visitor.games == [[row], [row, "1600 0"]]


def test_typed_games_are_found_in_their_events_file():
    visitor = Visitor(ada(typed("Winter", "2026-12-05", (1700, "win"), (1900, "draw"))))
    visitor.turn("bring", {"winter.csv": WINTER})
    assert text_of(visitor.dialog, "review-apply") == "Update Winter"
    # 20 × (0.36 + 0.14), and then 20 × −0.24
    assert visitor.asked["shifts"][0][1:] == ("1810", "1805.2")
    visitor.take("bring", {"winter.csv": WINTER})
    assert visitor.games == [["1700 1", "1900 0.5", "2000 0"]]


def test_the_user_can_overrule_an_update():
    visitor = Visitor(ada(typed("Winter", "2026-12-05", (1700, "win"), (1900, "draw"))))
    visitor.take("bring", {"winter.csv": WINTER}, **{f"{visitor.shown}-event-0": "new"})
    assert [len(games) for games in visitor.games] == [2, 3]
    assert visitor.standing()[1] == "1815.2"


def test_a_rating_that_was_corrected_in_the_calculator_is_one_game():
    visitor = Visitor(ada())
    visitor.take("bring", link="date=2026-12-05&o1=1700&r1=1&e1.uid=hand")
    visitor.take("bring", link="date=2026-12-05&o1=1710&r1=1&o2=1900&r2=0&e1.uid=hand")
    assert visitor.games == [["1710 1", "1900 0"]]


def test_a_link_that_goes_on_with_the_days_games_is_offered_as_their_update():
    visitor = Visitor(ada())
    visitor.take("bring", link="date=2026-12-05&o1=1700&r1=1")
    visitor.take("bring", link="date=2026-12-05&o1=1700&r1=1&o2=1900&r2=0")
    assert visitor.games == [["1700 1", "1900 0"]]


def test_a_corrected_rating_in_a_link_is_asked_about():
    visitor, corrected = Visitor(ada()), "date=2026-12-05&o1=1710&r1=1&o2=1900&r2=0"
    visitor.take("bring", link="date=2026-12-05&o1=1700&r1=1")
    visitor.turn("bring", link=corrected)
    assert not visitor.asked["review"].comparison.sure
    visitor.take("bring", link=corrected, **{f"{visitor.shown}-event-0": "0"})
    assert visitor.games == [["1710 1", "1900 0"]]


def test_a_calculators_other_rating_is_pointed_out():
    visitor = Visitor(ada())
    visitor.turn("bring", link="rating=1850&date=2026-12-05&o1=1700&r1=1")
    assert "rating_differs" in codes(visitor)
    visitor.turn("bring", link="rating=1800&date=2026-12-05&o1=1700&r1=1")
    assert "rating_differs" not in codes(visitor)


GAMES = (1700, "win"), (1900, "draw"), (2000, "loss")


def test_a_backup_that_names_an_event_otherwise_counts_nothing_twice():
    visitor = Visitor(ada(typed("Winter", "2026-12-05", *GAMES)))
    visitor.take("merge", loaded=Visitor(ada(typed("Quay Cup", "2026-12-05", *GAMES))).document)
    assert visitor.games == [["1700 1", "1900 0.5", "2000 0"]]


def test_a_backup_with_a_game_in_another_event_counts_nothing_twice():
    visitor = Visitor(ada(typed("Winter", "2026-12-05", *GAMES)))
    backup = copy.deepcopy(visitor.document)
    events = backup["players"][0]["events"]
    events.append({"date": "2026-12-05", "games": [events[0]["games"].pop()]})
    visitor.take("merge", loaded=backup)
    assert visitor.games == [["1700 1", "1900 0.5", "2000 0"]]

    for game in (game for event in events for game in event["games"]):
        del game["uid"]  # as if each device had its own typing
    visitor.turn("merge", loaded=backup)
    assert not visitor.asked["players"][0].review.comparison.sure
    visitor.take("merge", loaded=backup, **{"p0-0-event-1": "0"})
    assert visitor.games == [["1700 1", "1900 0.5", "2000 0"]]


def test_a_backups_player_can_be_someone_else_or_the_same_under_another_name():
    backup = Visitor(ada(typed("Autumn", "2026-11-07", (1500, "win")))).document
    visitor = Visitor(ada())
    visitor.take("merge", loaded=backup, **{"owner-0": "new"})
    assert [len(each["events"]) for each in visitor.records] == [0, 1]
    visitor = Visitor(ada(name="Mum"))
    visitor.take("merge", loaded=backup, **{"owner-0": "0"})
    assert [(each["name"], len(each["events"])) for each in visitor.records] == [("Mum", 1)]


def test_a_last_round_that_is_pasted_in_january_waits_for_februarys_list():
    visitor = Visitor(ada(), today="2026-12-30")
    rounds = "Round\tOpponent\tRating\tResult\n1\tBen Ek\t1700\t1\n2\tCyd Lune\t1900\t1\n"
    visitor.take("bring", {"Pasted text": rounds})
    visitor.today = "2027-01-02"
    visitor.take("bring", {"Pasted text": f"{rounds}3\tDev Rao\t2000\t0\n"})
    assert [len(games) for games in visitor.games] == [3]
    assert "list of February 2027" in text_of(visitor.view(), "figures")


def test_an_import_takes_the_name_and_days_that_are_typed_for_it():
    visitor = Visitor(today="2026-12-01")
    told = {"event_name": "Quay", "event_date": "2026-10-30", "event_end": "2026-11-01"}
    visitor.take("bring", {"Pasted text": "Opponent,Result\n1800,1"}, rating=1800, k=20, **told)
    assert visitor.record["events"][0]["name"] == "Quay"
    assert "list of December 2026" in text_of(visitor.view(), "figures")
    assert visitor.standing()[1] == "1810"


def test_an_unrated_players_fifth_game_shows_the_first_rating_of_each_result():
    games = [(1600, "win"), (1600, "win"), (1600, "loss"), (1600, "draw"), (1600, "?")]
    visitor = Visitor({"events": [typed("", "2026-12-05", *games)]})
    worth = visitor.view().xpath("//*[@data-part='win' or @data-part='draw' or @data-part='loss']")
    # With two draws against 1800, the average is 1657; 4.5, 4 and 3.5 of 7 add 102, 50 and 0.
    assert [each.text_content().strip() for each in worth] == [
        f"First rating {each}" for each in (1759, 1707, 1657)
    ]


@pytest.mark.parametrize(
    ("fields", "owner"),
    [
        ({}, "Ada Dov"),
        ({"link": "applicant=Ek,+Ben&o1=1500&r1=1"}, "Ben Ek"),
        ({"link": "applicant=Bo+Dov&o1=1500&r1=1"}, "A new player"),
        ({"link": "applicant=adadov&o1=1500&r1=1"}, "Ada Dov"),
        ({"calculator": ""}, "A new player"),
    ],
)
def test_games_are_offered_to_the_player_whose_they_are(fields, owner):
    visitor = Visitor(ada(), ada(name="Ben Ek"))
    visitor.turn("bring", **{"link": "o1=1500&r1=1", **fields})
    assert visitor.dialog.xpath("//*[@name='whose']/*[@selected]/text()") == [owner]


def test_a_player_who_is_there_twice_is_joined_with_their_games_in_hand():
    twin = {"born": 2011, "calculator": {"hands": [{"uid": "h"}]}}
    visitor = Visitor(ada(typed("Winter", "2026-12-05", *GAMES)), twin)
    visitor.take("keep", record=visitor.records[1]["uid"])
    (player,) = visitor.records
    assert (player["name"], player["born"], player["calculator"]) == ("Ada Dov", *twin.values())
    assert len(visitor.games[0]) == 3


def test_a_file_has_one_rating_opened_kept_imported_and_in_the_command():
    assert rating_history(EXAMPLES / "my-games.csv").new_rating == 1802
    opened = Visitor()
    opened.turn("look", MY_GAMES)
    assert (opened.history_rating(), opened.document["players"]) == ("1802", [])
    opened.turn("keep", record=opened.shown)
    assert "opened" not in opened.document
    imported = Visitor()
    imported.take("bring", MY_GAMES)
    for visitor in (opened, imported):
        assert visitor.history_rating() == visitor.standing()[2] == "1802"


def test_a_link_displaces_nothing_and_stays_only_if_it_is_added_to():
    visitor = Visitor(ada(typed("Winter", "2026-12-05", *GAMES)))
    visitor.turn("look", MY_GAMES)
    before = copy.deepcopy(visitor.records)
    visitor.turn("look", link=LINK)
    assert visitor.history_rating() == "1810"  # +13, then 20 × (0.5 − 0.65)
    visitor.turn("look", link="rating=1500&o1=1500&r1=1")
    assert visitor.records[:-1] == before
    visitor.record["events"][0]["games"].append({"opponent": 1500, "result": "win"})
    visitor.turn("look", link=LINK)
    visitor.turn("look", link="rating=1500&o1=1500&r1=1")
    assert (len(visitor.records), visitor.games) == (4, [["1500 1", "1500 1"]])


def test_an_updated_spreadsheet_keeps_the_rating_and_k_that_were_given():
    sheet, visitor = "date,opponent_rating,result\n2025-03-08,1800,1\n", Visitor()
    visitor.turn("look", {"games.csv": sheet})
    assert visitor.asked["needs_rating"]
    visitor.take("look", {"games.csv": sheet}, rating=1800, k=40)
    assert visitor.history_rating() == "1820"
    visitor.take("bring", {"games (1).csv": f"{sheet}2025-04-12,1820,1\n"})
    assert (visitor.history_rating(), len(visitor.records)) == ("1840", 1)


def test_a_faulty_link_leads_to_where_it_can_be_corrected():
    visitor = Visitor()
    visitor.turn("look", link="rating=1800&o1=x&r1=1")
    assert visitor.dialog.xpath("//a/@href") == ["./?rating=1800&o1=x&r1=1"]
    assert visitor.records == []


def test_a_history_needs_no_script():
    assert "1810" in text_of(page(f"/history?{LINK}"), "headline")
    assert "1802" in text_of(page(upload("/history", MY_GAMES)), "headline")
    assert client().get("/history?rating=1800&o1=x&r1=1").status_code == 422
    assert "History" not in text_of(page("/history"), "menu")


@needs_shared
def test_a_sites_export_shows_its_own_rating_whether_or_not_it_is_kept():
    path, visitor = DATA / "pgn/lichess-export-ratingdiff.pgn", Visitor()
    visitor.turn("look", {path.name: path.read_bytes()})
    chart = visitor.view("history").xpath("//svg")[0].text_content()
    assert visitor.history_rating() == "1609"
    visitor.turn("keep", record=visitor.shown)
    assert visitor.history_rating() == "1609"
    assert visitor.view("history").xpath("//svg")[0].text_content() == chart


@pytest.mark.parametrize(("answer", "rating"), [("", 1800), ("take", 1801)])
def test_a_merge_asks_about_a_published_rating_that_differs(answer, rating):
    def tom(rating, sex):
        return {"name": "Tom", "sex": sex, "published": [{"list": "2026-12", "rating": rating}]}

    visitor = Visitor(tom(1800, "m"))
    backup = {**visitor.document, "players": [tom(1801, "f")]}
    visitor.turn("merge", loaded=backup)
    sex, published = visitor.dialog.xpath("//input[@value='take']/@name")
    assert "1801" in visitor.dialog.text_content()
    visitor.take("merge", loaded=backup, **{published: answer, sex: ""})
    assert (visitor.standing()[0], visitor.record["sex"]) == (str(rating), "m")


@pytest.mark.parametrize("month", ["2026-12", "2027-01"])
def test_a_files_rating_takes_the_place_of_one_that_was_left_empty(month):
    player = {"name": "Tom Dov", "published": [{"system": "fide", "list": month}]}
    visitor = Visitor(player, today="2027-01-02")
    text = "Date,White,WhiteElo,Black,BlackElo,Result\n2026-12-27,Tom Dov,1600,Cy Fox,1600,1-0\n"
    visitor.take("bring", {"xmas.csv": text})
    assert visitor.standing() == ["1600", "1610", "1610"]
