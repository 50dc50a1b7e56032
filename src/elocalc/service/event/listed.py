"""An event's players looked up in the imported FIDE list: their K, and what differs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from elocalc.analysis.event.entries import SourceFacts
from elocalc.analysis.event.notes import named
from elocalc.analysis.event.results import ListDifference
from elocalc.analysis.norms.rules import title_for_norms
from elocalc.model.change import Note
from elocalc.model.identity import may_be, name_key
from elocalc.model.message import Joined, Message, Month
from elocalc.model.numbers import Number
from elocalc.model.periods import month_number
from elocalc.model.tournament import Player
from elocalc.players.store import ListedPool, PlayerList, StoreError, open_list
from elocalc.readers.formats.fide_list import ListedPlayer
from elocalc.systems.fide.editions import EDITIONS

_NONE = Message("none")
_MONTHS_APART = 1  # an arbiter's list is often the one just before the event, or just after
_MOST_SEARCHES = 2000  # a search by name costs far more than one by ID


@dataclass
class Consulted:
    matches: dict[int, tuple[Player, SourceFacts]] = field(default_factory=dict)
    differences: list[ListDifference] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def consult_list(
    players: Sequence[Player], ratings: Sequence[Number | None], pool: str, start: date
) -> Consulted:
    """`ratings` are those that the event would use without the list."""
    try:
        store = open_list()
        return _consult(store, players, ratings, pool, start) if store else Consulted()
    except StoreError as error:
        return Consulted(notes=[Note("list_unusable", error.message)])


def _consult(
    store: PlayerList,
    players: Sequence[Player],
    ratings: Sequence[Number | None],
    pool: str,
    start: date,
) -> Consulted:
    origin = store.origin(pool)
    later = month_number(origin.month) - month_number(start)
    timely = abs(later) <= _MONTHS_APART
    by_id = store.get_many(each.id for each in players)
    found, searches, seeded = Consulted(), _MOST_SEARCHES, []
    for index, (player, rating) in enumerate(zip(players, ratings, strict=True)):
        if player.unknown:
            continue
        listed = by_id.get(player.id)
        if listed is None or not may_be(player.name, listed.name):
            searches -= 1
            namesakes = _namesakes(store, player.name) if timely and searches >= 0 else []
            if player.id and (listed or timely):
                text: str = _id_text(listed, namesakes)
                found.differences.append(ListDifference(player.name, "id", player.id, text))
            # A name alone may be a stranger's, but hardly with the very same rating.
            sure = [each for each in namesakes if rating and _rating(each, pool) == rating]
            if len(sure) != 1:
                continue
            listed = sure[0]
        player = replace(player, born=player.born or listed.born)
        claim = SourceFacts("list", {})
        if timely:
            found.differences += _differences(player, rating, listed, pool)
            player = replace(
                player,
                id=player.id or listed.id,
                title=title_for_norms(player.title or listed.title, listed.women_title),
                federation=player.federation or listed.federation,
                sex=player.sex or listed.sex.lower(),
            )
            # The next list already holds this event, so an unrated player may be rated by it.
            if rating is not None or later <= 0:
                claim = _claim(listed, rating, pool, pool in store.pools)
            if claim.source == "seed":
                seeded.append(player.name)
        found.matches[index] = player, claim
    found.notes += _notes(origin, timely, len(found.matches), found.differences)
    missing = [p.name for i, p in enumerate(players) if i not in found.matches and not p.unknown]
    if timely and missing:
        text = Message(
            "The imported FIDE list has no match for {players}, by ID or by name and rating. "
            "So it gives them no K, and they are not checked against it.",
            players=named(missing),
        )
        found.notes.append(Note("not_on_list", text, {"players": missing}))
    if seeded:
        text = Message(
            "There is no rating at this speed for {players}. They start from their standard "
            "rating, and a newcomer's K is assumed.",
            players=named(seeded),
        )
        found.notes.append(Note("standard_seed", text, {"pool": pool, "players": seeded}))
    return found


def _namesakes(store: PlayerList, name: str) -> list[ListedPlayer]:
    key = name_key(name)
    return [each for each in store.find(key) if name_key(each.name) == key]


def _id_text(owner: ListedPlayer | None, namesakes: Sequence[ListedPlayer]) -> str:
    text = Message("belongs to {name}", name=owner.name) if owner else Message("no such ID")
    if len(namesakes) != 1:
        return text
    return Joined("; ", [text, Message("this name has {id}", id=namesakes[0].id)])


def _rating(listed: ListedPlayer, pool: str) -> int | None:
    rated = listed.rating_in(pool)
    return rated.rating if rated else None


def _claim(listed: ListedPlayer, rating: Number | None, pool: str, imported: bool) -> SourceFacts:
    """Only a list that covers the pool can tell that a player has no rating in it."""
    rated = listed.rating_in(pool)
    if rated is None or not imported:
        return SourceFacts("list", {})
    if rated.pool == pool:
        return SourceFacts("list", {"k": rated.k}, rated.rating)
    if rating not in (None, rated.rating):
        return SourceFacts("list", {})
    return SourceFacts("seed", {"k": EDITIONS[pool][-1].k.newcomer}, rated.rating)


def _differences(
    player: Player, rating: Number | None, listed: ListedPlayer, pool: str
) -> Iterator[ListDifference]:
    if rating != (theirs := _rating(listed, pool)):
        yield ListDifference(
            player.name, "rating", *(str(each) if each else _NONE for each in (rating, theirs))
        )
    if player.title and player.title not in (listed.title, listed.women_title):
        yield ListDifference(player.name, "title", player.title, listed.title or _NONE)


def _notes(
    origin: ListedPool, timely: bool, count: int, differences: Sequence[ListDifference]
) -> Iterator[Note]:
    month = Month(origin.month)
    guessed = Message("Its month is taken from its file's date.") if origin.month_assumed else ""
    data = {"month": origin.month, "month_assumed": origin.month_assumed}
    if timely:
        text = Message(
            "The imported FIDE list of {month} has {found:,} of these players.",
            month=month,
            found=count,
        )
        yield Note("list_used", Joined(" ", [text, guessed]), {**data, "found": count})
    else:
        text = Message(
            "The imported FIDE list of {month} is not from the event's time, so its ratings, "
            "titles and K are not used.",
            month=month,
        )
        yield Note("list_not_current", Joined(" ", [text, guessed]), data)
    if differences:
        who = list(dict.fromkeys(each.player for each in differences))
        text = Message(
            "There is {count:,} difference from FIDE's list, for {players}. What the file says is "
            "used.",
            "There are {count:,} differences from FIDE's list, for {players}. What the file says "
            "is used.",
            count=len(differences),
            players=named(who),
        )
        yield Note("list_differs", text, {"differences": len(differences), "players": who})
