"""No browser test can reach another host, or try to without failing."""

import pytest
from playwright.sync_api import Error

from tests.browser.loopback import GUARD


def test_a_request_that_is_not_intercepted_goes_nowhere_and_fails_its_test(open_page, site):
    # Without the guard, this name would lead to the test's own server.
    stray = site.replace("127.0.0.1", "stray.localhost")
    with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        open_page().goto(stray)
    with pytest.raises(AssertionError, match=r"stray\.localhost"):
        GUARD.check()
