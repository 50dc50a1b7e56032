"""With rounds to play: the score that is needed, and the kind of opponent."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from elocalc.analysis.norms.answer import Need
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.checklist import either
from elocalc.analysis.norms.omissions import Selection, best_selection
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.engine.results import half_points_as_score
from elocalc.model.numbers import fixed

STRONGEST = 2850  # no way to a norm is offered that needs opponents above this


def needs(candidate: NormCandidate, attempt: NormAttempt, strongest: int = STRONGEST) -> list[Need]:
    """For all the games to come, then for the next alone where the player could stop at it.

    Each part has its highest score first. There are none only if no result makes the norm.
    """
    games = _schedule(candidate, strongest)
    found = list(_ways(candidate, attempt, games, strongest))
    coming = [place for place, game in enumerate(games) if game.to_come]
    if found and len(coming) > 1 and not attempt.kind.meetings:
        found += _ways(candidate, attempt, games[: coming[1]], strongest)
    return found


def best_case(candidate: NormCandidate, strongest: int = STRONGEST) -> list[Opponent]:
    return _scoring(_schedule(candidate, strongest), 2 * candidate.to_come)


def _schedule(candidate: NormCandidate, rating: int) -> list[Opponent]:
    """An opponent not yet paired is taken to be whatever the mix lacks."""
    places = range(len(candidate.games), candidate.setting.rounds)
    return [
        *candidate.opponents,
        *[Opponent(rating, at, 0, "", "GM", to_come=True) for at in places],
    ]


def _scoring(games: Sequence[Opponent], half_points: int) -> list[Opponent]:
    """With this score in the games to come. Only a full score says which of them are wins."""
    doubtful = half_points < 2 * sum([game.to_come for game in games])
    scored = []
    for game in games:
        if game.to_come:
            game = game._replace(half_points=min(2, half_points), to_come=doubtful)
            half_points -= game.half_points
        scored.append(game)
    return scored


def _ways(
    candidate: NormCandidate, attempt: NormAttempt, games: Sequence[Opponent], strongest: int
) -> Iterator[Need]:
    count, paired = sum([game.to_come for game in games]), len(candidate.games)
    least: dict[tuple[int | None, str], int] = {}  # the score, for each kind of opponent
    for half_points in range(2 * count, -1, -1):
        found = _weakest(attempt, _scoring(games, half_points), paired, strongest)
        if found is None:
            break
        rating, kept = found
        least[rating, _kind(attempt, kept, paired)] = half_points
    unpaired = sum([game.place >= paired for game in games])
    for (rating, kind), half_points in least.items():
        score = half_points_as_score(half_points)
        text = _scored(half_points, count, "last" if count == candidate.to_come else "next")
        if unpaired:
            text += f", against {_described(unpaired, count, rating)}{kind and f' ({kind})'}"
        yield Need(count, score, rating, kind, text)


def _scored(half_points: int, count: int, which: str) -> str:
    games = f"the {which} game" if count == 1 else f"the {which} {count} games"
    if not half_points:
        return f"only to play {games}"
    if count == 1:
        return f"a {'win' if half_points == 2 else 'draw'} in {games}"
    return f"{fixed(half_points_as_score(half_points))} from {games}"


def _described(unpaired: int, count: int, rating: int | None) -> str:
    if unpaired > 1:
        whom = "opponents" if unpaired == count else f"{unpaired} further opponents"
        return f"{whom} averaging {rating} or more" if rating else f"{whom} of any rating"
    whom = "an opponent" if count == 1 else "a last opponent"
    return f"{whom} rated {rating} or more" if rating else f"{whom} of any rating"


def _weakest(
    attempt: NormAttempt, games: Sequence[Opponent], paired: int, rating: int
) -> tuple[int | None, Selection] | None:
    """The lowest rating that will do for the rounds from `paired` on, and the games it counts."""
    found = None
    while kept := best_selection(attempt, games):
        rating = _least_rating(attempt, kept, paired, rating)
        if rating == attempt.rules.unrated:
            return None, kept
        found = rating, kept
        rating -= 1  # other omissions may do with less
        games = [game if game.place < paired else Opponent(rating, *game[1:]) for game in games]
    return found


def _least_rating(attempt: NormAttempt, kept: Selection, paired: int, most: int) -> int:
    met = [game for game in kept if game.place < paired]
    known, lift = [game.rating for game in met], attempt.lift(met)
    count, total, lowest = len(kept) - len(known), sum(known), min(known, default=most + 1)
    least = attempt.norm.least_total(len(kept), sum([game.half_points for game in kept])) or 0

    def reached(rating: int) -> int:
        return (
            total
            + count * rating
            + (lift if lowest <= rating else max(0, attempt.norm.floor - rating))
        )

    if not count:
        return attempt.rules.unrated
    return attempt.rules.unrated + bisect_left(
        range(attempt.rules.unrated, most), least, key=reached
    )


def _kind(attempt: NormAttempt, kept: Selection, paired: int) -> str:
    known = [game for game in kept if game.place < paired]
    count = len(kept) - len(known)
    if not count:
        return ""
    mix, quota = attempt.mix(known), attempt.quota(len(kept))

    def at_least(needed: int, what: str) -> str:
        return what if count == 1 else f"at least {needed} {what}"

    parts = []
    if (peers := quota.peers - mix.peers) > 0:
        parts.append(at_least(peers, f"titled {either(attempt.norm.peers)}"))
    if (titled := quota.titled - mix.titled) > max(peers, 0):
        parts.append(at_least(titled, "titled, not CM or WCM"))
    met = {attempt.federation: 0, **mix.federations}
    met.pop("", None)
    if (foreign := quota.foreign - mix.foreign - mix.unknown) > 0:
        other = f"other than {either(sorted(met))}" if met else "not met yet"
        parts.append(f"from {'a federation' if foreign == 1 else 'two federations'} {other}")
        if count > foreign:
            parts[-1] = at_least(foreign, parts[-1])
    for code, so_far in met.items():
        room = (quota.own if code == attempt.federation else quota.one) - so_far
        if room < count and foreign < count:
            parts.append(f"at most {room} from {code}" if room else f"not from {code}")
    return "; ".join(parts)
