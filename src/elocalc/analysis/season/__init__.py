"""Questions about one player's record: where they stand, their history, targets and titles."""

from elocalc.systems.fide.editions import SYSTEM_NAMES

STANDARD = SYSTEM_NAMES["standard"]  # the system of titles, which seeds rapid and blitz
