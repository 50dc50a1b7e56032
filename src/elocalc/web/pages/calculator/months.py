"""A long event comes from its file month by month, while the form may hold it whole."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from elocalc.model import values
from elocalc.model.sameness import Comparison, compare
from elocalc.service.player.joining import Joining
from elocalc.service.player.plain import Fields, picked
from elocalc.service.player.seeing import stated

_SLIP = 10  # points by which a typed rating may be out


def split_like(
    held: Sequence[Fields], incoming: Sequence[Fields], answers: Mapping[str, str]
) -> list[Fields]:
    """The held events in their places, and then any later months of theirs as events of their own.

    Those can then be compared with the file's later months, and go on their own lists.
    """
    events = list(held)
    while events and len(incoming) > 1:
        joining = Joining(events, incoming)
        found = _later_month(events, incoming, compare(joining.held, joining.incoming, answers))
        if not found:
            break
        place, later = found
        rows = list(enumerate(events[place]["games"]))
        events[place] = events[place] | {"games": [row for at, row in rows if at not in later]}
        games = [row for at, row in rows if at in later]
        events.append(picked(events[place], ["name", "systems"]) | {"games": games})
    return events


def _later_month(
    held: Sequence[Fields], incoming: Sequence[Fields], comparison: Comparison
) -> tuple[int, list[int]] | None:
    """A held event that goes on beyond the month that it matches, and its rows that do."""
    for month, following in pairwise(comparison.events):
        if month.held is None:
            continue
        rows = held[month.held]["games"]
        own = [
            g.held.game for g in month.games if g.incoming and g.held and g.held.event == month.held
        ]
        later = [at for at in range(len(rows)) if own and at > max(own)]
        coming = incoming[following.incoming]["games"]
        # An event that a file has dated throughout is on its right list already.
        is_open = "list" not in held[month.held] or any("date" not in rows[at] for at in later)
        if is_open and any(_is_alike(rows[at], row) for at in later for row in coming):
            return month.held, later
    return None


def _is_alike(one: Fields, other: Fields) -> bool:
    ours, theirs = (stated(row, "opponent", values.parse_rating) for row in (one, other))
    return bool(ours and theirs and -_SLIP <= ours - theirs <= _SLIP)
