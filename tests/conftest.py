import pytest
from hypothesis import settings

from tests.words import crawl

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_imported_list(tmp_path_factory):
    """Keep a developer's own imported FIDE list out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ELOCALC_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_bare_english():
    """Every note and error that any test brings about can be said in another language."""
    with pytest.MonkeyPatch.context() as patch:
        found = crawl.listen(patch)
        yield
    assert not found, "\n".join(found)
