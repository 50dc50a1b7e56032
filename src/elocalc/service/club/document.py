"""A club as plain data, which is also its backup file. Fields that we do not know are kept.

A game holds its players' names as they were spelt, and a member holds their other spellings.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, product
from string import ascii_uppercase
from typing import Any, Self
from zlib import crc32

from elocalc.lists.addresses import address
from elocalc.model import limits, values
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.identity import is_unknown
from elocalc.model.message import Message

FORMAT, VERSION = "elocalc-club", 1
MOST_MEMBERS, MOST_GAMES = 2_000, 100_000

SIDES = ("white", "black")
CORE = ("date", *SIDES, "result")  # the cells that every game has
_RATINGS = ("white_rating", "black_rating")  # only a stranger's stands in a game
DETAILS = ("event", "round", "time", "time_control", "variant", "kind", "remark", *_RATINGS)
# A game's `dated`, where its source did not state its own day:
ESTIMATED = "by its event"  # as is
ASSUMED = "on arrival"  # as is
LEFT = "left"  # a member's fact

Record = dict[str, Any]

_ROOM = 64 * 1024  # bytes, for what is sent along with a club
_START_LATER = Message("Start from a recent list, or use the command line.")
_NEEDED = {"members": ("uid", "name"), "games": ("uid", *CORE), "files": ("uid", "name")}
_KINDS: dict[str, type] = {"aliases": list, "merged": list, "was": dict, "filed": dict}
_KINDS |= {"edits": int}
_KINDS |= dict.fromkeys(
    (*DETAILS, "file", "removed", "section", "dated", "called", "other_ids"), str
)


@dataclass
class Club:
    """A copy of a document to work on. An operation that is refused leaves the original whole."""

    name: str
    settings: Record
    members: list[Record]
    games: list[Record]  # by date, and within a day in the order in which they are rated
    files: list[Record]  # those that games came from
    others: Record

    @classmethod
    def of(cls, data: object) -> Self:
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            cause = Message("This is not a club's backup.")
            raise InputError(cause, advice=Message("Choose a file that this page saved."))
        if isinstance(data.get("version"), int) and data["version"] > VERSION:
            cause = Message("This club comes from a newer version of elocalc.")
            raise InputError(cause, advice=Message("Update elocalc."))
        name, settings = data.get("name", ""), data.get("settings", {})
        if not (
            data.get("version") == VERSION and isinstance(name, str) and _are_settings(settings)
        ):
            raise _damaged()
        members, games, files = (_records(data, part) for part in _NEEDED)
        if not all(map(_is_day, {game["date"] for game in games})):
            raise _damaged()
        club = cls(name, dict(settings), members, games, files, data)
        club.tidy()
        return club

    def copy(self) -> Self:
        """One to try a change on."""
        members, games, files = (
            [*map(dict, each)] for each in (self.members, self.games, self.files)
        )
        return replace(
            self, settings=dict(self.settings), members=members, games=games, files=files
        )

    def to_data(self) -> Record:
        """The document, if it is within the limits."""
        self.tidy()
        if (size := len(self.members)) > MOST_MEMBERS:
            cause = Message(
                "The club would have {count:,} members, and this page holds {most:,}.",
                count=size,
                most=MOST_MEMBERS,
            )
            raise InputError(cause, advice=_START_LATER)
        if (size := len(self.counted)) > MOST_GAMES:
            cause = Message(
                "The club would have {count:,} games, and this page holds {most:,}.",
                count=size,
                most=MOST_GAMES,
            )
            raise InputError(cause, advice=_START_LATER)
        used = {game.get("file") for game in self.games}
        data = self.others | {"name": self.name, "settings": self.settings}
        data |= {"members": self.members, "games": self.games}
        data["files"] = [each for each in self.files if each["uid"] in used]
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        if len(text.encode(errors="replace")) > limits.MAX_DOCUMENT_BYTES - _ROOM:
            most = limits.MAX_DOCUMENT_BYTES // 1024**2
            cause = Message("The club would be over {most} MB.", most=most)
            raise TooLargeError(cause, advice=_START_LATER)
        return data

    def tidy(self) -> None:
        """Restore what two tabs' edits may upset: the order, and one member for each name."""
        self.games.sort(key=lambda game: game["date"])
        self.members = list({each["name"]: each for each in reversed(self.members)}.values())[::-1]
        known = self.spellings()
        for name in dict.fromkeys(game[side] for game in self.counted for side in SIDES):
            if name not in known and not is_unknown(name):
                self.add_member(name)

    @property
    def counted(self) -> list[Record]:
        """Without the removed games, which stay so that a file does not bring them back."""
        return [game for game in self.games if not game.get("removed")]

    def spellings(self) -> dict[str, str]:
        """Each member's name, by itself and by each of their aliases."""
        aliases = {a: each["name"] for each in self.members for a in each.get("aliases", ())}
        return aliases | {each["name"]: each["name"] for each in self.members}

    def games_played(self) -> Counter[str]:
        known = self.spellings()
        return Counter(known.get(game[side], "") for game in self.counted for side in SIDES)

    def add_member(self, name: str, facts: Record | None = None) -> Record:
        """Their `uid` is also the address of their published page, and outlives a new name."""
        facts = dict(facts or {})
        wanted = facts.pop("uid", None) or address(name)
        uid = free_uid(wanted, {each["uid"] for each in self.members})
        member = {"uid": uid, "name": name, **facts}
        self.members.append(member)
        return member

    def member(self, uid: str) -> Record:
        return _found(self.members, uid, Message("This member is no longer in the club."))

    def member_called(self, name: str) -> Record | None:
        meant = self.spellings().get(name)
        return next((each for each in self.members if each["name"] == meant), None)

    def game(self, uid: str) -> Record:
        return _found(self.games, uid, Message("This game is no longer in the club."))


def _damaged() -> InputError:
    return InputError(Message("This club is damaged."), advice=Message("Load an earlier backup."))


def _are_settings(settings: object) -> bool:
    options = settings.get("options", {}) if isinstance(settings, dict) else None
    return isinstance(options, dict) and all(isinstance(each, dict) for each in options.values())


def _is_day(text: str) -> bool:
    try:
        return str(values.parse_date(text)) == text
    except InputError:
        return False


def _records(data: Mapping[str, Any], part: str) -> list[Record]:
    records = data.get(part, [])
    if not isinstance(records, list) or not all(is_sound(each, part) for each in records):
        raise _damaged()
    return [dict(each) for each in records]


def is_sound(record: object, part: str) -> bool:
    if not isinstance(record, dict):
        return False
    if not all(isinstance(value, _KINDS.get(name, object)) for name, value in record.items()):
        return False
    texts = [record.get(name) for name in _NEEDED[part]]
    texts += [*record.get("aliases", ()), *record.get("was", {}).values()]
    return all(isinstance(each, str) for each in texts)


def _found(records: Iterable[Record], uid: str, missing: Message) -> Record:
    for each in records:
        if each["uid"] == uid:
            return each
    raise InputError(missing)


def new_uids(records: Iterable[Mapping[str, str]], taken: Iterable[Record]) -> Iterator[str]:
    """Made from the content, so that what two tabs or devices both add is joined into one."""
    used = {each["uid"] for each in taken}
    repeats: Counter[bytes] = Counter()
    for record in records:
        if (uid := record.get("uid", "")) and uid not in used:  # as in a backup
            used.add(uid)
            yield uid
            continue
        text = "\n".join(map(str, record.values())).encode(errors="replace")
        while (uid := _digest(b"%d %s" % (repeats[text], text))) in used:
            repeats[text] += 1
        used.add(uid)
        yield uid


def _digest(text: bytes) -> str:
    return f"{crc32(text):08x}{crc32(text[::-1]) & 0xFFFFFF:06x}"


def put(record: Record, name: str, value: object) -> None:
    """An empty value takes no room."""
    if value:
        record[name] = value
    else:
        record.pop(name, None)


def count_edit(record: Record) -> None:
    """Of two copies of a record, the one with more edits is likely to be the later."""
    record["edits"] = record.get("edits", 0) + 1


def as_filed(game: Record) -> Record:
    """The version that does not stand: as its source gave it, before a correction."""
    return game | game["was"] if "was" in game else game


def ids_of(member: Record) -> list[str]:
    """Their ID, and any of another kind or that they had before."""
    ids = (str(member.get("id", "")), *member.get("other_ids", "").split(","))
    return [each.strip() for each in ids if each.strip()]


def with_merged(member: Record) -> Iterator[Record]:
    """A member, and the records of all who were merged into them."""
    yield member
    for each in member.get("merged", ()):
        if is_sound(each, "members"):
            yield from with_merged(each)


def free_uid(wanted: str, taken: Collection[str]) -> str:
    uids = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(uid for uid in uids if uid not in taken)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or for a namesake the name with a letter. A number might be an ID.

    >>> free_name("Ada Dov", ()), free_name("Ada Dov", ["Ada Dov"])
    ('Ada Dov', 'Ada Dov (B)')
    """
    letters = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    names = (name if each == "A" else f"{name} ({each})" for each in letters)
    return next(each for each in names if each not in taken)
