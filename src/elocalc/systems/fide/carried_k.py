"""What a stated K tells of the lists that follow it (8.3.3)."""

from dataclasses import replace
from datetime import date
from functools import cache, lru_cache

from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing
from elocalc.systems.fide.editions import KRules
from elocalc.systems.fide.k import is_junior

FIRST_RATING_GAMES = 5  # the fewest that a first rating takes (7.1.4)


def carry(standing: Standing, k: Number, day: date, rules: KRules) -> Standing:
    """Learn from a K that was stated on `day`. One that the rules do not give tells nothing."""
    if standing.rating is None or rules.flat:
        return standing
    peak = max(standing.rating, standing.peak or 0)
    if k == rules.top:
        standing = replace(standing, peak=max(peak, rules.top_rating), peak_assumed=False)
    elif k == rules.ordinary:
        standing = replace(standing, carried_k=rules.ordinary, carried_k_games=None)
    elif k == rules.newcomer and standing.carried_k != k:
        standing = replace(
            standing,
            carried_k=rules.newcomer,
            carried_k_games=rules.newcomer_games - FIRST_RATING_GAMES,
            peak=peak,
            peak_assumed=standing.peak_assumed or standing.peak is None,
        )
    return still_carried(standing, day, rules)


def still_carried(standing: Standing, day: date, rules: KRules) -> Standing:
    """End a carried K that has run out, or whose place the player's own facts take."""
    if standing.carried_k is None:
        return standing
    k = _k_to_carry(standing, day, rules)
    if k == standing.carried_k:
        return standing
    return replace(standing, carried_k=k, carried_k_games=None)


def _k_to_carry(standing: Standing, day: date, rules: KRules) -> int | None:
    rating, born, played = standing.rating, standing.born, standing.games_played
    if rating is None or rules.flat:
        return None
    peak = max(rating, standing.peak or 0)
    if peak >= rules.top_rating or standing.carried_k not in (rules.ordinary, rules.newcomer):
        return None
    if standing.carried_k == rules.ordinary:
        return rules.ordinary
    if played is not None and played < rules.newcomer_games:
        return None
    if _may_be_junior(standing, rules):
        return rules.newcomer if peak < rules.junior_rating else None
    junior = (
        rules.junior and born and is_junior(born, day.year, rules) and peak < rules.junior_rating
    )
    if junior or played is not None:
        return None
    return rules.newcomer if standing.carried_k_games else rules.ordinary


def _may_be_junior(standing: Standing, rules: KRules) -> bool:
    """Whether a junior's K could explain the stated one. The peak is that of earlier lists."""
    under = (standing.peak or 0) < rules.junior_rating
    return rules.junior is not None and standing.born is None and under


def carried_k_notes(standing: Standing, rules: KRules) -> tuple[Note, ...]:
    """Say so where a newcomer's K is carried, since its end is not known."""
    k = standing.carried_k
    if standing.k or k != rules.newcomer:
        return ()
    if _may_be_junior(standing, rules):
        return (_junior_note(k, rules.junior_rating),)
    return (_newcomer_note(k, standing.carried_k_games),)


@cache  # a large field shares a few
def _junior_note(k: int, rating: int) -> Note:
    text = Message(
        "K {k} was given earlier, and is assumed to last until a rating of {rating}, as it "
        "does for a junior. To be sure, give the birth year.",
        k=k,
        rating=rating,
    )
    return Note("k_assumed", text, {"k": k})


@lru_cache(maxsize=256)
def _newcomer_note(k: int, games: int | None) -> Note:
    text = Message(
        "K {k} was given earlier, and is assumed to last {count} more game. "
        "To be sure, give the number of rated games so far.",
        "K {k} was given earlier, and is assumed to last {count} more games. "
        "To be sure, give the number of rated games so far.",
        k=k,
        count=games,
    )
    return Note("k_assumed", text, {"k": k})
