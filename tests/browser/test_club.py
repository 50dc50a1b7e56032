"""The Club page on the served site."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.browser.club import choose, done, open_club, press, ratings, saved, show
from tests.club.invented import csv_of, evenings, names
from tests.club.officer import Officer, told

ADA, BRUNO, CLARA, DMITRI, *_ = MEMBERS = names(8)
ROWS = evenings(MEMBERS, 3, 4)


def with_club(page, rows=ROWS):
    club = Officer()
    club.drop(rows)
    choose(open_club(page), "backup.json", json.dumps(club.club).encode(), "#keeper-file")
    done(page, "Loaded")
    return page


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_example_club_is_accessible_at_every_step(open_page, width, scheme):
    page = open_club(open_page(width, color_scheme=scheme))
    assert_sound(page)
    choose(page, "club.xlsx", Path("examples/club.xlsx").read_bytes())
    press(page, "Update the club")
    expect(page.get_by_label("Who is Clara Lindquist?")).to_be_focused()
    for fold in ("18 names are new", "How the table was read"):
        page.get_by_text(fold).click()
    assert_sound(page)
    page.get_by_label("Who is Clara Lindquist?").select_option(CLARA)
    press(page, "Update the club")
    done(page, told(added=127, joined=18))
    for view in ("results", "members", "list"):
        show(page, view)
        assert_sound(page)
    press(page, "Juniors")
    expect(page.locator("#club-view tbody tr:visible")).to_have_count(5)
    for button in (ADA, "Settings", "Type an evening’s results"):
        press(page, button)
        page.wait_for_selector("dialog[open]")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_sound(page)
        page.keyboard.press("Escape")


def test_on_a_phone_the_weeks_steps_stand_above_a_long_list(open_page):
    page = with_club(open_page(360), evenings(names(40), 2, 20))
    show(page, "list")
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_label("Choose a file")).to_be_in_viewport(ratio=1)
    for name in ("Type an evening’s results", "Publish the website", "Back up"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)


def test_an_evening_is_typed_on_the_keyboard_and_outlives_a_reload(open_page):
    page = with_club(open_page())
    before = ratings(page)
    press(page, "Type an evening’s results")
    expect(page.get_by_label("White, game 1")).to_be_focused()
    assert page.evaluate("[...document.activeElement.list.options].map(e => e.value)") == MEMBERS
    page.keyboard.type(f"{ADA}\n=\nB. Eckhart\n{CLARA}\n\n{DMITRI}\n\n")
    expect(page.get_by_label("Result, game 2")).to_have_attribute("aria-invalid", "true")
    page.keyboard.press("Escape")
    press(page, "Type an evening’s results")  # it opens once the storage has caught up
    expect(page.get_by_label("White, game 3")).to_be_focused()
    open_club(page)
    press(page, "Type an evening’s results")
    press(page, "Clear")
    expect(page.get_by_label("White, game 1")).to_have_value("")
    press(page, "Bring them back")
    expect(page.get_by_label("Result, game 1")).to_have_value("1/2-1/2")
    page.get_by_label("Result, game 2").select_option("1-0")
    press(page, "Add the results")
    page.get_by_label("Who is B. Eckhart?").select_option(BRUNO)
    press(page, "Add the results")
    done(page, told(added=2))
    assert int(ratings(page)[CLARA]) > int(before[CLARA])
    press(page, "Undo")
    assert ratings(page) == before
    press(page, "Type an evening’s results")
    expect(page.get_by_label("White, game 1")).to_have_value("")


def test_a_bad_row_or_a_dead_line_leaves_the_club_as_it_was(open_page):
    page = with_club(open_page())
    before = saved(page, "Save a backup")
    choose(page, "club.csv", csv_of([*ROWS, ("2025-10-02", ADA, BRUNO, "2-0")]))
    expect(page.locator("#step .alarm")).to_contain_text("club.csv, line 14, result")
    page.keyboard.press("Escape")
    press(page, "Settings")
    page.get_by_label("Club's name").fill("Kept")
    page.context.set_offline(True)
    press(page, "Save")
    expect(page.locator("#step [data-fault]")).to_contain_text("nothing has changed")
    expect(page.get_by_label("Club's name")).to_have_value("Kept")
    page.keyboard.press("Escape")
    assert saved(page, "Save a backup") == before


def test_a_dropped_table_with_odd_headings_is_read_with_the_pickers(open_page):
    page = open_club(open_page())
    drop = """text => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "odd.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, csv_of(ROWS, ("Date", "Us", "Them", "Result")).decode())
    expect(page.locator("#step")).not_to_contain_text("--columns")
    page.get_by_label("Us", exact=True).select_option("white")
    page.get_by_label("Them", exact=True).select_option("black")
    expect(page.locator("#step")).to_contain_text("12 games are new")
    press(page, "Update the club")
    done(page, told(added=12, joined=8))


def test_two_tabs_and_a_merged_backup_keep_every_game(open_page):
    page = with_club(open_page(), ROWS[:4])
    other = open_club(page.context.new_page())
    choose(page, "club.csv", csv_of(ROWS[:8]))
    show(other, "members")
    press(other, ADA)
    other.get_by_label("Name", exact=True).fill("Ada Married")
    press(other, "Save")
    done(other, "Ada Married was saved.")
    press(page, "Update the club")
    expect(page.locator("#step")).to_contain_text("Another tab")
    press(page, "Update the club")
    done(page, told(added=4))
    elsewhere = Officer()
    elsewhere.drop(ROWS)
    choose(other, "theirs.json", json.dumps(elsewhere.club).encode(), "#keeper-file")
    press(other, "Merge")
    press(other, "Merge the two")
    done(other, "Merged theirs.json.")
    expect(page.locator("#club-view")).to_contain_text("8 members · 12 games rated")
    assert ratings(page)["Ada Married"] == elsewhere.ratings[ADA]
