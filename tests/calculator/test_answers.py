"""What the calculator answers to slips. Figures are worked from FIDE's table 8.1.2."""

import pytest

from elocalc import Game, InputError, initial_rating
from tests.calculator.support import drawn
from tests.doors import codes, page, run_json, text_of

FOUR = "o3=1600&r3=0&o4=1650&r4=0.5&o5=1580&r5=1&o6=1700&r6=0"


def marked(shown):
    return {each.get("id") for each in shown.xpath("//*[@aria-invalid]")}


@pytest.mark.parametrize(("first", "second"), [(1150, 1100), (0, 1399)])
def test_a_first_rating_waits_at_each_impossible_opponent(first, second):
    shown = drawn(f"o1={first}&r1=1&o2={second}&r2=1&{FOUR}", "initial")
    assert (marked(shown), shown.find_class("value")) == ({"o1", "o2"}, [])
    assert "unrated" in text_of(shown, "o2-error")
    mended = drawn(f"o1=unrated&r1=1&o2=1400&r2=1&{FOUR}", "initial")
    assert "1647" in text_of(mended, "headline")  # 3.5 / 7 against (7930 + 3600) ÷ 7


def test_the_floor_is_that_of_the_games_day_and_the_library_has_it_too():
    games = [Game(1150, 0.5)] * 5
    assert initial_rating(games, on="2023-06-10").rating == 1150
    with pytest.raises(InputError) as refusal:
        initial_rating(games, on="2024-06-10")
    assert refusal.value.field == "games[0].opponent"


@pytest.mark.parametrize("k", ["k=2", "k=200", "e1.k=200"])
def test_a_k_that_fide_does_not_have_is_marked(k):
    shown = drawn(f"rating=1500&{k}&o1=1600&r1=1")
    assert "doubtful" in shown.get_element_by_id(f"{k.partition('=')[0]}-error").classes
    assert "check: K" in text_of(shown, "headline")


@pytest.mark.parametrize(
    ("options", "games", "is_doubted"),
    [
        ("--k 200", 1, True),
        ("--k 38", 18, False),
        ("--k 7", 100, False),
        ("--k 2 --system elo", 1, False),
    ],
)
def test_a_command_doubts_the_same_k(options, games, is_doubted):
    answer = run_json("period", 1500, *["1500:0.5"] * games, *options.split())
    assert ("k_doubtful" in codes(answer)) == is_doubted


@pytest.mark.parametrize(("use", "figure"), [("", "1850"), ("&use=average", "2266")])
def test_games_beat_an_average_unless_it_is_chosen(use, figure):
    query = f"average_opponent=2100&score=6.5/9&o1=1800&r1=1&o2=1900&r2=0{use}"
    assert drawn(query, "performance").find_class("value")[0].text == figure


def test_the_next_game_shows_its_own_worth():
    shown = drawn("rating=1500&k=20&o1=1900&r1=1&o2=1900&r2=1&o3=1500")
    (loss,) = shown.xpath("//p[@class='also']/span[starts-with(., 'Lose the next')]/b")
    assert (loss.text, loss.get("class")) == ("-10.00", "loss")


def test_a_plans_games_to_come_are_in_no_fold():
    (control,) = page("/plan").xpath("//form//*[@id='remaining']")
    assert not control.xpath("ancestor::details")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("rating=1500&o1=1700&r1=1", "You gain 15 points: 1515"),  # 20 × 0.76
        ("rating=1500&o1=1700&r1=0", "You lose 5 points: 1495"),
        ("rating=1500&o1=1500&r1=0.5", "Your rating stays at 1500"),
        ("rating=2400&o1=2000&r1=1", "You gain 1 point: 2401"),  # 10 × 0.08
        ("system=elo&rating=1500&k=20&o1=1700&r1=1", "You gain 15.2 points: 1515.2"),
        ("system=uschess&rating=unrated&o1=1500&r1=1&o2=1400&r2=0", "Your rating comes to 1450"),
    ],
)
def test_the_answer_is_one_sentence(link, said):
    assert page(f"/?{link}").find_class("verdict")[0].text == said


def test_one_tap_sets_k_and_a_second_takes_it_back():
    def tap(shown, k):
        return page(shown.get_element_by_id(f"k-{k}").get("href").removeprefix("."))

    adult = page("/?rating=1500&o1=1700&r1=1")
    junior = tap(adult, 40)
    assert "30 points: 1530" in text_of(junior, "headline")
    assert "8 points: 1508" in text_of(tap(junior, 10), "headline")
    assert "15 points: 1515" in text_of(tap(junior, 40), "headline")


@pytest.mark.parametrize(
    "known", ["k=20", "born=1980&games_played=90", "born=2015", "rating=2450", "system=elo"]
)
def test_k_is_not_asked_once_it_is_known(known):
    assert not text_of(page(f"/?rating=1500&o1=1700&r1=1&date=2026-05-01&{known}"), "k-question")


@pytest.mark.parametrize(
    ("rating", "opponent", "marked"), [(1200, 1400, "rating"), (1400, 1200, "o1")]
)
def test_a_rating_that_cannot_be_fides_offers_plain_elo(rating, opponent, marked):
    link = f"/?rating={rating}&o1={opponent}&r1=1"
    (offer,) = page(link).xpath(f"//form//*[@id='{marked}-error']/a/@href")
    fields = page(offer.removeprefix(".")).get_element_by_id("form").fields
    assert (fields["system"], fields["rating"], fields["o1"]) == ("elo", str(rating), str(opponent))
    assert not text_of(page(f"{link}&date=2023-05-01"), f"{marked}-error")  # the floor was 1000
