"""What comes to a club at one time: a file, an evening's typed results or a backup."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from elocalc.model.change import Note
from elocalc.model.columns import TableLayout
from elocalc.model.identity import is_unknown
from elocalc.service.club.document import SIDES, Club, Record
from elocalc.service.club.member_sheet import MemberSheets


@dataclass(eq=False)
class Entrant:
    """Somebody whom an arrival names."""

    name: str
    facts: Record = field(default_factory=dict)  # what the games tell of them
    listed: Record | None = None  # their row on a sheet of members, or their record in a backup
    is_one_person: bool = False  # an ID or a starting list shows that no namesake is mixed in

    @property
    def told(self) -> Record:
        return self.facts | (self.listed or {})

    @property
    def id(self) -> str:
        return str(self.told.get("id", ""))


@dataclass
class Arrival:
    """A game's sides are keys of `entrants`. Its date is empty if none is given."""

    name: str = ""  # of the file; nothing for typed results and a backup
    layout: str = ""  # its format and headings, by which it is known under another name
    games: list[Record] = field(default_factory=list)
    places: list[tuple[str, int | None]] = field(default_factory=list)  # each game's sheet and line
    entrants: dict[str, Entrant] = field(default_factory=dict)  # by name, as far as those differ
    notes: list[Note] = field(default_factory=list)
    tables: Sequence[TableLayout] = ()
    sheets: MemberSheets = field(default_factory=MemberSheets)
    backup: Club | None = None

    @classmethod
    def typed(cls, games: list[Record]) -> "Arrival":
        names = (game[side] for game in games for side in SIDES)
        return cls(games=games, entrants={e: Entrant(e) for e in names if not is_unknown(e)})

    @classmethod
    def of_backup(cls, backup: Club) -> "Arrival":
        entrants = {
            e["name"]: Entrant(e["name"], {}, e, is_one_person=True) for e in backup.members
        }
        return cls(games=backup.games, entrants=entrants, backup=backup)

    @property
    def is_typed(self) -> bool:
        return not (self.name or self.backup)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """A backup's games may name an entrant by another spelling."""
        return self.backup.spellings() if self.backup else {}

    def key_of(self, side: str) -> str:
        return self.aliases.get(side, side)

    def add(self, entrant: Entrant) -> str:
        """Returns the key, which for a namesake is never shown."""
        key = entrant.name
        if key in self.entrants:
            key = f"{key}#{len(self.entrants)}"
        self.entrants[key] = entrant
        return key
