"""A club as plain data, which is also its backup file. Fields that we do not know are kept.

A game holds its players' names as they were spelt, and a member holds their other spellings.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Self
from zlib import crc32

from elocalc.lists.addresses import address
from elocalc.model import limits, values
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.identity import is_unknown

FORMAT, VERSION = "elocalc-club", 1
MOST_MEMBERS, MOST_GAMES = 2_000, 100_000

SIDES = ("white", "black")
CORE = ("date", *SIDES, "result")  # the cells that every game has
_RATINGS = ("white_rating", "black_rating")  # only a stranger's stands in a game
DETAILS = ("event", "round", "time", "time_control", "variant", "remark", *_RATINGS)

Record = dict[str, Any]

_ROOM = 64 * 1024  # bytes, for what is sent along with a club
_DAMAGED = "This club is damaged. Load an earlier backup."
_NEEDED = {"members": ("uid", "name"), "games": ("uid", *CORE), "files": ("uid", "name")}
_KINDS: dict[str, type] = {"aliases": list, "merged": list, "was": dict, "filed": dict}
_KINDS |= dict.fromkeys((*DETAILS, "file", "removed", "section"), str)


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
            raise InputError("This is not a club's backup. Choose a file that this page saved.")
        if isinstance(data.get("version"), int) and data["version"] > VERSION:
            raise InputError("This club comes from a newer version of elocalc. Update it.")
        name, settings = data.get("name", ""), data.get("settings", {})
        if not (
            data.get("version") == VERSION and isinstance(name, str) and _are_settings(settings)
        ):
            raise InputError(_DAMAGED)
        members, games, files = (_records(data, part) for part in _NEEDED)
        if not all(map(_is_day, {game["date"] for game in games})):
            raise InputError(_DAMAGED)
        club = cls(name, dict(settings), members, games, files, data)
        club.tidy()
        return club

    def to_data(self) -> Record:
        """The document, if it is within the limits."""
        self.tidy()
        for what, size, most in (
            ("members", len(self.members), MOST_MEMBERS),
            ("games", len(self.counted), MOST_GAMES),
        ):
            if size > most:
                raise InputError(
                    f"The club would have {size:,} {what}, and this page holds {most:,}. "
                    "Start from a recent list, or use the command line."
                )
        used = {game.get("file") for game in self.games}
        data = self.others | {"name": self.name, "settings": self.settings}
        data |= {"members": self.members, "games": self.games}
        data["files"] = [each for each in self.files if each["uid"] in used]
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        if len(text.encode(errors="replace")) > limits.MAX_DOCUMENT_BYTES - _ROOM:
            raise TooLargeError(
                f"The club would be over {limits.MAX_DOCUMENT_BYTES // 1024**2} MB. "
                "Start from a recent list, or use the command line."
            )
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
        taken = {each["uid"] for each in self.members}
        facts = dict(facts or {})
        wanted = facts.pop("uid", None) or address(name)
        uids = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        member = {"uid": next(uid for uid in uids if uid not in taken), "name": name, **facts}
        self.members.append(member)
        return member

    def member(self, uid: str) -> Record:
        return _found(self.members, uid, "member")

    def member_called(self, name: str) -> Record | None:
        meant = self.spellings().get(name)
        return next((each for each in self.members if each["name"] == meant), None)

    def game(self, uid: str) -> Record:
        return _found(self.games, uid, "game")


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
        raise InputError(_DAMAGED)
    return [dict(each) for each in records]


def is_sound(record: object, part: str) -> bool:
    if not isinstance(record, dict):
        return False
    if not all(isinstance(value, _KINDS.get(name, object)) for name, value in record.items()):
        return False
    texts = [record.get(name) for name in _NEEDED[part]]
    texts += [*record.get("aliases", ()), *record.get("was", {}).values()]
    return all(isinstance(each, str) for each in texts)


def _found(records: Iterable[Record], uid: str, noun: str) -> Record:
    for each in records:
        if each["uid"] == uid:
            return each
    raise InputError(f"This {noun} is no longer in the club.")


def new_uids(records: Iterable[Mapping[str, str]], taken: Iterable[Record]) -> Iterator[str]:
    """Made from the content, so that what two tabs or devices both add is joined into one."""
    used = {each["uid"] for each in taken}
    repeats: Counter[bytes] = Counter()
    for record in records:
        text = "\n".join(record.values()).encode(errors="replace")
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
