"""Each player's rating and K, settled among sources that may disagree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.standing import Standing
from elocalc.model.tournament import Player, Tournament
from elocalc.systems.system import System

# Where a K comes from, strongest first. Programs match on the keys.
K_SOURCES = {
    "correction": Message("corrected"),
    "option": Message("given"),
    "players": Message("players table"),
    "file": Message("file"),
    "list": Message("FIDE list"),
    "seed": Message("new at this speed"),
    "title": Message("title"),
    "birth_date": Message("age and rating"),
    "rating": Message("rating"),
    "system": Message("system's rule"),
}
_DECIDES_K = frozenset({"k", "born", "games_played", "peak", "junior"})


class SourceFacts(NamedTuple):
    """What one source says of a player."""

    source: str  # a key of K_SOURCES
    inputs: Mapping[str, Any]  # keywords of the system's `rate`, or of its games
    rating: Number | None = None
    unrated: bool = False  # it says that they have no rating, as an empty cell does not


class EnteredPlayer(NamedTuple):
    """A player as they are rated."""

    player: Player
    rating: Number | None
    rating_source: str
    keywords: Mapping[str, Any]
    k_source: str
    facts: Mapping[str, Any]  # what their opponents' games carry, such as the deviation


def settle(player: Player, claims: Sequence[SourceFacts], system: System) -> EnteredPlayer:
    """The first of `claims` to give a value wins.

    K belongs to the first that gives it or a fact that decides it, so a weaker source's K does
    not overrule a stronger one's birth year.
    """
    taken = {each.keyword or each.name for each in system.inputs}
    details = [each.keyword or each.name for each in system.row_inputs]
    facts = {n: c.inputs[n] for c in reversed(claims) for n in details if n in c.inputs}
    keywords: dict[str, Any] = {}
    k_source = ""
    stating = (claim for claim in claims if claim.rating is not None or claim.unrated)
    rated = next(stating, SourceFacts("", {}))
    for source, inputs, rating, _ in claims:
        given = {name: each for name, each in inputs.items() if name in taken and each is not None}
        if rating not in (None, rated.rating) and system.ratings.is_start(given.get("index")):
            del given["index"]
        if k_source:
            given.pop("k", None)
        elif not _DECIDES_K.isdisjoint(given) and "k" in taken:
            k_source = source
        keywords = given | keywords
    if peak := _peak_by_title(player, rated.rating, claims, system):
        keywords["peak"], k_source = peak, "title"
    k_source = k_source or ("rating" if system.lists.derives_k else "system")
    return EnteredPlayer(
        player, rated.rating, "" if rated.unrated else rated.source, keywords, k_source, facts
    )


def _peak_by_title(
    player: Player, rating: Number | None, claims: Sequence[SourceFacts], system: System
) -> Number | None:
    """The peak that a title shows, if it is above the rating and nobody gives a K or a peak."""
    if not player.title or any(c.inputs.get("k") or c.inputs.get("peak") for c in claims):
        return None
    peak = system.lists.with_title(Standing(rating), player.title).peak
    return None if peak == rating else peak


def as_entered(tournament: Tournament, entries: Sequence[EnteredPlayer]) -> Tournament:
    """With the ratings and details that were settled on, in place of the file's."""
    players = (
        player if player.rating == rating else replace(player, rating=rating)
        for player, rating, *_ in entries
    )
    return replace(tournament, players=tuple(players))
