"""Which of a player's ratings an event belongs to, so that two are never mixed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from elocalc.analysis import eligibility
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.languages.phrases import FAST
from elocalc.model.message import Message, listed
from elocalc.model.names import fold
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Tournament
from elocalc.service import choosing
from elocalc.service.player.finding import Found
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import SYSTEMS
from elocalc.systems.system import System

_MOVES = 40  # both sites judge a control by the seconds for this many moves
_UNDER = {
    "Lichess": {"ultrabullet": 30, "bullet": 180, "blitz": 480, "rapid": 1500},  # as is
    "Chess.com": {"bullet": 180, "blitz": 600},
}
_SLOWEST = {"Lichess": "classical", "Chess.com": "rapid"}  # as is
_CONTROL = re.compile(r"([0-9]{1,6})(?:\+([0-9]{1,3})(?:\.[0-9]+)?)?")
_BY_DAYS = re.compile(r"-|1/[0-9]+|[0-9]+ days?.*")

_NAMES = {
    "standard": Message("standard"),
    "classical": Message("classical"),
    "rapid": Message("rapid"),
    "blitz": Message("blitz"),
    "bullet": Message("bullet"),
    "ultrabullet": Message("ultrabullet"),
    "correspondence": Message("correspondence"),
    "other": Message("other"),
    FAST: Message("rapid or blitz"),
}


class Speed(NamedTuple):
    site: str  # nothing over the board
    name: str  # a time control's class or a variant; nothing where the file does not tell

    def __str__(self) -> str:
        return str(self.label)

    @property
    def label(self) -> str:
        name = _NAMES.get(self.name, self.name)
        if self.site and name:
            return Message("{site} {speed}", site=self.site, speed=name)
        return self.site or name or Message("no time control")

    @property
    def system(self) -> System:
        """The site's own where we have it. Otherwise Elo, which takes a rating for every game."""
        if not self.site:
            return SYSTEMS[SYSTEM_NAMES.get(self.name, "fide")]
        return next((each for each in SYSTEMS.values() if each.label == self.site), SYSTEMS["elo"])


_UNTIMED = Speed("", "")


class Chosen(NamedTuple):
    """The events of one rating. A game that the system does not rate is marked so."""

    system: System
    events: list[Found]
    notes: list[Note]
    speed: Speed = _UNTIMED


def for_system(
    found: Sequence[Found], system: System | None, around: Sequence[Tournament]
) -> Chosen:
    """The events that a system rates, by default FIDE's for their speed. It asks if they are mixed.

    If the system rates none of them, they are all shown, unrated.
    """
    own, notes = list(map(_as_tournament, found)), []
    if system is None:
        pool = eligibility.likely_pool(own)
        system = SYSTEMS[SYSTEM_NAMES[pool]]
        notes += [] if pool == "standard" else [_pool_note(pool)]
    reasons = eligibility.reasons(own, system, around)
    notes += eligibility.eligibility_notes(own, system, around)
    if all(reasons):
        return Chosen(system, list(map(_unrated, found)), notes)
    kept = [each for each, reason in zip(found, reasons, strict=True) if not reason]
    others = {each.pool for each in kept} - {"", FAST, system.speed}
    if system.by_speed and others:
        notes.append(_other_pool_note(sorted(others), system))
    return Chosen(system, kept, notes)


def for_speed(
    found: Sequence[Found],
    system: System | None,
    wanted: str,
    around: Sequence[Tournament],
    elo_for: str | None = None,
) -> Chosen:
    """The events of the speed that is `wanted` or most played, by default under its own system.

    The site named in `elo_for` has Elo by default.
    """
    stated = [_speed_of(each.tournament, each.pool) for each in found]
    # Beside events that state their time control, one that does not is most likely standard.
    pool = system.speed if system and system.by_speed and set(stated) == {_UNTIMED} else ""
    speeds = [Speed("", pool or "standard") if each == _UNTIMED else each for each in stated]
    if system and system.by_speed and not wanted:
        # The rule on eligibility tells whether it is of the chosen system's speed.
        left_out = eligibility.reasons(list(map(_as_tournament, found)), system, around)
        for place, told in enumerate(stated):
            if told == _UNTIMED:
                counts_here = left_out[place] != "other_pool"
                speeds[place] = Speed("", system.speed if counts_here else "standard")
    else:
        around = ()
    if system and not (system.by_speed or wanted or any(each.site for each in speeds)):
        speeds = [_UNTIMED] * len(speeds)  # a club's own system counts them all
    counts = Counter[Speed]()
    for speed, each in zip(speeds, found, strict=True):
        counts[speed] += len(each.played.event.games)
    speed = _one_speed(counts, wanted, system)
    places = [place for place, each in enumerate(speeds) if each == speed]
    usual = SYSTEMS["elo"] if speed.site == elo_for else speed.system
    kept, notes = [found[place] for place in places], [*_speed_notes(speed, counts, system, usual)]
    if not system and any(stated[place] == _UNTIMED for place in places):
        text = Message("Games with no time control are taken as standard.")
        notes.append(Note("pool_assumed", text))
    if not (system or speed.site):
        eligibility.likely_pool(list(map(_as_tournament, kept)))  # asks if it is rapid or blitz
    system = system or usual
    if not speed.site:
        own = list(map(_as_tournament, kept))
        notes += eligibility.eligibility_notes(own, system, around)
        reasons = zip(kept, eligibility.reasons(own, system, around), strict=True)
        kept = [_unrated(each) if reason else each for each, reason in reasons]
    return Chosen(system, kept, notes, speed)


def _one_speed(counts: Counter[Speed], wanted: str, system: System | None) -> Speed:
    fitting = [speed for speed, _ in counts.most_common()]
    if not fitting:
        cause = Message("The player has no game in this file.")
        raise InputError(cause, "file", advice=Message("Choose another file."))
    if not wanted:
        return next((each for each in fitting if each.system is system), fitting[0])
    words = set(fold(wanted).split())
    for each in fitting:
        if words <= set(fold(str(each)).split()):
            return each
    raise InputError(
        Message("No game is {speed}.", speed=quote(wanted)),
        "speed",
        advice=Message("The file holds: {speeds}.", speeds=_listing(counts)),
    )


def _listing(counts: Counter[Speed]) -> str:
    return choosing.listing(
        Message("{speed} ({games:,})", speed=each.label, games=count)
        for each, count in counts.most_common()
    )


def _speed_notes(
    speed: Speed, counts: Counter[Speed], chosen: System | None, usual: System
) -> Iterator[Note]:
    system = chosen or usual
    if others := Counter({each: count for each, count in counts.items() if each != speed}):
        text = Message(
            "This is {speed} alone. These have their own ratings and are left out: {others}. "
            "Choose the speed to see one of them.",
            speed=speed.label,
            others=_listing(others),
        )
        yield Note("other_pool", text)
    if speed.site and not chosen:
        text = Message(
            "These are {speed} ratings, so the system is {system}.",
            speed=speed.label,
            system=system.label,
        )
        yield Note("system_from_file", text)
    elif speed.name and not speed.site and system.by_speed:
        if speed.name != system.speed:
            yield _other_pool_note([speed.name], system)
        elif not chosen and speed.name != "standard":
            yield _pool_note(speed.name)


def _pool_note(pool: str) -> Note:
    text = Message("The file says that this is {pool}.", pool=_NAMES[pool])
    return Note("pool_from_file", text, {"pool": pool})


def _other_pool_note(pools: list[str], system: System) -> Note:
    text = Message(
        "The file says that this is {pool}, but {system} is chosen.",
        pool=listed(_NAMES.get(each, each) for each in pools),
        system=system.label,
    )
    return Note("pool_differs", text, {"pools": pools})


def _as_tournament(found: Found) -> Tournament:
    """The player's games alone, in the form that the rule on eligibility takes."""
    results = (game.result for game in found.played.event.games)
    source = next((each.source for each in found.pairings), found.source)
    played = (each for each in results if each not in (Score.BYE, Score.ABSENT))
    pairings = (Pairing(0, 1, each, source=source) for each in played)
    tournament = found.tournament or Tournament("", (), (), speed=found.pool)
    return replace(tournament, pairings=tuple(pairings))


def _unrated(found: Found) -> Found:
    games = found.played.event.games
    return found.with_event(
        games=[replace(game, result=eligibility.unrated_result(game.result)) for game in games]
    )


def _speed_of(tournament: Tournament | None, pool: str) -> Speed:
    if tournament is None:
        return Speed("", pool)
    site, control = tournament.site_ratings, tournament.time_control.strip().lower()
    if tournament.variant:
        return Speed(site, tournament.variant.lower())
    if site not in _UNDER:
        return Speed(site, pool)
    if clock := _CONTROL.fullmatch(control):
        seconds = int(clock[1]) + _MOVES * int(clock[2] or 0)
        faster = (name for name, limit in _UNDER[site].items() if seconds < limit)
        return Speed(site, next(faster, _SLOWEST[site]))
    by_days = _BY_DAYS.fullmatch(control) or "correspondence" in tournament.name.lower()
    return Speed(site, "correspondence" if by_days else "")
