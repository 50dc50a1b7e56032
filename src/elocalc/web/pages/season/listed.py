"""The step that gives a player the published ratings that a look-up found."""

from elocalc.model.message import Joined, Message
from elocalc.model.numbers import fixed
from elocalc.service.player import listed
from elocalc.service.player.group import have_same_name
from elocalc.service.player.updating import list_key
from elocalc.service.season import SEASON
from elocalc.service.season.document import Data, checked, parse_player
from elocalc.systems.registry import SYSTEMS
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.keeper import posted, today_of
from elocalc.web.pages.season.records import Records, alone
from elocalc.web.pages.season.words import month_name


def respond(request: Request, document: Data) -> Response:
    typed, records, found = dict(request.fields), Records(document), posted(request, "listed")
    checked(alone(found if isinstance(found, dict) else {"published": found}))
    before = _owner(records, typed.get("shown", ""), found)
    clashes = list(listed.clashes(before, found))
    if clashes and "keep" not in typed:
        rows = [
            (SYSTEMS[system].label, month_name(month, True), held["rating"], new["rating"])
            for held, new in clashes
            for system, month in [list_key(new)]
        ]
        return steps.dialog(request, "season/clashes.html", rows=rows)
    after = listed.joined(before, found, keep_own=typed.get("keep") == "own")
    said = _outcome(request, after, found)
    uid = records.put(after)
    return steps.changed(checked(records.document), said, record=uid)


def _owner(records: Records, shown: str, found: Data) -> Data:
    """The player on show, unless both ID and name differ; else whoever has the ID; else nobody."""
    own, fide_id = records.get(shown), parse_player(found).fide_id
    if own and (str(own.get("fide_id") or fide_id) == fide_id or have_same_name(own, found)):
        return own
    return next((each for each in records.kept.values() if str(each.get("fide_id")) == fide_id), {})


def _outcome(request: Request, player: Data, found: Data) -> str:
    systems = {each["system"] for each in found["published"]}
    ratings = SEASON.ask({"season": alone(player), "date": today_of(request)}).ratings
    for each in ratings:
        if each.system in systems and each.published and each.published_list and each.k:
            rating = Message(
                "{system} is {rating} on the list of {month}.",
                system=each.label,
                rating=fixed(each.published),
                month=month_name(each.published_list),
            )
            return Joined(" ", [rating, Message("K is {k}.", k=fixed(each.k))])
    return Message("{name} has no rating here yet.", name=str(found.get("name", "")))
