"""The numbers beside each event and game, which the script finds by `uid`."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from elocalc.analysis.norms.leading import in_short
from elocalc.analysis.norms.rules import MOST_ROUNDS
from elocalc.analysis.season.ratings import EventFigure, GameFigure, SeasonRating
from elocalc.model.message import Joined, Message
from elocalc.model.numbers import Number, fixed, signed
from elocalc.model.score import PLAYED, Score
from elocalc.report.document import tone_of
from elocalc.report.results import LABELS
from elocalc.service.doubts import rating_doubt
from elocalc.service.season import Season
from elocalc.service.season.document import Data, systems_of
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.systems.registry import SYSTEMS
from elocalc.web.pages.season.words import half_points, month_name

_FAINT_CHANCE = 0.001  # a card does not mention a norm that is less likely
_REPEATED = Message("This event is here twice, and counts once. You can delete this one.")
_DATE_ASSUMED = Message("Its date is only the day on which it was saved. Edit it if that is wrong.")


class Change(NamedTuple):
    text: str
    tone: str
    system: str  # its label, where the event has several


class GameRow(NamedTuple):
    uid: str
    was: str  # the opponent, result and colour that the figures are for, as JSON
    changes: list[Change]
    worth: dict[Score, list[Change]]  # of a game still to play
    detail: str


class EventRow(NamedTuple):
    uid: str
    score: str
    changes: list[Change]
    detail: str
    games: list[GameRow]
    performance: int | None
    norm: str  # where it stands, in a sentence
    views: list[str]  # the calculator's commands that can take the event


def event_rows(player: Data, season: Season) -> Iterator[EventRow]:
    ratings = {each.system: each for each in season.ratings}
    rated = {(each.system, own.index): own for each in season.ratings for own in each.events}
    repeated = {note.data.get("event") for note in season.notes if note.code == "event_repeated"}
    for index, event in enumerate(player.get("events") or ()):
        parts = [(ratings[each.name], rated.get((each.name, index))) for each in systems_of(event)]
        found = [(rating.label if parts[1:] else "", own) for rating, own in parts if own]
        by_place = [(label, {game.index: game for game in own.games}) for label, own in found]
        fide = all(each.editions for each in systems_of(event))
        games = [
            _game_row(game, [(label, own[place]) for label, own in by_place if place in own], fide)
            for place, game in enumerate(event.get("games") or ())
        ]
        first = found[0][1] if found else None
        points, played = first.result if first else (0, 0)
        details = [_event_detail(rating, own) for rating, own in parts if games]
        if index in repeated:
            details = [_REPEATED]
        if event.get(DATE_ASSUMED):
            details.append(_DATE_ASSUMED)
        yield EventRow(
            str(event.get("uid", "")),
            f"{half_points(points)} / {played}" if played else "",
            _changes([(label, own.change) for label, own in found if own.rated_games]),
            Joined(" ", details),
            games,
            first.performance if first else None,
            Joined(" ", [_norm(own) for _, own in found]),
            [view for view in ("norm", "plan") if any(can_open(view, *part) for part in parts)],
        )


def can_open(view: str, rating: SeasonRating, event: EventFigure | None) -> bool:
    """Whether the calculator's Norm or Plan has anything to say about the event."""
    if event is None:
        return False
    if view == "norm":
        return SYSTEMS[rating.system].gives_norms and len(event.games) <= MOST_ROUNDS
    is_ahead = event.list >= rating.next_list and event.rating is not None
    return is_ahead and not SYSTEMS[rating.system].game_by_game


def _norm(event: EventFigure) -> str:
    norm = event.norm
    if (
        not norm
        or norm.status == "missed"
        or (norm.chance is not None and norm.chance < _FAINT_CHANCE)
    ):
        return ""
    if norm.status == "unconfirmed":
        advice = Message("To be sure, add everyone's federation and your opponents' titles.")
        return Joined(" ", [in_short(norm), advice])
    return in_short(norm)


def _changes(figures: Sequence[tuple[str, Number | None]]) -> list[Change]:
    return [
        Change(signed(change, None if isinstance(change, int) else 2), tone_of(change), label)
        for label, change in figures
        if change is not None
    ]


def _game_row(game: Data, figures: Sequence[tuple[str, GameFigure]], fide: bool) -> GameRow:
    details = []
    for label, own in figures:
        doubt = fide and own.game.opponent is not None and rating_doubt(own.game.opponent)
        said = [doubt.text] if doubt else []
        if own.reason and own.game.result in PLAYED:
            said.append(Message("This game is not rated: {reason}.", reason=LABELS[own.reason]))
        if own.first_ratings:
            said.append(Message("This game can give you a first rating."))
        details += [Joined(": ", [label, text]) for text in said]
    return GameRow(
        str(game.get("uid", "")),
        json.dumps([game.get(name) for name in ("opponent", "result", "colour")]),
        _changes([(label, own.change) for label, own in figures if not own.reason]),
        {score: list(_worth(figures, score)) for score in PLAYED},
        Joined(" ", details),
    )


def _worth(figures: Sequence[tuple[str, GameFigure]], score: Score) -> Iterator[Change]:
    """What a result would bring: points, a first rating, a norm or a target."""
    for label, own in figures:
        yield from _changes([(label, getattr(own, score.name.lower()))])
        if first := dict(zip(PLAYED, own.first_ratings, strict=False)).get(score):
            yield Change(Message("First rating {rating}", rating=fixed(first)), "prize", label)
        if not (prospect := own.prospects and own.prospects[score]):
            continue
        if prospect.norm_is_sure:
            yield Change(Message("{title} norm", title=prospect.norm), "prize", "")
        elif prospect.norm:
            yield Change(Message("Maybe {title} norm", title=prospect.norm), "prize", "")
        if prospect.reaches_target:
            yield Change(Message("Target reached"), "prize", label)


def _event_detail(rating: SeasonRating, own: EventFigure | None) -> str:
    system = rating.label
    if own is None:
        return Message(
            "{system}: this event is not counted, as it comes before your first published rating.",
            system=system,
        )
    if own.rating is None:
        start = Message("{system}: you played it unrated.", system=system)
    elif own.k is None:
        start = Message(
            "{system}: you started from {rating}.", system=system, rating=fixed(own.rating)
        )
    else:
        start = Message(
            "{system}: you started from {rating}, with K {k}.",
            system=system,
            rating=fixed(own.rating),
            k=fixed(own.k),
        )
    if not SYSTEMS[rating.system].has_lists:
        return start
    listed = Message("It counts for the list of {month}.", month=month_name(own.list))
    return Joined(" ", [start, listed])
