"""Every page in a made-up language, on a phone: no English is left, and no text is cut off."""

import re
import sys
from pathlib import Path

import pytest

from tests.browser.checks import assert_fits, serving
from tests.released.browser import recording, restore
from tests.words.pseudo import english_in

GAMES = "rating=2250&k=20&date=2026-01-10&o1=2400&r1=1&o2=2300"
ADDRESSES = [
    "",
    "?rating=1500&o1=1700&r1=1",
    "?rating=abc&o1=900",
    *(f"{view}?{GAMES}" for view in ("", "performance", "norm", "plan", "initial")),
    *(f"?system={name}&{GAMES}" for name in ("elo", "uschess", "ecf", "glicko2", "lichess")),
    *("season", "history", "event", "club", "players", "reference", "embed", "nowhere"),
]
# What the stored files themselves say: a time control, and a table's headings.
FROM_FILES = re.compile(r"90 min .*|: (date|player), .*")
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
  .filter((each) => /hidden|clip/.test(getComputedStyle(each).overflowX) || each.matches("button"))
  .map((each) => each.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def site(browser):
    program = sys.executable, "-m", "tests.words.pseudo"
    with serving(program=program, cwd=Path(__file__).parents[2]) as address:
        yield address


@pytest.mark.parametrize("stored", [False, True], ids=["first visit", "with games"])
def test_no_page_has_bare_english_or_cut_off_text(open_page, stored):
    page, faults = open_page(360), []
    if stored:
        restore(page, recording()["storage"])
    for address in ADDRESSES:
        if stored and "?" in address:
            continue
        page.goto(f"./{address}", wait_until="networkidle")
        texts = (FROM_FILES.sub("", text) for text in page.evaluate(SHOWN))
        faults += [(address, text) for text in texts if english_in(text)]
        faults += [(address, "cut off", each) for each in page.evaluate(CUT_OFF)]
        try:
            assert_fits(page)
        except AssertionError as fault:
            faults.append((address, str(fault)))
    assert not faults, "\n".join(map(str, dict.fromkeys(faults)))
