"""One player's games at one speed, with their own ratings, from any files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice, repeat
from typing import NamedTuple

from elocalc.analysis import eligibility
from elocalc.analysis.event.notes import site_notes
from elocalc.engine.game_ratings import one_rating_each, opponents_by_month
from elocalc.engine.schedule import is_long
from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Game
from elocalc.model.identity import LookAlikes
from elocalc.model.names import fold
from elocalc.model.numbers import Number, fixed, plural
from elocalc.model.periods import month_of
from elocalc.model.record import PlayedEvent
from elocalc.model.tournament import Pairing, Player, Reading, Tournament
from elocalc.service import choosing
from elocalc.service.cards import Part, player_parts
from elocalc.service.files import read_files
from elocalc.service.history.speeds import Speed, speed_of
from elocalc.service.question import Question
from elocalc.systems.system import System

# These speak of everyone in an event, or of what a history expects.
_NOT_OURS = {"ratings_vary", "near_duplicate_names"}
_UNTIMED = Speed("", "")
_OPPONENTS_COMPUTED = Note(
    "opponents_computed",
    "A long event is rated month by month, so each opponent counts at the rating that its "
    "earlier months left them, with an assumed K.",
)
_OPPONENTS_AS_GIVEN = Note(
    "opponents_as_given",
    "Each opponent counts at the file's rating for that month. The rate command moves everyone's "
    "rating from month to month, and may differ.",
)
_RATINGS_BY_GAME = Note(
    "ratings_by_game",
    "Each game is rated on the site's ratings beside it. The commands event and period keep the "
    "player's first rating throughout, and rate keeps a list of its own, so they may differ.",
)


class FileHistory(NamedTuple):
    records: Sequence[PlayedEvent]
    player: Player
    system: System
    speed: Speed
    notes: Sequence[Note]
    tables: tuple[TableLayout, ...]
    parts: Sequence[Part]  # what each of the records was made from


def read_history(question: Question, wanted: str, rating: Number | None) -> FileHistory:
    """`wanted` names a speed, and `rating` replaces the first that the files give."""
    readings = read_files(question.request)
    parts = player_parts(question.request, readings)
    records = list(_records(parts, readings))
    chosen = question.system if "system" in question.request else None
    stated = [speed_of(part.tournament, part.pool) for part in parts]
    # Beside events that state their time control, one that does not is most likely standard.
    pool = chosen.fide_pool if chosen and set(stated) == {_UNTIMED} else ""
    speeds = [Speed("", pool or "standard") if each == _UNTIMED else each for each in stated]
    if chosen and not (chosen.fide_pool or wanted or any(each.site for each in speeds)):
        speeds = [_UNTIMED] * len(speeds)  # a club's own system counts them all
    speed, kept, notes = _one_speed(speeds, records, wanted, chosen)
    if not chosen and any(stated[index] == _UNTIMED for index in kept):
        notes.append(Note("pool_assumed", "Games with no time control are taken as standard."))
    parts, records = [parts[index] for index in kept], [records[index] for index in kept]
    system = chosen or speed.system
    if not speed.site:
        records = [_as_rated(*each, system, notes) for each in zip(records, parts, strict=True)]
        own = [replace(p.tournament, pairings=_pairings(p)) for p in parts if p.tournament]
        notes += eligibility.eligibility_notes(own, system)

    player = next((part.player for part in reversed(parts) if part.player), Player(""))
    born = next((part.player.born for part in parts if part.player and part.player.born), None)
    count = sum(len(each.event.games) for each in records)
    sources = choosing.listing(reading.source for reading in readings)
    whose = player.name and f" for {player.name}"
    notes.insert(0, Note("file_read", f"{plural(count, 'game')} read{whose} from {sources}."))
    notes += _system_notes(speed, system, chosen=chosen is not None)
    notes += [_RATINGS_BY_GAME] * bool(speed.site and system.fide_pool)
    records = _settled(records, rating, notes)
    for tournament in filter(None, (part.tournament for part in parts)):
        notes += [note for note in tournament.notes if note.code not in _NOT_OURS]
        notes += site_notes(tournament, system)
    if len({part.event for part in parts}) < len(parts):
        notes.append(Note("event_repeated", "The same event is given twice, and counts twice."))
    notes += [note for reading in readings for note in reading.notes]
    notes += [] if speed.site else _other_spellings(player, readings)
    tables = tuple(table for reading in readings for table in reading.tables)
    ks = {each.event.k for each in records}
    player = replace(player, born=born, k=player.k if len(ks) == 1 else None)
    return FileHistory(records, player, system, speed, list(dict.fromkeys(notes)), tables, parts)


def _as_rated(played: PlayedEvent, part: Part, system: System, notes: list[Note]) -> PlayedEvent:
    """With no game that the system leaves out, and under FIDE one rating a month for everyone."""
    tournament, event = part.tournament, played.event
    if tournament is None:
        return played
    if eligibility.reasons([tournament], system)[0]:
        games = [replace(g, result=eligibility.unrated_result(g.result)) for g in event.games]
        return played._replace(event=replace(event, games=tuple(games)))
    if not system.lists.whole_events:
        return played
    index = _index(tournament, part.player)
    settled = one_rating_each(tournament, index)
    one_month = len({month_of(each.on) for each in tournament.pairings if each.on}) < 2
    if one_month or settled.pairings != _pairings(part):
        notes += [note for note in tournament.notes if note.code == "ratings_vary"]
    games = [game for _, game in settled.cards()[index]]
    if not one_month:
        games = _met_by_month(games, tournament, index, system, notes)
    event = replace(event, games=tuple(games))
    return played._replace(event=event, ratings=_own_ratings(settled, tournament.players[index]))


def _met_by_month(
    games: list[Game], tournament: Tournament, index: int, system: System, notes: list[Note]
) -> list[Game]:
    """A report gives only the ratings at its start. A list of games gives each game's."""
    if tournament.name.strip("?") and not is_long(tournament):
        return games
    if not tournament.starting_list:
        if any(index not in (each.white, each.black) for each in tournament.pairings):
            notes.append(_OPPONENTS_AS_GIVEN)
        return games
    ratings = opponents_by_month(tournament, index, system)
    moved = [replace(game, opponent=rating) for game, rating in zip(games, ratings, strict=True)]
    notes += [_OPPONENTS_COMPUTED] * (moved != games)
    return moved


def _records(parts: Sequence[Part], readings: Sequence[Reading]) -> Iterator[PlayedEvent]:
    """One for each of `parts`, whose cards come in the order of the readings."""
    on_cards = (
        rating
        for reading in readings
        if (card := reading.card)
        for rating in card.own_ratings or repeat(None, sum(len(e.games) for e in card.events))
    )
    for event, player, _, tournament in parts:
        if tournament is None:
            ratings = list(islice(on_cards, len(event.games)))
            if event.rating is None and player and not any(ratings):
                event = replace(event, rating=player.rating)
            yield PlayedEvent(event, ratings, whole=bool(event.name))
            continue
        assert player
        whole = bool(tournament.name.strip("?")) and not tournament.site_ratings
        yield PlayedEvent(event, _own_ratings(tournament, player), tournament.end, whole)


def _index(tournament: Tournament, player: Player | None) -> int:
    return next(index for index, each in enumerate(tournament.players) if each is player)


def _pairings(part: Part) -> tuple[Pairing, ...]:
    assert part.tournament
    index = _index(part.tournament, part.player)
    return tuple(each for each in part.tournament.pairings if index in (each.white, each.black))


def _own_ratings(tournament: Tournament, player: Player) -> list[Number | None]:
    index = _index(tournament, player)
    return [
        each.white_rating if each.white == index else each.black_rating
        for each in tournament.pairings
        if index in (each.white, each.black)
    ]


def _one_speed(
    speeds: Sequence[Speed], records: Sequence[PlayedEvent], wanted: str, system: System | None
) -> tuple[Speed, list[int], list[Note]]:
    """The speed asked for or most played, and the places of its events."""
    counts = Counter[Speed]()
    for speed, record in zip(speeds, records, strict=True):
        counts[speed] += len(record.event.games)
    fitting = [speed for speed, _ in counts.most_common()]
    if not fitting:
        raise InputError("The player has no game in this file. Choose another.", "file")
    if wanted:
        words = set(fold(wanted).split())
        fitting = [each for each in fitting if words <= set(fold(str(each)).split())]
        if not fitting:
            held = choosing.listing(f"{each} ({count:,})" for each, count in counts.most_common())
            raise InputError(f"No game is {quote(wanted)}. The file holds: {held}.", "speed")
    elif system:
        fitting = [each for each in fitting if each.system is system] or fitting
    best = fitting[0]
    notes = []
    if left := [(each, count) for each, count in counts.most_common() if each != best]:
        others = choosing.listing(f"{each} ({count:,})" for each, count in left)
        text = f"This is {best} alone. These have their own ratings and are left out: {others}."
        notes.append(Note("other_pool", f"{text} Choose the speed to see one of them."))
    return best, [index for index, each in enumerate(speeds) if each == best], notes


def _system_notes(speed: Speed, system: System, *, chosen: bool) -> Iterator[Note]:
    if speed.site and not chosen:
        text = f"These are {speed} ratings, so the system is {system.label}."
        if system.label != speed.site:
            text += " The site's own constants are not public, so computed changes are only near."
        yield Note("system_from_file", text)
    elif speed.name and not speed.site and system.fide_pool:
        if speed.name != system.fide_pool:
            text = f"By the file this is {speed}, but it is rated as {system.label}."
            yield Note("pool_differs", text)
        elif not chosen and speed.name != "standard":
            yield Note("pool_from_file", f"By its time control, this is {speed}.")


def _settled(
    records: list[PlayedEvent], rating: Number | None, notes: list[Note]
) -> list[PlayedEvent]:
    """Without the ratings that only repeat the first, or that the user's own replaces."""
    dated = [
        (month_of(game.on or event.on or date.max), event.rating if stated is None else stated)
        for event, ratings, *_ in records
        for game, stated in zip(event.games, ratings, strict=True)
    ]
    known = [(month, own) for month, own in dated if own is not None]
    if not known:
        return records
    opening, first = min(known, key=lambda pair: pair[0])
    # One rating may well hold for two months' events, but hardly for more, or for a mere list.
    most = 2 if all(each.whole for each in records) else 1
    repeated = {own for _, own in known} == {first} and len({month for month, _ in known}) > most
    if repeated:
        text = f"The file gives {fixed(first)} throughout, so that is only the starting rating."
        notes.append(Note("rating_repeated", text))
    replaced = rating not in (None, first) and opening == min(month for month, _ in dated)
    if replaced:
        text = f"The file's first rating is {fixed(first)}; {fixed(rating or 0)} is used as given."
        if not repeated and any(month > opening for month, _ in known):
            text += (
                " That holds for the first month only: later ones start from the file's ratings."
            )
        notes.append(Note("rating_differs", text))

    def kept(stated: Number | None, day: date | None) -> Number | None:
        dropped = replaced if month_of(day or date.max) <= opening else repeated
        return None if dropped and stated == first else stated

    return [
        each._replace(
            event=replace(each.event, rating=kept(each.event.rating, each.event.on)),
            ratings=[
                kept(stated, game.on or each.event.on)
                for game, stated in zip(each.event.games, each.ratings, strict=True)
            ],
        )
        for each in records
    ]


def _other_spellings(player: Player, readings: Sequence[Reading]) -> list[Note]:
    """A name spelt another way in one event would drop that event in silence."""
    others = {
        each.name
        for reading in readings
        for tournament in reading.tournaments
        for each in tournament.players
        if not (each.id and player.id) and not choosing.same_player(each, player)
    }
    alike = sorted(LookAlikes(sorted(others)).of(player.name))
    text = (
        f"The games of {choosing.listing(map(quote, alike))} are left out. If that is the same "
        "player, spell the name the same way throughout."
    )
    return [Note("near_duplicate_names", text)] if alike else []
