"""What the page kit does on every page, tried on the Event page."""

import pytest
from playwright.sync_api import expect

from tests.browser.held import (
    CUP,
    CUP_TEXT,
    HARBOUR,
    by_menu,
    correct,
    give,
    row_of,
    settled,
    unfold,
    visit,
)

COVERED = """() => {
  const notice = document.querySelector("#notice").getBoundingClientRect();
  return [...document.querySelectorAll("input, select, textarea")].filter((field) => {
    const box = field.getBoundingClientRect();
    return field.checkVisibility() && box.bottom > notice.top && box.top < notice.bottom
      && box.right > notice.left && box.left < notice.right;
  }).map((field) => field.name);
}"""


@pytest.fixture
def page(open_page):
    page = open_page(360)
    visit(page, "event")
    give(page, CUP)
    return page


def test_the_last_keystrokes_outlast_a_reload_that_comes_before_their_save(page):
    page.evaluate(
        """() => {
      IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) });
    }"""
    )
    correct(page, "Ada", "K", "40")
    page.reload()
    expect(row_of(page, "Ada")).to_contain_text("+14.40")
    page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => key.includes('unsaved'))"
    )


def test_saves_are_strict_and_a_newer_version_is_not_held_up(page):
    page.evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        window.durability = this.transaction.durability;
        return put.apply(this, given);
      };
    }""")
    upgrade = """() => new Promise((resolve) => {
      const opening = indexedDB.open("elocalc", 2);
      opening.onblocked = opening.onsuccess = (event) => resolve(event.type);
    })"""
    assert page.evaluate(upgrade) == "success"
    correct(page, "Ada", "K", "40")
    page.wait_for_function("() => window.durability === 'strict'")


def test_a_shared_backup_counts_only_once_the_user_says_so(page):
    page.add_init_script("navigator.canShare = () => true; navigator.share = async () => {};")
    page.reload()
    for answer, state in (("No", "never"), ("Yes", "current")):
        page.get_by_role("button", name="Send the backup").click()
        page.locator("#keeper-shared").get_by_role("button", name=answer, exact=True).click()
        expect(page.locator("[data-backup]")).to_have_attribute("data-backup", state)


def test_the_undo_message_covers_no_field_and_leaves_by_itself(page):
    page.clock.install()
    correct(page, "Ada", "K", "40")
    settled(page)
    row_of(page, "Ada").get_by_label("K", exact=True).evaluate("box => box.scrollIntoView(false)")
    page.get_by_role("button", name="Take back").dispatch_event("click")
    expect(page.locator("#notice")).to_contain_text("Undo")
    assert page.evaluate(COVERED) == []
    page.clock.fast_forward(11_000)
    expect(page.locator("#notice")).to_be_empty()


def test_back_closes_a_dialog_and_a_closed_one_costs_no_step(page):
    by_menu(page, "reference")
    by_menu(page, "event")
    for close in (page.go_back, page.get_by_role("button", name="Cancel").click):
        settled(page)
        page.set_input_files("#file", HARBOUR)
        expect(page.locator("#step")).to_be_visible()
        close()
        expect(page.locator("#step")).to_be_hidden()
        expect(row_of(page, "Ada")).to_be_visible()
    page.go_back()
    expect(page.locator("main")).to_have_attribute("data-path", "reference")


def test_a_dropped_file_is_taken_and_a_faulty_paste_stays_to_be_mended(page):
    faulty = CUP_TEXT.replace("1-0", "3-0")
    unfold(page, "Or paste a table or PGN")
    page.fill("#paste", faulty)
    page.click("#read")
    expect(page.locator("#intake-fault")).to_contain_text("line 2")
    page.reload()
    expect(page.locator("#paste")).to_have_value(faulty)
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.csv"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, CUP_TEXT)
    expect(page.locator("#step-title")).to_have_text("dropped.csv")
