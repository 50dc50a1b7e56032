"""FIDE's Tournament Report File: TRF16, TRF26 and the dialects of pairing programs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.languages import names_variant
from elocalc.model.message import Message, listed
from elocalc.model.numbers import Number
from elocalc.model.tournament import Player, Tournament
from elocalc.readers import dates, fields, ratings, time_control
from elocalc.readers.content import Content
from elocalc.readers.formats.text import read_text
from elocalc.readers.formats.trf_players import national_rating, read_seat
from elocalc.readers.formats.unpack import check_count
from elocalc.readers.games import Heading, round_number
from elocalc.readers.options import Options
from elocalc.readers.rounds import Seat, pair_up
from elocalc.readers.source import Source
from elocalc.readers.tables.notes import Findings
from elocalc.systems.ratings import Ratings
from elocalc.systems.registry import find_system

_KEPT = {"012", "022", "032", "042", "052", "062", "092", "122", "132", "142", "192", "222", "XXR"}
_TEAM_COLUMNS = {"013": (slice(4, 36), slice(36, None)), "310": (slice(8, 40), slice(72, None))}
_UNFILLED = "moves/time"  # what Swiss-Manager leaves where no time control is entered
_SWISS = re.compile("swiss|dutch|schweiz|sui[zçs]|suí|svizz|zwits|szwajc|швейц")
_ROUND_ROBIN = re.compile(
    "robin|berger|all.play.all|rundenturnier|toutes.rondes|todos contra|all.italiana|kołow|кругов"
)
_MAX_LINE = 20_000
_LONGEST_EVENT = timedelta(400)
_POSTPONEMENT = timedelta(60)


@dataclass
class _Report:
    """One tournament's records."""

    seats: list[Seat] = field(default_factory=list)
    teams: dict[int, str] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=lambda: defaultdict(str))
    lines: dict[str, int] = field(default_factory=dict)
    national: dict[int, Number | None] = field(default_factory=dict)  # by start number
    findings: Findings = field(default_factory=Findings)


def read_trf(source: Source, options: Options) -> Content:
    wanted = find_system(options.system or None).ratings
    reports = _reports(source, options.encoding, wanted)
    return Content(tournaments=[_tournament(report, wanted) for report in reports])


def _reports(source: Source, encoding: str | None, wanted: Ratings) -> Iterator[_Report]:
    """More than one where several files have been joined."""
    report, rounds = _Report(), 0
    for line, raw in enumerate(read_text(source, encoding).split("\n"), 1):
        text = raw[:_MAX_LINE].lstrip(" \t\ufeff")
        code = text[:3].upper() if text[3:4].isspace() or text[:3] == "001" else ""
        if code and code in ("001", wanted.trf_record):
            try:
                if code == "001":
                    report.seats.append(read_seat(text, line, report.findings))
                    rounds += len(report.seats[-1].entries)
                else:
                    report.national.update([national_rating(text)])
            except InputError as error:
                raise error.at(source.name, line) from None
            check_count(source, rounds // 2)
        elif code in _TEAM_COLUMNS:
            name, members = (text[columns] for columns in _TEAM_COLUMNS[code])
            numbers = map(int, re.findall(r"[0-9]{1,5}", members))
            report.teams |= dict.fromkeys(numbers, fields.clean(name))
        elif code in _KEPT:
            if code == "012" and report.seats and code in report.lines:
                yield report
                report = _Report()
            report.records[code] = text if code == "132" else fields.clean(text[4:])
            report.lines[code] = line
    yield report


def _tournament(report: _Report, wanted: Ratings) -> Tournament:
    records = report.records
    start, end, notes = _span(report)
    days = _round_days(records["132"], start, end)
    if days is None:
        text = Message(
            "The round dates on line {line} do not fit the event's dates, so they are ignored.",
            line=report.lines["132"],
        )
        notes.append(Note("round_dates_ignored", text))
        days = {}
    pairings, pairing_notes = pair_up(report.seats, days)
    if not pairings:
        cause = (
            Message("It holds no rounds yet.")
            if report.seats
            else Message("It holds no players. Their lines start with 001.")
        )
        raise InputError(
            cause, "file", advice=Message("Export all of it again once a round is paired.")
        )
    titles = {seat.title for seat in report.seats}
    # In small letters, a woman's `mf` is Papi's even where no other title shows it.
    women = all(seat.player.sex == "f" for seat in report.seats if seat.title == "mf")
    papi = ratings.are_papi_titles(titles | ({"gf"} if women and "mf" in titles else set()))
    rated = [seat.player for seat in report.seats if seat.player.rating]
    is_fides = any(report.national.values()) or ratings.are_fides(rated, wanted)
    players = tuple(
        replace(
            _with_own_rating(seat, report, wanted, is_fides),
            title=fields.title(ratings.from_papi(seat.title)) if papi else seat.player.title,
            team=report.teams.get(seat.number, ""),
        )
        for seat in report.seats
    )
    control = records["122"] or records["222"]
    if not (time_control.is_understood(control) or records["222"] or _UNFILLED in control):
        report.findings.add("unknown_time_controls", quote(control))
    notes += [*pairing_notes, *_player_notes(players, records["062"]), *report.findings.notes()]
    coded = time_control.minutes(records["222"], in_seconds=True)
    kind = f"{records['092']} {records['192']}".lower()
    swiss = False if _SWISS.search(kind) else None
    lichess = records["032"].lower() == "lichess" or "lichess.org/swiss" in records["022"].lower()
    start = start or min(days.values(), default=None)
    if any(each.result.points is not None for each in pairings):
        try:
            dates.check_played(start)
        except InputError as error:
            raise error.at("", report.lines.get("042")) from None
    heading = Heading(
        records["012"],
        control,
        "Lichess" if lichess else "",  # as is
        start,
        round_number(records["142"] or records["XXR"]),
        fields.federation(records["032"].partition(" ")[0]),
        True if _ROUND_ROBIN.search(kind) else swiss,
        records["092"] if names_variant(records["092"]) else "",
        time_control.speed(control) or time_control.speed(kind).replace("standard", ""),
        unequal_clocks=time_control.is_unequal(records["222"]),
    )
    event = heading.tournament(
        players=players,
        pairings=pairings,
        end=end or max(days.values(), default=None),
        teams=bool(report.teams) or "team" in kind,
        notes=tuple(notes),
    )
    minutes = coded or time_control.minutes(records["122"]) or event.minutes
    return replace(event, minutes=minutes)


def _with_own_rating(seat: Seat, report: _Report, wanted: Ratings, is_fides: bool) -> Player:
    if own := report.national.get(seat.number):
        return replace(seat.player, rating=own)
    if not (wanted.trf_record and seat.player.rating):
        return seat.player
    return ratings.as_unmarked(seat.player, wanted, report.findings, is_fides=is_fides)


def _span(report: _Report) -> tuple[date | None, date | None, list[Note]]:
    """The first and last day. Where the order is open, round 1's date or the shorter event wins."""
    written, line = report.records["042"], report.lines.get("042")
    starts, ends = dates.readings(written), dates.readings(report.records["052"])
    if not starts:
        text = Message(
            "The start date on line {line}, {value}, is not a date, so it is ignored.",
            line=line,
            value=quote(written),
        )
        return None, None, [Note("unreadable_date", text)] if written else []
    spans: list[tuple[date, date | None]] = [
        (start, end)
        for length, start, end in sorted(
            (
                (ends[order] - start, start, ends[order])
                for order, start in starts.items()
                if order in ends
            ),
            key=lambda span: span[0],
        )
        if timedelta(0) <= length <= _LONGEST_EVENT
    ] or [(start, None) for start in starts.values()]
    first_round = dates.readings(report.records["132"][90:100]).get("ymd")
    spans = [span for span in spans if span[0] == first_round] or spans
    start, end = spans[0]
    others = [other for other, _ in spans if other != start]
    return (
        start,
        end,
        [dates.assumed_order_note(written, start, other, line) for other in others[:1]],
    )


def _round_days(record: str, start: date | None, end: date | None) -> dict[int, date] | None:
    """Each round's date, under the order that puts them within the event; None if none does."""
    found = list(re.finditer(r"[0-9]+[./-][0-9]+[./-][0-9]+", record))
    in_columns = bool(found) and found[0].start() >= 85
    orders = ("ymd", "dmy", "mdy", "ydm")
    rounds = {
        round((day.start() - 81) / 10) if in_columns else number: dates.readings(day[0], orders)
        for number, day in enumerate(found, 1)
        if day[0].strip("0./-")
    }
    first = start - timedelta(1) if start else date.min
    last = end + _POSTPONEMENT if end else start + _LONGEST_EVENT if start else date.max
    for order in orders:
        if all(order in day and first <= day[order] <= last for day in rounds.values()):
            return {number: day[order] for number, day in rounds.items()}
    return None


def _player_notes(players: tuple[Player, ...], stated: str) -> list[Note]:
    names = defaultdict(list)
    for player in players:
        names[player.id].append(player.name)
    shared = [listed(group[:3]) for key, group in names.items() if key and len(group) > 1]
    notes = Note.listing("shared_id", Message("These players have the same ID: {items}."), shared)
    count = round_number(stated.partition(" ")[0]) or 0
    if count > len(players):
        text = Message(
            "The file says that it has {count} player, but it lists {found}.",
            "The file says that it has {count} players, but it lists {found}.",
            count=count,
            found=len(players),
        )
        notes.append(Note("players_missing", text))
    return notes
