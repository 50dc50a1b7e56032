"""The look-ups on the static site, whose policy stands in its pages."""

from tests.browser.test_look_ups import (  # noqa: F401
    online,
    test_a_broadcast_is_refreshed_after_each_round,
    test_names_give_ratings_and_k_and_nothing_is_sent_before_a_tap,
    width,
)
