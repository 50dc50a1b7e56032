"""Whole events and lists under the DWZ."""

import csv
import json

import pytest

from elocalc import rate_event
from tests.club.officer import Officer
from tests.doors import run, run_json
from tests.dwz import published
from tests.event.arbiter import Arbiter
from tests.event.support import by_name


def column(answer, name, players):
    found = by_name(answer, name)
    return {who: found[f"Player {who}"] for who in players}


def test_the_regulations_example(tmp_path):
    games, players = published.write(tmp_path)
    answer = run_json("event", games, "--players", players, "--system", "dwz")
    assert column(answer, "new_rating", published.FIRST) == published.FIRST
    assert column(answer, "performance", published.RATED) == published.PERFORMANCE
    assert column(answer, "k", published.RATED) == published.K
    assert column(answer, "change", published.RATED) == published.CHANGE
    # The example rounds each game to three places, and the federation's own program does not.
    expected = {who: round(e, 3) for who, e in column(answer, "expected", published.RATED).items()}
    assert expected == pytest.approx(published.EXPECTED, abs=0.0011)
    assert {who for who in expected if expected[who] != published.EXPECTED[who]} == set("CDGH")

    report = rate_event(games, players=players, system="dwz")
    steps = {each.name[-1]: each.working[0].data for each in report.players if each.rating is None}
    assert {who: data["start"] for who, data in steps.items()} == published.START
    assert {who: data["refined"] for who, data in steps.items()} == published.REFINED


def write(path, heading, *lines):
    path.write_text("\n".join([heading, *lines]))
    return path


def new_list(out, players, *files):
    result = run("rate", *files, "--players", players, "--system", "dwz", "--out", out)
    assert result.exit_code == 0, result.output
    rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
    return {row["player"]: (row["rating"], row["index"], row.get("stored", "")) for row in rows}


GAMES = "event,date,round,white,black,result"
EVENTS = [  # in the order of their last days
    ["Spring,2026-05-02,1,Ada,Ben,1/2-1/2", "Spring,2026-05-03,2,Nils,Ada,1/2-1/2"],
    ["Summer,2026-06-06,1,Ben,Cyd,1/2-1/2", "Summer,2026-06-08,2,Nils,Ben,1/2-1/2"],
    [
        "League,2026-03-01,1,Ada,Cyd,1-0",
        "League,2026-04-12,2,Nils,Cyd,1/2-1/2",
        "League,2026-07-05,3,Nils,Ben,1/2-1/2",
    ],
    ["Autumn,2026-09-05,1,Nils,Ben,1/2-1/2", "Autumn,2026-09-06,2,Olga,Nils,1-0"],
]


@pytest.fixture
def club(tmp_path):
    rows = ["Ada,1366,20,1980", "Ben,1366,3,1980", "Cyd,1366,20,1980", "Nils,,,", "Olga,,,"]
    players = write(tmp_path / "start.csv", "player,rating,index,born", *rows)
    return players, [write(tmp_path / f"{n}.csv", GAMES, *each) for n, each in enumerate(EVENTS)]


def test_a_list_carries_the_index_stored_games_and_the_conversion(tmp_path, club):
    players, files = club
    # The league is one event, after the conversion: 28 × 0.5 either way. Nils has five draws
    # against 1634 and so 1663, which only the games of that last event count against.
    assert new_list(tmp_path / "out.csv", players, *files) == {
        "Ada": ("1648", "23", ""),
        "Ben": ("1636", "7", ""),
        "Cyd": ("1620", "23", ""),
        "Nils": ("1663", "1", ""),
        "Olga": ("", "", "1663:1:2026-09-06"),
    }


def test_a_lists_change_leaves_the_conversion_out(tmp_path, club):
    players, files = club
    new_list(tmp_path / "may.csv", players, files[0])
    games = write(tmp_path / "june.csv", GAMES, "June,2026-06-20,1,Ada,Cyd,0-1")
    files = "--players", tmp_path / "may.csv", "--out", tmp_path / "june.json"
    answer = run_json("rate", games, *files, "--system", "dwz")
    rows = json.loads((tmp_path / "june.json").read_text())["players"]
    changes = {each["player"]: each["change"] for each in rows}
    assert (changes["Ada"], changes["Ben"], changes["Cyd"]) == (-14, 0, 14)
    codes = {each["code"] for each in answer["notes"]}
    assert codes & {"converted", "conversion_assumed"} == {"converted"}


def test_a_new_club_is_asked_whether_it_is_rated_by_its_members_dwz():
    officer, members = Officer(), b"Name;DWZ\nAnke;1700-20\nBernd;1700-3"
    assert 'name="system"' in officer.drop(members, action="")
    officer.drop(members, system="dwz")
    officer.type("2026-09-20", ("Anke", "Bernd", "1-0"))
    assert officer.ratings == {"Anke": "1714", "Bernd": "1678"}


def test_the_event_page_asks_which_of_two_ratings_is_meant():
    arbiter = Arbiter()
    arbiter.give("Nr;Name;Elo;DWZ;1;2\n1;Ada;1700;1887-44;x;1\n2;Ben;1554;1600-3;0;x\n")
    assert 'value="answer:system=dwz"' in arbiter.post().body.decode()


def test_a_listed_index_waits_for_the_rating_in_a_file(tmp_path):
    players = write(tmp_path / "start.csv", "player,rating,index", "Ada,,3", "Ben,1700,20")
    heading = "date,white,white_rating,black,result"
    games = write(tmp_path / "games.csv", heading, "2026-10-03,Ada,1700,Ben,1-0")
    assert new_list(tmp_path / "out.csv", players, games)["Ada"] == ("1722", "4", "")


def test_a_correction_may_have_an_index(tmp_path):
    games, players = published.write(tmp_path)
    fixed = [{"player": "Player C", "rating": "2000-3"}]
    report = rate_event(games, players=players, system="dwz", corrections=fixed)
    assert next(each.k for each in report.players if each.name == "Player C") == 41


def test_a_club_that_turns_to_the_dwz_still_has_each_index():
    officer = Officer()
    heading = "Datum,Weiss,DWZ Weiss,Schwarz,DWZ Schwarz,Ergebnis"
    officer.drop(f"{heading}\n2026-10-03,Anke,1700-20,Bernd,1700-3,1-0".encode())
    officer.settings(system="dwz")
    assert officer.ratings == {"Anke": "1714", "Bernd": "1678"}


def test_chained_runs_equal_one_long_run(tmp_path, club):
    players, files = club
    whole = new_list(tmp_path / "whole.csv", players, *files)
    for number, each in enumerate(files):
        chained = new_list(tmp_path / f"after-{number}.csv", players, each)
        players = tmp_path / f"after-{number}.csv"
    assert chained == whole


@pytest.mark.parametrize("since", [0, 1, 2])
def test_a_league_that_was_rated_half_way_is_not_counted_twice(tmp_path, club, since):
    players, files = club
    half = write(tmp_path / "half.csv", GAMES, *EVENTS[2][:2])
    new_list(tmp_path / "list.csv", players, half)
    for day in ("2026-05-02", "2026-05-09")[:since]:
        games = [f"Cup,{day},1,Ada,Nils,1-0", f"Cup,{day},1,Ben,Cyd,1-0"]
        cup = write(tmp_path / "cup.csv", GAMES, *games)
        (tmp_path / "list.csv").rename(tmp_path / "last.csv")
        new_list(tmp_path / "list.csv", tmp_path / "last.csv", cup)
    again = "rate", files[2], "--players", tmp_path / "list.csv", "--system", "dwz"
    assert run(*again, "--out", tmp_path / "out.csv").exit_code == 2


@pytest.mark.parametrize(
    ("options", "rules"), [((), "2026-06-08"), (("--date", "2026-06-06"), "2016-08-01")]
)
def test_the_last_day_of_an_event_chooses_the_rules(club, options, rules):
    players, files = club
    answer = run_json("event", files[1], "--players", players, "--system", "dwz", *options)
    assert answer["rules"] == rules
