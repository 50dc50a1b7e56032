"""Games and lists in every format give the list that the engine gives."""

import gzip
import io
import zipfile
from datetime import date
from functools import cache

import polars as pl
import pytest

from elocalc import Game, InputError, fide
from elocalc.bulk.files import text
from elocalc.readers import detect
from elocalc.readers.source import Source
from elocalc.service.rate_list import rate_list
from tests import invented, invented_list
from tests.bulk.support import by_player, day, rated_files
from tests.readers.reading import zstd
from tests.shared import DATA, needs_shared

EVENT = invented.event(31, 7)
HEAD = "white,black,result,date\n"


@cache
def wanted():
    """The event's new ratings, by the engine."""
    cards = {player: [] for player in EVENT.players}
    for game in (each for each in EVENT.pairings if each.black is not None):
        white, black = EVENT.players[game.white], EVENT.players[game.black]
        cards[white].append(Game(black.rating, game.result))
        cards[black].append(Game(white.rating, game.result.opposite))
    return {
        each.name: each.rating and fide.rate(each.rating, card, on=EVENT.start).new_rating
        for each, card in cards.items()
    }


def as_parquet(event):
    data = io.BytesIO()
    pl.read_csv(invented.as_csv(event), try_parse_dates=True).write_parquet(data)
    return data.getvalue()


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


WRITERS = invented.WRITERS | {"parquet": as_parquet}
PACKERS = {
    "plain": bytes,
    "gz": gzip.compress,
    "zst": zstd.compress,
    "zip": lambda data: zipped(games=data),
}


def codes(run):
    return {note.code for note in run.notes}


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a short file takes the path of a long one."""
    monkeypatch.setattr(text, "FIRST_BLOCK", 300)
    monkeypatch.setattr(text, "_BLOCK", 2000)
    monkeypatch.setattr(text, "_SMALLEST_BLOCK", 300)


@pytest.mark.parametrize("packing", PACKERS)
@pytest.mark.parametrize("form", WRITERS)
def test_every_format_and_packing(form, packing):
    assert by_player(rated_files(PACKERS[packing](WRITERS[form](EVENT))).players) == wanted()


def test_many_files_are_rated_in_date_order_whatever_order_they_come_in():
    events = [invented.event(10, 3, seed=n, start=date(2026, n, 5)) for n in (1, 2, 3)]
    files = [WRITERS[form](each) for form, each in zip(["trf", "pgn", "csv"], events, strict=True)]
    rows = [row for each in events for row in invented.rows(each)[1:]]
    one = rated_files(invented.workbook({"Games": invented.rows(events[0])[:1] + rows}))
    many = rated_files(files[2], zipped(b=files[1], a=files[0], readme="Three events."))
    assert many.players.equals(one.players)
    assert (many.as_of, "files_skipped" in codes(many)) == (day("2026-04-01"), True)


SAVED = {
    "as it is": lambda csv: csv.encode(),
    "Excel's UTF-8": lambda csv: csv.encode("utf-8-sig"),
    "Windows-1252": lambda csv: csv.encode("cp1252"),
    "UTF-16": lambda csv: csv.encode("utf-16"),
    "old Mac": lambda csv: csv.replace("\r\n", "\r").encode(),
    "semicolons": lambda csv: pl.read_csv(csv.encode()).write_csv(separator=";").encode(),
    "tabs": lambda csv: pl.read_csv(csv.encode()).write_csv(separator="\t").encode(),
    "a title and a total": lambda csv: f"Games of January\n\n{csv}Total,,,,,60{',' * 9}\n".encode(),
    "empty rows": lambda csv: csv.replace("\r\n", "\r\n\r\n,,,\r\n").encode(),
    "two files joined": lambda csv: "\n".join(
        [*csv.split("\n")[:60], csv.split("\n")[0], *csv.split("\n")[60:]]
    ).encode(),
    "no last line end": lambda csv: csv.rstrip().encode(),
    "padding": lambda csv: csv.replace(',"', ', "').replace("1-0", " 1 - 0 ").encode(),
    "a line end in a cell": lambda csv: csv.replace("Invented Open", '"An\nOpen"').encode(),
    "German dates": lambda csv: (
        pl.read_csv(csv.encode(), try_parse_dates=True).write_csv(date_format="%d.%m.%Y").encode()
    ),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_long_csv_however_it_was_saved(saved, small_blocks):
    data = SAVED[saved](invented.as_csv(EVENT).decode())
    assert by_player(rated_files(data).players) == wanted()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A,B,2-0,2026-01-10", "'2-0' is not a game's result"),
        ("A,B,1-0,2026-02-30", "is not a date"),
        ("A,B,1-0,", "no date, but others have"),
        ("A,A,1-0,2026-01-10", "both sides"),
        (",B,1-0,2026-01-10", "empty"),
        ("A,B", "2 cells under 4 headings"),
        ("Lee, Al,B,1-0,2026-01-10", "5 cells under 4 headings"),
    ],
)
@pytest.mark.parametrize("before", [1, 250])
def test_a_bad_row_is_named_by_file_line_and_cause(row, cause, before, small_blocks):
    good = "C,D,1-0,2026-01-10\n"
    games = f"{HEAD}\n{good * before}{row}\n{good * 50}"
    with pytest.raises(InputError, match=cause) as caught:
        rated_files(games, system="elo")
    assert (caught.value.source, caught.value.line) == ("games1", before + 3)
    run = rated_files(games, system="elo", skip_bad=True)
    assert (run.games_rated, run.bad_rows["line"].to_list()) == (before + 50, [before + 3])
    assert run.players["player"].to_list() == ["C", "D"]


def test_a_file_given_twice_is_refused():
    games = f"{HEAD}A,B,1-0,2026-01-10\n".encode()
    with pytest.raises(InputError, match="games2: It is the same as games1"):
        rated_files(games, gzip.compress(games))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (HEAD, "no games"),
        (b"PAR1 and no more", "damaged"),
        (gzip.compress(HEAD.encode() * 99)[:-12], "damaged"),
        ("opponent,result\n1500,1\n", "one player's card"),
    ],
)
def test_a_file_without_games_gets_a_message(data, cause):
    with pytest.raises(InputError, match=f"games1.*{cause}"):
        rated_files(data)


def test_a_pairing_list_takes_its_dates_from_its_titles():
    pairings = (
        "Round 1 on 2026/01/30\nWhite;Result;Black\nAl (1800);1-0;Bo (1800)\n"
        "Round 2 on 2026/01/31\nWhite;Result;Black\nBo (1800);0-1;Al (1800)\n"
    )
    run = rated_files(pairings, k=20)
    assert (by_player(run.players), run.as_of) == ({"Al": 1820, "Bo": 1780}, day("2026-02-01"))


def test_a_title_is_no_part_of_a_name_unless_the_list_says_so():
    games = f"{HEAD}GM Al,FM Radio,1-0,2026-01-10\n"
    run = rated_files(games, players="player,rating\nAl,1500\nFM Radio,1500\n", k=20)
    assert by_player(run.players) == {"Al": 1510, "FM Radio": 1490}


def test_unusual_headings_can_be_named():
    run = rated_files("a,b,c\nAl,Bo,1\n", columns="white=a,black=b,result=c", system="elo")
    assert by_player(run.players) == {"Al": 1510, "Bo": 1490}


def test_a_long_list_of_players_reads_like_a_short_one():
    rows = "".join(f'"{invented.name(n)}";{1400 + n % 900};Club {n}\r\n' for n in range(4000))
    listed = f"Name;Elo;Club\r\n{rows}".encode("cp1252")
    games = f'{HEAD}"{invented.name(3609)}","{invented.name(9)}",1-0,2026-01-10\n'
    new = rated_files(games, players=listed, k=20).players
    assert new.filter(pl.col("change") != 0).select("rating", "club").rows() == [
        (1419, "Club 3609"),
        (None, "Club 9"),  # under the floor
    ]
    with pytest.raises(InputError, match="line 4002, rating"):
        rated_files(games, players=listed + b"Late;high;\r\n")


BY_ID = "white_id,black_id,result,date\n900002,900003,1-0,2026-03-10\n"


@pytest.mark.parametrize("write", [invented_list.as_txt, invented_list.as_xml])
@pytest.mark.parametrize("pool", [None, "standard"])
def test_fides_list_gives_ratings_and_k(write, pool):
    run = rated_files(BY_ID, players=zipped(list_mar26="".join(write(pool=pool))))
    moved = run.players.filter(pl.col("rated_games") > 0)
    # 450 points count as 400, so the junior gains 0.92 × 40 and the other loses 0.92 × 20.
    assert moved.select("player", "change", "k", "federation").rows() == [
        ("Hildebrand, Jörg", -18, 20, "GER"),
        ("Brand, Oda", 37, 40, "NOR"),
    ]
    assert run.newcomers.is_empty()


def test_games_before_the_month_of_fides_list_are_refused():
    listed = "".join(invented_list.as_txt(pool="standard", month="APR26"))
    with pytest.raises(InputError, match="before the list's as_of, 2026-04-01"):
        rated_files(BY_ID, players=listed)
    assert "list_undated" in codes(rated_files(BY_ID, players="".join(invented_list.as_txt())))


def test_what_a_listed_k_proves_holds_in_later_months():
    players = [
        invented_list.listed(900002, "Once 2400", standard=(2350, 10)),
        invented_list.listed(900003, "Once 2300", standard=(2250, 20), birthday=2012),
        invented_list.listed(900004, "Newcomer", standard=(1700, 40)),
    ]
    run = rated_files(BY_ID, players="".join(invented_list.as_txt(players, "standard")))
    assert by_player(run.players, "k") == {"Once 2400": 10, "Once 2300": 20, "Newcomer": 20}
    assert "games_played_unknown" in codes(run)


def test_the_system_chooses_the_pool_of_fides_list():
    games = BY_ID.replace("900002", "900006")
    run = rated_files(games, players="".join(invented_list.as_txt()), system="fide-rapid")
    before = by_player(run.players, "previous_rating")
    assert (before["Okonkwo, <b>Ada</b>"], before["Hildebrand, Jörg"]) == (1750, 2105)
    assert "standard_rating_used" in codes(run)
    rapid = zipped(rapid_rating_list="".join(invented_list.as_txt(pool="rapid")))
    with pytest.raises(InputError, match="FIDE's rapid list"):
        rated_files(games, players=rapid)


@needs_shared
@pytest.mark.parametrize(
    "path", sorted([*DATA.glob("pgn/*"), *DATA.glob("trf/*")]), ids=lambda path: path.name
)
def test_real_files_have_the_games_that_the_readers_find(path):
    source = Source.from_path(path)
    played = [
        game
        for event in detect.read(source).tournaments
        for game in event.pairings
        if game.black is not None and game.result.points is not None
    ]
    run = rate_list({"engine": "bulk", "games": [source], "system": "elo"}, history=True)
    assert sorted(run.history["score"][::2]) == sorted(float(g.result.points) for g in played)
