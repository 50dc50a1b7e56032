"""The Event page's random walk, with the engine in the browser."""

from tests.browser.test_event_walks import EventWalk


def test_nothing_is_lost_and_no_figure_is_stale(open_page):
    EventWalk(open_page(360), seed=2).run(steps=10)
