"""How far a player is from each of FIDE's titles (Handbook B.01, 1.3 and 1.5)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import floor
from typing import Any

from elocalc.analysis.norms import NormCheck, title_norms
from elocalc.analysis.norms.rules import LATEST, MOST_ROUNDS
from elocalc.analysis.performance import tournament_performance
from elocalc.engine.driver import STANDARD, RatedRecord
from elocalc.model.change import Check
from elocalc.model.errors import InputError
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number
from elocalc.model.periods import LONGEST_PAUSE
from elocalc.model.record import PlayedEvent, Record
from elocalc.model.score import Score
from elocalc.systems.fide.titles import TITLES, Title

NORM_GAMES = 27  # 1.5.1
RATED_GAMES = 30  # for a title without norms, 1.3
LARGE_SWISS_FROM = date(2022, 7, 1)  # 1.5.6

_WOMENS = "W"
_IN_SIGHT = 200  # rating points
_LEAST_PERFORMANCE = min(norm.performance for norm in LATEST.norms.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class SeasonNorm:
    name: str
    date: date | None
    event: int | None  # its place among the player's events; None for an earlier norm
    status: str  # "achieved", "unconfirmed" or "open"
    games: int  # that it is credited with, once it is achieved
    summary: str = ""
    exempt: bool | None = None
    one_short: bool = False
    large_swiss: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TitleProgress:
    title: str
    name: str
    held: bool  # this title, or one above it
    rating: int  # that it needs
    peak: int | None  # the highest known, in the middle of an event too
    rating_reached: bool
    norm_games: int
    needed_games: int  # in all; none for a title without norms
    in_sight: bool  # it is open to the player, and near by the rating or by a norm
    norms: tuple[SeasonNorm, ...]
    checks: tuple[Check, ...]
    summary: str

    @property
    def games_to_go(self) -> int:
        return max(0, self.needed_games - self.norm_games)


def title_progress(
    record: Record, rated: RatedRecord | None, checks: Mapping[int, NormCheck], today: date
) -> tuple[TitleProgress, ...]:
    """`rated` is the record under FIDE Standard, if it has anything there."""
    if rated is None and not record.norms:
        return ()
    peak = max(_ratings(rated, today), default=None) if rated else None
    events = record.events.get(STANDARD, ())
    checked = [(each, found) for each in events if (found := checks.get(each.place))]
    return tuple(
        _progress(title, record, peak, tuple(_norms(title, record, checked)), rated)
        for title in TITLES
        if record.sex != "m" or not title.code.startswith(_WOMENS)
    )


def _ratings(rated: RatedRecord, today: date) -> Iterator[int]:
    """Every rating that was held, however briefly (1.5.3a), unless a published one disproves it."""
    start = rated.career.system.lists.given(rated.start)
    given = [start, *(each.given for each in rated.figures if each.given)]
    for standing in map(rated.career.system.lists.given, given):
        yield from (int(each) for each in (standing.rating, standing.peak) if each)
    sure = True
    for figure in reversed(rated.figures):
        sure = sure if figure.given is None else bool(figure.agrees)
        if sure and figure.computed is not None and figure.day <= today:
            yield int(figure.computed)
        if sure and figure.month and figure.month.changes:
            running = Decimal(figure.month.changes[0].rating)
            yield from (int(e.rating) for change in figure.month.changes for e in change.events)
            for _, row in figure.month.rows:
                running += row.change or 0
                yield floor(running)


def norm_checks(
    record: Record, ratings: Mapping[int, Number | None], today: date
) -> dict[int, NormCheck]:
    """Of each event that could hold a norm, by its place. `ratings` are those at their starts."""
    return {
        each.place: found
        for each in record.events.get(STANDARD, ())
        if (found := _check(record, each, ratings.get(each.place), today))
    }


def norm_setting(played: PlayedEvent, today: date) -> dict[str, Any]:
    """What the season says of the event. One that is over has no more rounds than games."""
    games, setting = played.event.games, dict(played.norm_setting)
    pause = 0 if played.end_is_stated else LONGEST_PAUSE
    is_over = (today - played.days[-1]).days > pause
    if is_over and all(game.result is not Score.PENDING for game in games):
        setting.setdefault("rounds", len(games))
    if "rounds" in setting:
        setting["rounds"] = max(setting["rounds"], len(games))
    return setting


def _check(
    record: Record, played: PlayedEvent, rating: Number | None, today: date
) -> NormCheck | None:
    games, start = played.event.games, played.days[0]
    if not 0 < len(games) <= MOST_ROUNDS or start > today:
        return None
    setting = norm_setting(played, today)
    if setting.get("rounds", LATEST.games) < min(
        k.games or LATEST.games for k in LATEST.kinds.values()
    ):
        return None
    strong = (tournament_performance(games) or 0) >= _LEAST_PERFORMANCE
    strong = strong and ("rounds" in setting or len(games) > LATEST.games // 2)
    if not strong and sum(game.title in LATEST.titled for game in games) < LATEST.least_peers:
        return None
    setting["rating"] = rating
    try:
        return title_norms(games, federation=record.federation, sex=record.sex, on=start, **setting)
    except InputError as error:
        raise error.within(f"events[{played.place}]") from None


def _norms(
    title: Title, record: Record, checked: Sequence[tuple[PlayedEvent, NormCheck]]
) -> Iterator[SeasonNorm]:
    if not title.needs_norms:
        return
    for each in record.norms:  # a norm also counts for the titles below its own
        if LATEST.norms[each.title].performance >= LATEST.norms[title.code].performance:
            yield SeasonNorm(
                name=each.name,
                date=each.on,
                event=None,
                status="achieved",
                games=each.games,
                exempt=each.exempt,
                one_short=each.one_short,
                large_swiss=each.large_swiss,
            )
    for played, check in checked:
        norm = check.norms[title.code]
        if norm.status != "missed":
            yield SeasonNorm(
                name=played.event.name,
                date=played.days[0],
                event=played.place,
                status=norm.status,
                games=norm.credited_games or 0,
                summary=norm.summary,
                exempt=bool(check.exemption) and not _holds_unexempt(check, title.code),
                one_short=norm.games < LATEST.games and not LATEST.kinds[check.kind].games,
                large_swiss=played.large_swiss,
            )


def _holds_unexempt(check: NormCheck, title: str) -> bool:
    setting = {"federation": check.federation, "kind": check.kind, "host": check.host}
    return (
        title_norms(check.games, rounds=check.rounds, sex=check.sex, **setting)
        .norms[title]
        .achieved
    )


def _progress(
    title: Title,
    record: Record,
    peak: int | None,
    norms: tuple[SeasonNorm, ...],
    rated: RatedRecord | None,
) -> TitleProgress:
    reached = (peak or 0) >= title.rating
    text = Message(
        "A rating of {rating} at some time, even in the middle of an event", rating=title.rating
    )
    checks = [Check("rating", text, reached, str(title.rating), str(peak or ""), "1.5.3")]
    made = [each for each in norms if each.status == "achieved"]
    # Only one norm of eight games may be used (1.4.1c).
    short = sorted((each for each in made if each.one_short), key=lambda each: -each.games)
    made = [each for each in made if not each.one_short] + short[:1]
    games = sum(each.games for each in made)
    lacking = (
        [] if reached else [Message("You still need a rating of {rating}.", rating=title.rating)]
    )
    if title.needs_norms:
        checks += _norm_checks(made, games)
        if games < NORM_GAMES:
            lacking.append(
                Message(
                    "You still need {count} more game in norms.",
                    "You still need {count} more games in norms.",
                    count=NORM_GAMES - games,
                )
            )
    else:
        checks.append(_games_check(rated))
    own = next((each for each in TITLES if each.code == record.title), None)
    same_line = own and own.code.startswith(_WOMENS) == title.code.startswith(_WOMENS)
    held = bool(own and same_line and own.rating >= title.rating)
    summary: str
    unmet = [check for check in checks if not check.met]
    if held and own is title:
        summary = Message("You have this title.")
    elif held:
        summary = Message("You have the {title} title, which is higher.", title=record.title)
    elif lacking:
        summary = Joined(" ", lacking)
    elif unmet and unmet[0].met is False:
        summary = Message("Still needed: {condition}.", condition=unmet[0].text)
    elif unmet:
        summary = Message("Still to confirm: {condition}.", condition=unmet[0].text)
    else:
        summary = Message("You meet every condition. Ask your federation to apply for the title.")
    return TitleProgress(
        title=title.code,
        name=title.name,
        held=held,
        in_sight=not held
        and (record.sex == "f" or not title.code.startswith(_WOMENS))
        and (bool(norms) or title.rating <= (peak or 0) + _IN_SIGHT),
        rating=title.rating,
        peak=peak,
        rating_reached=reached,
        norm_games=games,
        needed_games=NORM_GAMES if title.needs_norms else 0,
        norms=norms,
        checks=tuple(checks),
        summary=summary,
    )


def _norm_checks(made: Sequence[SeasonNorm], games: int) -> Iterator[Check]:
    def one_is(flags: Sequence[bool | None]) -> bool | None:
        return True if any(flags) else None if None in flags else False

    text = Message(
        "Norms that add up to {games} games. Only one may have eight games and a bye or forfeit",
        games=NORM_GAMES,
    )
    yield Check("norm_games", text, games >= NORM_GAMES, str(NORM_GAMES), str(games), "1.5.1")
    yield Check(
        "unexempt_norm",
        Message("One norm that meets the rules on federations without an exemption"),
        one_is([None if each.exempt is None else not each.exempt for each in made]),
        article="1.4.3e",
    )
    old = bool(made) and all(each.date and each.date < LARGE_SWISS_FROM for each in made)
    yield Check(
        "large_swiss",
        Message(
            "One norm from a Swiss with 40 players averaging 2000 in every round, or from a "
            "listed championship, unless all are from before July 2022"
        ),
        old or one_is([each.large_swiss for each in made]),
        article="1.5.6",
    )


def _games_check(rated: RatedRecord | None) -> Check:
    known = rated.career.standing.games_played if rated else None
    here = sum(c.rated_games for month in rated.months for c in month.changes) if rated else 0
    games = here if known is None else known
    met = True if games >= RATED_GAMES else None if known is None else False
    reached = Message("{games} here", games=games) if known is None else str(games)
    return Check(
        "rated_games",
        Message("{games} rated games", games=RATED_GAMES),
        met,
        str(RATED_GAMES),
        reached,
        "1.3",
    )
