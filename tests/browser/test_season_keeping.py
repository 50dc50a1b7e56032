"""A season must not be lost: backups, tabs, full storage, and documents that cannot be read."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.held import chosen
from tests.browser.season import (
    HARBOUR,
    KEY,
    VERSION_1,
    Season,
    ada,
    document,
    event,
    without_uids,
)

AUTUMN = event("Autumn Cup", "2026-11-07", (2400, "win"), (2380, "win"))
FULL = """() => {
  window.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


@pytest.fixture
def page(open_page):
    return open_page(360)


def test_a_backup_restores_everything_in_an_empty_profile(page, open_page):
    original = json.loads(VERSION_1.read_text(encoding="utf-8"))
    season = Season(page, "2026-12-20")
    season.load(original)
    season.settle()
    assert without_uids(season.backup()) == without_uids(original)
    season.play(2000, "Win")
    expect(page.locator(".status [data-backup]")).to_contain_text("changes since")
    season.settle()
    saved = season.backup()
    expect(page.locator(".status")).to_contain_text("Last backup: 20 Dec 2026. Nothing has changed")

    other = Season(open_page(360), "2026-12-20")
    other.load(saved)
    other.settle()
    other.visit("2026-12-20")
    expect(other.page.locator("#standing")).to_have_text(page.locator("#standing").text_content())
    assert other.backup() == saved


def test_unknown_fields_survive_every_kind_of_edit(page):
    games = [{"opponent": 2450, "result": "w", "board": {"n": 3}}]
    player = ada({**HARBOUR, "games": games, "hall": "A"}, coach="Liv")
    season = Season(page)
    season.load(document(player, theme=["dark"]))
    season.games.first.locator(".line").click()
    season.save(name="Eide")
    season.tap("Edit the event")
    season.save(name="Harbour")
    season.tap("Edit the player")
    season.save(federation="NOR")
    games = [{**games[0], "name": "Eide"}]
    events = [{**HARBOUR, "name": "Harbour", "games": games, "hall": "A"}]
    wanted = document({**player, "federation": "NOR", "events": events}, theme=["dark"])
    assert without_uids(season.backup()) == wanted


def test_loading_over_a_season_merges_or_replaces_and_can_be_undone(page):
    season = Season(page, "2026-11-09", [ada(HARBOUR)])
    season.view("backup")
    season.give(chosen("backup.json", json.dumps(document(ada(AUTUMN)))))  # as any other file
    season.tap("Merge")
    season.agree()
    season.stands(2285, 2361.8, 2362)
    season.undo()
    season.stands(2285, 2339, 2339)

    season.load(document(ada()))
    season.tap("Replace")
    season.stands(2285, 2285, 2285)
    expect(page.locator("[data-keeper=unload]")).to_be_visible()
    season.visit("2026-11-09")
    season.view("backup")
    season.tap("Undo the loading")
    season.stands(2285, 2339, 2339)


def test_undoing_a_loading_after_a_new_game_leaves_one_player(page):
    season = Season(page, "2026-11-09", [ada(HARBOUR)])
    season.view("backup")
    season.load(document(ada()))
    season.tap("Replace")
    season.play(2339, "Win")
    season.tap("Undo the loading")
    season.tap("Keep both")
    season.agree()
    season.stands(2285, 2349, 2349)
    expect(page.locator("#players li")).to_have_count(1)


@pytest.mark.long
def test_a_file_that_is_no_backup_changes_nothing(page):
    season = Season(page, players=[ada(HARBOUR)])
    before = season.stored()
    season.view("backup")
    for content, said in (
        ("Opponent,Result", "is not a backup"),
        (before[:-9], "is damaged"),
        (f'{{"format": "{KEY}",\n"players": [],}}', "near line 2"),
        (document({"events": 5}), "is damaged"),
        (document(version=2), "newer version"),
    ):
        season.load(content)
        expect(season.notice).to_contain_text(said)
    assert season.stored() == before


def test_two_tabs_keep_each_others_changes(page):
    one = Season(page, players=[ada(HARBOUR)])
    two = one.second_tab()
    one.games.first.locator(".line").click()  # it stays open while the other tab works
    two.play(2285, "Draw")
    two.games.first.locator(".line").click()
    two.save(name="Eide")
    one.tap("Loss")
    two.stands(2285, 2299.4, 2299)
    expect(two.games).to_have_count(3)
    expect(one.games.first).to_contain_text("Eide")
    two.undo()  # takes back the name alone
    expect(one.games.first).not_to_contain_text("Eide")
    one.stands(2285, 2299.4, 2299)


@pytest.mark.long
def test_a_tab_that_heard_nothing_overwrites_nothing(page):
    page.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    one = Season(page, players=[ada(HARBOUR)])
    two = one.second_tab()
    one.play(2285, "Win")
    one.stands(2285, 2359.4, 2359)
    expect(two.games).to_have_count(2)
    two.play(2285, "Win")
    two.stands(2285, 2379.4, 2379)
    expect(one.games).to_have_count(4)


def test_full_storage_is_said_at_once_with_the_file_offered(page):
    season = Season(page, players=[ada(HARBOUR)])
    page.evaluate(FULL)
    season.play(2285, "Win")
    expect(page.locator("#keeper-refused")).to_be_in_viewport()
    season.stands(2285, 2359.4, 2359)
    assert (
        len(json.loads(season.download("Save the file"))["players"][0]["events"][0]["games"]) == 3
    )
    assert len(json.loads(season.stored())["players"][0]["events"][0]["games"]) == 2

    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    season.tap("Try again")
    expect(page.locator("#keeper-refused")).to_be_hidden()
    season.visit("2026-09-06")
    season.stands(2285, 2359.4, 2359)


@pytest.mark.long
def test_refused_storage_is_said_before_anything_is_typed(page):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    season = Season(page)
    expect(page.locator("#keeper-refused")).to_be_visible()
    season.load(document(ada(HARBOUR)))
    season.stands(2285, 2339.4, 2339)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (json.dumps(document(ada()))[:-9], "damaged"),
        pytest.param(json.dumps(document(version=2)), "newer", marks=pytest.mark.long),
    ],
)
def test_a_document_that_cannot_be_read_is_never_overwritten(page, text, said):
    season = Season(page, players=[ada(HARBOUR)])
    season.stored(put=text)  # as another version's tab might, while this one is open
    season.play(2285, "Win")
    expect(page.locator(".alarm:visible")).to_contain_text(said)
    assert b"Harbour" in season.download("Save this page’s version")
    assert season.stored() == text

    fresh = season.second_tab()
    expect(fresh.page.get_by_role("button", name="Start a season")).to_be_hidden()
    assert fresh.download("Save a copy as it is").decode() == fresh.stored() == text
    fresh.tap("Erase it")
    fresh.tap("Erase", exact=True)
    expect(fresh.page.locator(".alarm:visible")).to_have_count(0)


@pytest.mark.long
def test_safari_is_warned_persistence_is_asked_and_erasing_leaves_nothing(page):
    page.add_init_script("""
      Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
      navigator.storage.persist = async () => true;
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => { window.shared = await files[0].text(); };
    """)
    season = Season(page, players=[ada(HARBOUR)])
    season.play(2285, "Win")
    expect(page.locator(".unbacked")).to_be_in_viewport()
    season.backup()
    expect(page.locator(".unbacked")).to_be_hidden()
    season.view("backup")
    for said in ("seven days", "will not erase it", "is not kept there"):
        expect(page.locator("#backup")).to_contain_text(said, use_inner_text=True)
    season.tap("Send the backup")
    page.wait_for_function("() => window.shared")
    assert page.evaluate("shared") == season.stored()
    season.tap("Yes")

    season.tap("Erase everything")
    season.tap("Erase", exact=True)
    expect(season.notice).to_contain_text("erased")
    expect(page.get_by_role("button", name="Load a backup")).to_be_visible()
    assert [key for key in season.stored(None) if key.startswith(KEY)] == []
