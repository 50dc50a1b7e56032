"""One player's period from files. Each expected change is worked from the PD table."""

import gzip
from dataclasses import replace
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest

from elocalc import Score
from elocalc.model.tournament import Pairing, Player, Tournament
from tests import invented
from tests.doors import codes, page, run, run_json, text_of, upload

ANA, BEN, CAI = Player("Núñez, Ana", 1500), Player("Roe, Ben", 1600), Player("Roe, Cai", 1700)
CARD = "opponent;result\r\n1600;0,5\r\n1700;1\r\n"  # for 1500 at K 20: +2.80 and +15.20


def tournament(day=date(2026, 1, 10), players=(ANA, BEN, CAI), name="Open", control="5400+30"):
    pairings = (
        Pairing(0, 1, Score.DRAW, 1, day),
        Pairing(2, 0, Score.LOSS, 2, day),
        Pairing(1, 2, Score.WIN, 3, day),
    )
    return Tournament(name, players, pairings, day, day, control, None, 3)


@pytest.fixture
def saved(tmp_path):
    def save(data, name="games"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


def refusal(*words):
    result = run("period", *words)
    assert result.exit_code == 2
    return result.stderr


@pytest.mark.parametrize("kind", invented.WRITERS)
def test_every_format_gives_the_player_s_rating_date_and_games(saved, kind):
    path = saved(invented.WRITERS[kind](tournament()))
    answer = run_json("period", "--file", path, "--player", "ana nunez", "--k", 20)
    assert (answer["rating"], answer["raw_change"], answer["new_rating"]) == (1500, 18, 1518)
    assert answer["events"][0]["date"] == "2026-01-10"


def test_a_card_gives_one_answer_from_a_file_a_pipe_and_an_upload(saved):
    from_file = run_json("period", 1500, "--k", 20, "--file", saved(gzip.compress(CARD.encode())))
    piped = run_json("period", 1500, "--k", 20, "--file", "-", stdin=CARD.encode("utf-16"))
    uploaded = upload("/api/v1/period", {"card.csv": CARD}, rating="1500", k="20").json()
    assert [each["raw_change"] for each in (from_file, piped, uploaded)] == [18, 18, 18]


def test_each_files_event_keeps_its_rating_and_the_latest_holds_the_earlier_ones(saved):
    later = tournament(date(2026, 2, 2), (replace(ANA, rating=1600), BEN, CAI), "Second")
    files = [saved(invented.as_trf(later), "b"), saved(invented.as_pgn(tournament()), "a")]
    answer = run_json("period", *(f"--file={f}" for f in files), "--player", "Ana", "--k", 20)
    # From 1600: a draw with 1600 is worth nothing, and a win against 1700 is 20 × 0.64.
    assert [(e["rating"], e["raw_change"]) for e in answer["events"]] == [(1500, 18), (1600, 12.8)]
    assert answer["new_rating"] == 1613


def test_a_typed_rating_wins_over_the_file_s_with_a_note(saved):
    path = saved(invented.as_trf(tournament()))
    answer = run_json("period", 1600, "--file", path, "--player", "Ana", "--k", 20)
    assert answer["raw_change"] == 12.8
    assert "rating_differs" in codes(answer)


def test_a_file_given_twice_is_pointed_out(saved):
    path = saved(invented.as_trf(tournament()))
    answer = run_json("period", "--file", path, "--file", path, "--player", "Ana")
    assert "event_repeated" in codes(answer)


def test_time_controls_of_different_lists_never_make_one_period(saved):
    blitz = tournament(name="Blitz night", control="180+2")
    both = saved(invented.as_pgn(tournament()) + b"\n" + invented.as_pgn(blitz))
    words = ("--file", both, "--player", "Ana")
    standard = run_json("period", *words)
    assert (standard["rated_games"], "other_pool" in codes(standard)) == (2, True)
    assert run_json("period", *words, "--event", "night")["system"] == "fide-blitz"


def test_one_event_can_be_chosen_from_a_card(saved):
    path = saved("event,opponent,result\nSpring,1600,0.5\nSummer,1700,1\n")
    answer = run_json("period", 1500, "--k", 20, "--file", path, "--event", "summer")
    assert answer["raw_change"] == 15.2
    assert "It holds 1: 'Spring'; 2: 'Summer'" in refusal(1500, "--file", path, "--event", "Fall")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "several players' games"),
        (("--player", "Roe"), "fits 2 players"),
        (("--player", "Nunes, Anna"), "Did you mean 'Núñez, Ana'"),
        (("--player", "Ana", "--event", "Masters"), "not an event in the file"),
        ((1500, "1600:1", "--player", "Ana"), "Both games and a file"),
    ],
)
def test_what_is_unclear_is_asked_for(saved, words, message):
    assert message in refusal(*words, "--file", saved(invented.as_trf(tournament())))


def test_a_site_s_ratings_are_said_not_to_be_fide_s(saved):
    game = (
        '[Event "Rated blitz game"]\n[Site "https://lichess.org/abcdefgh"]\n[White "ana"]\n'
        '[Black "ben"]\n[Result "1-0"]\n[WhiteElo "1500"]\n[BlackElo "1600"]\n\n1. e4 e5 1-0\n'
    )
    assert "site_ratings" in codes(run_json("period", "--file", saved(game), "--player", "ana"))


def test_on_the_page_a_pasted_card_becomes_rows_and_a_link():
    shown = page(upload("/", {}, rating="1500", k="20", paste=CARD, action="load"))
    assert "+18.00" in text_of(shown, "headline")
    link = dict(parse_qsl(urlsplit(shown.get_element_by_id("form").get("action")).query))
    assert link == {"rating": "1500", "k": "20", "o1": "1600", "r1": "0.5", "o2": "1700", "r2": "1"}


def test_on_the_page_a_broken_paste_is_kept_with_its_message():
    text = "opponent,result\n1600,1\n1700,maybe\n"
    response = upload("/", {}, rating="1500", o1="1450", paste=text, action="load")
    shown = page(response)
    assert response.status_code == 422
    assert "line 3" in text_of(shown, "intake-fault")
    assert shown.get_element_by_id("paste").text.strip() == text.strip()
    assert shown.get_element_by_id("o1").value == "1450"
