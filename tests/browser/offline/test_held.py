"""The Event and History pages' random walks, with the engine in the browser."""

import pytest

from tests.browser.test_event_walks import EventWalk
from tests.browser.test_held_walks import HistoryWalk


@pytest.mark.parametrize("walk", [EventWalk, HistoryWalk])
def test_nothing_is_lost_and_no_figure_is_stale(open_page, walk):
    walk(open_page(360), seed=2).run(steps=10)
