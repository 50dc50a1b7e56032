"""Results as they are typed: an evening's, and the correction of one."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from elocalc.lists import dates, notes
from elocalc.model import values
from elocalc.model.errors import InputError, quote
from elocalc.model.identity import is_unknown, visible
from elocalc.model.message import Message
from elocalc.service.club import members
from elocalc.service.club.document import CORE, SIDES, Club, Record, count_edit, put

NOT_RATED = "not rated"  # as is
RESULTS = {
    "1-0": "1–0",
    "1/2-1/2": "½–½",
    "0-1": "0–1",
    "+/-": Message("+/– forfeit"),
    "-/+": Message("–/+ forfeit"),
    "-/-": Message("–/– forfeit"),
    NOT_RATED: Message("not rated"),
}
BY_HAND, WITH_ITS_ROW = "by hand", "with its row"  # as is: how a game came to be `removed`

_DAY_OF_PLAY = Message("Give the day of play.")


def shown(result: str) -> str:
    if result == NOT_RATED:
        return RESULTS[result]
    return result.replace("1/2", "½").replace("-", "–")


def typed_games(
    club: Club, day: str, event: str, rows: Sequence[Mapping[str, str]], today: date
) -> list[Record]:
    """An evening's games. A row with nothing in it is passed over."""
    shared = {"date": parse_day(club, day, today)}
    put(shared, "event", values.parse_text(event, "event"))
    games = []
    for number, row in enumerate(rows):
        try:
            if any(text.strip() for text in row.values()):
                games.append(shared | _cells(club, row))
        except InputError as error:
            raise error.within(f"games[{number}]") from None
    if not games:
        cause = Message("There is no result yet.")
        raise InputError(cause, "games[0].white", advice=Message("Type one."))
    return games


def parse_day(club: Club, typed: str, today: date) -> str:
    if not typed.strip():
        raise InputError(Message("The date is missing."), "date", advice=_DAY_OF_PLAY)
    if (day := values.parse_date(typed)) > today:
        raise InputError(Message("{day} is still to come.", day=day), "date", advice=_DAY_OF_PLAY)
    if fault := day_faults(club, [day]).get(day):
        raise InputError(fault, "date")
    return str(day)


def day_faults(club: Club, days: Iterable[date]) -> dict[date, str]:
    """Those on which `rate` would refuse a game of this club, each with the cause."""
    listed = [values.parse_date(each["as_of"]) for each in club.members if each.get("as_of")]
    start, days = max(listed, default=None), set(days)
    latest = {values.parse_date(game["date"]) for game in club.counted[-1:]}
    return {day: notes.too_late(day) for day in dates.years_ahead(days | latest, start)} | {
        day: Message(
            "A game of {day} is before {start}, the date of the members' start ratings, which may "
            "already count it. Give only later games, or start from an earlier list.",
            day=day,
            start=start,
        )
        for day in days
        if start and day < start
    }


def _cells(club: Club, typed: Mapping[str, str], game: Record | None = None) -> dict[str, str]:
    cells, known = {}, club.spellings()
    for side in SIDES:
        name = visible(typed.get(side, ""))
        cells[side] = "NN" if name and is_unknown(name) else members.parse_name(name, side)
    if len({known.get(name, name) for name in cells.values()}) == 1:
        cause = Message("One player has both sides.")
        raise InputError(cause, "black", advice=Message("Correct one of the names."))
    result = typed.get("result", "")
    if result not in RESULTS and not (game and result == game["result"]):
        raise InputError(Message("The result is missing."), "result", advice=Message("Choose one."))
    return cells | {"result": result}


def correct(club: Club, uid: str, typed: Mapping[str, str], today: date) -> None:
    """Its players must be members, so that a slip here makes no new one."""
    game, known = club.game(uid), club.spellings()
    day = typed.get("date", "")
    cells = {"date": day if day == game["date"] else parse_day(club, day, today)}
    cells |= _cells(club, typed, game)
    before = [game[side] for side in SIDES]
    spelt = {known.get(name, name): name for name in before}
    for side in SIDES:
        name = cells[side]
        if name not in (*known, *spelt, "NN"):
            cause = Message("{name} is not a member.", name=quote(name))
            raise InputError(cause, side, advice=Message("Choose a member, or add them first."))
        cells[side] = spelt.get(name, name)
    if [cells[side] for side in SIDES] != before:
        ratings = {game[side]: game.pop(f"{side}_rating", "") for side in SIDES}
        for side in SIDES:
            put(game, f"{side}_rating", ratings.get(cells[side]))
    if cells["date"] != game["date"]:
        game.pop("dated", None)
    members.amend(game, {name: cells[name] for name in CORE})
    members.drop_idle(club, before)


def remove(club: Club, uid: str) -> None:
    game = club.game(uid)
    game["removed"] = BY_HAND
    count_edit(game)
    members.drop_idle(club, (game[side] for side in SIDES))


def restore(club: Club, uid: str) -> None:
    game, known = club.game(uid), club.spellings()
    if len({known.get(game[side], game[side]) for side in SIDES}) == 1:
        cause = Message("Its two players are now one member.")
        raise InputError(cause, advice=Message("Split them first."))
    count_edit(game)
    if game.pop("removed", "") == WITH_ITS_ROW:
        game["kept"] = True
