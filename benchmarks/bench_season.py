"""A season's time as it grows tenfold: ten years of 100 games, and of 1,000."""

import random
from datetime import date, timedelta
from functools import partial

from benchmarks.measure import Finding, best_times
from elocalc import rate_season

YEARS, ROUNDS = 10, 9


def ten_years(games_a_year):
    rng, count = random.Random(1), YEARS * games_a_year // ROUNDS
    days = (date(2016, 1, 5) + timedelta(365 * YEARS * n // count) for n in range(count))
    events = [
        {
            "name": f"Open {number}",
            "date": str(day),
            "end": str(day + timedelta(ROUNDS - 1)),
            "games": [
                {"opponent": rng.randint(1800, 2200), "result": rng.choice(["1", "0.5", "0"])}
                for _ in range(ROUNDS)
            ],
        }
        for number, day in enumerate(days, 1)
    ]
    published = [{"system": "fide", "list": "2016-01", "rating": 2000}]
    player = {"name": "Ada Dov", "born": 2004, "published": published, "events": events}
    return {"format": "elocalc-season", "version": 1, "players": [player]}


def run():
    calls = (partial(rate_season, ten_years(games), on="2026-01-01") for games in (100, 1000))
    small, large = best_times(*calls, repeat=3)
    detail = f"{1000 * large:.0f} ms against {1000 * small:.0f} ms"
    yield Finding("a season of ten times the games", large / small, "×", 12, detail=detail)
