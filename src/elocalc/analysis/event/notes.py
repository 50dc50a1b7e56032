"""What an arbiter should know about an event's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from elocalc.analysis.event.entries import K_SOURCES
from elocalc.analysis.event.rating import RatedEvent
from elocalc.analysis.event.results import MOST_PENDING, GameCounts, PlayerResult
from elocalc.engine.schedule import TournamentReport, game_days, is_long, schedule
from elocalc.model.change import Note
from elocalc.model.message import Message
from elocalc.model.numbers import plural
from elocalc.model.periods import GAME, LONGEST_WHOLE, MONTH, month_of
from elocalc.model.tournament import Tournament
from elocalc.systems.exclusions import REASONS
from elocalc.systems.fide.time_controls import SPEEDS, misfit_notes
from elocalc.systems.system import System

_NAMED = 4
_FULL_PERCENT = 80  # byes and withdrawals seldom empty more of an event's seats than this leaves
# Said here for the whole event, or routine enough to stay with each player's own calculation.
_NOT_GATHERED = frozenset(
    {*REASONS, "k_assumed", "k_alternative", "k_boundary", "date_assumed"}
    | {"cap_used", "cap_exempt", "opponent_below_floor", "title_threshold"}
    | {"title_threshold_mid_event"}
)


def named(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return "; ".join(names[:_NAMED]) + more


def counts_note(counts: GameCounts) -> Note:
    text = f"{plural(counts.read, 'game')} read, {counts.rated:,} rated."
    if counts.left_out:
        reasons = (f"{REASONS[code][0]} ({count:,})" for code, count in counts.left_out.items())
        text += f" Left out: {', '.join(reasons)}."
    if counts.byes:
        text += f" Byes and missed rounds, which are never rated: {counts.byes:,}."
    return Note("games_counted", text)


def site_notes(tournament: Tournament, system: System) -> list[Note]:
    text = (
        f"These are {tournament.site_ratings} ratings, not FIDE's, and no FIDE rating changes. "
        "The site calculates in its own way, to which the systems lichess and glicko come nearest."
    )
    return [Note("site_ratings", text)] if tournament.site_ratings and system.fide_pool else []


def pool_notes(
    tournament: Tournament, pool: str, ratings: Sequence[int], day: date, *, chosen: bool
) -> Iterator[Note]:
    if tournament.minutes is not None:
        if not chosen and pool != "standard":
            yield Note("pool_from_file", f"By its time control, this is {pool}.")
        if not (tournament.site_ratings or SPEEDS.never_rated(tournament)):
            yield from misfit_notes(tournament.minutes, pool, ratings, day)
    elif not chosen and pool != "standard":
        yield Note("pool_from_file", Message("The file says that this is {pool}.", pool=pool))
    elif not (chosen or tournament.speed):
        text = Message(
            "The file gives no time control that can be read, so the event is taken as standard. "
            "Choose the system if it was rapid or blitz."
        )
        yield Note("pool_assumed", text)


def length_notes(tournament: Tournament, system: System, rated: RatedEvent) -> Iterator[Note]:
    long = f"The event lasts over {LONGEST_WHOLE} days"
    if rated.months > 1:
        basis = "those that the month before left"
        if rated.ratings_listed:
            basis = "the file's for that month, and the new rating follows from the last"
        yield Note(
            "month_by_month",
            f"{long}, so each of its {rated.months} months is rated and rounded on its own. "
            f"The ratings are {basis}. A first rating counts from the month after it is earned.",
            {"months": rated.months},
        )
    elif is_long(tournament) and not system.game_by_game:
        if system.lists.periods[0] != MONTH:
            text = Message(
                "The event lasts over {days} days, and is rated as one tournament. "
                "The rate command goes period by period.",
                days=LONGEST_WHOLE,
            )
            yield Note("long_event", text)
        elif game_days(tournament) is None:
            text = Message(
                "The event lasts over {days} days, so it should be rated month by month. "
                "The file does not date its rounds, so it is rated as a whole.",
                days=LONGEST_WHOLE,
            )
            yield Note("long_event", text)
    elif _rate_differs(tournament, system):
        yield Note(
            "one_tournament",
            "The games are taken as one tournament, so every game is rated from the same rating. "
            "The rate command goes period by period, and may differ.",
        )


def _rate_differs(tournament: Tournament, system: System) -> bool:
    """Whether a whole list would have these games in several periods."""
    rules = system.lists
    if rules.periods[0] == GAME:
        return not system.game_by_game and len(tournament.pairings) > 1
    days = {each.on for each in tournament.pairings if each.on}
    if len(set(map(month_of, days))) < 2:
        return False
    found = schedule(
        [TournamentReport(tournament)],
        rules.periods[0],
        whole_events=rules.whole_events,
        undated=None,
    )
    return len(found) > 1


def partial_notes(tournament: Tournament) -> Iterator[Note]:
    """Whether games seem to be missing, as from a selection or from one player's own file."""
    rounds = {each.round for each in tournament.pairings if each.round}
    seats = Counter(i for each in tournament.pairings for i in (each.white, each.black))
    seats.pop(None, 0)
    players, most = len(seats), max(seats.values(), default=0)
    all_play_all = players > 2 and players % 2 == 0 and most % (players - 1) == 0
    full = 100 if all_play_all else _FULL_PERCENT
    sign = ""
    if missing := sorted(set(range(1, max(rounds, default=0))) - rounds):
        sign = f"it has no game from round {missing[0]}"
    elif not tournament.teams and 100 * seats.total() < full * players * most:
        short = sum(count < most for count in seats.values())
        sign = f"{short:,} of its {players:,} players have fewer than {plural(most, 'game')}"
    if sign:
        yield Note(
            "partial_file",
            f"The file seems to hold only some of the games: {sign}. "
            "The figures are for the games that it holds.",
        )
    if rounds and tournament.rounds and max(rounds) < tournament.rounds:
        text = f"The file goes up to round {max(rounds)} of {tournament.rounds}."
        yield Note("in_progress", text)


def k_notes(players: Sequence[PlayerResult], system: System) -> Iterator[Note]:
    assumed = Counter(each.k_source for each in players if each.k_assumed)
    if assumed and not system.fide_pool:
        text = f"K is assumed for {plural(assumed.total(), 'player')}."
        yield Note("k_assumed", f"{text} Give K for everyone, or in a players table.")
    elif assumed.keys() == {"rating"} and not any(
        note.code == "k_assumed" for each in players for note in each.notes
    ):
        text = f"K is assumed from the rating for {plural(assumed.total(), 'player')}"
        yield Note("k_assumed", f"{text}. At their level, nothing else could change it.")
    elif assumed:
        sources = ", ".join(f"{count:,} by {K_SOURCES[code]}" for code, count in assumed.items())
        yield Note(
            "k_assumed",
            f"K is assumed for {plural(assumed.total(), 'player')} ({sources}). Most juniors and "
            "newcomers have a higher K, and anyone once rated 2400 a lower. To be sure, give a "
            "players table, or import FIDE's list of that month.",
        )


def unrated_notes(players: Sequence[PlayerResult], system: System) -> Iterator[Note]:
    unrated = [each for each in players if not each.changes and each.rating is None]
    who = f"No rating is given for {plural(len(unrated), 'player')}"
    if len(unrated) == len(players):
        text = "No player has a rating, so nothing changes. Give the ratings in a players table."
        yield Note("no_ratings", text)
    elif unrated and system.fide_pool:
        text = f"{who}. A first rating takes these as their only games against rated opponents."
        if system.fide_pool != "standard":
            text += " Anyone with a standard rating starts from that: give it in a players table."
        yield Note("unrated_players", text)
    elif unrated and not system.rate_section:
        text = f"{who}, and {system.label} has no first rating here. Give one in a players table."
        yield Note("unrated_players", text)


def pending_notes(players: Sequence[PlayerResult]) -> Iterator[Note]:
    for player in players:
        if player.pending and len(player.pending) < sum(
            row.reason == "pending" for each in player.changes for row in each.games
        ):
            text = f"Only each player's first {MOST_PENDING} games to play are worked out."
            yield Note("scenarios_limited", text)
            return


def gathered_notes(
    tournament: Tournament, players: Sequence[PlayerResult], system: System
) -> Iterator[Note]:
    """The players' own notes, one for each code, with whom it is about."""
    about: dict[str, dict[Note, list[str]]] = defaultdict(lambda: defaultdict(list))
    rated = [player for player in players if player.changes]
    unsaid = {*_NOT_GATHERED, *["unrated_round_robin"] * (tournament.round_robin is False)}
    for player in rated:
        for note in player.notes:
            if note.code not in unsaid:
                about[note.code][note].append(player.name)
    for code, texts in about.items():
        note, names = max(texts.items(), key=lambda item: len(item[1]))
        text = note.statement
        if note.how_to_type and (columns := [each.name for each in system.inputs if each.personal]):
            text += f" A players table can give: {', '.join(columns)}."
        if len(names) < len(rated):
            text = f"{named(names)}: {text}"
        if others := [name for each in texts.values() if each is not names for name in each]:
            text += f" Likewise, with their own figures: {named(list(dict.fromkeys(others)))}."
        yield Note(code, text, {**note.data, "players": [*names, *others]})
