"""Each event's norm, and what each result of a game still to play would bring."""

from collections.abc import Mapping
from dataclasses import replace

from elocalc.analysis.norms import NormCheck, title_norms
from elocalc.analysis.norms.leading import leading_norm, norms_to_seek
from elocalc.analysis.season.ratings import EventFigure, GameFigure, Prospect, SeasonRating
from elocalc.model.score import PLAYED, Score

_ENOUGH = ("achieved", "unconfirmed")


def with_prospects(
    rating: SeasonRating, checks: Mapping[int, NormCheck], held: str
) -> SeasonRating:
    """`checks` go by the event's place. `held` is the player's title."""
    events = (_event(each, rating, checks.get(each.index), held) for each in rating.events)
    return replace(rating, events=tuple(events))


def _event(
    event: EventFigure, rating: SeasonRating, check: NormCheck | None, held: str
) -> EventFigure:
    if check and norms_to_seek(check, held):
        event = replace(event, norm=leading_norm(check, held))
    if all(game.win is None and not game.first_ratings for game in event.games):
        return event
    return replace(event, games=tuple(_game(each, rating, check, held) for each in event.games))


def _game(game: GameFigure, rating: SeasonRating, check: NormCheck | None, held: str) -> GameFigure:
    if game.game.result is not Score.PENDING:
        return game
    to_go = rating.target and rating.target.points
    prospects = {}
    for score, change in zip(PLAYED, (game.win, game.draw, game.loss), strict=True):
        title, is_sure = _new_norm(check, game.index, score, held) if check else ("", False)
        reaches_target = bool(to_go and change is not None and change >= to_go)
        prospects[score] = Prospect(title, is_sure, reaches_target)
    return replace(game, prospects=prospects)


def _new_norm(check: NormCheck, place: int, score: Score, held: str) -> tuple[str, bool]:
    """The highest norm that this result would complete, and whether nothing is left to check."""
    still_open = [norm.title for norm in norms_to_seek(check, held) if norm.need]
    if not still_open or sum(game.result is Score.PENDING for game in check.games[:place]):
        return "", False
    games = list(check.games)
    games[place] = replace(games[place], result=score)
    after = title_norms(
        games,
        federation=check.federation,
        kind=check.kind,
        rounds=check.rounds,
        exemption=check.exemption,
        host=check.host,
        sex=check.sex,
    )
    made = (after.norms[title] for title in still_open if after.norms[title].status in _ENOUGH)
    return next(((norm.title, norm.achieved) for norm in made), ("", False))
