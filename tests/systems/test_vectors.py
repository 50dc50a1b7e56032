"""Every published figure in the shared collection, so that none is missed."""

import json
from statistics import median, quantiles

import pytest

from elocalc import Game
from elocalc.systems import ecf, glicko, glicko2, lichess, uschess
from elocalc.systems.system import Entrant
from elocalc.systems.uschess import formulas
from elocalc.systems.uschess.section import rate_section
from tests.shared import SHARED, needs_shared
from tests.systems.support import figures

FILE = SHARED / "rules" / "vectors.json"
VECTORS = json.loads(FILE.read_text("utf-8")) if FILE.is_file() else []
NO_FEATURE = {("ecf", "grade"), ("uschess", "prize_floor")}  # docs/systems.md says why


def section(given):
    places = {player["id"]: place for place, player in enumerate(given["players"])}
    cards = [[] for _ in places]
    for first, second, score in given["games"]:
        cards[places[first]].append((places[second], Game(None, score)))
        cards[places[second]].append((places[first], Game(None, 1 - score)))
    shared = {"pool": given["pool"], "dual_rated": given["dual_rated"], "on": given["start_date"]}
    if given["start_date"] is None:
        shared["bonus_threshold"] = given["bonus_threshold"]
    entrants = []
    for player, card in zip(given["players"], cards, strict=True):
        score = {"all_wins": player["games"], "all_losses": 0}.get(player.get("history"))
        own = {"games_played": player["games"], "floor": player.get("floor"), "career_score": score}
        entrants.append(Entrant(player["rating"] or player["initial_rating"], card, shared | own))
    changes = rate_section(entrants)
    return {"ratings": {str(id): float(changes[at].new_rating) for id, at in places.items()}}


def one_pass(given):
    opponents = enumerate(given["opponents"])
    games = [Game(each, max(0, min(1, given["score"] - place))) for place, each in opponents]
    change = uschess.rate(
        given["rating"],
        games,
        games_played=given["games"],
        bonus_threshold=given["bonus_threshold"],
    )
    return {"rating": float(change.new_rating)}


def effective_games(given):
    return figures(uschess.rate(given["rating"], [], games_played=given["games"]))


def initial_rating(given):
    others = [(each["rating"], each["date"], each["game_factor"]) for each in given["sources"]]
    found = uschess.initial_rating(others, on=given["end_date"], birth_date=given["birth_date"])
    return {"rating": found.rating, "games": found.games_played, "weights": found.weights}


def ecf_game(given):
    rating = given.get("rating", 1500)
    game = Game(given.get("opponent") or rating + given["difference"], given["score"])
    return {"change": float(ecf.rate(rating, [game], k=given["k"]).raw_change)}


def outcome(change):
    found = figures(change)
    return {
        "rating": float(change.unrounded),
        "rd": found["new_deviation"],
        "volatility": found.get("new_volatility"),
    }


def period(system, given):
    games = [Game(each["rating"], each["score"], deviation=each["rd"]) for each in given["games"]]
    constants = {name: given[name] for name in ("volatility", "tau") if name in given}
    return outcome(system.rate(given["rating"], games, deviation=given["rd"], **constants))


def idle(given):
    return outcome(
        glicko.rate(1500, [], deviation=given["rd"], c=given["c"], idle_periods=given["periods"])
    )


def lichess_game(given):
    found = {}
    score = given["white_score"]
    for colour, other, points in (("white", "black", score), ("black", "white", 1 - score)):
        own, opponent = given[colour], given[other]
        change = lichess.rate(
            own["rating"],
            [Game(opponent["rating"], points, deviation=opponent["rd"], colour=colour)],
            deviation=own["rd"],
            volatility=own["volatility"],
            colour_advantage=given["colour_advantage"],
            gain_factor=given.get("gain_factor", 1),
        )
        found |= {colour: outcome(change), f"{colour}_change": change.change}
    return found


OPERATIONS = {
    ("uschess", "section"): section,
    ("uschess", "one_pass"): one_pass,
    ("uschess", "effective_games"): effective_games,
    ("uschess", "k"): lambda g: {"k": formulas.k_factor(g["effective_games"], g["event_games"])},
    ("uschess", "initial_rating"): initial_rating,
    ("uschess", "absolute_floor"): lambda g: {
        "floor": formulas.absolute_floor(g["wins"] + g["draws"] / 2, g["events"])
    },
    ("uschess", "earned_floor"): lambda g: {"floor": formulas.earned_floor(g["peak"])},
    ("ecf", "game"): ecf_game,
    ("glicko1", "period"): lambda given: period(glicko, given),
    ("glicko1", "idle"): idle,
    ("glicko2", "period"): lambda given: period(glicko2, given),
    ("lichess", "core"): lichess_game,
    ("lichess", "game"): lichess_game,
}


def assert_close(found, expected, tolerance):
    for name, value in expected.items():
        if isinstance(value, dict):
            assert_close(found[name], value, tolerance)
        else:
            allowed = tolerance[name] if isinstance(tolerance, dict) else tolerance
            assert found[name] == pytest.approx(value, abs=allowed), name


def kind(vector):
    return vector["system"], vector["input"]["op"]


@needs_shared
@pytest.mark.parametrize(
    "vector",
    [
        pytest.param(each, id="-".join(kind(each)))
        for each in VECTORS
        if kind(each) not in NO_FEATURE
    ],
)
def test_the_vector_holds(vector):
    found = OPERATIONS[kind(vector)](vector["input"])
    assert_close(found, vector["expected"], vector["tolerance"])


@needs_shared
def test_every_kind_of_vector_is_read():
    assert {kind(vector) for vector in VECTORS} == set(OPERATIONS) | NO_FEATURE


def estimate_errors(after):
    """How far one player's estimate is from the official figure, wherever nothing is inferred."""
    for vector in (each for each in VECTORS if kind(each) == ("uschess", "section")):
        given, official = vector["input"], vector["expected"]["ratings"]
        before = {player["id"]: player["rating"] for player in given["players"]}
        games = given["games"] + [(b, a, 1 - score) for a, b, score in given["games"]]
        for player in given["players"]:
            card = [(other, score) for own, other, score in games if own == player["id"]]
            if "inferred" in player or not all(before[other] for other, _ in card):
                continue
            change = uschess.rate(
                player["rating"],
                [Game(official[str(o)] if after else before[o], s, name=str(o)) for o, s in card],
                games_played=player["games"],
                bonus_threshold=given["bonus_threshold"],
            )
            yield abs(float(change.new_rating) - official[str(player["id"])])


@needs_shared
@pytest.mark.parametrize(("after", "stated"), [(False, (4, 15, 45)), (True, (1, 5, 15))])
def test_the_us_chess_estimate_is_as_near_as_the_docs_say(after, stated):
    errors = list(estimate_errors(after))
    assert len(errors) == 229
    assert tuple(map(round, (median(errors), quantiles(errors, n=10)[-1], max(errors)))) == stated
