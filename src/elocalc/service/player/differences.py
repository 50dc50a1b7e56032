"""The facts, published ratings and targets on which two records of one player disagree."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from elocalc.model import values
from elocalc.model.inputs import Input
from elocalc.model.message import Joined, Message
from elocalc.service.player.plain import Fields
from elocalc.service.player.seeing import rows_of
from elocalc.service.player.updating import list_key
from elocalc.service.season import fields
from elocalc.service.season.document import Data
from elocalc.systems.registry import SYSTEMS


class Difference(NamedTuple):
    path: tuple[str | int, ...]  # in the held record
    label: str
    mine: object
    theirs: object
    described: Input | None = None

    @property
    def key(self) -> str:
        return "-".join(map(str, self.path))


def differences(mine: Data, theirs: Data, incoming: Mapping[int, Data]) -> Iterator[Difference]:
    """Only where both say something. What one of them lacks is simply filled in.

    `incoming` has the other record's published entries, by the place of the same one in `mine`.
    """
    for each in fields.PLAYER:
        for found in _difference((each.name,), each.label, mine, theirs):
            yield found._replace(described=each)
    for place, entry in enumerate(rows_of(mine, "published")):
        name, month = list_key(entry)
        if place in incoming and (system := SYSTEMS.get(name)):
            for each in (fields.rating_input(system), *fields.published_inputs(system)):
                label = Joined(" · ", [each.label, system.label, month])
                path = "published", place, each.name
                yield from _difference(path, label, entry, incoming[place])
    targets, other_targets = mine.get("targets"), theirs.get("targets")
    if isinstance(targets, Mapping) and isinstance(other_targets, Mapping):
        for name, known in SYSTEMS.items():
            label = Joined(" · ", [Message("Target rating"), known.label])
            yield from _difference(("targets", name), label, targets, other_targets)


def with_theirs(record: Data, taken: Iterable[Difference]) -> Fields:
    """The held record, with the other's value for each of these."""
    changed = deepcopy(dict(record))
    for each in taken:
        holder: Any = changed
        for step in each.path[:-1]:
            holder = holder[step]
        holder[each.path[-1]] = each.theirs
    return changed


def _difference(
    path: tuple[str | int, ...], label: str, mine: Data, theirs: Data
) -> Iterator[Difference]:
    own, other = mine.get(str(path[-1])), theirs.get(str(path[-1]))
    if (
        not (values.is_blank(own) or values.is_blank(other))
        and own != other
        and str(own) != str(other)
    ):
        yield Difference(path, label, own, other)
