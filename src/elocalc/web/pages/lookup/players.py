"""Finding a player by name or FIDE ID: on the imported list first, and then on Lichess's copy."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import urlencode

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.periods import month_of
from elocalc.players.store import open_list
from elocalc.readers.addresses import LICHESS, is_address
from elocalc.readers.formats.fide_list import POOLS, ListedPlayer
from elocalc.readers.sites import lichess_fide
from elocalc.service.player.group import name_words
from elocalc.service.player.listed import LISTED_SYSTEMS, Lists, as_record, ratings_today
from elocalc.web.http import Response
from elocalc.web.kit.keeper import as_data, today_of
from elocalc.web.pages.lookup.turn import Turn

OWN, OPPONENT = KINDS = ("own", "opponent")

_SHOWN = 20
_LONGEST_NAME = 100
_FIDE_ID = re.compile(r"(?:\S*fide\.com/profile/)?([0-9]{1,15})(?:/\S*)?")


class Row(NamedTuple):
    player: ListedPlayer
    chosen: dict[str, Any] | None  # what a tap gives; nothing where it fetches their past first


def respond(turn: Turn) -> Response:
    month = month_of(today_of(turn.request))
    listed, asked, rows = open_list(), turn.typed.get("site") == LICHESS, []
    if fide_id := _id_in(turn.typed.get("pick", "")):
        player = turn.reply(LICHESS, f"fide/player/{fide_id}", lichess_fide.player_of)
        # An ID that came with a file may be a club's number, and so a stranger's at FIDE.
        expected = name_words({"name": turn.typed.get("expected", "")})
        if not expected or expected & name_words({"name": player.name}):
            return as_data({"chosen": _with_past(turn, player, month)})
        asked, rows = True, [Row(player, None)]
    elif asked:
        for each in _search(turn):
            rows.append(Row(each, _chosen(each, {}) if turn.kind == OPPONENT else None))
    elif listed and turn.text:
        for each in listed.find(turn.text[:_LONGEST_NAME], _SHOWN + 1):
            own = {pool: getattr(each, pool) for pool in listed.pools}
            lists = {pool: {listed.origin(pool).month: r.rating} for pool, r in own.items() if r}
            rows.append(Row(each, _chosen(each, lists, known=listed.pools)))
    return turn.dialog(
        "players",
        rows=rows[:_SHOWN],
        has_more=len(rows) > _SHOWN,
        searched=asked or bool(listed and turn.text),
        from_lichess=asked,
        has_list=bool(listed),
        systems=LISTED_SYSTEMS,
    )


def _id_in(text: str) -> str:
    found = _FIDE_ID.fullmatch(text)
    return found[1] if found else ""


def _search(turn: Turn) -> Sequence[ListedPlayer]:
    if fide_id := _id_in(turn.text):
        return [turn.reply(LICHESS, f"fide/player/{fide_id}", lichess_fide.player_of)]
    if not 1 < len(turn.text) <= _LONGEST_NAME or is_address(turn.text):
        raise InputError(Message("Type part of a name, or a FIDE ID."), "text")
    path = f"fide/player?{urlencode({'q': turn.text})}"
    return turn.reply(LICHESS, path, lambda found: list(map(lichess_fide.player_of, found)))


def _with_past(turn: Turn, player: ListedPlayer, month: date) -> dict[str, Any]:
    def read(reply: Any) -> dict[str, dict[date, int]]:
        pools = (each.list_column for each in LISTED_SYSTEMS)
        return {pool: lichess_fide.ratings_of(reply, pool) for pool in pools}

    lists = turn.reply(LICHESS, f"fide/player/{player.id}/ratings", read)
    whole = any(lists.values())
    for pool, ratings in lists.items():
        # A rating that the past ones do not end with can only be that of the list in force.
        now, last = getattr(player, pool), max(ratings, default=date.min)
        if now and now.rating != ratings.get(last) and last < month:
            ratings[month] = now.rating
    return _chosen(player, lists, whole=whole)


def _chosen(
    player: ListedPlayer, lists: Lists, *, whole: bool = False, known: Collection[str] = POOLS
) -> dict[str, Any]:
    record = as_record(player, lists, whole=whole)
    return {"record": record, "ratings": ratings_today(player, record, known)}
