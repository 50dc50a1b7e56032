"""Incoming games beside a club's: which are the same, changed, new or gone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from elocalc.service.club import pairing as alike
from elocalc.service.club.document import Club, Record
from elocalc.service.club.dropped import Dropped
from elocalc.service.club.games import BY_HAND, WITH_ITS_ROW
from elocalc.service.club.pairing import GameMatcher, as_filed

# What a row is to the club. All but the first two are put to the user.
SAME, NEW = "same", "new"
CHANGED = "changed"  # the club has it with another result, player or date
GONE = "gone"  # the file had it last time
OVERRULED = "overruled"  # it was corrected on the page, and the file still has the old cells
REMOVED = "removed"  # it was taken out of the club
KNOWN = "known"  # it was typed, or came with another file

FILE, CLUB, BOTH = "file", "club", "both"  # whose version stands; or they are two games

_DAYS_OUT = 3  # results that are typed after the evening may bear the day of typing
_FEW = 10  # so many games may go at once, or a fifth of a file's; more suggests an extract
_MISDATED = 3  # evenings; where more are missing, the sheet has been cut
# What stays when a row is corrected: all but its result, its colours, or one of its names.
_SLIPS: tuple[alike.Test, ...] = (
    alike.in_days_outcome,
    alike.in_seats,
    alike.in_players,
    lambda cells: (cells.date, cells.white, cells.result),
    lambda cells: (cells.date, cells.black, cells.result),
)


class Difference(NamedTuple):
    kind: str
    row: int | None  # its place among the incoming games
    game: Record | None  # the club's
    usual: str = FILE

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.game['uid'] if self.game else self.row}"


class Comparison(NamedTuple):
    differences: list[Difference]  # one for each row, in order, and then the games that are gone
    versions: list[str]  # the uids of the club's files that this is another version of
    older: bool  # it ends before they did


def compare(club: Club, dropped: Dropped, meant: Mapping[str, str]) -> Comparison:
    pairing = GameMatcher(dropped.games, meant)
    versions = [uid for uid, held in _similar(club, dropped) if _is_version(held, pairing)]
    own = [game for game in club.games if game.get("file") in versions]
    others = [game for game in club.games if game.get("file") not in versions]
    others = [g for g in others if not g.get("removed") or (dropped.name and g.get("file"))]
    _pair_equal(pairing, own, SAME)
    _pair_equal(pairing, others, KNOWN)

    days = {row.date for row in pairing.rows}
    first, last = min(days, default=""), max(days, default="")
    missing = [g for g in pairing.unpaired(own) if not (g.get("removed") or g.get("kept"))]
    inside = {id(game) for game in missing if first <= as_filed(game)["date"] <= last}
    for test in _SLIPS:
        pairing.pair(missing, test, CHANGED)
    if dropped.name:
        others = [game for game in pairing.unpaired(others) if not game.get("removed")]
        for test in _SLIPS[:3]:
            pairing.pair(others, test, CHANGED, strict=True)
        typed = [game for game in others if not (game.get("file") or game["date"] in days)]
        pairing.pair_evenings(typed, CHANGED, _DAYS_OUT)
    missing = pairing.unpaired(missing)
    few = sum(id(game) in inside for game in missing) <= max(_FEW, len(own) // 5)
    if few:
        pairing.pair([game for game in missing if id(game) in inside], alike.in_outcome, CHANGED)
    sizes = Counter(as_filed(game)["date"] for game in pairing.unpaired(missing))
    telling = [g for g in missing if len(sizes) <= _MISDATED or sizes[as_filed(g)["date"]] > 2]
    pairing.pair_evenings(telling, CHANGED, None)

    gone = pairing.unpaired(missing)
    older = any(as_filed(game)["date"] > last for game in gone)
    go = few and not older and 2 * len(gone) <= len(own)
    differences = list(_of_rows(club, pairing, versions, older=older, typed=not dropped.name))
    differences += [
        Difference(GONE, None, g, FILE if go and id(g) in inside else CLUB) for g in gone
    ]
    return Comparison(differences, versions, older)


def _pair_equal(pairing: GameMatcher, held: Sequence[Record], kind: str) -> None:
    """Untouched games go first, as a corrected one may have become the twin of another."""
    plain = [game for game in held if not ("was" in game or game.get("removed"))]
    corrected = [game for game in held if "was" in game and not game.get("removed")]
    removed = [game for game in held if game.get("removed")]
    for test in (alike.in_all, alike.in_core):
        pairing.pair(plain, test, kind, strict=kind == KNOWN)
        pairing.pair(corrected, test, OVERRULED, strict=kind == KNOWN)
        pairing.pair(corrected, test, kind, strict=kind == KNOWN, filed=False)
        pairing.pair(removed, test, REMOVED, strict=kind == KNOWN)


def _of_rows(
    club: Club, pairing: GameMatcher, versions: Sequence[str], *, older: bool, typed: bool
) -> Iterator[Difference]:
    shared = _shared_evenings(club, pairing)
    for at in range(len(pairing.rows)):
        game, kind = pairing.found.get(at, (None, NEW))
        usual = FILE
        if game and not typed and game.get("file") not in (None, *versions):
            usual = FILE if (game["file"], as_filed(game)["date"]) in shared else BOTH
        elif older and kind in (CHANGED, REMOVED) and game and game.get("file"):
            usual = CLUB
        if usual == FILE and (kind == OVERRULED or (game and game.get("removed") == BY_HAND)):
            usual = CLUB
        yield Difference(kind, at, game, usual)


def _shared_evenings(club: Club, pairing: GameMatcher) -> set[tuple[str, str]]:
    """Each file and day of which most games are among the rows. Fewer are equal by chance."""

    def evening(game: Record) -> tuple[str, str]:
        return game.get("file", ""), as_filed(game)["date"]

    held, rows = Counter(map(evening, club.games)), Counter(row.date for row in pairing.rows)
    paired = Counter(evening(game) for game, _ in pairing.found.values())
    return {each for each, count in paired.items() if 2 * count > min(held[each], rows[each[1]])}


def _similar(club: Club, dropped: Dropped) -> Iterator[tuple[str, list[Record]]]:
    """The club's files of the same name or the same headings, with the games that they last had."""
    held = defaultdict(list)
    for game in club.games if dropped.name and dropped.games else ():
        if game.get("removed") != WITH_ITS_ROW:
            held[game.get("file")].append(game)
    for each in club.files:
        if held[each["uid"]] and (
            dropped.name == each["name"] or dropped.layout == each.get("layout")
        ):
            yield each["uid"], held[each["uid"]]


def _is_version(held: Sequence[Record], pairing: GameMatcher) -> bool:
    """Whether most of the shorter one is in the other; or all, under other dates."""
    games = [pairing.cells(as_filed(game)) for game in held]
    if len(games) == len(pairing.rows) > _FEW and all(
        one[1:] == other[1:] for one, other in zip(games, pairing.rows, strict=True)
    ):
        return True
    days = {each.date for each in games}
    ours = Counter(map(alike.in_players, games))
    theirs = Counter(alike.in_players(row) for row in pairing.rows if row.date in days)
    return 2 * (ours & theirs).total() > min(len(games), len(pairing.rows))


def lend_dates(club: Club, dropped: Dropped, meant: Mapping[str, str]) -> None:
    """In a growing sheet without dates, the rows seen before keep the days that they were given."""
    for _, held in _similar(club, dropped):
        pairing = GameMatcher(dropped.games, meant)
        pairing.pair(held, lambda cells: cells[1:4], SAME)
        if 4 * len(pairing.found) >= 3 * len(held):
            pairing.pair(held, lambda cells: cells[1:3], CHANGED)
            for at, (game, _) in pairing.found.items():
                dropped.games[at]["date"] = as_filed(game)["date"]
            return
