"""Real files. Expected figures come from the files' own totals, their sources and python-chess."""

import re
from decimal import Decimal

import chess.pgn
import pytest

from elocalc import InputError, fide
from elocalc.readers.detect import read
from elocalc.readers.formats.pgn_tags import read_tags
from elocalc.readers.formats.text import open_text
from elocalc.readers.source import Source
from tests.shared import DATA, needs_shared

pytestmark = needs_shared

STANDINGS = "chess-results-standings-rtg-change.html"
WITHOUT_MOVES = {
    "lichess-broadcast-womens-rapid-2024.pgn": 495,
    "lichess-broadcast-uzchess-2025.pgn": 45,
}


def files(*folders):
    paths = sorted(path for folder in folders for path in DATA.glob(f"{folder}/*"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def sample(name):
    return read(Source.from_path(next(DATA.glob(f"*/{name}"))))


def points(event):
    """Each player's points from games, forfeits and full-point byes."""
    worth = {"1": 1, "+": 1, "bye": 1, "0.5": 0.5}
    return {
        player.name: sum(worth.get(game.result, 0) for _, game in card)
        for player, card in zip(event.players, event.cards(), strict=True)
    }


@files("trf", "pgn", "tables")
def test_every_file_reads_but_the_standings(path):
    if path.name == STANDINGS:
        with pytest.raises(InputError, match="standings, which holds no games"):
            read(Source.from_path(path))
    else:
        found = read(Source.from_path(path))
        assert found.format == path.parent.name.removesuffix("s")
        assert found.card.events if found.card else all(t.pairings for t in found.tournaments)


@files("lists")
def test_a_rating_list_holds_no_games(path):
    with pytest.raises(InputError, match="rating list, which holds no games"):
        read(Source.from_path(path))


@files("trf")
def test_trf_keeps_every_player_and_played_game(path):
    records = re.findall(rb"^001.*", path.read_bytes(), re.MULTILINE)
    played = re.findall(rb"[1-9]\d* [wb] [10=]", b"\n".join(line[88:] for line in records))
    (event,) = read(Source.from_path(path)).tournaments
    assert len(event.players) == sum(b"spielfrei" not in line for line in records)
    assert 2 * sum(game.result.points is not None for game in event.pairings) == len(played)
    assert event.start


@files("pgn")
def test_pgn_tags_agree_with_python_chess(path):
    source = Source.from_path(path)
    tags = ("White", "Black", "Result", "Event", "Date", "Round", "WhiteElo", "BlackFideId")
    ours = [values for values, _, _ in read_tags(source, tags)]
    assert sum(len(event.pairings) for event in read(source).tournaments) == len(ours)
    if path.name in WITHOUT_MOVES:
        assert len(ours) == WITHOUT_MOVES[path.name]
        return
    with open_text(source) as stream:
        theirs = list(iter(lambda: chess.pgn.read_headers(stream), None))
    assert ours == [tuple(headers.get(tag, "") for tag in tags) for headers in theirs]


@pytest.mark.parametrize(
    ("name", "players", "leader", "total"),
    [
        ("chess-results-crosstable-british-2026.html", 108, "Royal Shreyas", 6.5),
        ("chess-results-crosstable-frome-2026.html", 38, "Murawski Jan", 4.5),
        ("chess-results-crosstable-moscow-2018.csv", 220, "Lomasov Semen", 8),
        ("chess-results-crosstable-world-blitz-2021.csv", 179, "Vachier-Lagrave Maxime", 15),
        ("chess-results-roundrobin-2026.html", 9, "Brander, Waylon", 6.5),
        ("vega-crosstable-sydney-blitz-2024.txt", 86, "Le,Tri Kien", 8.5),
        ("fide-report-blitz-playoff-2025.html", 3, "Praggnanandhaa, R", 1.5),
        ("vega-player-cards.html", 6, "Hahna Le", 3.5),
    ],
)
def test_tables_give_their_own_totals(name, players, leader, total):
    (event,) = sample(name).tournaments
    scores = points(event)
    assert (len(scores), scores[leader], max(scores.values())) == (players, total, total)


def test_vegas_cards_and_its_trf_are_one_event():
    (cards,), (trf,) = (
        sample(n).tournaments for n in ("vega-player-cards.html", "vega-sample.trfx")
    )
    assert points(cards) == points(trf)


@pytest.mark.parametrize(
    "name", ["fide-calculations-2025-04.html", "fide-calculations-2025-04-pasted.txt"]
)
def test_fides_page_gives_fides_change(name):
    card = sample(name).card
    change = fide.rate(card.player.rating, card.events, pool=card.pool)
    assert [event.raw_change for event in change.events] == [Decimal("-4.80"), Decimal("-3.60")]


@pytest.mark.parametrize(
    ("name", "sites"),
    [
        ("twic-2020-05.pgn", [""] * 5),
        ("lichess-broadcast-uzchess-2025.pgn", [""]),
        ("lichess-broadcast-womens-rapid-2024.pgn", [""]),
        ("lichess-export-ratingdiff.pgn", ["Lichess"] * 3),
        ("chesscom-export.pgn", ["Chess.com"] * 2),
        ("lichess-2020-06.trf", ["Lichess"]),
    ],
)
def test_events_and_whose_ratings_they_have(name, sites):
    assert [event.site_ratings for event in sample(name).tournaments] == sites
