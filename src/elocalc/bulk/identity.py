"""Who each name is. Those that match one row or nothing at all are quickly told; for the rest,
and for all who could be taken for them, the exact module decides."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from elocalc.bulk import screens
from elocalc.bulk.codebook import Codebook, Codes
from elocalc.bulk.compiling import compiled
from elocalc.bulk.games import NAME_OR_ID
from elocalc.bulk.seats import Seats, Slots
from elocalc.lists.ids import check_ids
from elocalc.lists.result import HandOver
from elocalc.lists.run import TOLD_ANYWAY
from elocalc.model.change import Note
from elocalc.model.errors import quote
from elocalc.model.identity import identify, is_unknown, match_keys, name_key, visible
from elocalc.model.names import fold
from elocalc.model.numbers import exact
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, PlayerRow
from elocalc.readers.games import round_number

_LAST = np.iinfo(np.int64).max


class SeatedPeople(NamedTuple):
    seats: Seats  # of people: the list's rows, then newcomers in the order of their first games
    people: pl.DataFrame  # name and id
    notes: list[Note]
    id_notes: list[Note]


def identified(slots: Slots, listed: pl.DataFrame, *, skip_bad: bool) -> SeatedPeople:
    games, size = slots.games, listed.height
    entries = games.names.with_columns(NAME_OR_ID)
    used = np.zeros(entries.height, np.bool_)
    used[games.sides[0]] = used[games.sides[1]] = True
    used &= slots.kinds == 0
    person = np.where(used, _own_rows(entries, listed, used), slots.kinds).astype(np.int32)
    open_ = used & (person < 0)
    seats, people = Seats(slots, games.sides, entries.height), listed.select("name", "id")
    notes: list[Note] = []
    id_notes: list[Note] = []
    doubtful = np.zeros_like(used)
    if open_.any():
        doubtful, rows = _doubtful(entries, listed, used, open_)
        person[open_] = size + np.flatnonzero(open_)
        if doubtful.any():
            decided = _decide(seats, entries, doubtful, listed, rows, person, skip_bad)
            entries, people, notes, id_notes = decided
        new = np.flatnonzero(person >= size)
        places, firsts = _first_seats(*games.sides, slots.places(), entries.height)
        new = new[np.lexsort((firsts[new], places[new]))]
        heads = person[new][pl.Series(person[new]).arg_unique().to_numpy()] - size
        numbers = np.zeros(entries.height, np.int32)
        numbers[heads] = size + np.arange(len(heads))
        person[new] = numbers[person[new] - size]
        people = pl.concat([people, entries[heads].select("name", "id")])
    found = seats.renumbered(person, people.height)
    _check_apart(found, doubtful, person)
    return SeatedPeople(found, people, notes, id_notes)


def _own_rows(entries: pl.DataFrame, listed: pl.DataFrame, used: NDArray[np.bool_]) -> Codes:
    """The row that has an entry's very name and ID, and that no other entry has; or -1."""
    rows = np.full(entries.height, -1, np.int32)
    ids, names = entries["id"], entries["name"]
    for column, tried in (
        ("id", used & (ids != "").to_numpy()),
        ("name", used & (ids == "").to_numpy()),
    ):
        if tried.any() and listed.height:
            rows[tried] = _places(entries[column].filter(tried), listed[column])
    if (rows >= 0).any():
        same = (names == listed["name"][rows.clip(0)]) | (names == ids)
        same &= (ids != "") | ~names.is_in(listed["id"].filter(listed["id"] != "").implode())
        alone = np.bincount(rows + 1)[rows + 1] == 1
        rows[~(same.to_numpy() & alone)] = -1
    for at, name in (
        entries.with_row_index().filter(~pl.col("plain")).select("index", "name").rows()
    ):
        if visible(name) != name or is_unknown(name):
            rows[at] = -1
    return rows


def _places(texts: pl.Series, among: pl.Series) -> Codes:
    """Where each text stands, if it stands there just once; or -1."""
    book = Codebook(few=False)
    known, firsts = book.encode(among.to_frame())
    places = np.append(np.where(np.bincount(known) == 1, firsts, -1), -1)
    found: Codes = places[book.encode(texts.to_frame())[0].clip(max=len(firsts))]
    return found


def _doubtful(
    entries: pl.DataFrame, listed: pl.DataFrame, used: NDArray[np.bool_], open_: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """The entries and rows that an open entry leads to, by an ID or a spelling that they share."""
    everyone = pl.concat([entries.select("name", "id"), listed.select("name", "id")])
    names, ids = everyone["name"], everyone["id"]
    present = np.append(used, np.ones(listed.height, np.bool_))
    start = np.append(open_, np.zeros(listed.height, np.bool_))
    owners, tokens = [np.flatnonzero(present)], [screens.letter_sums(names)[present]]
    usual = names.str.contains(screens.TEXT) & ~names.str.contains(screens.CAPITALS + r"|[(\[]")
    odd = np.flatnonzero(present & ~usual.to_numpy())
    for key in (fold, name_key):
        spelled = pl.Series([key(visible(name)) for name in names[odd]], dtype=pl.String)
        owners.append(odd)
        tokens.append(screens.letter_sums(spelled))
    with_id = np.flatnonzero(present & (ids != "").to_numpy())
    owners.append(with_id)
    tokens.append(screens.letter_sums(ids[with_id]))  # which a name may be, too
    near = _linked(np.concatenate(owners), np.concatenate(tokens), start)

    # Those few are compared again, by the exact keys.
    keyed = [
        (at, hash(key))
        for at, name, own in everyone.with_row_index().filter(near).rows()
        for key in {name, own or name, *match_keys(name)}
    ]
    pairs = np.array(keyed, np.int64).reshape(-1, 2)
    found = _linked(pairs[:, 0], pairs[:, 1], start)
    for at in np.flatnonzero(open_ & ~entries["plain"].to_numpy()).tolist():
        found[at] |= visible(names[at]) != names[at] or is_unknown(names[at])
    return found[: entries.height], np.flatnonzero(found[entries.height :])


def _linked(
    owners: NDArray[Any], tokens: NDArray[Any], start: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Those who share a token with another, and are linked in that way to one of `start`."""
    links = pl.DataFrame({"owner": owners, "token": tokens}).unique()
    links = links.filter(pl.col("token").is_duplicated())
    owners, tokens = links["owner"].to_numpy(), links["token"].rank("dense").to_numpy()
    found, reached = np.zeros_like(start), np.zeros(len(tokens) + 1, np.bool_)
    news = start
    while news.any():
        reached[tokens[news[owners]]] = True
        news = np.zeros_like(start)
        news[owners[reached[tokens]]] = True
        news &= ~found
        found |= news
    return found


def _decide(
    seats: Seats,
    entries: pl.DataFrame,
    doubtful: NDArray[np.bool_],
    listed: pl.DataFrame,
    rows: NDArray[Any],
    person: Codes,
    skip_bad: bool,
) -> tuple[pl.DataFrame, pl.DataFrame, list[Note], list[Note]]:
    """Fills in `person`. A newcomer goes by one of their entries, which takes their name.

    A row without an ID takes that of its games.
    """
    slots, games = seats.slots, seats.slots.games
    firsts = pl.concat(
        frame.group_by("tournament", "entry").agg(
            pl.col("place", "seat", "rating").first(ignore_nulls=True)
        )
        for frame in seats.frames(doubtful)
    ).sort("place", "seat")
    firsts = firsts.hstack(entries[firsts["entry"]].select("name", "id"))
    fields: dict[int, list[tuple[Player, Pairing]]] = defaultdict(list)
    for number, entry, _, seat, rating, name, key in firsts.iter_rows():
        place = {"line": int(games.lines[seat // 2]), "source": games.source.value(seat // 2)}
        game = Pairing(len(fields[number]), None, Score.BYE, **place)
        fields[number].append((Player(name, rating and exact(rating), key, person=entry), game))
    tournaments = [
        replace(
            slots.tournaments[number],
            players=tuple(p for p, _ in field),
            pairings=tuple(g for _, g in field),
        )
        for number, field in fields.items()
    ]
    known = [
        PlayerRow(name, rating and exact(rating), key)
        for name, key, rating in listed[rows].select("name", "id", "rating").iter_rows()
    ]
    found = identify(tournaments, known)
    if found.two_kinds_of_id:  # which only all the players together can show
        raise HandOver("the files may have IDs of two kinds")
    for fault in found.faults:
        if any(each.doubt for each in found.people.values()) and skip_bad:
            raise HandOver("a name fits several players")
        raise fault
    heads: dict[int, int] = {}
    for before, after in zip(tournaments, found.tournaments, strict=True):
        for player, game in zip(before.players, after.pairings, strict=True):
            entry, who = player.person or 0, after.players[game.white].person or 0
            if found.people[who].unknown:
                raise HandOver(f"{quote(player.name)} may be nobody in particular")
            person[entry] = (
                rows[who] if who < len(rows) else listed.height + heads.setdefault(who, entry)
            )
    for column in ("name", "id") if heads else ():
        texts = [getattr(found.people[who], column) for who in heads]
        entries = entries.with_columns(entries[column].clone().scatter([*heads.values()], texts))
    told = [note for note in found.notes if note.code not in TOLD_ANYWAY]
    ids = {rows[who]: each.id for who, each in found.people.items() if who < len(rows)}
    people = listed.select(
        "name", id=listed["id"].clone().scatter([*ids], [*ids.values()]) if ids else "id"
    )
    return entries, people, told, check_ids(found.tournaments, known)


def _check_apart(seats: Seats, doubtful: NDArray[np.bool_], person: Codes) -> None:
    """Two spellings were joined without a look at their games, which may show two players."""
    (white, black), games = seats.sides, seats.slots.games
    for row in np.flatnonzero(white == black).tolist():
        if white[row] >= 0:
            raise HandOver(f"one player may have both sides on line {games.lines[row]}")
    rounds = games.occasion["round"].mapped(round_number)
    joined = np.bincount(person[doubtful], minlength=seats.count) > 1
    for frame in seats.frames(joined) if any(rounds.values) else ():
        rows = frame["seat"].to_numpy() // 2
        ids = games.names["id"][frame["entry"]]
        spelling = pl.when(ids == "").then("entry")  # all that have the ID are one
        shared = (
            frame.with_columns(round=rounds.figures(rows), spelling=spelling)
            .drop_nans("round")
            .filter(pl.col("spelling").n_unique().over("person", "tournament", "round") > 1)
        )
        for entry in shared["entry"]:
            raise HandOver(f"{quote(games.names['name'][entry])} may be two players")


@compiled()
def _first_seats(
    white: Codes, black: Codes, places: NDArray[np.int64], count: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each entry, the place and the seat of its first game."""
    least, seats = np.full(count, _LAST), np.zeros(count, np.int64)
    for row in range(len(places)):
        for side in range(2):
            entry = black[row] if side else white[row]
            if places[row] < least[entry]:
                least[entry], seats[entry] = places[row], 2 * row + side
    return least, seats
