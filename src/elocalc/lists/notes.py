"""What a run over a list says of its input, from plain counts and names, for both engines."""

from collections.abc import Mapping, Sequence
from datetime import date

from elocalc.analysis.eligibility import pool_of
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import Number, fixed, plural
from elocalc.model.periods import month_text
from elocalc.model.tournament import Tournament
from elocalc.readers.fields import listing
from elocalc.systems.exclusions import REASONS

FAR_DATES, TOO_FEW = "far_dates", "too_few_games"
NO_DATE = "This game has no date, but others have. Give it one, or give --date for such games."


def too_early(day: date, as_of: date, *, growing: bool = False) -> str:
    """A `growing` sheet is no late report: the list has counted its earlier rows."""
    fix = (
        "Rate a growing sheet whole, with the list from before its first game or with none, "
        "or give only its later rows."
        if growing
        else "Give only later games, or start from an earlier list. "
        "A report that no list has counted can be given with --late."
    )
    return (
        f"{day} is before the list's as_of, {as_of}, so the list may already count this game. {fix}"
    )


def months_skipped(first: date, last: date) -> Note:
    months = " to ".join(dict.fromkeys(map(month_text, (first, last))))
    return Note(
        "months_skipped",
        f"There is no game from {months}, between the list and these games. "
        "If any were played, give them in this run: the new list would refuse them.",
        {"first": first, "last": last},
    )


def too_late(day: date) -> str:
    return f"{day} is years after every other date, and after today. Correct the year."


def far_dates(places: Sequence[str]) -> list[Note]:
    text = "These games are dated far from all the others, so check the year: {}."
    return listing(FAR_DATES, text, places)


def date_unused(on: date) -> Note:
    text = f"The games have dates of their own, so {on} is not used."
    return Note("date_unused", text, {"date": on})


def date_assumed(day: date) -> Note:
    return Note(
        "date_assumed",
        f"The games have no dates, so they are taken in the order given, as played on {day}. "
        "Without dates, a file that is fed twice counts twice.",
        {"date": day},
    )


def nobody_rated() -> Note:
    return Note(
        "nobody_rated",
        "No player has a rating, so nothing is rated. Give a list of players, or use the "
        "system elo, which starts newcomers at a rating.",
    )


def start_rating_assumed(rating: Number | float, players: int) -> list[Note]:
    text = f"A start rating of {fixed(rating)} is assumed for {plural(players, 'player')}."
    data = {"rating": rating, "players": players}
    return [Note("start_rating_assumed", text, data)] if players else []


def off_the_scale(players: int) -> list[Note]:
    text = (
        f"The formulas take {plural(players, 'rating')} outside {limits.MIN_RATING} to "
        f"{limits.MAX_RATING}, which a later run will refuse. "
        "Start from other ratings, or set a floor."
    )
    return [Note("off_the_scale", text, {"players": players})] if players else []


def left_out(counts: Mapping[str, int]) -> list[Note]:
    return [
        Note(reason, f"{plural(count, 'game')} left out. {REASONS[reason][1]}", {"games": count})
        for reason, count in counts.items()
    ]


def newcomers(names: Sequence[str]) -> list[Note]:
    return listing("newcomers", "New to the list: {}.", names)


def visitors(names: Sequence[str]) -> list[Note]:
    text = Message("These visitors are left off the list, but their games count: {items}.")
    return Note.listing("visitors", text, names)


def too_few_to_compare(games: int) -> Note:
    text = Message(
        "{count:,} game is too few to tell which system is best. Try again after more games.",
        "{count:,} games are too few to tell which system is best. Try again after more games.",
        count=games,
    )
    return Note(TOO_FEW, text, {"games": games})


def near_duplicates(pairs: Sequence[tuple[str, str]]) -> list[Note]:
    return listing(
        "near_duplicate_names",
        "These names are alike but are rated as different players: {}. If they are one player, "
        "spell the name the same way, or give it in --aliases, and run again.",
        [f"{one} and {other}" for one, other in pairs],
    )


def rows_merged(rows: Sequence[str]) -> list[Note]:
    text = "The list's row under an alias is dropped, and its player's own row is used: {}."
    return listing("rows_merged", text, rows)


def names_differ(players: Sequence[str]) -> list[Note]:
    return listing("names_differ", "Found by ID, under another name on the list: {}.", players)


def ids_differ(players: Sequence[str]) -> list[Note]:
    text = "Rated as newcomers, though the list has their name under another ID: {}."
    return listing("ids_differ", text, players)


def ratings_differ(players: Sequence[str]) -> list[Note]:
    text = "The list's rating of the time is used in place of the file's for: {}."
    return listing("rating_differs", text, players)


def first_ratings(players: Sequence[tuple[str, Number]]) -> list[Note]:
    named = [f"{name} {fixed(rating)}" for name, rating in players]
    return listing("first_ratings", "First ratings: {}.", named)


def first_ratings_pending(players: int) -> list[Note]:
    text = (
        f"The list carries the results of {plural(players, 'unrated player')} "
        "towards a first rating."
    )
    return [Note("first_ratings_pending", text, {"players": players})] if players else []


def late_reports(sources: Sequence[str], day: date) -> list[Note]:
    text = (
        f"Rated late, for the list of {day}, on the report's own ratings and K, if any: {{}}. "
        "All else about a player is this run's, and may not be that of the report's day."
    )
    return listing("late_report", text, sources)


def late_may_be_counted(sources: Sequence[str]) -> list[Note]:
    text = (
        "These may count twice, as the list shows all of their players as having played on or "
        "after their games there: {}. If it has counted them, run again without them."
    )
    return listing("late_may_be_counted", text, sources)


def other_system(written: str, asked: str) -> str:
    return f"This list was written for the system {written}, and the games are rated by {asked}."


def list_pool_assumed(pool: str) -> Note:
    text = f"The list does not say which pool it is for, so {pool} is assumed."
    return Note("list_pool_assumed", text, {"pool": pool})


def list_undated() -> Note:
    return Note(
        "list_undated",
        "The list does not say which month it is for, so games that it already counts cannot "
        "be refused. Put the month in the file's name, as in players_jan26.zip.",
    )


def games_played_unknown(players: int) -> list[Note]:
    text = Message(
        "FIDE's list has no count of games, so {count} new player is assumed to have played the "
        "fewest that a rating takes. To be sure of K, start each month from FIDE's own list.",
        "FIDE's list has no count of games, so {count:,} new players are assumed to have played "
        "the fewest that a rating takes. To be sure of K, start each month from FIDE's own list.",
        count=players,
    )
    return [Note("games_played_unknown", text, {"players": players})] if players else []


def standard_rating_used(pool: str, players: int) -> list[Note]:
    text = (
        f"With no {pool} rating, the standard one is listed and used (7.2.1): "
        f"{plural(players, 'player')}."
    )
    return [Note("standard_rating_used", text, {"players": players})] if players else []


def bad_rows(count: int, file: str) -> list[Note]:
    text = f"{plural(count, 'bad row')} skipped" + (f": see {file}." if file else ".")
    return [Note("bad_rows", text, {"rows": count, "file": file})] if count else []


def earlier_bad_rows(files: Sequence[str]) -> list[Note]:
    text = (
        "An earlier run's bad rows are left as they were. Delete the file once they are rated: {}."
    )
    return listing("earlier_bad_rows", text, files)


def handed_over(cause: str) -> Note:
    text = f"The exact engine rated this list, as the accelerator cannot be sure of it: {cause}."
    return Note("handed_over", text, {"cause": cause})


def provisional_ended(players: int) -> list[Note]:
    text = (
        f"The list has {plural(players, 'provisional player')}, who count as established from "
        "here on. To keep them provisional, run again with --provisional."
    )
    return [Note("provisional_ended", text, {"players": players})] if players else []


def pool_notes(rated: Sequence[Tournament], pool: str, *, chosen: bool) -> list[Note]:
    """Games that one of FIDE's lists takes because nothing else was given."""
    if not pool:
        return []
    pools = set(map(pool_of, rated))
    untimed = (
        f"Games with no time control that can be read are taken as {pool}. "
        "Give --system if they were rapid or blitz, or are a club's."
    )
    return [
        *listing(
            "site_ratings",
            "The ratings in these games are not FIDE's, but a site's: {}.",
            sorted({each.site_ratings for each in rated} - {""}),
        ),
        *listing(
            "other_time_control",
            f"All the games are rated as {pool}, but some are timed as: {{}}.",
            sorted(pools - {"", pool}),
        ),
        *[Note("pool_assumed", untimed, {"pool": pool})] * ("" in pools and not chosen),
    ]


def value_assumed(name: str, value: Number | float, players: int) -> list[Note]:
    """`name` is `k`, `deviation` or `volatility`."""
    code, what, fix = _ASSUMED[name]
    text = f"{what} {value:g} is assumed for {plural(players, 'player')}.{fix}"
    return [Note(code, text, {name: value, "players": players})] if players else []


def summed_up(code: str, players: int) -> list[Note]:
    """A note of `SUMMED_UP`, for a whole list."""
    text = SUMMED_UP[code].format(players=plural(players, "player"))
    return [Note(code, text, {"players": players})] if players else []


def for_some(note: Note, name: str, players: int) -> Note:
    """What a system says of one player, where it says the like of others."""
    others = f", and likewise {players - 1:,} more" * (players > 1)
    return Note(
        note.code, f"For {name}{others}: {note.statement}", {"player": name, "players": players}
    )


_ASSUMED = {
    "k": ("k_assumed", "K", " Give your league's K."),
    "deviation": ("deviation_assumed", "A deviation of", ""),
    "volatility": ("volatility_assumed", "A volatility of", ""),
}
# What the systems say of one player, as it is said of a list.
SUMMED_UP = {
    "k_assumed": "K is assumed for {players}, as a fact that decides it is not known. Give k, or "
    "whichever of born, games_played and peak they lack, in the list: an empty cell means an "
    "adult, an established player and the present rating.",
    "k_reduced": "K is reduced for {players}, by the limit on K × games in a period.",
    "below_floor": "{players} fell under the floor and became unrated.",
    "start_below_floor": "Calculated as given, though under FIDE's floor at the start: {players}.",
    "compression": "The March 2024 list raised every rating under 2000.",
    "event_spans_months": "An event that ran over the end of a month is rated in the month of its "
    "last game, on the list and rules of its first day.",
    "event_assumed": "These rules cap one game in each event. The games that name no event are "
    "taken as one event in each month.",
    "floor_applied": "The floor holds the rating of {players}.",
}
