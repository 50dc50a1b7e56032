"""My season, from the first rating to titles. Changes are worked from FIDE's table 8.1.2."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import answered, assert_sound
from tests.browser.held import chosen
from tests.browser.season import HARBOUR, VERSION_1, Season, ada, event, without_uids

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def page(open_page):
    return open_page(360)


@pytest.mark.long
def test_a_season_over_several_visits(page):
    season = Season(page, "2026-09-05")
    season.tap("Start a season")
    season.save(name="Ada Dov", born=2011, rating=2285)
    season.stands(2285, 2285, 2285)

    season.tap("Add today’s game")
    page.keyboard.type("2450")
    expect(season.sheet.locator(".worth")).to_have_text(["+28.80", "+8.80", "-11.20"])
    season.tap("Win")
    season.visit("2026-09-06")
    season.play(2390, "Win")
    season.stands(2285, 2339.4, 2339)
    expect(page.locator("#events > section")).to_have_count(1)

    season.visit("2026-11-07")
    season.tap("It says 2339")
    expect(page.locator("#prompts")).to_contain_text("November 2026 is the same")
    season.play(2400, "Win")
    season.play(2380, "Win")
    season.stands(2339, 2361.8, 2362)

    season.visit("2026-12-19")
    season.play(2500, "Not played yet")
    expect(season.games.locator(".worth")).to_have_text(["+13.80", "+3.80", "-6.20"])
    season.tap("Add today’s result")
    season.tap("Draw")
    season.stands(2339, 2365.8, 2366)
    expect(season.games).to_have_count(1)
    expect(page.locator("#events > section")).to_have_count(3)


@pytest.mark.long
def test_a_published_figure_that_differs_is_explained_and_rules(page):
    season = Season(page, "2026-10-02", [ada(HARBOUR)])
    season.tap("Something else")
    expect(season.sheet.locator("[name=rating]")).to_have_value("")
    season.save(rating=2312)  # 2285 + 20 × (0.72 + 0.64)
    season.stands(2312, 2312, 2312)
    season.tap("See why")
    expect(page.locator("#checks .caution")).to_contain_text("K is 20")

    season.tap("Add a published rating")
    season.save(rating=2339)
    season.stands(2339, 2339, 2339)
    expect(page.locator("#published li")).to_have_count(2)


def test_a_second_dwz_in_a_month_keeps_the_first(page):
    games = [{"opponent": 1800, "result": 1}]  # an equal, so 28 × 0.5
    won = {"name": "Cup", "systems": ["dwz"], "date": "2026-12-05", "games": games}
    published = [{"system": "dwz", "list": "2026-12", "rating": "1800-44"}]
    uwe = {"name": "Uwe", "born": 1980, "published": published, "events": [won]}
    season = Season(page, "2026-12-31", [uwe])
    season.view("ratings")
    for rating, entries in [("1841-45", 2), ("1814-45", 2), ("1830-46", 3)]:
        season.tap("Add a published rating")
        season.save(rating=rating)
        season.stands(*[int(rating[:4])] * 3, system="dwz")
        expect(page.locator("#published li")).to_have_count(entries)
        expect(page.locator("#published li").first).to_contain_text(rating[:4])
    expect(page.locator("#checks .gain")).to_contain_text("1814")


def test_editing_deleting_and_undoing(page):
    season = Season(page, players=[ada(HARBOUR)])
    season.games.first.locator(".line").click()
    season.tap("Loss")
    season.stands(2285, 2299.4, 2299)
    season.games.last.locator(".line").click()
    season.tap("Delete")
    season.stands(2285, 2273.8, 2274)
    season.tap("Edit the event")
    season.tap("Delete the event")
    season.stands(2285, 2285, 2285)
    for _ in range(3):
        season.tap("Undo")
    season.stands(2285, 2339.4, 2339)

    season.tap("Edit the event")
    season.save(list__fide="2026-11")
    season.stands(2285, 2339.4, 2285)
    expect(page.locator("#events")).to_contain_text("for the list of November 2026")


@pytest.mark.long
def test_a_game_that_was_forgotten_stays_on_its_events_list(page):
    season = Season(page, "2026-10-20", [ada(HARBOUR)])
    season.tap("Add today’s game")
    season.sheet.get_by_label("Event", exact=True).select_option(label="Harbour Open")
    season.fill(opponent__fide=2285)
    season.tap("Win")
    expect(page.locator("#prompts")).to_contain_text("should say 2359")


def test_a_slip_is_stopped_or_marked_and_can_be_mended(page):
    season = Season(page, players=[ada()])
    season.tap("Add today’s game")
    season.tap("Win")
    expect(season.games).to_have_count(0)
    page.keyboard.type("245")
    season.tap("Win")
    expect(season.games).to_contain_text("missing digit")
    season.play(9999, "Win")
    expect(season.sheet.get_by_role("alert")).to_contain_text("9999")
    expect(season.games).to_have_count(1)
    season.fill(opponent__fide=2450)
    season.tap("Win")
    expect(season.games.last).to_contain_text("+28.80")


def test_a_fault_in_a_backup_opens_where_it_can_be_corrected(page):
    season = Season(page, players=[ada(event("Harbour", "2026-09-05", (9450, "win")))])
    expect(page.locator("#standing .value")).to_have_count(0)
    season.tap("Correct it")
    season.save(opponent__fide=2450)
    season.stands(2285, 2313.8, 2314)


def test_a_last_day_that_is_set_afterwards_decides_the_list(page):
    season = Season(page, "2026-12-01", [ada()])
    season.play(2285, "Win")
    expect(page.locator("#events")).to_contain_text("list of January 2027")
    season.tap("Edit the event")
    season.save(end="2026-11-29")
    expect(page.locator("#events")).to_contain_text("list of December 2026")


def test_a_double_tap_gives_one_result_and_a_bye_is_no_unrated_opponent(page):
    games = (None, "bye"), (2285, "?"), (2285, "draw"), (2285, "draw")
    season = Season(page, players=[ada(event("Harbour", "2026-09-05", *games))])
    expect(season.games.first.locator("b")).to_have_text("bye")
    page.locator("#events .outcomes .win").dblclick()
    season.stands(2285, 2305, 2305)
    season.tap("Add today’s game")
    page.keyboard.type("2285")
    season.sheet.locator(".outcomes .win").dblclick()
    season.stands(2285, 2325, 2325)
    expect(season.sheet).to_have_count(0)


def test_corrections_and_deletions_outlast_the_files_next_version(page):
    rounds = "Round,Date,Opponent,Result\n1,2026-09-04,2285,1\n2,2026-09-05,2300,1\n"
    season = Season(page, players=[ada()])
    season.give(chosen("harbour.csv", rounds))
    season.agree()
    season.games.first.locator(".line").click()
    season.tap("Loss")
    season.games.last.locator(".line").click()
    season.tap("Delete")
    season.give(chosen("harbour.csv", f"{rounds}3,2026-09-06,2285,0\n"))
    season.agree()
    season.stands(2285, 2245, 2245)


@pytest.mark.long
def test_a_file_that_was_written_by_hand_shows_as_the_command_reads_it(page):
    games = [{"opponent": 2285, "result": "0-1", "colour": "Black"}]
    season = Season(page, players=[ada({**HARBOUR, "games": games, "systems": "fide", "K": 10})])
    season.stands(2285, 2305, 2305)
    expect(season.games).to_have_attribute("data-result", "1")
    expect(page.locator("#season-notes")).to_contain_text("If it means 'k'")


@pytest.mark.long
def test_two_players_and_an_unrated_childs_first_rating(page):
    season = Season(page, players=[ada(HARBOUR)])
    season.tap("Add a player")
    season.save(name="<b>Bo</b>", born=2017)
    for result in ("Win", "Loss", "Draw"):
        season.play(1500, result)
    expect(page.locator("#standing")).to_contain_text("2 more")
    season.play(1500, "Win")
    season.play(1500, "Loss")
    # An even score against five of 1500 and two imagined players of 1800.
    expect(page.locator("#standing .value").last).to_have_text("1586")
    season.visit("2026-10-03")
    season.play(1586, "Win")
    expect(page.locator("#standing .value").last).to_have_text("1606")
    expect(page.locator("#players [aria-pressed=true]")).to_have_text("<b>Bo</b>")
    season.tap("Ada Dov")
    season.stands(2285, 2339, 2339)


@pytest.mark.long
def test_one_game_in_two_systems_and_no_rating_crosses_over(page):
    season = Season(page, players=[ada(HARBOUR)])
    season.view("ratings")
    season.tap("Add a published rating")
    season.save(system="elo", rating=1500, k=32)
    season.view("games")
    season.tap("Edit the event")
    season.sheet.get_by_role("checkbox", name="Continuous Elo").check()
    season.save()
    season.stands(1500, 1500, 1500, system="elo")
    season.tap("Add today’s game")
    season.fill(opponent__fide=2285, opponent__elo=1500)
    season.tap("Win")
    season.stands(1500, 1516, 1516, system="elo")
    season.stands(2285, 2359.4, 2359)


@pytest.mark.long
def test_a_target_earlier_norms_history_and_exports(page):
    season = Season(page, players=[ada(HARBOUR)])
    season.view("goals")
    season.tap("Set a target")
    season.save(fide=2400)
    expect(page.locator("#panel")).to_contain_text("to go: 60.6")
    season.tap("Add a norm")
    season.save(name="Spring Masters", title="IM", date="2025-04-01", games=10)
    expect(page.locator("#title-IM dl")).to_contain_text("10 / 27")
    expect(page.locator("#title-FM dl")).to_contain_text("2339 / 2300")

    season.view("history")
    expect(page.locator("#panel svg").first).to_be_visible()
    season.view("backup")
    rows = list(csv.DictReader(io.StringIO(season.download("CSV").decode("utf-8-sig"))))
    assert [float(row["Change"]) for row in rows] == [28.8, 25.6]
    assert zipfile.is_zipfile(io.BytesIO(season.download("XLSX")))


def test_the_calculators_games_are_saved_once(page):
    season = Season(page)
    for games, live in (("o1=2450&r1=1", 2313.8), ("o1=2450&r1=1&o2=2390&r2=1", 2339.4)):
        page.goto(f"./?applicant=Ada&rating=2285&born=2011&date=2026-09-05&{games}")
        answered(page)
        page.get_by_role("button", name="Save to My season").click()
        season.agree()
        season.stands(2285, live, round(live))
    season.visit("2026-09-06")
    expect(season.sheet).to_have_count(0)
    expect(season.games).to_have_count(2)


def test_the_calculators_rating_is_offered_before_a_first_game(page):
    player = {"calculator": {"fields": {"system": "fide", "fide:rating": "1650"}}}
    season = Season(page, players=[player])
    season.tap("Add today’s game")
    season.save()
    season.play(1650, "Win")
    season.stands(1650, 1660, 1660)


def test_a_tournaments_player_has_the_events_figure_and_is_not_doubled_by_its_file(page):
    season = Season(page, "2026-12-01")
    page.goto("./event")
    page.set_input_files("#file", EXAMPLES / "open.trf")
    page.locator("#players-table tbody .link").first.click()
    link = page.get_by_role("link", name="Save to My season")
    link.wait_for()
    change = page.locator("#headline .value").first.inner_text()
    link.click()
    season.agree()
    expect(page.locator("#events h2 .figure")).to_have_text(change)
    games = season.games.count()

    season.give(EXAMPLES / "open.trf")
    expect(page.locator("#review-apply")).to_contain_text("Update")
    season.agree()
    expect(page.locator("#events h2 .figure")).to_have_text(change)
    expect(season.games).to_have_count(games)


def test_pasted_games_are_previewed_and_a_bad_paste_changes_nothing(page):
    season = Season(page, players=[ada()])
    season.paste("Opponent\tResult\n2450\tmaybe\n")
    expect(page.locator("#intake-fault")).to_contain_text("line 2")
    season.tap("Cancel")
    season.paste("Opponent\tResult\n2450\t1\n2390\t1\n")
    expect(season.sheet.locator(".shifts")).to_contain_text("2339.4")
    season.fill(event_name="Harbour", event_date="2026-09-05")
    assert_sound(page)
    season.agree()
    expect(page.locator("#events h2")).to_contain_text("Harbour")
    season.stands(2285, 2339.4, 2339)
    season.undo()
    assert without_uids(season.backup())["players"] == [ada()]


def test_an_edit_shows_no_old_figure_beside_it_while_the_line_is_dead(page):
    earlier = event("Harbour Open", "2026-09-05", (2450, "win"))
    season = Season(page, players=[ada(earlier)])
    page.context.set_offline(True)
    season.games.first.locator(".line").click()
    season.tap("Loss")
    season.play(2390, "Win")
    expect(season.games.locator(".line .figure")).to_have_text(["waiting", "waiting"])
    expect(page.locator(".status")).to_contain_text("Waiting for a connection", use_inner_text=True)
    assert "2390" in season.stored()
    page.context.set_offline(False)
    season.stands(2285, 2299.4, 2299)


def test_the_last_answer_shows_at_once_and_is_marked_on_a_later_day(page):
    season = Season(page, players=[ada(HARBOUR)])
    page.route("**/season", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    season.visit("2026-09-06")
    season.stands(2285, 2339.4, 2339)
    season.visit("2026-10-01")
    season.shows(2285, 2339.4, 2339)
    expect(page.locator(".status")).to_contain_text("out of date", use_inner_text=True)


@pytest.mark.parametrize(
    ("width", "scheme"), [(360, "light"), pytest.param(1280, "dark", marks=pytest.mark.long)]
)
def test_every_view_and_dialog_is_accessible(open_page, width, scheme):
    page = open_page(width, color_scheme=scheme)
    season = Season(page, "2026-12-20")
    assert_sound(page)
    season.load(VERSION_1.read_text(encoding="utf-8"))
    season.settle()
    for view, button in (("games", "Add a game"), ("ratings", ""), ("goals", ""), ("history", "")):
        season.view(view)
        expect(page.locator("#panel")).not_to_have_attribute("data-stale", "waiting")
        assert_sound(page)
        if button:
            season.tap(button)
            season.sheet.locator("summary").click()
            assert_sound(page)
            season.tap("Close")
    season.view("backup")
    assert_sound(page)


def test_games_that_are_typed_in_afterwards_join_the_event_of_their_days(page):
    season = Season(page, "2026-09-30", [ada()])
    for day in ("12", "13", "11", "14", "22"):
        season.tap("Add today’s game")
        season.fill(date=f"2026-09-{day}", opponent__fide=2300)
        season.tap("Win")
        season.settle()
    later, first = page.locator("#events h2").all()
    expect(later).to_contain_text("1 / 1")
    expect(first).to_contain_text("4 / 4")
    expect(first).to_contain_text("14")
