"""The games that are ignored, and what is needed with rounds to play."""

from dataclasses import replace
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc import Game
from elocalc.analysis.norms import title_norms
from tests.analysis.norms.support import OWN, REQUIRED, brute_force, games_of, norm, scoring


@st.composite
def events(draw, least=9, most=13):
    """Near a norm's boundaries: the weak opponents are often those that the mix needs."""
    rng = draw(st.randoms(use_true_random=True))
    level = rng.choice([2100, 2250, 2300, 2450])
    flags = rng.choice([[OWN] * 4 + ["IND"] * 3, ["IND"] * 6, [OWN, "FRA"]])
    titles = rng.choice([["GM"] * 2, ["GM", "IM"], ["WIM", "WGM", "IM"]])
    flags, titles = [*flags, "GER", "FID"], [*titles, "", "CM", "FM"]
    games = []
    for _ in range(rng.randint(least, most)):
        weak = rng.random() < 0.25
        rating = (
            rng.choice([None, level - rng.randrange(500)]) if weak else level + rng.randrange(250)
        )
        result = "1" if weak else rng.choice(["1", "1", "0.5", "0.5", "0"])
        games.append(Game(rating, result, federation=rng.choice(flags), title=rng.choice(titles)))
    return games


@settings(max_examples=200)
@given(events(), st.sampled_from(["swiss"] * 3 + ["round-robin", "double-round-robin"]), st.data())
def test_it_agrees_with_trying_every_omission(games, kind, data):
    kind = "swiss" if kind == "double-round-robin" and len(games) < 10 else kind
    games = [replace(game, name=f"Rival {place}") for place, game in enumerate(games)]
    if kind == "double-round-robin":
        games = [replace(games[place // 2], result=g.result) for place, g in enumerate(games)]
    exemption = data.draw(st.sampled_from(["", "", "", "zonal"]))
    norms = title_norms(games, federation=OWN, kind=kind, exemption=exemption).norms
    for title, found in norms.items():
        made = (found.games, found.performance) if found.achieved else None
        assert made == brute_force(games, title, kind, bool(exemption))
        if made:
            kept = [games[place] for place in found.counted]
            assert brute_force(kept, title, kind, bool(exemption)) == made
            assert len(found.omitted) == len(games) - len(kept)


def test_a_win_is_ignored_and_named():
    games = games_of([1900, 1900], "11") + scoring(5, [2360] * 8)
    found = norm(games, "IM")
    assert (found.achieved, found.average_opponent, found.performance) == (True, 2326, 2451)
    assert [reason for _, reason in found.omitted] == ["win_ignored"]
    assert "is ignored" in found.summary
    assert norm(games).performance == 2447  # nothing is ignored for a norm that is missed anyway


def test_the_weakest_win_stays_where_the_mix_needs_it():
    strong = scoring(4.5, [2560] * 8, federations=[OWN, "IND"])
    weak = games_of([1500, 1900], "11", federations=["GER", "IND"])
    found = norm(weak + strong)
    assert (found.achieved, found.omitted) == (True, ((1, "win_ignored"),))


def test_later_rounds_are_ignored_unless_the_pairings_are_predetermined():
    games = scoring(4.5, [2600] * 9) + games_of([2600] * 2, "00")
    assert norm(games).omitted == ((9, "after_norm"), (10, "after_norm"))
    assert not norm(games, kind="round-robin").achieved


def test_a_round_robin_must_permit_a_norm_as_a_whole():
    games = scoring(4.5, [2600] * 9, titles=["GM"] * 3 + ["FM"] * 6)
    games += games_of([2000], "1", titles=[""])
    assert norm(games).achieved
    assert not norm(games, kind="round-robin").achieved


def test_thirty_wins_are_searched_without_trying_every_subset():
    # Only the weakest opponents are titled and foreign, so every shorter choice needs a search.
    games = games_of(range(2500, 2520), "1" * 20, [OWN], [""])
    games += games_of(range(2300, 2310), "1" * 10)
    found = norm(games)
    assert (found.achieved, found.games) == (True, 20)  # ten titled opponents are half of twenty


def test_the_score_needed_from_known_opponents():
    games = scoring(4.5, [2475] * 7) + games_of([2475] * 2, "??")  # the table asks for 6
    found = norm(games)
    assert (found.status, found.needed_score, found.still_needed) == ("open", 6, 1.5)
    assert found.summary == "Needs 1.5 from the last 2 games."
    assert norm(scoring(3.5, [2475] * 7) + games[7:]).status == "missed"


def test_the_opponent_needed_in_an_unpaired_round():
    titles, flags = ["GM", "GM", *["IM"] * 6], [OWN, "IND"]
    found = norm(scoring(5.5, [2480] * 8, titles=titles, federations=flags), rounds=9)
    # The table's averages are 2434, 2475 and 2520; a sum 4 short of 9 × that still rounds to it.
    # For the win, the floor of 2200 does it whoever the opponent is.
    assert [(need.score, need.opponent_rating) for need in found.needs] == [
        (1, None),
        (0.5, 9 * 2475 - 4 - 8 * 2480),
        (0, 9 * 2520 - 4 - 8 * 2480),
    ]
    assert all(each in found.needs[0].opponents for each in ("title GM", "other than IND or NOR"))
    assert found.needed_score == 6


def test_a_norm_can_be_made_before_the_last_round():
    games = scoring(4.5, [2600] * 9) + games_of([2600] * 2, "??")
    assert norm(games).achieved
    assert norm(games, kind="round-robin").still_needed == 1
    sooner = norm(scoring(4, [2600] * 8) + games_of([2600], "?"), rounds=11).needs[-1]
    assert (sooner.games, sooner.score) == (1, 0.5)


@settings(max_examples=50)
@given(events(9, 11), st.integers(1, 3), st.sampled_from(["swiss", "round-robin"]))
def test_the_score_needed_is_enough_and_out_of_reach_is_true(games, count, kind):
    def ending(results):
        last = [replace(g, result=r) for g, r in zip(games[-count:], results, strict=True)]
        return games[:-count] + last

    for title, found in title_norms(ending("?" * count), federation=OWN, kind=kind).norms.items():
        made = {
            results: bool(brute_force(ending(results), title, kind))
            for results in product([0, 0.5, 1], repeat=count)
        }
        assert any(made.values()) == (found.status != "missed")
        least = 0 if found.achieved else found.still_needed
        if least is not None:
            assert all(yes for results, yes in made.items() if sum(results) >= least)
        if count == 1 and least:
            assert not made[(float(least) - 0.5,)]


@settings(max_examples=80)
@given(events(8, 10), st.sampled_from(list(REQUIRED)))
def test_the_rating_needed_is_the_lowest_that_does(games, title):
    def made(rating, score):
        return brute_force([*games, Game(rating, score, federation="ESP", title="GM")], title)

    found = norm(games, title, rounds=len(games) + 1)
    assert bool(made(2850, 1)) == (found.status != "missed")
    for need in found.needs:
        assert made(need.opponent_rating, need.score)
        assert not (need.opponent_rating and made(need.opponent_rating - 1, need.score))


def test_the_floor_lifts_one_opponent_in_both_games_of_a_double_round_robin():
    # (8 × 2460 + 2 × 2200) ÷ 10 = 2408, and 7.5 / 10 adds 193. With one game lifted, Ra is 2388.
    games = games_of([2000, 2460, 2460, 2460, 2460], "11===") * 2
    games[2] = replace(games[2], result="1")
    check = title_norms(games, federation=OWN, kind="double-round-robin")
    found = check.norms["GM"]
    assert (found.achieved, found.games, found.performance) == (True, 10, 2601)
    assert (found.counted[0], found.counted[5]) == (2200, 2200)
    assert "floor_lifts_opponent" in {note.code for note in check.notes}
    # In a Swiss, two equal ratings are two opponents.
    assert norm(games, "IM").average_opponent == 2373


def test_two_weak_opponents_of_one_rating_are_not_both_lifted():
    games = games_of([2000, 2000, 2500, 2500, 2500], "=====", federations=["IND"]) * 2
    assert norm(games, kind="double-round-robin").average_opponent == 2340
