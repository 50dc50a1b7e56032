"""Files read into the games in hand, and the file that restores them."""

from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.readers.source import Source
from elocalc.web.form import Form
from elocalc.web.pages.calculator import player, saving
from tests.doors import client, page, text_of, upload

CARD = "Opponent\tResult\n1600\t½\n1700\t1\n"
FIDE_PAGE = (
    "Harbour Open\nTown NOR\n2026-03-07 2026-03-08\nRc Ro w n chg K K*chg\n"
    "2115 2400 0.00 1 -0.84 10 -8.40\nRoe, Jan 2115 NOR 0.00 1 -0.84 10 -8.40\n"
)


def pgn(white, black, black_elo=2000, clock="5400+30", result="1-0", event="Club"):
    tags = {"Event": event, "Date": "2026.03.07", "White": white, "Black": black}
    tags |= {"WhiteElo": 2000, "BlackElo": black_elo, "TimeControl": clock, "Result": result}
    return (
        "".join(f'[{name} "{text}"]\n' for name, text in tags.items()) + f"\n1. e4 e5 {result}\n\n"
    )


def load(held, text, **fields):
    """The page that a script gets."""
    sent = dict(parse_qsl(held)) | {"part": "games", "action": "load"} | fields
    return page(upload("/", {"games.txt": text}, **sent))


def held_after(shown):
    return dict(parse_qsl(shown.get_element_by_id("loaded").get("data-query")))


@pytest.mark.parametrize(("typed", "figure"), [("", "-8.40"), ("fide:k", "-16.80")])
def test_a_file_s_k_beats_one_that_was_not_typed(typed, figure):
    shown = load("rating=2400&k=20", FIDE_PAGE, typed=typed)
    assert figure in text_of(shown, "headline")
    assert ("10" in text_of(shown, "loaded")) == bool(typed)


def test_a_file_s_rating_and_k_hold_for_its_own_event_only():
    shown = load("rating=2390&k=20&o1=2390&r1=1", FIDE_PAGE)
    assert "+1.60" in text_of(shown, "headline")  # 20 × 0.5 − 10 × 0.84
    assert held_after(shown).items() >= {"k": "20", "e2.k": "10", "e2.rating": "2400"}.items()


def test_the_same_page_twice_counts_once():
    once = load("", FIDE_PAGE).get_element_by_id("loaded").get("data-query")
    assert "-8.40" in text_of(load(once, FIDE_PAGE), "headline")


@pytest.mark.parametrize(
    ("held", "score"),
    [
        ("o1=1600&r1=0.5&title1=FM", "1.5 / 2"),
        ("o1=1600&r1=0.5&o2=1700", "1.5 / 2"),
        ("o1=1600&r1=0.5&o2=1700&r2=1&o3=1800&r3=1", "2.5 / 3"),
        ("o1=1600&r1=0", "1.5 / 3"),  # another game against the same rating
        ("o1=1700&r1=1", "2.5 / 3"),
    ],
)
def test_a_card_that_has_grown_updates_its_games(held, score):
    shown = load(f"rating=1500&{held}", CARD)
    assert score in text_of(shown, "headline")
    assert held_after(shown).items() >= dict(parse_qsl(held)).items()


def test_the_next_round_joins_its_event_and_a_corrected_result_replaces_the_old():
    held = ""
    for black, result in (("Bo Coe", "1-0"), ("Al Poe", "1-0"), ("Bo Coe", "0-1")):
        shown = load(held, pgn("Jane Doe", black, result=result), player="Jane")
        held = shown.get_element_by_id("loaded").get("data-query")
    assert "1 / 2" in text_of(shown, "headline")
    assert "e2." not in held


@pytest.mark.parametrize(
    ("system", "clock", "read_as"),
    [("fide", "900+10", "fide-rapid"), ("fide-blitz", "5400+30", "fide"), ("elo", "900+10", "elo")],
)
def test_the_time_control_chooses_among_fide_s_systems(system, clock, read_as):
    game = pgn("Jane Doe", "Bo Coe", clock=clock)
    held = held_after(load(f"system={system}&k=10", game, player="Jane"))
    assert (held["system"], "k" in held) == (read_as, system == read_as)


def test_rapid_games_do_not_join_standard_ones():
    game = pgn("Jane Doe", "Bo Coe", clock="900+10")
    shown = load("rating=2000&o1=2000&r1=1", game, player="Jane")
    assert "FIDE Rapid" in text_of(shown, "file-error")
    assert "+10.00" in text_of(shown, "headline")


NAMES = st.sampled_from(["rating", "k", "born", "elo:k", "o1", "r1", "title3", "e2.k", "e2.o2"])
FORMS = st.lists(st.tuples(NAMES, st.text(max_size=4))).map(Form.from_params)


@given(FORMS)
def test_a_saved_file_holds_the_whole_form(form):
    again = saving.restored([Source.from_upload("saved.json", saving.saved(form))])
    assert list(again.params()) == list(form.params())


@given(FORMS, st.lists(st.sampled_from(["fide", "elo", "ecf"])))
def test_a_round_of_the_systems_changes_nothing(form, systems):
    before = dict(form.params())
    for old, new in zip(["fide", *systems], [*systems, "fide"], strict=True):
        player.change_system(form, old, new)
    assert {**dict(form.params()), "system": ""} == {**before, "system": ""}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 2', "newer version"),
        ('"1500"', "[1500]", "damaged"),
        ("}", "", "damaged"),
    ],
)
def test_a_saved_file_that_cannot_be_opened_leaves_the_games(old, new, said):
    saved = client().get("/?rating=1500&o1=1600&r1=1&export=games").text
    shown = load("rating=2000&o1=2000&r1=1", saved.replace(old, new))
    assert said in text_of(shown, "file-error")
    assert "+10.00" in text_of(shown, "headline")
