"""The steps that bring games in: a file, a typed evening or a backup, each through one review."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.sameness import Comparison, Kind, SeenGame
from elocalc.report.lists.ranking import whole
from elocalc.service.club import games, intake, names, rating, seen
from elocalc.service.club.arrival import Arrival
from elocalc.service.club.document import SIDES, Club
from elocalc.service.club.member_sheet import NO_COLUMN
from elocalc.service.club.reading import START, read_file
from elocalc.service.club.review import START_OF, STRANGERS, Review
from elocalc.service.club.upgrade import open_club
from elocalc.service.files import parse_sources
from elocalc.service.rate_list import READING
from elocalc.web.http import Request, Response
from elocalc.web.kit import review as kit_review
from elocalc.web.kit import steps
from elocalc.web.kit.intake import Intake
from elocalc.web.kit.keeper import posted, today_of
from elocalc.web.kit.pickers import systems_among
from elocalc.web.pages.club import words

Typed = Mapping[str, str]

_TEMPLATE = "club/review.html"
_MOST_PREVIEWED = 2_000  # games; a larger club takes too long to rate at each answer
_MOVERS = 3


@dataclass(frozen=True, kw_only=True)
class _Verdicts(kit_review.Review):
    """The kit's review, of the comparison that the club has made."""

    made: Comparison

    @cached_property
    def comparison(self) -> Comparison:
        return self.made

    def line(self, game: SeenGame) -> str:
        white, black = (each or "?" for each in (game.player, game.opponent))
        return words.game({"white": white, "black": black, "result": seen.result_of(game)})


def file(club: Club, typed: Typed, request: Request) -> Response:
    given = Intake.of(request, READING)
    source, *_ = parse_sources(given.request["file"], "file")
    is_new = not (club.members or club.settings.get(rating.SYSTEM.name))
    if is_new and (chosen := typed.get(rating.SYSTEM.name)):
        rating.adopt(club, chosen, {})
    try:
        arrival = read_file(club, source, given.request | {START: typed.get(START, "")})
    except InputError as error:
        return steps.dialog(request, _TEMPLATE, given=given, error=error, asked=None)
    # A federation's ratings may only be where the club's own Elo starts, so this is asked.
    asks = is_new and (chosen or systems_among(arrival.tables))
    shown = {"button": Message("Update the club"), "system": rating.SYSTEM if asks else None}
    return _reviewed(club, arrival, typed, request, given=given, **shown)


def evening(club: Club, typed: Typed, request: Request) -> Response:
    columns = {name: [v for n, v in request.fields if n == name] for name in (*SIDES, "result")}
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=False)]
    day, event = typed.get("date", ""), typed.get("event", "")
    arrival = Arrival.typed(games.typed_games(club, day, event, rows, today_of(request)))
    return _reviewed(club, arrival, typed, request, button=Message("Add the results"))


def backup(club: Club, typed: Typed, request: Request) -> Response:
    arrival = Arrival.of_backup(open_club(posted(request, "loaded")))
    labels = {"title": Message("Check what the backup brings"), "button": Message("Merge the two")}
    return _reviewed(club, arrival, typed, request, **labels)


def _reviewed(
    club: Club, arrival: Arrival, typed: Typed, request: Request, **shown: Any
) -> Response:
    """Typed results that raise no question go in at once."""
    review = Review(club, arrival, typed, today_of(request))
    if any(typed.get(kit_review.ALL + kind) for kind in Kind):
        answers = kit_review.Review(review.held, review.incoming, typed).answers
        review = Review(club, arrival, answers, review.today)
    if typed.get("action") == "apply" or (arrival.is_typed and review.is_plain):
        said = words.done(intake.apply(review))
        return steps.changed(club.to_data(), said)
    return steps.dialog(
        request,
        _TEMPLATE,
        asked=review,
        review=_Verdicts(review.held, review.incoming, typed, made=review.comparison),
        shifts=_shifts(review),
        notes=arrival.notes,
        tables=arrival.tables,
        words=words,
        names=names,
        start=START,
        start_of=START_OF,
        strangers=STRANGERS,
        no_column=NO_COLUMN,
        **shown,
    )


def _shifts(review: Review) -> list[kit_review.RatingShift]:
    """The ratings that the answers on show would move most. None while a question is open."""
    club = review.club
    if not club.members or max(len(club.games), len(review.arrival.games)) > _MOST_PREVIEWED:
        return []
    trial = club.copy()
    try:
        intake.apply(Review(trial, review.arrival, review.answers, review.today))
        before, after = rating.ratings(club), rating.ratings(trial)
    except InputError:
        return []
    moved = [name for name in after if name in before and whole(before[name]) != whole(after[name])]
    moved.sort(key=lambda name: -abs(after[name] - before[name]))
    return [kit_review.RatingShift(e, whole(before[e]), whole(after[e])) for e in moved[:_MOVERS]]
