"""What a user, or the command, says about how files are to be read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from elocalc.model.columns import BadRow


@dataclass(frozen=True, slots=True)
class Options:
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # our names to the file's headings
    colour: str | None = None  # the player's own, for a card with `1-0` and no colours
    system: str = ""  # whose ratings are wanted, where a file has several; FIDE's if empty
    player: str = ""  # whose card is wanted, where a file has several
    bad_rows: list[BadRow] | None = None  # takes each game that cannot be read, instead of an error
    repeats: str = ""  # "once" or "all", for games that may be given twice
    hidden_sheets: str = ""  # `read` or `skip`, for those that hold games
    speed: str = ""  # of the games that a card keeps, if not the system's usual one
    namesakes: Collection[str] = ()  # names that are known to be several people's
