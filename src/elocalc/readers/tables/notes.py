"""What a table's reader assumed or passed over, gathered into one note of each kind."""

from collections import defaultdict

from elocalc.model.change import Note
from elocalc.model.message import Message

_TEXTS = {
    "other_ratings": Message(
        "These columns hold other ratings, which are not used: {items}. To use "
        "one, choose it as the rating column."
    ),
    "ratings_after": Message(
        "These ratings come after the results, so they seem to be the ratings "
        "after each game. They are not used: {items}."
    ),
    "columns_unread": Message(
        "These columns are not understood, so they are not used: {items}. If they "
        "matter to the games, say what each column holds."
    ),
    "not_fide_ratings": Message(
        "These ratings are marked as national or estimated, so for FIDE these "
        "players are unrated: {items}."
    ),
    "foreign_ratings": Message(
        "These ratings belong to another rating system, so these players count as unrated: {items}."
    ),
    "started_from_other_ratings": Message(
        "These players have no rating in this system, so they start from their other one: {items}."
    ),
    "ratings_assumed": Message(
        "The file does not say whose ratings these are, so they are used as the chosen "
        "system's own: {items}. If they are FIDE ratings, give the right ones in a players table."
    ),
    "marked_ratings": Message(
        "These ratings have a mark beside them, but are used as they are: {items}."
    ),
    "unknown_titles": Message(
        "These titles are not understood, so they count as no title: {items}. "
        "Write GM, IM, FM, CM, WGM, WIM, WFM or WCM."
    ),
    "unknown_time_controls": Message(
        "These time controls are not understood, so their games still count: "
        "{items}. Write one like 90+30 or rapid."
    ),
    "unknown_variants": Message(
        "These kinds of chess are not understood, so they count as ordinary chess: {items}."
    ),
    "double_forfeits": Message(
        "0-0 is read as a forfeit by both players, which is not rated: {items}."
    ),
    "remarks_used": Message(
        "These games are not rated, because of the remark beside them: {items}."
    ),
    "results_from_points": Message("The player's own results are read from the column {items}."),
    "dates_filled": Message("These rows have no date, so the date above them is used: {items}."),
    "far_dates": Message(
        "These dates are far from all the others, but are used as they are: "
        "{items}. Check the year."
    ),
    "possible_totals": Message(
        "This row looks like the totals of the others, but it is rated as a game: "
        "{items}. If it is not a game, take it out."
    ),
    "signs_as_results": Message(
        "Under {items}, + and - are read as wins and losses, because there are no "
        "other results. Write 1F or 0F for a forfeit."
    ),
    "second_games": Message(
        "Each result under {items} is read as a second game, written from the "
        "same side as the first."
    ),
    "unknown_rounds": Message(
        "These rounds are not numbers, so their games have no round: {items}."
    ),
    "cards_apart": Message(
        "These lines are read as other players' names, each above that player's "
        "games: {items}. If that is wrong, add a column headed player."
    ),
    "tables_joined": Message(
        "These are read as the games of one player: {items}. If they belong to "
        "several players, add a column headed player."
    ),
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
        return [
            note for code, items in found for note in Note.listing(code, _TEXTS[code], [*items])
        ]
