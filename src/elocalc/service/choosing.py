"""The player or the event that a user means, among those in a file."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import LookAlikes, any_order, name_key
from elocalc.model.message import Message, listed
from elocalc.model.names import fold
from elocalc.model.tournament import Player, Tournament
from elocalc.systems.registry import DEFAULT

_LISTED = 12


def same_player(one: Player, other: Player) -> bool:
    """Of two players from one reading."""
    return one is other or (one.person is not None and one.person == other.person)


def choose_player(players: Iterable[Player], text: str) -> Player:
    """By FIDE ID, or by any part of the name in any order, as long as only one fits.

    Of namesakes whom no ID tells apart, it is the first.
    """
    everyone = list({(each.person, each.name, each.id): each for each in players}.values())
    wanted, words = name_key(text), name_key(text).split()
    keys = [name_key(each.name) for each in everyone]
    tests = (
        lambda player, key: player.id == text,
        lambda player, key: player.name == text,
        lambda player, key: key == wanted and any_order(player.name) == any_order(text),
        lambda player, key: key == wanted,
        lambda player, key: words and all(word in key.split() for word in words),
        lambda player, key: words and all(word in key for word in words),
    )
    for fits in tests:
        found = [each for each, key in zip(everyone, keys, strict=True) if fits(each, key)]
        people = {each.person: each for each in reversed(found)}
        if len({(each.name, each.id) for each in people.values()}) == 1:
            return found[0]
        if found:
            raise InputError(
                Message(
                    "{text} fits {count} players: {names}.",
                    text=quote(text),
                    count=len(people),
                    names=listing(map(_label, found)),
                ),
                "player",
                advice=Message("Give more of the name, or the FIDE ID."),
            )
    by_name = {fold(each.name): each for each in everyone}
    alike = map(fold, LookAlikes(each.name for each in everyone).of(text))
    near = [by_name[name] for name in (*alike, *get_close_matches(fold(text), by_name))]
    raise InputError(
        Message("{text} is not in the file.", text=quote(text)),
        "player",
        advice=Message("Did you mean {names}?", names=listing(map(_label, near)))
        if near
        else name_one_of(everyone),
    )


def only_player(tournaments: Sequence[Tournament]) -> Player | None:
    """The one player who is in every game, as in an export of one's own games."""
    common: list[Player] | None = None
    for tournament in tournaments:
        for pairing in tournament.pairings:
            pair = [tournament.players[i] for i in (pairing.white, pairing.black) if i is not None]
            common = [p for p in common or pair if any(same_player(p, other) for other in pair)]
            common = [each for each in common if not each.unknown]
            if not common:
                return None
    return common[0] if common and len(common) == 1 else None


def name_one_of(players: Iterable[Player]) -> str:
    return Message(
        "Give a name or FIDE ID, such as {names}.", names=listing(map(_label, players), 3)
    )


def choose_events(tournaments: Sequence[Tournament], text: str) -> list[Tournament]:
    """Those with this number, name or part of a name."""
    if text.isdecimal() and 1 <= int(text) <= len(tournaments):
        return [tournaments[int(text) - 1]]
    wanted = fold(text)
    found = [each for each in tournaments if fold(each.label) == wanted] or [
        each for each in tournaments if wanted in fold(f"{each.label} {each.time_control}")
    ]
    if not found:
        raise InputError(
            Message("{text} is not an event in the file.", text=quote(text)),
            "event",
            advice=Message("It holds {events}.", events=list_events(tournaments)),
        )
    return found


def list_events(tournaments: Sequence[Tournament]) -> str:
    return listing(
        Message(
            "{number}: {name} at {control}",
            number=number,
            name=quote(each.label),
            control=quote(each.time_control),
        )
        if each.time_control
        else f"{number}: {quote(each.label)}"
        for number, each in enumerate(tournaments, 1)
    )


def listing(items: Iterable[str], most: int = _LISTED) -> str:
    """The choices that an error offers, each once."""
    return listed(dict.fromkeys(items), "; ", most)


def _label(player: Player) -> str:
    return f"{quote(player.name)} ({player.id})" if player.id else quote(player.name)


def leaves_system_open(request: Mapping[str, object]) -> bool:
    """Whether a site's export may choose the system: none is named or shown by its inputs."""
    own = (each.name for each in DEFAULT.inputs if each.personal)
    return all(values.is_blank(request.get(name)) for name in ("system", "official", *own))
