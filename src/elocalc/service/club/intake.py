"""A reviewed arrival, taken into the club."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from elocalc.model.errors import InputError, quote
from elocalc.model.message import Message
from elocalc.model.sameness import Choice, EventVerdict, GameVerdict, Kind
from elocalc.model.values import parse_date
from elocalc.readers.tables.game_list import NO_COLOURS
from elocalc.service.club import games, joining, members, rating
from elocalc.service.club.document import (
    ASSUMED,
    CORE,
    DETAILS,
    SIDES,
    Club,
    Record,
    as_filed,
    count_edit,
    new_uids,
    put,
)
from elocalc.service.club.names import WHO
from elocalc.service.club.review import Review


class Done(Enum):
    GAME_ADDED = auto()
    GAME_CHANGED = auto()
    GAME_REMOVED = auto()
    MEMBER_ADDED = auto()
    MEMBER_CHANGED = auto()
    VISITOR_ADDED = auto()


def apply(review: Review) -> Counter[Done]:
    """Change the review's club. Returns how much of each kind was done."""
    _check_answered(review)
    club, backup = review.club, review.arrival.backup
    intake = _Intake(review)
    for event in review.comparison.events:
        intake.take(event)
    done = intake.done
    done[Done.MEMBER_CHANGED] = joining.change_members(review)
    club.tidy()
    members.drop_idle(club, intake.unseated)
    if backup:
        joining.finish_backup(review, backup)
    rating.check(club)
    for fault in games.day_faults(club, (parse_date(g["date"]) for g in club.counted[:1])).values():
        raise InputError(fault)
    return +done


def _check_answered(review: Review) -> None:
    for each in review.asked:
        name = quote(each.entrant.name)
        if each.entrant.name == each.entrant.id and each.answer in ("", each.new_name):
            cause = Message("The file gives no name for the ID {id}.", id=name)
            advice = Message("Choose the member, or first add them with this ID.")
            raise InputError(cause, WHO + each.key, advice=advice)
        if not each.answer:
            raise InputError(Message("Say who {name} is.", name=name), WHO + each.key)
    for which in review.which_ones:
        if not which.answer:
            raise InputError(Message("Say which member played this game."), which.key)


class _Intake:
    """Takes in the games, one incoming event at a time."""

    def __init__(self, review: Review) -> None:
        self._review, self._club = review, review.club
        self._which = {(id(each.row), each.side): each.answer for each in review.which_ones}
        self._day = ""
        if review.undated:
            typed = review.answers.get("date", str(review.today))
            self._day = games.parse_day(review.club, typed, review.today)
        review.details  # noqa: B018  # they are worked out from the club as it was
        self.done = Counter({Done.MEMBER_ADDED: joining.add_members(review)})
        if review.are_visitors:
            self.done[Done.VISITOR_ADDED] = len(review.strangers)
            self.done[Done.MEMBER_ADDED] -= len(review.strangers)
        self._known = review.club.spellings()
        self.unseated: list[str] = []  # names that have lost a game

    def take(self, event: EventVerdict) -> None:
        review, club = self._review, self._club
        file = self._file(event)
        rows: list[Record] = []  # the club's game for each of the event's, in its order
        added: list[Record] = []
        for each in event.games:
            if each.adds:
                rows.append(self._new_game(each))
                added.append(rows[-1])
            elif each.held and each.incoming:
                rows.append(self._update(each, file))
            elif each.held:
                self._settle_gone(review.held_game(each.held), each.choice)
        for game, uid in zip(added, list(new_uids(added, club.games)), strict=True):
            game["uid"] = uid
        club.games += added
        self.done[Done.GAME_ADDED] += len(added)
        if file:
            _follow_file(club, rows, file)

    def _file(self, event: EventVerdict) -> str:
        """The uid that a file's games will bear; nothing for typed games and a backup's."""
        club, arrival = self._club, self._review.arrival
        if not arrival.name:
            return ""
        updated = {} if event.held is None else self._review.held_games[event.held][0]
        same = [each for each in club.files if each["uid"] == updated.get("file")]
        # A tournament's report and the sheet with its games in it stay two sources.
        same = [e for e in same if arrival.name == e["name"] or arrival.layout == e.get("layout")]
        if not same:
            same = [{"uid": next(new_uids(arrival.games[:1], club.files))[:8]}]
            club.files += same
        same[0] |= {"name": arrival.name, "layout": arrival.layout}
        return str(same[0]["uid"])

    def _row(self, verdict: GameVerdict, held: Record | None = None) -> Record:
        """The incoming game, with its players under spellings that the club knows."""
        review = self._review
        assert verdict.incoming
        came = review.incoming_game(verdict.incoming)
        row = dict(came)
        seated = {review.who_held(held[side]): held[side] for side in SIDES} if held else {}
        for side in SIDES:
            key = came[side]
            member = self._which.get((id(came), side)) or review.people.meant.get(key, key)
            row[side] = key if self._known.get(key) == member else member
            if key in review.people.shared:
                is_mirrored = len(seated) == 1  # two namesakes met
                row[side] = (
                    held[side] if held and is_mirrored else seated.get(review.who(key), row[side])
                )
        if verdict.choice is not Choice.KEEP and not row.get("removed"):
            self._check_sides(row, verdict.incoming.game)
        return row

    def _check_sides(self, row: Record, place: int) -> None:
        white, black = (self._known.get(row[side], row[side]) for side in SIDES)
        if white == black != "NN":
            places = self._review.arrival.places
            source, line = places[place] if places else ("", None)
            raise InputError(
                Message(
                    "{white} and {black} play each other, so they cannot be one member.",
                    white=quote(row["white"]),
                    black=quote(row["black"]),
                ),
                source=source,
                line=line,
                advice=Message("Correct the row, or split the member."),
            )

    def _new_game(self, verdict: GameVerdict) -> Record:
        row = self._row(verdict)
        if verdict.held and verdict.kind is Kind.CHANGED:
            self._review.held_game(verdict.held)["kept"] = True
        return row if row["date"] else row | {"date": self._day, "dated": ASSUMED}

    def _settle_gone(self, game: Record, choice: Choice) -> None:
        if choice is Choice.TAKE:
            game["removed"] = games.WITH_ITS_ROW
            count_edit(game)
            self.unseated += (game[side] for side in SIDES)
            self.done[Done.GAME_REMOVED] += 1
        else:
            game["kept"] = True

    def _update(self, verdict: GameVerdict, file: str) -> Record:
        """Bring a held game into line with the row that is the same game."""
        assert verdict.held
        game = self._review.held_game(verdict.held)
        row, before = self._row(verdict, game), {name: game[name] for name in CORE}
        is_taken = verdict.choice is Choice.TAKE
        if is_taken:
            is_removal = row.get("removed") and not game.get("removed")
            self.done[Done.GAME_REMOVED if is_removal else Done.GAME_CHANGED] += 1
            self.unseated += (game[side] for side in SIDES)
        if self._review.arrival.backup:
            if is_taken:
                _replace(game, row, keeping=("uid", "file"))
            return game
        if file and game.get("file") not in (None, file):
            game["sources"] = True
        if not row["date"] or ("dated" in row and "dated" not in game):
            row["date"] = game["date"]
        elif is_taken or game.get("dated") == ASSUMED or ("dated" in game and "dated" not in row):
            put(game, "dated", row.get("dated"))
            game["date"] = row["date"]
        elif verdict.kind is Kind.SAME:
            row["date"] = game["date"]
        if is_taken:
            self._take(game, row, before)
        elif verdict.kind is Kind.CHANGED and file and not game.get("removed"):
            _remember(game, row)
        elif verdict.kind is Kind.SAME and file and "was" not in game:
            self._complete(game, row)
        if file:
            game.pop("kept", None)
        return game

    def _take(self, game: Record, row: Record, before: Record) -> None:
        """A new date alone does not undo a correction. Another source's old version is no news."""
        filed = as_filed(game | before)
        is_redated = "was" in game and filed["date"] != row["date"] and self._agree(filed, row)
        game.pop("removed", None)
        count_edit(game)
        if is_redated:
            _remember(game, row)
            return
        game |= {name: row[name] for name in CORE}
        _copy_details(game, row)
        _remember(game, before if game.get("sources") else game)

    def _complete(self, game: Record, row: Record) -> None:
        """Take what the row adds, such as a round or who had White."""
        if row.get("remark") == NO_COLOURS and game.get("remark") != NO_COLOURS:
            return
        if not self._agree(game, row):
            game |= {name: row[name] for name in CORE[1:]}
        _copy_details(game, row)

    def _agree(self, one: Record, other: Record) -> bool:
        """In the players and the result."""
        known = self._known
        return all(known.get(one[n], one[n]) == known.get(other[n], other[n]) for n in CORE[1:])


def _copy_details(game: Record, row: Record) -> None:
    """What only another source told of the game stays."""
    for name in DETAILS:
        is_theirs = name == "event" or (game.get("sources") and name != "remark")
        if name in row or not is_theirs:
            put(game, name, row.get(name))


def _remember(game: Record, version: Record) -> None:
    """Keep a version that does not stand, so that it is known when it comes again."""
    put(game, "was", {name: version[name] for name in CORE if version[name] != game[name]})


def _replace(game: Record, row: Record, keeping: Iterable[str]) -> None:
    kept = {name: game[name] for name in keeping if name in game}
    game.clear()
    game |= row | kept


def _follow_file(club: Club, rows: list[Record], file: str) -> None:
    """The file's games keep their places among the others, in the file's own order."""
    club.games.sort(key=lambda game: game["date"])
    ours = set(map(id, rows))
    ordered = iter(sorted(rows, key=lambda game: game["date"]))
    club.games = [next(ordered) if id(game) in ours else game for game in club.games]
    for game in rows:
        game["file"] = file
