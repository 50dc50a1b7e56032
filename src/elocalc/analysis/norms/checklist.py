"""Every requirement of a norm, with the figure needed and the figure reached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from elocalc.analysis.norms import rules
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.opponents import NormAttempt, Opponent, OpponentMix
from elocalc.engine.results import Results
from elocalc.model.change import Check

# How a summary names each requirement that is missed.
SHORTFALLS = {
    "woman": "the title is for women",
    "players": "too few players",
    "games": "too few games",
    "federations": "too few federations",
    "own_federation": "too many opponents from the player's federation",
    "one_federation": "too many opponents from one federation",
    "titled": "too few titled opponents",
    "title_holders": "too few opponents with a high enough title",
    "average": "too low an average rating",
    "score": "too low a score",
    "performance": "too low a performance",
}
TITLE_CHECKS = ("titled", "title_holders")


def either(items: Sequence[str]) -> str:
    """`GM, IM or WGM`."""
    return " or ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def eligibility(candidate: NormCandidate, norm: rules.Norm) -> Iterator[Check]:
    """What no result can change."""
    if norm.women_only and candidate.sex:
        yield Check("woman", "The player is a woman", candidate.sex == "f")
    if candidate.kind.meetings == 2:
        text = "Players in a double round robin"
        yield _at_least("players", text, candidate.rules.double_players, candidate.players, "1.4.5")


def checks(
    candidate: NormCandidate, attempt: NormAttempt, field: Sequence[Opponent], played: Results
) -> Iterator[Check]:
    """`field` may also hold opponents who are paired but not yet played."""
    norm, mix, quota = attempt.norm, attempt.mix(field), attempt.quota(len(field))
    article = "1.4.1c" if candidate.one_short else "1.4.1a"
    article = "1.4.1b" if candidate.usual_games < attempt.rules.games else article
    yield _at_least("games", "Games played", attempt.least_games, played.games, article)
    if exemption := candidate.exemption:
        in_doubt = exemption.hosts_only and candidate.setting.host and not candidate.federation
        text = f"Exempt from the rules on federations: {exemption.label}"
        yield Check("exemption", text, None if in_doubt else True, article=exemption.article)
    else:
        yield from _federations(attempt, mix, quota, len(field))
    holders = f"Opponents titled {either(norm.peers)}"
    for check in (
        _at_least(
            "titled", "Titled opponents, other than CM and WCM", quota.titled, mix.titled, "1.4.5a"
        ),
        _at_least("title_holders", holders, quota.peers, mix.peers, norm.peers_article),
    ):
        yield replace(check, met=None, reached="") if candidate.titles_supposed else check
    if not field:
        return
    lowest = min(field).rating
    raised = f"{norm.floor}, raised from {lowest}" if lowest < norm.floor else str(lowest)
    text = "The lowest rating, which is raised to the floor"
    yield Check("floor", text, True, str(norm.floor), raised, "1.4.6")
    ra = played.ra if played.games == len(field) else attempt.results(field).ra
    yield _at_least("average", "Opponents' average rating", norm.minimum_average, ra, "1.4.8a")
    if not played.games:
        return
    enough = norm.reaches_percent(played.games, played.half_points)
    percent = f"{500 * played.half_points // played.games / 10:g}%"  # rounded down
    yield Check("score", "Score", enough, f"{norm.least_percent}%", percent, "1.4.8")
    yield _at_least("performance", "Performance", norm.performance, played.performance, "1.4.8")


def _at_least(code: str, text: str, needed: int, reached: int, article: str) -> Check:
    return Check(code, text, reached >= needed, str(needed), str(reached), article)


def _federations(
    attempt: NormAttempt, mix: OpponentMix, quota: rules.Quota, games: int
) -> Iterator[Check]:
    """Each is decided wherever the federations that are not known could not change it."""

    def verdict(at_best: bool, at_worst: bool) -> bool | None:
        return at_best if at_best == at_worst else None

    def figure(known: int) -> str:
        if mix.unknown == games:
            return ""
        return f"{known}, with {mix.unknown} not known" if mix.unknown else str(known)

    # Where the player's own is not known, it may be any of the opponents'.
    foreign, own = (mix.foreign, mix.own) if attempt.federation else (mix.foreign - 1, mix.largest)
    yield Check(
        "federations",
        "Federations other than the player's",
        verdict(mix.foreign + mix.unknown >= quota.foreign, foreign >= quota.foreign),
        str(quota.foreign),
        figure(mix.foreign),
        "1.4.3",
    )
    yield Check(
        "own_federation",
        "Opponents from the player's federation",
        verdict(mix.own <= quota.own, own + mix.unknown <= quota.own),
        f"at most {quota.own}",
        figure(mix.own),
        "1.4.4",
    )
    yield Check(
        "one_federation",
        "Opponents from any one federation",
        verdict(mix.largest <= quota.one, mix.largest + mix.unknown <= quota.one),
        f"at most {quota.one}",
        figure(mix.largest),
        "1.4.4",
    )
