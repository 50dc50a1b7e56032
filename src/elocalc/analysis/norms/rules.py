"""What a norm requires, as dated records."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import NamedTuple

from elocalc.engine.results import Results
from elocalc.model.message import Message
from elocalc.systems.fide.tables import dp

# Ours: the regulations' tables end at 19 rounds, and the search over omissions must stay short.
MOST_ROUNDS = 30


@dataclass(frozen=True, slots=True)
class Norm:
    title: str
    performance: int  # 1.4.8
    minimum_average: int  # 1.4.8a
    floor: int  # 1.4.6b
    peers: tuple[str, ...]  # the titles that a third of the opponents must hold
    peers_article: str
    women_only: bool = False
    least_percent: int = 35  # 1.4.8

    def reaches_percent(self, games: int, half_points: int) -> bool:
        """Tested before rounding."""
        return 50 * half_points >= self.least_percent * games

    def least_total(self, games: int, half_points: int) -> int | None:
        """The least sum of ratings that rounds to the Ra which this score needs."""
        lowest = _lowest_averages(self, games)[half_points]
        return None if lowest is None else lowest * games - games // 2

    def needed_half_points(self, games: int, ra: int) -> int | None:
        """None where Ra is too low for any score."""
        table = enumerate(_lowest_averages(self, games))
        return next((half for half, lowest in table if lowest is not None and ra >= lowest), None)


@cache
def _lowest_averages(norm: Norm, games: int) -> tuple[int | None, ...]:
    """One of the annex's tables: the Ra that each score needs, by half points."""
    return tuple(
        max(norm.minimum_average, norm.performance - dp(Results(games, 0, half_points).p))
        if norm.reaches_percent(games, half_points)
        else None
        for half_points in range(2 * games + 1)
    )


class EventKind(NamedTuple):
    label: str
    games: int = 0  # where fewer than the usual number suffice (1.4.1b)
    short_up_to: int = MOST_ROUNDS  # in a longer event, they do not
    credited: int = 0  # what a shorter norm counts as
    meetings: int = 0  # of each pair of players, where the pairings are predetermined


class Exemption(NamedTuple):
    """From the rules on federations."""

    label: str
    article: str
    hosts_only: bool = False


class BigSwiss(NamedTuple):
    """1.4.3d, in every round: rated players from outside the host federation."""

    players: int
    federations: int
    titled: int
    titles: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class NormRules:
    first_day: date
    text_of: date  # the regulations that it follows, which are later where none are known
    known: bool = True
    norms: Mapping[str, Norm]
    kinds: Mapping[str, EventKind]
    exemptions: Mapping[str, Exemption]
    big_swiss: BigSwiss
    games: int  # 1.4.1a
    most_credited: int  # 1.7
    foreign: int  # 1.4.3: federations other than the player's
    own_share: tuple[int, int]  # 1.4.4: of the opponents, from the player's federation
    one_share: tuple[int, int]  # and from any one
    titled: tuple[str, ...]  # 1.4.5a
    least_peers: int  # 1.4.5
    double_players: int  # in a double round robin, 1.4.5
    unrated: int  # 1.4.6


_NORMS_2024 = (
    Norm("GM", 2600, 2380, 2200, ("GM",), "1.4.5b"),
    Norm("IM", 2450, 2230, 2050, ("GM", "IM"), "1.4.5c"),
    Norm("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM"), "1.4.5d", women_only=True),
    Norm("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM"), "1.4.5e", women_only=True),
)
_2024 = NormRules(
    first_day=date(2024, 1, 1),
    text_of=date(2024, 1, 1),
    norms={norm.title: norm for norm in _NORMS_2024},
    kinds={
        "swiss": EventKind(Message("Swiss or knockout")),
        "round-robin": EventKind(Message("Round robin"), meetings=1),
        "double-round-robin": EventKind(Message("Double round robin"), meetings=2),
        "team": EventKind(Message("Team event or league")),
        "team-championship": EventKind(
            Message("World or continental team or club championship"), 7, 9
        ),
        "world-cup": EventKind(Message("World Cup"), 8, credited=9),
    },
    exemptions={
        "national-final": Exemption(
            Message("National championship final"), "1.4.3a", hosts_only=True
        ),
        "national-team": Exemption(
            Message("National team championship"), "1.4.3b", hosts_only=True
        ),
        "zonal": Exemption(Message("Zonal or sub-zonal"), "1.4.3c"),
        "big-swiss": Exemption(Message("Swiss with 20 foreign players, 10 titled"), "1.4.3d"),
    },
    big_swiss=BigSwiss(20, 3, 10, ("GM", "IM", "WGM", "WIM")),
    games=9,
    most_credited=13,
    foreign=2,
    own_share=(3, 5),
    one_share=(2, 3),
    titled=("GM", "IM", "FM", "WGM", "WIM", "WFM"),
    least_peers=3,
    double_players=6,
    unrated=1400,
)
EDITIONS = (replace(_2024, first_day=date.min, known=False), _2024)
LATEST = EDITIONS[-1]


def rules_on(day: date | None) -> NormRules:
    """The latest, without a day."""
    return next(rules for rules in reversed(EDITIONS) if rules.first_day <= (day or date.max))


def title_for_norms(*titles: str) -> str:
    """Of one player's titles, that which counts for most in an opponent's norm.

    >>> title_for_norms("FM", "WIM"), title_for_norms("CM", "WFM"), title_for_norms("IM", "WGM")
    ('WIM', 'WFM', 'IM')
    """
    ranked = (*LATEST.norms, *LATEST.titled, *filter(None, titles))
    return next((title for title in ranked if title in titles), "")


class Quota(NamedTuple):
    """The mix of opponents for a number of games (1.4.3 to 1.4.5)."""

    foreign: int  # at least this many federations other than the player's
    own: int  # at most this many opponents from the player's federation
    one: int  # and from any one
    titled: int
    peers: int


@cache
def quota_for(rules: NormRules, games: int, kind: EventKind, *, exempt: bool) -> Quota:
    titled = -(-games // 2)
    peers = max(rules.least_peers, titled if kind.meetings == 2 else -(-games // 3))
    if exempt:
        return Quota(0, games, games, titled, peers)
    own, one = (games * parts // whole for parts, whole in (rules.own_share, rules.one_share))
    return Quota(rules.foreign, own, one, titled, peers)
