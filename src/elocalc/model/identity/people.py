"""Tournaments with each player numbered as a person, and what a user should know of that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from elocalc.model.change import Note
from elocalc.model.errors import InputError, on_line, quote
from elocalc.model.identity.lookalikes import LookAlikes
from elocalc.model.identity.matching import APART, Group, IdConflict, Matching, Named
from elocalc.model.identity.spelling import any_order, untitled, visible
from elocalc.model.languages import is_unknown
from elocalc.model.message import Joined, Message, listed
from elocalc.model.tournament import Person, Player, Tournament

__all__ = ["Identified", "Named", "identify", "one_entry_each"]

_MOST_COMPARED = 50_000  # names; among more, nearly every one has a look-alike


@dataclass(frozen=True, slots=True)
class Identified:
    tournaments: tuple[Tournament, ...]  # a person is in each once, and has `Player.person`
    people: Mapping[int, Person]  # those who play; a number below the list's length is that row
    notes: tuple[Note, ...]
    faults: tuple[InputError, ...]  # also told in `notes`; no list should be written on them
    two_kinds_of_id: bool = False  # somebody has an ID of each, or a file is numbered apart


def identify(
    tournaments: Sequence[Tournament],
    listed: Sequence[Named] = (),
    aliases: Mapping[str, str] | None = None,
    *,
    look_alikes: bool = True,
) -> Identified:
    """Who is who in these tournaments, and which of them are rows of `listed`.

    `aliases` maps a spelling to its player's name or ID. A name mapped to itself matches only
    its exact spelling. A caller that seeks `look_alikes` itself can do without that note.
    """
    meant = {visible(alias): visible(name) for alias, name in (aliases or {}).items()}
    apart = {alias for alias, name in meant.items() if alias == name}
    loosely = {any_order(alias): name for alias, name in meant.items() if alias != name}
    matching = Matching(tournaments, listed, apart)
    for number, tournament in enumerate(tournaments):
        for index, player in enumerate(tournament.players):
            name = _meant(visible(player.name), meant, loosely)
            unknown = player.unknown or is_unknown(name)
            matching.add((number, index), name, player.id, unknown=unknown)
    matching.widen()

    groups = sorted(matching.groups, key=lambda group: min(group.seats))
    numbers = iter(range(len(listed), len(listed) + len(groups)))
    people: dict[int, Person] = {}
    players = [list(tournament.players) for tournament in tournaments]
    mistaken = {conflict.seat for conflict in matching.conflicts}
    usual_ids = {row.id for row in listed} | {g.id for g in groups if APART not in g.ids}
    for group in groups:
        person = next(numbers) if group.row is None else group.row
        name = group.names[0] if group.row is not None else _shown(group.names)
        doubt = _ambiguity(group, tournaments) if group.ambiguous else None
        # A number of another kind may be equal to somebody else's, and a list holds each once.
        id = "" if [*group.ids] == [APART] and group.id in usual_ids else group.id
        people[person] = Person(name, id, group.unknown, doubt)
        for number, index in group.seats:
            player = players[number][index]
            players[number][index] = replace(
                player,
                name=_meant(player.name, meant, loosely),
                id="" if (number, index) in mistaken else player.id,
                person=person,
                unknown=group.unknown,
            )
    faults = [_conflict(each, tournaments) for each in matching.conflicts]
    faults += [each.doubt for each in people.values() if each.doubt]
    notes = [*_fault_notes(faults), *_spelling_notes(groups)]
    if look_alikes and (listed or len(tournaments) != 1 or not tournaments[0].starting_list):
        notes += _look_alike_notes(groups, listed, apart)
    two_kinds = bool(matching.numbered_apart) or any(len(each.ids) > 1 for each in groups)
    merged = tuple(map(one_entry_each, tournaments, players))
    return Identified(merged, people, tuple(notes), tuple(faults), two_kinds)


def _meant(name: str, aliases: Mapping[str, str], loosely: Mapping[str, str]) -> str:
    """An alias may lead to a name that has since become an alias itself."""
    if loosely and name not in aliases and name not in loosely.values():
        name = loosely.get(any_order(untitled(name)), name)
    seen = set()
    while name in aliases and name not in seen:
        seen.add(name)
        name = aliases[name]
    return name


def _shown(names: Sequence[str]) -> str:
    """The first spelling, or a later one that is without its title or not all in one case."""
    return min(names, key=lambda name: (untitled(name) != name, name.isupper() or name.islower()))


def one_entry_each(tournament: Tournament, players: Sequence[Player]) -> Tournament:
    """The tournament with these players, of whom those that are one person become one entry."""
    places: dict[int | None, int] = {}
    kept: list[Player] = []
    for player in players:
        place = places.setdefault(player.person, len(kept))
        if place == len(kept):
            kept.append(player)
        else:
            name = _shown([kept[place].name, player.name])
            kept[place] = replace(kept[place].completed(player), name=name)
    if len(kept) == len(players):
        return replace(tournament, players=tuple(kept))
    new = [places[player.person] for player in players]
    pairings = [
        replace(each, white=new[each.white], black=None if each.black is None else new[each.black])
        for each in tournament.pairings
    ]
    possible = tuple(each for each in pairings if each.white != each.black)
    lines = [on_line(each.line) for each in pairings if each.white == each.black]
    words = Message("These games are left out, because one player has both sides: {items}.")
    notes = Note.listing("impossible_games", words, lines)
    return replace(
        tournament, players=tuple(kept), pairings=possible, notes=(*tournament.notes, *notes)
    )


def _conflict(conflict: IdConflict, tournaments: Sequence[Tournament]) -> InputError:
    number, index = conflict.seat
    player = tournaments[number].players[index]
    return _placed(
        Message(
            "The ID {id} is given for {name}, but it belongs to {owner}. Correct the "
            "ID or the name.",
            id=quote(player.id),
            name=quote(player.name),
            owner=quote(conflict.owner),
        ),
        tournaments[number],
        index,
    )


def _ambiguity(group: Group, tournaments: Sequence[Tournament]) -> InputError:
    number, index = group.seats[0]
    message = Message(
        "Several players are called {name}. Give this one's ID.", name=quote(group.names[0])
    )
    return _placed(message, tournaments[number], index)


def _placed(message: str, tournament: Tournament, index: int) -> InputError:
    game = next((each for each in tournament.pairings if index in (each.white, each.black)), None)
    line = tournament.players[index].line or (game.line if game else None)
    return InputError(message, "file", source=game.source if game else "", line=line)


def _fault_notes(faults: Sequence[InputError]) -> list[Note]:
    text = Message(
        "These count as different players, because their names and IDs do not agree. {items}"
    )
    said = (Joined(": ", [each.page_place, each.page_message]) for each in faults)
    return Note.listing("identity_in_doubt", text, list(dict.fromkeys(said)))


def _spelling_notes(groups: Sequence[Group]) -> Iterator[Note]:
    spelt = [each for each in groups if len(each.names) > 1 and not each.online]
    yield from Note.listing(
        "one_id_two_names",
        Message("These names have the same ID, so they count as one player: {items}."),
        [listed(each.names) for each in spelt if len(each.ids) == 1 and each.row is None],
    )
    yield from Note.listing(
        "names_merged",
        Message("These spellings count as one player: {items}."),
        [listed(each.names) for each in spelt if not each.id],
    )


def _look_alike_notes(
    groups: Sequence[Group], listed_rows: Sequence[Named], apart: set[str]
) -> list[Note]:
    return Note.listing(
        "near_duplicate_names",
        Message(
            "These names look alike, but count as different players: {items}. If they "
            "are one player, spell the name the same way everywhere."
        ),
        [listed(pair) for pair in _look_alikes(groups, listed_rows, apart)],
    )


def _look_alikes(
    groups: Sequence[Group], listed: Sequence[Named], apart: set[str]
) -> Iterator[tuple[str, str]]:
    """Each new name beside the likeliest before it, unless both have IDs."""
    new = [g for g in groups if g.row is None and not (g.online or g.unknown)]
    if len(new) + len(listed) > _MOST_COMPARED or not new:
        return
    ids = {row.name: row.id for row in listed}
    if all(group.id for group in new) and all(ids.values()):
        return
    known = LookAlikes(name for name in ids if name not in apart)
    for group in new:
        name = group.names[0]
        if name not in apart:
            fits = (each for each in known.of(name) if not (group.id and ids[each]))
            if other := next(fits, ""):
                yield min(name, other), max(name, other)
            known.add(name)
            ids[name] = group.id
