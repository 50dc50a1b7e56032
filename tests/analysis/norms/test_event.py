"""Norms in a whole event."""

from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from elocalc import Score
from elocalc.analysis.norms import event_norms
from elocalc.analysis.norms.field import EventField
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.detect import read
from elocalc.readers.source import Source
from tests.analysis.norms.support import SEEKER, grandmasters, results_for, swiss
from tests.shared import DATA, needs_shared


def flags(event):
    return [(flag.title, flag.status, flag.needed_score) for flag in event_norms(event).norms]


def test_every_norm_above_the_players_own_title():
    six = results_for(6, 9)  # the table's score for a GM norm against 2475
    assert flags(swiss(six)) == [("GM", "achieved", None), ("IM", "achieved", None)]
    assert flags(swiss(results_for(5.5, 9))) == [("IM", "achieved", None)]
    assert flags(swiss(six, replace(SEEKER, title="IM"))) == [("GM", "achieved", None)]
    assert flags(swiss(six, replace(SEEKER, title="GM"))) == []
    assert len(flags(swiss(six, replace(SEEKER, sex="f")))) == 4
    assert len(flags(swiss(six, replace(SEEKER, title="WIM")))) == 3


def test_who_needs_what_before_the_last_round():
    eight = results_for(5.5, 8)
    assert flags(swiss([*eight, "?"])) == [("GM", "open", 0.5), ("IM", "open", 0)]
    unpaired = event_norms(swiss(eight)).norms[0]
    assert all(words in unpaired.text for words in ("a win", "a draw", "2471"))
    assert flags(swiss(eight[:7])) == []


def test_a_norm_that_needs_an_exemption_is_not_called_achieved():
    event = swiss(results_for(5.5, 9), others=grandmasters(12, federations=["NOR"]))
    (flag,) = event_norms(event).norms
    assert (flag.achieved, flag.status) == (False, "unconfirmed")
    assert "if the event is a national championship" in flag.text


def test_a_short_event_uses_the_first_days_ratings_and_a_long_one_each_games():
    event = swiss(results_for(5.5, 9), start=date(2026, 1, 28))
    event = replace(event, pairings=tuple(replace(p, black_rating=2520) for p in event.pairings))
    assert len(flags(replace(event, end=date(2026, 2, 5)))) == 1
    assert len(flags(replace(event, end=date(2026, 4, 5)))) == 2


def test_a_file_without_titles_says_so():
    untitled = [replace(player, title="") for player in (SEEKER, *grandmasters(12))]
    found = event_norms(swiss(results_for(7, 9), untitled[0], untitled[1:]))
    assert (found.norms, [note.code for note in found.notes]) == ((), ["norms_unchecked"])


@pytest.mark.parametrize(("against_another", "games"), [(Score.WIN, 9), (Score.DRAW, 10)])
def test_an_unrated_player_without_a_score_leaves_a_round_robin(against_another, games):
    players = (SEEKER, *grandmasters(9), Player("Newcomer", federation="NOR"))
    results = {(white, 10): Score.WIN for white in range(10)} | {(1, 10): against_another}
    pairings = [
        Pairing(*pair, results.get(pair, Score.DRAW)) for pair in combinations(range(11), 2)
    ]
    field = EventField(Tournament("Closed", players, tuple(pairings)))
    ((_, entry),) = field.candidates({0})
    assert (field.setting.kind, len(entry.played)) == ("round-robin", games)


def big_swiss(visitors, host="NOR", absent=()):
    """Ten hosts and the visitors, who draw with their neighbours in every round."""
    players = [*visitors, *[Player(f"Host {n}", 2000, federation="NOR") for n in range(10)]]
    pairings = [
        Pairing(n, n + 1, Score.FORFEIT_LOSS if (n, number) in absent else Score.DRAW, number)
        for number in range(1, 10)
        for n in range(0, len(players) - 1, 2)
    ]
    event = Tournament("Open", tuple(players), tuple(pairings), federation=host, round_robin=False)
    return EventField(event).setting.exemption == "big-swiss"


def test_the_big_swiss_exemption_is_found_in_the_file():
    titled = grandmasters(10)
    twenty = titled + [replace(player, title="FM") for player in titled]
    assert big_swiss(twenty)
    assert not big_swiss(twenty[:-1])
    for change in ({"title": "FM"}, {"rating": None}, {"federation": "FID"}):
        assert not big_swiss([replace(twenty[0], **change), *twenty[1:]])
    assert not big_swiss(grandmasters(20, federations=["IND", "GER"]))
    assert not big_swiss(twenty, host="")  # the host might be one of the visitors' federations
    assert not big_swiss(twenty, absent={(0, 3)})

    spare = grandmasters(21)
    assert big_swiss(spare, absent={(0, 3), (2, 4)})
    assert not big_swiss(spare, absent={(0, 3), (0, 5), (2, 4)})  # two rounds missed: never counted


def real(name):
    return read(Source.from_path(str(DATA / name))).tournaments[0]


@needs_shared
@pytest.mark.parametrize(
    ("name", "kind", "rounds"),
    [
        ("pgn/candidates-2022.pgn", "double-round-robin", 14),
        ("pgn/norway-chess-2022.pgn", "round-robin", 9),
        ("tables/chess-results-crosstable-moscow-2018.csv", "swiss", 9),
        ("trf/armstrong-league-2011.tab", "team", 11),
    ],
)
def test_the_kind_of_a_real_event(name, kind, rounds):
    assert EventField(real(name)).setting[1:3] == (rounds, kind)


@needs_shared
def test_a_real_last_round():
    # 6/8, and an Ra of 2391 with the ninth opponent: the table asks for 7.
    event = real("tables/chess-results-crosstable-british-2026.html")
    wanted = [flag for flag in event_norms(event).norms if flag.title == "GM"]
    assert [(event.players[f.player].name, f.needed_score) for f in wanted] == [
        ("Banerjee Supratit", 1)
    ]
