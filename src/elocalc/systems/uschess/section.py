"""A whole section, in the passes that give the official figure."""

from collections.abc import Sequence
from dataclasses import replace

from elocalc.model.change import Note, RatingChange, Step
from elocalc.model.message import Message
from elocalc.systems.exclusions import exclusion_notes
from elocalc.systems.fide.k import assumed_date_note
from elocalc.systems.system import Entrant, StillUnrated
from elocalc.systems.uschess.event import Meeting, one_pass, rate_event
from elocalc.systems.uschess.formulas import MINIMUM
from elocalc.systems.uschess.period import meeting
from elocalc.systems.uschess.player import parse_player

_PASSES = Step(
    Message(
        "The section is rated twice. The second time, opponents count at their "
        "rating from the first time"
    )
)
_WHOLE_RATINGS = Note(
    "whole_ratings",
    Message(
        "US Chess keeps decimals that these ratings do not have, so a result may be 1 point off."
    ),
)


def rate_section(entrants: Sequence[Entrant]) -> list[RatingChange | StillUnrated]:
    """Each entrant's change. An unrated one who played no rated game has none."""
    parsed = [parse_player(entrant.rating, **entrant.inputs) for entrant in entrants]
    players = [player for player, _ in parsed]

    def meetings(ratings: Sequence[float]) -> list[list[Meeting]]:
        return [
            [
                meeting(game, place) if other is None else Meeting(game, ratings[other], other)
                for place, (other, game) in enumerate(entrant.games)
            ]
            for entrant in entrants
        ]

    before = [float(player.rating) for player in players]
    # A newcomer's first figure serves only the opponents, and counts the start as one game.
    seeded = [
        max(MINIMUM, one_pass(player, card, 1).rating) if player.games == 0 else rating
        for player, rating, card in zip(players, before, meetings(before), strict=True)
    ]
    first_pass = [
        max(MINIMUM, one_pass(player, card).rating)
        for player, card in zip(players, meetings(seeded), strict=True)
    ]

    whole = all(entrant.rating is None or entrant.rating % 1 == 0 for entrant in entrants)
    changes: list[RatingChange | StillUnrated] = []
    for entrant, (player, notes), card in zip(entrants, parsed, meetings(first_pass), strict=True):
        change, _ = rate_event(player, card)
        notes += [*change.notes, *exclusion_notes(change.games)]
        if whole:
            notes.append(_WHOLE_RATINGS)
        if entrant.inputs.get("on") is None:
            notes.append(assumed_date_note(player.day))
        unrated = entrant.rating is None
        change = replace(
            change, estimate=unrated, working=(_PASSES, *change.working), notes=tuple(notes)
        )
        stays = StillUnrated([game for _, game in entrant.games])
        changes.append(stays if unrated and not change.rated_games else change)
    return changes
