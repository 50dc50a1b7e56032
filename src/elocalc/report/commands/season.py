"""A season: each rating as published, live and on the next list; its events, lists and goals."""

from collections.abc import Iterator

from elocalc.analysis.norms.leading import in_short
from elocalc.analysis.season.checks import ListCheck
from elocalc.analysis.season.ratings import SeasonRating
from elocalc.analysis.season.titles import TitleProgress
from elocalc.model.change import Note
from elocalc.model.message import IsoDay, Joined, Message, Numeral
from elocalc.model.numbers import Number, fixed, signed
from elocalc.report.commands import Report, history
from elocalc.report.commands.norm import TITLE_NORM, VERDICTS
from elocalc.report.document import (
    Block,
    Cell,
    Checklist,
    Column,
    Document,
    Facts,
    Paragraph,
    Stat,
    Table,
    figure,
    gain,
    tone_of,
)
from elocalc.report.group import group_table
from elocalc.report.results import CHECKS, LABELS
from elocalc.report.shape import NOTES, Field, Shape
from elocalc.service.history import HistoryAnswer
from elocalc.service.season import SEASON, Season
from elocalc.systems.registry import SYSTEMS

_AGREES = {True: Message("agrees"), False: Message("differs"), None: ""}
_LIST = Field("string", "The month in which it is in force, as 2026-10.")


def _place(place: int) -> Field:
    return Field("integer?", get=lambda ratings: ratings[place])


_GAME = Shape(
    index=Field("integer", "Among its event's games, from 0."),
    opponent=Field("number?", "Null for an unrated opponent.", "game.opponent"),
    score=Field("number?", "Null unless it was played to a result.", "game.result.points"),
    expected=Field("number?"),
    change=Field("number?"),
    reason=Field("string?", "Why it does not count: a note's code.", lambda g: g.reason or None),
    win=Field("number?", "For a game still to play: what that result would add."),
    draw=Field("number?"),
    loss=Field("number?"),
    first_ratings=Field(
        Shape(win=_place(0), draw=_place(1), loss=_place(2)),
        "For an unrated player's game to play: the first rating that each result gives, if any.",
        lambda game: game.first_ratings or None,
    ),
)
_EVENT = Shape(
    index=Field("integer", "Among the player's events, from 0."),
    name=Field("string"),
    date=Field("date"),
    list=Field("string", "That it goes on; the last, for one that is rated month by month."),
    rating=Field("number?", "At its start."),
    k=Field("number?"),
    rated_games=Field("integer"),
    score=Field("number"),
    change=Field("number?", "Unrounded. Null while the player is unrated."),
    performance=Field("integer?", "By FIDE's table, unless the system has its own."),
    norm=Field(
        Shape(title=Field("string"), **TITLE_NORM.fields),
        "The nearest above the player's title. Null if the event could hold none.",
    ),
    games=Field(_GAME, many=True),
)
_CHECK = Shape(
    list=_LIST,
    rated_games=Field("integer"),
    computed=Field("number?", "Null where the player is unrated."),
    published=Field("number?"),
    agrees=Field("boolean?", "Null until a figure is published."),
    summary=Field("string", "Of a difference."),
    causes=Field(Shape(code=Field("string"), text=Field("string")), "Possible ones.", many=True),
)
_RATING = Shape(
    system=Field("string"),
    published=Field("number?", "The latest."),
    published_list=Field("string?"),
    rating=Field("number?", "On the list in force, published or computed."),
    live=Field("number?", "Unrounded, with every game so far, unfinished events included."),
    next_list=_LIST,
    new_rating=Field("number?", "The next list's, from the events that go on it."),
    k=Field("number?", "Today's, where it is known before the games."),
    k_assumed=Field("boolean"),
    index=Field("integer?", "Today's, where a rating has one, as the 44 in a DWZ of 1887-44."),
    estimate=Field("boolean", "The computed figures may differ from the official ones."),
    due=Field(
        Shape(
            list=_LIST,
            computed=Field("number?"),
            imported=Field("integer?", "On the imported FIDE list of that month."),
            imported_k=Field("integer?"),
        ),
        "The list in force, if games went on it or before it and its figure is not given.",
    ),
    first_rating=Field(
        Shape(
            rated_games=Field("integer"),
            games_needed=Field("integer", "More."),
            calculated=Field("integer?", "What the games so far give."),
            summary=Field("string"),
        ),
        "While the player is unrated by FIDE.",
    ),
    target=Field(
        Shape(
            rating=Field("number"),
            reached=Field("boolean"),
            points=Field("number?", "Still to gain."),
            games=Field("integer?", "One way there: so many games against equals,"),
            score=Field("number?", "with this score."),
            probability=Field("number?"),
            summary=Field("string"),
        )
    ),
    lists=Field(_CHECK, "Those after the first that have games or a published figure.", many=True),
    events=Field(_EVENT, "Those with games since the first list.", many=True),
)
_NORM = Shape(
    name=Field("string"),
    date=Field("date?"),
    event=Field("integer?", "Its index; null for a norm that was entered as such."),
    status=Field("string", "achieved, unconfirmed or open. Only the first counts."),
    games=Field("integer", "That it is credited with."),
    summary=Field("string"),
)
_TITLE = Shape(
    title=Field("string"),
    held=Field("boolean"),
    in_sight=Field("boolean", "Open to the player, and near by the rating or by a norm."),
    rating=Field("integer", "That it needs."),
    peak=Field("integer?", "The highest known, in the middle of an event too."),
    rating_reached=Field("boolean"),
    norm_games=Field("integer", "That the norms so far cover."),
    needed_games=Field("integer", "In all: 27, or 0 for a title without norms."),
    games_to_go=Field("integer"),
    norms=Field(_NORM, many=True),
    checks=CHECKS,
    summary=Field("string"),
)


def history_answer(season: Season) -> HistoryAnswer:
    """For the report of `history`, from a season that was asked for one."""
    assert season.history
    assert season.history_month
    return HistoryAnswer(season.history, SYSTEMS[season.history.system], season.history_month)


_PLAYER = Shape(
    player=Field("string"),
    date=Field("date", "Today."),
    ratings=Field(_RATING, many=True),
    titles=Field(_TITLE, "FIDE's, if the season has standard games, ratings or norms.", many=True),
    history=Field(history.SHAPE, "On request.", history_answer, wanted=lambda s: bool(s.history)),
    notes=NOTES,
)
SHAPE = Shape(
    **_PLAYER.fields,
    players=Field(
        _PLAYER, "With `all`: every player's answer.", many=True, wanted=lambda s: bool(s.players)
    ),
)


def document(season: Season) -> Document:
    if season.players:
        return _everyone(season)
    first, *others = season.ratings or [None]
    blocks: list[Block] = [Facts(each.label, stats(each)) for each in others if each]
    for each in season.ratings:
        blocks += _rating_blocks(each)
    blocks += title_blocks(season.titles)
    notes = season.notes
    if season.history:
        blocks += history.document(history_answer(season)).blocks
        notes += tuple(note for note in season.history.notes if note.code == "chance_test")
    title = Message("Season of {name}", name=season.player) if season.player else Message("Season")
    lead = "" if first else Message("The season has no rating and no event yet.")
    headline = stats(first) if first else []
    return Document(
        Joined(", ", [title, first and first.label]),
        headline,
        blocks,
        notes,
        sheet=_games_table(season),
        lead=lead,
    )


def _everyone(season: Season) -> Document:
    table = group_table(season.players)
    notes = [
        Note(note.code, Joined(": ", [each.player, note.text]), note.data)
        for each in season.players
        for note in each.notes
        if note not in season.notes
    ]
    return Document(Message("Season"), [], [table], (*notes, *season.notes), sheet=table)


def stats(rating: SeasonRating) -> list[Stat]:
    """Published, live and next."""
    live, moved = rating.live, rating.moved
    if rating.online:
        gone = Message("{change} from {rating}", change=signed(moved), rating=_shown(rating.rating))
        return [Stat(Message("Rating"), _shown(live), gone if moved else "", tone_of(moved))]
    since = Message("{change} since the last list", change=signed(moved)) if moved else ""
    published = _shown(rating.published) if rating.published_list else Message("not given")
    return [
        Stat(Message("Published"), published, rating.published_list or ""),
        Stat(Message("Live"), _shown(live), since, tone_of(moved)),
        Stat(Message("Next list"), _shown(rating.new_rating), rating.next_list),
        *[Stat(Message("Index"), str(rating.index))] * bool(rating.index),
    ]


def _shown(rating: Number | None) -> str:
    return Message("unrated") if rating is None else fixed(rating)


def _rating_blocks(rating: SeasonRating) -> Iterator[Block]:
    def heading(text: str) -> str:
        return Joined(", ", [text, rating.label])

    if rating.first_rating:
        yield Paragraph(heading(Message("First rating")), rating.first_rating.summary)
    if due := rating.due:
        said = [
            Message(
                "The list of {list} is out, and should say {rating}.",
                list=due.list,
                rating=_shown(due.computed),
            )
        ]
        if due.imported is not None:
            said.append(Message("The imported one says {rating}.", rating=due.imported))
        said.append(Message("Add the published rating to the season."))
        yield Paragraph(heading(Message("To check")), Joined(" ", said))
    for event in rating.events:
        if event.norm and event.norm.need:
            yield Paragraph(event.name or IsoDay(event.date), in_short(event.norm))
    to_play = [
        [
            Cell(event.name),
            figure(each.game.opponent),
            *(gain(w, 2) for w in (each.win, each.draw, each.loss)),
        ]
        for event in rating.events
        for each in event.games
        if each.win is not None
    ]
    if to_play:
        columns = _columns(
            Message("Event"),
            numeric=(Message("Opponent"), Message("Win"), Message("Draw"), Message("Loss")),
        )
        yield Table(heading(Message("Still to play")), columns, to_play)
    deciding = [
        [
            Cell(event.name),
            figure(each.game.opponent),
            *(Cell(_shown(r)) for r in each.first_ratings),
        ]
        for event in rating.events
        for each in event.games
        if each.first_ratings
    ]
    if deciding:
        columns = _columns(
            Message("Event"),
            numeric=(Message("Opponent"), Message("Win"), Message("Draw"), Message("Loss")),
        )
        yield Table(heading(Message("First rating after the next game")), columns, deciding)
    if rating.events:
        columns = _columns(
            Message("Event"),
            Message("Date"),
            Message("List"),
            numeric=(
                Message("Rating"),
                "K",
                Message("Games"),
                Message("Score"),
                Message("Performance"),
                Message("Change"),
            ),
        )
        rows = [
            [
                *map(Cell, (each.name, IsoDay(each.date), each.list)),
                *map(figure, (each.rating, each.k, each.rated_games, each.score, each.performance)),
                gain(each.change, 2),
            ]
            for each in sorted(rating.events, key=lambda each: each.date)
        ]
        yield Table(heading(Message("Events")), columns, rows)
    if rating.lists:
        columns = [
            *_columns(
                Message("List"),
                numeric=(Message("Games"), Message("Calculated"), Message("Published")),
            ),
            *_columns(Message("Check")),
        ]
        yield Table(heading(Message("Lists")), columns, [_list_row(each) for each in rating.lists])
    for each in rating.lists:
        if each.summary:
            text = Joined(" ", [each.summary, *(cause.text for cause in each.causes)])
            yield Paragraph(heading(Message("Why {list} differs", list=each.list)), text)
    if rating.target:
        yield Paragraph(
            heading(Message("Target {rating}", rating=fixed(rating.target.rating))),
            rating.target.summary,
        )


def _list_row(check: ListCheck) -> list[Cell]:
    computed = Cell(Message("unrated")) if check.computed is None else figure(check.computed)
    figures = figure(check.rated_games), computed, figure(check.published)
    return [Cell(check.list), *figures, Cell(_AGREES[check.agrees])]


def title_blocks(titles: tuple[TitleProgress, ...]) -> Iterator[Block]:
    near = [each for each in titles if each.in_sight]
    if near:
        columns = [
            *_columns(
                Message("Title"),
                numeric=(Message("Rating"), Message("Highest"), Message("Norm games")),
            ),
            *_columns(Message("What is left")),
        ]
        rows = [
            [
                Cell(each.title),
                *map(figure, (each.rating, each.peak)),
                Cell(
                    Numeral(f"{each.norm_games} / {each.needed_games}") if each.needed_games else ""
                ),
                Cell(each.summary),
            ]
            for each in near
        ]
        yield Table(Message("Titles"), columns, rows)
    for each in near:
        if each.norms:
            columns = _columns(
                Message("Event"), Message("Date"), Message("Status"), numeric=(Message("Games"),)
            )
            rows = [
                [
                    *map(Cell, (norm.name, str(norm.date or ""), VERDICTS[norm.status][0])),
                    figure(norm.games or None),
                ]
                for norm in each.norms
            ]
            yield Table(Message("{title} norms", title=each.title), columns, rows)
        if each.norm_games:
            yield Checklist(Message("What the {title} title needs", title=each.title), each.checks)


def _games_table(season: Season) -> Table:
    texts = (
        Message("Date"),
        Message("Event"),
        Message("System"),
        Message("List"),
        Message("Opponent"),
        Message("Colour"),
        Message("Result"),
    )
    figures = (
        Message("Opponent rating"),
        Message("Own rating"),
        "K",
        Message("Expected"),
        Message("Change"),
    )
    rows = [
        [
            *map(Cell, (IsoDay(each.on), event.name, rating.system, each.list, each.game.name)),
            *map(Cell, (each.game.colour, each.game.result.label)),
            *map(figure, (each.game.opponent, event.rating, event.k, each.expected, each.change)),
            Cell(LABELS.get(each.reason, "")),
        ]
        for rating in season.ratings
        for event in rating.events
        for each in event.games
    ]
    rows.sort(key=lambda row: row[0].text)
    return Table(
        Message("Games"), [*_columns(*texts, numeric=figures), *_columns(Message("Left out"))], rows
    )


def _columns(*texts: str, numeric: tuple[str, ...] = ()) -> list[Column]:
    return [*(Column(each, numeric=False) for each in texts), *map(Column, numeric)]


REPORT = Report(SEASON, SHAPE, document)
