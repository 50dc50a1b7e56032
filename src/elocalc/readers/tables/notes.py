"""What a table's reader assumed or passed over, gathered into one note of each kind."""

from collections import defaultdict

from elocalc.model.change import Note
from elocalc.readers.fields import listing

_TEXTS = {
    "other_ratings": "These columns hold other ratings, which are not used: {}. "
    "To use one, give it a role among the columns.",
    "ratings_after": "These ratings follow the results beside them, so they are taken as those "
    "after each game and are not used: {}.",
    "columns_unread": "These columns are not understood, and are not used: {}. "
    "If they bear on the games, give them roles among the columns.",
    "not_fide_ratings": "These ratings are marked as national or estimated, so under FIDE's "
    "rules their players are unrated: {}.",
    "marked_ratings": "These ratings carry a mark, and are used as they stand: {}.",
    "unknown_titles": "These titles are not understood, and count as none: {}. "
    "Write GM, IM, FM, CM, WGM, WIM, WFM or WCM.",
    "unknown_time_controls": "These time controls are not understood, so they leave no game out: "
    "{}. Write such as 90+30 or rapid.",
    "unknown_variants": "These variants are not understood, and count as ordinary chess: {}.",
    "double_forfeits": "0-0 is read as a double forfeit, which is not rated: {}.",
    "remarks_used": "By the remark beside them, these games are not rated: {}.",
    "results_from_points": "The results are the player's own as the column {} gives them.",
    "dates_filled": "These rows have no date, and take the one above: {}.",
    "far_dates": "These dates are far from all the others, and are used as they stand: {}. "
    "Check the year.",
    "possible_totals": "This row has the others' average rating and score, and is rated as a "
    "game: {}. If it is none, take it out.",
    "signs_as_results": "Under {}, + and - are read as wins and losses, as there are no others. "
    "Write 1F or 0F for a forfeit.",
    "second_games": "Each result under {} is read as a second game, written from the same side "
    "as the first.",
    "unknown_rounds": "These rounds are not numbers, so their games have no round: {}.",
    "cards_apart": "These lines are read as other players' names, each above their card: {}. "
    "If they are not, add a column headed player.",
    "tables_joined": "These are read as the games of one player: {}. "
    "If they are several players' cards, add a column headed player.",
}


class Findings:
    def __init__(self) -> None:
        self._items: dict[str, dict[str, None]] = defaultdict(dict)
        self.lines: set[int] = set()  # those that the notes name
        self.count = 0  # of the calls to `add`

    def add(self, code: str, item: str) -> None:
        self._items[code][item] = None
        self.count += 1

    def extend(self, other: "Findings") -> None:
        self.lines |= other.lines
        for code, items in other._items.items():
            self._items[code] |= items

    def notes(self) -> list[Note]:
        found = self._items.items()
        return [note for code, items in found for note in listing(code, _TEXTS[code], [*items])]
