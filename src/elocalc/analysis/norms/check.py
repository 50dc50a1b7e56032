"""One player's event, checked for every norm."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from elocalc.analysis.chances import USUAL_DRAW_RATE, parse_draw_rate
from elocalc.analysis.norms import notes
from elocalc.analysis.norms.answer import NormCheck
from elocalc.analysis.norms.candidate import EventSetting, NormCandidate
from elocalc.analysis.norms.chance import PlayingModel, with_chance
from elocalc.analysis.norms.federations import CODES, OUTSIDE, parse_federation
from elocalc.analysis.norms.rules import MOST_ROUNDS, EventKind, NormRules, rules_on
from elocalc.analysis.norms.verdict import judge
from elocalc.engine.results import check_whole_ratings
from elocalc.model import values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import takes_frames
from elocalc.model.game import Game, Games, as_events
from elocalc.model.message import Joined, Message
from elocalc.systems.fide.titles import TITLES

_TITLES = tuple(title.code for title in TITLES)
_SEXES = {"f": "f", "w": "f", "female": "f", "woman": "f", "m": "m", "male": "m", "man": "m"}

parse_rounds = values.whole_between(1, MOST_ROUNDS)


@takes_frames("fide")
def title_norms(
    games: Games,
    *,
    federation: str = "",
    kind: str = "swiss",
    rounds: int | None = None,
    exemption: str = "",
    host: str = "",
    sex: str = "",
    on: date | str | None = None,
    rating: int | str | None = None,
    strength: int | str | None = None,
    draw_rate: float | str | None = None,
) -> NormCheck:
    """The GM, IM, WGM and WIM norms from one event's `games`, given in the order of the rounds.

    A game without a result is still to play, and so are the `rounds` beyond those given.
    A norm that hangs on a federation or on titles that are not given is `unconfirmed`.
    With the player's `rating` or `strength`, each norm has its `chance`, as a plan works it out.

    >>> from elocalc import Game
    >>> games = [
    ...     Game(2380, result, federation=federation, title="GM")
    ...     for result, federation in zip("111111100", ["IND", "GER", "USA"] * 3)
    ... ]
    >>> norm = title_norms(games, federation="NOR").norms["GM"]
    >>> norm.achieved, norm.performance, norm.needed_score
    (True, 2600, Decimal('7'))
    """
    federation = "" if values.is_blank(federation) else parse_federation(federation)
    if federation == OUTSIDE:
        raise InputError(
            Message("A norm needs one of FIDE's federations."),
            "federation",
            advice=Message("Type its code."),
        )
    rows = _rows(games)
    day = None if on is None else values.parse_date(on)
    rules = rules_on(day)
    kind = values.parse_choice(kind, "kind", rules.kinds)
    length, said = _rounds(rounds, len(rows), rules.kinds[kind], rules)
    setting = EventSetting(
        rules,
        length,
        kind,
        values.parse_choice(exemption, "exemption", rules.exemptions) if exemption else "",
        parse_federation(host, "host") if host else "",
    )
    if setting.exemption == "big-swiss" and rules.kinds[kind].meetings:
        raise InputError(
            Message("This is only for a Swiss."),
            "exemption",
            advice=Message("Leave it out, or change the kind of event."),
        )
    candidate = NormCandidate(rows, federation, setting, parse_sex(sex) if sex else "")
    norms = [judge(candidate, norm) for norm in rules.norms.values()]
    if model := _model(rating, strength, draw_rate, day):
        norms = [with_chance(candidate, norm, model) for norm in norms]
        said += notes.chance_notes(candidate, norms, model)
    return NormCheck(
        norms={norm.title: norm for norm in norms},
        rules=rules.text_of,
        federation=federation,
        sex=candidate.sex,
        kind=kind,
        rounds=length,
        exemption=setting.exemption if candidate.exemption else "",
        host=setting.host,
        games=tuple(rows),
        reasons=tuple(candidate.reasons),
        notes=(*said, *notes.date_notes(day), *notes.candidate_notes(candidate, norms)),
    )


def _model(
    rating: object, strength: object, draw_rate: object, day: date | None
) -> PlayingModel | None:
    draws = USUAL_DRAW_RATE if draw_rate is None else parse_draw_rate(draw_rate)
    level = None
    if not (values.is_blank(rating) or values.is_unrated(rating)):
        level = values.parse_whole_rating(rating, "rating")
    if strength is not None:
        level = values.parse_whole_rating(strength, "strength")
    return None if level is None else PlayingModel(level, draws, day)


def parse_title(value: object, field: str = "title") -> str:
    if value in _TITLES:
        return str(value)
    if isinstance(value, str) and value.strip().lower() in ("", "-", "none"):
        return ""
    if isinstance(value, str) and value.strip().upper() in _TITLES:
        return value.strip().upper()
    cause = Message("{value} is not one of FIDE's titles.", value=quote(value))
    advice = Message("Type one of {titles}, or leave it out.", titles=Joined(", ", _TITLES))
    raise InputError(cause, field, advice=advice)


def parse_sex(value: object, field: str = "sex") -> str:
    return _SEXES.get(str(value).strip().lower()) or values.parse_choice(value, field, "fm")


def _rows(games: Games) -> Sequence[Game]:
    events = as_events(games)
    advice = Message("Give only the games of one event.")
    if len(events) > 1:
        raise InputError(Message("A norm comes from one event."), "games", advice=advice)
    check_whole_ratings(events)
    rows = events[0].games
    if not rows:
        advice = Message("Give an opponent's rating, federation and title, and a result.")
        raise InputError(Message("There is no game yet."), "games", advice=advice)
    if len(rows) > MOST_ROUNDS:
        cause = Message(
            "{rounds} rounds are too many. A norm is checked over at most {most}.",
            rounds=len(rows),
            most=MOST_ROUNDS,
        )
        raise InputError(cause, "games", advice=advice)
    return [_checked(game, place) for place, game in enumerate(rows)]


def _checked(game: Game, place: int) -> Game:
    if (game.federation in CODES or not game.federation) and game.title in ("", *_TITLES):
        return game
    try:
        federation = game.federation and parse_federation(game.federation)
        return replace(game, federation=federation, title=parse_title(game.title or ""))
    except InputError as error:
        raise error.within(f"games[{place}]") from None


def _rounds(
    given: int | None, listed: int, kind: EventKind, rules: NormRules
) -> tuple[int, list[Note]]:
    if given is not None:
        if (rounds := parse_rounds(given, "rounds")) < listed:
            cause = Message(
                "{listed} rounds are listed, which is more than {rounds}.",
                listed=listed,
                rounds=rounds,
            )
            raise InputError(cause, "rounds", advice=Message("Raise this, or leave it out."))
        return rounds, []
    shortest = 2 * (rules.double_players - 1) if kind.meetings == 2 else kind.games or rules.games
    if listed >= shortest:
        text = Message("The event is taken to have {rounds} rounds.", rounds=listed)
        return listed, [Note("rounds_assumed", text, {"rounds": listed})]
    text = Message(
        "The event is taken to have {rounds} rounds, the fewest that a norm needs.", rounds=shortest
    )
    return shortest, [
        Note("rounds_assumed", text, {"rounds": shortest, "to_come": shortest - listed})
    ]
