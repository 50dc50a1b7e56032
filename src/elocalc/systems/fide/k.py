"""Which K a player has, and why (8.3.3)."""

from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.game import Typed
from elocalc.model.message import Message
from elocalc.model.notebook import short_repr
from elocalc.systems.fide.editions import Edition, KRules, edition_on, parse_pool

# An unknown peak is worth asking about only this near the rating at which it would matter.
_PEAK_IN_DOUBT = 200


@dataclass(frozen=True, slots=True)
class KFactor:
    k: int
    reason: str
    assumed: bool = False  # a fact that was not given could change it
    otherwise: int | None = None  # the K of a junior or newcomer, where the player may be one
    rules: date | None = None
    notes: tuple[Note, ...] = ()

    __repr__ = short_repr("k", "reason", "assumed")


class KFacts(NamedTuple):
    """What a player knows of themselves; None where they have not said."""

    born: int | None = None
    games_played: int | None = None
    peak: int | None = None


def parse_k_facts(born: object, games_played: object, peak: object) -> KFacts:
    return KFacts(
        None if born is None else values.parse_year(born, "born"),
        None if games_played is None else values.parse_count(games_played, "games_played"),
        None if peak is None else values.parse_whole_rating(peak, "peak"),
    )


def k_factor(
    rating: Typed,
    *,
    born: Typed | None = None,
    games_played: Typed | None = None,
    peak: Typed | None = None,
    pool: str = "standard",
    on: date | str | None = None,
) -> KFactor:
    """K for an event that starts `on` a day (default today), from what the player knows."""
    day = date.today() if on is None else values.parse_date(on)
    edition = edition_on(day, parse_pool(pool))
    facts = parse_k_facts(born, games_played, peak)
    found = derive_k(values.parse_whole_rating(rating), facts, day, edition)
    dated = (assumed_date_note(day),) if on is None else ()
    return replace(found, rules=edition.first_day, notes=(*found.notes, *dated))


def derive_k(rating: int, facts: KFacts, day: date, edition: Edition) -> KFactor:
    """With a note, if it is assumed."""
    return _noted_k(rating, facts, day.year, edition)


@lru_cache(maxsize=32_768)  # most of a large field have a rating and no other fact
def _noted_k(rating: int, facts: KFacts, year: int, edition: Edition) -> KFactor:
    found = _k_in_year(rating, facts, year, edition)
    return _as_assumed(found) if found.assumed else found


def _k_in_year(rating: int, facts: KFacts, year: int, edition: Edition) -> KFactor:
    """The regulations rank nothing; this order reproduces 99.2% of published values."""
    rules = edition.k
    if facts.born is not None and facts.born > year:
        raise InputError(
            Message("{year} is after the event.", year=facts.born),
            "born",
            advice=Message("Type the year of birth."),
        )
    if rules.flat:
        return KFactor(
            rules.ordinary, Message("Everyone had this K in rapid and blitz at the time.")
        )
    peak = max(rating, facts.peak or 0)
    if peak >= rules.top_rating:
        return KFactor(
            rules.top,
            Message("The player has been rated {rating} or more.", rating=rules.top_rating),
        )

    def peak_in_doubt(threshold: int) -> bool:
        return facts.peak is None and rating >= threshold - _PEAK_IN_DOUBT

    may_be_junior = rules.junior is not None and peak < rules.junior_rating
    if rules.junior and may_be_junior and facts.born and is_junior(facts.born, year, rules):
        return KFactor(
            rules.junior,
            Message(
                "The player is a junior until the end of {year}, and has never been rated "
                "{rating}.",
                year=facts.born + rules.junior_age,
                rating=rules.junior_rating,
            ),
            assumed=peak_in_doubt(rules.junior_rating),
        )
    if facts.games_played is not None and facts.games_played < rules.newcomer_games:
        return KFactor(
            rules.newcomer,
            Message(
                "The player has fewer than {games} rated games, and has never been rated {rating}.",
                games=rules.newcomer_games,
                rating=rules.top_rating,
            ),
            assumed=peak_in_doubt(rules.top_rating),
        )
    may_be_higher = facts.games_played is None or (may_be_junior and facts.born is None)
    if not rules.junior:
        reason = Message(
            "The player has {games} or more rated games, and has never been rated {top}."
        )
    elif may_be_junior:
        reason = Message(
            "The player is not a junior, has {games} or more rated games, and has "
            "never been rated {top}."
        )
    else:
        reason = Message(
            "The player has {games} or more rated games, and has been rated {junior} "
            "but never {top}."
        )
    return KFactor(
        rules.ordinary,
        reason.filled(games=rules.newcomer_games, junior=rules.junior_rating, top=rules.top_rating),
        assumed=may_be_higher or peak_in_doubt(rules.top_rating),
        otherwise=rules.newcomer if may_be_higher else None,
    )


def deciding_ratings(rules: KRules) -> set[int]:
    """Every figure with which a rating or a peak is compared on the way to K."""
    marks = (rules.top_rating, rules.junior_rating)
    return {mark - margin for mark in marks for margin in (0, _PEAK_IN_DOUBT)}


def is_junior(born: int, year: int, rules: KRules) -> bool:
    return year - born <= rules.junior_age


@lru_cache(maxsize=256)  # most of a large field share one
def _as_assumed(found: KFactor) -> KFactor:
    note = Note(
        "k_assumed",
        Message(
            "K {k} is assumed, from this guess: {reason} To be sure, "
            "give K, or the birth year, the number of rated games and the highest "
            "rating.",
            k=found.k,
            reason=found.reason,
        ),
        {"k": found.k},
    )
    return replace(found, notes=(note,))


def assumed_date_note(day: date) -> Note:
    return Note(
        "date_assumed",
        Message("No date is given, so today's rules are used ({day}).", day=day),
        {"date": day},
    )
