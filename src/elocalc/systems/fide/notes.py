"""What a player should know about a period's figure."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import accumulate

from elocalc.model.change import GameChange, Note
from elocalc.model.game import Event
from elocalc.model.message import Message
from elocalc.model.numbers import hundredths, plural, signed
from elocalc.model.periods import LONGEST_WHOLE, month_of
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.fide.adjustments import COMPRESSION_LIST, compressed
from elocalc.systems.fide.games import FideGame, WeighedEvent
from elocalc.systems.fide.k import KFacts, assumed_k_note, is_junior
from elocalc.systems.fide.titles import THRESHOLDS
from elocalc.systems.fide.totals import Totals
from elocalc.systems.fide.working import points


def period_notes(
    totals: Totals,
    rows: Sequence[GameChange],
    facts: KFacts,
    pool: str,
    events: Sequence[Event],
    *,
    advice: bool,
) -> list[Note]:
    """`advice` adds what only one player's own calculation shows, and a whole list does not."""
    notes = [*_k_notes(totals)]
    if advice:
        notes += _other_k_notes(totals)
    for event in totals.events:
        notes += _event_notes(event, advice=advice)
    if totals.count < len(rows):
        notes += exclusion_notes(rows)
    notes += _floor_notes(totals)
    days = sorted([event.day for event in totals.events if event.lines])
    apart = days[1:] and month_of(days[0] + timedelta(LONGEST_WHOLE - 1)) < month_of(days[-1])
    if apart and (None in (lists := {event.list for event in events}) or len(lists) > 1):
        # No list would show this rating, so it earns no title and changes no K.
        text = Message(
            "The events of {first} and {last} are rated on one list, as if the first was reported "
            "late. If it is already in the rating, leave it out or give each event's list.",
            first=days[0],
            last=days[-1],
        )
        notes.append(Note("separate_lists", text, {"first": days[0], "last": days[-1]}))
    elif advice:
        notes += _k_boundary_notes(totals, facts)
        notes += _title_notes(totals) if pool == "standard" else ()
    return list(dict.fromkeys(notes)) if notes[1:] else notes


def _k_notes(totals: Totals) -> Iterator[Note]:
    for event in totals.events:
        if event.derived and event.derived.assumed:
            yield assumed_k_note(event.derived)
        if (reduced := totals.effective_k(event.k)) != event.k:
            yield Note(
                "k_reduced",
                f"K {event.k} is reduced to {reduced}: K × games may not pass "
                f"{totals.last.edition.k_games_limit} in a period, and this has {totals.count}.",
                {"k": event.k, "effective_k": reduced, "games": totals.count},
            )


def _other_k_notes(totals: Totals) -> Iterator[Note]:
    higher = None
    for event in totals.events:
        if event.derived and event.derived.assumed:
            higher = event.derived.otherwise or higher
    if higher and totals.count:
        raw = sum(
            totals.effective_k((event.derived and event.derived.otherwise) or event.k)
            * event.surplus
            for event in totals.events
        )
        change = totals.last.edition.rounded(raw)
        yield Note(
            "k_alternative",
            f"With K {higher}, as for most juniors and newcomers, the change is "
            f"{points(raw)}, published as {signed(change)}: {totals.rating + change}.",
            {"k": higher, "change": change, "new_rating": totals.rating + change},
        )
    elif higher:
        # Nothing is rated yet, so any game that has a difference is still to play.
        lines = [line for event in totals.events for line in event.lines if line.real is not None]
        for line in lines[:1]:
            win, draw, loss = (points(higher * (score - line.expected)) for score in (100, 50, 0))
            yield Note(
                "k_alternative",
                f"With K {higher}, as for most juniors and newcomers, a win against "
                f"{line.game.opponent} is worth {win}, a draw {draw} and a loss {loss}.",
                {
                    "k": higher,
                    "opponent": line.game.opponent,
                    "expected": hundredths(line.expected),
                },
            )


def _event_notes(event: WeighedEvent, *, advice: bool) -> Iterator[Note]:
    edition, cap = event.edition, event.edition.cap
    if edition.caveat:
        yield Note("rules_uncertain", edition.caveat)
    if advice:
        yield from _cap_notes(event)
    if edition.one_upgrade and any(line.used < 0 for line in _wide(event)):
        yield Note(
            "cap_uncertain",
            f"The real difference is used against an opponent more than {cap} higher. This is "
            "uncertain: it follows FIDE's one known figure, while the text suggests a cap.",
            {"cap": cap},
        )
    if advice:
        yield from _low_opponent_notes(event)
    if edition.rated_unrated_round_robins and any(
        line.reason == "unrated_opponent" for line in event.lines
    ):
        yield Note(
            "unrated_round_robin",
            "At that time FIDE did rate games against unrated players in round robins. "
            "They are left out here.",
        )


def _wide(event: WeighedEvent) -> list[FideGame]:
    return [line for line in event.lines if abs(line.real or 0) > event.edition.cap]


def _cap_notes(event: WeighedEvent) -> Iterator[Note]:
    edition, cap, wide = event.edition, event.edition.cap, _wide(event)
    capped = sum(line.used != line.real for line in wide)
    if capped:
        once = " These rules cap only the widest gap of an event." if edition.one_upgrade else ""
        yield Note(
            "cap_used",
            f"A difference of more than {cap} counts as {cap}: {plural(capped, 'game')}.{once}",
            {"cap": cap, "games": capped},
        )
    if wide and edition.exempts(event.rating):
        yield Note(
            "cap_exempt",
            f"From a rating of {edition.uncapped_from}, the real difference counts, "
            f"with no {cap}-point cap.",
            {"cap": cap, "from": edition.uncapped_from},
        )


def _low_opponent_notes(event: WeighedEvent) -> Iterator[Note]:
    edition = event.edition
    to_floor = event.rating - edition.floor
    low = len([line for line in event.lines if line.real is not None and line.real > to_floor])
    if low:
        yield Note.counting(
            "opponent_below_floor",
            Message(
                "In {count} game the opponent is rated under {floor}, which no FIDE "
                "player is. That rating is used as given. A game against an unrated "
                "opponent would not count.",
                "In {count} games the opponent is rated under {floor}, which no FIDE "
                "player is. Those ratings are used as given. A game against an unrated "
                "opponent would not count.",
            ),
            low,
            floor=edition.floor,
        )


def _floor_notes(totals: Totals) -> Iterator[Note]:
    floor, day = totals.last.edition.floor, totals.last.day
    if totals.rating < floor:
        yield Note(
            "start_below_floor",
            f"No FIDE rating is under {floor} under these rules, so {totals.rating} would not be "
            "published. It is calculated as given.",
            {"floor": floor, "rating": totals.rating},
        )
    elif totals.new_rating < floor:
        yield Note(
            "below_floor",
            f"{totals.new_rating} is under the floor of {floor}: the player becomes unrated "
            "and must earn a new first rating.",
            {"floor": floor, "new_rating": totals.new_rating},
        )
    next_list = (day.year + day.month // 12, day.month % 12 + 1)
    if next_list == (COMPRESSION_LIST.year, COMPRESSION_LIST.month):
        raised = compressed(totals.new_rating)
        if raised != totals.new_rating:
            yield Note(
                "compression",
                f"The March 2024 list then raised every rating under 2000: this one to {raised}.",
                {"new_rating": raised},
            )


def _k_boundary_notes(totals: Totals, facts: KFacts) -> Iterator[Note]:
    rules, k = totals.last.edition.k, totals.last.k
    if rules.flat:
        return
    peak = max(totals.rating, facts.peak or 0)
    played = facts.games_played
    is_adult = facts.born is not None and not is_junior(facts.born, totals.last.day, rules)
    text = ""
    if peak < rules.top_rating <= totals.new_rating and k != rules.top:
        text = f"Once {rules.top_rating} is published, K is {rules.top} for good."
    elif totals.new_rating < rules.top_rating <= totals.rating:
        text = f"K stays {rules.top}, although the rating falls under {rules.top_rating}."
    elif peak < rules.junior_rating <= totals.new_rating and k == rules.junior and not is_adult:
        text = f"Once {rules.junior_rating} is published, a junior's K {k} ends for good."
    elif played is not None and played < rules.newcomer_games <= played + totals.count:
        text = f"These games complete the first {rules.newcomer_games}, so a newcomer's K ends."
    if text:
        yield Note("k_boundary", text, {"k": k, "new_rating": totals.new_rating})


def _title_notes(totals: Totals) -> Iterator[Note]:
    start, end = totals.rating, totals.new_rating
    changes: list[int] = []
    for event in totals.events:
        k = totals.effective_k(event.k)
        changes += [k * line.surplus for line in event.lines]
    highest = start + max(accumulate(changes, initial=0)) // 100
    for rating, titles in THRESHOLDS:
        if start < rating <= end:
            yield Note(
                "title_threshold",
                f"This reaches {rating}, the rating for {titles}.",
                {"rating": rating, "titles": titles, "reached": True},
            )
        elif start < rating <= highest:
            yield Note(
                "title_threshold_mid_event",
                f"In this order, the games touch {rating} on the way. "
                f"That is enough as the rating for {titles}.",
                {"rating": rating, "titles": titles},
            )
        elif end < rating <= start:
            yield Note(
                "title_threshold",
                f"This falls under {rating}, the rating for {titles}. A title is for life.",
                {"rating": rating, "titles": titles, "reached": False},
            )
