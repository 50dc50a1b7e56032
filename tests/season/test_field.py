"""A field through the periods. PD is 0.50 between equals, 0.56 at +40 and 0.64 at +100."""

import math
import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from elocalc import Game, InputError
from elocalc.engine.field import PlayerField
from elocalc.engine.schedule import TournamentReport
from elocalc.model.score import Score
from elocalc.model.standing import Standing
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.readers.detect import read
from elocalc.readers.source import Source
from elocalc.systems.registry import SYSTEMS
from tests.shared import DATA, needs_shared

JANUARY = date(2026, 1, 1)
NN = 19


def games(*rows, name="", ratings=None, **report):
    """Each row is a day, White, Black and White's result. Players are numbers."""
    players = tuple(
        Player(f"P{n}", (ratings or {}).get(n), person=n, unknown=n == NN) for n in range(20)
    )
    pairings = tuple(
        Pairing(white, black, Score(str(result)), on=date.fromisoformat(str(day)))
        for day, white, black, result in rows
    )
    return TournamentReport(Tournament(name, players, pairings, starting_list=False), **report)


def run(standings, *reports, system="fide", settings=None, **options):
    field = PlayerField(SYSTEMS[system], dict(enumerate(standings)), settings, **options)
    periods = list(field.rate(reports))
    return field.standings(), periods


def ks(periods, key=0):
    return [each.players[key].change.k for each in periods]


DRAWS = games(("2026-01-10", 0, 1, 0.5), ("2026-03-10", 0, 1, 0.5))


@pytest.mark.parametrize(
    ("facts", "settings", "expected"),
    [
        ({"k": 10}, {}, [10, 10]),
        ({"k": 10, "peak": 2350}, {}, [10, 20]),
        ({"k": 40}, {}, [40, 40]),
        ({"k": 32}, {}, [32, 20]),
        ({"k": 40, "born": 2012}, {}, [40, 40]),
        ({"games_played": 29}, {}, [40, 20]),
        ({"k": 40}, {"k": 15}, [15, 15]),
    ],
)
def test_how_long_a_k_lasts(facts, settings, expected):
    _, periods = run([Standing(2200, **facts), Standing(2200)], DRAWS, settings=settings)
    assert ks(periods) == expected


def test_an_options_k_of_10_tells_nothing_of_the_peak():
    new, _ = run([Standing(2200), Standing(2200)], DRAWS, settings={"k": 10})
    assert (new[0].k, new[0].peak, new[0].as_of) == (10, 2200, date(2026, 4, 1))


def test_an_event_is_rated_on_the_list_and_k_of_its_first_day():
    club = games(("2026-01-05", 0, 1, 1))
    open_ = games(("2026-01-31", 0, 2, 1), ("2026-02-01", 2, 0, 0), name="Open")
    new, periods = run([Standing(2395)] * 3, club, open_)
    # January takes the player to 2405, but the Open is still 2395 against 2395 at K 20.
    assert [each.players[0].change.change for each in periods] == [10, 20]
    assert (new[0].rating, new[0].k, new[0].peak) == (2425, 10, 2425)


def test_a_first_rating_is_pooled_and_then_counts_for_opponents():
    first = games(*(("2026-01-10", 5, n, 0.5) for n in range(3)))
    second = games(*(("2027-06-10", 5, n, 0.5) for n in (3, 4)))
    third = games(("2027-07-10", 0, 5, 1))
    new, periods = run([Standing(2000)] * 5, first, second, third)
    # Five draws against 2000 and two against 1800 give 1943. A lead of 57 expects 0.58.
    assert [each.players[5].after.rating for each in periods] == [None, 1943, 1943 - 17]
    assert [game.reason for game in periods[0].games] == ["unrated_opponent"] * 3
    assert (new[0].rating, new[5].games_played, new[5].k) == (2008, 6, 40)

    late = games(*(("2028-03-10", 5, n, 0.5) for n in (3, 4)))
    assert run([Standing(2000)] * 5, first, late)[0][5].rating is None


def test_one_rated_during_an_event_stays_unrated_for_its_opponents():
    first = games(*(("2026-01-10", 5, n, 0.5) for n in range(5)))
    over = games(("2026-01-31", 5, 0, 1), ("2026-02-01", 1, 2, 0.5), name="Open")
    new, _ = run([Standing(2000)] * 5, first, over)
    assert (new[5].rating, new[0].rating) == (1943 + 23, 2000)


def test_the_floor_and_the_compression():
    new, _ = run([Standing(1405), Standing(1405)], games(("2026-01-10", 0, 1, 0)))
    assert (new[0].rating, new[0].k, new[1].rating) == (None, None, 1415)
    before = date(2024, 1, 1)
    new, _ = run([Standing(1500, before)] * 3, games(("2024-02-10", 0, 1, 1)))
    assert [each.rating for each in new.values()] == [1706, 1694, 1700]


def test_a_stranger_counts_at_the_rating_beside_them():
    new, _ = run([Standing(1800)], games(("2026-01-10", 0, NN, 1), ratings={NN: 1900}))
    assert {key: each.rating for key, each in new.items()} == {0: 1813}


def test_a_published_rating_rules_and_the_computed_one_is_no_peak():
    published = {0: [Standing(2398, date(2026, 2, 1))]}
    wins = games(("2026-01-10", 0, 1, 1), ("2026-03-10", 0, 2, 0.5))
    new, periods = run([Standing(2395), Standing(2395), Standing(2398)], wins, published=published)
    assert (ks(periods), new[0].rating, new[0].peak) == ([20, 20], 2398, 2398)


def test_a_late_report_is_rated_now_on_its_own_ratings():
    old = games(("2025-10-10", 0, 1, 1), ratings={0: 1800, 1: 1900}, late=JANUARY)
    new, (period,) = run([Standing(2000, JANUARY), Standing(1700, JANUARY)], old)
    assert (period.first_day, new[0].rating, new[1].rating) == (JANUARY, 2013, 1687)


def test_elo_moves_by_the_game_and_starts_newcomers():
    both = games(("2026-01-11", 0, 1, 1), ("2026-01-10", 0, 1, 1))
    new, _ = run([], both, system="elo", newcomer=Standing(1500))
    assert float(new[0].rating) == pytest.approx(1510 + 20 / (1 + 10 ** (20 / 400)))


def test_an_idle_deviation_grows():
    idle = Standing(1500, JANUARY, own={"deviation": 50, "volatility": 0.06})
    new, periods = run([idle] * 3, games(("2026-03-10", 0, 1, 1)), system="glicko2")
    after = [math.hypot(50, math.sqrt(months) * 0.06 * 173.7178) for months in (2, 3)]
    assert float(new[2].own["deviation"]) == pytest.approx(after[1])
    alone = SYSTEMS["glicko2"].rate(1500, [Game(1500, 1, deviation=after[0])], deviation=after[0])
    assert float(periods[0].players[0].change.new_rating) == pytest.approx(float(alone.new_rating))


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_chained_runs_equal_one_long_run(name, seed):
    rng, system = random.Random(seed), SYSTEMS[name]
    start = [
        Standing(rng.choice([None, 1410, 1700, 2290, 2395]), born=rng.choice([None, 2006]))
        for _ in range(12)
    ]
    months = [
        games(
            *(
                (day + timedelta(rng.randrange(20)), *rng.sample(range(12), 2), rng.choice("01"))
                for _ in range(12)
            )
        )
        for day in (date(2023, 12, 1), date(2024, 2, 1), date(2024, 3, 1), date(2025, 6, 1))
    ]
    options = {"system": name, "newcomer": system.lists.newcomer}
    whole, _ = run(start, *months, **options)
    for month in months:
        new, _ = run(start, month, **options)
        start = [Standing.from_data(each.to_data(), system.inputs) for each in new.values()]
    for one, other in zip(whole.values(), new.values(), strict=True):
        assert one.to_data() == pytest.approx(other.to_data())


@pytest.mark.parametrize("cell", ["soon", "2026-01-10:0:0:0", "2026-01-10:1:1800:3"])
def test_a_damaged_pool_is_refused(cell):
    with pytest.raises(InputError, match="the cell"):
        Standing.from_data({"pooled": cell})


@needs_shared
def test_karl_mala_has_37_first_ratings_under_todays_rules():
    (tournament,) = read(Source.from_path(DATA / "trf/karl-mala-2005.trf")).tournaments
    pairings = tuple(replace(each, on=None) for each in tournament.pairings)
    moved = replace(tournament, pairings=pairings, start=date(2026, 11, 5), end=None)
    _, (period,) = run([], TournamentReport(moved))
    assert sum(not p.change and p.after.rating is not None for p in period.players.values()) == 37
