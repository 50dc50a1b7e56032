"""A rating period: its events are added, then rounded once (8.3)."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from elocalc.model import values
from elocalc.model.change import EventChange, GameChange, RatingChange, Step
from elocalc.model.errors import InputError
from elocalc.model.frames import takes_frames
from elocalc.model.game import Event, Games, Typed, as_events
from elocalc.model.message import Message
from elocalc.model.numbers import hundredths
from elocalc.systems.fide import notes, working
from elocalc.systems.fide.editions import SYSTEM_NAMES, edition_on, parse_pool
from elocalc.systems.fide.games import WeighedEvent, weigh_games
from elocalc.systems.fide.k import KFacts, assumed_date_note, derive_k, parse_k_facts
from elocalc.systems.fide.totals import Totals


@takes_frames("fide", one_list=True)
def rate(
    rating: Typed,
    games: Games,
    *,
    k: Typed | None = None,
    pool: str = "standard",
    on: date | str | None = None,
    born: Typed | None = None,
    games_played: Typed | None = None,
    peak: Typed | None = None,
    in_list: bool = False,
) -> RatingChange:
    """Rate one period of `games`: a list of Game, or of Event where there are several.

    `rating` is the latest published one, and `on` the event's first day (default today).
    Without `k`, it is derived from `born`, `games_played` and `peak`, and a note says what
    was assumed. `in_list` leaves out `events`, and the notes on caps, titles or another K.
    For games that go on several monthly lists, use `rating_history`.
    """
    rating = values.parse_whole_rating(rating)
    if not rating:
        raise InputError(
            Message("A FIDE rating of 0 means unrated, so there is no rating to change."),
            "rating",
            advice=Message("Work out a first rating instead."),
        )
    given_k = None if k is None else values.parse_whole_k(k, "k")
    pool = parse_pool(pool)
    day = date.today() if on is None else values.parse_date(on)
    facts = parse_k_facts(born, games_played, peak)
    events = as_events(games)

    weighed = []
    for index, event in enumerate(events):
        try:
            weighed.append(_weigh(event, rating, given_k, day, pool, facts))
        except InputError as error:
            inherited = error.field == "born" or (error.field == "date" and event.on is None)
            if inherited or len(events) == 1:
                raise
            raise error.within(f"events[{index}]") from None

    totals = Totals.of(rating, weighed)
    rows: list[GameChange] = []
    parts = []
    for each in weighed:
        used_k = totals.effective_k(each.k)
        rows += [line.with_k(used_k) for line in each.lines]
        if not in_list:
            raw = hundredths(used_k * each.surplus)
            parts.append(
                EventChange(each.day, each.edition.first_day, each.rating, each.k, used_k, raw)
            )

    said = notes.period_notes(totals, rows, facts, pool, events, advice=not in_list)
    if on is None and not all(event.on for event in events):
        said.append(assumed_date_note(day))
    last, new_rating = totals.last, totals.new_rating
    return RatingChange(
        system=SYSTEM_NAMES[pool],
        rules=last.edition.first_day,
        rating=rating,
        k=last.k,
        effective_k=totals.effective_k(last.k),
        rated_games=totals.count,
        score=hundredths(totals.score),
        expected=hundredths(totals.expected),
        raw_change=hundredths(totals.raw),
        change=totals.change,
        new_rating=new_rating,
        below_floor=new_rating < last.edition.floor,
        games=tuple(rows),
        events=tuple(parts),
        working=partial(_working, events, rating, given_k, day, pool, facts),
        notes=tuple(said),
    )


def _working(
    events: Sequence[Event], rating: int, k: int | None, day: date, pool: str, facts: KFacts
) -> tuple[Step, ...]:
    """The games are weighed again, so that a large field need not keep every player's sums."""
    weighed = [_weigh(event, rating, k, day, pool, facts) for event in events]
    return working.period_working(Totals.of(rating, weighed))


def _weigh(
    event: Event, rating: int, k: int | None, day: date, pool: str, facts: KFacts
) -> WeighedEvent:
    day = event.on or day
    edition = edition_on(day, pool)
    if event.rating is not None:
        rating = values.parse_whole_rating(event.rating)
    if event.k is not None:
        k = values.parse_whole_k(event.k, "k")
    derived = None
    if k is None:
        derived = derive_k(rating, facts, day, edition)
        k = derived.k
    lines = weigh_games(rating, event.games, edition)
    return WeighedEvent(event.name, day, edition, rating, k, derived, lines)
