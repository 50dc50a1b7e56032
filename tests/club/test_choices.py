"""What an officer decides on the page: visitors, a newcomer's start, a return and the system."""

import html
import re
from datetime import date

import pytest

from elocalc.service.club import rating
from elocalc.service.club.upgrade import open_club
from tests.club.invented import HEADINGS, csv_of, evenings, names
from tests.club.officer import Officer, RefusedError, told

DAY, LATER = date(2026, 9, 3), date(2026, 9, 10)


def club_of_two():
    club = Officer()
    club.type(DAY, ("Ada Dov", "Ben Eck", "1/2-1/2"))
    return club


def test_the_strangers_of_an_open_are_visitors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    club, others = club_of_two(), names(30)[1:]
    rows = [(LATER, *pair, "1-0") for pair in zip(["Ada Dov", *others], others, strict=False)]
    as_members = club.copy()
    assert as_members.drop(rows, strangers="member") == told(added=29, joined=29)
    assert club.drop(rows) == told(added=29, visitors=29)
    assert club.ratings == {"Ada Dov": "1510", "Ben Eck": "1500"}
    assert club.site == club.site_by_its_command(tmp_path)
    club.member(others[0], action="save")
    assert club.ratings[others[0]] == as_members.ratings[others[0]]


def test_a_newcomer_gets_a_start_rating_while_the_evening_is_typed():
    club, game = club_of_two(), ("Cy Lind", "Ada Dov", "0-1")
    club.settings(system="elo", **{"elo.new_k": "40", "elo.new_games": "5"})
    assert 'name="start:Cy Lind"' in club.type(LATER, game, action="")
    with pytest.raises(RefusedError, match="start:Cy Lind"):
        club.type(LATER, game, **{"start:Cy Lind": "strong"})
    club.type(LATER, game, **{"start:Cy Lind": "1900"})
    assert club.ratings["Cy Lind"] == "1864"  # 1900 − 40 × 10/11


def test_a_leaver_who_plays_again_is_asked_about():
    club, game = club_of_two(), ("Ben Eck", "Ada Dov", "1-0")
    club.member("Ben Eck", action="save", left="yes")
    assert club.details([(date(2026, 8, 1), *game)]) == [("Ben Eck", "left", "", "keep")]
    assert ':left"' in club.type(LATER, game, action="")
    club.type(LATER, game)
    assert not any("left" in each for each in club.club["members"])


def test_one_tap_adopts_a_system():
    club = Officer()
    club.drop(evenings(names(8), 6, 4))
    before, dialog = club.ratings, club.step({"step": "compare"})
    assert "too few" in dialog
    offers = [html.unescape(each) for each in re.findall(r'name="adopt" value="(.*?)"', dialog)]
    club.step({"step": "compare", "adopt": next(each for each in offers if "new_k" in each)})
    assert club.club["settings"]["options"]["elo"] == {"k": "20", "new_k": "40", "new_games": "30"}
    assert club.ratings != before


PGN = '[Event "{}"][Date "2026.09.03"][White "Ada Dov"][Black "Ben Eck"][Result "1-0"] 1-0'
PGN = PGN.replace("]", "]\n")
GAME = DAY, "Ada Dov", "Ben Eck", "1-0"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", csv_of([(*GAME, "friendly")], (*HEADINGS, "Remark"))),
        ("a.csv", csv_of([(*GAME, "Friendly")], (*HEADINGS, "Event"))),
        ("a.csv", csv_of([(*GAME, "friendly")], (*HEADINGS, "Type"))),
        ("a.csv", csv_of([(*GAME, "blitz")], (*HEADINGS, "Remark"))),
        ("a.csv", csv_of([(*GAME, "not FIDE rated")], (*HEADINGS, "Remark"))),
        ("a.csv", csv_of([(*GAME[:3], "1-0 (friendly)")])),
        ("a.pgn", PGN.format("Friendly game").encode()),
        ("a.pgn", PGN.format("Club blitz").encode()),
    ],
    ids=range(8),
)
def test_a_friendly_counts_by_the_system_of_today(name, content):
    rated = csv_of([("Ada Dov", 1500), ("Ben Eck", 1500)], ("Player", "Rating"))
    for first in ("fide", "elo"):
        club = Officer()
        club.settings(system=first)
        club.drop(rated, "members.csv")
        club.type(date(2026, 8, 1), ("Ada Dov", "Ben Eck", "1/2-1/2"))
        club.drop(content, name)
        for system, wanted in (("elo", "1510"), ("fide", "1500")):
            club.settings(system=system)
            assert club.ratings["Ada Dov"] == wanted, (first, system)


def test_the_list_does_not_doubt_a_date_that_was_reviewed():
    club = Officer()
    club.drop(evenings(names(8), 30, 4, first=date(2024, 1, 4)))
    club.type(DAY, (*names(2), "1-0"))
    assert "far_dates" not in [note.code for note in rating.rate(open_club(club.club)).notes]
    assert "change on 3 Sep 2026" in club.post({"view": "list"}).body.decode()
