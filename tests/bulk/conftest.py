import pytest

from elocalc.bulk import blocks, codebook, ladders, pgn_tags, seats


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a short file is taken in many parts, as a long one is."""
    for module, name, size in [
        (blocks, "_HEAD", 40),
        (blocks, "_BLOCK", 3000),
        (blocks, "_SMALLEST", 600),
        (blocks, "_ROWS", 50),
        (pgn_tags, "_BLOCK", 4000),
        (pgn_tags, "_GAMES", 40),
        (seats, "_SEATS", 200),
        (ladders, "_SLICE", 50),
        (codebook, "_DENSE", 5000),
    ]:
        monkeypatch.setattr(module, name, size)
