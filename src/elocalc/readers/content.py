"""What the parts of a file hold, joined into one reading: sheets, tables, an archive's members."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from elocalc.model.change import Note
from elocalc.model.columns import BadRow, TableLayout
from elocalc.model.errors import InputError
from elocalc.model.identity import Named, identify, is_bye, is_unknown
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.tournament import Card, Reading, Tournament
from elocalc.readers.games import GameRecord, gather, with_rating_note
from elocalc.readers.repeats import events_once, rows_once, with_players_as_kept
from elocalc.readers.rounds import without_dummies
from elocalc.readers.slips import without_slips

OTHER = " (namesake)"  # as is


class NoGamesError(InputError):
    """Not a file of games at all, as opposed to a broken one."""


@dataclass
class Content:
    tournaments: list[Tournament] = field(default_factory=list)
    records: list[GameRecord] = field(default_factory=list)  # an event may go on in the next part
    cards: list[Card] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    tables: list[TableLayout] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # the file of each game's source
    noted_lines: set[int] = field(default_factory=set)  # those of one file that its notes name

    @property
    def size(self) -> int:
        """The number of games."""
        paired = sum(len(tournament.pairings) for tournament in self.tournaments)
        on_cards = sum(len(event.games) for card in self.cards for event in card.events)
        return paired + len(self.records) + on_cards

    def add(self, other: "Content") -> None:
        self.tournaments += other.tournaments
        self.records += other.records
        self.cards += other.cards
        self.notes += other.notes
        self.tables += other.tables
        self.files |= other.files

    def placed(self, file: str) -> "Content":
        """Gives each game its file, before the name of any sheet that it already has."""

        def place(sheet: str) -> str:
            source = Message("{file}, sheet {sheet}", file=file, sheet=sheet) if sheet else file
            self.files[source] = file
            return source

        for record in self.records:
            record.source = place(record.source)
        self.tournaments = [
            replace(t, pairings=tuple(replace(p, source=place(p.source)) for p in t.pairings))
            for t in self.tournaments
        ]
        return self

    def take_impossible(self, namesakes: Collection[str] = ()) -> list[BadRow]:
        """Takes out the games that have one player on both sides.

        A name among `namesakes` is several people's, so its game stays, with `OTHER` after Black's.
        """
        rows, possible = [], []
        for each in self.records:
            name = each.white.name
            same = (name, each.white.id) == (each.black.name, each.black.id)
            if not same or is_unknown(name) or is_bye(name):
                possible.append(each)
                continue
            if name in namesakes and not each.white.id:
                each.black = replace(each.black, name=name + OTHER)
                possible.append(each)
                continue
            message = Message("One player has both sides. Correct one of the names.")
            error = InputError(message, "black", source=each.source, line=each.line)
            cells = {"date": str(each.on or ""), "round": each.round, "white": name, "black": name}
            rows.append(BadRow(error, cells | {"result": each.outcome[0].value}))
        self.records = possible
        return rows

    def reading(
        self,
        source: str,
        format: str,
        listed: Sequence[Named] = (),
        aliases: Mapping[str, str] | None = None,
        repeats: str = "",
        look_alikes: bool = True,
    ) -> Reading:
        """With each player identified, among the files' own and in `listed`, and each game once."""
        records, of_rows = rows_once(self.records, repeats)
        listing_players = map(without_dummies, self.tournaments)
        found = identify(
            (*listing_players, *gather(records)), listed, aliases, look_alikes=look_alikes
        )
        events, of_events = events_once(found.tournaments, self.files, repeats)
        if of_events:
            events = with_players_as_kept(events, records)
        tournaments = tuple(without_slips(with_rating_note(each)) for each in events)
        notes = tuple(dict.fromkeys([*self.notes, *found.notes, *of_rows, *of_events]))
        tables = tuple(self.tables)
        reading = Reading(
            source, format, tournaments, None, notes, tables, found.people, found.faults
        )
        if not self.cards:
            return reading
        owners = {card.player.name for card in self.cards if card.player} - {""}
        if tournaments or len(owners) > 1 or len({card.pool for card in self.cards} - {""}) > 1:
            raise InputError(
                Message(
                    "It holds one player's games together with other players' games, or games "
                    "of another speed."
                ),
                "file",
                source=source,
                advice=Message("Rate them one at a time."),
            )
        return replace(reading, card=_one_card(self.cards))


def _one_card(cards: list[Card]) -> Card:
    def game_by_game(
        figures: Callable[[Card], Sequence[Number | None]],
    ) -> tuple[Number | None, ...]:
        each = [figures(card) or [None for e in card.events for _ in e.games] for card in cards]
        return tuple(chain.from_iterable(each)) if any(map(any, each)) else ()

    return Card(
        tuple(event for card in cards for event in card.events),
        next((card.player for card in cards if card.player), None),
        game_by_game(lambda card: card.own_ratings),
        max(card.pool for card in cards),
        game_by_game(lambda card: card.own_ks),
    )
