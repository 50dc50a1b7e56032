"""Norm events to test with, and the regulations followed word by word over every omission."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, cycle
from math import ceil

from elocalc import Game, Score
from elocalc.analysis.norms import title_norms
from elocalc.model.tournament import Pairing, Player, Tournament
from elocalc.systems.fide.tables import dp

OWN = "NOR"
ABROAD = ["IND", "GER", "USA", "FRA"]
SEEKER = Player("Seeker", 2390, title="FM", federation="NOR")
# Performance, minimum average, floor, and the titles of a third of the opponents.
REQUIRED = {
    "GM": (2600, 2380, 2200, {"GM"}),
    "IM": (2450, 2230, 2050, {"GM", "IM"}),
    "WGM": (2400, 2180, 2000, {"GM", "IM", "WGM"}),
    "WIM": (2250, 2030, 1850, {"GM", "IM", "WGM", "WIM"}),
}


def results_for(score, count):
    """Draws as far as they go, so that few wins can be ignored."""
    lead = int(2 * score) - count
    return ["0.5"] * (count - abs(lead)) + ["1" if lead > 0 else "0"] * abs(lead)


def games_of(ratings, results, federations=ABROAD, titles=("GM",)):
    return [
        Game(rating, result, federation=federation, title=title)
        for rating, result, federation, title in zip(
            ratings, results, cycle(federations), cycle(titles)
        )
    ]


def scoring(score, ratings, **mix):
    return games_of(ratings, results_for(score, len(ratings)), **mix)


def grandmasters(count, rating=2475, federations=ABROAD):
    return [
        Player(f"Master {n}", rating, title="GM", federation=federations[n % len(federations)])
        for n in range(count)
    ]


def swiss(results, seeker=SEEKER, others=None, **facts):
    """Only the seeker's games: nobody else matters to these tests."""
    pairings = [
        Pairing(0, n, Score(result), n, facts.get("start")) for n, result in enumerate(results, 1)
    ]
    players = (seeker, *(others or grandmasters(12)))
    return Tournament("Open", players, tuple(pairings), **{"rounds": 9, **facts})


def norm(games, title="GM", **options):
    return title_norms(games, federation=OWN, **options).norms[title]


def unmet(found):
    return {check.code for check in found.checks if check.met is False}


def nearest(fraction):
    return (2 * fraction + 1) // 2


def average(games, title):
    """With one of the lowest rated opponents lifted to the floor, in every game."""
    ratings = [game.opponent or 1400 for game in games]
    lowest = min(ratings)
    met = Counter(game.name or id(game) for game in games if (game.opponent or 1400) == lowest)
    lift = max(met.values()) * max(0, REQUIRED[title][2] - lowest)
    return nearest(Fraction(sum(ratings) + lift, len(ratings)))


def permits(games, title, kind, exempt):
    count, (_, least_average, _, peers) = len(games), REQUIRED[title]
    flags = Counter(game.federation for game in games if game.federation != "FID")
    share = Fraction(1, 2 if kind == "double-round-robin" else 3)
    international = (
        len(flags.keys() - {OWN}) >= 2
        and flags[OWN] <= Fraction(3, 5) * count
        and max(flags.values()) <= Fraction(2, 3) * count
    )
    return (
        (exempt or international)
        and 2 * sum(game.title not in ("", "CM", "WCM") for game in games) >= count
        and sum(game.title in peers for game in games) >= max(3, ceil(share * count))
        and average(games, title) >= least_average
    )


def brute_force(games, title, kind="swiss", exempt=False):
    """The most games that make the norm, with their best performance; None if none do."""
    round_robin = kind.endswith("robin")
    if round_robin and not permits(games, title, kind, exempt):
        return None
    made = []
    for end in [len(games)] if round_robin else range(9, len(games) + 1):
        wins = [place for place in range(end) if games[place].result.points == 1]
        for ignored in (c for size in range(end - 8) for c in combinations(wins, size)):
            kept = [games[place] for place in range(end) if place not in ignored]
            p = Fraction(sum(game.result.points for game in kept)) / len(kept)
            performance = average(kept, title) + dp(nearest(100 * p))
            enough = p >= Fraction(35, 100) and performance >= REQUIRED[title][0]
            if enough and permits(kept, title, kind, exempt):
                made.append((len(kept), performance))
    return max(made, default=None)
