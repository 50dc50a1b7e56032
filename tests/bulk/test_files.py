"""However a file is saved and whatever is wrong in it, both engines read it alike."""

import gzip
import io
from datetime import timedelta
from pathlib import Path

import polars as pl
import pytest

from elocalc.lists.result import named_rows
from elocalc.model.errors import InputError
from elocalc.readers.source import Source
from tests import invented_list
from tests.bulk.invented import RESULTS, SEPTEMBER, Season, as_csv, as_pgn
from tests.bulk.support import both, cause, codes, column, fast
from tests.shared import DATA

ROOT = Path(__file__).parents[2]
SEASON = Season("files", size=70)
SEASON.has = dict.fromkeys(SEASON.has, False) | {"rating": True, "event": True, "round": True}
ROWS = SEASON.games(SEPTEMBER, 30, 4)
CSV, PGN, PLAYERS = as_csv(ROWS), as_pgn(ROWS), SEASON.players(SEPTEMBER)
LATE = len(ROWS) - 9  # a row well past those that settle the columns
NAME = ROWS[LATE]["white"]


def as_parquet(text):
    data = io.BytesIO()
    pl.read_csv(text.encode(), try_parse_dates=True).write_parquet(data)
    return data.getvalue()


def with_cells(**cells):
    return as_csv([*ROWS[:LATE], ROWS[LATE] | cells, *ROWS[LATE + 1 :]])


def with_line(line, text=CSV):
    lines = text.split("\n")
    return "\n".join([*lines[:-9], line, *lines[-9:]])


@pytest.fixture(scope="module")
def ratings():
    return column(both(CSV, players=PLAYERS), "rating")


SAVED = {
    "gz": gzip.compress(CSV.encode()),
    "Parquet": as_parquet(CSV),
    "Excel's UTF-8": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows-1252": CSV.encode("cp1252"),
    "UTF-16": CSV.encode("utf-16"),
    "old Mac": CSV.replace("\n", "\r"),
    "semicolons": as_csv(ROWS, delimiter=";"),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "a title": f"Games of the autumn\n\n{CSV}",
    "empty rows": with_line("\n,,,"),
    "a rule": with_line("-----"),
    "no last line end": CSV.rstrip(),
    "padding": CSV.replace(',"', ', "').replace(",1-0", ", 1 - 0 "),
    "a line end in a cell": CSV.replace("Open 2509 D", '"Open\n2509 D"'),
    "German dates": as_csv([row | {"date": f"{row['date']:%d.%m.%Y}"} for row in ROWS]),
    "a name in capitals": with_cells(white=NAME.upper()),
    "a title before a name": with_cells(white=f"GM {NAME}"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_table_however_it_was_saved(saved, ratings, small_blocks):
    assert column(fast(SAVED[saved], players=PLAYERS), "rating") == ratings


def reshaped(reshape):
    return as_csv([{name: cell for name, cell in reshape(row).items() if name} for row in ROWS])


def renamed(**names):
    return reshaped(lambda row: {names.get(name, name): cell for name, cell in row.items()})


LAYOUTS = {
    "a ladder": renamed(white="winner", black="loser", white_rating="", black_rating="", result=""),
    "no dates": renamed(date=""),
    "a time in the date": reshaped(
        lambda row: (
            row | {"date": f"{row['date']} {len(row['white']) + ord(row['white'][0]) % 9}:30"}
        )
    ),
    "the winner's name": reshaped(
        lambda row: row | {"result": row["white"] if row["result"] == "1-0" else row["result"]}
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts_game_by_game(layout, small_blocks):
    assert fast(LAYOUTS[layout], players=PLAYERS, system="elo").games_rated


def test_more_names_than_the_first_table_of_them_holds(small_blocks):
    listed = "id,rating\n" + "".join(f"{n},{1500 + n % 500}\n" for n in range(1, 1301))
    games = "white_id,black_id,result\n" + "".join(f"{n},{1401 - n},1-0\n" for n in range(1, 701))
    assert fast(games, players=listed, system="elo").newcomers.height == 100


PGNS = {
    "Windows": PGN.replace("\n", "\r\n").encode("cp1252"),
    "a byte-order mark": PGN.encode("utf-8-sig"),
    "a tag in a comment": PGN.replace("{ [%clk", '{\n[Event "quoted"]\n"a"; [%clk'),
    "two tags on a line": PGN[:9000] + PGN[9000:].replace("]\n[Site", "][Site", 1),
    "no empty lines": PGN.replace("\n\n", "\n"),
    "a variant": PGN[:9000] + PGN[9000:].replace("[Site", '[Variant "Atomic"]\n[Site', 1),
    "moves with no result": PGN[:9000] + PGN[9000:].replace("Nf3 1-0", "Nf3 *", 1),
}


@pytest.mark.parametrize("saved", PGNS)
def test_a_pgn_however_it_was_saved(saved, small_blocks):
    assert fast(PGNS[saved], players=PLAYERS).games_rated


@pytest.mark.parametrize(
    "games",
    [
        with_cells(result="2-0"),
        with_cells(date="2025-02-30"),
        with_cells(black="", result="1-0"),
        with_cells(white_rating="high"),
        with_line("Lee, Al,1500,Bo,1500,1-0,2025-09-10,Open,1"),
    ],
    ids=["result", "date", "no name", "rating", "too many cells"],
)
def test_a_bad_row_is_refused_or_skipped_by_its_line(games, small_blocks):
    line = both(games, players=PLAYERS).line
    skipped = fast(games, players=PLAYERS, skip_bad=True).bad_rows
    assert line > LATE
    assert skipped.rows[0][:2] == ("games1", line)


@pytest.mark.parametrize(
    ("games", "players", "message"),
    [
        ([CSV, with_cells(white_rating=1999, result="1-0")], PLAYERS, "disagree"),
        ([CSV], PLAYERS + f'"{NAME}",1500,,,,,\n', "twice"),
        ([CSV], PLAYERS + "Late,5000,,,,,\n", "5000"),
        ([CSV], "player,rating,as_of\nAl,1500,2025-10-01\n", "before the list"),
        (
            [CSV],
            f"player,rating,as_of\nAl,1500,{ROWS[0]['date'] + timedelta(1)}\n",
            "before the list",
        ),
        ([with_line('"Lee, Al,1500')], PLAYERS, "line"),
        ([b"PAR1 and no more"], None, "damaged"),
        ([gzip.compress(CSV.encode())[:-12]], None, "damaged"),
        ([b""], None, "empty"),
        (
            ["white,white_id,black,result\nAl Amos,1022,Cy Cole,1-0\n"],
            "player,id,rating\nAl Amos,1021,1500\nCy Cole,3000,1500\n",
            "Correct the ID",
        ),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_both_engines_refuse_in_the_same_words(games, players, message, small_blocks):
    refusal = both(*games, players=players)
    assert isinstance(refusal, InputError)
    assert message in str(refusal)


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ({"remark": "friendly"}, "remarks_used"),
        ({"result": "0-0"}, "double_forfeits"),
        ({"white_rating": "1650 N"}, "not_fide_ratings"),
        ({"round": "final"}, "unknown_rounds"),
    ],
)
def test_a_note_names_every_line_of_its_kind(cells, code, small_blocks):
    rows = [row | {"remark": "", "result": "1-0"} for row in ROWS]
    rows[50::2] = [row | cells for row in rows[50::2]]
    assert code in codes(fast(as_csv(rows), players=PLAYERS))


@pytest.mark.parametrize(
    "cells",
    [
        {"white": "#N/A"},
        {"white_rating": "#N/A"},
        {"white": f"{NAME} (no show)"},
        {"white": f"{NAME} (1850)"},
        {"white": f"{NAME}\u00ad"},
        {"round": "3 Armageddon"},
        {"round": '"'},
        {"date": "5 Sep"},
        {"date": "2026-09-10"},
        {"date": "2025-09-10 19:30"},
        {"event": "Quay Blitz"},
        {"event": ""},
    ],
    ids=str,
)
def test_one_odd_cell_deep_in_a_file(cells, small_blocks):
    both(with_cells(**cells), players=PLAYERS)


def test_games_that_come_twice_count_once_on_the_accelerator(ratings, small_blocks):
    overlapping = as_csv(ROWS[: len(ROWS) * 2 // 3]), as_csv(ROWS[len(ROWS) // 3 :])
    for files in (overlapping, [as_csv([*ROWS, *ROWS[60:63]])]):
        result = fast(*files, players=PLAYERS)
        assert "event_repeated" in codes(result)
        assert column(result, "rating") == ratings
    assert column(fast(*overlapping, players=PLAYERS, repeats="all"), "rating") != ratings


def test_files_that_disagree_are_refused_before_a_wrong_id():
    head = "event,round,white,white_id,black,result,date\n"
    first = f"{head}Open,1,Al Amos,1021,Cy Cole,1-0,2026-01-10\n"
    second = first.replace("1-0", "0-1") + "Open,2,Di Dunn,1021,Ed Eck,1-0,2026-01-11\n"
    assert "disagree" in str(both(first, second, system="elo"))
    assert "Correct the ID" in str(both(first, second, system="elo", repeats="once"))


def test_two_names_of_one_id_are_told_in_the_order_of_their_events():
    rows = ["A,Bo,,Cy", "B,Al Amos (GER),1021,Di", "A,Al Amos,1021,Ed"]
    games = "event,white,white_id,black,result\n" + "".join(f"{row},1-0\n" for row in rows)
    assert "one_id_two_names" in codes(fast(games, system="elo"))


@pytest.mark.parametrize("later", ["1850,2012", "1800,1990", ","])
def test_a_later_version_with_other_details_of_a_player(later):
    head = "event,round,white,white_rating,white_born,black,black_rating,result,date\n"
    games = head + "Open,1,Al,{},Bo,1700,{},2026-01-10\n"
    versions = games.format("1800,2012", "1-0"), games.format(later, "0-1")
    assert both(*versions, repeats="once").games_rated == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            ["A,1,Al,Bo,2026-01-10,14:00"],
            ["A,1,Al,Cy,2026-01-10,14:00", "A,2,Di,Ed,2026-01-10,09:00"],
        ),
        (
            ["A,1,Di,Ed,2026-01-09,09:00", "B,1,Al,Bo,2026-01-10,14:00"],
            ["A,1,Di,Ed,2026-01-09,09:00", "A,2,Al,Cy,2026-01-10,14:00"],
        ),
    ],
    ids=["an earlier hour", "a repeated game"],
)
def test_games_of_two_files_at_one_time_are_rated_in_one_order(first, second):
    def as_file(games):
        return "event,round,white,black,date,time,result\n" + "".join(f"{e},1-0\n" for e in games)

    assert fast(as_file(first), as_file(second), system="elo").games_rated == 3


def test_a_ladders_weekly_files_are_no_repeats():
    weeks = [
        "white,black,result,date\n"
        + "".join(
            f"P{n},P{n + 1},{RESULTS[n * week % 20]},2026-01-{7 * week:02}\n" for n in range(9)
        )
        for week in (1, 2, 3)
    ]
    assert fast(*weeks, system="elo").games_rated == 27


def test_a_game_against_oneself_is_left_out(small_blocks):
    games = with_cells(black=NAME)
    assert "impossible_games" in codes(both(games, players=PLAYERS))
    assert fast(games, players=PLAYERS, skip_bad=True).bad_rows.height == 1


@pytest.mark.parametrize(("born", "games"), [(2012, None), (1990, 25)])
def test_one_row_deep_in_a_list_carries_its_k(born, games, small_blocks):
    rows = [f"P{n},{1500 + n},{20 + n % 2 * 20},{1970 + n % 2 * 44}\n" for n in range(200)]
    rows[100] = f"Al,1600,40,{born}\n"
    result = fast(CSV, players="player,rating,k,born\n" + "".join(rows))
    assert (
        next(r for r in named_rows(result.players) if r["player"] == "Al").get("carried_k_games")
        == games
    )


def test_fides_list_as_the_starting_list():
    games = "white_id,black_id,result,date\n900002,900003,1-0,2026-03-10\n"
    result = fast(games, players="".join(invented_list.as_txt(pool="standard")))
    # 450 points count as 400, so the junior gains 0.92 × 40 and the other loses 0.92 × 20.
    assert sorted(filter(None, column(result, "change").values())) == [-18, 37]


SAMPLES = [*ROOT.glob("examples/*"), *ROOT.glob("tests/faults/files/*"), *DATA.glob("*/*")]
LISTS = {ROOT / "examples/members.csv", ROOT / "examples/players.csv", *DATA.glob("lists/*")}
LISTS -= {DATA / "lists/legacy-2011-03.txt"}  # refused, as it gives no K
PLAIN = {"masters.csv", "section.csv", *(each.name for each in DATA.glob("pgn/*"))}
PLAIN -= {"lichess-broadcast-uzchess-2025.pgn"}  # only some of its games name their event


@pytest.mark.parametrize("path", sorted(SAMPLES), ids=lambda path: path.name)
def test_every_sample_file(path):
    source = Source.from_path(path)
    result = both(source, system="elo")
    if path.name in PLAIN:
        assert result.engine == "bulk", cause(result)
    if getattr(result, "engine", "") == "bulk":
        both(source)


@pytest.mark.parametrize("path", sorted(LISTS), ids=lambda path: path.name)
def test_every_sample_list(path):
    games = "white,black,result\nAl,Bo,1-0\n"
    assert fast(games, players=Source.from_path(path), system="elo").players.height > 2


def test_a_sites_games_of_one_second_are_told_apart_by_their_addresses():
    games = "".join(
        f'[Event "Live Chess"]\n[Site "Chess.com"]\n[Date "2026.09.05"]\n[White "ada"]\n'
        f'[Black "ben"]\n[Result "1-0"]\n[WhiteElo "1500"]\n[BlackElo "1500"]\n'
        f'[UTCTime "10:00:00"]\n[Link "https://www.chess.com/game/live/{n}"]\n\n1. e4 e5 1-0\n\n'
        for n in (1, 2, 2)
    )
    assert both(games, system="elo").games_rated == 2
