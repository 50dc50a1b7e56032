"""What a norm check assumed, left out and cannot know."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from elocalc.analysis.norms.answer import TitleNorm
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.federations import FIDE_FLAG
from elocalc.analysis.norms.rules import rules_on
from elocalc.analysis.norms.verdict import judge
from elocalc.engine.results import Results, low_rating_notes
from elocalc.model.change import GameChange, Note
from elocalc.model.numbers import plural
from elocalc.model.score import Score

# Why a game does not count: a short label, and the sentence for its note.
REASONS = {
    "forfeit": ("forfeit", "a forfeit does not count towards a norm"),
    "bye": ("bye", "a bye or a missed round is not a game"),
    "not_rated": ("does not count", "it is marked as not rated"),
    "outside_fide": ("outside FIDE", "the opponent is in no federation of FIDE's"),
    "win_ignored": ("win ignored", ""),
    "after_norm": ("after the norm", ""),
}
CERTIFICATE = Note(
    "certificate",
    "Only the arbiter's certificate makes a norm. The rules on the number of games, omissions "
    "and the mix of opponents (1.4.1 to 1.4.5) are taken from secondary sources.",
)
_UNCHECKED = Note(
    "not_checked",
    "Not checked: that the event is registered and has a permitted time control, schedule and "
    "arbiter, and that the ratings and titles are those of its first day (or of each game's, in "
    "an event of over 30 days).",
)


def date_notes(day: date | None) -> Iterator[Note]:
    if not (rules := rules_on(day)).known:
        text = f"Norms are checked by the rules of {rules.text_of}. Those of {day} may differ."
        yield Note("norm_rules_later", text, {"rules": rules.text_of, "date": day})


def candidate_notes(candidate: NormCandidate, norms: Sequence[TitleNorm]) -> Iterator[Note]:
    for reason in dict.fromkeys(filter(None, candidate.reasons)):
        count = candidate.reasons.count(reason)
        text = f"{plural(count, 'round')} left out: {REASONS[reason][1]}."
        yield Note(reason, text, {"rounds": count})
    yield from _input_notes(candidate)
    yield from _setting_notes(candidate)
    yield from _result_notes(candidate, norms)
    yield _UNCHECKED
    yield CERTIFICATE


def _input_notes(candidate: NormCandidate) -> Iterator[Note]:
    opponents = candidate.opponents
    unknown = sum([not game.federation for game in opponents])
    if unknown and not candidate.exemption:
        text = f"The federation is not given for {plural(unknown, 'opponent')}"
        text += ", and a norm depends on the mix of them."
        yield Note("federations_unknown", text, {"opponents": unknown})
    if not candidate.federation:
        yield Note("own_federation_unknown", "A norm depends on the player's federation. Give it.")
    if not candidate.exemption and any(game.federation == FIDE_FLAG for game in opponents):
        text = f"{FIDE_FLAG} is not counted as a federation. Russians and Belarusians under that"
        yield Note("fide_flag", f"{text} flag count under their own: enter RUS or BLR.")
    if opponents and not any(game.title for game in opponents):
        yield Note("titles_unknown", "No opponent has a title here. Add any that they hold.")
    if opponents and min(opponents).rating < candidate.rules.unrated:
        rows = [GameChange(candidate.games[game.place]) for game in opponents]
        yield from low_rating_notes(rows, candidate.rules.unrated)


def _setting_notes(candidate: NormCandidate) -> Iterator[Note]:
    kind, setting = candidate.kind, candidate.setting
    if exemption := candidate.exemption:
        whom = " It covers only the host federation's players." * exemption.hosts_only
        yield Note(
            "exemption_used",
            f"The exemption ({exemption.article}) is taken to hold.{whom} One of the norms for a "
            "title must meet the rules on federations without an exemption (1.4.3e).",
            {"exemption": setting.exemption, "article": exemption.article},
        )
    elif setting.exemption:
        text = f"The exemption covers only the players of the host, {setting.host}."
        yield Note("exemption_refused", text, {"host": setting.host})
    if 0 < kind.games < candidate.usual_games:
        text = f"{kind.games} games suffice only in a championship of up to {kind.short_up_to}"
        data = {"short": kind.games, "rounds": kind.short_up_to, "games": candidate.usual_games}
        yield Note(
            "usual_games", f"{text} rounds, so this one takes {candidate.usual_games}.", data
        )
    if not kind.meetings:
        return
    if any(candidate.games[game.place].opponent is None for game in candidate.opponents):
        yield Note(
            "round_robin_unrated",
            "In a round robin, an unrated opponent who scores nothing against rated players does "
            "not count (1.4.2b). Mark such a game as not-rated.",
        )
    if any(game.result is Score.FORFEIT_LOSS for game in candidate.games):
        text = "A norm in a round robin rests on all its rounds (1.4.1e), so a forfeit loss may"
        yield Note("round_robin_forfeit", f"{text} cost it. Ask the arbiter.")


def _result_notes(candidate: NormCandidate, norms: Sequence[TitleNorm]) -> Iterator[Note]:
    alive = [norm for norm in norms if norm.status != "missed"]
    if used := [norm.title for norm in alive if norm.omitted]:
        text = f"Games are ignored, as 1.4.1e and f allow, for: {', '.join(used)}."
        yield Note("games_omitted", text, {"titles": used})
    if candidate.one_short and any(norm.games < candidate.rules.games for norm in alive):
        text = "Eight games with a forfeit win or an allocated bye count as nine"
        yield Note("eight_games", f"{text}, for one of a title's norms only (1.4.1c).")
    if candidate.to_come > 1 and any(norm.needs for norm in alive):
        text = "The score needed is enough whichever games it comes from. Less may do, if a win"
        yield Note("score_suffices", f"{text} to come can be ignored.")
    if not candidate.sex and any(candidate.rules.norms[norm.title].women_only for norm in alive):
        yield Note("women_only", "The WGM and WIM norms are for women only.")
    whole = Results(len(candidate.played), 0, sum([game.half_points for game in candidate.played]))
    rule = candidate.rules.norms[norms[0].title]
    if not rule.reaches_percent(whole.games, whole.half_points) and whole.p >= rule.least_percent:
        yield Note(
            "score_rounding",
            f"The score reaches {rule.least_percent}% only when rounded, and is taken to fall "
            "short. FIDE's view of this is not known.",
            {"percent": rule.least_percent},
        )
    if hanging := [norm.title for norm in alive if _hangs_on_lifting(candidate, norm)]:
        yield Note(
            "floor_lifts_opponent",
            "The floor lifts the lowest rated opponent in every game against them (1.4.6). Some "
            f"programs lift one game only, which changes the answer for: {', '.join(hanging)}. "
            "Ask the arbiter.",
            {"titles": hanging},
        )


def _hangs_on_lifting(candidate: NormCandidate, found: TitleNorm) -> bool:
    norm = candidate.rules.norms[found.title]
    if not any(game.twice is not None and game.rating < norm.floor for game in candidate.opponents):
        return False
    other = judge(replace(candidate, lifts_one_game=True), norm)
    return (other.status, other.still_needed) != (found.status, found.still_needed)
