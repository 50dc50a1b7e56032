"""What an event's file says about norms: its setting, and each player's rounds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from statistics import median_low

from elocalc.analysis.norms.candidate import EventSetting, NormCandidate
from elocalc.analysis.norms.federations import FIDE_FLAG, OUTSIDE, known_code
from elocalc.analysis.norms.rules import MOST_ROUNDS, rules_on
from elocalc.engine.schedule import is_long
from elocalc.model.change import Note
from elocalc.model.game import Game
from elocalc.model.message import Message, listed
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Tournament

_MISSED = (Score.ABSENT, Score.FORFEIT_LOSS)


class EventField:
    def __init__(self, tournament: Tournament, on: date | None = None) -> None:
        self.day = on or tournament.start
        self.rules = rules_on(self.day)
        self.tournament = tournament
        self.players = tournament.players
        self.games = [each for each in tournament.pairings if each.black is not None]
        self.paired_rounds = max([each.round or 0 for each in self.games], default=0)

    @cached_property
    def federations(self) -> list[str]:
        return [known_code(player.federation) for player in self.players]

    @cached_property
    def setting(self) -> EventSetting:
        """Its rounds are 0 where the file neither states nor numbers them."""
        event, meetings = self.tournament, self._meetings
        round_robins = {k.meetings: name for name, k in self.rules.kinds.items() if k.meetings}
        kind = round_robins.get(meetings, "team" if event.teams else "swiss")
        host = known_code(event.federation)
        rounds = max(event.rounds or 0, self.paired_rounds, meetings * (len(self.players) - 1))
        big = kind == "swiss" and self._is_big_swiss(host)
        return EventSetting(self.rules, rounds, kind, "big-swiss" if big else "", host)

    def candidates(self, wanted: Collection[int]) -> Iterator[tuple[int, NormCandidate]]:
        """The players at these indexes."""
        theirs = [p for p in self.tournament.pairings if p.white in wanted or p.black in wanted]
        if not is_long(self.tournament):  # the first day's ratings hold throughout (1.4.6a)
            theirs = [self._at_start(pairing) for pairing in theirs]
        cards = replace(self.tournament, pairings=tuple(theirs)).cards()
        for index in sorted(wanted):
            games = self._in_rounds([self._game(*each) for each in cards[index]])
            setting = self.setting._replace(rounds=max(self.setting.rounds, len(games)))
            player = self.players[index]
            sex = "f" if player.title.startswith("W") else player.sex
            yield index, NormCandidate(games, self.federations[index], setting, sex)

    def notes(self) -> Iterator[Note]:
        given = zip(self.players, self.federations, strict=True)
        if odd := sorted({player.federation for player, code in given if not code} - {""}):
            text = Message(
                "These are not FIDE's codes, so they count as unknown federations: {codes}.",
                codes=listed(odd, most=12),
            )
            yield Note("federation_codes", text, {"codes": odd})
        if self.setting.exemption:
            yield Note(
                "big_swiss",
                Message(
                    "The event has had enough foreign and titled players in every round so far. "
                    "So the rules on federations do not apply (1.4.3d)."
                ),
                {"rounds": self.paired_rounds},
            )

    def _at_start(self, pairing: Pairing) -> Pairing:
        if pairing.white_rating is None and pairing.black_rating is None:
            return pairing
        return replace(pairing, white_rating=None, black_rating=None)

    def _game(self, opponent: int | None, game: Game) -> Game:
        if opponent is None:
            return game
        if opponent in self._scoreless and game.result.half_points is not None:
            game = replace(game, result=Score.NOT_RATED)
        code = self.federations[opponent]
        return game if code == game.federation else replace(game, federation=code)

    def _in_rounds(self, games: list[Game]) -> list[Game]:
        """In order, with a row for each round that the file passes over."""
        numbers = {game.round or 0 for game in games}
        if 0 in numbers or self.paired_rounds > MOST_ROUNDS:
            return games
        games = [game for game in games if game.round not in self._padding]
        passed = set(range(1, self.paired_rounds + 1)) - numbers
        missed = [Game(None, Score.ABSENT, round=number) for number in passed]
        return sorted([*games, *missed], key=lambda game: game.round or 0)

    @cached_property
    def _padding(self) -> set[int | None]:
        """Rounds still to be paired, which a file may fill with an absence for everyone."""
        later = [p.round for p in self.tournament.pairings if (p.round or 0) > self.paired_rounds]
        return {number for number, count in Counter(later).items() if count == len(self.players)}

    @cached_property
    def _meetings(self) -> int:
        """How often each pair meets in a round robin, and 0 in any other event."""
        event, others = self.tournament, len(self.players) - 1
        if event.teams or event.round_robin is False or not 2 <= others <= MOST_ROUNDS:
            return 0
        met = Counter([frozenset((each.white, each.black)) for each in self.games])
        cycle = others + (others + 1) % 2  # an odd number of players takes a round more
        meetings = max(
            median_low(met.values() or [1]), (event.rounds or 0) // cycle
        )  # not play-offs
        complete = len(met) == others * (others + 1) // 2
        planned = event.rounds == meetings * cycle
        return min(meetings, 2) if event.round_robin or complete or planned else 0

    @cached_property
    def _scoreless(self) -> set[int]:
        """In a round robin, the unrated players with no score against a rated one (1.4.2b)."""
        if not self._meetings:
            return set()
        unrated = {index for index, player in enumerate(self.players) if player.rating is None}
        hopeful = (Score.WIN, Score.DRAW, Score.PENDING)
        return unrated - {
            index
            for index, opponent, result, _ in self._sides()
            if opponent is not None and opponent not in unrated and result in hopeful
        }

    def _sides(self) -> Iterator[tuple[int, int | None, Score, int | None]]:
        for each in self.tournament.pairings:
            yield each.white, each.black, each.result, each.round
            if each.black is not None:
                yield each.black, each.white, each.black_result or each.result.opposite, each.round

    def _is_big_swiss(self, host: str) -> bool:
        """1.4.3d. Where the host is not known, it must hold whichever federation that is."""
        flags = ("", FIDE_FLAG, OUTSIDE, host)
        visitors = {
            index
            for index, player in enumerate(self.players)
            if player.rating is not None and self.federations[index] not in flags
        }
        if (
            len(visitors) < self.rules.big_swiss.players
            or not 0 < self.paired_rounds <= MOST_ROUNDS
        ):
            return False
        present: dict[int, set[int]] = defaultdict(set)
        for index, _, result, number in self._sides():
            if index in visitors and result not in _MISSED and number:
                present[number].add(index)
        rounds = [present[number] for number in range(1, self.paired_rounds + 1)]
        attended = Counter([index for players in rounds for index in players])
        regulars = {index for index, count in attended.items() if count >= len(rounds) - 1}
        return all(self._has_visitors(players & regulars, bool(host)) for players in rounds)

    def _has_visitors(self, players: set[int], host_known: bool) -> bool:
        everyone = Counter([self.federations[index] for index in players])
        needed = self.rules.big_swiss
        titled = Counter(
            [self.federations[i] for i in players if self.players[i].title in needed.titles]
        )

        def from_abroad(counts: Counter[str]) -> int:
            return counts.total() - (0 if host_known else max(counts.values(), default=0))

        return (
            from_abroad(everyone) >= needed.players
            and from_abroad(titled) >= needed.titled
            and len(everyone) - (not host_known) >= needed.federations
        )
