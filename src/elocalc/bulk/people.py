"""Who each name is. One that is just a row's own, or that shares identity's key with nobody, needs
no decision. `identify` is given the others, and all who could be taken for them."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk.codes import Codes, Mask, colliding, encoded, take
from elocalc.bulk.compiling import compiled
from elocalc.bulk.games import NAME_OR_ID, NOBODY
from elocalc.bulk.slots import Seats, Slots, numbered
from elocalc.lists.ids import check_ids
from elocalc.lists.result import HandOver
from elocalc.lists.run import TOLD_ANYWAY
from elocalc.model.change import Note
from elocalc.model.errors import quote
from elocalc.model.identity import identify, match_keys, visible
from elocalc.model.numbers import exact
from elocalc.model.tournament import PlayerRow, Tournament
from elocalc.readers.games import gather

_LAST = np.iinfo(np.int64).max


class SeatedPeople(NamedTuple):
    seats: Seats  # of people: the list's rows, then newcomers in the order of their first games
    people: pl.DataFrame  # name and id
    notes: list[Note]
    checked: Callable[
        [], list[Note]
    ]  # raises the first fault of identity, or gives the notes on IDs


def identified(slots: Slots, listed: pl.DataFrame, *, skip_bad: bool) -> SeatedPeople:
    """An entry is one spelling with its ID. Until the end, a newcomer goes by one of theirs."""
    (white, black), size = slots.games.names.sides, listed.height
    entries = slots.games.names.values.with_columns(NAME_OR_ID)
    kinds = entries["kind"].to_numpy()
    places, firsts = _first_seats(white, black, slots.places(), entries.height)
    used = (places < _LAST) & (kinds == 0)
    person = np.where(used, _own_rows(entries, listed, used), kinds).astype(np.int32)
    who = SeatedPeople(Seats(slots, (white, black), entries.height), listed["name", "id"], [], list)
    everyone = pl.concat([who.people, entries["name", "id"]])
    if (new := used & (person < 0)).any():
        person[new] = size + np.flatnonzero(new)
        doubtful, linked = _doubtful(everyone, person, new)
        if doubtful.any():
            who = _decided(who.seats, everyone, listed, doubtful, linked, person, skip_bad)
            everyone = who.people
    late = np.flatnonzero(person >= size)
    late = late[np.lexsort((firsts[late], places[late]))]
    order = np.append(np.arange(size), pl.Series(person[late]).unique(maintain_order=True))
    numbers = np.zeros(everyone.height, np.int32)
    numbers[order] = np.arange(len(order))
    person[late] = numbers[person[late]]
    seats = Seats(slots, (take(person, white), take(person, black)), len(order))
    for row in np.flatnonzero(np.equal(*seats.sides)).tolist():
        if seats.sides[0][row] >= 0:
            raise HandOver(f"one player may have both sides on line {slots.games.lines[row]}")
    return who._replace(seats=seats, people=everyone[order])


def _own_rows(entries: pl.DataFrame, listed: pl.DataFrame, used: Mask) -> Codes:
    """The row that has an entry's very name and ID, and that no other entry has; or -1."""
    ids, names = entries["id"], entries["name"]
    rows = np.full(entries.height, -1, np.int32)
    for column, tried in (("id", ids != ""), ("name", ids == "")):
        if listed.height and (tried := used & tried.to_numpy()).any():
            rows[tried] = _places(entries[column].filter(tried), listed[column])
    if (rows >= 0).any():
        same = (names == listed["name"][rows.clip(0)]) | (names == ids)
        same &= (ids != "") | ~names.is_in(listed["id"].filter(listed["id"] != "").implode())
        alone = np.bincount(rows + 1)[rows + 1] == 1
        rows[~(same.to_numpy() & alone)] = -1
    return rows


def _places(texts: pl.Series, among: pl.Series) -> Codes:
    """Where each text stands, if it stands there just once; or -1."""
    codes, firsts = encoded(pl.concat([among, texts]).to_frame())
    once = np.bincount(codes[: len(among)], minlength=len(firsts)) == 1
    return take(np.where(once, firsts, -1), codes[len(among) :])


def _doubtful(everyone: pl.DataFrame, person: Codes, new: Mask) -> tuple[Mask, Mask]:
    """Of the rows and entries, those that new entries lead to by a key or an ID. And the entries
    among them that share one with another entry, so that their games must tell if they are two."""
    size = everyone.height - len(person)
    start = np.append(np.zeros(size, np.bool_), new)
    owners = np.append(np.arange(size), np.flatnonzero(start))
    names, ids = everyone[owners].get_columns()
    keys = [*map(match_keys, texts := names.to_list())]
    words = pl.concat([pl.Series(list(chain.from_iterable(keys))), ids.str.to_lowercase()])
    holders, filled = np.append(owners.repeat([*map(len, keys)]), owners), words != ""
    links = pl.DataFrame({"holder": holders, "word": words.hash()}).filter(filled)
    links = (
        links[colliding({"word": links["word"]})].unique().filter(pl.col("word").is_duplicated())
    )

    found, news = np.zeros_like(start), start
    while news.any():
        reached = links.filter(news[links["holder"].to_numpy()])["word"].implode()
        news = np.zeros_like(start)
        news[links.filter(pl.col("word").is_in(reached))["holder"].to_numpy()] = True
        news &= ~found
        found |= news
    if visible(together := "|".join(texts[size:])) != together:
        found[start] |= np.array([visible(text) != text for text in texts[size:]])
    playing, linked = np.zeros((2, len(start)), np.bool_)
    playing[person[person >= 0]] = True
    rivals = links.filter(playing[links["holder"].to_numpy()]).filter(
        pl.col("word").is_duplicated()
    )
    linked[rivals["holder"].to_numpy()] = True
    found[size:] = found[person] & (person >= 0)  # an entry that is a row's own goes with that row
    return found, linked[person] & found[size:]


def _decided(
    seats: Seats,
    everyone: pl.DataFrame,
    listed: pl.DataFrame,
    doubtful: Mask,
    linked: Mask,
    person: Codes,
    skip_bad: bool,
) -> SeatedPeople:
    """Fills in `person`. The `people` are `everyone`, with the names and IDs that they take."""
    size = listed.height
    rows = np.flatnonzero(doubtful[:size])
    known = [
        PlayerRow(name, rating and exact(rating), id)
        for name, id, rating in listed[rows].select("name", "id", "rating").iter_rows()
    ]
    row_of, tournaments = _their_games(seats, doubtful[size:], linked)
    found = identify(tournaments, known)
    if found.two_kinds_of_id:  # which only all the players together can show
        raise HandOver("the files may have IDs of two kinds")
    if skip_bad and any(each.doubt for each in found.people.values()):
        raise HandOver("a name fits several players")
    places = dict(enumerate(rows.tolist()))
    for tournament in found.tournaments:
        for game in tournament.pairings:
            both = (int(side[row_of[game.source, game.line]]) for side in seats.sides)
            entries = (entry for entry in both if doubtful[size + entry])
            for entry, index in zip(entries, (game.white, game.black), strict=False):
                player = tournament.players[index or 0]
                if player.unknown or player.person is None:
                    raise HandOver(f"{quote(player.name)} may be nobody in particular")
                person[entry] = places.setdefault(player.person, size + entry)
    at = [places[each] for each in found.people]
    names = everyone["name"].clone().scatter(at, [each.name for each in found.people.values()])
    ids = everyone["id"].clone().scatter(at, [each.id for each in found.people.values()])
    notes = [note for note in found.notes if note.code not in TOLD_ANYWAY]

    def checked() -> list[Note]:
        for fault in found.faults:
            raise fault
        return check_ids(found.tournaments, known)

    return SeatedPeople(seats, pl.DataFrame([names, ids]), notes, checked)


def _their_games(
    seats: Seats, doubtful: Mask, linked: Mask
) -> tuple[dict[tuple[str, int | None], int], list[Tournament]]:
    """Each one's first game in each tournament, and all games of the `linked`. Others are byes."""
    parts = []
    for frame in seats.frames(doubtful):
        is_first = pl.struct("person", "tournament").is_first_distinct()
        needed = frame.filter(is_first | pl.Series(linked[frame["person"].to_numpy()]))
        parts.append(needed["seat"].to_numpy() // 2)
    rows, games = np.unique(np.concatenate([np.empty(0, np.int64), *parts])), seats.slots.games
    white, black = (
        [
            player if is_theirs else numbered(NOBODY)
            for player, is_theirs in zip(
                games.players(rows, side), doubtful[own[rows]], strict=True
            )
        ]
        for side, own in enumerate(seats.sides)
    )
    row_of = games.rows_by_place(rows)

    def place(tournament: Tournament) -> int:
        game = tournament.pairings[0]
        return int(seats.slots.tournament[seats.slots.codes[row_of[game.source, game.line]]])

    return row_of, sorted(gather(games.records(rows, white, black)), key=place)


@compiled()
def _first_seats(
    white: Codes, black: Codes, places: NDArray[Any], count: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each entry, the place and the seat of its first game."""
    least, seats = np.full(count, _LAST), np.zeros(count, np.int64)
    for row in range(len(places)):
        for side, entry in enumerate((white[row], black[row])):
            if places[row] < least[entry]:
                least[entry], seats[entry] = places[row], 2 * row + side
    return least, seats
