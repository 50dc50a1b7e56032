"""The next games of an account on a chess site, added to the record that follows it.

No evidence need be weighed here. Each game has the site's own ratings, so one that is held is
known for sure, and any other is new, however like its neighbours a rematch may look.
"""

from collections import Counter, defaultdict
from copy import deepcopy

from elocalc.service.player.plain import Fields
from elocalc.service.player.seeing import result_of, rows_of, system_names
from elocalc.service.player.updating import list_key
from elocalc.service.season.document import Data
from elocalc.service.season.fields import FILED, REMOVED, SOURCE


def with_new_games(player: Data, fetched: Data) -> tuple[Fields, int]:
    """The player afterwards, and how many games were new. `fetched` has an event for each month."""
    after = deepcopy(dict(player))
    held = defaultdict(list)
    for event in rows_of(after, "events"):
        for row in (*rows_of(event), *rows_of(event, REMOVED)):
            held[_as_filed(row)].append(row)
    count = 0
    for event in fetched["events"]:
        rows = [(held[_as_filed(row)] or [row]).pop(0) for row in event["games"]]
        new = [row for row, own in zip(rows, event["games"], strict=True) if row is own]
        count += len(new)
        if not new:
            continue
        _drop_typed(after, new, system_names(event))
        home = next((each for each in after["events"] if _month(each) == _month(event)), None)
        if home is None:
            after["events"].append({**event, "games": new})
            continue
        places = {id(row): place for place, row in enumerate(rows)}
        games = [*rows_of(home), *new]
        home["games"] = sorted(games, key=lambda g: (str(g.get("date")), places.get(id(g), -1)))
    lists = {list_key(each): each for each in (*fetched["published"], *rows_of(after, "published"))}
    return after | {"published": [*lists.values()]}, count


def _drop_typed(player: Fields, new: list[Data], systems: list[str]) -> None:
    """The site's own game replaces one that was typed in with the same day and result."""
    coming = Counter((row.get("date"), result_of(row)) for row in new)
    for event in [each for each in player["events"] if system_names(each) == systems]:
        for row in rows_of(event):
            key = row.get("date") or event.get("date"), result_of(row)
            if "rating_after" not in row and coming[key]:
                coming[key] -= 1
                event["games"].remove(row)
                if not event["games"]:
                    player["events"].remove(event)


def _as_filed(row: Data) -> str:
    filed = row.get(FILED)
    game = {**row, **filed} if isinstance(filed, dict) else row
    return repr([game.get(name) for name in ("date", "name", "opponent", "rating_after")])


def _month(event: Data) -> tuple[object, str]:
    return event.get(SOURCE), str(event.get("date"))[:7]
