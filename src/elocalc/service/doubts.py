"""Input that can be calculated with, but is probably not what was meant."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from elocalc.engine.results import LOWEST_FLOOR
from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed
from elocalc.service.question import RATING, Question, Request
from elocalc.systems.fide import entries
from elocalc.systems.fide.editions import STANDARD

_YEARS_AHEAD = 2  # events are announced about this far in advance
_RATINGS = ("rating", "opponent", "peak", "average", "average_opponent", "strength", "target")


def doubts(question: Question) -> Iterator[Note]:
    """A note for each doubtful value, whose data has the `field` as `InputError` would give it."""
    for path, fields in _holders(question.request):
        for name, typed in fields.items():
            with suppress(InputError):  # not a doubt but a fault
                if note := _doubt(name, typed, question):
                    yield Note(note.code, note.text, {**note.data, "field": path + name})
    with suppress(InputError):
        yield from _k_doubt(question)


def doubt_notes(question: Question) -> tuple[Note, ...]:
    """The doubts for an answer's notes. The systems have their own on a game's low ratings."""
    said = (RATING.name, "opponent")
    kept = (note for note in doubts(question) if note.data["field"].split(".")[-1] not in said)
    return tuple(dict.fromkeys(kept))


def _holders(fields: Request, path: str = "") -> Iterator[tuple[str, Request]]:
    """A request, each of its events and each of their games, with the start of their paths."""
    yield path, fields
    for name in ("events", "games"):
        listed = fields.get(name)
        for index, item in enumerate(listed if isinstance(listed, list) else ()):
            if isinstance(item, dict):
                yield from _holders(item, f"{path}{name}[{index}].")


def _doubt(name: str, typed: object, question: Question) -> Note | None:
    system = question.system
    if name == entries.K.name and system.editions:
        return _odd_k_doubt(values.parse_k(typed, name), question.request)
    if name == DATE.name:
        return _date_doubt(values.parse_date(typed))
    if name not in _RATINGS:
        return None
    rating = values.parse_rating(typed)
    if name == "target" and rating < limits.LEAST_LIKELY_RATING:
        text = Message(
            "A target of {target} looks like a score. Type the rating that you want to reach.",
            target=fixed(rating),
        )
        return Note("target_doubtful", text, {"target": rating})
    return rating_doubt(rating) if system.editions else None


def _date_doubt(day: date) -> Note | None:
    if day.year <= date.today().year + _YEARS_AHEAD:
        return None
    return Note(
        "date_doubtful",
        Message("{day} is far in the future. Check the year.", day=day),
        {"date": day},
    )


def rating_doubt(rating: Number) -> Note | None:
    if rating >= LOWEST_FLOOR:
        return None
    text = Message(
        "{rating} is too low for a FIDE rating. Check for a missing digit.", rating=fixed(rating)
    )
    return Note("rating_doubtful", text, {"rating": rating})


def _odd_k_doubt(k: Number, request: Request) -> Note | None:
    """FIDE's K is only smaller than usual where very many games have reduced it."""
    edition = STANDARD[-1]
    games = sum("result" in fields for _, fields in _holders(request))
    if edition.effective_k(edition.k.top, games) <= k <= edition.k.newcomer:
        return None
    text = Message("FIDE has no K of {k}. It is usually 10, 20 or 40.", k=fixed(k))
    return Note("k_doubtful", text, {"k": k})


def _k_doubt(question: Question) -> Iterator[Note]:
    """A K that is given beats the player's facts, so say where they point to another."""
    k_factor = question.system.k_factor
    if not k_factor or not (given := question.parsed([entries.K]).get(entries.K.name)):
        return
    rating, day = question.required(RATING), question.parsed([DATE])
    found = k_factor(rating, **day, **question.parsed(entries.CAREER))
    facts_decide = not found.assumed or found.k != k_factor(rating, **day).k
    if found.k != given and facts_decide:
        yield Note(
            "k_contradicted",
            Message(
                "K {given} is used as given, but the rules give {k}. {reason} Leave K "
                "empty to use {k}.",
                given=given,
                k=found.k,
                reason=found.reason,
            ),
            {"field": entries.K.name, "given": given, "derived": found.k},
        )
