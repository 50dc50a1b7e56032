"""A rating officer's checks: IDs, corrected and late reports, bad rows and the audit."""

import csv
import errno
import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from elocalc import rate_event
from elocalc.lists.result import named_rows
from elocalc.model.score import Score
from elocalc.readers.source import Source
from elocalc.service.rate_list import rate_list
from tests import invented, invented_list
from tests.doors import codes, run_json
from tests.lists.support import HEAD, column, note, rate, refusal, write
from tests.shared import DATA, needs_shared

WITH_IDS = f"{HEAD},white_id,black_id"
EVENT = invented.event(12, 5, unrated=0, forfeits=0)


@pytest.fixture
def listed():
    rows = ["Ada Dov,1001,1800", "Ben Ott,2002,1800", "Cyd Lune,1010,2200", "Ada Lind,1100,2300"]
    return "--players", write(
        "list.csv", "player,id,rating,as_of", *(f"{r},2026-02-01" for r in rows)
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1010", "belongs to 'Cyd Lune'"), ("1100", "belongs to 'Ada Lind'"), ("1002", "is not on")],
)
def test_a_mistyped_id_is_refused(typed, cause, listed):
    write("games.csv", WITH_IDS, f"Ada Dov,Ben Ott,1-0,2026-02-10,{typed},2002")
    for words in ([], ["--skip-bad"]):
        message = refusal("games.csv", *listed, *words)
        assert "games.csv, line 2" in message
        assert cause in message


def test_a_namesake_and_a_married_name_are_rated_and_pointed_out(listed):
    write("games.csv", WITH_IDS, "Ada Dov,Ben Ott-Lee,1-0,2026-02-10,777777,2002")
    answer = rate("games.csv", *listed)
    assert answer["newcomers"] == [{"player": "Ada Dov", "id": "777777"}]
    assert {"ids_differ", "names_differ"} <= codes(answer)


def test_a_name_that_two_listed_players_share_is_a_bad_row():
    write("list.csv", "player,id,rating", "Al,1,1500", "Al,2,1900", "Bo,3,1500", "Cy,4,1500")
    write("games.csv", HEAD, "Bo,Cy,1-0,2026-02-10", "Al,Bo,1-0,2026-02-10", "Cy,Al,1-0,2026-02-11")
    assert "line 3" in refusal("games.csv", "--players", "list.csv")
    answer = rate("games.csv", "--players", "list.csv", "--skip-bad")
    assert (answer["games_rated"], answer["bad_rows"], answer["listed"]) == (1, 2, 4)


def corrected(event, **changes):
    first, *rest = event.pairings
    other = Score.DRAW if first.result is not Score.DRAW else Score.WIN
    return replace(event, pairings=(replace(first, result=other), *rest), **changes)


@pytest.mark.parametrize("changes", [{}, {"name": "Invented Open (corrected)"}])
@pytest.mark.parametrize("forms", ["trf trf", "trf pgn", "csv csv", "pgn csv"])
def test_a_report_beside_its_corrected_version_is_refused(forms, changes):
    one, other = forms.split()
    Path("first").write_bytes(invented.WRITERS[one](EVENT))
    Path("second").write_bytes(invented.WRITERS[other](corrected(EVENT, **changes)))
    message = refusal("first", "second")
    assert all(part in message for part in ("first", "second", "disagree"))


def test_a_sheet_beside_last_weeks_copy_counts_each_game_once():
    rows = [f"Al,Bo,1-0,2026-01-0{day}" for day in range(1, 6)]
    answer = rate(write("a.csv", HEAD, *rows[:3]), write("b.csv", HEAD, *rows), "--system", "elo")
    assert (answer["games_rated"], "event_repeated" in codes(answer)) == (5, True)


def test_the_same_field_may_meet_again():
    Path("a.trf").write_bytes(invented.as_trf(EVENT))
    again = invented.event(12, 5, unrated=0, forfeits=0, start=date(2026, 2, 7))
    Path("b.trf").write_bytes(invented.as_trf(again))
    assert "disagree" in refusal("a.trf", "b.trf")  # only the dates were corrected
    Path("b.trf").write_bytes(invented.as_trf(replace(again, name="Return Open")))
    assert rate("a.trf", "b.trf")["games_rated"] == 60
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Cy,1-0,2026-01-10", "Bo,Cy,1-0,2026-01-10")
    write("2.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Cy,Al,1-0,2026-01-10", "Di,Cy,1-0,2026-01-10")
    message = refusal("1.csv", "2.csv", "--system", "elo")
    assert all(line in message for line in ("1.csv, line 2", "2.csv, line 2"))


@pytest.fixture
def late():
    rated = f"{HEAD},white_rating,black_rating"
    write("february.csv", HEAD, "Ada Dov,Ben Ott,1-0,2026-02-10")
    return write("january.csv", rated, "Ada Dov,Ben Ott,1-0,2026-01-10,1700,1900")


def test_a_late_report_is_rated_now_on_its_own_ratings(listed, late):
    assert "--late" in refusal("february.csv", late, *listed)
    answer = rate("february.csv", late, "--late", late, *listed)
    # At 200 points under, a win gains 20 × 0.76; at level ratings, 10.
    assert (column(answer)["Ada Dov"], column(answer)["Ben Ott"]) == (1825, 1775)
    assert (answer["as_of"], "january.csv" in note(answer, "late_report")) == ("2026-03-01", True)


@pytest.mark.parametrize(("system", "rating"), [("fide", 1815), ("elo", 1815.19)])
def test_a_late_report_alone_makes_the_next_list(system, rating, listed, late):
    answer = rate("--late", late, *listed, "--system", system)
    assert column(answer)["Ada Dov"] == pytest.approx(rating, abs=0.01)
    assert answer["as_of"] > "2026-02-01"


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_a_late_report_counts_once_however_many_lists_follow(form, listed):
    Path("open.trf").write_bytes(invented.as_trf(EVENT))
    Path("mended.trf").write_bytes(invented.as_trf(corrected(EVENT)))
    again = ("--players", f"next.{form}")
    first = run_json("rate", "--late", "open.trf", *listed, "--out", f"next.{form}")
    assert "late_may_be_counted" not in codes(first)
    assert "open.trf" in note(first, "late_report")
    write("april.csv", HEAD, "Ada Dov,Ben Ott,1-0,2026-04-10")
    write("other.csv", HEAD, f'"{EVENT.players[0].name}",Ben Ott,1-0,2026-01-20')
    run_json("rate", "april.csv", "--late", "other.csv", *again, "--out", f"next.{form}")
    for file in ("open.trf", "mended.trf", "other.csv"):
        assert f"{file}, late: The list has counted this report" in refusal("--late", file, *again)


@pytest.mark.parametrize("system", ["fide", "elo"])
def test_a_growing_sheet_is_not_taken_for_a_late_report(system, listed, late):
    run_json("rate", "february.csv", *listed, "--system", system, "--out", "next.csv")
    again = ("--players", "next.csv", "--system", system)
    rows = ("Ada Dov,Ben Ott,1-0,2026-02-10", "Ben Ott,Cyd Lune,1-0,2026-03-03")
    message = refusal(write("sheet.csv", HEAD, *rows), *again)
    assert ("Rate a growing sheet whole" in message, "--late" in message) == (True, False)
    for file in ("sheet.csv", "february.csv"):
        assert file in note(rate("--late", file, *again), "late_may_be_counted")


@pytest.mark.parametrize(
    ("day", "months"),
    [("02-28", None), ("03-01", "from February 2026."), ("05-20", "February 2026 to April 2026")],
)
def test_months_without_games_after_the_list_are_named(day, months, listed):
    answer = rate(write("games.csv", HEAD, f"Ada Dov,Ben Ott,1-0,2026-{day}"), *listed)
    assert (
        months in note(answer, "months_skipped")
        if months
        else "months_skipped" not in codes(answer)
    )


def test_games_without_a_time_control_are_said_to_be_taken_as_standard(listed, late):
    assert "taken as standard" in note(rate("february.csv", *listed), "pool_assumed")
    assert "pool_assumed" not in codes(rate("february.csv", *listed, "--system", "fide"))
    Path("timed.trf").write_bytes(invented.as_trf(EVENT))
    assert "pool_assumed" not in codes(rate("timed.trf"))


@pytest.mark.parametrize(
    ("cells", "k"),
    [("40,1990,", 40), ("40,1990,5", 40), ("40,1990,100", 20), ("40,2012,", 40), ("10,,", 10)],
)
def test_a_listed_k_lasts_unless_the_facts_beside_it_end_it(cells, k, late):
    write("list.csv", "player,rating,as_of,k,born,games_played", f"Ada Dov,1800,2026-02-01,{cells}")
    assert rate("february.csv", "--players", "list.csv")["list"]["Ada Dov"]["k"] == k


@pytest.mark.parametrize("engine", ["exact", "bulk"])
@pytest.mark.parametrize(("cell", "change"), [("unrated", 0), ("0", 0), ("", 10)])
def test_no_file_gives_a_rating_to_one_whom_the_list_calls_unrated(cell, change, engine):
    write("list.csv", "player,rating", "Ada,1800", f"Ben,{cell}")
    write("games.csv", f"{HEAD},white_rating,black_rating", "Ada,Ben,1-0,2026-01-10,1800,1800")
    answer = rate("games.csv", "--players", "list.csv", "--engine", engine)
    assert (answer["engine"], column(answer, "change")["Ada"]) == (engine, change)


def test_a_name_that_differs_by_an_accent_is_pointed_out():
    write("games.csv", HEAD, "Zoe,Al,1-0,2026-01-03", "Zoë,Bo,1-0,2026-01-10")
    assert rate("games.csv", "--system", "elo")["near_duplicates"] == [["Zoë", "Zoe"]]


def test_a_late_report_without_ratings_takes_the_lists(listed):
    write("old.csv", HEAD, "Ada Dov,Ben Ott,1-0,2026-01-10")
    assert column(rate("--late", "old.csv", *listed))["Ada Dov"] == 1810


def test_late_excuses_only_its_own_file(listed, late):
    write("other.csv", HEAD, "Cyd Lune,Ben Ott,1-0,2026-01-20")
    assert "other.csv, line 2, date" in refusal("other.csv", "--late", late, *listed)


def test_unmended_rows_are_never_overwritten():
    def month(number, result):
        write(
            "games.csv", HEAD, f"Al,Bo,1-0,2026-0{number}-10", f"Al,Cy,{result},2026-0{number}-11"
        )
        return run_json("rate", "games.csv", "--system", "elo", "--out", "l.csv", "--skip-bad")

    assert month(1, "2-0")["files"]["bad_rows"] == month(1, "2-0")["files"]["bad_rows"]
    unmended = Path("l.bad.csv").read_bytes()
    assert "l.bad.csv" in note(month(2, "1-0"), "earlier_bad_rows")
    assert month(3, "3-0")["files"]["bad_rows"] == "l.bad-2.csv"
    assert (Path("l.bad.csv").read_bytes(), b"3-0" in Path("l.bad-2.csv").read_bytes()) == (
        unmended,
        True,
    )


def test_early_rows_that_are_set_aside_can_be_given_as_late(listed, late):
    rate("february.csv", late, *listed, "--skip-bad")
    ada = rate("--late", "rated.bad.csv", "--players", "rated.json")["list"]["Ada Dov"]
    assert (ada["rating"], ada["last_played"]) == (1825, "2026-02-10")


@pytest.mark.parametrize("form", ["csv", "parquet", "xlsx", "json", "html"])
def test_a_full_disk_is_one_message(form, late, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    message = refusal("february.csv", "--out", f"l.{form}", "--history", "h.csv", "--site", "www")
    assert "cannot be written (No space left on device)" in message


def test_no_sheet_is_named_history(late):
    rate(late, "--history", "history.xlsx")
    assert CalamineWorkbook.from_path("history.xlsx").sheet_names == ["Rating history"]


def test_the_audit(listed):
    rows = [f"New One,Ben Ott,1/2-1/2,2026-02-1{n},,2002,,1800" for n in range(5)]
    rows += [
        "New Two,Ben Ott,1-0,2026-02-15,,2002,,1800",
        "Ada Dov,Ben Ott,+/-,2026-02-16,,2002,,1800",
    ]
    rows += ["Cyd Lune,Ada Dov,1-0,2026-02-17,1010,,2150,"]
    write("open.csv", f"{WITH_IDS},white_rating,black_rating,event", *(f"{r},Open" for r in rows))
    for form in ("csv", "txt", "xlsx", "json"):
        rate("open.csv", *listed, "--audit", f"audit.{form}")
    found = {
        (r["finding"], r["player"]): r for r in json.loads(Path("audit.json").read_text())["audit"]
    }

    def cells(finding, player, *names):
        return [found[finding, player][name] for name in names]

    assert cells("tournament", None, "tournament", "games", "left_out") == ["Open", 1, 7]
    assert cells("player", "Ada Dov", "games", "left_out") == [1, 1]
    assert cells("left_out", "Ada Dov – Ben Ott", "line", "detail") == [8, "forfeit"]
    assert cells("rating_differs", "Cyd Lune", "in_report", "on_list") == ["2150", "2200"]
    assert cells("id_differs", "Ada Dov", "in_report", "on_list") == [None, "1001"]
    assert cells("first_rating", "New One", "on_list") == ["1800"]
    assert cells("first_rating_pending", "New Two", "games") == [1]
    assert "Cyd Lune 2150 2200" in " ".join(Path("audit.txt").read_text("utf-8").split())
    with Path("audit.csv").open(encoding="utf-8-sig") as file:
        assert {row["finding"] for row in csv.DictReader(file)} == {each for each, _ in found}


def test_fides_own_list_gives_ratings_and_what_its_k_proves():
    players = [
        invented_list.listed(900002, "Once 2400", standard=(2350, 10)),
        invented_list.listed(900003, "Once 2300", standard=(2250, 20), birthday=2012),
        invented_list.listed(900004, "Newcomer", standard=(1700, 40)),
    ]
    write("list_mar26.txt", "".join(invented_list.as_txt(players, "standard")))
    write("games.csv", "white_id,black_id,result,date", "900002,900003,1-0,2026-03-10")
    answer = rate("games.csv", "--players", "list_mar26.txt")
    assert column(answer, "change") == {"Once 2400": 4, "Once 2300": -7, "Newcomer": 0}
    assert column(answer, "k") == {"Once 2400": 10, "Once 2300": 20, "Newcomer": 40}
    assert "games_played_unknown" in codes(answer)


@needs_shared
@pytest.mark.parametrize("path", sorted(DATA.glob("trf/*")), ids=lambda path: path.name)
def test_real_reports_give_what_event_gives(path):
    event = rate_event(path)
    rated = rate_list({"games": [Source.from_path(path)], "system": event.system})
    changes = {row["player"]: row["change"] for row in named_rows(rated.players)}
    wanted = {each.name: each.change for each in event.players if each.rating and each.rated_games}
    assert {name: changes[name] for name in wanted} == wanted
    assert rated.games_rated == event.counts.rated


@needs_shared
def test_a_real_open_gives_37_first_ratings():
    answer = rate(DATA / "trf/karl-mala-2005.trf", "--date", "2026-11-05")
    assert (
        sum(bool(r["rating"] and not r["previous_rating"]) for r in answer["list"].values()) == 37
    )
