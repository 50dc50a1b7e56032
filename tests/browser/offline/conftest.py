"""The browser tests' fixtures, on the static site in place of the server."""

import pytest

from tests.hosting import Host, built


@pytest.fixture
def host(browser):
    with Host(built()) as started:
        yield started


@pytest.fixture
def site(host):
    return host.address
