"""One run on the exact engine: a reading and a starting list in, the new list out."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from elocalc.engine.field import PlayerField
from elocalc.lists import notes
from elocalc.lists.audit import audit as audit_table
from elocalc.lists.faults import Faults
from elocalc.lists.late import marks_of, refuse_counted, with_marks
from elocalc.lists.ledger import Ledger, add_errors
from elocalc.lists.new_list import NewList, movers
from elocalc.lists.plan import LAST, MEMBERS_ONLY, RunOptions
from elocalc.lists.reading import StartingList
from elocalc.lists.reports import Prepared, prepare
from elocalc.lists.result import GameErrors, ListResult, Progress, Rows, RunDetails
from elocalc.lists.standings import read_standings
from elocalc.lists.totals import Remark, RunTotals
from elocalc.model import limits, periods
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.identity import LookAlikes
from elocalc.model.languages import meaning
from elocalc.model.message import Message
from elocalc.model.standing import Standing
from elocalc.model.tournament import Person, Reading

_STEP = 500  # games between two reports of progress
MOST_COMPARED = 50_000  # names; among more, nearly every one has a look-alike
VISITOR = "visitor"  # a column of the starting list
TOLD_ANYWAY = ("near_duplicate_names", "identity_in_doubt")


class Start(NamedTuple):
    """Everyone before the first game."""

    field: PlayerField
    people: dict[int, Person]
    standings: dict[int, Standing]
    notes: list[Note]


def run(
    plan: RunOptions,
    reading: Reading,
    listed: StartingList,
    faults: Faults,
    *,
    late: Collection[str] = (),
    apart: Collection[str] = (),
    history: bool = False,
    audit: bool = False,
    site: bool = False,
    progress: Progress | None = None,
) -> ListResult:
    """`reading` is identified against `listed`. `apart` names those known to be no look-alike."""
    refuse_counted(marks := marks_of(reading, late), listed)
    prepared = prepare(reading, listed, plan, late, faults)
    field, people, start, list_notes = starting_field(plan, reading, listed, prepared)
    since = _since(plan, listed, prepared)
    visitors = _visitors(people, listed) if plan.members_only else set()
    ledger = Ledger(plan, prepared, since, history=history, games=audit or site)
    total, told = sum(len(each.tournament.pairings) for each in prepared.reports), 0
    errors = GameErrors() if plan.compare else None
    for period in field.rate(prepared.reports):
        ledger.add(period)
        if errors:
            add_errors(errors, period)
        if progress and ledger.count >= min(told + _STEP, total):
            progress(Message("Rating", context="work under way"), told := ledger.count, total)
    for number, pairing in prepared.ahead:
        ledger.add_unplayed(number, pairing)

    timeless = not prepared.dated and plan.period in (periods.GAME, periods.EVENT)
    new = NewList(
        plan=plan,
        listed=listed,
        people=people,
        start=start,
        end=field.standings(),
        ledger=ledger,
        as_of=listed.as_of if timeless else field.as_of,
        since=since,
        visitors=visitors,
    )
    players, order = new.players(pages=site)
    players = with_marks(players, order, marks)
    joined = [
        people[each] for each in sorted(people) if each >= len(listed.rows) and each not in visitors
    ]
    said = [
        *listed.notes,
        *list_notes,
        *(note for note in reading.notes if note.code not in TOLD_ANYWAY),
        *prepared.notes,
        *notes.visitors([people[each].name for each in sorted(visitors)]),
        *_totals(new, len(field.started)).notes(plan),
    ]
    bad_rows = faults.table()
    events = [each.tournament.name.strip("?") for each in prepared.reports]
    ratings = {person: account.ratings for person, account in ledger.accounts.items()}
    return ListResult(
        system=plan.system.name,
        period=plan.period,
        engine="exact",
        as_of=new.as_of,
        players=players,
        history=new.history() if history else None,
        bad_rows=bad_rows,
        newcomers=Rows(
            {"player": str, "id": str},
            [(None if each.name == each.id else each.name, each.id or None) for each in joined],
        ),
        gains=movers(players, 1),
        losses=movers(players, -1),
        games_read=ledger.count + bad_rows.height,
        games_rated=ledger.count - ledger.left_out.total(),
        left_out=dict(ledger.left_out),
        near_duplicates=list(look_alikes(people, len(listed.rows), apart, reading)),
        prediction=ledger.prediction,
        notes=tuple(dict.fromkeys(said)),
        others=new.others,
        errors=errors,
        record=RunDetails(order, events, ledger.games, ratings, prepared.dated, since),
        audit=audit_table(new, prepared.reports) if audit else None,
    )


def starting_field(
    plan: RunOptions, reading: Reading, listed: StartingList, prepared: Prepared
) -> Start:
    """The players of the list and of the games, ready to be rated under this plan."""
    start, said = read_standings(listed, plan)
    people = _people(reading, listed, prepared)
    start |= _newcomers(people, len(listed.rows), prepared, plan)
    field = PlayerField(
        plan.system,
        start,
        plan.settings,
        period=plan.period,
        newcomer=plan.newcomer,
        unrated=(number for number, row in enumerate(listed.rows) if row.unrated),
        figures_only=True,
    )
    return Start(field, people, start, said)


def _visitors(people: Collection[int], listed: StartingList) -> set[int]:
    """Those whom the starting list lacks, or marks as visitors."""
    if not (rows := listed.rows):
        raise InputError(
            Message("There is no list that says who the members are."),
            MEMBERS_ONLY.name,
            advice=Message("Give one with --players."),
            page_advice=Message("Add the members first."),
        )
    return {
        person
        for person in people
        if person >= len(rows) or meaning("answers", rows[person].inputs.get(VISITOR, "")) == "yes"
    }


def _people(reading: Reading, listed: StartingList, prepared: Prepared) -> dict[int, Person]:
    """The list's rows, and whoever else has a pairing that is no bad row."""
    people = {at: Person(row.name, row.id) for at, row in enumerate(listed.rows)}
    seats = {(at, index) for at, g in prepared.ahead for index in (g.white, g.black)}
    for at, report in enumerate(prepared.reports):
        paired = {index for g in report.tournament.pairings for index in (g.white, g.black)}
        seats |= {(at, index) for index in paired}
    for at, index in seats:
        player = None if index is None else prepared.reports[at].tournament.players[index]
        if player and player.person is not None and not player.unknown:
            people[player.person] = reading.people[player.person]
    return dict(sorted(people.items()))


def _newcomers(
    people: Collection[int], listed: int, prepared: Prepared, plan: RunOptions
) -> dict[int, Standing]:
    """Blank, for the engine to fill from their first games. One who has none takes the file's."""
    blank = Standing(own=plan.starting)
    standings = {person: blank for person in people if person >= listed}
    playing = {
        report.tournament.players[index].person
        for report in prepared.reports
        for index in {at for game in report.tournament.pairings for at in (game.white, game.black)}
        if index is not None
    }
    for report in reversed(prepared.reports):
        for player in report.tournament.players:
            if player.person in standings and player.person not in playing and player.rating:
                own = {"index": player.index} if player.index else {}
                standings[player.person] = Standing(player.rating, own={**plan.starting, **own})
    return standings


def _since(plan: RunOptions, listed: StartingList, prepared: Prepared) -> date | None:
    if not isinstance(plan.since, date):
        return prepared.last_day if plan.since == LAST and prepared.dated else None
    if not prepared.dated and prepared.last_day:
        advice = Message("Give them dates, or leave this out.")
        raise InputError(Message("The games have no dates."), "since", advice=advice)
    if listed.as_of and plan.since < listed.as_of:
        raise InputError(
            Message(
                "The starting list is from {start}, so the ratings of {day} are not known.",
                start=listed.as_of,
                day=plan.since,
            ),
            "since",
            advice=Message("Give a later day, or start from an earlier list."),
        )
    return plan.since


def look_alikes(
    people: Mapping[int, Person], listed: int, apart: Collection[str], reading: Reading
) -> Iterator[tuple[str, str]]:
    """Each newcomer's name beside those before it that may be the same person's."""
    online = all(each.site_ratings for each in reading.tournaments)
    alone = not listed and len(reading.tournaments) == 1 and reading.tournaments[0].starting_list
    if online or alone or len(people) in (listed, 0) or len(people) > MOST_COMPARED:
        return
    if all(each.id for each in people.values()):
        return
    known = LookAlikes()
    ids: dict[str, str] = {}
    for number, each in people.items():
        if number >= listed and each.name not in apart:
            fits = [name for name in known.of(each.name) if not (each.id and ids[name])]
            yield from ((each.name, name) for name in fits[:3])
        if each.name not in apart:
            known.add(each.name)
            ids[each.name] = each.id


def _totals(new: NewList, started: int) -> RunTotals:
    ledger, system = new.ledger, new.plan.system
    accounts = ledger.accounts
    starts = [accounts[each].start if each in accounts else new.end[each] for each in new.people]
    rated = [each for each in starts if each.rating is not None]
    ratings = [each.rating for each in new.end.values() if each.rating is not None]
    first_day = new.listed.as_of or ledger.first_day
    differing = sorted({person for _, person in ledger.differing})
    remarks = []
    for said in ledger.said.values():
        person, first = next(iter(said.items()))
        alike = all(each.text == first.text for each in said.values())
        remarks.append(Remark(first, new.name(person), len(said), alike))
    return RunTotals(
        players=len(new.people),
        nobody_rated=bool(accounts) and not (rated or ratings),
        started=started,
        lacking={
            name: sum(name not in each.facts for each in rated)
            for name in system.lists.usual_values
        },
        remarks=remarks,
        compressed=bool(
            system.lists.raised_on
            and first_day
            and new.as_of
            and first_day < system.lists.raised_on <= new.as_of
        ),
        passed=system.lists.rest_notes(first_day, new.as_of) if first_day and new.as_of else (),
        spans_months=ledger.spans_months,
        differing=[new.name(person) for person in differing],
        first_ratings=[(new.name(p), rating) for p, rating in sorted(ledger.first_ratings.items())],
        pooling=sum(bool(each.pooled) for each in new.end.values()),
        off_the_scale=sum(not limits.MIN_RATING <= each <= limits.MAX_RATING for each in ratings),
        left_out=ledger.left_out,
    )
