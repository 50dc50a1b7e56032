"""The site in other languages: offered, switched, typed in, and whole on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import screens
from tests.browser.checks import answered, assert_fits, assert_sound, rows_of
from tests.browser.club import open_club
from tests.released.browser import recording, restore
from tests.words.compare import is_english

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")
FROM_FILES = re.compile(r"90 min .*|\b(event|date|player), .*")  # a file's own words and headings
SHOWN = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  const unsaid = "code, kbd, script, textarea, noscript, [translate=no], [data-say]"
    + ", .pickers :is(label, p), .sheet-name";
  while (walker.nextNode())
    if (!walker.currentNode.parentElement.closest(unsaid))
      texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "placeholder"])
    for (const each of document.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
  return texts;
}"""


def switch(page, code):
    page.click(f"#languages a[lang={code}]")
    page.wait_for_selector(f"html.scripted[lang={code}]")


def _walks():
    for language in ("ru", "de", "es", "fr", "en"):
        for walk in screens.WALKS:
            is_short = walk is screens.first_answer and language in ("ru", "de")
            yield pytest.param(language, walk, marks=() if is_short else pytest.mark.long)


@pytest.mark.parametrize(("language", "walk"), list(_walks()))
def test_no_page_or_dialog_has_english_cut_off_text_or_an_axe_violation(open_page, language, walk):
    page, faults = open_page(360), {}
    for stop in walk(page, "./" if language == "en" else f"./{language}/"):
        texts = [FROM_FILES.sub("", text) for text in page.evaluate(SHOWN)]
        found = page.evaluate(MISFITS)
        if language == "ru":  # in another alphabet, English shows
            found += filter(is_english, texts)
        try:
            # Other tests run axe on the English pages.
            assert_fits(page) if language == "en" else assert_sound(page)
        except AssertionError as fault:
            found.append(str(fault))
        faults = dict.fromkeys(found, stop) | faults
    assert not faults, "\n".join(f"{fault} (first at {stop})" for fault, stop in faults.items())


def test_the_check_finds_each_kind_of_misfit(open_page):
    page = open_page(360)
    page.set_content("""
      <p style="width: 2em; overflow-wrap: anywhere">Lindqvist</p>
      <label style="display: block; width: 2em">Niederlage</label>
      <input style="width: 2em" placeholder="Rechercher">
      <div style="width: 2em; overflow: hidden"><p style="width: 9em">Wertung</p></div>
      <svg class="chart"><text y="20">Januar</text><text x="9" y="20">Februar</text></svg>""")
    assert sorted(page.evaluate(MISFITS)) == [
        "broken: Lindqvist",
        "cut off in its field: Rechercher",
        "cut off: Wertung",
        "no room in its chart: Februar",
        "spills: Niederlage",
    ]


def test_the_result_buttons_make_room_for_any_words(open_page):
    page = open_page(360)
    page.goto("./?rating=1500&o1=1700&r1=1")
    answered(page)
    rating, buttons = page.locator("#o1"), page.locator(".usual").first
    assert buttons.bounding_box()["y"] == rating.bounding_box()["y"]
    buttons.locator(":not(.pending) > span").evaluate_all(
        "words => words.forEach(word => word.textContent = 'Unentschieden')"
    )
    assert page.evaluate(MISFITS) == []
    assert_fits(page)
    rating.click()  # nothing lies over it


def test_a_kept_answer_shows_only_in_its_own_language(open_page):
    page = open_page(360)
    restore(page, recording()["storage"])
    open_club(page).wait_for_selector("main:not([data-stale]) #club-view table")
    page.route("**/club", lambda r: r.abort() if r.request.method == "POST" else r.fallback())
    page.reload()
    expect(page.locator("#club-view")).to_contain_text("Member")
    switch(page, "de")
    page.wait_for_selector("main[data-stale=failed]")
    expect(page.locator("#club-view")).to_be_empty()


def test_a_date_from_a_script_leaves_a_sentence_one_full_stop(open_page):
    page = open_page(360)
    restore(page, recording()["storage"])
    page.goto("./ru/club")
    expect(page.locator("#backup [data-backup]")).to_contain_text(re.compile(r"6 \S+ 2026\. "))


def test_a_browser_is_offered_its_language_and_the_choice_is_remembered(open_page, site):
    page = open_page(360, locale="es-MX")
    page.goto("./norm?rating=2300")
    offer = page.locator("#other-language")
    expect(offer).to_contain_text("español")
    assert page.url.startswith(f"{site}norm")
    assert_sound(page)
    offer.get_by_role("link").click()
    page.wait_for_url(f"{site}es/norm?rating=2300")

    page.goto("./?rating=1500&k=20&o1=1600&r1=0.5")
    expect(page.locator("html[lang=es] #headline")).to_contain_text("+2,80")
    page.goto("./de/")  # an address that names a language keeps it
    expect(offer).to_contain_text("español")
    switch(page, "en")
    page.goto("./")
    answered(page)
    expect(page.locator("html[lang=en]")).to_have_count(1)
    expect(offer).to_have_count(0)


def test_an_offer_that_was_dismissed_stays_away(open_page):
    page = open_page(360, locale="ru")
    page.goto("./")
    page.click("#other-language button")
    page.reload()
    answered(page)
    expect(page.locator("#other-language")).to_have_count(0)


def test_switching_keeps_what_is_in_hand_and_back_keeps_the_language(open_page, site):
    page = open_page(360)
    page.goto("./reference")
    page.click(".brand")
    answered(page)
    page.fill("#rating", "1500")
    page.fill("#o1", "1600")
    page.check("[name=r1][value='0.5']")
    switch(page, "de")
    expect(answered(page)).to_contain_text("+2,80")
    assert rows_of(page)[0] == "1600:0.5"
    page.go_back()
    expect(page.locator("main[data-path=reference] #translations")).to_contain_text("Übersetzung")
    assert page.url == f"{site}de/reference"


def test_numbers_typed_in_german_are_kept_in_one_form(open_page):
    page = open_page(360)
    page.goto("./de/?system=elo")
    answered(page)
    page.locator("#rating").press_sequentially("1.650")
    page.locator("#o1").press_sequentially("1.650,5")
    page.check("[name=r1][value='1']")
    expect(page).to_have_url(re.compile(r"rating=1650&.*o1=1650\.5&"))
    switch(page, "en")
    expect(answered(page)).to_contain_text("You gain")
