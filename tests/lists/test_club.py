"""A club's options: aliases, the change since a day, provisional and inactive members."""

import random
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import polars as pl
import pytest

from elocalc import InputError
from elocalc.service.rate_list import rate_list
from tests import invented
from tests.doors import codes
from tests.lists.support import HEAD, column, games, in_memory, note, rate, refusal, write

ELO = ("--system", "elo")


@pytest.fixture
def club():
    write("members.csv", "player,rating", "Jörg Müller,1500", "Ada Dov,1500")
    write("games.csv", HEAD, "J. Muller,Ada Dov,1-0,2026-01-10", "Ida Dov,Ada Dov,1-0,2026-01-17")
    return "games.csv", "--players", "members.csv", *ELO


def test_new_names_are_pointed_out_with_their_likely_matches(club):
    assert rate(*club)["near_duplicates"] == [["J. Muller", "Jörg Müller"], ["Ida Dov", "Ada Dov"]]


def test_an_alias_joins_a_name_and_one_of_itself_stays_apart(club):
    write("aliases.csv", "Alias;Player", "J. Muller;Jörg Müller", "Ida Dov;Ida Dov")
    answer = rate(*club, "--aliases", "aliases.csv")
    assert (column(answer)["Jörg Müller"], answer["listed"]) == (1510, 3)
    assert answer["near_duplicates"] == []


def test_an_alias_renames_a_listed_player_or_merges_two():
    write("members.csv", "player,rating", "Ada Dov,1700", "Bo,1700")
    write("games.csv", HEAD, "Ada Dov,Bo,1-0,2026-01-10")
    words = "games.csv", "--players", "members.csv", *ELO, "--aliases", "aliases.csv"
    write("aliases.csv", "alias,player", "Ada Dov,Ada Lind")
    assert column(rate(*words)) == {"Ada Lind": 1710, "Bo": 1690}
    write("members.csv", "player,rating", "Ada Dov,1700", "Ada Lind,1500")
    answer = rate(*words)
    assert column(answer) == {"Ada Lind": 1510, "Bo": 1490}
    assert "Ada Dov (1700) for Ada Lind" in note(answer, "rows_merged")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["name,other", "a,b"], "headings alias and player"),
        (["alias,player", "a,"], "line 2"),
        (["alias,player", "a,b", "a,c"], "line 3"),
    ],
)
def test_a_bad_table_of_aliases(lines, message, club):
    assert message in refusal(*club, "--aliases", write("aliases.csv", *lines))


@pytest.mark.parametrize("since", ["2026-01-11", "2026-01-17", "last"])
def test_since_sets_only_the_baseline(since):
    rows = games(("Al", "Bo", "1-0", "2026-01-10"), ("Al", "Cy", "1-0", "2026-01-17"))
    (_, whole), (_, recent) = in_memory(rows), in_memory(rows, since=since)
    moves = {name: (row.pop("previous_rating"), row.pop("change")) for name, row in recent.items()}
    gain = pytest.approx(20 / (1 + 10 ** (10 / 400)))
    assert (moves["Al"], moves["Bo"], moves["Cy"][0]) == ((1510, gain), (1490, 0), 1500)
    assert all(row.items() <= whole[name].items() for name, row in recent.items())


def test_since_under_fide_is_the_list_in_force_on_that_day():
    rows = games(("Al", "Bo", "1/2-1/2", "2024-01-10"), ("Al", "Bo", "1-0", "2024-05-10"))
    players = [{"player": name, "rating": 1500} for name in ("Al", "Bo", "Idle")]
    for since, before in (("2024-02-15", 1500), ("2024-05-20", 1700)):
        _, listed = in_memory(rows, players, system="fide", since=since)
        assert {row["previous_rating"] for row in listed.values()} == {before}


def test_since_cannot_reach_back_before_the_list():
    players = [{"player": "Al", "rating": 1500, "as_of": "2026-01-01"}]
    with pytest.raises(InputError, match=r"since: .* not known"):
        in_memory(games(("Al", "Bo", "1-0", "2026-01-10")), players, since="2025-12-01")


def test_inactive_members_are_told_from_list_to_list():
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-01", "Al,Cy,1-0,2026-01-02")
    write("2.csv", HEAD, "Al,Di,1-0,2026-02-01", "Bo,Al,+/-,2026-02-01")
    rate("1.csv", *ELO)
    answer = rate("2.csv", *ELO, "--players", "rated.json", "--inactive", 30)
    assert column(answer, "inactive") == {"Al": None, "Bo": "yes", "Cy": None, "Di": None}
    assert column(answer, "last_played")["Bo"] == "2026-01-01"


def test_a_member_marked_inactive_stays_so_until_they_play():
    players = [{"player": name, "rating": 1500, "inactive": "yes"} for name in ("Al", "Cy")]
    _, listed = in_memory(games(("Al", "Bo", "1-0", "2026-01-10")), players)
    assert (listed["Al"]["inactive"], listed["Cy"]["inactive"]) == (None, "yes")


def test_a_provisional_rating_is_a_performance_that_moves_nobody_else():
    rows = games(*[("New", "Al", "1-0", f"2026-01-0{day}") for day in (1, 2, 3)])
    players = [{"player": "Al", "rating": 1500}]
    _, listed = in_memory(rows[:1], players, provisional=2)
    # With the added draw, 1½ from 2 against 1500: 400 × log10(3) above.
    assert listed["New"]["rating"] == pytest.approx(1690.85, abs=0.01)
    assert (listed["New"]["provisional"], listed["Al"]["rating"]) == ("yes", 1500)
    _, listed = in_memory(rows, players, provisional=2)
    # Established at 400 × log10(5) above, where a win is worth a sixth of K.
    assert listed["New"]["rating"] == pytest.approx(1779.59 + 20 / 6, abs=0.01)
    assert listed["Al"]["rating"] == pytest.approx(1500 - 20 / 6, abs=0.01)
    assert (listed["New"]["provisional"], listed["New"]["first_games"]) == (None, None)


def test_a_strong_newcomer_is_typically_within_100_points_after_20_games():
    errors = []
    for seed in range(40):
        rng = random.Random(seed)
        members = {f"Member {n}": rng.randint(1500, 2000) for n in range(20)}
        rows = []
        for week, (name, rating) in enumerate(members.items()):
            expected = 1 / (1 + 10 ** ((rating - 2150) / 400))
            luck, half_draws = rng.random(), (1 - expected) / 2
            result = ("1-0", "1/2-1/2", "0-1")[
                (luck > expected - half_draws) + (luck > expected + half_draws)
            ]
            rows.append(("New", name, result, date(2026, 1, 6) + timedelta(7 * week)))
        players = [{"player": name, "rating": rating} for name, rating in members.items()]
        _, listed = in_memory(games(*rows), players, provisional=20)
        errors.append(abs(listed.pop("New")["rating"] - 2150))
        assert {name: row["rating"] for name, row in listed.items()} == members
    assert median(errors) < 100


def test_provisional_players_are_not_made_established_in_silence():
    rate(write("1.csv", HEAD, "Al,Bo,1-0,2026-01-01"), *ELO, "--provisional", 5)
    write("2.csv", HEAD, "Al,Bo,1-0,2026-01-08")
    assert "provisional_ended" in codes(rate("2.csv", *ELO, "--players", "rated.json"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--provisional 5", "FIDE Standard. Leave it out, or choose a system that takes it: elo"),
        ("--system elo --provisional 51", "1 to 50"),
        ("--system elo --provisional 5 --stand-in 1200", "start rating"),
        ("--system elo --scale", "choose a period"),
        ("--system uschess --period week", "period"),
        ("--inactive 0", "inactive"),
        ("--since soon", "since"),
        ("--engine fast", "engine"),
    ],
)
def test_a_bad_option_is_named(words, message):
    assert message in refusal(write("1.csv", HEAD, "Al,Bo,1-0,2026-01-01"), *words.split())


def test_a_ladder_of_winners_and_losers():
    write("ladder.csv", "Date,Winner,Loser", "2026-01-10,Al,Bo")
    assert column(rate("ladder.csv", *ELO)) == {"Al": 1510, "Bo": 1490}


def test_one_workbook_may_hold_the_members_and_the_results():
    members = [["Name", "Rating"], ["Al", 1700], ["Bo", 1700]]
    results = [["Date", "White", "Black", "Result"], ["2026-01-10", "Al", "Bo", "1-0"]]
    words = "club.xlsx", "--players", "club.xlsx", *ELO
    Path("club.xlsx").write_bytes(invented.workbook({"Results": results, "Members": members}))
    assert column(rate(*words)) == {"Al": 1710, "Bo": 1690}
    results.append(["2026-01-17", "Al", "Bo", "2-0"])
    Path("club.xlsx").write_bytes(invented.workbook({"Results": results, "Members": members}))
    assert "club.xlsx, sheet Results, line 3" in refusal(*words)


def test_games_as_parquet():
    pl.DataFrame({"white": ["Zoë"], "black": ["Bo"], "result": [1.0]}).write_parquet("games")
    assert column(rate("games", *ELO, "--encoding", "cp1252")) == {"Zoë": 1510, "Bo": 1490}


def test_a_fault_in_rows_of_data_names_its_row():
    players = [{"player": "Al", "rating": 1500, "as_of": "2026-01-05"}]
    rows = games(("Al", "Bo", "1-0", "2026-01-10"), ("Al", "Bo", "1-0", "2026-01-01"))
    with pytest.raises(InputError) as caught:
        in_memory(rows, players)
    assert caught.value.field == "games[1].date"
    with pytest.raises(InputError) as caught:
        in_memory(rows[:1], [*players, {"player": "Bo", "rating": 1500, "k": 999}])
    assert caught.value.field == "players[1].k"


def test_a_club_without_games_has_its_list():
    _, listed = in_memory([], [{"player": "Al", "rating": 1500}], since="last", inactive=30)
    assert (listed["Al"]["rating"], listed["Al"]["inactive"]) == (1500, None)


def test_progress_is_reported_to_its_end():
    told = []
    rows = games(*[("Al", "Bo", "1/2-1/2", "2026-01-10")] * 600)
    rate_list({"system": "elo", "games": rows}, progress=lambda *each: told.append(each))
    assert told == [("Reading", 0, 1), ("Rating", 500, 600), ("Rating", 600, 600)]
