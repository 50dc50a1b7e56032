"""Several players' games from one reading of the same files, as a coach imports them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from elocalc.model.identity import name_key
from elocalc.model.tournament import Player, Reading
from elocalc.service import choosing, files
from elocalc.service.player.incoming import Incoming, read_incoming
from elocalc.service.question import Request
from elocalc.service.season.document import Data


class FilePlayer(NamedTuple):
    key: str  # an ID, or else the name
    player: Player
    owner: str  # the key of the held player who is the same person, or nothing


def have_same_name(one: Data, other: Data) -> bool:
    return bool(name_words(one)) and name_words(one) == name_words(other)


def have_same_id(one: Data, other: Data) -> bool:
    return bool(one.get("fide_id")) and str(one["fide_id"]) == str(other.get("fide_id"))


def are_different(one: Data, other: Data) -> bool:
    """Whether two players' FIDE IDs or birth years show that they are two people."""
    facts = ((str(one.get(n) or ""), str(other.get(n) or "")) for n in ("fide_id", "born"))
    return any(ours and theirs and ours != theirs for ours, theirs in facts)


def name_words(player: Data) -> set[str]:
    return set(name_key(str(player.get("name") or "")).split())


class GroupFiles:
    """The files of a request, read once for all who play in them."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.readings: Sequence[Reading] = files.read_files(request)
        self._tournaments = [each for reading in self.readings for each in reading.tournaments]

    def players(self, held: Mapping[str, Data]) -> list[FilePlayer]:
        """Everyone with a game, by name. A name that fits two people is matched with neither."""
        people: dict[object, Player] = {}
        for player, _ in self._appearances():
            people.setdefault(player.name if player.person is None else player.person, player)
        found = {each.id or each.name: each for each in people.values() if not each.unknown}
        facts = {key: _facts(each) for key, each in found.items()}
        owners: dict[str, str] = {}
        for is_same in (have_same_id, have_same_name):
            pairs = [
                (key, owner)
                for owner, own in held.items()
                if owner not in owners.values()
                for key, theirs in facts.items()
                if key not in owners
                and is_same(theirs, own)
                and (is_same is have_same_id or not are_different(theirs, own))
            ]
            for key, owner in pairs:
                if sum(key == other or owner == whose for other, whose in pairs) == 1:
                    owners[key] = owner
        everyone = (FilePlayer(key, each, owners.get(key, "")) for key, each in found.items())
        return sorted(everyone, key=lambda each: each.player.name.casefold())

    def games_of(self, wanted: FilePlayer, today: date) -> Incoming:
        places = {
            at for each, at in self._appearances() if choosing.same_player(each, wanted.player)
        }
        sources = self._request[files.FILE.name]
        # Not everyone plays in every event, so a file without this player is no mistake.
        theirs = [each for each in sources if any(at.startswith(each.name) for at in places)]
        request = {**self._request, files.FILE.name: theirs or sources, "player": wanted.key}
        return read_incoming(request, today, readings=self.readings)

    def _appearances(self) -> Iterator[tuple[Player, str]]:
        """Each side of each game, with its file."""
        for tournament in self._tournaments:
            for pairing in tournament.pairings:
                for index in (pairing.white, pairing.black):
                    if index is not None:
                        yield tournament.players[index], pairing.source


def _facts(player: Player) -> Data:
    fide_id = player.id if player.id.isdecimal() else ""
    return {"name": player.name, "fide_id": fide_id, "born": player.born}
