import pytest

from elocalc.bulk import codes, columns, ladders, pgn_tags, slots


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a short file is taken in many parts, as a long one is."""
    for module, name, size in [
        (columns, "_HEAD", 40),
        (columns, "_BLOCK", 3000),
        (columns, "_ROWS", 50),
        (pgn_tags, "_BLOCK", 4000),
        (pgn_tags, "_GAMES", 40),
        (slots, "_SEATS", 200),
        (ladders, "_SLICE", 50),
        (codes, "_DENSE", 5000),
    ]:
        monkeypatch.setattr(module, name, size)
