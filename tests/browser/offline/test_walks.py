"""The calculator's random walks, with the engine in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser import test_walks


@pytest.fixture
def line(host):
    class Signal:
        """The host comes and goes, and the answers must not notice."""

        state = "sound"

        def __init__(self, page):
            page.goto("./reference")
            expect(page.locator("#offline")).to_contain_text("Ready")

        def set(self, _):
            host.stop() if host.running else host.start()

    return Signal


@pytest.mark.long
def test_a_walk_loses_nothing_and_shows_no_wrong_figure(open_page, line):
    test_walks.test_a_walk_loses_nothing_and_shows_no_wrong_figure(open_page, line, seed=4)
