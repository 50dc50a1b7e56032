"""A program written against 0.1.0. It uses every public name, and is never edited to suit a change.

Paths are relative to a copy of `files`.
"""

from datetime import date

import polars as pl

from elocalc import (
    Event,
    Game,
    InputError,
    RatingChange,
    Score,
    bulk,
    ecf,
    elo,
    explain_official,
    fide,
    find_players,
    gain_table,
    glicko,
    glicko2,
    import_players,
    initial_rating,
    lichess,
    percentile_of,
    performance_rating,
    plan_period,
    rate_event,
    rating_history,
    read_games,
    title_norms,
    uschess,
)

DAY = "2026-01-10"
GAMES = [Game(1750, "win"), Game(opponent=1920, result=Score.DRAW), Game(2010, 0)]
FIVE = [Game(1902, 0.5), Game(1877, 0.5), Game(1884, 1), Game(2012, 0), Game(1832, 1)]
ONLINE = [Game(1400, 1, deviation=60, colour="white"), Game(1550, 0, deviation=100, colour="black")]
NORM = [
    Game(2380, result, name=f"Rival {number}", federation=federation, title="GM", round=number)
    for number, result, federation in zip(
        range(1, 10), "111111100", ["IND", "GER", "USA"] * 3, strict=True
    )
]
DATED = [Game(1900, "win", on=date(2025, 3, 8)), Game(1700, "draw", on=date(2025, 5, 2))]
EVENTS = [
    Event([Game(2000, "win")], on="2025-10-31", rating=2000, k=40, name="Autumn Open"),
    Event(games=[Game(2100, "draw"), Game(None, "bye"), Game(1900, "+")], on="2025-11-15"),
]
PAIRINGS = pl.DataFrame({"white": ["Ana", "Cy"], "black": ["Ben", "Ana"], "result": ["1-0", "1-0"]})
MEMBERS = pl.DataFrame({"player": ["Ana", "Ben", "Cy"], "rating": [1500, 1600, 1700]})


def refusal():
    try:
        fide.rate(1500, [Game(1600, "win")], k=900)
    except InputError as error:
        return isinstance(error, ValueError), error.field, error.source, error.line


def on_a_fresh_list():
    return (
        import_players("fide-list.txt", month="2026-03", encoding="utf-8", data_dir="fresh"),
        find_players("brandvold sin", pool="rapid", limit=5, data_dir="fresh"),
        percentile_of("standard", 2000, data_dir="fresh"),
    )


def from_a_file():
    mine = read_games("open.trf", player="Ana Silva", system="fide")
    return mine, fide.rate(mine.rating, mine.events, k=20)


CALLS = {
    "Score": lambda: {each.name: each.value for each in Score},
    "Game": lambda: (NORM[0], ONLINE[0], DATED[0], Game(1500, 1, partial=True, bot=True)),
    "Event": lambda: EVENTS,
    "InputError": refusal,
    "RatingChange": lambda: isinstance(elo.rate(1800, GAMES), RatingChange),
    "fide.rate": lambda: fide.rate(2040, EVENTS, k=20, pool="standard"),
    "fide.rate, K worked out": lambda: fide.rate(
        1800, GAMES, pool="rapid", on=DAY, born=2011, games_played=50, peak=1850
    ),
    "fide.k_factor": lambda: fide.k_factor(2250, born=2010, games_played=99, peak=2260, on=DAY),
    "elo.rate": lambda: elo.rate(1800, GAMES, k=24, cap=100, floor=1000, stand_in=1500, scale=True),
    "ecf.rate": lambda: ecf.rate(1800, GAMES, junior=True, on=DAY),
    "glicko.rate": lambda: glicko.rate(1500, ONLINE, deviation=200, idle_periods=2, c=30),
    "glicko2.rate": lambda: glicko2.rate(1500, ONLINE, deviation=200, volatility=0.06, tau=0.5),
    "lichess.rate": lambda: lichess.rate(1500, ONLINE, deviation=80, category="blitz", on=DAY),
    "uschess.rate": lambda: uschess.rate(1700, FIVE, games_played=40, peak=1750, on=DAY),
    "uschess.initial_rating": lambda: uschess.initial_rating(
        on=date(2026, 1, 10), birth_date=date(2014, 5, 1)
    ),
    "gain_table": lambda: gain_table(1500, step=600, on=DAY, k=20),
    "explain_official": lambda: explain_official(1800, GAMES, 14, pool="standard", k=20, on=DAY),
    "performance_rating": lambda: performance_rating(games=FIVE),
    "initial_rating": lambda: initial_rating(FIVE, pool="standard", on="2025-11-07"),
    "initial_rating, too few": lambda: initial_rating([Event(GAMES, on=DAY)]),
    "title_norms": lambda: title_norms(NORM, federation="NOR", rounds=9, sex="female", on=DAY),
    "title_norms, games to come": lambda: title_norms(
        [*NORM[:8], Game(2500, federation="ESP", title="IM")], federation="NOR", on=DAY
    ),
    "plan_period": lambda: plan_period(
        1800, GAMES, target=1815, remaining=2, average=1900, strength=1850, k=20, on=DAY
    ),
    "rating_history": lambda: rating_history(DATED, rating=1800, system="fide", k=20),
    "rating_history, a file": lambda: rating_history("my-games.csv", k=20),
    "read_games": from_a_file,
    "rate_event": lambda: rate_event("open.trf", players="players.csv", player="Lindqvist"),
    "rate_event, norms": lambda: rate_event("masters.csv", system="fide", k=10),
    "import_players, find_players, percentile_of": on_a_fresh_list,
    "bulk.rate": lambda: bulk.rate(PAIRINGS, MEMBERS, k=20, on=DAY),
    "bulk.rate, glicko2": lambda: bulk.rate(PAIRINGS, system="glicko2", period="game", tau=0.5),
    "bulk.rate_in_full": lambda: bulk.rate_in_full(
        PAIRINGS, MEMBERS[:2], system="elo", k=32, on=DAY, history=True, skip_bad=True
    ),
}
