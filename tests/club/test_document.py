"""The document: its first version, its limits, its backups, and its agreement with `rate`."""

import json
from datetime import date
from pathlib import Path

import pytest

from elocalc.service.club import document
from elocalc.systems.registry import SYSTEMS
from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import Officer, RefusedError, rows_of, site_by_rate, unzipped

ADA, BRUNO, CLARA, *_ = MEMBERS = names(10)
ROWS = evenings(MEMBERS, 10, 4)
DAY = date(2025, 12, 4)


@pytest.fixture
def first():
    return Officer(json.loads(Path(__file__).with_name("version-1.json").read_bytes()))


def test_version_1_opens(first):
    # K 40: an even game moves 20 points, and a draw from 1620 against 1580 costs 2.29.
    assert first.ratings == {"Cy Lind": "1700", "Ada Dov": "1618", "Ben Eck": "1582"}


def test_unknown_fields_survive_every_step(first):
    first.drop(ROWS)
    first.settings(name="Another", **{"elo.k": "10"})
    first.member(ADA, action="save", name="Ada Eck")
    first.game(-3, result="0-1")
    first.merge(Officer())
    assert json.dumps(first.club).count('"later"') == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer version"),
        ({"format": "elocalc-season"}, "not a club"),
        ({"games": [{"uid": "a"}]}, "damaged"),
        ({"members": [{"uid": "a", "name": "A", "aliases": [1]}]}, "damaged"),
        ({"settings": {"options": {"elo": 3}}}, "damaged"),
    ],
)
def test_a_flawed_document_gets_a_message(first, change, message):
    first.club |= change
    with pytest.raises(RefusedError, match=message):
        first.settings(name="Any")


@pytest.mark.parametrize(("limit", "what"), [("MOST_GAMES", "40 games"), ("MOST_MEMBERS", "10 m")])
def test_the_limits_refuse_a_file_whole(monkeypatch, limit, what):
    monkeypatch.setattr(document, limit, 9)
    with pytest.raises(RefusedError, match=f"would have {what}"):
        Officer().drop(ROWS)


def test_a_club_that_outgrows_its_bytes_is_refused(first):
    first.club["later"] = "x" * (20 * 1024**2 - 66_000)
    with pytest.raises(RefusedError, match="over 20 MB"):
        first.drop(ROWS)


def test_one_systems_setting_never_reaches_another(first):
    before = first.ratings
    first.settings(system="glicko", **{"glicko.start_rating": "1200", "elo.k": "junk"})
    assert first.ratings != before
    first.settings(system="elo")
    assert first.ratings == before
    with pytest.raises(RefusedError, match=r"^k: "):
        first.settings(**{"elo.k": "junk"})


def test_merged_backups_hold_each_game_and_member_once():
    here = Officer()
    here.drop(ROWS[:32])
    there = here.copy()
    here.game(0, result="+/-")
    here.game(1, "remove")
    here.type(ROWS[32][0], *(row[1:] for row in ROWS[32:36]), event="Typed")
    here.member(ADA, action="save", name="Ada Married")
    there.drop(ROWS)
    there.type(DAY, ("Zed Guest", ADA, "1-0"))
    for _ in range(2):
        here.merge(there)
        assert len(here.games) == len(ROWS)
        assert here.games[0][3] == "+/-"
        assert here.names == sorted([*MEMBERS[1:], "Ada Married", "Zed Guest"])
    here.drop(ROWS)
    assert len(here.games) == len(ROWS)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_site_is_what_rate_makes_of_the_same_workbook(tmp_path, system):
    listed = [("Player", "Rating"), *((name, 1500 + 40 * at) for at, name in enumerate(MEMBERS))]
    (games := tmp_path / "games.xlsx").write_bytes(workbook(Games=[HEADINGS, *ROWS]))
    (players := tmp_path / "players.csv").write_bytes(csv_of(listed[1:8], listed[0]))
    club = Officer()
    club.settings(system=system, inactive="10")
    club.drop(players.read_bytes(), players.name)
    club.drop(ROWS[:20])
    club.drop(games.read_bytes(), games.name)
    options = ("--system", system, "--since", "last", "--inactive", "10")
    assert unzipped(club.download("site")) == site_by_rate(
        tmp_path, games, "--players", players, *options
    )


@pytest.mark.parametrize("system", ["fide", "elo", "glicko2"])
def test_a_tournaments_report_gives_the_figures_of_rate(tmp_path, system):
    club, report = Officer(), Path("examples/open.trf")
    club.settings(system=system)
    club.drop(report.read_bytes(), report.name)
    site = site_by_rate(tmp_path, report, "--system", system, "--since", "last")
    assert club.ratings == {row["player"]: row["rating"] for row in rows_of(site["ratings.csv"])}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("first", ["1-0", "+/-", "not rated"])
def test_a_rating_in_the_games_dates_from_its_players_first(tmp_path, system, first):
    """Cy and Di join after FIDE's compression of March 2024, and have not been idle since 2023."""
    rows = [
        ("2023-11-05", "Ada", 1800, "Ben", 1700, "1-0"),
        ("2024-06-05", "Cy", 1600, "Di", 1600, first),
        ("2024-06-12", "Di", 1600, "Cy", 1600, "0-1"),
    ]
    headings = ("date", "white", "white_rating", "black", "black_rating", "result")
    (games := tmp_path / "games.csv").write_bytes(csv_of(rows, headings))
    club = Officer()
    club.settings(system=system)
    club.drop(games.read_bytes())
    site = site_by_rate(tmp_path, games, "--system", system, "--since", "last")
    assert club.download("csv") == site["ratings.csv"]
    if system == "fide":
        assert club.ratings["Cy"] == ("1620" if first == "1-0" else "1610")


def test_a_typed_start_rating_is_not_compressed_before_its_member_joined():
    club = Officer()
    club.settings(system="fide")
    for day, white, black in (("2023-11-05", "Ada", "Ben"), ("2024-06-05", "Cy", "Di")):
        for name in (white, black):
            club.member(name, action="save", rating="1600")
        club.type(day, (white, black, "1/2-1/2"))
    # The compression adds 0.4 × (2000 − 1600).
    assert club.ratings == {"Ada": "1760", "Ben": "1760", "Cy": "1600", "Di": "1600"}


def test_a_ladder_is_published_without_colours(tmp_path):
    (ladder := tmp_path / "ladder.csv").write_bytes(
        csv_of([row[:3] for row in ROWS], ("Date", "Winner", "Loser"))
    )
    club = Officer()
    club.drop(ladder.read_bytes())
    assert unzipped(club.download("site")) == site_by_rate(
        tmp_path, ladder, "--system", "elo", "--since", "last"
    )


def test_the_exported_tables_and_command_make_the_same_site(tmp_path, monkeypatch):
    club = Officer()
    club.drop(ROWS)
    club.settings(
        since="2025-10-01", **{"elo.k": "32", "elo.provisional": "5", "elo.period": "day"}
    )
    club.type(DAY, ("=SUM(A1)", "<b>Åsa</b>", "1-0"), (ADA, "NN", "1-0"), event="Cup")
    club.type(DAY, (BRUNO, CLARA, "-/+"), ("Total", CLARA, "0-1"), (ADA, BRUNO, "not rated"))
    club.member(ADA, action="save", name="Dov, Ada Marie", section="Juniors, Women")
    club.game(3, "remove")
    monkeypatch.chdir(tmp_path)
    assert club.site == club.site_by_its_command(tmp_path)
    assert len(club.ratings) == 13


@pytest.mark.parametrize("view", ["list", "results", "members"])
def test_a_view_keeps_names_as_text_and_draws_one_page_of_games(view):
    club = Officer()
    club.drop([*evenings(MEMBERS, 40, 5), (date(2026, 9, 3), "<i>Zed</i>", ADA, "1-0")])
    page = club.post({"view": view}).body.decode()
    assert "&lt;i&gt;Zed" in page
    assert "<i>Zed" not in page
    assert page.count('data-step="game"') == 60 * (view == "results")


@pytest.mark.parametrize("asked", [{"view": "list"}, {"view": "members"}, {"download": "site"}])
def test_half_a_character_in_a_document_is_no_crash(first, asked):
    first.club["name"] = first.club["members"][2]["name"] = "Cy \ud800"
    assert first.post(asked).status == 200
    assert first.ratings["Cy ?"] == "1700"
