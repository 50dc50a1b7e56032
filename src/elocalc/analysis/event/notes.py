"""What an arbiter should know about an event's figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from elocalc.analysis.event.rating import RatedEvent
from elocalc.analysis.event.results import MOST_PENDING, GameCounts, PlayerResult
from elocalc.engine.schedule import TournamentReport, game_days, is_long, schedule
from elocalc.model.change import Note
from elocalc.model.message import Joined, Message, listed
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

_BY_CLOCK = {
    "rapid": Message("The time control shows that this is rapid."),
    "blitz": Message("The time control shows that this is blitz."),
}
_BY_WORDS = {
    "rapid": Message("The file says that this is rapid."),
    "blitz": Message("The file says that this is blitz."),
}


def named(names: Sequence[str]) -> str:
    """Players for a sentence to name. A name may hold a comma, so semicolons part them."""
    return listed(names, "; ", _NAMED)


def counts_note(counts: GameCounts) -> Note:
    reasons = [
        Message("{reason} ({games:,})", reason=REASONS[code][0], games=games)
        for code, games in counts.left_out.items()
    ]
    sentences = [
        Message("The file has {count:,} game.", "The file has {count:,} games.", count=counts.read),
        Message("{count:,} game is rated.", "{count:,} games are rated.", count=counts.rated),
    ]
    if reasons:
        sentences.append(Message("Left out: {reasons}.", reasons=Joined(", ", reasons)))
    if counts.byes:
        sentences.append(
            Message(
                "{count:,} bye or missed round is not rated.",
                "{count:,} byes or missed rounds are not rated.",
                count=counts.byes,
            )
        )
    return Note("games_counted", Joined(" ", sentences))


def site_notes(tournament: Tournament, system: System) -> list[Note]:
    text = Message(
        "These are {site} ratings, so no FIDE rating changes. The site calculates in its own way. "
        "The systems Lichess and Chess.com come nearest to it.",
        site=tournament.site_ratings,
    )
    if not system.list_column:
        text = Message(
            "These are {site} ratings. The site calculates in its own way, so this is an estimate.",
            site=tournament.site_ratings,
        )
    return [Note("site_ratings", text)] if tournament.site_ratings else []


def pool_notes(
    tournament: Tournament, pool: str, ratings: Sequence[int], day: date, *, chosen: bool
) -> Iterator[Note]:
    if tournament.minutes is not None:
        if not chosen and pool != "standard":
            yield Note("pool_from_file", _BY_CLOCK[pool])
        if not (tournament.site_ratings or SPEEDS.never_rated(tournament)):
            yield from misfit_notes(tournament.minutes, pool, ratings, day)
    elif not chosen and pool != "standard":
        yield Note("pool_from_file", _BY_WORDS[pool])
    elif not (chosen or tournament.speed):
        text = Message(
            "The file shows no time control, so the event is rated as standard chess. "
            "If it was rapid or blitz, choose that system."
        )
        yield Note("pool_assumed", text)


def length_notes(tournament: Tournament, system: System, rated: RatedEvent) -> Iterator[Note]:
    if rated.months > 1:
        how = Message(
            "The event lasts over {days} days, so each of its {months} months is rated on its own.",
            days=LONGEST_WHOLE,
            months=rated.months,
        )
        basis = Message("Each month starts from the ratings that the month before left.")
        if rated.ratings_listed:
            basis = Message(
                "Each month starts from the file's ratings for that month. The new rating comes "
                "from the last month."
            )
        first = Message("A first rating counts from the month after it is earned.")
        yield Note("month_by_month", Joined(" ", [how, basis, first]), {"months": rated.months})
    elif is_long(tournament) and system.has_lists:
        if system.lists.periods[0] != MONTH:
            text = Message(
                "The event lasts over {days} days, and is rated as one tournament. "
                "A rating list would rate it period by period.",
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
            Message(
                "These games count as one tournament, so each starts from the same rating. "
                "A rating list would rate them period by period, and may differ."
            ),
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
        by_last_day=rules.by_last_day,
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
        sign = Message("It has no game from round {round}.", round=missing[0])
    elif not tournament.teams and 100 * seats.total() < full * players * most:
        short = sum(count < most for count in seats.values())
        sign = Message(
            "{count:,} of its {players:,} players has fewer games than the most, which is {most}.",
            "{count:,} of its {players:,} players have fewer games than the most, which is {most}.",
            count=short,
            players=players,
            most=most,
        )
    if sign:
        doubt = Message("Some games seem to be missing from the file.")
        yield Note("partial_file", Joined(" ", [doubt, sign, Message("Only its games are rated.")]))
    if rounds and tournament.rounds and max(rounds) < tournament.rounds:
        text = Message(
            "The file goes up to round {round} of {rounds}.",
            round=max(rounds),
            rounds=tournament.rounds,
        )
        yield Note("in_progress", text)


def k_notes(players: Sequence[PlayerResult], system: System) -> Iterator[Note]:
    assumed = Counter(each.k_source for each in players if each.k_assumed)
    if not assumed:
        return
    said = Message(
        "K is assumed for {count:,} player.",
        "K is assumed for {count:,} players.",
        count=assumed.total(),
    )
    if not system.takes("k"):
        columns = Joined(", ", system.lists.columns)
        advice = Message("A players table can have these columns: {columns}.", columns=columns)
    elif not system.lists.derives_k:
        advice = Message("Give one K for everyone, or each player's K in a players table.")
    elif assumed.keys() == {"rating"} and not any(
        note.code == "k_assumed" for each in players for note in each.notes
    ):
        advice = Message("It comes from the rating. At their level, nothing else could change it.")
    else:
        advice = Message(
            "Most juniors and newcomers have a higher K. Anyone who has been rated 2400 has a "
            "lower one. To be sure, give a players table, or FIDE's list of that month."
        )
    yield Note("k_assumed", Joined(" ", [said, advice]), {"sources": dict(assumed)})


def unrated_notes(players: Sequence[PlayerResult], system: System) -> Iterator[Note]:
    unrated = [each for each in players if not each.changes and each.rating is None]
    said = [
        Message(
            "{count:,} player has no rating.",
            "{count:,} players have no rating.",
            count=len(unrated),
        )
    ]
    if len(unrated) == len(players):
        text = Message(
            "No player has a rating, so nothing changes. Give the ratings in a players table."
        )
        yield Note("no_ratings", text)
    elif unrated and system.lists.pools_results:
        said.append(Message("A first rating is calculated from this event's games alone."))
        if system.lists.seeded_from:
            said.append(
                Message(
                    "Anyone with a standard rating starts from that. Give it in a players table."
                )
            )
        yield Note("unrated_players", Joined(" ", said))
    elif unrated and system.lists.stores_games:
        said.append(Message("A first rating needs more games, or more points."))
        yield Note("unrated_players", Joined(" ", said))
    elif unrated and not system.rate_section:
        said.append(
            Message(
                "{system} gives no first rating here. Give one in a players table.",
                system=system.label,
            )
        )
        yield Note("unrated_players", Joined(" ", said))


def pending_notes(players: Sequence[PlayerResult]) -> Iterator[Note]:
    for player in players:
        if player.pending and len(player.pending) < sum(
            row.reason == "pending" for each in player.changes for row in each.games
        ):
            text = Message(
                "Only each player's next {most} games are calculated.", most=MOST_PENDING
            )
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
        said = [note.statement]
        if len(names) < len(rated):
            said = [Message("{players}: {note}", players=named(names), note=note.statement)]
        if note.how_to_type and (columns := [each.name for each in system.inputs if each.personal]):
            said.append(
                Message(
                    "A players table can have these columns: {columns}.",
                    columns=Joined(", ", columns),
                )
            )
        if others := [name for each in texts.values() if each is not names for name in each]:
            rest = named(list(dict.fromkeys(others)))
            said.append(
                Message("The same goes for {players}, with their own numbers.", players=rest)
            )
        yield Note(code, Joined(" ", said), {**note.data, "players": [*names, *others]})
