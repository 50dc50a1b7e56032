"""Incoming events joined to the held ones, as the one comparison and the user's answers decide.

Events are plain data, and no field is lost, known or not.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from elocalc.model import values
from elocalc.model.identity import name_key
from elocalc.model.sameness import Choice, Comparison, EventVerdict, GameVerdict, Kind, Place
from elocalc.model.score import Score
from elocalc.service.player.plain import Fields, filled, picked, without
from elocalc.service.player.seeing import result_of, rows_of, seen_event, stated, system_names
from elocalc.service.player.versions import FIGURES, SETTINGS, next_version, with_backup
from elocalc.service.season.document import Data
from elocalc.service.season.fields import APART, FILED, KEPT, REMOVED, SOURCE

_OF_A_GAME = ("opponent", "result", "name", "colour", "round", "date")


class Joining:
    """Two lists of events. Compare `held` with `incoming`, and give the comparison to `apply`.

    Incoming events are a source's next version, unless they are a `backup`'s: then the held
    events' own fields win.
    """

    def __init__(
        self, held: Sequence[Data], incoming: Sequence[Data], *, backup: bool = False
    ) -> None:
        self._held, self._incoming, self._backup = held, incoming, backup
        ours, theirs = (
            {name for e in side for name in system_names(e)} for side in (held, incoming)
        )
        self.held = [seen_event(each, theirs) for each in held]
        self.incoming = [seen_event(each, ours) for each in incoming]
        if backup:  # an event that is just as it was is the same one, however little it holds
            self._mark_copies()
        # One event is one, even if its system was changed on another device.
        kinds = {each.uid: each.kind for each in self.held if each.uid}
        self.incoming = [replace(e, kind=kinds.get(e.uid, e.kind)) for e in self.incoming]

    def _mark_copies(self) -> None:
        places = defaultdict(list)
        for place, event in enumerate(self._held):
            places[json.dumps(event, sort_keys=True)].append(place)
        for number, event in enumerate(self._incoming):
            if not event.get("uid") and (equal := places[json.dumps(event, sort_keys=True)]):
                place = equal.pop(0)
                uid = f"copy {place}"  # as is
                self.held[place] = replace(self.held[place], uid=uid)
                self.incoming[number] = replace(self.incoming[number], uid=uid)

    @property
    def names(self) -> dict[str, str]:
        """Each opponent's name as it is written, by the key that the comparison has for it."""
        rows = (row for event in (*self._held, *self._incoming) for row in rows_of(event))
        return {name_key(str(row["name"])): str(row["name"]) for row in rows if row.get("name")}

    def apply(self, comparison: Comparison) -> list[Fields]:
        """The held events, in their places, and then the new ones."""
        held = [_Draft(each) for each in self._held]
        added = []
        for verdict in comparison.events:
            new = _Draft(self._incoming[verdict.incoming])
            if verdict.held is None:
                target = _Draft({**new.fields, "games": [], REMOVED: []})
                if verdict.likelier is not None:
                    target.fields = without(target.fields, ("uid",)) | {APART: True}
                if not self._backup and new.fields.get(SOURCE):
                    target.fields[FILED] = picked(new.fields, SETTINGS)
            else:
                target = held[verdict.held]
            before = target.results
            for game in verdict.games:
                _apply(game, new, target, held)
            if verdict.held is not None:
                self._update(target, new, verdict, grown=target.results > before)
            elif target.live or not new.rows:
                added.append(target)
        return [each.as_data() for each in (*held, *added)]

    def _update(
        self, target: "_Draft", new: "_Draft", verdict: EventVerdict, *, grown: bool
    ) -> None:
        target.follow_order(verdict)
        target.share_systems(new)
        if self._backup:
            target.fields = with_backup(target.fields, new.fields)
        else:
            target.fields = next_version(target.fields, new.fields, grown=grown)


class _Draft:
    """An event while it is being changed. Its rows are in the comparison's order."""

    def __init__(self, event: Data) -> None:
        event = deepcopy(dict(event))
        games, removed = rows_of(event), rows_of(event, REMOVED)
        self.rows = [dict(row) for row in (*games, *removed)]
        self.removed = set(range(len(games), len(self.rows)))
        self.fields = without(event, (REMOVED,))
        self.order: list[int] = []  # of the rows, where another than their own is known
        self.taken: dict[int, int] = {}  # the row of each incoming game, by its place

    @property
    def live(self) -> list[Fields]:
        order = self.order or range(len(self.rows))
        return [self.rows[at] for at in order if at not in self.removed]

    @property
    def results(self) -> int:
        return sum(result_of(row) is not Score.PENDING for row in self.live)

    def add(self, row: Fields, *, removed: bool) -> int:
        self.rows.append(row)
        self.order = []
        if removed:
            self.removed.add(len(self.rows) - 1)
        return len(self.rows) - 1

    def follow_order(self, verdict: EventVerdict) -> None:
        """Take the incoming order if it has every game, or else that of the rounds."""
        theirs = [self.taken[at] for at in sorted(self.taken)]
        live = [at for at in range(len(self.rows)) if at not in self.removed]
        rounds = {at: stated(self.rows[at], "round", values.parse_count) or 0 for at in live}
        if not any(game.adds for game in verdict.games):
            self.order = []
        elif set(live) <= set(theirs):
            self.order = theirs
        elif all(rounds.values()) and len(set(rounds.values())) == len(live):
            self.order = sorted(live, key=rounds.__getitem__)
        self.taken = {}

    def share_systems(self, other: "_Draft") -> None:
        """Put both events' own ratings under their systems' names, if their systems differ."""
        ours, theirs = system_names(self.fields), system_names(other.fields)
        if ours != theirs and set(ours) & set(theirs):
            for draft, names in ((self, ours), (other, theirs)):
                for name in FIGURES:
                    draft.fields |= _by_system(draft.fields, name, names[:1])
                draft.fields["systems"] = list(dict.fromkeys([*ours, *theirs]))

    def as_data(self) -> Fields:
        games = {"games": self.live} if self.rows or "games" in self.fields else {}
        removed = {REMOVED: [self.rows[at] for at in sorted(self.removed)]} if self.removed else {}
        return self.fields | games | removed


def _apply(verdict: GameVerdict, new: _Draft, target: _Draft, held: Sequence[_Draft]) -> None:
    """Carry out one verdict. `target` is the event that a further game joins."""
    if verdict.incoming is None:
        assert verdict.held
        _settle_gone(verdict.choice, verdict.held, held[verdict.held.event])
        return
    at = verdict.incoming.game
    row, is_removed = new.rows[at], at in new.removed
    if verdict.held is None or verdict.adds:
        row = _in_terms_of(target, new, row)
        if verdict.held and row.get("uid") == held[verdict.held.event].rows[verdict.held.game].get(
            "uid"
        ):
            row = without(row, ("uid",))
        target.taken[at] = target.add(row, removed=not verdict.adds)
        return
    holder, place = held[verdict.held.event], verdict.held.game
    if holder is target:
        target.taken[at] = place
    old, row = holder.rows[place], _in_terms_of(holder, new, row)
    if isinstance(row.get("opponent"), Mapping):
        old = old | _by_system(old, "opponent", system_names(holder.fields))
    if verdict.choice is Choice.TAKE:
        holder.rows[place] = _changed(old, row)
        holder.removed = holder.removed - {place} | ({place} if is_removed else set())
    elif verdict.kind is Kind.CHANGED:
        source = row.get(FILED) or picked(row, _OF_A_GAME)
        holder.rows[place] = _completed(old, row) | {FILED: source}
    else:
        holder.rows[place] = _completed(old, row)


def _settle_gone(choice: Choice, place: Place, holder: _Draft) -> None:
    if choice is Choice.TAKE:
        holder.removed.add(place.game)
    else:
        holder.rows[place.game][KEPT] = True


def _changed(old: Data, new: Data) -> Fields:
    """The incoming game, with what only the held one says. A result never becomes one to play."""
    own = ["uid", *["result"] * (result_of(new) is Score.PENDING)]
    unrated = {"opponent": None} if new.get("opponent", "") is None else {}
    return filled(new, without(old, (FILED, KEPT))) | unrated | picked(old, own)


def _completed(old: Data, new: Data) -> Fields:
    """The held game, with what only the incoming one says. An unrated opponent stays unrated."""
    own = () if isinstance(old.get("opponent"), Mapping) else ("opponent",)
    return filled(old, without(new, (*own, "result")))


def _in_terms_of(holder: _Draft, new: _Draft, row: Fields) -> Fields:
    """With its opponent's rating under its own systems, so that it cannot replace another's."""
    theirs = system_names(new.fields)
    ours = system_names(holder.fields)
    differ = ours != theirs and set(ours) & set(theirs)
    return row | _by_system(row, "opponent", theirs) if differ else row


def _by_system(holder: Data, name: str, systems: Sequence[str]) -> Fields:
    bare = name in holder and not isinstance(holder[name], Mapping)
    return {name: dict.fromkeys(systems, holder[name])} if bare else {}
