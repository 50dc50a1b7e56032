"""A whole event: first DWZs, then performances, then everyone's new rating."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from elocalc.model import limits
from elocalc.model.change import Note, RatingChange
from elocalc.model.game import Game
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.systems.dwz.curve import Result
from elocalc.systems.dwz.editions import edition_on
from elocalc.systems.dwz.event import first_event, performance_of, rate_event, results_of
from elocalc.systems.dwz.first import first_ratings, stored_results
from elocalc.systems.dwz.player import DwzPlayer, parse_player
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.system import Entrant, StillUnrated


def rate_section(entrants: Sequence[Entrant]) -> list[RatingChange | StillUnrated]:
    given = next((day for each in entrants if (day := each.inputs.get(DATE.keyword))), None)
    day = given or date.today()
    edition = edition_on(day)
    players = [
        parse_player(each.rating, *(each.inputs.get(name) for name in ("index", "born", "stored")))
        for each in entrants
    ]
    new = {
        who: [*stored_results(player, day), *_card(entrants[who], players)]
        for who, player in enumerate(players)
        if player.rating is None
    }
    firsts = first_ratings(new, edition)
    first_dwzs = {who: each.rating for who, each in firsts.items()}
    performances = [performance_of(_games(each, first_dwzs)) for each in entrants]
    far_above = {
        who: min(shown, limits.MAX_RATING)
        for who, (player, shown) in enumerate(zip(players, performances, strict=True))
        if edition.far_above and shown is not None and player.rating is not None
        if shown - player.rating > edition.far_above
    }
    stage_one = {who: each.rating for who, each in firsts.items() if each.stage == 1}
    counting = first_dwzs | far_above

    changes: list[RatingChange | StillUnrated] = []
    for who, (entrant, player) in enumerate(zip(entrants, players, strict=True)):
        if player.rating is not None:
            change, _ = rate_event(player, _games(entrant, counting), day, performances[who])
        elif who in firsts:
            games = _games(entrant, first_dwzs)
            change, _ = first_event(player, firsts[who], games, day, performances[who])
        else:
            changes.append(StillUnrated(_games(entrant, stage_one)))
            continue
        notes = [*change.notes, *exclusion_notes(change.games)]
        if who in far_above:
            notes.append(_far_above_note(edition.far_above))
        if given is None:
            notes.append(assumed_date_note(day))
        changes.append(replace(change, notes=tuple(notes)))
    return changes


def _card(entrant: Entrant, players: Sequence[DwzPlayer]) -> list[Result]:
    """The games against rated players, then those against other new ones."""
    among_new = [
        Result(0, game.result.half_points, other)
        for other, game in entrant.games
        if other is not None and game.result.half_points is not None
        if game.opponent is None and players[other].rating is None
    ]
    return [*results_of([game for _, game in entrant.games]), *among_new]


def _games(entrant: Entrant, ratings: Mapping[int, int]) -> list[Game]:
    """With these ratings for the opponents that have one there."""
    return [
        replace(game, opponent=ratings[other]) if other is not None and other in ratings else game
        for other, game in entrant.games
    ]


def _far_above_note(margin: int | None) -> Note:
    text = Message(
        "The performance is more than {margin} above the DWZ, so the opponents are rated "
        "against the performance.",
        margin=margin,
    )
    return Note("counts_at_performance", text, {"margin": margin})
