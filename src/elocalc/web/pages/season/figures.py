"""The figures beside each event and game, which the script finds by `uid`."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from elocalc.analysis.season.ratings import EventFigure, GameFigure, SeasonRating
from elocalc.model.game import Game
from elocalc.model.numbers import fixed, signed
from elocalc.model.score import PLAYED, Score
from elocalc.report.document import tone_of
from elocalc.report.results import LABELS
from elocalc.service.doubts import rating_doubt
from elocalc.service.season import Season
from elocalc.service.season.document import Data, systems_of
from elocalc.service.season.fields import DATE_ASSUMED
from elocalc.systems.registry import SYSTEMS
from elocalc.web.pages.season.words import half_points, month_name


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
    played: str  # such as "win against 1700"


class EventRow(NamedTuple):
    uid: str
    score: str
    changes: list[Change]
    details: list[str]
    games: list[GameRow]


def event_rows(player: Data, season: Season) -> Iterator[EventRow]:
    ratings = {each.system: each for each in season.ratings}
    rated = {(each.system, own.index): own for each in season.ratings for own in each.events}
    for index, event in enumerate(player.get("events") or ()):
        parts = [(ratings[each.name], rated.get((each.name, index))) for each in systems_of(event)]
        found = [(rating.label if parts[1:] else "", own) for rating, own in parts if own]
        by_place = [(label, {game.index: game for game in own.games}) for label, own in found]
        fide = all(each.fide_pool for each in systems_of(event))
        games = [
            _game_row(game, [(label, own[place]) for label, own in by_place if place in own], fide)
            for place, game in enumerate(event.get("games") or ())
        ]
        results = [game.game.result.points for _, own in found[:1] for game in own.games]
        points = [each for each in results if each is not None]
        yield EventRow(
            str(event.get("uid", "")),
            f"{half_points(sum(points))} / {len(points)}" if points else "",
            _changes([(label, own.change) for label, own in found if own.rated_games]),
            [_event_detail(rating, own) for rating, own in parts if games]
            + ["Its date is only the day on which it was saved."] * bool(event.get(DATE_ASSUMED)),
            games,
        )


def _changes(figures: Sequence[tuple[str, Decimal | None]]) -> list[Change]:
    return [
        Change(signed(change, 2), tone_of(change), label)
        for label, change in figures
        if change is not None
    ]


def _game_row(game: Data, figures: Sequence[tuple[str, GameFigure]], fide: bool) -> GameRow:
    details = []
    for label, own in figures:
        doubt = fide and own.game.opponent is not None and rating_doubt(own.game.opponent)
        said = [doubt.text] if doubt else []
        if own.reason and own.game.result in PLAYED:
            said.append(f"Not rated: {LABELS[own.reason]}.")
        details += [f"{label}: {text}" if label else text for text in said]
    return GameRow(
        str(game.get("uid", "")),
        json.dumps([game.get(name) for name in ("opponent", "result", "colour")]),
        _changes([(label, own.change) for label, own in figures if not own.reason]),
        {
            score: _changes([(label, getattr(own, score.label)) for label, own in figures])
            for score in PLAYED
        },
        " ".join(details),
        "".join(_played(own.game) for _, own in figures[:1]),
    )


def _played(game: Game) -> str:
    return game.result.label + (f" against {fixed(game.opponent)}" if game.opponent else "")


def _event_detail(rating: SeasonRating, own: EventFigure | None) -> str:
    if own is None:
        return f"{rating.label}: not counted, as it comes before the first published rating here."
    start = "unrated" if own.rating is None else f"rated from {fixed(own.rating)}"
    k = "" if own.k is None else f" with K {fixed(own.k)}"
    listed = (
        "" if SYSTEMS[rating.system].game_by_game else f", for the list of {month_name(own.list)}"
    )
    return f"{rating.label}: {start}{k}{listed}."
