"""What a player should know about a period's figure."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import accumulate

from elocalc.model.change import GameChange, Note
from elocalc.model.game import Event
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import hundredths, signed
from elocalc.model.periods import LONGEST_WHOLE, month_of
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.fide.adjustments import COMPRESSION_LIST, compressed
from elocalc.systems.fide.games import FideGame, WeighedEvent
from elocalc.systems.fide.k import KFacts, is_junior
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
    days = sorted([event.day for event in totals.events if event.lines]) if events[1:] else []
    apart = days and month_of(days[0] + timedelta(LONGEST_WHOLE - 1)) < month_of(days[-1])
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
        if event.derived:
            yield from event.derived.notes
        if (reduced := totals.effective_k(event.k)) != event.k:
            yield Note(
                "k_reduced",
                Message(
                    "K {k} is lowered to {reduced}, because this period has {count} games and "
                    "K × games may not be more than {limit}.",
                    k=event.k,
                    reduced=reduced,
                    count=totals.count,
                    limit=totals.last.edition.k_games_limit,
                ),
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
            Message(
                "Most juniors and new players have K {k}. Then the change is {exact}, "
                "rounded to {change}, and the new rating is {rating}.",
                k=higher,
                exact=points(raw),
                change=signed(change),
                rating=totals.rating + change,
            ),
            {"k": higher, "change": change, "new_rating": totals.rating + change},
        )
    elif higher:
        # Nothing is rated yet, so any game that has a difference is still to play.
        lines = [line for event in totals.events for line in event.lines if line.real is not None]
        for line in lines[:1]:
            win, draw, loss = (points(higher * (score - line.expected)) for score in (100, 50, 0))
            yield Note(
                "k_alternative",
                Message(
                    "Most juniors and new players have K {k}. Then a win against {opponent} "
                    "is worth {win}, a draw {draw} and a loss {loss}.",
                    k=higher,
                    opponent=line.game.opponent,
                    win=win,
                    draw=draw,
                    loss=loss,
                ),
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
            Message(
                "The real difference is used against an opponent who is more than {cap} "
                "points higher. This is not certain. It fits the one FIDE result that we "
                "know, but the rules seem to say that it counts as {cap}.",
                cap=cap,
            ),
            {"cap": cap},
        )
    if advice:
        yield from _low_opponent_notes(event)
    if edition.rated_unrated_round_robins and any(
        line.reason == "unrated_opponent" for line in event.lines
    ):
        yield Note(
            "unrated_round_robin",
            Message(
                "At that time FIDE did rate games against unrated players in round "
                "robins. They are left out here."
            ),
        )


def _wide(event: WeighedEvent) -> list[FideGame]:
    return [line for line in event.lines if abs(line.real or 0) > event.edition.cap]


def _cap_notes(event: WeighedEvent) -> Iterator[Note]:
    edition, cap, wide = event.edition, event.edition.cap, _wide(event)
    capped = sum(line.used != line.real for line in wide)
    if capped:
        once = (
            Message("These rules do that only for the biggest difference in an event.")
            if edition.one_upgrade
            else ""
        )
        yield Note(
            "cap_used",
            Joined(
                " ",
                [
                    Message(
                        "In {count} game the ratings are more than {cap} apart, which counts as "
                        "{cap}.",
                        "In {count} games the ratings are more than {cap} apart, which counts as "
                        "{cap}.",
                        count=capped,
                        cap=cap,
                    ),
                    once,
                ],
            ),
            {"cap": cap, "games": capped},
        )
    if wide and edition.exempts(event.rating):
        yield Note(
            "cap_exempt",
            Message(
                "For a player rated {rating} or more, the real difference counts, even "
                "when it is over {cap}.",
                rating=edition.uncapped_from,
                cap=cap,
            ),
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
            Message(
                "Under these rules no FIDE rating is below {floor}, so {rating} would not "
                "be published. It is still used as given.",
                floor=floor,
                rating=totals.rating,
            ),
            {"floor": floor, "rating": totals.rating},
        )
    elif totals.new_rating < floor:
        yield Note(
            "below_floor",
            Message(
                "{rating} is below the lowest rating, {floor}. The player becomes "
                "unrated, and must earn a first rating again.",
                rating=totals.new_rating,
                floor=floor,
            ),
            {"floor": floor, "new_rating": totals.new_rating},
        )
    next_list = (day.year + day.month // 12, day.month % 12 + 1)
    if next_list == (COMPRESSION_LIST.year, COMPRESSION_LIST.month):
        raised = compressed(totals.new_rating)
        if raised != totals.new_rating:
            yield Note(
                "compression",
                Message(
                    "The March 2024 list then raised every rating under 2000. This one became "
                    "{rating}.",
                    rating=raised,
                ),
                {"new_rating": raised},
            )


def _k_boundary_notes(totals: Totals, facts: KFacts) -> Iterator[Note]:
    rules, k = totals.last.edition.k, totals.last.k
    if rules.flat:
        return
    peak = max(totals.rating, facts.peak or 0)
    played = facts.games_played
    is_adult = facts.born is not None and not is_junior(facts.born, totals.last.day.year, rules)
    text = ""
    if peak < rules.top_rating <= totals.new_rating and k != rules.top:
        text = Message(
            "Once a rating of {rating} is published, K is {k} for ever.",
            rating=rules.top_rating,
            k=rules.top,
        )
    elif totals.new_rating < rules.top_rating <= totals.rating:
        text = Message(
            "K stays {k}, even though the rating falls under {rating}.",
            k=rules.top,
            rating=rules.top_rating,
        )
    elif peak < rules.junior_rating <= totals.new_rating and k == rules.junior and not is_adult:
        text = Message(
            "Once a rating of {rating} is published, a junior's K of {k} ends for ever.",
            rating=rules.junior_rating,
            k=k,
        )
    elif played is not None and played < rules.newcomer_games <= played + totals.count:
        text = Message(
            "With these games the player has played {games}, so a new player's higher K ends.",
            games=rules.newcomer_games,
        )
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
                Message(
                    "This reaches {rating}, the rating needed for {titles}.",
                    rating=rating,
                    titles=titles,
                ),
                {"rating": rating, "titles": titles, "reached": True},
            )
        elif start < rating <= highest:
            yield Note(
                "title_threshold_mid_event",
                Message(
                    "In this order, the games reach {rating} on the way. That counts as the "
                    "rating needed for {titles}.",
                    rating=rating,
                    titles=titles,
                ),
                {"rating": rating, "titles": titles},
            )
        elif end < rating <= start:
            yield Note(
                "title_threshold",
                Message(
                    "This falls under {rating}, the rating needed for {titles}. A title is "
                    "kept for life.",
                    rating=rating,
                    titles=titles,
                ),
                {"rating": rating, "titles": titles, "reached": False},
            )
