"""Which ratings the members start from. One game of 1800 against 1800 moves 10 points."""

import pytest
from lxml import html

from tests.club.invented import HEADINGS, csv_of, workbook
from tests.club.officer import Officer

GAMES = [HEADINGS, ("2026-01-08", "Ada", "Ben", "1-0")]
START, TODAY = [("Ada", 1800), ("Ben", 1800)], [("Ada", 1600), ("Ben", 1600)]
WORDS = [
    ("Name", "Current rating", "Start rating"),
    ("Name", "Rating", "Starting rating"),
    ("Name", "Current", "Start"),
    ("Nombre", "Elo actual", "Elo inicial"),
    ("Name", "Aktuelle Elo", "Start-Elo"),
]


def both(headings, step=1):
    rows = [headings, *((*now, start[1]) for now, start in zip(TODAY, START, strict=True))]
    return workbook(Games=GAMES, Members=[(row[0], *row[1:][::step]) for row in rows])


def ada(file, club=None, **answers):
    club = club or Officer()
    club.drop(file, "club.xlsx", **answers)
    return club.ratings["Ada"]


@pytest.mark.parametrize("headings", WORDS)
@pytest.mark.parametrize("step", [1, -1])
def test_the_start_rating_is_used_and_the_review_says_so(headings, step):
    file = both(headings, step)
    review = html.fromstring(Officer().drop(file, "club.xlsx", action=""))
    assert review.xpath("//*[@name='start']/*[@selected]/@value") == [f"Members: {headings[2]}"]
    assert ada(file) == "1810"


@pytest.mark.parametrize(
    "sheets",
    [
        {"Ratings": [("Name", "Rating"), *TODAY], "Members": [("Name", "Start rating"), *START]},
        {"Today": [("Name", "Rating"), *TODAY], "Members": [("Name", "Rating"), *START]},
        {"List": [("Name", "Current rating"), *TODAY], "Members": [("Name", "Rating"), *START]},
        {"Ratings": [("Name", "Rating"), *TODAY], "Start": [("Name", "Rating"), *START]},
        {"Adults": [("Name", "Rating"), START[1]], "Juniors": [("Name", "Rating"), START[0]]},
    ],
)
def test_a_sheet_of_todays_ratings_before_the_members(sheets):
    assert ada(workbook(Games=GAMES, **sheets)) == "1810"


def test_todays_ratings_alone_are_no_start_for_the_games_beside_them():
    listed = [("Name", "Current rating"), *TODAY]
    assert ada(workbook(Games=GAMES, Members=listed)) == "1510"
    assert ada(workbook(Members=listed)) == "1600"


@pytest.mark.parametrize(
    ("answers", "rating"),
    [
        ({"start": "Members: Current rating"}, "1610"),
        ({"start": "none"}, "1510"),
        ({"column:Current rating": "rating"}, "1610"),
        ({"column:Start rating": "ignore", "start": "Members: Current rating"}, "1610"),
    ],
)
def test_the_user_can_choose_another_column_and_the_choice_lasts(answers, rating):
    club, file = Officer(), both(WORDS[0])
    assert ada(file, club, **answers) == ada(file, club) == rating


@pytest.mark.parametrize("heading", ["Rating", "Start rating"])
def test_a_corrected_start_rating_is_taken_unless_it_is_refused(heading):
    def file(start):
        return workbook(Games=GAMES, Members=[("Name", heading), ("Ada", start), ("Ben", 1800)])

    club = Officer()
    club.drop(file(1080), "club.xlsx")
    refusing = club.copy()
    assert club.details(file(1800), "club.xlsx") == [("Ada", "rating", "1800", "take")]
    assert ada(file(1800), club) == "1810"
    assert (
        ada(file(1800), refusing, **{"all-details": "keep"}) == ada(file(1800), refusing) == "1100"
    )


def test_a_list_that_rate_wrote_starts_from_its_new_ratings():
    headings = ("player", "rating", "as_of", "previous_rating")
    club = Officer()
    club.drop(csv_of([("Ada", 1810, "2026-01-01", 1800)], headings))
    assert club.ratings == {"Ada": "1810"}
