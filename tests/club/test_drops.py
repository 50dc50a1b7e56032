"""A growing sheet, dropped again and again among typed results and corrections."""

import random
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import REMOVE_GONE, Officer, RefusedError, told

ADA, BRUNO, CLARA, DMITRI, *_ = MEMBERS = names(10)
ROWS = evenings(MEMBERS, 6, 4)
OLD, NEXT = ROWS[:20], ROWS[20:]
LAST, LATER = OLD[-1][0], NEXT[0][0]
REPORT = Path("examples/open.trf").read_bytes()


def other(result):
    return "0-1" if result == "1-0" else "1-0"


def with_row(rows, place, **cells):
    row = dict(zip(("day", "white", "black", "result"), rows[place], strict=True)) | cells
    return [*rows[:place], tuple(row.values()), *rows[place + 1 :]]


@pytest.fixture
def club():
    officer = Officer()
    assert officer.drop(OLD) == told(added=20, joined=10)
    return officer


def test_the_same_sheet_again_changes_nothing(club):
    before = club.copy().club
    assert club.drop(OLD) == told()
    assert club.club == before


@pytest.mark.parametrize("name", ["club.csv", "club (2).csv"])
def test_next_weeks_sheet_shows_what_is_new_changed_and_gone(club, name):
    rows = with_row(ROWS, 2, result=other(ROWS[2][3]))
    del rows[9]
    assert Counter(club.differences(rows, name)) == {
        ("new", "take"): 4,
        ("changed", "take"): 1,
        ("gone", "keep"): 1,
    }
    assert club.drop(rows, name, **REMOVE_GONE) == told(added=4, changed=1, removed=1)
    assert club.games == rows
    assert club.differences(rows, name) == []


@pytest.mark.parametrize(
    "cells",
    [
        {"white": OLD[0][2], "black": OLD[0][1]},
        {"black": next(name for name in MEMBERS if name not in OLD[0])},
        {"day": OLD[0][0] + timedelta(1)},
        {"day": date(2024, 9, 4)},
    ],
)
def test_a_mended_row_is_a_change_and_no_second_game(club, cells):
    rows = with_row(OLD, 0, **cells)
    for each in (rows, OLD):
        assert club.differences(each) == [("changed", "take")]
        club.drop(each)
        assert sorted(club.games) == sorted(each)


def test_equal_games_on_one_evening_are_two(club):
    rows = [*OLD, OLD[-1], OLD[-1]]
    assert club.drop(rows) == told(added=2)
    assert club.drop(rows[:-1], **REMOVE_GONE) == told(removed=1)
    assert club.games == rows[:-1]


def test_a_row_put_into_an_evening_is_rated_in_its_place(club):
    rows = [OLD[0], (OLD[0][0], OLD[1][1], OLD[0][1], "1-0"), *OLD[1:]]
    club.drop(rows)
    assert club.games == rows


def test_games_may_move_between_sheets_and_files(club):
    book = workbook(Autumn=[HEADINGS, *ROWS[:12]], Winter=[HEADINGS, *ROWS[12:]])
    assert club.drop(book, "club.xlsx") == told(added=4)
    assert club.drop(ROWS[12:], "Winter.csv") == told()
    assert club.drop(book, "club.xlsx") == told()
    assert club.games == ROWS


def test_a_sheet_that_is_cleared_or_cut_takes_no_history_with_it(club):
    cut = club.copy()
    club.drop(NEXT)
    cut.drop(ROWS[8:])
    assert club.games == cut.games == ROWS
    assert cut.differences(ROWS[8:]) == []


def test_an_extract_removes_nothing():
    club, rows = Officer(), evenings(MEMBERS, 20, 4)
    club.drop(rows)
    club.drop(rows[::3], "juniors.csv")
    club.drop(rows)
    assert club.games == rows


def test_an_older_copy_undoes_nothing(club):
    rows = with_row(ROWS, 2, result=other(ROWS[2][3]))
    del rows[9]
    club.drop(rows, **REMOVE_GONE)
    assert club.differences(OLD) == [("changed", "keep")] * 2
    club.drop(OLD)
    assert club.games == rows
    assert club.differences(rows) == []


def test_a_game_that_is_kept_is_not_asked_about_again(club):
    rows = OLD[:5] + OLD[6:]
    club.drop(rows)
    assert club.differences(rows) == []
    assert club.games == OLD


def test_a_row_that_is_put_back_comes_back(club):
    assert club.drop(OLD[:5] + OLD[6:], **REMOVE_GONE) == told(removed=1)
    club.drop(OLD)
    assert club.games == OLD


@pytest.mark.parametrize("days_late", [0, 1, 3, 7])
def test_typed_results_that_reach_the_sheet_count_once(club, days_late):
    club.type(LATER + timedelta(days_late), *(row[1:] for row in NEXT))
    club.drop(ROWS)
    assert club.games == ROWS
    assert club.differences(ROWS) == []


def test_more_results_of_a_typed_evening_go_in_at_once(club):
    for row in NEXT:
        assert club.type(LATER, row[1:], event="Cup", action="") == told(added=1)


def test_typed_results_stay_until_the_sheet_has_them(club):
    club.type(LATER, *(row[1:] for row in NEXT))
    assert club.differences(OLD) == []


def test_a_typed_result_that_the_sheet_contradicts_is_put_to_the_user(club):
    _, white, black, result = NEXT[0]
    club.type(LATER, (white, black, other(result)))
    assert ("changed", "take") in club.differences(ROWS)
    both, ours = club.copy(), club.copy()
    both.drop(ROWS, **{"all-changed": "both"})
    ours.drop(ROWS, **{"all-changed": "keep"})
    for each in (club, both, ours):
        each.drop(ROWS)
    assert (club.games, len(both.games)) == (ROWS, 25)
    assert ours.games == with_row(ROWS, 20, result=other(result))


def test_typing_a_game_that_the_club_has_asks_first(club):
    assert "here already" in club.type(LAST, OLD[-1][1:], action="")
    assert club.type(LAST, OLD[-1][1:], **{"all-same": "both"}) == told(added=1)
    assert club.differences(OLD) == []


def test_corrections_outlive_the_old_sheet_and_its_mending(club):
    rows = with_row(OLD, 3, result=other(OLD[3][3]))
    club.game(3, result=rows[3][3])
    club.game(7, "remove")
    assert club.differences(OLD) == []
    for each in (OLD, rows, OLD):
        club.drop(each)
        assert club.games == rows[:7] + rows[8:]
    club.drop(OLD, **{"all-changed": "take"})
    assert club.games == OLD


def test_a_new_date_in_the_sheet_keeps_a_corrected_result(club):
    club.game(3, result="+/-")
    rows = with_row(OLD, 3, day=OLD[3][0] + timedelta(1))
    for _ in range(2):
        club.drop(rows)
        assert club.games == with_row(rows, 3, result="+/-")


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("second", ["1-0", "0-1"])
def test_correcting_one_of_two_games_of_a_pair(place, second):
    club, rows = Officer(), [(LAST, ADA, BRUNO, "1-0"), (LAST, ADA, BRUNO, second)]
    club.drop(rows)
    mended = with_row(rows, place, result=other(rows[place][3]))
    club.game(place, result=mended[place][3])
    for each in (rows, mended):
        club.drop(each)
        assert sorted(club.games) == sorted(mended)


def test_a_games_form_shows_it_and_its_file(club):
    club.game(0, result="+/-")
    form = club.game(0, action="")
    assert f'value="{OLD[0][1]}"' in form
    assert "club.csv" in form


def test_a_name_corrected_in_one_game_does_not_come_back(club):
    rows = [*OLD, (LATER, "Zed Wrong", ADA, "1-0")]
    club.drop(rows)
    club.game(20, white=BRUNO)
    assert club.review(rows).asked == []
    club.drop(rows)
    assert club.names == sorted(MEMBERS)


def test_another_event_on_the_same_evening_may_repeat_a_game_by_chance(club):
    _, white, black, _ = OLD[-1]
    blitz = [OLD[-1], (LAST, black, "Zed Guest", "1-0"), (LAST, "Zed Guest", white, "0-1")]
    for _ in range(2):
        club.drop(blitz, "blitz.csv")
        club.drop(OLD)
        assert sorted(club.games) == sorted(OLD + blitz)


def test_a_report_that_the_workbook_also_has_counts_once():
    club = Officer()
    club.drop(REPORT, "open.trf")
    played = club.games
    assert club.drop(REPORT, "copy.trf") == told()
    club.drop([*OLD, *played])
    club.drop(REPORT, "open.trf")
    assert sorted(club.games) == sorted(OLD + played)


def test_a_growing_sheet_without_dates():
    club = Officer()
    undated = csv_of([row[1:] for row in ROWS], HEADINGS[1:])
    assert 'name="date"' in club.drop(undated, action="")
    for size, day in ((16, "2026-01-08"), (20, "2026-01-15"), (24, "2026-01-22")):
        club.drop(csv_of([row[1:] for row in ROWS[:size]], HEADINGS[1:]), date=day)
    assert [game[1:] for game in club.games] == [row[1:] for row in ROWS]
    assert Counter(game[0].day for game in club.games) == {8: 16, 15: 4, 22: 4}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"result": "2-0"}, "not a game"),
        ({"day": "31/31/2025"}, "date"),
        ({"day": date(2062, 1, 1)}, "Correct the year"),
        ({"black": ""}, "name is missing"),
        ({"black": NEXT[1][1]}, "both sides"),
    ],
)
def test_a_bad_row_names_its_sheet_and_line(club, cells, cause):
    before = club.copy().club
    book = workbook(Old=[HEADINGS, *OLD], New=[HEADINGS, *with_row(NEXT, 1, **cells)])
    said = club.drop(book, "club.xlsx")
    assert "club.xlsx, sheet New, line 3" in said
    assert cause in said
    assert club.club == before


@pytest.mark.parametrize(
    ("day", "game", "refusal"),
    [
        ("2062-01-01", (ADA, BRUNO, "1-0"), "date: 2062-01-01 is still to come"),
        (LATER, (ADA, ADA, "1-0"), r"games\[1\].black: One player has both"),
        (LATER, (ADA, "", "1-0"), r"games\[1\].black: The name is missing"),
        (LATER, (ADA, BRUNO, ""), r"games\[1\].result: The result is missing"),
    ],
)
def test_a_faulty_typed_result_names_its_row(club, day, game, refusal):
    with pytest.raises(RefusedError, match=refusal):
        club.type(day, (CLARA, DMITRI, "1-0"), game)


@pytest.mark.parametrize("seed", [*range(10), 38, 46])
def test_a_club_follows_its_sheet_through_any_weeks_of_edits(seed):
    rng = random.Random(seed)
    club, sheet = Officer(), []
    rows = evenings(MEMBERS[:6], 7, 3, seed=rng.randrange(999))
    for week in range(7):
        tonight = rows[3 * week : 3 * week + 3]
        tonight += tonight[: rng.randrange(2)]
        if rng.random() < 0.4:
            club.type(tonight[0][0], *(row[1:] for row in tonight[: rng.randint(1, 4)]))
        if week > 2 and rng.random() < 0.5:
            del sheet[rng.randrange(3, len(sheet))]
        if week > 2 and rng.random() < 0.5:
            sheet = with_row(sheet, rng.randrange(len(sheet)), result="1/2-1/2")
        sheet += tonight
        club.drop(sheet, rng.choice(["club.csv", f"week {week}.csv"]), **REMOVE_GONE)
        assert club.games == sheet
