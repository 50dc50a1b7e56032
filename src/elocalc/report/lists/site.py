"""A list as a small website with no scripts: its files by name, made in memory."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from elocalc.lists.addresses import address
from elocalc.lists.result import MOVERS, ListGame, ListResult, Progress, RunDetails
from elocalc.model.message import Day, Joined, Message, ShortMonth
from elocalc.report.charts import to_svg
from elocalc.report.document import LineChart, Series
from elocalc.report.lists import ranking
from elocalc.report.lists.page import TITLE, templates
from elocalc.report.lists.ranking import Member, moved, whole
from elocalc.report.lists.tables import csv_bytes
from elocalc.report.text import safe
from elocalc.systems.exclusions import REASONS
from elocalc.systems.registry import SYSTEMS

FRONT = "index.html"
FILES = (FRONT, "results.html", "style.css", "ratings.csv")
FOLDERS = ("members", "sections")
MARK = b'<meta name="generator" content="elocalc">'  # on every page

_ON_THE_FRONT, _RECENT = 12, 200  # games, before their last day is made whole
_LONGEST_DAY = 30  # games that may be added for that
_BYE, _UNKNOWN, _VISITOR = Message("Bye"), Message("Unknown"), Message("Visitor")
_COLOURS = {True: Message("White"), False: Message("Black")}
_NOT_FOR_THEM = Message("not rated for this player")
_SCORES = {1.0: "1", 0.5: "½", 0.0: "0", None: "–"}


class _GameLine(NamedTuple):
    """A game on a member's page."""

    day: str
    event: Markup
    opponent: str
    rating: str
    colour: str
    score: str
    change: str
    remark: str


@dataclass(slots=True)
class _Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, score: float) -> None:
        self.wins += score == 1
        self.draws += score == 0.5
        self.losses += score == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> str:
        points, half = divmod(2 * self.wins + self.draws, 2)
        return f"{points or ''}½" if half else str(points)


def site_files(
    rated: ListResult, title: str = "", progress: Progress | None = None
) -> dict[str, bytes]:
    """Each file by its path from the site's folder. `rated` is the exact engine's, for a site."""
    assert rated.record
    site = _Site(rated, rated.record, safe(title) or TITLE)
    files = {
        "style.css": site.render("style.css"),
        "ratings.csv": csv_bytes(ranking.for_people(rated)),
        **dict(site.lists()),
    }
    for done, (person, member) in enumerate(site.members.items(), 1):
        files[f"members/{member.page}.html"] = site.member_page(person)
        if progress:
            progress(Message("Publishing"), done, len(site.members))
    return files


@cache
def _day(day: date) -> str:
    return Day(day)


class _Site:
    def __init__(self, rated: ListResult, record: RunDetails, title: str) -> None:
        self.record, self.title = record, title
        self.members = dict(zip(record.people, ranking.members(rated), strict=True))
        self.places = {each.page: place for place, each in ranking.ranked(self.members.values())}
        self.events = [safe(name) for name in record.events]
        self.escaped_events = [escape(name) for name in self.events]
        self.sections: dict[str, tuple[str, list[Member]]] = {}  # by address
        for member in self.members.values():
            for page, name in {address(name): name for name in member.sections}.items():
                self.sections.setdefault(page, (name, []))[1].append(member)
        ours = (game for game in record.games if not self._is_between_visitors(game))
        self.latest = sorted(ours, key=lambda game: game.day)[::-1]
        self.games: dict[int | None, list[ListGame]] = defaultdict(list)
        for game in self.latest:
            self.games[game.white.person].append(game)
            self.games[game.black.person].append(game)
        self.links = {
            person: Markup('<a href="{}.html">{}</a>').format(each.page, each.name)
            for person, each in self.members.items()
        }
        last = self.latest[0].day if self.latest and record.dated else None
        self.shared = {
            "club": title,
            "system": SYSTEMS[rated.system].label,
            "last": last and _day(last),
            "since": record.since and _day(record.since),
            "menu": sorted((name, page) for page, (name, _) in self.sections.items()),
            "day": _day,
        }

    def _is_between_visitors(self, game: ListGame) -> bool:
        people = {game.white.person, game.black.person} - {None}
        return bool(people) and not any(each in self.members for each in people)

    def _player(self, person: int | None) -> Member | str:
        """A member, or the word for somebody who has no page."""
        return _UNKNOWN if person is None else self.members.get(person, _VISITOR)

    def render(self, template: str, path: str = "", **values: Any) -> bytes:
        page = templates().get_template(f"lists/{template}")
        return page.render(self.shared, path=path, root="../" * ("/" in path), **values).encode()

    def lists(self) -> Iterator[tuple[str, bytes]]:
        """The front page, a page for each section, and the recent results."""
        games = [game for game in self.latest if game.result != "bye"]
        everyone = list(self.members.values())
        yield FRONT, self._list(FRONT, "", everyone, _whole_days(games, _ON_THE_FRONT))
        for page, (name, listed) in self.sections.items():
            path = f"sections/{page}.html"
            yield path, self._list(path, name, listed, [])
        path, evenings = "results.html", self._evenings(_whole_days(games, _RECENT))
        yield path, self.render(path, path, evenings=evenings)

    def _list(
        self, path: str, section: str, listed: Sequence[Member], games: Sequence[ListGame]
    ) -> bytes:
        movers = sorted(
            (each for each in listed if each.change and moved(each.change) != "0" and each.games),
            key=lambda each: -(each.change or 0),
        )
        return self.render(
            "list.html",
            path,
            section=section,
            members=listed,
            ranked=ranking.ranked(listed),
            gains=[each for each in movers[:MOVERS] if (each.change or 0) > 0],
            losses=[each for each in movers[::-1][:MOVERS] if (each.change or 0) < 0],
            evenings=self._evenings(games),
        )

    def _evenings(self, games: Sequence[ListGame]) -> list[tuple[str, list[Any]]]:
        """Games under their day and event, the latest day first."""

        def heading(game: ListGame) -> str:
            day = _day(game.day) if self.record.dated else ""
            return Joined(" · ", [day, self.events[game.report]])

        def line(game: ListGame) -> tuple[Any, ...]:
            white, black = self._player(game.white.person), self._player(game.black.person)
            result = game.result.replace("1/2", "½").replace("-", "–")
            return white, result, black, _remark(game)

        ordered = sorted(games, key=lambda g: (-g.day.toordinal(), g.report, g.line or 0))
        return [(name, [*map(line, group)]) for name, group in groupby(ordered, heading)]

    def member_page(self, person: int) -> bytes:
        member, total = self.members[person], _Tally()
        against: dict[int, _Tally] = defaultdict(_Tally)
        lines = []
        for game in self.games.get(person, ()):
            is_white = game.white.person == person
            own, other = (game.white, game.black) if is_white else (game.black, game.white)
            if own.score is not None:
                total.add(own.score)
                if other.person in self.members:
                    against[other.person].add(own.score)
            stranger = _BYE if game.result == "bye" else self._player(other.person)
            lines.append(
                _GameLine(
                    _day(game.day) if self.record.dated else "",
                    self.escaped_events[game.report],
                    self.links.get(other.person, stranger),  # type: ignore[arg-type]
                    "" if other.rating is None else whole(other.rating),
                    _COLOURS[is_white] if game.coloured and game.result != "bye" else "",
                    _SCORES[own.score],
                    moved(own.change, 1),
                    _remark(game)
                    or (_NOT_FOR_THEM if own.change is None and not game.reason else ""),
                )
            )
        order = sorted(against, key=lambda each: (-against[each].games, self.members[each].name))
        ratings = self.record.ratings.get(person, ())
        return self.render(
            "member.html",
            f"members/{member.page}.html",
            member=member,
            place=self.places.get(member.page),
            total=total,
            chart=Markup(to_svg(_chart(ratings, self.record.dated))) if len(ratings) > 1 else "",
            games=lines,
            opponents=[(self.links[each], against[each]) for each in order],
        )


def _whole_days(games: Sequence[ListGame], count: int) -> Sequence[ListGame]:
    """The first `count`, and the rest of the last one's day: a missing result looks lost."""
    more = games[count : count + _LONGEST_DAY]
    return [*games[:count], *(each for each in more if each.day == games[count - 1].day)]


def _remark(game: ListGame) -> str:
    return (
        "" if game.reason in ("", "bye") else REASONS.get(game.reason, (Message("not rated"),))[0]
    )


def _chart(ratings: Sequence[tuple[date, float]], dated: bool) -> LineChart:
    """By date, with each day's last rating; game by game where there is only a day or so."""
    rating = Message("Rating")
    by_day: Mapping[date, float] = dict(ratings[1:])
    if not dated or len(by_day) < 2:
        points = [(float(number), value) for number, (_, value) in enumerate(ratings)]
        ends = [(0.0, Message("Start")), (points[-1][0], Message("Now"))]
        return LineChart(rating, [Series(rating, points)], y_axis=rating, x_ticks=ends)
    start, first = ratings[0]
    days = [min(start.toordinal(), min(by_day).toordinal() - 1), *map(date.toordinal, by_day)]
    points = list(zip(map(float, days), [first, *by_day.values()], strict=True))
    months = [
        date(year, month, 1)
        for year in range(start.year, max(by_day).year + 1)
        for month in range(1, 13)
    ]
    ticks: list[tuple[float, str]] = [
        (float(d.toordinal()), ShortMonth(d)) for d in months if days[0] <= d.toordinal()
    ]
    if days[-1] - days[0] < 70:
        ticks = [(float(each.toordinal()), Day(each)) for each in by_day]
    return LineChart(rating, [Series(rating, points)], y_axis=rating, x_ticks=ticks)
