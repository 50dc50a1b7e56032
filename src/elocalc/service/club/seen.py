"""A club's games as the comparison sees them: an event for each file, and for what was typed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date

from elocalc.model.sameness import SeenEvent, SeenGame
from elocalc.model.sameness.days import TYPED_LATE
from elocalc.model.score import Score
from elocalc.readers.tables.game_list import NO_COLOURS
from elocalc.service.club.document import ESTIMATED, SIDES, Record, as_filed
from elocalc.service.club.games import NOT_RATED

_SCORES = {
    "1-0": Score.WIN,
    "1/2-1/2": Score.DRAW,
    "0-1": Score.LOSS,
    "+/-": Score.FORFEIT_WIN,
    "-/+": Score.FORFEIT_LOSS,
    NOT_RATED: Score.NOT_RATED,
}
_ONE_SIDED = Score.ABSENT  # stands for any other result, such as a double forfeit

Identify = Callable[[str], str]  # from a name in a game to a text that is one person's alone


def result_of(game: SeenGame) -> str:
    return next((text for text, score in _SCORES.items() if score is game.result), "-/-")


def by_source(games: Iterable[Record], *, by_evening: bool) -> list[list[Record]]:
    """Each file's games, and the typed ones by evening or else by unbroken runs of evenings.

    A tournament may have been typed over weeks, and its report is recognised only as a whole.
    """
    groups: dict[Hashable, list[Record]] = defaultdict(list)
    first = last = date.min
    for game in games:
        if file := game.get("file"):
            groups[file].append(game)
        elif by_evening:
            groups[game["date"], game.get("event")].append(game)
        else:
            day = date.fromisoformat(game["date"])
            first, last = day if (day - last).days > TYPED_LATE else first, day
            groups[first].append(game)
    return list(groups.values())


def held_events(
    groups: Iterable[Sequence[Record]], files: Iterable[Record], who: Identify, *, uids: bool
) -> list[SeenEvent]:
    """With `uids`, a game is known by its uid, as it is between two copies of one club."""
    names = {each["uid"]: each["name"] for each in files}
    return [
        seen_event(games, names.get(games[0].get("file"), ""), who, uids=uids) for games in groups
    ]


def seen_event(games: Sequence[Record], source: str, who: Identify, *, uids: bool) -> SeenEvent:
    events = {game.get("event", "") for game in games}
    days = [game["date"] for game in games if game.get("dated") == ESTIMATED]
    start, end = (date.fromisoformat(each(days)) if days else None for each in (min, max))
    return SeenEvent(
        [_seen_game(game, who, game.get("uid", "") * uids) for game in games],
        events.pop() if len(events) == 1 else "",
        start,
        end,
        source,
    )


def _seen_game(game: Record, who: Identify, uid: str) -> SeenGame:
    filed = _as_stated(as_filed(game), who, uid) if "was" in game else None
    seen = _as_stated(game, who, uid)
    if filed or game.get("removed") or game.get("kept"):
        removed, kept = bool(game.get("removed")), bool(game.get("kept"))
        return seen._replace(filed=filed if filed != seen else None, removed=removed, kept=kept)
    return seen


def _as_stated(game: Record, who: Identify, uid: str) -> SeenGame:
    white, black = (who(game[side]) for side in SIDES)
    number, is_stated = game.get("round", ""), game["date"] and "dated" not in game
    seen = SeenGame(
        white,
        black,
        _SCORES.get(game["result"], _ONE_SIDED),
        colour="" if game.get("remark") == NO_COLOURS else "white",
        round=int(number) if number.isdecimal() and len(number) < 9 else None,
        on=date.fromisoformat(game["date"]) if is_stated else None,
        time=game.get("time", ""),
        uid=uid,
    )
    return seen if white else seen.turned()
