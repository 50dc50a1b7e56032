"""The site in other languages: offered, switched, typed in, and whole on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import answered, assert_sound, rows_of
from tests.released.browser import recording, restore
from tests.words.compare import is_english

GAMES = "rating=2250&k=20&date=2026-01-10&o1=2400&r1=1&o2=2300"
CALCULATIONS = [
    "?rating=1500&o1=1700&r1=1",
    "?rating=99999&o1=900",
    *(f"{view}?{GAMES}" for view in ("performance", "norm", "plan", "initial", "embed")),
    f"?system=dwz&{GAMES}",
]
PAGES = ["", "season", "history", "event", "club", "players", "reference", "nowhere"]
FROM_FILES = re.compile(r"90 min .*")  # what a stored file itself says
SHOWN = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  const unsaid = "code, kbd, script, textarea, noscript, [translate=no], [data-say]";
  while (walker.nextNode())
    if (!walker.currentNode.parentElement.closest(unsaid))
      texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "placeholder"])
    for (const each of document.querySelectorAll(`[${name}]`)) texts.push(each.getAttribute(name));
  return texts;
}"""
CUT_OFF = """() => [...document.querySelectorAll("body *:not(input, select, textarea, svg *)")]
  .filter((each) => each.clientWidth > 4 && each.scrollWidth > each.clientWidth + 2)
  .filter((each) => each.matches("button, label") ||
    /hidden|clip/.test(getComputedStyle(each).overflowX))
  .map((each) => each.outerHTML.slice(0, 120))"""


def switch(page, code):
    page.click(f"#languages a[lang={code}]")
    page.wait_for_selector(f"html.scripted[lang={code}]")


@pytest.mark.parametrize(
    "language", ["ru", *(pytest.param(each, marks=pytest.mark.long) for each in ("de", "es", "fr"))]
)
@pytest.mark.parametrize("stored", [False, True], ids=["first visit", "with games"])
def test_no_page_has_english_cut_off_text_or_an_axe_violation(open_page, language, stored):
    page, faults = open_page(360), []
    if stored:
        restore(page, recording()["storage"])
    for address in PAGES[:5] if stored else [*PAGES, *CALCULATIONS]:
        page.goto(f"./{language}/{address}", wait_until="networkidle")
        texts = (FROM_FILES.sub("", text) for text in page.evaluate(SHOWN))
        faults += [(address, text) for text in texts if language == "ru" and is_english(text)]
        faults += [(address, "cut off", each) for each in page.evaluate(CUT_OFF)]
        try:
            assert_sound(page)
        except AssertionError as fault:
            faults.append((address, str(fault)))
    assert not faults, "\n".join(map(str, dict.fromkeys(faults)))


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
