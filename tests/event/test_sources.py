"""Where ratings and K come from: options, a players table, the file and FIDE's list."""

from dataclasses import replace

import pytest

from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player
from tests import invented
from tests.doors import codes, run_json
from tests.event.support import EXAMPLES, OPEN, by_name, games, note, refusal, report, written
from tests.invented_list import as_txt, imported, listed

GAME = games("2026-01-10,1,Ada Silva,2000,Ben Okoro,1900,1-0")
LIST = [
    listed(11, "Silva, Ada", title="FM", standard=(2000, 10), rapid=(1950, 20)),
    listed(12, "Okoro, Ben", birthday=2012, standard=(1900, 0)),
    listed(13, "Novak, Cy", standard=(1700, 20)),
]
ADA, BEN = Player("Silva, Ada", 2000, "11"), Player("Okoro, Ben", 1900, "12")


def trf(*players, control="5400+30"):
    event = invented.event(2, 1)
    pairings = (Pairing(0, 1, Score.WIN, 1, event.start),)
    return invented.as_trf(replace(event, players=players, pairings=pairings, time_control=control))


@pytest.fixture(scope="module")
def with_list(tmp_path_factory):
    return "--data-dir", imported(tmp_path_factory.mktemp("list"), LIST, "2026-01")


def test_k_comes_from_the_strongest_source(tmp_path, with_list):
    table = "--players", written(tmp_path, "player,rating,k\nAda Silva,2000,30\n")
    junior = trf(replace(ADA, born=2012), BEN)

    def k(text, *options):
        return by_name(report(text, *options), "k", "k_source", "k_assumed")["Silva, Ada"]

    assert k(trf(ADA, BEN)) == (20, "rating", True)
    assert k(junior) == (40, "birth_date", False)
    assert k(junior, *with_list) == (10, "list", False)
    assert k(junior, *with_list, *table) == (30, "players", False)
    assert k(junior, *with_list, *table, "--k", 15) == (15, "option", False)


def test_a_tables_facts_decide_k():
    answer = run_json("event", OPEN, "--players", EXAMPLES / "players.csv")
    k = by_name(answer, "k")
    # Once rated 2400; a junior; a newcomer.
    assert (k["Okafor, Tobenna"], k["Varga, Benedek"], k["Silva, Ana"]) == (10, 40, 40)
    assert "k_assumed" not in codes(answer)


def test_a_tables_rating_also_counts_for_the_opponent(tmp_path):
    answer = report(GAME, "--players", written(tmp_path, 'player,rating\n"SILVA, ada",1900\n'))
    assert by_name(answer, "raw_change") == {"Ada Silva": 10, "Ben Okoro": -10}
    assert "Ada Silva" in note(answer, "rating_differs")
    assert "Ben Okoro" in note(answer, "not_in_players")


def test_fides_download_serves_as_a_players_table(tmp_path):
    answer = report(GAME, "--players", written(tmp_path, "".join(as_txt(LIST)), "list.txt"))
    assert by_name(answer, "k", "id") == {"Ada Silva": (10, "11"), "Ben Okoro": (40, "12")}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("player,rating\nSomeone Else,1500\n", "None of its players is in the event"),
        ("player,rating,k\nBen Okoro,1900,20\nAda Silva,2000,999\n", "line 3"),
        ("player,rating\nAda Silva,2000.5\n", "'Ada Silva'"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, table, said):
    assert said in refusal(GAME, "--players", written(tmp_path, table))


def test_a_fact_about_one_player_needs_that_player():
    assert "Choose a player" in refusal(GAME, "--born", 2012)
    assert by_name(report(GAME, "--born", 2012, "--player", "ben"), "k") == {"Ben Okoro": 40}


def test_a_k_of_0_on_the_list_is_unknown(with_list):
    answer = report(trf(ADA, BEN), *with_list)
    assert by_name(answer, "k", "k_source")["Okoro, Ben"] == (40, "birth_date")
    assert answer["differences"] == []


def test_the_file_wins_over_the_list_and_differences_are_named(with_list):
    ada, ben = replace(ADA, rating=2100, title="IM"), replace(BEN, id="13")
    answer = report(trf(ada, ben), *with_list)
    assert by_name(answer, "rating", "expected")["Silva, Ada"] == (2100, 0.76)
    assert [tuple(each.values()) for each in answer["differences"]] == [
        ("Silva, Ada", "rating", "2100", "2000"),
        ("Silva, Ada", "title", "IM", "FM"),
        ("Okoro, Ben", "id", "13", "belongs to Novak, Cy; this name has 12"),
    ]
    assert "list_differs" in codes(answer)


def test_a_name_alone_is_trusted_only_with_the_same_rating(with_list):
    assert by_name(report(GAME, *with_list), "k_source")["Ada Silva"] == "list"
    stranger = report(GAME.replace("2000", "1500"), *with_list)
    assert by_name(stranger, "k_source", "id")["Ada Silva"] == ("rating", None)


def test_a_list_of_another_time_is_not_used(with_list):
    answer = report(trf(replace(ADA, rating=2100), BEN), *with_list, "--date", "2025-06-01")
    assert by_name(answer, "k")["Silva, Ada"] == 20
    assert answer["differences"] == []
    assert "January 2026" in note(answer, "list_not_current")


def test_the_list_fills_missing_ratings_and_standard_stands_in_for_rapid(with_list):
    text = trf(replace(ADA, rating=None), replace(BEN, rating=None), control="900+10")
    assert by_name(report(text, *with_list), "rating", "rating_source") == {
        "Silva, Ada": (1950, "list"),
        "Okoro, Ben": (1900, "seed"),
    }


def test_a_k_of_0_in_a_table_is_unknown(tmp_path):
    answer = report(GAME, "--players", written(tmp_path, "player,rating,k\nAda Silva,2000,0\n"))
    assert by_name(answer, "k", "k_assumed")["Ada Silva"] == (20, True)


def test_a_player_who_is_not_on_the_list_is_named(with_list):
    answer = report(GAME.replace("Ben Okoro", "Dan Ek"), *with_list)
    assert "Dan Ek" in note(answer, "not_on_list")
    assert "Ada" not in note(answer, "not_on_list")


def test_a_title_before_a_name_does_not_stop_a_match(tmp_path, with_list):
    titled = GAME.replace("Ada Silva", "FM Ada Silva")
    table = written(tmp_path, 'player,rating,k\n"Silva, Ada",2000,30\n')
    assert report(titled, *with_list)["players"][0]["k"] == 10
    assert report(titled, "--players", table)["players"][0]["k"] == 30


def test_a_womens_title_on_the_list_counts_for_norms(tmp_path):
    """Nine opponents at 2200 make 6 points a WIM norm, if three of them hold that title."""
    names = ["Aho", "Berg", "Cruz", "Dahl", "Endo", "Frei", "Gill", "Holm", "Ito"]
    field = [
        listed(20 + n, name, title="FM", w_title="WIM" * (n < 3), standard=(2200, 20))
        for n, name in enumerate(names)
    ]
    lines = [
        f"2026-01-{10 + n},{n + 1},Zoe,2100,{name},2200,{'1-0' if n < 6 else '0-1'},f,NOR,"
        f"{('GER', 'SWE', 'DEN')[n % 3]},FM"
        for n, name in enumerate(names)
    ]
    text = games(*lines, more=",white_sex,white_federation,black_federation,black_title")

    def norms(*options):
        return [each["title"] for each in by_name(report(text, *options), "norms")["Zoe"]]

    assert norms() == []
    assert norms("--data-dir", imported(tmp_path, field, "2026-01")) == ["WIM"]
    assert norms("--players", written(tmp_path, "".join(as_txt(field)), "list.txt")) == ["WIM"]


@pytest.mark.parametrize(("kind", "noted"), [("Swiss", False), ("Round Robin", True)])
def test_the_old_rule_for_unrated_players_in_round_robins_is_not_said_of_a_swiss(
    tmp_path, kind, noted
):
    path = tmp_path / "old.trf"
    path.write_bytes(f"092 {kind}\n".encode() + trf(ADA, Player("Okoro, Ben")))
    assert (
        "unrated_round_robin" in codes(run_json("event", path, "--date", "2005-08-01"))
    ) is noted
