"""The guard against a mistyped ID, which would rate a stranger or make a second entry."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from elocalc.lists import notes
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import name_key
from elocalc.model.message import Message
from elocalc.model.names import one_typo
from elocalc.model.tournament import Player, PlayerRow, Tournament

_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")  # in a name, figures are never a slip


def check_ids(tournaments: Sequence[Tournament], listed: Sequence[PlayerRow]) -> list[Note]:
    """Refuse an ID beside the name of another listed player; point out other odd names."""
    doubtful = list(_doubtful(tournaments, listed))
    keys = {name_key(player.name) for _, player in doubtful}
    namesakes: dict[str, list[int]] = defaultdict(list)
    for number, row in enumerate(listed if keys else ()):
        if row.id and (key := name_key(row.name)) in keys:
            namesakes[key].append(number)
    renamed: dict[str, None] = {}
    doubled: dict[str, None] = {}
    for tournament, player in doubtful:
        owner = _row(player, listed)
        playing = {each.person for each in tournament.players}
        absent = [listed[at] for at in namesakes[name_key(player.name)] if at not in playing]
        for row in absent:
            same_rating = row.rating and row.rating == player.rating
            stranger = owner and not (player.rating and owner.rating == player.rating)
            if stranger or _one_slip(row.id, player.id) or (same_rating and not owner):
                raise _mistyped(tournament, player, row, owner)
        if owner:
            renamed[
                Message(
                    "{name} as {listed} ({id})", name=player.name, listed=owner.name, id=owner.id
                )
            ] = None
        elif absent:
            doubled[
                Message(
                    "{name} ({id}, listed as {listed})",
                    name=player.name,
                    id=player.id,
                    listed=absent[0].id,
                )
            ] = None
    return notes.names_differ(list(renamed)) + notes.ids_differ(list(doubled))


def _row(player: Player, listed: Sequence[PlayerRow]) -> PlayerRow | None:
    person = player.person
    return listed[person] if person is not None and person < len(listed) else None


def _doubtful(
    tournaments: Sequence[Tournament], listed: Sequence[PlayerRow]
) -> Iterator[tuple[Tournament, Player]]:
    """Those whose ID is not on the list, or is there under another name."""
    for tournament in tournaments if listed else ():
        for player in tournament.players:
            if player.id and player.name != player.id:
                row = _row(player, listed)
                if not row or (row.name != row.id and name_key(row.name) != name_key(player.name)):
                    yield tournament, player


def _one_slip(one: str, other: str) -> bool:
    """One figure added, dropped or changed, or two swapped."""
    return one_typo(one.translate(_AS_LETTERS), other.translate(_AS_LETTERS))


def _mistyped(
    tournament: Tournament, player: Player, meant: PlayerRow, owner: PlayerRow | None
) -> InputError:
    index = tournament.players.index(player)
    game = next((each for each in tournament.pairings if index in (each.white, each.black)), None)
    said = {"id": quote(player.id), "name": quote(player.name), "listed": quote(meant.id)}
    if owner:
        cause = Message(
            "The ID {id} belongs to {owner}, and {name} is listed with {listed}.",
            owner=quote(owner.name),
            **said,
        )
        advice = Message("Correct the ID.")
    else:
        cause = Message(
            "The ID {id} is not on the list, and {name} is listed with {listed}.", **said
        )
        advice = Message("Correct the ID. If this is another person, add them to the list.")
    return InputError(
        cause,
        "file",
        advice=advice,
        source=game.source if game else "",
        line=player.line or (game.line if game else None),
    )
