"""The same games from a sheet, a tournament's report, typing and a backup: each counts once."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests import invented
from tests.club.invented import HEADINGS, csv_of, evenings, names
from tests.club.officer import Officer, told

EVENT = invented.event(8, 5, unrated=0, forfeits=0, start=date(2026, 1, 8))
WEEKLY = replace(
    EVENT,
    pairings=tuple(
        replace(g, on=EVENT.start + timedelta(7 * (g.round - 1))) for g in EVENT.pairings
    ),
    end=EVENT.start + timedelta(28),
)
UNDATED = tuple(replace(game, on=None) for game in EVENT.pairings)
REPORTS = {
    "round dates": WEEKLY,
    "first and last day": replace(WEEKLY, pairings=UNDATED),
    "one date": replace(WEEKLY, pairings=UNDATED, end=WEEKLY.start),
    "its last day alone": replace(WEEKLY, pairings=UNDATED, start=WEEKLY.end),
    "no date": replace(WEEKLY, pairings=UNDATED, start=None, end=None),
}
PLAYERS = [each.name for each in EVENT.players]
RESULTS = {"1": "1-0", "0.5": "1/2-1/2", "0": "0-1"}
SHEET = [(g.on, PLAYERS[g.white], PLAYERS[g.black], RESULTS[g.result]) for g in WEEKLY.pairings]
SHEET += evenings(PLAYERS, 12, 3, first=date(2026, 3, 5))


def sent(club, source):
    return (
        club.drop(SHEET)
        if source == "sheet"
        else club.drop(invented.as_trf(REPORTS[source]), "open.trf")
    )


@pytest.mark.parametrize("report", REPORTS)
@pytest.mark.parametrize("step", [1, -1], ids=["sheet first", "report first"])
def test_a_sheets_games_that_come_as_a_report_too(report, step):
    club = Officer()
    for source in ["sheet", report][::step] * 2:
        sent(club, source)
    assert sorted(club.games) == sorted(SHEET)
    assert club.names == sorted(PLAYERS)


@pytest.mark.parametrize("report", REPORTS)
def test_a_tournament_that_was_typed_week_by_week(report):
    club = Officer()
    for first in range(0, 20, 4):
        club.type(SHEET[first][0], *(row[1:] for row in SHEET[first : first + 4]))
    assert sent(club, report) == told()
    assert sorted(club.games) == sorted(SHEET[:20])


def test_one_round_of_a_report_among_many_typed_evenings():
    club, earlier = Officer(), evenings(names(8), 6, 4, first=date(2025, 11, 27))
    for first in range(0, 28, 4):
        evening = [*earlier, *SHEET][first : first + 4]
        club.type(evening[0][0], *(row[1:] for row in evening), **{"all-same": "both"})
    sent(club, "one date")
    assert len(club.games) == len(earlier) + 20


def test_games_that_were_typed_a_week_late():
    club = Officer()
    club.drop(SHEET[:16])
    club.type(SHEET[16][0] + timedelta(7), *(row[1:] for row in SHEET[16:20]))
    club.drop(SHEET)
    assert club.games == SHEET


@pytest.mark.parametrize("step", [1, -1], ids=["sheet first", "report first"])
def test_an_opponent_corrected_in_a_row_that_a_report_also_gave(step):
    club = Officer()
    for source in ["sheet", "round dates"][::step]:
        sent(club, source)
    day, white, black, result = SHEET[5]
    other = next(name for name in PLAYERS if name not in (white, black))
    mended = [*SHEET[:5], (day, white, other, result), *SHEET[6:]]
    assert club.drop(mended) == told(changed=1)
    assert sent(club, "round dates") == club.drop(mended) == told()
    assert sorted(club.games) == sorted(mended)


@pytest.mark.parametrize("first_number", [1, 200001])
@pytest.mark.parametrize("step", [1, -1], ids=["sheet first", "report first"])
def test_a_sheet_with_club_numbers_and_a_report_with_fide_ids(first_number, step):
    number = {name: first_number + at for at, name in enumerate(PLAYERS)}
    rows = [(*row, number[row[1]], number[row[2]]) for row in SHEET]
    files = [
        (csv_of(rows, (*HEADINGS, "White ID", "Black ID")), "club.csv"),
        (invented.as_trf(WEEKLY), "open.trf"),
    ]
    club = Officer()
    for file in files[::step] * 2:
        assert not any(each.is_open for each in club.review(*file).asked)
        club.drop(*file)
    assert (sorted(club.games), club.names) == (sorted(SHEET), sorted(PLAYERS))
    form = club.member(PLAYERS[0])
    assert f'value="{first_number}"' in form
    assert f'value="{EVENT.players[0].id}"' in form


@pytest.mark.parametrize("way", ["on the page", "in the sheet"])
def test_a_backup_brings_a_corrected_result_a_removed_game_and_a_new_name(way):
    members = names(8)
    rows = evenings(members, 4, 4)
    here = Officer()
    here.drop(rows)
    there, old = here.copy(), here.copy()
    if way == "on the page":
        there.game(0, result="+/-")
        there.game(5, "remove")
    else:
        there.drop([(*rows[0][:3], "+/-"), *rows[1:5], *rows[6:]], **{"all-gone": "take"})
    there.member(members[0], action="save", name="Ada Married", rating="1700")
    assert "Ada Married" in here.merge(there, action="")
    assert here.merge(there) == told(changed=1, removed=1, amended=1)
    assert (here.games, here.ratings) == (there.games, there.ratings)
    for backup in (there, old):
        assert here.merge(backup) == told()
    assert here.games == there.games


def test_a_backup_brings_a_merge_of_two_members_and_does_not_undo_one():
    members = names(8)
    here = Officer()
    here.drop([*evenings(members, 4, 4), (date(2026, 1, 8), "Zed Guest", members[0], "1-0")])
    there, old = here.copy(), here.copy()
    there.member("Zed Guest", action="merge", into=members[1])
    for backup in (there, old):
        here.merge(backup)
        assert (here.names, here.games) == (sorted(members), there.games)


@pytest.mark.parametrize(
    ("heading", "marks"),
    [
        ("Time control", ("90+30", "3+2")),
        ("Remark", ("", "friendly")),
        ("Remark", ("", "blitz")),
        ("Bemerkung", ("", "Freundschaftspartie")),
        ("Event", ("Cup", "Blitz")),
    ],
)
@pytest.mark.parametrize("system", ["elo", "fide"])
def test_a_clubs_own_elo_counts_blitz_and_friendlies(heading, marks, system):
    rows = [
        ("2026-01-08", "Ada", "Ben", "1-0", marks[0]),
        ("2026-01-15", "Cy", "Di", "1-0", marks[1]),
    ]
    club = Officer()
    for name in ("Ada", "Ben", "Cy", "Di"):
        club.member(name, action="save", rating="1500")
    club.settings(system=system)
    club.drop(csv_of(rows, (*HEADINGS, heading)))
    club.settings(system="elo")
    assert (club.ratings["Ada"], club.ratings["Cy"]) == ("1510", "1510")
    club.settings(system="fide")
    assert (club.ratings["Ada"], club.ratings["Cy"]) == ("1510", "1500")


def test_every_game_that_the_club_holds_is_rated_and_exported(tmp_path, monkeypatch):
    row = ("2026-01-08", "Ada", "Ben", "1-0", "Cup", 1)
    club = Officer()
    club.drop(csv_of([row], (*HEADINGS, "Event", "Round")))
    club.drop(csv_of([row], (*HEADINGS, "Event", "Round")), "more.csv", **{"all-same": "both"})
    # +10, and then 20 × (1 − 0.5288).
    assert club.ratings["Ada"] == "1519"
    monkeypatch.chdir(tmp_path)
    assert club.site_by_its_command(tmp_path) == club.site


def test_a_row_that_a_sheet_has_twice_counts_once():
    row = ("2026-01-08", "Ada", "Ben", "1-0", "Cup", 1)
    file = csv_of([row, row], (*HEADINGS, "Event", "Round"))
    club = Officer()
    for _ in range(2):
        club.drop(file)
        assert club.ratings["Ada"] == "1510"


def test_a_hidden_sheet_of_games_is_asked_about():
    club, file = Officer(), Path(__file__).parents[1] / "faults" / "stated" / "hidden-sheet.xlsx"
    assert 'name="hidden_sheets"' in club.drop(file.read_bytes(), file.name)
    assert club.games == []
    club.drop(file.read_bytes(), file.name, hidden_sheets="skip")
    assert club.games
