"""What a norm check assumed, left out and cannot know."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from elocalc.analysis.chances import percent
from elocalc.analysis.norms.answer import TitleNorm
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.chance import PlayingModel
from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.rules import rules_on
from elocalc.analysis.norms.verdict import judge
from elocalc.engine.results import Results, low_rating_notes
from elocalc.model.change import GameChange, Note
from elocalc.model.message import Joined, Message, Numeral, listed
from elocalc.model.score import Score

# Why a game does not count: a short label, and the sentence for its note.
REASONS = {
    "forfeit": (Message("forfeit"), Message("A forfeit does not count towards a norm.")),
    "bye": (Message("bye"), Message("A bye or a missed round is not a game.")),
    "not_rated": (Message("does not count"), Message("A game that is not rated does not count.")),
    "outside_fide": (
        Message("outside FIDE"),
        Message("An opponent must belong to one of FIDE's federations."),
    ),
    "win_ignored": (Message("win ignored"), ""),
    "after_norm": (Message("after the norm"), ""),
}
CERTIFICATE = Note(
    "certificate",
    Message(
        "A norm only counts with the arbiter's certificate. We took the rules on games and "
        "opponents (1.4.1 to 1.4.5) from other people's accounts of FIDE's text."
    ),
)
_UNCHECKED = Note(
    "not_checked",
    Message(
        "We cannot check that FIDE registered the event, or allows its time control, schedule and "
        "arbiter. Ratings and titles must be those of its first day. In an event of over 30 days, "
        "they must be those of each game's day."
    ),
)


def date_notes(day: date | None) -> Iterator[Note]:
    if not (rules := rules_on(day)).known:
        text = Message(
            "Norms are checked by the rules of {rules}. The rules on {day} may have been "
            "different.",
            rules=rules.text_of,
            day=day,
        )
        yield Note("norm_rules_later", text, {"rules": rules.text_of, "date": day})


def chance_notes(
    candidate: NormCandidate, norms: Sequence[TitleNorm], model: PlayingModel
) -> Iterator[Note]:
    if not any(norm.need for norm in norms):
        return
    said = [
        Message(
            "The chance supposes that you play like a {strength} player, and that equal players "
            "draw {draws} of their games.",
            strength=model.strength,
            draws=Numeral(percent(model.draw_rate)),
        )
    ]
    if candidate.unpaired:
        said.append(
            Message(
                "New opponents are taken to be as strong as those so far, or stronger if the norm "
                "needs it. They are taken to have the right titles and federations."
            )
        )
    if not all(norm.chance_is_exact for norm in norms):
        said.append(Message("With so many games still to play, the chance is an estimate."))
    yield Note(
        "draw_model", Joined(" ", said), {"draw_rate": model.draw_rate, "strength": model.strength}
    )


def candidate_notes(candidate: NormCandidate, norms: Sequence[TitleNorm]) -> Iterator[Note]:
    for reason in dict.fromkeys(filter(None, candidate.reasons)):
        count = candidate.reasons.count(reason)
        text = Message("{count} round is left out.", "{count} rounds are left out.", count=count)
        yield Note(reason, Joined(" ", [text, REASONS[reason][1]]), {"rounds": count})
    yield from _input_notes(candidate)
    yield from _setting_notes(candidate)
    yield from _result_notes(candidate, norms)
    yield _UNCHECKED
    yield CERTIFICATE


def _input_notes(candidate: NormCandidate) -> Iterator[Note]:
    opponents = candidate.opponents
    unknown = sum([not game.federation for game in opponents])
    if unknown and not candidate.exemption:
        text = Message(
            "{count} opponent has no federation here. A norm needs a mix of federations.",
            "{count} opponents have no federation here. A norm needs a mix of federations.",
            count=unknown,
        )
        yield Note("federations_unknown", text, {"opponents": unknown})
    if not candidate.federation:
        yield Note(
            "own_federation_unknown", Message("A norm depends on the player's federation. Add it.")
        )
    if not candidate.exemption and any(game.federation == FIDE_FLAG for game in opponents):
        text = Message(
            "{flag} does not count as a federation. For a Russian or Belarusian under that flag, "
            "type RUS or BLR.",
            flag=FIDE_FLAG,
        )
        yield Note("fide_flag", text)
    if opponents and not any(game.title for game in opponents):
        yield Note(
            "titles_unknown", Message("No opponent has a title here. Add any that they hold.")
        )
    if opponents and min(opponents).rating < candidate.rules.unrated:
        rows = [GameChange(candidate.games[game.place]) for game in opponents]
        yield from low_rating_notes(rows, candidate.rules.unrated)


def _setting_notes(candidate: NormCandidate) -> Iterator[Note]:
    kind, setting = candidate.kind, candidate.setting
    if exemption := candidate.exemption:
        said = [
            Message(
                "The rules on federations are taken not to apply ({article}).",
                article=exemption.article,
            ),
            Message("That is only so for players of the host federation.")
            if exemption.hosts_only
            else "",
            Message("For a title, one of the norms must still meet those rules (1.4.3e)."),
        ]
        yield Note(
            "exemption_used",
            Joined(" ", said),
            {"exemption": setting.exemption, "article": exemption.article},
        )
    elif setting.exemption:
        text = Message("The exemption is only for players of the host, {host}.", host=setting.host)
        yield Note("exemption_refused", text, {"host": setting.host})
    if 0 < kind.games < candidate.usual_games:
        data = {"short": kind.games, "rounds": kind.short_up_to, "games": candidate.usual_games}
        text = Message(
            "This norm needs {games} games. {short} are only enough in a championship of up to "
            "{rounds} rounds.",
            **data,
        )
        yield Note("usual_games", text, data)
    if not kind.meetings:
        return
    if any(candidate.games[game.place].opponent is None for game in candidate.opponents):
        text = Message(
            "In a round robin, an unrated opponent who scores nothing against rated players does "
            "not count (1.4.2b). Mark such a game as not rated."
        )
        yield Note("round_robin_unrated", text)
    if any(game.result is Score.FORFEIT_LOSS for game in candidate.games):
        text = Message(
            "In a round robin every round counts (1.4.1e), so a loss by forfeit may cost the "
            "norm. Ask the arbiter."
        )
        yield Note("round_robin_forfeit", text)


def _result_notes(candidate: NormCandidate, norms: Sequence[TitleNorm]) -> Iterator[Note]:
    alive = [norm for norm in norms if norm.status != "missed"]
    if used := [norm.title for norm in alive if norm.omitted]:
        text = Message(
            "Some games are ignored for {titles}. The rules allow that (1.4.1e and f).",
            titles=listed(used),
        )
        yield Note("games_omitted", text, {"titles": used})
    if candidate.one_short and any(norm.games < candidate.rules.games for norm in alive):
        text = Message(
            "Eight games count as nine if the other round was a win by forfeit or a bye that the "
            "player was given. Only one norm for a title may be like this (1.4.1c)."
        )
        yield Note("eight_games", text)
    if candidate.to_come > 1 and any(norm.needs for norm in alive):
        text = Message(
            "It does not matter which games the points come from. Fewer points may do, if one of "
            "the wins can be ignored."
        )
        yield Note("score_suffices", text)
    if not candidate.sex and any(candidate.rules.norms[norm.title].women_only for norm in alive):
        yield Note(
            "women_only",
            Message("Women can also make WGM and WIM norms. Give the player's sex to see them."),
        )
    whole = Results(len(candidate.played), 0, sum([game.half_points for game in candidate.played]))
    rule = candidate.rules.norms[norms[0].title]
    if not rule.reaches_percent(whole.games, whole.half_points) and whole.p >= rule.least_percent:
        text = Message(
            "The score only reaches {percent}% when it is rounded, so we count it as too low. We "
            "do not know how FIDE would count it.",
            percent=rule.least_percent,
        )
        yield Note("score_rounding", text, {"percent": rule.least_percent})
    if hanging := [norm.title for norm in alive if _hangs_on_lifting(candidate, norm)]:
        text = Message(
            "The lowest rating is raised in every game against that opponent (1.4.6). Some "
            "programs raise it in one game only, which changes the answer for {titles}. Ask the "
            "arbiter.",
            titles=listed(hanging),
        )
        yield Note("floor_lifts_opponent", text, {"titles": hanging})


def _hangs_on_lifting(candidate: NormCandidate, found: TitleNorm) -> bool:
    norm = candidate.rules.norms[found.title]
    if not any(game.twice is not None and game.rating < norm.floor for game in candidate.opponents):
        return False
    other = judge(replace(candidate, lifts_one_game=True), norm)
    return (other.status, other.still_needed) != (found.status, found.still_needed)
