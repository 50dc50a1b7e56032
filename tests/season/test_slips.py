"""A season that is written by hand: slips are named, and any editor's file is read."""

import json

import pytest

from elocalc import InputError, rate_season
from tests.doors import run, run_json
from tests.player.support import bring, from_file
from tests.season.support import event, listed, rating, season, version_1

START = listed("2026-09", 2000, k=20)
WIN = {"opponent": 2000, "result": "win"}


def said(code, *rows, **player):
    notes = rate_season(season(*rows, **player), on="2026-09-20").notes
    return [note for note in notes if note.code == code]


@pytest.mark.parametrize(
    ("document", "place", "meant"),
    [
        ({"events": [event("2026-09-05", WIN, sytems="fide-rapid")]}, "Event 1", "systems"),
        ({"events": [event("2026-09-05", WIN, end_date="2026-10-01")]}, "Event 1", "end"),
        ({"events": [{"date": "2026-09-05", "game": [WIN]}]}, "Event 1", "games"),
        ({"events": [event("2026-09-05", {"elo": 2000})]}, "Event 1, Game 1", "opponent"),
        ({"events": [event("2026-09-05", {"opponent": 2000, "score": 1})]}, "Event 1", "result"),
        ({"events": [event("2026-09-05", WIN | {"color": "b"})]}, "Event 1, Game 1", "colour"),
        ({"published": [{"list": "2026-09", "elo": 2000}]}, "Published", "rating"),
        ({"published": [{"list": "2026-09", "rating": 2000, "K": 40}]}, "Published", "k"),
        ({"birth_year": 2011}, "'birth_year'", "born"),
        ({"target": {"fide": 2100}}, "'target'", "targets"),
    ],
)
def test_a_likely_slip_in_a_fields_name_comes_first_in_the_notes(document, place, meant):
    whole = season() | {"players": [{"published": [START], **document}]}
    note = rate_season(whole, on="2026-09-20").notes[0]
    assert (note.code, note.data["meant"]) == ("field_doubtful", meant)
    assert note.text.startswith(place)


def test_a_fault_names_the_slip_that_caused_it():
    with pytest.raises(InputError, match=r"'elo' is not read\. If it means 'opponent'"):
        rating("2026-09-20", START, event("2026-09-05", {"elo": 2000, "result": "win"}))


def test_other_fields_are_named_once_and_move_nothing():
    answer = rate_season(version_1(), player="Ada", on="2026-12-20")
    (note,) = (each for each in answer.notes if each.code.startswith("field"))
    assert note.data["fields"] == ("colour", "hotel", "opening")


def test_what_the_page_brings_in_has_no_slip():
    for name, who in (("my-games.csv", None), ("open.trf", "90000101")):
        new = from_file(f"examples/{name}", player=who)
        notes = rate_season(season() | {"players": [bring({}, new)]}).notes
        assert not {"field_doubtful", "fields_ignored", "date_doubtful"} & {n.code for n in notes}


@pytest.mark.parametrize(
    ("played", "text"),
    [
        (event("2026-09-05", WIN, end="2027-09-06"), "wait for the list of 2027-10"),
        (event("2026-09-05", WIN, end="2026-10-06"), "wait for the list of 2026-11"),
        (event("2026-09-05", WIN | {"date": "2026-09-05"}, end="2027-09-06"), "Check the years"),
        (event("2026-09-05", WIN | {"date": "2025-09-06"}), "a game on 2025-09-06"),
        (event("2026-09-05", WIN | {"date": "2026-10-06"}, end="2026-09-06"), "on 2026-10-06"),
        (event("2026-09-05", WIN, list="2027-10"), "the list of 2027-10"),
        (event("2026-09-05", WIN | {"date": "2026-09-12"}, end="2027-05-30"), None),  # a league
        (event("2026-09-28", WIN, end="2026-10-04", list="2026-12"), None),
    ],
)
def test_a_date_that_looks_like_a_slip(played, text):
    notes = said("date_doubtful", START, played)
    assert [text in note.text for note in notes] == [True] * bool(text)


@pytest.mark.parametrize(
    ("result", "colour", "live"),
    [
        ("0-1", "black", 2010),
        ("0-1", "white", 1990),
        ("1–0", "W", 2010),
        ("1:0", "b", 1990),
        ("1", "black", 2010),
        ("-/+", "black", 2000),
    ],
)
def test_both_sides_result_is_read_by_the_games_colour(result, colour, live):
    game = {"opponent": 2000, "result": result, "colour": colour}
    assert rating("2026-09-20", START, event("2026-09-05", game)).live == live


def test_both_sides_result_without_a_colour_asks_for_one():
    with pytest.raises(InputError, match="give the game's colour"):
        rating("2026-09-20", START, event("2026-09-05", "2000:0-1"))


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ('[\n{"name": "Ada"},\n\n]}', "line 3: A comma stands before the closing ]"),
        ('[\n{"name": "Ada",\n}]}', "line 3: A comma stands before the closing }"),
        ('[\n{"name": "Ada"\n"born": 2011}]}', "line 4: This is not JSON from column 1"),
        ("[\n{“name”: “Ada”}]}", "line 3: This is not JSON from column 2"),
        ('[\n{"name": "Ada"}]', "line 3: The file ends too soon"),
        ('[{"events": [], "events": []}]}', "has 'events' twice"),
    ],
)
def test_broken_json_is_named_with_its_line(players, message):
    text = f'{{"format": "elocalc-season", "version": 1,\n"players": {players}'
    done = run("season", "-", stdin=text)
    assert done.exit_code == 2
    assert message in " ".join(done.stderr.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_editors_encoding(tmp_path, encoding):
    text = json.dumps(season(START, name="Zoë Müller"), ensure_ascii=False)
    (path := tmp_path / "season.json").write_bytes(text.encode(encoding))
    assert run_json("season", path)["player"] == "Zoë Müller"
