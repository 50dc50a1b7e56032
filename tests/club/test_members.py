"""New names, merging, renaming and splitting, and a table of members."""

from datetime import date

import pytest

from elocalc.service.club.document import Club
from elocalc.service.club.rating import rate
from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import Officer, RefusedError, told, unzipped

ADA, BRUNO, CLARA, DMITRI, *_ = MEMBERS = names(8)
ROWS = evenings(MEMBERS, 4, 4)
DAY = date(2025, 11, 6)
LISTED = ("Player", "Rating", "Section", "Phone")


@pytest.fixture
def club():
    officer = Officer()
    officer.drop(ROWS)
    return officer


def pages(club):
    return {name for name in unzipped(club.download("site")) if name.startswith("members/")}


@pytest.mark.parametrize("spelling", ["C. Lindqvist", "Clara Lindquist", "Clara"])
def test_a_likely_match_must_be_answered_and_is_remembered(club, spelling):
    rows = [*ROWS, (DAY, spelling, ADA, "1-0")]
    assert [(each.entrant.name, each.matches) for each in club.review(rows).asked] == [
        (spelling, [CLARA])
    ]
    with pytest.raises(RefusedError, match="Say who"):
        club.drop(rows)
    assert club.drop(rows, **{f"who:{spelling}": CLARA}) == told(added=1)
    assert club.type(DAY, (BRUNO, spelling, "0-1"), action="") == told(added=1)
    assert club.games[-2:] == [(DAY, CLARA, ADA, "1-0"), (DAY, BRUNO, CLARA, "0-1")]


def test_another_order_is_offered_as_answered(club):
    (asked,) = club.review([(DAY, "LINDQVIST, Clara", ADA, "1-0")]).asked
    assert (asked.matches, asked.answer) == ([CLARA], CLARA)


def test_a_look_alike_may_be_a_new_member_and_is_asked_once(club):
    rows = [*ROWS, (DAY, "A. Dov", BRUNO, "1-0")]
    assert club.drop(rows, **{"who:A. Dov": "A. Dov"}) == told(added=1, joined=1)
    assert club.review(rows).asked == []


def test_on_the_first_drop_the_rarer_spelling_is_queried():
    rows = [(ROWS[0][0], "Clara Lindquist", ADA, "1-0"), *ROWS]
    queried = [each.entrant.name for each in Officer().review(rows).asked if each.matches]
    assert queried == ["Clara Lindquist"]


def test_a_typed_stranger_is_queried_before_becoming_a_member(club):
    assert 'id="joining-1"' in club.type(DAY, ("Zed Guest", ADA, "1-0"), action="")
    assert club.names == sorted(MEMBERS)
    with pytest.raises(RefusedError, match="play each other"):
        club.type(DAY, ("Zed Guest", ADA, "1-0"), **{"who:Zed Guest": ADA})
    with pytest.raises(RefusedError, match="'Nobody' is not a member"):
        club.type(DAY, ("Zed Guest", ADA, "1-0"), **{"who:Zed Guest": "Nobody"})


def test_a_new_name_keeps_the_games_the_sheet_and_the_address(club):
    before, addresses = club.ratings, pages(club)
    club.member(ADA, action="save", name="Ada Married")
    assert club.differences(ROWS) == []
    assert club.ratings["Ada Married"] == before[ADA]
    assert pages(club) == addresses
    with pytest.raises(RefusedError, match="a spelling of 'Ada Married' already"):
        club.member(BRUNO, action="save", name=ADA)


def test_a_split_takes_a_merge_back_whole(club):
    club.type(DAY, ("Zed Guest", ADA, "1-0"))
    club.member("Zed Guest", action="save", rating="1900", section="Guests")
    before, addresses = club.download("csv"), pages(club)
    with pytest.raises(RefusedError, match="played each other on 2025-11-06"):
        club.member("Zed Guest", action="merge", into=ADA)
    club.member("Zed Guest", action="merge", into=BRUNO)
    assert (club.names, club.games[-1][1]) == (sorted(MEMBERS), BRUNO)
    club.member(BRUNO, alias="Zed Guest")
    assert (club.download("csv"), pages(club)) == (before, addresses)


def test_namesakes_stay_split_when_the_sheet_comes_again(club):
    club.member(ADA, action="split", namesake="Ada Dov junior", **{"from": str(ROWS[8][0])})
    club.drop(ROWS)
    assert sum("Ada Dov junior" in game for game in club.games) == 2
    assert sum(ADA in game for game in club.games) == 2


def test_ids_tell_namesakes_apart_and_find_a_member_under_another_name():
    club, headings = Officer(), (*HEADINGS, "White ID")
    club.drop(
        csv_of([(DAY, ADA, BRUNO, "1-0", 111111), (DAY, ADA, CLARA, "1-0", 222222)], headings)
    )
    later = [
        (date(2025, 12, 4), name, DMITRI, "0-1", id)
        for name, id in [(ADA, 222222), ("A Dov", 111111)]
    ]
    club.drop(csv_of(later, headings), "next.csv")
    assert [game[1] for game in club.games] == [ADA, "Ada Dov (B)", "Ada Dov (B)", ADA]


def test_a_sheet_of_members_gives_start_ratings_and_sections_but_no_phone_numbers():
    club = Officer()
    listed = [LISTED, (ADA, 1800, "Juniors", "555 0100"), (BRUNO, 1800, "", ""), ("Zed Idle", 1400)]
    club.drop(workbook(Games=[HEADINGS, (DAY, "Dov, Ada", BRUNO, "1-0")], Members=listed), "a.xlsx")
    assert club.ratings == {ADA: "1810", BRUNO: "1790", "Zed Idle": "1400"}
    assert b"Juniors" in club.download("csv")
    assert "555" not in str(club.club)


def test_todays_ratings_beside_the_games_are_not_taken_for_a_start():
    club, games = Officer(), [HEADINGS, (DAY, ADA, BRUNO, "1-0")]
    for ada, section in ((1800, ""), (1810, "Juniors")):
        listed = [LISTED, (ADA, ada, section), (BRUNO, 1800)]
        club.drop(book := workbook(Games=games, Members=listed), "a.xlsx")
    assert club.ratings[ADA] == "1810"
    assert b"Juniors" in club.download("csv")
    assert club.review(book, "a.xlsx").details == []
    club.drop(csv_of([(ADA, 1400), (BRUNO, 1400)], LISTED[:2]), "start.csv")
    assert club.ratings[ADA] == "1410"


def test_a_dated_list_refuses_games_that_it_may_hold():
    club = Officer()
    club.drop(csv_of([(ADA, 1800, DAY), (BRUNO, 1700, DAY)], ("player", "rating", "as_of")))
    assert "line 2, date: A game of 2025-09-04 is before 2025-11-06" in club.drop(ROWS, "games.csv")


def test_a_dated_list_after_the_games_is_refused(club):
    with pytest.raises(RefusedError, match="2025-11-06"):
        club.drop(csv_of([(ADA, 1800, DAY)], ("player", "rating", "as_of")), "list.csv")


def test_a_bad_start_rating_is_refused_at_its_field(club):
    with pytest.raises(RefusedError, match=r"^rating: .*strong"):
        club.member(ADA, action="save", rating="strong")


def test_a_section_that_is_cleared_on_the_sheet_is_cleared_in_the_club():
    club, games = Officer(), [HEADINGS, (DAY, ADA, BRUNO, "1-0"), (DAY, BRUNO, ADA, "1-0")]
    for section in ("Juniors", ""):
        listed = [LISTED, (ADA, 1800, section), (BRUNO, 1700, "Juniors")]
        club.drop(workbook(Games=games, Members=listed), "a.xlsx")
    assert [each.get("section") for each in club.club["members"]] == [None, "Juniors"]
    assert "ratings_vary" not in {note.code for note in rate(Club.of(club.club)).notes}
