"""A run of Lichess games, each rated from where the one before left the player."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from elocalc.model import values
from elocalc.model.change import Figure, GameChange, Note, RatingChange, Step
from elocalc.model.frames import takes_frames
from elocalc.model.game import Game, Games, Typed, as_games
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import exact, fixed, signed
from elocalc.systems.exclusions import tally
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.glicko2 import core, family
from elocalc.systems.lichess import parameters as site
from elocalc.systems.lists import Settings

USUAL_DEVIATION = site.MIN_DEVIATION  # where anyone who plays most days settles

parse_gain_factor = values.number_between(1, 2)
parse_advantage = values.number_between(0, 100)

_ESTIMATE = Note(
    "estimate",
    Message(
        "This is an estimate, because Lichess keeps decimals that it does not "
        "show. If both deviations are right, a game's change should be within 1 "
        "point."
    ),
)
_SIDES = {"white": 1, "black": -1, "": 0}


class AccountState(NamedTuple):
    rating: float
    deviation: float
    volatility: float

    def aged(self, days: float) -> "AccountState":
        grown = core.aged(self.deviation, self.volatility, site.PERIODS_A_DAY * days)
        return self._replace(deviation=_allowed(grown))


@takes_frames("lichess")
def rate(
    rating: Typed,
    games: Games,
    *,
    deviation: Typed | None = None,
    volatility: Typed | None = None,
    category: str | None = None,
    idle_days: Typed = 0,
    gain_factor: Typed | None = None,
    colour_advantage: Typed | None = None,
    on: date | str | None = None,
) -> RatingChange:
    """Rate `games` in order. `rating` may be `"1500/60"`.

    The deviation ages by `idle_days` before the first game, and by the days between dated games.
    `category` and the date choose the `gain_factor` and `colour_advantage`, unless they are given.
    """
    own, rd, notes = family.parse_own(rating, deviation, USUAL_DEVIATION)
    account = AccountState(float(own), rd, _volatility(volatility, rd, notes))
    speed = values.parse_choice(category or site.DEFAULT_CATEGORY, "category", site.CATEGORIES)
    idle = float(family.parse_idle(idle_days, "idle_days"))
    factor = None if gain_factor is None else parse_gain_factor(gain_factor, "gain_factor")
    advantage = (
        None if colour_advantage is None else parse_advantage(colour_advantage, "colour_advantage")
    )
    day = date.today() if on is None else values.parse_date(on)
    played = as_games(games)

    working: list[Step] = []
    rows: list[GameChange] = []
    lines: list[family.WeighedGame] = []
    account = _rest(account, idle, working)
    edition, last_day, uncoloured, below_floor = site.edition_on(day), None, 0, False
    for game in played:
        edition = site.edition_on(game.on or day)
        edge = float(edition.colour_advantages.get(speed, 0) if advantage is None else advantage)
        opposing = _allowed(USUAL_DEVIATION if game.deviation is None else float(game.deviation))
        line = family.weigh(account.rating + edge * _SIDES[game.colour], game, opposing)
        before = account.rating
        if not line.reason:
            if game.on and last_day:
                account = _rest(account, (game.on - last_day).days, working)
            last_day = game.on or last_day
            boost = float(factor or edition.gain_factors.get(speed, 1))
            account, remarks = _play(account, line, boost, notes)
            if edge and game.colour:
                remarks.insert(0, Message("White's advantage is {points}", points=fixed(edge)))
            working.append(_step(before, line, account, remarks))
            uncoloured += bool(edge and not game.colour)
            below_floor = account.rating == site.MIN_RATING
        lines.append(line)
        rows.append(line.row(account.rating - before))

    shown = int(account.rating)
    working.append(
        Step(
            Message(
                "New rating: {rating}, shown as {shown}",
                rating=fixed(account.rating, 2),
                shown=shown,
            ),
            data={"new_rating": account.rating},
        )
    )
    if category is None:
        notes.append(
            Note(
                "category_assumed",
                Message("{category} is assumed.", category=site.CATEGORIES[speed]),
                {"category": speed},
            )
        )
    notes += _site_notes(account, rd, played, uncoloured)
    notes += family.game_notes(lines, USUAL_DEVIATION)
    if on is None and not (played and all(game.on for game in played)):
        notes.append(assumed_date_note(day))
    return RatingChange(
        system="lichess",
        rules=edition.first_day,
        rating=own,
        raw_change=exact(account.rating - float(own)),
        change=shown - int(own),
        new_rating=shown,
        below_floor=below_floor,
        estimate=True,
        figures=(
            Figure(
                "stored_rating", Message("With its decimals"), exact(account.rating), feeds="rating"
            ),
            family.deviation_figure(account.deviation),
            family.volatility_figure(account.volatility),
            *family.interval(account.rating, account.deviation),
        ),
        working=tuple(working),
        notes=(_ESTIMATE, *dict.fromkeys(notes)),
        **tally(rows),
    )


def rested(known: Settings, days: float) -> float:
    """The deviation after so many days, from the keywords of `rate`."""
    deviation = float(known.get("deviation", USUAL_DEVIATION))
    volatility = _volatility(known.get("volatility"), deviation, [])
    return AccountState(0, deviation, volatility).aged(days).deviation


def _allowed(deviation: float) -> float:
    return max(site.MIN_DEVIATION, min(site.MAX_DEVIATION, deviation))


def _volatility(typed: Typed | None, deviation: float, notes: list[Note]) -> float:
    if typed is not None:
        return float(family.parse_volatility(typed, "volatility"))
    usual = site.NEW_VOLATILITY if deviation >= site.MAX_DEVIATION else core.NEW_VOLATILITY
    text = Message(
        "A volatility of {volatility} is assumed. It only sets how fast the "
        "deviation grows with time.",
        volatility=usual,
    )
    notes.append(Note("volatility_assumed", text, {"volatility": usual}))
    return usual


def _rest(account: AccountState, days: float, working: list[Step]) -> AccountState:
    rested = account.aged(max(0, days))
    if days > 0:
        working.append(
            Step(
                Message(
                    "Days without a game ({days}): the deviation goes from {before} to {after}",
                    days=fixed(days),
                    before=fixed(account.deviation),
                    after=fixed(rested.deviation, 2),
                ),
                data={"days": days, "deviation": rested.deviation},
            )
        )
    return rested


def _play(
    old: AccountState, line: family.WeighedGame, boost: float, notes: list[Note]
) -> tuple[AccountState, list[str]]:
    """The account after one game, and what Lichess did beyond Glicko-2."""
    # No period passes within a game: time has aged the deviation already.
    change, deviation, volatility = core.update(
        old.deviation, old.volatility, line.information, line.surprise, site.TAU, 0
    )
    family.checked(volatility)
    remarks: list[str] = []
    if change > 0 and boost != 1:
        change *= boost
        remarks.append(Message("gain × {factor}", factor=boost))
    if line.game.bot:
        change /= 2
        deviation = (old.deviation + deviation) / 2
        volatility = (old.volatility + volatility) / 2
        remarks.append(Message("halved against a bot"))
    if abs(change) > site.MAX_CHANGE:
        change = site.MAX_CHANGE if change > 0 else -site.MAX_CHANGE
        remarks.append(Message("limited to {most}", most=site.MAX_CHANGE))
        notes.append(
            Note(
                "change_limited",
                Message(
                    "One game changes a rating by {most} points at most.", most=site.MAX_CHANGE
                ),
                {"limit": site.MAX_CHANGE},
            )
        )
    rating = old.rating + change
    if rating < site.MIN_RATING:
        rating = site.MIN_RATING
        remarks.append(Message("held at {rating}", rating=rating))
        notes.append(
            Note(
                "floor_applied",
                Message("No Lichess rating is under {rating}.", rating=rating),
                {"floor": rating},
            )
        )
    elif rating > site.MAX_RATING:
        rating = site.MAX_RATING
        remarks.append(Message("held at {rating}", rating=rating))
        text = Message(
            "The rating is held at {rating}. Lichess treats anything higher as a "
            "mistake, and resets it.",
            rating=rating,
        )
        notes.append(Note("off_the_scale", text, {"rating": rating}))
    return AccountState(rating, _allowed(deviation), min(volatility, site.MAX_VOLATILITY)), remarks


def _step(
    before: float, line: family.WeighedGame, after: AccountState, remarks: Sequence[str]
) -> Step:
    change: str = signed(after.rating - before, 2)
    if remarks:
        change = Message("{change} ({remarks})", change=change, remarks=Joined("; ", remarks))
    return Step(
        Message(
            "{before} against {opponent}: expected {expected}, {result} → {change} → "
            "{rating}/{deviation}",
            before=fixed(before),
            opponent=line.against(),
            expected=fixed(line.expected, 4),
            result=line.game.result.label,
            change=change,
            rating=fixed(after.rating, 2),
            deviation=fixed(after.deviation, 2),
        ),
        data={"rating": before, "game": line.game, "expected": line.expected, "after": after},
    )


def _site_notes(end: AccountState, rd: float, games: Sequence[Game], uncoloured: int) -> list[Note]:
    notes = []
    typed = [rd, *(float(game.deviation) for game in games if game.deviation is not None)]
    if any(each != _allowed(each) for each in typed):
        text = Message(
            "Lichess keeps a deviation between {low} and {high}, so the nearer of those is used.",
            low=site.MIN_DEVIATION,
            high=site.MAX_DEVIATION,
        )
        notes.append(
            Note(
                "deviation_limited",
                text,
                {"lowest": site.MIN_DEVIATION, "highest": site.MAX_DEVIATION},
            )
        )
    if uncoloured:
        text = Message(
            "{count} game has no colour, so White's advantage is left out there.",
            "{count} games have no colour, so White's advantage is left out there.",
        )
        notes.append(Note.counting("colour_assumed", text, uncoloured))
    if end.deviation >= site.PROVISIONAL_FROM:
        text = Message(
            "With a deviation of {deviation} or more, Lichess shows a ? after the rating.",
            deviation=site.PROVISIONAL_FROM,
        )
        notes.append(Note("provisional", text, {"from": site.PROVISIONAL_FROM}))
    return notes
