"""Histories from files, at every front door."""

import csv
import io
import json

import pytest

from elocalc import InputError
from elocalc.readers.source import Source
from elocalc.service.history import HISTORY, rating_history
from elocalc.systems.registry import SYSTEMS
from tests.doors import client, codes, page, post, run, run_json, text_of, upload
from tests.shared import DATA, needs_shared

TABLE = """date,own_rating,opponent_rating,result,colour
2025-03-08,1800,1800,1,white
2025-03-29,1800,1900,0.5,black
2025-04-02,1815,1715,0,white
"""


def pgn(day, own, opponent, result, event="Open", me="Silva, Ana", **more):
    tags = {"Event": event, "Date": day, "White": me, "Black": f"Rival {opponent}"}
    tags |= {"Result": result, "WhiteElo": own, "BlackElo": opponent, **more}
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{head}\n1. e4 e5 2. Nf3 Nc6 {result}\n\n"


def online(day, own, opponent, result, control="180+2", event="Rated blitz game", **more):
    site = "https://lichess.org/abcd1234"
    return pgn(day, own, opponent, result, event, "ana", Site=site, TimeControl=control, **more)


def history(text, *options):
    return run_json("history", "-", *options, stdin=text)


def months(answer, *names):
    return [tuple(each[name] for name in ("month", *names)) for each in answer["periods"]]


def test_all_four_doors_agree_on_a_table(tmp_path):
    (path := tmp_path / "games.csv").write_text(TABLE)
    terminal = run_json("history", path, "--k", 20)
    assert months(terminal, "rating", "raw_change", "change", "actual_change") == [
        ("2025-03", 1800, 12.8, 13, 15),
        ("2025-04", 1815, -12.8, -13, None),
    ]
    assert terminal["colours"]["black"]["expected"] == 0.36
    assert upload("/api/v1/history", {str(path): TABLE}, k="20").json() == terminal
    assert rating_history(path, k=20).new_rating == terminal["new_rating"] == 1802
    shown = page(upload("/history", {"games.csv": TABLE}, k="20"))
    assert "1802" in text_of(shown, "headline")
    assert all(step["text"] in text_of(shown, "linked") for step in terminal["working"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_typed_games_agree_at_every_door(system):
    rows = [("1800", "1", "2025-03-08", "white"), ("1715", "0", "2025-05-02", "black")]
    terminal = run_json("history", "--rating", 1800, "--system", system, *map(":".join, rows))
    names = ("opponent", "result", "date", "colour")
    games = [dict(zip(names, row, strict=True)) for row in rows]
    assert post("history", system=system, rating=1800, games=games).json() == terminal
    assert [each["month"] for each in terminal["periods"]] == ["2025-03", "2025-05"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_month_links_to_the_calculator_with_the_same_working(system):
    table = TABLE + "2025-05-20,,1900,1,black\n"
    shown = page(upload("/history", {"games.csv": table}, system=system))
    (address,) = shown.xpath("//td/a[text()='2025-05']/@href")
    there = text_of(page(address), "answer")
    steps = [step["text"] for step in history(table, "--system", system)["working"]]
    assert steps[-2] in there  # the new rating; the last step is the test of chance


def test_the_calculator_carries_its_games_over():
    calculator = page("/?rating=1800&k=20&o1=1800&r1=1&o2=1900&r2=0.5")
    (address,) = calculator.xpath("//a[text()='How am I doing?']/@href")
    assert "1813" in text_of(page(address), "headline")


def test_a_given_rating_replaces_only_the_files_first():
    answer = history(TABLE, "--rating", 1900, "--k", 20)
    assert months(answer, "rating", "raw_change") == [
        ("2025-03", 1900, 7.2),
        ("2025-04", 1815, -12.8),
    ]
    (said,) = (note["text"] for note in answer["notes"] if note["code"] == "rating_differs")
    assert "first month only" in said
    late = history(TABLE.replace(",1800,1", ",,1"), "--rating", 1900)
    assert months(late, "rating") == [("2025-03", 1900), ("2025-04", 1815)]


def test_a_rating_that_never_moves_is_only_the_starting_one():
    answer = history(TABLE.replace("1815,", "1800,"), "--k", 20)
    assert months(answer, "rating", "rating_source") == [
        ("2025-03", 1800, "file"),
        ("2025-04", 1813, "computed"),
    ]
    assert "rating_repeated" in codes(answer)


def test_time_controls_are_never_mixed():
    text = (
        pgn("2025.03.08", 1800, 1801, "1-0", TimeControl="5400+30")
        + pgn("2025.04.08", 1810, 1802, "1-0", "League")
        + pgn("2025.04.20", 1500, 1503, "0-1", "Rapidplay", TimeControl="900+10")
    )
    standard = history(text)
    assert (standard["system"], standard["rated_games"]) == ("fide", 2)
    assert "other_pool" in codes(standard)
    for option in (("--speed", "rapid"), ("--system", "fide-rapid")):
        rapid = history(text, *option)
        assert (rapid["system"], rapid["rating"], rapid["rated_games"]) == ("fide-rapid", 1500, 1)
    refused = run("history", "-", "--speed", "bullet", stdin=text)
    assert refused.exit_code == 2
    assert "rapid (1)" in refused.stderr


def test_games_without_a_time_control_never_join_the_blitz_ones():
    league = pgn("2025.03.08", 1800, 1801, "1-0") + pgn("2025.04.08", 1810, 1802, "1-0")
    answer = history(league + pgn("2025.04.20", 1500, 1503, "0-1", "Blitz", TimeControl="180+2"))
    assert (answer["system"], answer["rated_games"]) == ("fide", 2)
    assert {"pool_assumed", "other_pool"} <= codes(answer)
    assert "pool_differs" not in codes(history(league, "--system", "fide-blitz"))


def test_an_online_export_keeps_speeds_variants_and_casual_games_apart():
    text = (
        online("2025.04.02", 1700, 1700, "1-0")
        + online("2025.03.09", 1600, 1600, "0-1", "300+3")  # 420 seconds for 40 moves
        + online("2025.03.08", 1500, 1500, "1-0")
        + online("2025.03.08", 1500, 1501, "1-0", event="Casual blitz game")
        + online("2025.03.10", 1900, 1902, "1-0", "480+0", "Rated rapid game")
        + online("2025.03.11", 1100, 1103, "1-0", event="Rated Atomic game", Variant="Atomic")
    )
    blitz = history(text)
    assert (blitz["system"], blitz["player"], blitz["rated_games"]) == ("lichess", "ana", 3)
    assert blitz["expected"] == 1.5  # each game from the rating that the file gives for it
    assert months(blitz, "rating", "actual_change") == [
        ("2025-03", 1500, 200),
        ("2025-04", 1700, None),
    ]
    assert {"not_rated", "other_pool"} <= codes(blitz)
    assert "category_assumed" not in codes(blitz)
    assert history(text, "--speed", "rapid")["rating"] == 1900
    assert history(text, "--speed", "atomic")["rating"] == 1100
    unsure = history(text, "--system", "lichess", "--deviation", 200)
    assert unsure["periods"][0]["change"] != blitz["periods"][0]["change"]
    assert "site_ratings" in codes(history(text, "--system", "fide-blitz"))


def test_another_spelling_of_the_name_is_pointed_out():
    text = pgn("2025.03.08", 1800, 1801, "1-0") + pgn(
        "2025.04.08", 1810, 1802, "1-0", "B", "Silva, A"
    )
    answer = history(text, "--player", "Silva, Ana")
    assert answer["rated_games"] == 1
    assert "near_duplicate_names" in codes(answer)


def test_a_players_name_stays_text():
    text = "".join(pgn("2025.03.08", 1800, n, "1-0", me="<b>Ana</b>") for n in (1801, 1802))
    shown = page(upload("/history", {"games.pgn": text}))
    assert "<b>Ana</b>" in text_of(shown, "linked")
    assert not shown.xpath("//b[text()='Ana']")


def test_it_is_saved_as_a_table_or_a_chart(tmp_path):
    for name in ("months.csv", "rating.svg"):
        assert run("history", "-", "--k", 20, "--out", tmp_path / name, stdin=TABLE).exit_code == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "months.csv").read_text("utf-8-sig"))))
    assert [(row["Month"], row["Computed"], row["Actual"]) for row in rows] == [
        ("2025-03", "13", "15"),
        ("2025-04", "-13", ""),
    ]
    assert (tmp_path / "rating.svg").read_text().count("<polyline") == 2


def test_what_is_missing_is_said():
    assert "no game yet" in run("history").stderr
    assert (
        "own rating" in run("history", "-", stdin="date,opponent,result\n2025-03-08,1800,1").stderr
    )
    assert client().post("/api/v1/history", json={}).status_code == 422


@needs_shared
def test_two_real_events_give_the_changes_that_fide_published():
    with (DATA / "official/periods.csv").open() as file:
        official = [row for row in csv.DictReader(file) if row["source"] == "lists+pgn"]
    files = [DATA / f"pgn/norway-chess-{year}.pgn" for year in (2020, 2022)]
    answer = run_json("history", *files, "--player", "Carlsen")
    assert months(answer, "rating", "new_rating") == [
        (month, int(row["rating"]), int(row["official_new_rating"]))
        for month, row in zip(("2020-10", "2022-06"), official, strict=True)
    ]


@needs_shared
@pytest.mark.parametrize(
    ("name", "system", "games"),
    [
        ("pgn/lichess-export-ratingdiff.pgn", "lichess", 43),
        ("pgn/chesscom-export.pgn", "elo", 6),
        ("tables/fide-calculations-2025-04.html", "fide", 17),
    ],
)
def test_real_exports_need_no_option(name, system, games):
    answer = run_json("history", DATA / name)
    assert (answer["system"], answer["rated_games"]) == (system, games)


TYPO = """date,white,white_rating,black,black_rating,result
2026-01-03,Ada Dov,1850,Ben Ott,1850,1-0
2026-01-10,Ben Ott,1580,Ada Dov,1580,0-1
2026-02-21,Ada Dov,1870,Ben Ott,1870,1-0
"""


def test_under_fide_a_rating_holds_for_its_month():
    answer = history(TYPO, "--player", "Ada Dov", "--k", 20)
    assert months(answer, "rating", "change") == [("2026-01", 1850, 20), ("2026-02", 1870, 10)]
    assert "ratings_vary" in codes(answer)


def test_typed_games_go_on_top_of_a_file():
    games = [{"opponent": 1880, "result": 1, "date": "2026-03-01"}]
    request = {
        "file": [Source.from_bytes("games.csv", TYPO.encode())],
        "player": "Ada",
        "games": games,
    }
    answer = HISTORY.ask({**request, "k": 20})
    assert [each.new_rating for each in answer.history.periods] == [1870, 1880, 1890]
    assert answer.tables[0].headings[0] == "date"
    assert "games_added" in {note.code for note in answer.history.notes}


def test_a_variant_is_not_rated_by_fide_even_alone_and_counts_in_a_club():
    odd = pgn("2025.01.10", 1800, 1800, "1-0", Variant="Chess960")
    with pytest.raises(InputError, match="None of these games is rated"):
        HISTORY.ask({"file": [Source.from_bytes("odd.pgn", odd.encode())], "player": "Silva"})
    both = odd + pgn("2025.01.11", 1800, 1800, "1-0")
    answer = history(both, "--player", "Silva", "--system", "elo")
    assert answer["new_rating"] == 1820
    assert "counted_anyway" in codes(answer)


def test_the_history_that_rate_writes_gives_the_lists_rating(tmp_path):
    games, listed, written = (tmp_path / name for name in ("games.csv", "list.json", "all.csv"))
    games.write_text(TYPO + "2026-03-01,Cy,1700,Ada Dov,,1-0\n")
    run_json("rate", games, "--system", "elo", "--k", 32, "--out", listed, "--history", written)
    ratings = {row["player"]: row["rating"] for row in json.loads(listed.read_text())["players"]}
    found = rating_history(written, player="Ada Dov")
    assert (found.system, found.results.rated_games) == ("elo", 4)
    assert float(found.new_rating) == pytest.approx(ratings["Ada Dov"], abs=0.01)


def test_the_change_in_a_first_game_on_chess_com_is_not_known():
    game = (
        '[Event "Live Chess"]\n[Site "Chess.com"]\n[Date "{}"]\n[White "ada"]\n[Black "{}"]\n'
        '[Result "0-1"]\n[WhiteElo "{}"]\n[BlackElo "1500"]\n[TimeControl "600"]\n\n'
        "1. f3 e5 2. g4 Qh4# 0-1\n\n"
    )
    pgn = game.format("2026-10-05", "ben", 1493) + game.format("2026-11-05", "cy", 1485)
    answer = history(pgn, "--player", "ada", "--system", "chesscom")
    assert months(answer, "actual_change") == [("2026-10", None), ("2026-11", -8)]
