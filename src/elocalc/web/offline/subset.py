"""Chosen federations' players from the builder's own import, for a site's search by name."""

from collections.abc import Sequence
from pathlib import Path

from elocalc.model.errors import InputError, quote
from elocalc.players.build import workshop, write_store
from elocalc.players.folder import next_store
from elocalc.service.players import required_list


def write_subset(federations: Sequence[str], folder: Path) -> None:
    listed = required_list()
    players = listed.of_federations(federations)
    for code in sorted({*federations} - {each.federation for each in players}):
        raise InputError(
            f"No player on the imported list is from {quote(code)}. Use FIDE's codes, such as NOR.",
            "federations",
        )
    with workshop(folder) as place:
        write_store(place, players, listed.pools, None, next_store(folder), lambda *progress: None)
