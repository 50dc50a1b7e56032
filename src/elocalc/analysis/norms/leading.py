"""The norm that an answer leads with, and the one sentence that says where it stands."""

from elocalc.analysis.chances import percent
from elocalc.analysis.norms.answer import Need, NormCheck, TitleNorm
from elocalc.analysis.norms.rules import LATEST
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import fixed

_FAIR_CHANCE = 0.2
_FAIR_SHARE = 0.8  # of the points still to play for, where no chance is known
_STATUSES = ("achieved", "unconfirmed", "open", "missed")  # the best first


def norms_to_seek(check: NormCheck, held: str = "") -> list[TitleNorm]:
    """Those above the title `held`, highest first. A women's title is only for a woman."""
    return [
        norm
        for title, norm in check.norms.items()
        if held not in LATEST.norms[title].peers
        and (check.sex == "f" or not LATEST.norms[title].women_only)
    ]


def leading_norm(check: NormCheck, held: str = "") -> TitleNorm:
    """The highest that is made or realistic, or else the easiest."""
    norms = norms_to_seek(check, held) or [check.norms["GM"]]
    alive = [norm for norm in norms if norm.status != "missed"]
    likely = [norm for norm in alive if _is_realistic(norm)] or alive[-1:] or norms[-1:]
    return min(likely, key=lambda norm: _STATUSES.index(norm.status))


def _is_realistic(norm: TitleNorm) -> bool:
    need, rules = norm.need, LATEST.norms[norm.title]
    if not need:
        return True
    if (need.opponent_rating or 0) > rules.performance:
        return False
    if norm.chance is not None:
        return norm.chance >= _FAIR_CHANCE
    level = max(norm.performance or 0, norm.average_opponent or 0)
    is_steep = need.games > 2 and need.score / need.games > _FAIR_SHARE
    return not (is_steep or 0 < level < rules.floor)


def in_short(norm: TitleNorm) -> str:
    """Where the norm stands, said to the player, with its chance if that is known."""
    if norm.achieved:
        return Message("You have made the {title} norm.", title=norm.title)
    if norm.status == "unconfirmed":
        return Message("Your score is enough for the {title} norm.", title=norm.title)
    if not norm.need:
        return Message("These games do not make the {title} norm.", title=norm.title)
    said = [_needed(norm.title, norm.need)]
    if (norm.need.opponent_rating or 0) >= (norm.average_opponent or 1):
        rating = norm.need.opponent_rating
        said.append(Message("Your new opponents must average {rating}.", rating=rating))
    if norm.chance is not None:
        said.append(Message("Your chance is {chance}.", chance=Numeral(percent(norm.chance))))
    return Joined(" ", said)


def _needed(title: str, need: Need) -> str:
    if not need.score:
        return Message(
            "For the {title} norm you only need to play your last game.",
            "For the {title} norm you only need to play your last {count} games.",
            title=title,
            count=need.games,
        )
    if need.games > 1:
        return Message(
            "For the {title} norm you need {score} out of {games} in the games that are left.",
            title=title,
            score=fixed(need.score),
            games=need.games,
        )
    if need.score < 1:
        return Message("A draw in your last game makes the {title} norm.", title=title)
    return Message("A win in your last game makes the {title} norm.", title=title)
