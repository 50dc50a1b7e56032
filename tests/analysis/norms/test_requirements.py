"""Each requirement of B.01, 1.4, on both sides of its boundary."""

from decimal import Decimal

import pytest

from elocalc import Event, Game, InputError
from elocalc.analysis.norms import title_norms
from tests.analysis.norms.support import OWN, games_of, norm, scoring, unmet

# The annex's table for nine games: each score, and the lowest average for a GM norm.
NINE_GAMES = {7: 2380, 6.5: 2434, 6: 2475, 5.5: 2520, 5: 2557, 4.5: 2600, 4: 2643, 3.5: 2680}
BELOW_GM = {"GM": 0, "IM": 150, "WGM": 200, "WIM": 350}
EASY = [2600] * 9  # with 7 points, only the mix can fail


def codes(games, **options):
    return {note.code for note in title_norms(games, federation=OWN, **options).notes}


@pytest.mark.parametrize("title", BELOW_GM)
@pytest.mark.parametrize(("score", "lowest"), NINE_GAMES.items())
def test_the_score_table_at_each_boundary(title, score, lowest):
    lowest -= BELOW_GM[title]
    at, under = (norm(scoring(score, [ra] * 9), title) for ra in (lowest, lowest - 1))
    assert (at.achieved, at.needed_score) == (True, score)
    assert (under.achieved, under.needed_score) == (False, None if score == 7 else score + 0.5)
    assert not norm(scoring(score - 0.5, [lowest] * 9), title).achieved


@pytest.mark.parametrize(
    ("title", "games", "performance", "missed"),
    [
        ("GM", scoring(7, [2380] * 9), 2600, set()),
        ("GM", scoring(8, [2379] * 9), 2730, {"average"}),
        ("GM", scoring(6.5, [2490] * 9 + [2485]), 2600, set()),
        ("GM", scoring(3, [2750] * 9), 2625, {"score"}),
        ("IM", scoring(6.5, [2400] * 7 + [None] * 2), 2416, {"performance"}),
        ("GM", [*scoring(5, [2505] * 8), Game("bye")], 2600, set()),
    ],
)
def test_worked_examples(title, games, performance, missed):
    found = norm(games, title)
    assert (found.achieved, found.performance, unmet(found)) == (not missed, performance, missed)


def test_only_the_lowest_opponent_is_raised_and_unrated_counts_as_1400():
    found = norm(scoring(6.5, [2400] * 7 + [None] * 2), "IM")
    assert (found.average_opponent, found.counted[7], found.counted[8]) == (2250, 2050, 1400)


def test_35_percent_is_tested_before_rounding():
    games = games_of([2800] * 13, ["0"] * 4 + ["0.5"] * 9)
    assert unmet(norm(games)) == {"score"}
    assert "score_rounding" in codes(games)
    assert norm(games_of([2800] * 10, ["0"] * 3 + ["0.5"] * 7)).achieved


@pytest.mark.parametrize(
    ("federations", "missed"),
    [
        ("NOR " * 5 + "IND IND IND GER", set()),
        ("NOR " * 6 + "IND IND GER", {"own_federation"}),
        ("IND " * 6 + "NOR NOR GER", set()),
        ("IND " * 7 + "NOR GER", {"one_federation"}),
        ("NOR " * 5 + "IND " * 4, {"federations"}),
        ("NOR " * 5 + "IND IND IND FID", {"federations"}),
        ("FID " * 7 + "IND GER", set()),
    ],
)
def test_federations(federations, missed):
    games = scoring(7, EASY, federations=federations.split())
    assert (norm(games).achieved, unmet(norm(games))) == (not missed, missed)
    assert norm(games, exemption="zonal").achieved


def test_a_national_exemption_covers_only_the_hosts():
    games = scoring(7, EASY, federations=["SWE"])
    assert norm(games, exemption="national-team", host=OWN).achieved
    assert not norm(games, exemption="national-team", host="SWE").achieved
    assert "exemption_refused" in codes(games, exemption="national-team", host="SWE")
    assert norm(games, exemption="big-swiss", host="SWE").achieved


def test_unknown_federations_leave_a_norm_unconfirmed_only_where_they_matter():
    doubtful = norm(scoring(7, EASY, federations=[""]))
    assert (doubtful.achieved, doubtful.status, unmet(doubtful)) == (False, "unconfirmed", set())
    assert norm(scoring(7, EASY, federations=["IND", "GER", "USA", ""])).achieved
    assert norm(scoring(7, EASY, federations=[OWN] * 6 + [""] * 3)).status == "missed"


@pytest.mark.parametrize(
    ("titles", "made"),
    [
        ("GM GM GM FM WFM", "GM IM WGM WIM"),
        ("GM GM GM FM CM WCM", ""),
        ("GM GM IM FM FM", "IM WGM WIM"),
        ("GM IM WGM FM FM", "WGM WIM"),
        ("GM IM WIM FM FM", "WIM"),
        ("GM IM WFM FM FM", ""),
    ],
)
def test_titles(titles, made):
    games = scoring(7, EASY, titles=titles.split() + [""] * 9)
    norms = title_norms(games, federation=OWN).norms
    assert [title for title in norms if norms[title].achieved] == made.split()


def test_womens_titles():
    games = scoring(7, EASY)
    assert unmet(norm(games, "WGM", sex="m")) == {"woman"}
    assert norm(games, "WGM", sex="F").achieved
    assert "women_only" in codes(games) - codes(games, sex="f")


@pytest.mark.parametrize(
    ("played", "others", "options", "credited"),
    [
        (8, ["bye"], {}, 9),
        (8, ["+"], {}, 9),
        (8, ["-"], {}, None),
        (8, ["absent"], {}, None),
        (7, ["bye", "+"], {}, None),
        (8, ["bye", "absent"], {}, None),
        (8, [], {"rounds": 8}, None),
        (8, ["+"], {"kind": "round-robin"}, 9),
        (8, ["bye"], {"kind": "round-robin"}, None),
        (7, [], {"kind": "team-championship"}, 7),
        (7, ["absent"] * 2, {"kind": "team-championship"}, 7),
        (7, ["absent"] * 3, {"kind": "team-championship"}, None),
        (7, ["absent"] * 2, {"kind": "team"}, None),
        (8, [], {"kind": "world-cup"}, 9),
        (7, [], {"kind": "world-cup", "rounds": 7}, None),
        (15, [], {}, 13),
    ],
)
def test_the_number_of_games(played, others, options, credited):
    games = [Game(None, each) for each in others] + scoring(played / 2, [2600] * played)
    found = norm(games, **options)
    assert (found.achieved, found.credited_games) == (bool(credited), credited)
    assert unmet(found) == (set() if credited else {"games"})


def test_each_full_point_to_spare_credits_a_game():
    credited = [norm(scoring(score, [2600] * 9)).credited_games for score in (5, 5.5, 6.5, 9)]
    assert credited == [9, 10, 11, 13]


def test_a_game_against_a_player_outside_fide_does_not_count():
    games = scoring(7, EASY, federations=["NON", "IND", "GER", *["USA", "FRA"] * 3])
    assert (norm(games).games, unmet(norm(games))) == (8, {"games"})


def test_a_last_round_forfeit_is_a_loss_where_the_count_needs_it():
    forfeit = Game(2600, "+", federation="ESP", title="GM")
    games = [Game(None, "absent"), *scoring(4.5, [2600] * 8)]
    found = norm([*games, forfeit])
    assert (found.achieved, found.games, found.score) == (True, 9, Decimal("4.5"))
    assert "1.4.2c" in {step.article for step in found.working}
    assert not norm([forfeit, *games]).achieved
    assert not norm([games[0], *scoring(4, [2600] * 8), forfeit]).achieved


def test_a_double_round_robin_needs_six_players_and_half_with_the_title():
    def double(titles):
        games = scoring(len(titles) * 2, [2600] * 2 * len(titles), titles=titles)
        return norm(games, kind="double-round-robin", rounds=len(games))

    assert double(["GM", "GM", "GM", "IM", "IM"]).achieved
    assert unmet(double(["GM", "GM", "IM", "IM", "IM"])) == {"title_holders"}
    assert unmet(double(["GM"] * 4)) == {"players", "games"}


def test_it_says_what_it_cannot_know():
    assert codes(scoring(7, EASY)) >= {"certificate", "not_checked", "rounds_assumed"}
    assert "norm_rules_later" in codes(scoring(7, EASY), on="2023-12-31")
    assert "norm_rules_later" not in codes(scoring(7, EASY), on="2024-01-01")


def test_codes_are_read_in_any_case():
    assert norm(scoring(7, EASY, federations=["ind", " ger", "Rom"], titles=["gm"])).achieved


@pytest.mark.parametrize(
    ("games", "options", "field", "said"),
    [
        ([], {}, "games", "no game yet"),
        ([Game(2400, 1)] * 31, {}, "games", "at most 30"),
        ([Event([Game(2400, 1)])] * 2, {}, "games", "one event"),
        ([Game(2400, 1, federation="DEU")], {}, "games[0].federation", "Did you mean GER"),
        ([Game(2400, 1, title="NM")], {}, "games[0].title", "GM, IM, FM"),
        ([Game(2400.5, 1)], {}, "games[0].opponent", "whole"),
        ([Game(2400, 1)], {"federation": "N0"}, "federation", "three letters"),
        ([Game(2400, 1)], {"federation": "NON"}, "federation", "FIDE's federations"),
        ([Game(2400, 1)] * 10, {"rounds": 9}, "rounds", "10 rounds are listed"),
        ([Game(2400, 1)], {"kind": "ladder"}, "kind", "swiss"),
        ([Game(2400, 1)], {"kind": "round-robin", "exemption": "big-swiss"}, "exemption", "Swiss"),
    ],
)
def test_bad_input(games, options, field, said):
    with pytest.raises(InputError, match=said) as raised:
        title_norms(games, **{"federation": OWN, **options})
    assert raised.value.field == field
