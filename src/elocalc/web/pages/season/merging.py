"""The step that merges a backup into the players, with a review for each player who is in both."""

from collections.abc import Sequence
from typing import NamedTuple

from elocalc.model.message import Message
from elocalc.service.player.differences import Difference
from elocalc.service.player.merging import Merge
from elocalc.service.season.document import Data
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import posted, today_of
from elocalc.web.kit.review import RatingShift, Review
from elocalc.web.pages.season.records import NEW_PLAYER, shifts, title_of


class BackupPlayer(NamedTuple):
    """One of the backup's players, and what becomes of them."""

    title: str
    owner: str  # a held player's place, or `NEW_PLAYER`
    review: Review | None = None
    shifts: tuple[RatingShift, ...] = ()
    differences: Sequence[Difference] = ()


def respond(request: Request, document: Data) -> Response:
    typed = dict(request.fields)
    merge = Merge(document, posted(request, "loaded"), _owners_chosen(typed))
    pairs = dict(zip(merge.places, merge.players, strict=True))
    reviews = {
        index: Review(each.held, each.incoming, typed, each.names, f"p{index}-{each.place}-")
        for index, each in pairs.items()
    }
    for index, each in pairs.items():
        each.settle(typed, reviews[index].prefix)
    if typed.get("action") == "apply":
        return steps.changed(merge.season([each.comparison for each in reviews.values()]), "")
    players = [BackupPlayer(title_of(each), NEW_PLAYER) for each in merge.incoming]
    for index, each in pairs.items():
        after = each.player(reviews[index].comparison)
        moved = tuple(shifts(each.mine, after, today_of(request)))
        players[index] = BackupPlayer(
            players[index].title, str(each.place), reviews[index], moved, each.differences
        )
    owners = {str(place): title_of(each) for place, each in enumerate(merge.held)}
    owners[NEW_PLAYER] = Message("A new player")
    return steps.dialog(request, "season/merge.html", players=players, owners=owners)


def _owners_chosen(typed: dict[str, str]) -> dict[int, int | None]:
    """For each of the backup's players that the user has answered for, whom they are."""
    chosen = ((name.removeprefix("owner-"), value) for name, value in typed.items())
    return {
        int(index): None if owner == NEW_PLAYER else int(owner)
        for index, owner in chosen
        if index.isdecimal() and (owner == NEW_PLAYER or owner.isdecimal())
    }
