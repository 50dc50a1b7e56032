"""An arrival beside the club: what is the same, changed, new or gone, and what must be asked."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from elocalc.lists.run import VISITOR
from elocalc.model.identity import is_unknown
from elocalc.model.sameness import (
    Choice,
    Comparison,
    EventVerdict,
    GameVerdict,
    Kind,
    Place,
    compare,
)
from elocalc.service.club import details, rating, seen
from elocalc.service.club.arrival import Arrival
from elocalc.service.club.details import Detail
from elocalc.service.club.document import SIDES, Club, Record
from elocalc.service.club.games import WITH_ITS_ROW
from elocalc.service.club.names import People, Question

STRANGERS = "strangers"  # the answer that says whether new people are members or visitors
START_OF = "start:"  # before a new player's key: the answer that gives their start rating

_MANY_STRANGERS = 20


class WhichOne(NamedTuple):
    """A new game with a name that several members have."""

    row: Record
    shown: Record  # the row with its players' names
    side: str
    members: list[str]
    key: str
    answer: str  # nothing while the user has not chosen


class Review:
    """`answers` has the user's choices so far, each under the key of its question."""

    def __init__(self, club: Club, arrival: Arrival, answers: Mapping[str, str], today: date):
        self.club, self.arrival, self.answers, self.today = club, arrival, answers, today
        self.people = People(club, arrival, answers)
        self._known = club.spellings()
        # Where a name stands for two members, a game of either may be the one that the row means.
        shared = self.people.shared
        self._as_one = {e: arrival.entrants[key].name for key in shared for e in shared[key]}
        backup = arrival.backup
        self.held_games = seen.by_source(club.games, by_evening=arrival.is_typed)
        self.held = seen.held_events(self.held_games, club.files, self.who_held, uids=bool(backup))
        if backup:
            self.incoming_games = seen.by_source(arrival.games, by_evening=False)
            self.incoming = seen.held_events(self.incoming_games, backup.files, self.who, uids=True)
        else:
            self.incoming_games = [arrival.games] * bool(arrival.games)
            self.incoming = [
                seen.seen_event(games, arrival.name, self.who, uids=False)
                for games in self.incoming_games
            ]
        found = compare(self.held, self.incoming, answers)
        self.comparison = Comparison(
            tuple(replace(each, games=tuple(self._verdicts(each))) for each in found.events)
        )

    def who_held(self, name: str) -> str:
        member = self._known.get(name) or ("" if is_unknown(name) else name)
        return self._as_one.get(member, member)

    def who(self, key: str) -> str:
        member = self.people.meant.get(key)
        return self._as_one.get(member, member) if member else self.who_held(key)

    def held_game(self, place: Place) -> Record:
        return self.held_games[place.event][place.game]

    def incoming_game(self, place: Place) -> Record:
        return self.incoming_games[place.event][place.game]

    def _verdicts(self, event: EventVerdict) -> Iterator[GameVerdict]:
        """Only a file can lack a game. Typing adds to an evening, and a backup marks removals."""
        return (self._weighed(each) for each in event.games if each.incoming or self.arrival.name)

    def _weighed(self, verdict: GameVerdict) -> GameVerdict:
        """A verdict, with what only a club knows of how its games came to be as they are."""
        if not (verdict.held and verdict.incoming) or verdict.likelier is Choice.BOTH:
            return verdict
        game, row = self.held_game(verdict.held), self.incoming_game(verdict.incoming)
        if self.arrival.backup:
            lead = row.get("edits", 0) - game.get("edits", 0)
            later = Choice.TAKE if lead > 0 else Choice.KEEP
            if verdict.kind is Kind.CHANGED and lead and later is not verdict.likelier:
                return replace(verdict, sure=False, likelier=later)
        elif not self.arrival.name:  # the two may well have played twice
            is_back = bool(game.get("removed"))
            return replace(
                verdict, sure=False, likelier=Choice.TAKE if is_back else verdict.likelier
            )
        elif game.get("removed") == WITH_ITS_ROW:
            ours, theirs = self.held[verdict.held.event], self.incoming[verdict.incoming.event]
            is_older = bool(ours.span and theirs.span and theirs.span[1] < ours.span[1])
            is_back = not (is_older or game.get("sources"))
            return replace(verdict, sure=False, likelier=Choice.TAKE if is_back else Choice.KEEP)
        return verdict

    def _taken_rows(self) -> Iterator[tuple[GameVerdict, Record]]:
        for each in self.comparison.games:
            if each.incoming and each.choice is not Choice.KEEP:
                yield each, self.incoming_game(each.incoming)

    @cached_property
    def asked(self) -> list[Question]:
        """Without the names that stand only in rows which the club has set aside."""
        used = {
            self.arrival.key_of(row[side])
            for each in self.comparison.games
            if each.incoming and (each.choice is not Choice.KEEP or each.kind is Kind.SAME)
            for row in [self.incoming_game(each.incoming)]
            for side in SIDES
        }
        return [e for e in self.people.questions if e.key in used or e.entrant.listed is not None]

    @cached_property
    def which_ones(self) -> list[WhichOne]:
        found = []
        for verdict, row in self._taken_rows() if self.people.shared else ():
            held = self.held_game(verdict.held) if verdict.held and not verdict.adds else {}
            settled = {self.who_held(held[side]) for side in SIDES if held}
            for side in SIDES:
                members = self.people.shared.get(row[side])
                if members and self.who(row[side]) not in settled:
                    place = row.get("uid") or (verdict.incoming and verdict.incoming.game)
                    key = f"which:{place}:{side}"
                    shown = row | {each: self.who(row[each]) or "NN" for each in SIDES}
                    # Whoever types picks a name from the club's own list.
                    answer = self.answers.get(key) or ("" if self.arrival.name else members[0])
                    found.append(
                        WhichOne(row, shown, side, members, key, answer * (answer in members))
                    )
        return found

    @cached_property
    def undated(self) -> int:
        """How many new games need a day."""
        return sum(each.adds and not row["date"] for each, row in self._taken_rows())

    @cached_property
    def details(self) -> list[Detail]:
        club, arrival, people = self.club, self.arrival, self.people
        if arrival.backup:
            return details.of_backup(club, arrival, people)
        gone = Counter(
            self._known.get(self.held_game(each.held)[side], "")
            for each in self.comparison.of_kind(Kind.GONE)
            for side in SIDES
            if each.held
        )
        played = club.games_played() if gone else gone
        without_games = [name for name, count in gone.items() if count == played[name]]
        found = [
            *details.returners(club, self._new_days()),
            *details.of_sheet(club, arrival, people, lambda: rating.ratings(club)),
            *details.leavers(club, arrival, people, without_games),
        ]
        return list({each.key: each for each in found}.values())

    def _new_days(self) -> dict[str, str]:
        """The day of each player's latest new game."""
        days: dict[str, str] = {}
        for verdict, row in self._taken_rows():
            for name in (self.who(row[side]) for side in SIDES if verdict.adds):
                days[name] = max(days.get(name, ""), row["date"] or str(self.today))
        return days

    @cached_property
    def strangers(self) -> list[Question]:
        """The new people whom only the games name, and no sheet of members."""
        return [
            each
            for each in self.asked
            if each.entrant.listed is None and self.people.meant[each.key] == each.new_name
        ]

    @cached_property
    def are_visitors(self) -> bool:
        """Whether the strangers are visitors. They likely are where they far outnumber the rest."""
        if answer := self.answers.get(STRANGERS):
            return answer == VISITOR
        count = len(self.strangers)
        is_open = count >= _MANY_STRANGERS and 4 * count > 3 * len(self.arrival.entrants)
        return is_open and bool(self.club.members and self.arrival.name)

    def choice(self, detail: Detail) -> Choice:
        answer = self.answers.get(detail.key) or self.answers.get("all-details")
        return Choice(answer) if answer in (Choice.TAKE, Choice.KEEP) else detail.likelier

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to ask or to point out."""
        is_all_new = all(each.kind is Kind.NEW for each in self.comparison.games)
        return is_all_new and not (self.asked or self.which_ones or self.details or self.undated)
