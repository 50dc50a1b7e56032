"""The step that imports the games of several players at once, with one review for them all."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.service.player.group import FilePlayer, GroupFiles
from elocalc.service.player.updating import Update
from elocalc.service.season.document import Data, checked
from elocalc.service.season.fields import BORN_ASKED
from elocalc.web.http import Request, Response
from elocalc.web.kit import steps
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import as_data, today_of
from elocalc.web.kit.review import RatingShift, Review
from elocalc.web.pages.season import forms
from elocalc.web.pages.season.records import NEW_PLAYER, Records, alone, shifts, title_of

# Notes that suggest the games are someone else's, so that a review must not fold them away.
CAUTIONS = ("other_name", "rating_differs")
_TEMPLATE = "season/group_review.html"


@dataclass
class Member:
    """One chosen player of the file, and what the import would do for them."""

    found: FilePlayer
    place: int  # among the file's players
    owner: str  # a kept player's uid, or `NEW_PLAYER`
    record: dict[str, Any] = field(default_factory=dict)  # afterwards
    review: Review | None = None
    shifts: list[RatingShift] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    asks_birth_year: bool = False
    birth_year_fault: str = ""
    fault: str = ""

    @property
    def birth_year_field(self) -> str:
        return "_".join(["born", *self.found.key.split()])

    @property
    def is_doubtful(self) -> bool:
        if not self.review or any(note.code in CAUTIONS for note in self.notes):
            return True
        verdicts = self.review.comparison
        return not all(each.sure for each in verdicts.events) or not all(
            each.sure for each in verdicts.games
        )


def is_for_several(request: Request, records: Records) -> bool:
    """Whether an ordinary import's files hold the games of more than one kept player."""
    given = Intake.of(request, forms.OF_A_GROUP_FILE)
    if len(records.kept) < 2 or not given.sources or dict(request.fields).get("player"):
        return False
    try:
        return sum(bool(each.owner) for each in GroupFiles(given.request).players(records.kept)) > 1
    except InputError:
        return False  # the ordinary review says what is wrong


def respond(request: Request, document: Data) -> Response:
    typed, records = dict(request.fields), Records(document)
    given = Intake.of(request, forms.OF_A_GROUP_FILE)
    try:
        read = GroupFiles(given.request)
        if not (everyone := read.players(records.kept)):
            advice = Message("Choose a tournament's file, or import this one for one player.")
            raise InputError(Message("This file has no list of players."), advice=advice)
    except InputError as error:
        return steps.dialog(request, _TEMPLATE, given=given, error=error, everyone=(), members=())

    matched = {each.owner for each in everyone}
    unmatched = {uid: title_of(each) for uid, each in records.kept.items() if uid not in matched}
    members: list[Member] = []
    for place, found in enumerate(everyone):
        # Until the list has been shown, the players who are kept already are the chosen ones.
        if f"take-{found.key}" in typed if "listed" in typed else found.owner:
            owner = typed.get(f"owner-{found.key}", "")
            is_free = owner in unmatched and all(each.owner != owner for each in members)
            member = Member(found, place, found.owner or (owner if is_free else NEW_PLAYER))
            _work_out(member, read, records, typed, today_of(request))
            members.append(member)

    is_sound = not any(each.fault or each.birth_year_fault for each in members)
    if typed.get("action") == "apply" and members and is_sound:
        return _applied(records, members)
    return steps.dialog(
        request,
        _TEMPLATE,
        given=given,
        everyone=everyone,
        members=members,
        owners={NEW_PLAYER: Message("A new player"), **unmatched},
        born=forms.BORN,
        labelled=replace,
        tables=[table for reading in read.readings for table in reading.tables],
        button=Message("Save these games"),
    )


def _work_out(
    member: Member, read: GroupFiles, records: Records, typed: Mapping[str, str], today: date
) -> None:
    before = records.kept.get(member.owner, {})
    try:
        update = Update(before, read.games_of(member.found, today))
        prefix = f"p{member.place}-{member.owner}-"
        member.review = Review(update.held, update.incoming, typed, update.names, prefix)
        member.record = update.player(member.review.comparison)
        checked(alone(member.record))
    except InputError as error:
        member.fault = error.page_message
        return
    member.asks_birth_year = not (member.record.get("born") or before.get(BORN_ASKED))
    if member.asks_birth_year:
        _take_birth_year(member, typed.get(member.birth_year_field, "").strip())
    member.notes = update.notes
    member.shifts = list(shifts(before, member.record, today))


def _take_birth_year(member: Member, year: str) -> None:
    try:
        member.record |= {"born": forms.BORN.parse(year, "born")} if year else {BORN_ASKED: True}
    except InputError as error:
        member.birth_year_fault = error.page_message


def _applied(records: Records, members: list[Member]) -> Response:
    uids = [records.put(each.record) for each in members]
    said = Message(
        "The games of {count} player are saved.",
        "The games of {count} players are saved.",
        count=len(uids),
    )
    view = "group" if len(records.kept) > 1 else "games"
    return as_data(
        {"document": checked(records.document), "said": said, "record": uids[0], "view": view}
    )
