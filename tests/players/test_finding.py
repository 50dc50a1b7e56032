"""The search and the percentile, at every front door."""

import random
from decimal import Decimal

import pytest

from elocalc import InputError
from elocalc.players.importing import import_players
from elocalc.players.store import open_list
from elocalc.service.percentile import percentile_of
from elocalc.service.players import find_players
from tests.doors import client, codes, page, post, run, run_json, text_of, upload
from tests.invented_list import as_source, as_txt, imported, listed


def found(text, **options):
    """The last digit of each FIDE ID."""
    return [int(player.id) % 10 for player in find_players(text, **options).players]


@pytest.mark.parametrize(
    ("text", "players"),
    [
        (900003, [3]),
        (" 900003 ", [3]),
        ("90000", []),
        ("SINDRE brandvold", [1]),
        ("Brandvold,S.", [1]),
        ("jorg", [3]),
        ("Jo\N{COMBINING DIAERESIS}rg", [3]),
        ("Tíril", [5]),
        ("grünwald", [4]),
        ("Gru\N{COMBINING DIAERESIS}nwald", [4]),
        ("ohara zo", [4]),
        ("o’hara", [4]),
        ("vold", [1, 5]),
        ("brand", [2, 1, 5, 3]),  # the whole word, then beginnings by rating, then inside
        ("sindre oda", []),
        ('oda" OR "sindre', []),
        ("*", []),
        ("9" * 40, []),
    ],
)
def test_by_id_or_any_part_of_the_name(with_list, text, players):
    assert found(text) == players


def test_a_whole_word_is_not_crowded_out_by_stronger_players(folder):
    strong = [listed(10 * n, "Lindqvist, A", standard=(2000 + n, 20)) for n in range(1, 40)]
    imported(folder, [*strong, listed(7, "Lin, Bo")])
    answer = find_players("lin", limit=3)
    assert [player.id for player in answer.players] == ["7", "390", "380"]
    assert [note.code for note in answer.notes] == ["more_players"]


def test_the_search_agrees_with_a_scan_of_every_name(folder):
    rng = random.Random(5)

    def word(shortest, longest):
        return "".join(rng.choices("abc", k=rng.randint(shortest, longest)))

    names = {str(number): [word(2, 20), word(2, 6)] for number in range(1, 151)}
    imported(folder, [listed(number, ", ".join(words)) for number, words in names.items()])
    for _ in range(150):
        piece = rng.choice(list(names.values()))[0][rng.randrange(2) :][: rng.randint(1, 18)]
        typed = rng.sample([piece, word(1, 6)], rng.randint(1, 2))
        expected = {
            number
            for number, words in names.items()
            if all(any(t in w if len(t) > 3 else w.startswith(t) for w in words) for t in typed)
        }
        players = find_players(" ".join(typed), limit=200).players
        assert sorted(player.id for player in players) == sorted(expected), typed


def test_many_ids_at_once(with_list):
    ids = [*range(899_000, 900_003), "", "x1"]
    assert open_list().get_many(ids).keys() == {"900001", "900002"}


@pytest.mark.parametrize(
    ("system", "expected", "notes"),
    [
        ("fide", (2612, 10, "standard"), set()),
        ("fide-rapid", (2580, 20, "rapid"), set()),
        ("fide-blitz", (2612, None, "standard"), {"standard_rating_used"}),
    ],
)
def test_rating_and_k_are_the_chosen_pools(with_list, system, expected, notes):
    answer = run_json("players", "find", "sindre", "brand", "--system", system)
    assert answer == post("players/find", text="sindre brand", system=system).json()
    (player,) = answer["players"]
    assert (player["rating"], player["k"], player["pool"]) == expected
    assert (answer["month"], codes(answer)) == ("2026-03", notes)


def test_a_pool_that_was_not_imported_is_pointed_out(folder):
    import_players(as_source(as_txt(pool="rapid"), "rapid.txt"))
    answer = post("players/find", text="sindre").json()
    assert (answer["players"][0]["rating"], codes(answer)) == (None, {"pool_not_imported"})
    assert "unrated" not in run("players", "find", "sindre").stdout
    assert percentile_of("standard", 2000) is None


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "text"),
        ({"text": "a", "limit": 0}, "limit"),
        ({"text": "a", "system": "ecf"}, "system"),
    ],
)
def test_bad_input_names_its_field(with_list, fields, field):
    response = post("players/find", **fields)
    assert (response.status_code, response.json()["field"]) == (422, field)


def test_the_terminal_and_the_page_show_a_name_as_text(with_list):
    words = " ".join(run("players", "find", "ada").stdout.split())
    assert "Okonkwo, <b>Ada</b> 900006 NGR 1990 1890 20" in words
    assert "Mar 2026" in words
    assert "Okonkwo, <b>Ada</b>" in text_of(page("/players?text=ada"), "answer")
    assert "Nobody matches" in text_of(page("/players?text=zzz"), "answer")


def test_no_visitor_can_import_or_choose_the_folder(with_list):
    assert upload("/api/v1/players/import", {"list.txt": "".join(as_txt())}).status_code == 404
    assert post("players/find", text="oda", data_dir=str(with_list)).status_code == 422


def test_without_a_list_the_search_says_how_to_get_one(folder):
    with pytest.raises(InputError, match="elocalc players import"):
        find_players("oda")
    assert "elocalc players import" in text_of(page("/players"), "no-list")
    assert "data-list" not in client().get("/").text
    assert run_json("period", 1500, "1500:1")["percentile"] is None
    assert not folder.exists()
    imported(folder)
    assert "data-list" in client().get("/").text


# The active standard ratings are 1655, 1890, 1890 and 2612; the 2105 is inactive.
@pytest.mark.parametrize(
    ("rating", "percent", "rank"),
    [(1000, 0, 5), (1655, 0, 4), (1890, 25, 2), (1891, 75, 2), (2200, 75, 2), (3000, 100, 1)],
)
def test_the_percentile_counts_active_players_rated_lower(with_list, rating, percent, rank):
    place = percentile_of("standard", rating)
    assert (place.percent, place.rank, place.players) == (percent, rank, 4)
    assert {start: n for start, n in place.bands if n} == {1600: 1, 1800: 2, 2600: 1}
    assert rating // 100 * 100 in dict(place.bands)


def test_the_percentile_is_rounded_down(folder):
    imported(folder, [listed(n, "A", blitz=(n, 20)) for n in (1500, 1600, 1700)])
    assert percentile_of("blitz", 1650).percent == Decimal("66.6")


def test_the_calculator_places_the_new_rating(with_list):
    answer = run_json("period", 1885, "1885:1", "--k", 20)
    games = [{"opponent": 1885, "result": 1}]
    assert (
        answer["percentile"] == post("period", rating=1885, k=20, games=games).json()["percentile"]
    )
    assert answer["percentile"] == {
        "rating": 1895,
        "percent": 75,
        "rank": 2,
        "players": 4,
        "month": "2026-03",
        "month_assumed": False,
    }
    shown = text_of(page("/?system=fide-rapid&rating=1885&k=20&o1=1885&r1=1"), "answer")
    assert "1895 is higher than 50.0% of the 2 active players" in shown
    assert "at which speed" in shown
    assert post("period", system="elo", rating=1885, games=games).json()["percentile"] is None


@pytest.mark.parametrize("text", ["GM Sindre Brandvold", "IM brandvold", "gm sindre"])
def test_a_title_before_the_name_is_passed_over(with_list, text):
    assert find_players(text).players[0].id == "900001"
