"""Files and pastes that join the games in hand. Changes are worked from FIDE's table 8.1.2."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.readers.source import Source
from elocalc.web.form import Form
from elocalc.web.kit.intake import PASTED
from elocalc.web.pages.calculator import player, saving
from tests.calculator.support import CARD, FIDE_PAGE, Hand, drawn, pgn
from tests.doors import client, page, run_json, text_of, upload

EXAMPLES = Path(__file__).parents[2] / "examples"
OPEN = (EXAMPLES / "open.trf").read_bytes()
SILVA = ["2094:0", "1987:0", "1912:1", "1764:0", "1655:1"]


def typed_games(games, **fields):
    rows = [dict(zip(("opponent", "result"), game.split(":"), strict=True)) for game in games]
    return Form.from_request({**fields, "games": rows}).query()


def edited(hand, change):
    form = hand.form
    change(form)
    return Hand(urlencode([*form.params()]))


def rated(hand):
    return [game for game in hand.games if game[0].isdigit() and game[-1] in "015"]


@pytest.mark.parametrize("typed", [SILVA, ["2097:0", *SILVA[1:]], SILVA[:2], SILVA[::-1]])
def test_typed_games_that_then_come_in_a_file_count_once(typed):
    hand = Hand(typed_games(typed, rating=1850)).bring(OPEN, "open.trf", player="Silva")
    assert sorted(rated(hand)) == sorted(SILVA)
    assert "1844" in hand.headline  # 2 points against PD 0.20, 0.32, 0.41, 0.62 and 0.75, at K 20


def test_the_same_line_pasted_twice_is_asked_about_and_may_be_two_wins():
    hand = Hand("rating=1700").paste("1720 1")
    assert hand.review("1720 1", PASTED).find_class("asking")
    assert hand.paste("1720 1").games == ["1720:1", "1720:1"]


def test_the_review_shows_the_rating_before_and_after():
    review = Hand("rating=1500&o1=1500&r1=1").review(CARD)
    assert [cell.text for cell in review.xpath("//table[@class='shifts']//td")] == ["1510", "1528"]


@pytest.mark.parametrize(("typed", "figure"), [([], "-8.40"), (["fide:k"], "-16.80")])
def test_a_files_k_beats_one_that_was_not_typed(typed, figure):
    assert figure in Hand("rating=2400&k=20", typed).paste(FIDE_PAGE).headline


def test_a_files_rating_and_k_hold_for_its_own_event_only():
    hand = Hand("rating=2390&k=20&o1=2390&r1=1").paste(FIDE_PAGE)
    assert "+1.60" in hand.headline  # 20 × 0.5 − 10 × 0.84
    assert hand.fields.items() >= {"k": "20", "e2.k": "10", "e2.rating": "2400"}.items()


def test_the_same_page_twice_counts_once():
    assert "-8.40" in Hand().paste(FIDE_PAGE).paste(FIDE_PAGE).headline


@pytest.mark.parametrize(
    ("held", "games"),
    [
        ("o1=1600&r1=0.5&o2=1700", ["1600:0.5", "1700:1"]),
        ("o1=1600&r1=0.5&o2=1700&r2=1&title2=FM&o3=1800&r3=1", ["1600:0.5", "1700:1", "1800:1"]),
    ],
)
def test_a_card_updates_its_games_and_drops_nothing(held, games):
    hand = Hand(f"rating=1500&elo:k=32&{held}").bring(CARD)
    assert hand.games == games
    assert hand.fields.items() >= Hand(f"elo:k=32&{held}").fields.items()


def test_the_user_overrules_the_review():
    held = "rating=1500&o1=1600&r1=0.5&o2=1700&r2=1"
    assert len(Hand(held).bring(CARD, answers={"event-0": "new"}).games) == 4
    assert len(Hand(held).bring(CARD, answers={"event-0": "0"}).games) == 2


def test_the_next_round_joins_its_event_and_a_corrected_result_replaces_the_old():
    hand = Hand()
    for black, result in (("Bo Coe", "1-0"), ("Al Poe", "1-0"), ("Bo Coe", "0-1")):
        hand.bring(pgn("Jane Doe", black, result=result), player="Jane")
    assert (hand.games, len(hand.form.events)) == (["2000:0", "2000:1"], 1)


def test_a_correction_and_a_removal_outlast_the_files_next_version():
    def correct(form):
        rows = form.events[0].rows
        rows[:] = [row for row in rows if row["opponent"] != "1655"]
        next(row for row in rows if row["opponent"] == "2094")["opponent"] = "2100"

    hand = edited(Hand().bring(OPEN, "open.trf", player="Silva"), correct)
    for _ in range(2):
        assert rated(hand.bring(OPEN, "open.trf")) == ["2100:0", *SILVA[1:4]]


def test_a_pasted_event_that_runs_into_the_next_month_moves_to_the_next_list():
    first = pgn("Jane Doe", "Bo Coe", day="2025.12.30")
    hand = Hand().paste(first, player="Jane")
    assert hand.fields["e1.list"] == "2026-01"
    hand.paste(first + pgn("Jane Doe", "Al Poe", day="2026.01.02"))
    assert (hand.fields["e1.list"], len(hand.games)) == ("2026-02", 2)


def test_the_date_of_a_file_is_not_given_to_games_that_come_later():
    hand = Hand().bring(OPEN, "open.trf", player="Silva").paste("2301 1\n2302 0")
    assert (hand.fields["e1.date"], {"date", "e2.date"} & hand.fields.keys()) == (
        "2026-01-10",
        set(),
    )


@pytest.mark.parametrize("held", ["", "rating=1802", "rating=1823"])
def test_one_file_gives_the_figure_of_history_and_twice_the_same(held):
    file = EXAMPLES / "my-games.csv"
    hand = Hand(held, ["fide:rating"] if held == "rating=1823" else [])
    for _ in range(2):
        hand.bring(file.read_bytes(), file.name)
        assert ": 1802" in hand.headline
        assert len(hand.games) == 45
    assert run_json("history", file)["new_rating"] == 1802
    assert "October 2024" in text_of(drawn(hand.query), "offer")


def test_files_of_two_months_are_rated_list_by_list_in_either_order():
    header = "date,own_rating,opponent_rating,result\n"
    files = {
        "a.csv": f"{header}2026-01-10,1800,1800,1\n",
        "b.csv": f"{header}2026-03-10,1810,1810,1\n",
    }
    for names in (["a.csv", "b.csv"], ["b.csv", "a.csv"]):
        hand = Hand()
        for name in names:
            hand.bring(files[name], name)
        assert ": 1820" in hand.headline


def test_a_league_that_was_typed_whole_takes_its_files_lists():
    days = ("2026-01-10", "2026-01-24", "2026-02-07", "2026-02-21", "2026-03-07")
    league = "date,opponent,result\n" + "".join(
        f"{d},{1800 + 50 * n},1\n" for n, d in enumerate(days)
    )
    games = [f"{1800 + 50 * n}:1" for n in range(5)]
    hand = Hand(typed_games(games, rating=1800)).bring(league)
    assert hand.games == games
    assert [event.fields["list"] for event in hand.form.events] == ["2026-02", "2026-03", "2026-04"]


def test_a_league_with_one_rating_gives_the_same_figure_when_it_comes_again():
    league = "".join(pgn("Jane Doe", f"Bo Coe{'s' * n}", day=f"2026.0{n}.07") for n in (1, 3, 5))
    hand = Hand().bring(league, player="Jane")
    once = hand.headline
    assert hand.bring(league, player="Jane").headline == once
    assert "e1.rating" not in hand.fields


def test_a_sites_export_gives_its_own_last_rating_and_no_games():
    tags = '[Site "https://lichess.org/abcdefgh"]\n[WhiteRatingDiff "+37"]\n[Date'
    game = pgn("Jane Doe", "Bo Coe", clock="180+0").replace("[Date", tags)
    export = game.replace("Club", "Rated Blitz game")
    review = Hand().review(export, player="Jane")
    assert "2037" in text_of(review, "review-export")
    assert review.get_element_by_id("review-history") is not None
    hand = Hand("rating=1500&o1=1600&r1=1").bring(export, player="Jane")
    assert hand.fields == {"system": "lichess", "rating": "2037", "fide:rating": "1500"}
    assert hand.apart == "own"  # so the typed game is kept


@pytest.mark.parametrize(
    ("system", "clock", "read_as"),
    [("fide", "900+10", "fide-rapid"), ("fide-blitz", "5400+30", "fide"), ("elo", "900+10", "elo")],
)
def test_the_time_control_chooses_among_fides_systems(system, clock, read_as):
    hand = Hand(f"system={system}&k=10").bring(
        pgn("Jane Doe", "Bo Coe", clock=clock), player="Jane"
    )
    assert (hand.fields["system"], "k" in hand.fields) == (read_as, system == read_as)


def test_rapid_games_open_apart_from_standard_ones():
    hand = Hand("rating=1900&born=2011&o1=1950&r1=1")
    hand.bring(pgn("Jane Doe", "Bo Coe", clock="900+10"), player="Jane")
    assert (hand.apart, hand.games) == ("own", ["2000:1"])
    assert hand.fields.items() >= {"fide:rating": "1900", "born": "2011"}.items()


@pytest.mark.parametrize(
    ("held", "apart"),
    [("applicant=Ada+Dov&rating=1850", "other"), ("rating=2300", "other"), ("rating=1860", "")],
)
def test_a_file_that_may_be_anothers_is_asked_about_and_takes_no_fact_of_the_player(held, apart):
    hand = Hand(f"{held}&k=40")
    assert hand.review(OPEN, player="Silva").get_element_by_id("review-whose") is not None
    hand.bring(OPEN, player="Silva")
    assert (hand.apart, "k" in hand.fields) == (apart, not apart)
    assert not Hand(held).bring(OPEN, player="Silva", answers={"whose": "own"}).apart


def test_a_tournaments_file_asks_whose_games_unless_the_player_has_a_name():
    assert Hand().review(OPEN).xpath("//select[@name='player']/option[@value='90000107']")
    assert rated(Hand("applicant=Ana+Silva").bring(OPEN)) == SILVA


def test_without_scripts_the_review_stands_in_the_form_and_carries_the_file():
    held = Hand(typed_games(SILVA[:3], rating=1850)).fields
    shown = page(upload("/", {"open.trf": OPEN}, **held, player="90000107"))
    assert "1 / 3" in text_of(shown, "headline")
    sent = dict(shown.get_element_by_id("form").form_values()) | {"action": "apply"}
    del sent["review.event-0"]  # the likelier answer has no value
    assert "2 / 5" in text_of(page(upload("/", {}, **sent)), "headline")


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
def test_a_saved_file_that_cannot_be_opened_says_why(old, new, said):
    saved = client().get("/?rating=1500&o1=1600&r1=1&export=games").text
    review = Hand("rating=2000&o1=2000&r1=1").review(saved.replace(old, new))
    assert said in text_of(review, "intake-fault")
