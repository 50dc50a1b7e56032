"""With rounds to play: the score that is needed, and the kind of opponent."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from elocalc.analysis.norms.answer import Need
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.checklist import either
from elocalc.analysis.norms.omissions import Selection, best_selection
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.engine.results import half_points_as_score
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed

STRONGEST = 2850  # no way to a norm is offered that needs opponents above this


def needs(candidate: NormCandidate, attempt: NormAttempt, strongest: int = STRONGEST) -> list[Need]:
    """For all the games to come, then for the next alone where the player could stop at it.

    Each part has its highest score first. There are none only if no result makes the norm.
    """
    games = schedule(candidate, strongest)
    found = list(_ways(candidate, attempt, games, strongest))
    coming = [place for place, game in enumerate(games) if game.to_come]
    if found and len(coming) > 1 and not attempt.kind.meetings:
        found += _ways(candidate, attempt, games[: coming[1]], strongest)
    return found


def best_case(candidate: NormCandidate, strongest: int = STRONGEST) -> list[Opponent]:
    return _scoring(schedule(candidate, strongest), 2 * candidate.to_come)


def schedule(candidate: NormCandidate, rating: int) -> list[Opponent]:
    """Every game of the event. An opponent not yet paired is whatever the mix lacks."""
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
        scored = _scored(half_points, count, is_last=count == candidate.to_come)
        text = Joined(" ", [scored, _described(unpaired, rating), kind])
        yield Need(count, score, rating, kind, text)


def _scored(half_points: int, count: int, *, is_last: bool) -> str:
    if not is_last:
        return (
            Message("Needs only to play the next game."),
            Message("Needs a draw in the next game."),
            Message("Needs a win in the next game."),
        )[half_points]
    if not half_points:
        return Message(
            "Needs only to play the last game.",
            "Needs only to play the last {count} games.",
            count=count,
        )
    if count > 1:
        score = fixed(half_points_as_score(half_points))
        return Message("Needs {score} from the last {games} games.", score=score, games=count)
    if half_points == 1:
        return Message("Needs a draw in the last game.")
    return Message("Needs a win in the last game.")


def _described(unpaired: int, rating: int | None) -> str:
    if not (unpaired and rating):
        return ""
    return Message(
        "The new opponent must be rated {rating} or more.",
        "The {count} new opponents must average {rating} or more.",
        count=unpaired,
        rating=rating,
    )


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

    parts: list[str] = []
    if (peers := quota.peers - mix.peers) > 0:
        parts.append(
            Message(
                "{count} more opponent must hold the title {titles}.",
                "{count} more opponents must hold the title {titles}.",
                count=peers,
                titles=either(attempt.norm.peers),
            )
        )
    if (titled := quota.titled - mix.titled) > max(peers, 0):
        parts.append(
            Message(
                "{count} more opponent must have a title other than CM or WCM.",
                "{count} more opponents must have a title other than CM or WCM.",
                count=titled,
            )
        )
    met = {attempt.federation: 0, **mix.federations}
    met.pop("", None)
    if (foreign := quota.foreign - mix.foreign - mix.unknown) > 0:
        parts.append(_new_federations(foreign, sorted(met)))
    for code, so_far in met.items():
        room = (quota.own if code == attempt.federation else quota.one) - so_far
        if room < count and foreign < count:
            parts.append(_room_for(code, room))
    return Joined(" ", parts)


def _new_federations(count: int, met: Sequence[str]) -> str:
    if not met:
        return Message(
            "Opponents must come from {count} more federation.",
            "Opponents must come from {count} more federations.",
            count=count,
        )
    return Message(
        "An opponent must come from a federation other than {met}.",
        "Opponents must come from {count} federations other than {met}.",
        count=count,
        met=either(met),
    )


def _room_for(federation: str, room: int) -> str:
    if not room:
        return Message("No new opponent may be from {federation}.", federation=federation)
    return Message(
        "At most {count} new opponent may be from {federation}.",
        "At most {count} new opponents may be from {federation}.",
        count=room,
        federation=federation,
    )
