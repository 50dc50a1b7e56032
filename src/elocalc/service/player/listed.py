"""A player of FIDE's list as a season's record, and how that joins the record that is held."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from elocalc.analysis.norms.federations import known_code
from elocalc.model.periods import month_text
from elocalc.model.standing import Standing
from elocalc.readers.formats.fide_list import ListedPlayer
from elocalc.service.player.plain import Fields, filled, picked, without
from elocalc.service.player.seeing import rows_of
from elocalc.service.player.updating import list_key
from elocalc.service.season.document import Data, systems_of
from elocalc.service.season.fields import FILED, PAST
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

Lists = Mapping[str, Mapping[date, int]]  # ratings by pool and month, oldest first

LISTED_SYSTEMS = [each for each in SYSTEMS.values() if each.list_column]


def as_record(player: ListedPlayer, lists: Lists, *, whole: bool) -> Fields:
    """`whole` says that the lists go back to the player's first, so that they give the peak."""
    facts = {
        "name": player.name,
        "born": player.born,
        "federation": known_code(player.federation),
        "sex": player.sex.lower(),
        "title": player.title,
        "fide_id": player.id,
    }
    published = [
        entry for system in LISTED_SYSTEMS for entry in _entries(player, system, lists, whole)
    ]
    return {**{name: value for name, value in facts.items() if value}, "published": published}


def _entries(player: ListedPlayer, system: System, lists: Lists, whole: bool) -> list[Fields]:
    ratings, peak = lists.get(system.list_column, {}), 0
    entries: list[Fields] = []
    for month, rating in ratings.items():
        peak = max(peak, rating)
        entry = {"system": system.name, "list": month_text(month), "rating": rating}
        entries.append(entry | ({"peak": peak} if whole else {}))
    if not entries:
        return entries
    # A master's peak may be older than any of these lists.
    seen = Standing(rating, month, peak=peak, peak_assumed=True)
    titled = system.lists.with_title(seen, player.title)
    own = getattr(player, system.list_column)
    if k := (own and own.k) or (titled.peak != peak and system.lists.k_on(titled, month)):
        entries[-1] = {**without(entries[-1], ["peak"]), "k": k}
    return entries


def ratings_today(player: ListedPlayer, record: Data, pools: Collection[str]) -> dict[str, Fields]:
    """By system, the rating that counts in each pool, with the K or peak of its latest list."""
    latest = {each["system"]: each for each in record["published"]}
    ratings = {}
    for system in (each for each in LISTED_SYSTEMS if each.list_column in pools):
        counted, entry = player.rating_in(system.list_column), latest.get(system.name, {})
        rating = counted.rating if counted else "unrated"
        ratings[system.name] = {"rating": rating, "k": entry.get("k"), "peak": entry.get("peak")}
    return ratings


class Clash(NamedTuple):
    """A list for which the user typed another rating."""

    held: Data
    listed: Data


def clashes(player: Data, record: Data) -> Iterator[Clash]:
    """Those that the user has not decided yet."""
    held = {list_key(each): each for each in rows_of(player, "published")}
    for entry in record["published"]:
        own = held.get(list_key(entry), {})
        if own.get("rating") and entry["rating"] not in (own["rating"], own.get(FILED)):
            yield Clash(own, entry)


def joined(player: Data, record: Data, *, keep_own: bool) -> Fields:
    """With the lists from the season's start on. Earlier ones are kept apart, only to be shown.

    They would otherwise all be checked against games that the season does not hold.
    """
    published = {list_key(each): dict(each) for each in rows_of(player, "published")}
    disputed = [list_key(each.held) for each in clashes(player, record)]
    past = dict(player[PAST]) if isinstance(player.get(PAST), Mapping) else {}
    starts = _starts(player)
    for system in [each for each in LISTED_SYSTEMS if each.name in starts] or LISTED_SYSTEMS:
        entries = [each for each in record["published"] if each["system"] == system.name]
        if not entries:
            continue
        # The list in force at the start, which is an older one if none has come since.
        start = starts.get(system.name, entries[-1]["list"])
        first = max((each["list"] for each in entries if each["list"] <= start), default="")
        past[system.name] = _changes([each for each in entries if each["list"] < first])
        known = _known_peak(player, system)
        for entry in (each for each in entries if each["list"] >= first):
            key = list_key(entry)
            own = published.setdefault(key, {"system": system.name, "list": entry["list"]})
            if not own.get("rating") or (key in disputed and not keep_own):
                own["rating"] = entry["rating"]
            own[FILED] = entry["rating"]
            if "k" in entry:
                own.setdefault("k", entry["k"])
            if entry.get("peak", 0) >= max(known, 1):
                own["peak"] = entry["peak"]
    facts = filled(player, without(record, ["published"])) | picked(record, ["fide_id"])
    past = {name: ratings for name, ratings in past.items() if ratings}
    return {**without(facts, [PAST]), "published": [*published.values()]} | (
        {PAST: past} if past else {}
    )


def _starts(player: Data) -> dict[str, str]:
    """The first month that the season knows of, in each of its systems."""
    months = [list_key(each) for each in rows_of(player, "published")]
    for event in rows_of(player, "events"):
        days = (str(each["date"]) for each in (event, *rows_of(event, "games")) if each.get("date"))
        months += [(system.name, day[:7]) for day in days for system in systems_of(event)]
    return dict(sorted(months, reverse=True))


def _changes(entries: list[Fields]) -> dict[str, int]:
    before = [None, *(each["rating"] for each in entries)]
    pairs = zip(entries, before, strict=False)
    return {each["list"]: each["rating"] for each, last in pairs if each["rating"] != last}


def _known_peak(player: Data, system: System) -> int:
    """What the user's own peak or K shows. Lichess's lists may begin after it."""
    rules, peaks = system.editions[-1].k, [0]
    for entry in rows_of(player, "published"):
        if list_key(entry)[0] == system.name:
            peaks.append(rules.top_rating if entry.get("k") == rules.top else 0)
            peaks.append(entry["peak"] if isinstance(entry.get("peak"), int) else 0)
    return max(peaks)
