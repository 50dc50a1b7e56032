"""A file or an evening's results on its way into a club: the review, and then the change."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from elocalc.model.errors import InputError, quote
from elocalc.model.values import parse_date
from elocalc.service.club import games, members, names, rating
from elocalc.service.club.compare import (
    BOTH,
    CHANGED,
    CLUB,
    FILE,
    GONE,
    KNOWN,
    NEW,
    OVERRULED,
    REMOVED,
    SAME,
    Comparison,
    Difference,
    compare,
    lend_dates,
)
from elocalc.service.club.document import CORE, DETAILS, SIDES, Club, Record, new_uids, put
from elocalc.service.club.dropped import Dropped
from elocalc.service.club.pairing import as_filed

DETAIL = "detail"  # the kind of a member's fact that a table of members changes


class NewDetail(NamedTuple):
    member: Record
    fact: str
    value: str
    usual: str
    kind: str = DETAIL

    @property
    def key(self) -> str:
        return f"{DETAIL}:{self.member['uid']}:{self.fact}"


@dataclass(frozen=True)
class Review:
    """`answers` has a name's by its field, and a difference's by its key or else by its kind."""

    club: Club
    dropped: Dropped
    answers: Mapping[str, str]
    new_names: list[names.NewName]
    meant: Mapping[str, str]
    comparison: Comparison
    undated: int  # new games that take the day of `answers`

    def choice(self, each: Difference | NewDetail) -> str:
        chosen = self.answers.get(each.key) or self.answers.get(each.kind)
        return chosen if chosen in (FILE, CLUB, BOTH) else each.usual

    def of_kind(self, kind: str) -> list[Difference]:
        return [each for each in self.comparison.differences if each.kind == kind]

    @cached_property
    def asked(self) -> list[names.NewName]:
        """Without the names that stand only in rows which the club has set aside."""
        used = {
            self.dropped.games[each.row][side]
            for each in self.comparison.differences
            if each.row is not None and self.choice(each) != CLUB
            for side in SIDES
        }
        used |= self.dropped.listed.keys()
        return [each for each in self.new_names if each.name in used]

    @cached_property
    def details(self) -> list[NewDetail]:
        return list(_details(self))

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to ask."""
        kinds = {each.kind for each in self.comparison.differences}
        return not (self.asked or self.details or self.undated or kinds - {SAME, NEW})


def review(club: Club, dropped: Dropped, answers: Mapping[str, str], today: date) -> Review:
    dropped = replace(dropped, games=[dict(game) for game in dropped.games])
    new_names = names.new_names(club, dropped, answers)
    meant = names.meanings(club, new_names)
    if not all(game["date"] for game in dropped.games):
        lend_dates(club, dropped, meant)
    undated = [game for game in dropped.games if not game["date"]]
    day = undated and games.parse_day(club, answers.get("date", str(today)), today)
    for game in undated:
        game["date"] = day
    comparison = compare(club, dropped, meant)
    return Review(club, dropped, answers, new_names, meant, comparison, len(undated))


def _details(review: Review) -> Iterator[NewDetail]:
    """Beside its games, a workbook may list today's ratings, which are no start for those games."""
    by_name = {each["name"]: each for each in review.club.members}
    has_sections = any("section" in facts for facts in review.dropped.listed.values())
    for name, facts in review.dropped.listed.items():
        member = by_name.get(review.meant.get(name, name))
        if not member:
            continue
        filed = member.get("filed", {})
        if has_sections and member.get("section") and "section" in filed:
            facts = {"section": "", **facts}  # its cell may have been cleared
        for fact, value in facts.items():
            if value not in (member.get(fact), filed.get(fact)):
                lasting = fact in ("section", "id", "born") or not review.dropped.games
                if lasting or fact not in filed or fact == "rating":
                    yield NewDetail(member, fact, value, FILE if lasting else CLUB)


def apply(review: Review) -> Counter[str]:
    """Change the review's club. Returns how many of each kind changed it."""
    club, dropped = review.club, review.dropped
    if name := next((each.name for each in review.asked if not each.member), ""):
        raise InputError(f"Say who {quote(name)} is.", names.ANSWER + name)
    done = Counter({DETAIL: sum(review.choice(each) == FILE for each in review.details)})
    done["member"] = _add_members(review)
    file = _file(review)
    taken: list[Record] = []  # in the file's order
    added: list[Record] = []
    left: list[str] = []
    for each in review.comparison.differences:
        choice, game = review.choice(each), each.game
        if each.row is None:
            assert game
            done[GONE] += choice == FILE
            left += [game[side] for side in SIDES]
            if choice == FILE:
                game["removed"] = games.WITH_ITS_ROW
            elif not review.comparison.older:
                game["kept"] = True
            continue
        row = dropped.games[each.row]
        if game is None or choice == BOTH:
            if game and game.get("file") == file:
                game["kept"] = True
            added.append(game := dict(row))
        elif file:
            left += [game[side] for side in SIDES] * (each.kind != SAME)
            done[CHANGED] += _update(game, row, each.kind, choice, review.meant)
        if not game.get("removed"):
            _check_sides(review, game, each.row)
        taken.append(game)
    for game, uid in zip(added, list(new_uids(added, club.games)), strict=True):
        game["uid"] = uid
    club.games += added
    club.tidy()
    if file:
        _follow_file(club, taken, file)
    members.drop_idle(club, left)
    rating.check(club)
    for fault in games.day_faults(club, (parse_date(g["date"]) for g in club.counted[:1])).values():
        raise InputError(f"The club's first game: {fault}")
    return +done + Counter({NEW: len(added)})


def _add_members(review: Review) -> int:
    club, dropped, before = review.club, review.dropped, len(review.club.members)
    for detail in review.details:
        if review.choice(detail) == FILE:
            put(detail.member, detail.fact, detail.value)
    by_name = {each["name"]: each for each in club.members}
    for each in review.asked:
        if (name := review.meant[each.name]) not in by_name:
            by_name[name] = club.add_member(name)
        members.add_alias(by_name[name], each.name)
    new = {id(each) for each in club.members[before:]}
    for name, facts in (*dropped.listed.items(), *dropped.people.items()):
        member = by_name.get(review.meant.get(name, name), {})
        if id(member) in new and "rating" in facts.keys() - member.keys():
            put(member, rating.AT_FIRST_GAME, bool(dropped.games))
        for fact, value in facts.items():
            if id(member) in new or (fact == "id" and name not in dropped.listed):
                member.setdefault(fact, value)
        if facts is dropped.listed.get(name):
            put(member, "filed", facts)
    return len(club.members) - before


def _file(review: Review) -> str:
    """The uid that the file's games will bear; nothing for typed ones."""
    club, dropped, versions = review.club, review.dropped, review.comparison.versions
    if not (dropped.name and dropped.games):
        return ""
    uid = versions[0] if versions else next(new_uids(dropped.games[:1], club.files))[:8]
    held = next((each for each in club.files if each["uid"] == uid), None)
    if held is None:
        club.files.append(held := {"uid": uid})
    held |= {"name": dropped.name, "layout": dropped.layout}
    for game in club.games if versions[1:] else ():
        if game.get("file") in versions:
            game["file"] = uid
    return uid


def proposed(game: Record, row: Record, kind: str, meant: Mapping[str, str]) -> dict[str, str]:
    """The game as the row would have it. A new date alone does not undo a correction."""
    filed = as_filed(game)
    same = all(meant.get(filed[n], filed[n]) == meant.get(row[n], row[n]) for n in CORE[1:])
    source = game if same and kind == CHANGED else row
    return {name: source[name] for name in CORE} | {"date": row["date"]}


def _update(game: Record, row: Record, kind: str, choice: str, meant: Mapping[str, str]) -> bool:
    """Whether the game is now another for the list."""
    game.pop("kept", None)
    taken = choice == FILE and kind in (CHANGED, OVERRULED, REMOVED)
    if taken:
        game |= proposed(game, row, kind, meant)
        game.pop("removed", None)
    if kind not in (SAME, KNOWN) and (taken or kind == CHANGED):
        put(game, "was", {name: row[name] for name in CORE if row[name] != game[name]})
    for name in DETAILS if choice == FILE and "was" not in game else ():
        if name in row or name != "event":
            put(game, name, row.get(name))
    return taken


def _check_sides(review: Review, game: Record, row: int) -> None:
    white, black = (review.meant.get(game[side], game[side]) for side in SIDES)
    if white == black != "NN":
        source, line = review.dropped.places[row] if review.dropped.name else ("", None)
        raise InputError(
            f"{quote(game['white'])} and {quote(game['black'])} play each other, "
            "so they cannot be one member. Correct the row, or split the member.",
            source=source,
            line=line,
        )


def _follow_file(club: Club, taken: list[Record], file: str) -> None:
    """The file's games keep their places among the others, in the file's own order."""
    ours = set(map(id, taken))
    ordered = iter(sorted(taken, key=lambda game: game["date"]))
    club.games = [next(ordered) if id(game) in ours else game for game in club.games]
    for game in taken:
        game["file"] = file
