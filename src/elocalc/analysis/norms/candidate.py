"""One player's event as a norm sees it: the setting, and the games that can count."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from elocalc.analysis.norms.federations import OUTSIDE
from elocalc.analysis.norms.opponents import NormAttempt, Opponent
from elocalc.analysis.norms.rules import EventKind, Exemption, Norm, NormRules
from elocalc.model.game import Game
from elocalc.model.score import Score
from elocalc.systems.exclusions import unplayed


class EventSetting(NamedTuple):
    rules: NormRules
    rounds: int
    kind: str = "swiss"  # a key of `rules.kinds`
    exemption: str = ""  # a key of `rules.exemptions`
    host: str = ""


@dataclass(frozen=True)
class NormCandidate:
    """`games` has one item for each round so far, in order."""

    games: Sequence[Game]
    federation: str
    setting: EventSetting
    sex: str = ""
    titles_supposed: bool = False  # none is given, so each is taken to be what the norm needs
    lifts_one_game: bool = False  # the floor as some programs read it, to see if that matters

    @property
    def rules(self) -> NormRules:
        return self.setting.rules

    @property
    def kind(self) -> EventKind:
        return self.rules.kinds[self.setting.kind]

    @cached_property
    def reasons(self) -> list[str]:
        """Why each game can never count (1.4.2), or nothing."""
        return [
            unplayed(game) or ("outside_fide" if game.federation == OUTSIDE else "")
            for game in self.games
        ]

    @cached_property
    def opponents(self) -> list[Opponent]:
        """Those played and those paired."""
        return [self._opponent(place) for place, reason in enumerate(self.reasons) if not reason]

    @cached_property
    def played(self) -> list[Opponent]:
        return [game for game in self.opponents if not game.to_come]

    @property
    def unpaired(self) -> int:
        return self.setting.rounds - len(self.games)

    @property
    def to_come(self) -> int:
        return len(self.opponents) - len(self.played) + self.unpaired

    @cached_property
    def settled(self) -> list[Opponent]:
        """The games that a norm may already rest on (1.4.1e)."""
        if self.to_come and self.kind.meetings:
            return []
        waiting = [place for place, game in enumerate(self.opponents) if game.to_come]
        return self.opponents[: min(waiting, default=None)]

    @property
    def usual_games(self) -> int:
        kind = self.kind
        return (self.setting.rounds <= kind.short_up_to and kind.games) or self.rules.games

    @cached_property
    def one_short(self) -> bool:
        """Nine rounds with one forfeit win or allocated bye, so that eight games do (1.4.1c)."""
        # The free round of a round robin is not allocated: it is there for everyone.
        free = (Score.FORFEIT_WIN,) if self.kind.meetings else (Score.FORFEIT_WIN, Score.BYE)
        nine = self.setting.rounds == self.usual_games == self.rules.games
        return nine and sum([game.result in free for game in self.games]) == 1

    @cached_property
    def with_forfeit_lost(self) -> list[Opponent]:
        """With a last-round forfeit as a loss, where the count needs that game (1.4.2c)."""
        if self.to_come or len(self.played) != self.usual_games - 1:
            return []
        last = self.games[-1]
        named = last.opponent is not None or last.federation
        if last.result is not Score.FORFEIT_WIN or not named or last.federation == OUTSIDE:
            return []
        return [*self.played, self._opponent(len(self.games) - 1)]

    @cached_property
    def players(self) -> int:
        """In a double round robin."""
        return (self.setting.rounds - self.reasons.count("bye")) // 2 + 1

    @cached_property
    def exemption(self) -> Exemption | None:
        """The event's, if it covers this player."""
        exemption, host = self.rules.exemptions.get(self.setting.exemption), self.setting.host
        visitor = host and self.federation not in ("", host)
        return None if exemption and exemption.hosts_only and visitor else exemption

    def attempt(self, norm: Norm) -> NormAttempt:
        least = self.usual_games - self.one_short
        return NormAttempt(
            self.rules, norm, self.federation, self.kind, self.exemption is not None, least
        )

    def _opponent(self, place: int) -> Opponent:
        game = self.games[place]
        return Opponent(
            self.rules.unrated if game.opponent is None else int(game.opponent),
            place,
            game.result.half_points or 0,
            game.federation,
            "GM" if self.titles_supposed else game.title,
            game.result is Score.PENDING,
            None if self.lifts_one_game else self._first_meetings.get(place),
        )

    @cached_property
    def _first_meetings(self) -> dict[int, int]:
        """For each game against someone who is met again, the place of the first one.

        Without names, two games of a double round robin are one opponent's if all else agrees.
        """
        met: dict[object, list[int]] = {}
        for place, game in enumerate(self.games):
            if game.name:
                met.setdefault(game.name, []).append(place)
            elif self.kind.meetings == 2 and not self.reasons[place]:
                met.setdefault((game.opponent, game.federation, game.title), []).append(place)
        firsts: dict[int, int] = {}
        for who, places in met.items():
            people = 1 if isinstance(who, str) else -(-len(places) // 2)
            for theirs in (places[start::people] for start in range(people)):
                firsts |= dict.fromkeys(theirs, theirs[0]) if len(theirs) > 1 else {}
        return firsts
