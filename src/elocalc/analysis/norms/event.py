"""Every norm in an event's file and, before the last round, who needs what."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from elocalc.analysis.norms import notes
from elocalc.analysis.norms.answer import Status, TitleNorm
from elocalc.analysis.norms.candidate import NormCandidate
from elocalc.analysis.norms.field import EventField
from elocalc.analysis.norms.rules import MOST_ROUNDS, Norm, NormRules
from elocalc.analysis.norms.verdict import in_reach, judge
from elocalc.model.change import Note
from elocalc.model.message import Joined, Message, listed
from elocalc.model.tournament import Tournament


@dataclass(frozen=True, slots=True)
class NormFlag:
    player: int  # an index in the tournament's players
    title: str
    status: Status  # never "missed"
    performance: int | None
    needed_score: Decimal | None  # from the last round; None once the games are played
    text: str

    @property
    def achieved(self) -> bool:
        return self.status == "achieved"


@dataclass(frozen=True, slots=True)
class EventNorms:
    norms: tuple[NormFlag, ...] = ()
    notes: tuple[Note, ...] = ()


def event_norms(tournament: Tournament, on: date | None = None) -> EventNorms:
    """For the titles above each player's own. `on` is the event's first day."""
    field = EventField(tournament, on)
    if 0 < max(tournament.rounds or 0, field.paired_rounds) < _shortest(field.rules):
        return EventNorms()
    hopefuls = _hopefuls(field) if field.paired_rounds <= MOST_ROUNDS else set()
    candidates = [
        (index, candidate)
        for index, candidate in field.candidates(hopefuls)
        if candidate.setting.rounds <= MOST_ROUNDS
    ]
    norms = field.rules.norms.values()
    flags = [flag for index, each in candidates for flag in _flags(field, index, each, norms)]
    said = [*_gaps(field), *_women_notes(field, candidates)]
    if flags:
        said += [*field.notes(), *notes.date_notes(field.day), notes.CERTIFICATE]
    return EventNorms(tuple(flags), tuple(said))


def _shortest(rules: NormRules) -> int:
    return min(kind.games or rules.games for kind in rules.kinds.values())


def _easiest(rules: NormRules) -> Norm:
    return min(rules.norms.values(), key=lambda norm: norm.performance)


def _hopefuls(field: EventField) -> set[int]:
    """Those who have met all but one of the title holders that the easiest norm needs."""
    peers = _easiest(field.rules).peers
    holders = {index for index, each in enumerate(field.players) if each.title in peers}
    met = Counter([each.white for each in field.games if each.black in holders])
    met.update([each.black or 0 for each in field.games if each.white in holders])
    return {
        index
        for index, count in met.items()
        if count >= field.rules.least_peers - 1 and field.players[index].title != "GM"
    }


def _flags(
    field: EventField, index: int, candidate: NormCandidate, norms: Iterable[Norm]
) -> Iterator[NormFlag]:
    held = field.players[index].title
    # Each round's opponent is another player, so none can be stronger than the strongest of them.
    strongest = field.rules.unrated
    if candidate.unpaired:
        others = [player.rating or 0 for i, player in enumerate(field.players) if i != index]
        strongest = max(strongest, int(max(others)))
    settings = list(_settings(candidate))
    for norm in norms:
        if held in norm.peers or (norm.women_only and candidate.sex != "f"):
            continue
        for supposed, condition in settings:
            if in_reach(supposed, norm, strongest):
                if (found := judge(supposed, norm, strongest)).status != "missed":
                    yield _flag(index, found, condition)
                break


def _settings(candidate: NormCandidate) -> Iterator[tuple[NormCandidate, str]]:
    """The event as its file shows it, then as what no file says that it is."""
    setting = candidate.setting
    yield candidate, ""
    if setting.kind == "team":
        championship = replace(candidate, setting=setting._replace(kind="team-championship"))
        yield (
            championship,
            Message("It only counts if the event is a world or continental championship."),
        )
    if not setting.exemption:
        exempt = replace(candidate, setting=setting._replace(exemption="zonal"))
        host = setting.host in ("", candidate.federation)
        if host:
            yield (
                exempt,
                Message("It only counts if the event is a national championship or a zonal."),
            )
        else:
            yield exempt, Message("It only counts if the event is a zonal.")


def _flag(index: int, found: TitleNorm, condition: str) -> NormFlag:
    said = [found.summary]
    if len(found.needs) > 1:
        first, *others = (need.text for need in found.needs)
        said = [first, *(Message("Another way: {need}", need=each) for each in others)]
    text = Joined(
        ": ", [Message("{title} norm", title=found.title), Joined(" ", [*said, condition])]
    )
    status = "unconfirmed" if condition and found.achieved else found.status
    return NormFlag(index, found.title, status, found.performance, found.still_needed, text)


def _gaps(field: EventField) -> Iterator[Note]:
    """What the file lacks, where its field is long and strong enough for that to hide a norm."""
    players = field.players
    level = _easiest(field.rules).performance
    strong = sum([(player.rating or 0) >= level for player in players])
    if strong < field.rules.least_peers or field.paired_rounds < _shortest(field.rules):
        return
    if not any(player.title for player in players):
        text = Message("The file gives no titles, so norms cannot be checked.")
        yield Note("norms_unchecked", text)


def _women_notes(
    field: EventField, candidates: Iterable[tuple[int, NormCandidate]]
) -> Iterator[Note]:
    """Names the players of unknown sex who would have a women's norm, made or in reach."""
    norms = [norm for norm in field.rules.norms.values() if norm.women_only]
    titles = {}
    for index, candidate in candidates:
        if not candidate.sex:
            flags = _flags(field, index, replace(candidate, sex="f"), norms)
            if best := next(flags, None):
                titles[index] = best.title
    if names := [field.players[index].name for index in titles]:
        text = Message(
            "A women's norm may be missed for {players}. The file does not say if this player is "
            "a woman.",
            "A women's norm may be missed for {players}. The file does not say if these players "
            "are women.",
            players=listed(names, "; ", len(names)),
            count=len(names),
        )
        yield Note("women_unknown", text, {"players": names, "titles": titles})
