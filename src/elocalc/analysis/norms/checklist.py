"""Every requirement of a norm, with the number needed and the number reached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from elocalc.analysis.norms import rules
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.opponents import NormAttempt, Opponent, OpponentMix
from elocalc.engine.results import Results
from elocalc.model.change import Check
from elocalc.model.message import Joined, Message, Numeral

# How a summary names each requirement that is missed.
SHORTFALLS = {
    "woman": Message("The title is for women."),
    "players": Message("There are too few players."),
    "games": Message("There are too few games."),
    "federations": Message("The opponents come from too few federations."),
    "own_federation": Message("Too many opponents are from the player's federation."),
    "one_federation": Message("Too many opponents are from one federation."),
    "titled": Message("Too few opponents have a title."),
    "title_holders": Message("Too few opponents have a high enough title."),
    "average": Message("The opponents' average rating is too low."),
    "score": Message("The score is too low."),
    "performance": Message("The performance is too low."),
}
TITLE_CHECKS = ("titled", "title_holders")


def either(items: Sequence[str]) -> str:
    """`GM, IM or WGM`."""
    if len(items) == 1:
        return items[0]
    return Message("{items} or {last}", items=Joined(", ", items[:-1]), last=items[-1])


def eligibility(candidate: NormCandidate, norm: rules.Norm) -> Iterator[Check]:
    """What no result can change."""
    if norm.women_only and candidate.sex:
        yield Check("woman", Message("The player is a woman"), candidate.sex == "f")
    if candidate.kind.meetings == 2:
        text = Message("Players in a double round robin")
        yield _at_least("players", text, candidate.rules.double_players, candidate.players, "1.4.5")


def checks(
    candidate: NormCandidate, attempt: NormAttempt, field: Sequence[Opponent], played: Results
) -> Iterator[Check]:
    """`field` may also hold opponents who are paired but not yet played."""
    norm, mix, quota = attempt.norm, attempt.mix(field), attempt.quota(len(field))
    article = "1.4.1c" if candidate.one_short else "1.4.1a"
    article = "1.4.1b" if candidate.usual_games < attempt.rules.games else article
    yield _at_least("games", Message("Games played"), attempt.least_games, played.games, article)
    if exemption := candidate.exemption:
        in_doubt = exemption.hosts_only and candidate.setting.host and not candidate.federation
        text = Message("The rules on federations do not apply: {reason}", reason=exemption.label)
        yield Check("exemption", text, None if in_doubt else True, article=exemption.article)
    else:
        yield from _federations(attempt, mix, quota, len(field))
    holders = Message("Opponents titled {titles}", titles=either(norm.peers))
    for check in (
        _at_least(
            "titled",
            Message("Titled opponents, other than CM and WCM"),
            quota.titled,
            mix.titled,
            "1.4.5a",
        ),
        _at_least("title_holders", holders, quota.peers, mix.peers, norm.peers_article),
    ):
        yield replace(check, met=None, reached="") if candidate.titles_supposed else check
    if not field:
        return
    lowest = min(field).rating
    raised = str(lowest)
    if lowest < norm.floor:
        raised = Message("{floor}, raised from {lowest}", floor=norm.floor, lowest=lowest)
    text = Message("The lowest rating, raised if it is too low")
    yield Check("floor", text, True, str(norm.floor), raised, "1.4.6")
    ra = played.ra if played.games == len(field) else attempt.results(field).ra
    yield _at_least(
        "average", Message("Opponents' average rating"), norm.minimum_average, ra, "1.4.8a"
    )
    if not played.games:
        return
    enough = norm.reaches_percent(played.games, played.half_points)
    percent = Numeral(f"{500 * played.half_points // played.games / 10:g}%")  # rounded down
    yield Check("score", Message("Score"), enough, f"{norm.least_percent}%", percent, "1.4.8")
    yield _at_least(
        "performance", Message("Performance"), norm.performance, played.performance, "1.4.8"
    )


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
        if not mix.unknown:
            return str(known)
        return Message("{known}, with {unknown} not known", known=known, unknown=mix.unknown)

    # Where the player's own is not known, it may be any of the opponents'.
    foreign, own = (mix.foreign, mix.own) if attempt.federation else (mix.foreign - 1, mix.largest)
    yield Check(
        "federations",
        Message("Federations other than the player's"),
        verdict(mix.foreign + mix.unknown >= quota.foreign, foreign >= quota.foreign),
        str(quota.foreign),
        figure(mix.foreign),
        "1.4.3",
    )
    yield Check(
        "own_federation",
        Message("Opponents from the player's federation"),
        verdict(mix.own <= quota.own, own + mix.unknown <= quota.own),
        Message("at most {most}", most=quota.own),
        figure(mix.own),
        "1.4.4",
    )
    yield Check(
        "one_federation",
        Message("Opponents from any one federation"),
        verdict(mix.largest <= quota.one, mix.largest + mix.unknown <= quota.one),
        Message("at most {most}", most=quota.one),
        figure(mix.largest),
        "1.4.4",
    )
