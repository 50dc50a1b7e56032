"""A file's games joined to the games in hand, through the one comparison and its review."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from elocalc.model import values
from elocalc.model.game import check_game_count
from elocalc.model.sameness import Comparison
from elocalc.service.player.joining import Joining
from elocalc.service.player.plain import Fields, picked, without
from elocalc.service.player.seeing import stated
from elocalc.service.player.versions import SETTINGS
from elocalc.service.season.fields import DATE_ASSUMED, SOURCE
from elocalc.web.form import Form, FormEvent, texts
from elocalc.web.kit.review import Review
from elocalc.web.pages.calculator import memory, months, player
from elocalc.web.pages.calculator.visit import ANSWER

OF_AN_EVENT = ("rating", "k", "date")  # the form has them for all events, and each may have its own


class Joined(NamedTuple):
    form: Form
    review: Review


def join(
    held: Form, loaded: Form, source: str, typed: Collection[str], answers: Mapping[str, str]
) -> Joined:
    """A file beats what the browser remembered or a link gave, but not the `typed` fields."""
    system = player.system_of(held)
    events = [event for event in held.events if event.filled]
    ours = [_held(event, held, system.name) for event in events]
    theirs = [_incoming(event, loaded, source, system.name) for event in loaded.events]
    of_events = {n.removeprefix(ANSWER): text for n, text in answers.items() if text}
    ours = months.split_like(ours, theirs, of_events)
    joining = Joining(ours, theirs)
    review = Review(joining.held, joining.incoming, answers, joining.names, ANSWER)
    plain = joining.apply(review.comparison)
    settings = _settings(events, theirs, review.comparison)
    settings |= {at: picked(plain[at], SETTINGS) for at in range(len(ours), len(plain))}

    # A date stays with its event, so that games which are typed later do not take it.
    has_own_date = "date" not in typed and any(each.name == "date" for each in system.event_inputs)
    shared = [name for name in OF_AN_EVENT if not (name == "date" and has_own_date)]
    if not events:
        fields = held.fields | loaded.fields | picked(held.fields, {*typed} - {*OF_AN_EVENT})
        plain = [_as_loaded(each, loaded, shared) for each in plain]
    elif len(plain) == 1:
        fields = held.fields | loaded.fields | texts(picked(plain[0], shared))
        fields |= picked(held.fields, typed)
        plain = [without(plain[0], shared)]
    else:
        fields = picked(loaded.fields, ["rating", *player.FACTS]) | held.fields
        first = _first_without_rating(ours)
        if first is not None and (rating := plain[first].pop("rating", None)):
            fields |= {"rating": rating} | picked(held.fields, {"rating"}.intersection(typed))
    fields = without(fields, ["date"] if has_own_date else []) | picked(held.fields, player.FACTS)

    for place, event in enumerate(plain):
        if event.get(DATE_ASSUMED) and not has_own_date:
            plain[place] = without(event, ["date"])
    joined = [memory.as_form_event(each, settings.get(at)) for at, each in enumerate(plain)]
    form = Form(fields, [event for event in joined if event.rows] or [FormEvent(rows=[{}])])
    check_game_count(form.game_count)
    return Joined(form, review)


def _held(event: FormEvent, held: Form, system: str) -> Fields:
    """The form's date may be no more than the day of a link, so it is no evidence."""
    plain = memory.as_plain(event, system)
    if "date" in held.fields and "date" not in plain:
        return plain | {"date": held.fields["date"], DATE_ASSUMED: True}
    return plain


def _first_without_rating(events: Sequence[Fields]) -> int | None:
    """The place of the event whose rating the form has. If it took its own, that would pass on."""
    days = {
        place: stated(event, "date", values.parse_date) or date.max
        for place, event in enumerate(events)
        if "rating" not in event
    }
    return min(days, key=days.__getitem__, default=None)


def _incoming(event: FormEvent, loaded: Form, source: str, system: str) -> Fields:
    """With the file's rating, K and date as its own, since they hold for no other event."""
    own = picked(loaded.fields, OF_AN_EVENT)
    if _is_on_later_list(event.fields, loaded) or own.get("rating") == "unrated":
        own.pop("rating", None)
    if name := loaded.fields.get("tournament"):
        own["name"] = name
    return own | memory.as_plain(event, system) | ({SOURCE: source} if source else {})


def _as_loaded(event: Fields, loaded: Form, shared: Collection[str]) -> Fields:
    """Without what the form's own fields say for it, so that typing over those has an effect."""
    same = {name for name in shared if event.get(name) == loaded.fields.get(name)}
    return without(event, same - {"rating"} if _is_on_later_list(event, loaded) else same)


def _is_on_later_list(event: Mapping[str, Any], loaded: Form) -> bool:
    """The file's rating is that of its first list."""
    return event.get("list") != loaded.events[0].fields.get("list")


def _settings(
    held: Sequence[FormEvent], incoming: Sequence[Fields], found: Comparison
) -> dict[int, Mapping[str, str]]:
    """What files have last said of each held event, by its place. A typed event has no entry."""
    settings = {
        place: memory.Memory.of(event).settings
        for place, event in enumerate(held)
        if memory.MEMORY in event.fields
    }
    for verdict in found.events:
        if verdict.held is not None:
            given = picked(incoming[verdict.incoming], SETTINGS)
            settings[verdict.held] = {**settings.get(verdict.held, {}), **given}
    return settings
