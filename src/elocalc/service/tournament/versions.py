"""One event put together from the versions of it that its sources give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.model.identity import identify
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Reading, Tournament
from elocalc.service.tournament.document import (
    REMOVED,
    REPLACED,
    HeldEvent,
    Part,
    TournamentDocument,
    damaged,
)
from elocalc.service.tournament.namesakes import lasting_numbers

_NO_GAME = (Score.PENDING, Score.ABSENT, Score.BYE)


class Version(NamedTuple):
    part: Part
    tournament: Tournament

    @property
    def states_ratings(self) -> bool:
        return any(each.rating is not None for each in self.tournament.players)


class VersionGame(NamedTuple):
    version: Version
    key: str
    pairing: Pairing

    @property
    def mark(self) -> str:
        return self.version.part.marks.get(self.key, "")

    @property
    def sides(self) -> list[tuple[Player, Number | None]]:
        """Its one or two players, each with their rating in it."""
        game, players = self.pairing, self.version.tournament.players
        seats = (game.white, game.white_rating), (game.black, game.black_rating)
        return [(players[at], own or players[at].rating) for at, own in seats if at is not None]


def keyed(version: Version) -> Iterator[VersionGame]:
    """A game is known by its line, which no later reader will count otherwise."""
    on_line: Counter[int | None] = Counter()
    for game in version.tournament.pairings:
        on_line[game.line] += 1
        yield VersionGame(version, f"{game.line or 0}.{on_line[game.line]}", game)


def versions_of(document: TournamentDocument, event: HeldEvent, system: str = "") -> list[Version]:
    versions = []
    for part in event.parts:
        tournaments = document.read(part.source, system).tournaments
        if not 0 < part.number <= len(tournaments):
            raise damaged()
        versions.append(Version(part, tournaments[part.number - 1]))
    return versions


def identified(versions: Sequence[Version]) -> list[Version]:
    """With one `Player.person` for one person in all of them. Every index stays as it is."""
    lists = []
    tournaments = [each.tournament for each in versions]
    for tournament, numbers in zip(tournaments, lasting_numbers(tournaments), strict=True):
        numbered = (
            replace(each, name=f"{each.name} {number}") if number else each
            for each, number in zip(tournament.players, numbers, strict=True)
        )
        lists.append(Tournament("", tuple(numbered), ()))
    found = []
    for (part, tournament), known in zip(versions, identify(lists).tournaments, strict=True):
        pairs = zip(tournament.players, known.players, strict=True)
        players = tuple(replace(each, person=who.person) for each, who in pairs)
        found.append(Version(part, replace(tournament, players=players)))
    return found


def reading_of(document: TournamentDocument, event: HeldEvent, system: str = "") -> Reading:
    """The event as if one file had held it."""
    readings = [document.read(part.source, system) for part in event.parts]
    if not readings:
        raise damaged()
    if readings[0].card:
        return readings[0]
    versions = versions_of(document, event, system)
    if len(versions) == 1 and not versions[0].part.marks:
        return replace(readings[0], tournaments=(versions[0].tournament,))
    notes = tuple(dict.fromkeys(note for each in readings for note in each.notes))
    return replace(readings[0], tournaments=(joined(identified(versions)),), notes=notes)


def joined(versions: Sequence[Version]) -> Tournament:
    """The games that count, with what any of these `identified` versions knows of them."""
    games = _in_order(_with_days(_counting(versions), versions))
    players = _players(versions, games)
    seat = {each.person: at for at, each in enumerate(players)}
    pairings = []
    for game in games:
        white, *black = (seat[player.person] for player, _ in game.sides)
        pairings.append(replace(game.pairing, white=white, black=black[0] if black else None))

    tournaments = [each.tournament for each in versions]
    in_use = {id(game.version) for game in games}
    used = [each.tournament for each in versions if id(each) in in_use] or tournaments
    days = [game.on for game in pairings if game.on]
    days += [day for each in used for day in _own_days(each)]
    days = days or [day for each in tournaments for day in _own_days(each)]
    timed = next((each for each in tournaments if each.minutes or each.speed), tournaments[0])
    return replace(
        tournaments[0],
        name=next((each.name for each in tournaments if each.name.strip("? ")), ""),
        players=tuple(players),
        pairings=tuple(pairings),
        start=min(days, default=None),
        end=max(days) if days and any(each.end for each in used) else None,
        time_control=timed.time_control,
        minutes=timed.minutes,
        speed=timed.speed,
        rounds=max((each.rounds or 0 for each in used), default=0) or None,
        notes=used[0].notes,
    )


def _own_days(tournament: Tournament) -> list[date]:
    """The first and last day where it states them, and not just those of its games."""
    days = {game.on for game in tournament.pairings}
    return [day for day in (tournament.start, tournament.end) if day and day not in days]


def _counting(versions: Sequence[Version]) -> list[VersionGame]:
    """A bye or a game to play gives way where another version seats its player in that round."""
    games = [g for each in versions for g in keyed(each) if g.mark not in (REPLACED, REMOVED)]
    seated: dict[tuple[int | None, int | None], list[VersionGame]] = defaultdict(list)
    counting = set()
    for game in sorted(games, key=lambda each: each.pairing.result in _NO_GAME):
        seats = [(player.person, game.pairing.round) for player, _ in game.sides]
        rivals = (other for seat in seats for other in seated[seat])
        is_open = game.pairing.round and game.pairing.result in _NO_GAME
        if not (is_open and any(other.version is not game.version for other in rivals)):
            counting.add(id(game))
            for seat in seats:
                seated[seat].append(game)
    return [game for game in games if id(game) in counting]


def _with_days(games: list[VersionGame], versions: Sequence[Version]) -> list[VersionGame]:
    """A game with no date takes its round's, where another version gives just one."""
    days: dict[int, set[date]] = defaultdict(set)
    for version in versions:
        for game in version.tournament.pairings:
            if game.round and game.on:
                days[game.round].add(game.on)

    def dated(game: VersionGame) -> VersionGame:
        known = days[game.pairing.round or 0]
        if game.pairing.on or len(known) != 1:
            return game
        return game._replace(pairing=replace(game.pairing, on=min(known)))

    return list(map(dated, games))


def _in_order(games: list[VersionGame]) -> list[VersionGame]:
    if all(game.pairing.on for game in games):
        return sorted(games, key=lambda g: (g.pairing.on, g.pairing.time, g.pairing.round or 0))
    if all(game.pairing.round for game in games):
        return sorted(games, key=lambda game: game.pairing.round or 0)
    return games


def _players(versions: Sequence[Version], games: Sequence[VersionGame]) -> list[Player]:
    """Those who play, and the first version's starting list. A rating is that of the first game."""
    with_ratings = {id(each) for each in versions if each.states_ratings}
    ratings: dict[int | None, Number | None] = {}
    for game in games:
        for player, rating in game.sides:
            if id(game.version) in with_ratings:
                ratings.setdefault(player.person, rating)
    first = versions[0].tournament
    wanted = {player.person for game in games for player, _ in game.sides}
    paired = {at for game in first.pairings for at in (game.white, game.black)}
    wanted |= {each.person for at, each in enumerate(first.players) if at not in paired}
    players: dict[int | None, Player] = {}
    for version in versions:
        for each in version.tournament.players:
            if each.person in wanted:
                players[each.person] = players.get(each.person, each).completed(each)
    return [replace(each, rating=ratings.get(who, each.rating)) for who, each in players.items()]
