"""Who is the same player: within a file, across files, and against a table or list of players.

An ID decides among IDs of its kind, unless its two names have nothing alike. Without such IDs, an
exact spelling comes first. Then names that differ only in case, word order, punctuation, invisible
characters or a leading title are one player, unless the games show two. Anything less alike is only
pointed out.
"""

from elocalc.model.identity.ids import id_kind, without_id
from elocalc.model.identity.lookalikes import LookAlikes, may_be
from elocalc.model.identity.people import Identified, Named, identify, one_entry_each
from elocalc.model.identity.spelling import any_order, match_keys, name_key, visible
from elocalc.model.languages import is_bye, is_unknown

__all__ = [
    "Identified",
    "LookAlikes",
    "Named",
    "any_order",
    "id_kind",
    "identify",
    "is_bye",
    "is_unknown",
    "match_keys",
    "may_be",
    "name_key",
    "one_entry_each",
    "visible",
    "without_id",
]
