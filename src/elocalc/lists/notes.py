"""What a run over a list says of its input, from plain counts and names, for both engines."""

from collections.abc import Mapping, Sequence
from datetime import date

from elocalc.analysis.eligibility import pool_of
from elocalc.model import limits
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message, Month, Numeral
from elocalc.model.numbers import Number, fixed
from elocalc.model.tournament import Tournament
from elocalc.systems.exclusions import exclusion_note

FAR_DATES, TOO_FEW = "far_dates", "too_few_games"
POOLS = {"standard": Message("standard"), "rapid": Message("rapid"), "blitz": Message("blitz")}


def no_date() -> InputError:
    return InputError(
        Message("This game has no date, but others have."),
        "date",
        advice=Message("Give it one, or give --date for such games."),
        page_advice=Message("Give it one."),
    )


def too_early(day: date, as_of: date, *, growing: bool = False) -> InputError:
    """A `growing` sheet is no late report: the list has counted its earlier rows."""
    cause = Message(
        "{day} is before the list's date, {start}, so the list may already count this game.",
        day=day,
        start=as_of,
    )
    on_page = Message("Give only later games, or start from an earlier list.")
    late = Message("If no list has counted this report, give it with --late.")
    whole = Message(
        "Rate a growing sheet whole, with the list from before its first game or with none. "
        "Or give only its later rows."
    )
    advice = whole if growing else Joined(" ", [on_page, late])
    return InputError(cause, "date", advice=advice, page_advice=on_page)


def too_late(day: date) -> Message:
    return Message(
        "{day} is years after every other date, and after today. Correct the year.", day=day
    )


def months_skipped(first: date, last: date) -> Note:
    if Month(first) == Month(last):
        gap = Message("There is no game from {month}.", month=Month(first))
    else:
        gap = Message(
            "There is no game from {first} to {last}.", first=Month(first), last=Month(last)
        )
    advice = Message("If any were played, give them now. The new list will refuse them later.")
    return Note("months_skipped", Joined(" ", [gap, advice]), {"first": first, "last": last})


def far_dates(places: Sequence[str]) -> list[Note]:
    text = Message("Check the year of these games, as it is far from all the others: {items}.")
    return Note.listing(FAR_DATES, text, places)


def date_unused(on: date) -> Note:
    text = Message("The games have their own dates, so {day} is not used.", day=on)
    return Note("date_unused", text, {"date": on})


def date_assumed(day: date) -> Note:
    text = Message(
        "The games have no dates. They are rated in the order given, as if played on {day}. "
        "Without dates, a file that you give again in a later run counts twice.",
        day=day,
    )
    return Note("date_assumed", text, {"date": day})


def nobody_rated() -> Note:
    text = Message(
        "No player has a rating, so nothing is rated. Give the players' ratings, or choose Elo, "
        "which gives every new player a start rating."
    )
    return Note("nobody_rated", text)


def _of_players(code: str, words: Message, players: int, **data: object) -> list[Note]:
    """A note whose `count` is so many players, or no note if there are none."""
    return (
        [Note(code, words.filled(count=players), {**data, "players": players})] if players else []
    )


def start_rating_assumed(rating: Number | float, players: int) -> list[Note]:
    text = Message(
        "{count:,} player had no rating, and starts at {rating}.",
        "{count:,} players had no rating, and start at {rating}.",
        count=players,
        rating=fixed(rating),
    )
    return _of_players("start_rating_assumed", text, players, rating=rating)


def off_the_scale(players: int) -> list[Note]:
    text = Message(
        "{count:,} rating ends up outside {least} to {most}, so a later run will refuse it. "
        "Start from other ratings, or set a floor.",
        "{count:,} ratings end up outside {least} to {most}, so a later run will refuse them. "
        "Start from other ratings, or set a floor.",
        count=players,
        least=limits.MIN_RATING,
        most=limits.MAX_RATING,
    )
    return _of_players("off_the_scale", text, players)


def left_out(counts: Mapping[str, int]) -> list[Note]:
    return [exclusion_note(reason, count) for reason, count in counts.items()]


def newcomers(names: Sequence[str]) -> list[Note]:
    return Note.listing("newcomers", Message("New to the list: {items}."), names)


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
    text = Message(
        "These names are alike, but are rated as different players: {items}. If they are one "
        "player, spell the name the same way or give it in --aliases. Then run again."
    )
    named = [Message("{one} and {other}", one=one, other=other) for one, other in pairs]
    return Note.listing("near_duplicate_names", text, named)


def rows_merged(rows: Sequence[str]) -> list[Note]:
    text = Message(
        "These players are on the list twice. The row with the alias is dropped: {items}."
    )
    return Note.listing("rows_merged", text, rows)


def names_differ(players: Sequence[str]) -> list[Note]:
    text = Message("These players were found by ID, but the list has another name: {items}.")
    return Note.listing("names_differ", text, players)


def ids_differ(players: Sequence[str]) -> list[Note]:
    text = Message(
        "These players count as new, but the list has their name with another ID: {items}."
    )
    return Note.listing("ids_differ", text, players)


def ratings_differ(players: Sequence[str]) -> list[Note]:
    text = Message("A file gives these players another rating. The list's rating is used: {items}.")
    return Note.listing("rating_differs", text, players)


def first_ratings(players: Sequence[tuple[str, Number]]) -> list[Note]:
    named = [Joined(" ", [name, fixed(rating)]) for name, rating in players]
    return Note.listing("first_ratings", Message("First ratings: {items}."), named)


def first_ratings_pending(players: int) -> list[Note]:
    text = Message(
        "{count:,} unrated player has results that count towards a first rating.",
        "{count:,} unrated players have results that count towards a first rating.",
        count=players,
    )
    return _of_players("first_ratings_pending", text, players)


def late_reports(sources: Sequence[str], day: date) -> list[Note]:
    text = Message(
        "These reports are rated late, for the list of {day}: {items}. Their own ratings and K are "
        "used, if they give any. Every other fact about a player comes from this run."
    )
    return Note.listing("late_report", text, sources, day=day)


def late_may_be_counted(sources: Sequence[str]) -> list[Note]:
    text = Message(
        "These reports may count twice: {items}. The list shows that all of their players have "
        "played on those days or later. If it has counted them, run again without them."
    )
    return Note.listing("late_may_be_counted", text, sources)


def list_pool_assumed(pool: str) -> Note:
    text = Message(
        "The list does not say which kind of ratings it holds. They are taken as {pool}.",
        pool=POOLS[pool],
    )
    return Note("list_pool_assumed", text, {"pool": pool})


def list_undated() -> Note:
    text = Message(
        "The list does not say which month it is for, so a game could count twice. "
        "Put the month in the file's name, as in players_jan26.zip."
    )
    return Note("list_undated", text)


def games_played_unknown(players: int) -> list[Note]:
    text = Message(
        "FIDE's list has no count of games, so {count} new player is assumed to have played the "
        "fewest that a rating takes. To be sure of K, start each month from FIDE's own list.",
        "FIDE's list has no count of games, so {count:,} new players are assumed to have played "
        "the fewest that a rating takes. To be sure of K, start each month from FIDE's own list.",
        count=players,
    )
    return _of_players("games_played_unknown", text, players)


def standard_rating_used(pool: str, players: int) -> list[Note]:
    text = Message(
        "{count:,} player has no {pool} rating, so their standard rating is used (7.2.1).",
        "{count:,} players have no {pool} rating, so their standard ratings are used (7.2.1).",
        count=players,
        pool=POOLS.get(pool, pool),
    )
    return _of_players("standard_rating_used", text, players)


def bad_rows(count: int, file: str) -> list[Note]:
    skipped = Message(
        "{count:,} bad row was skipped.", "{count:,} bad rows were skipped.", count=count
    )
    text = Joined(" ", [skipped, file and Message("See {file}.", file=file)])
    return [Note("bad_rows", text, {"rows": count, "file": file})] if count else []


def earlier_bad_rows(files: Sequence[str]) -> list[Note]:
    text = Message("An earlier run left bad rows in {items}. Delete the file once they are rated.")
    return Note.listing("earlier_bad_rows", text, files)


def handed_over(cause: str) -> Note:
    text = Message("The exact engine rated this list, not the accelerator: {cause}.", cause=cause)
    return Note("handed_over", text, {"cause": cause})


def provisional_ended(players: int) -> list[Note]:
    text = Message(
        "{count:,} provisional player now counts as established. "
        "To keep them provisional, give the number of provisional games again.",
        "{count:,} provisional players now count as established. "
        "To keep them provisional, give the number of provisional games again.",
        count=players,
    )
    return _of_players("provisional_ended", text, players)


def pool_notes(rated: Sequence[Tournament], pool: str, *, chosen: bool) -> list[Note]:
    """Games that one of FIDE's lists takes because nothing else was given."""
    pools = set(map(pool_of, rated))
    untimed = Message(
        "Games with no clear time control are taken as {pool}. "
        "Choose another system if they were rapid or blitz, or a club's own games.",
        pool=POOLS[pool],
    )
    return [
        *Note.listing(
            "site_ratings",
            Message("The ratings in these games are not FIDE's. They come from {items}."),
            sorted({each.site_ratings for each in rated} - {""}),
        ),
        *Note.listing(
            "other_time_control",
            Message("All the games are rated as {pool}, but some were played as {items}."),
            [POOLS.get(each, each) for each in sorted(pools - {"", pool})],
            pool=POOLS[pool],
        ),
        *[Note("pool_assumed", untimed, {"pool": pool})] * ("" in pools and not chosen),
    ]


def value_assumed(name: str, value: Number | float, players: int) -> list[Note]:
    """`name` is `k`, `deviation` or `volatility`."""
    text = _ASSUMED[name].filled(count=players, value=Numeral(f"{value:g}"))
    return _of_players(f"{name}_assumed", text, players, **{name: value})


def summed_up(code: str, players: int) -> list[Note]:
    """A note of `SUMMED_UP`, for a whole list."""
    return _of_players(code, SUMMED_UP[code], players)


def for_some(note: Note, name: str, players: int) -> Note:
    """What a system says of one player, where it says the like of others."""
    if players > 1:
        whom = Message("For {name}, and likewise {others:,} more:", name=name, others=players - 1)
    else:
        whom = Message("For {name}:", name=name)
    return Note(
        note.code, Joined(" ", [whom, note.statement]), {"player": name, "players": players}
    )


_ASSUMED = {
    "k": Message(
        "K {value} is assumed for {count:,} player. Give your club's K if it is different.",
        "K {value} is assumed for {count:,} players. Give your club's K if it is different.",
    ),
    "deviation": Message(
        "A deviation of {value} is assumed for {count:,} player.",
        "A deviation of {value} is assumed for {count:,} players.",
    ),
    "volatility": Message(
        "A volatility of {value} is assumed for {count:,} player.",
        "A volatility of {value} is assumed for {count:,} players.",
    ),
}
# What the systems say of one player, as it is said of a list.
SUMMED_UP = {
    "k_assumed": Message(
        "K is assumed for {count:,} player. Give their K, or their birth year, games played and "
        "highest rating. Without these, a player is taken as an established adult at their peak.",
        "K is assumed for {count:,} players. Give their K, or their birth year, games played and "
        "highest rating. Without these, a player is taken as an established adult at their peak.",
    ),
    "k_reduced": Message(
        "K is reduced for {count:,} player, who played very many games in one period.",
        "K is reduced for {count:,} players, who played very many games in one period.",
    ),
    "below_floor": Message(
        "{count:,} player fell under the floor and became unrated.",
        "{count:,} players fell under the floor and became unrated.",
    ),
    "start_below_floor": Message(
        "{count:,} player starts under FIDE's lowest rating. The rating is used as given.",
        "{count:,} players start under FIDE's lowest rating. The ratings are used as given.",
    ),
    "compression": Message("The March 2024 list raised every rating under 2000."),
    "event_spans_months": Message(
        "An event that ran into the next month is rated in the month of its last game. "
        "It uses the list and the rules of its first day."
    ),
    "event_assumed": Message(
        "These rules cap one game in each event. Games that name no event count as one event in "
        "each month."
    ),
    "floor_applied": Message(
        "The floor stops the rating of {count:,} player from falling further.",
        "The floor stops the ratings of {count:,} players from falling further.",
    ),
}
