"""The norms that an event has made, each with all that its certificate asks for."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from elocalc.analysis.event.results import EventReport
from elocalc.analysis.norms import NormCheck, TitleNorm, title_norms
from elocalc.analysis.norms.event import NormFlag
from elocalc.analysis.norms.field import EventField
from elocalc.model.game import Game
from elocalc.model.tournament import Tournament


class MadeNorm(NamedTuple):
    """Players are indexes in the tournament's `players`."""

    player: int
    check: NormCheck
    norm: TitleNorm
    opponents: list[int | None]  # in each of the check's games


def finished_norms(report: EventReport) -> list[NormFlag]:
    """Those that are made, or that would be if something that the file does not show is true."""
    return [flag for each in report.players for flag in each.norms if flag.status != "open"]


def made_norms(
    report: EventReport, tournament: Tournament, kind: str = "", exemption: str = ""
) -> Iterator[MadeNorm]:
    """`kind` and `exemption` are the arbiter's word on the event, in place of the file's."""
    flags = finished_norms(report)
    candidates = dict(
        EventField(tournament, report.date).candidates({each.player for each in flags})
    )
    cards = tournament.cards()
    for flag in flags:
        candidate = candidates[flag.player]
        setting = candidate.setting
        check = title_norms(
            candidate.games,
            federation=candidate.federation,
            sex=candidate.sex,
            rounds=setting.rounds,
            kind=kind or setting.kind,
            exemption=exemption or setting.exemption,
            host=setting.host,
            on=report.date,
        )
        norm = check.norms[flag.title]
        if norm.status in ("achieved", "unconfirmed"):
            yield MadeNorm(
                flag.player, check, norm, _opponents(candidate.games, cards[flag.player])
            )


def _opponents(games: Sequence[Game], card: Sequence[tuple[int | None, Game]]) -> list[int | None]:
    met: dict[tuple[int | None, str], deque[int | None]] = defaultdict(deque)
    for opponent, game in card:
        met[game.round, game.name].append(opponent)
    return [left.popleft() if (left := met[game.round, game.name]) else None for game in games]
