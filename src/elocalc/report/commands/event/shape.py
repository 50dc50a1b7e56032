"""An event's report as JSON."""

from typing import NamedTuple

from elocalc.analysis.event.entries import K_SOURCES
from elocalc.analysis.event.results import PlayerResult
from elocalc.report.shape import NOTES, WORKING, Field, Shape


class _Listed(NamedTuple):
    player: PlayerResult
    details: bool


_PENDING = Shape(
    round=Field("integer?", get="game.round"),
    name=Field("string", "The opponent's.", "game.name"),
    opponent=Field("number?", get="game.opponent"),
    win=Field("number", "What this result would add to raw_change."),
    draw=Field("number"),
    loss=Field("number"),
)
_FIRST_RATING = Shape(
    rating=Field("integer?", "Null until FIDE would publish one."),
    calculated=Field("integer?", "What these games give, published or not."),
    missing=Field("string", "What it still takes; may be empty."),
)
_NORM = Shape(
    title=Field("string"),
    status=Field(
        "string",
        "achieved; unconfirmed, if it rests on what the file does not show; or open, before the "
        "last round.",
    ),
    achieved=Field("boolean"),
    performance=Field("integer?", "As the title regulations work it out."),
    needed_score=Field("number?", "From the last round; null once the games are played."),
    text=Field("string"),
)
_PLAYER = Shape(
    name=Field("string"),
    id=Field("string?", "The FIDE ID.", lambda player: player.id or None),
    title=Field("string?", get=lambda player: player.title or None),
    federation=Field("string?", get=lambda player: player.federation or None),
    team=Field("string?", get=lambda player: player.team or None),
    rating=Field("number?", "At the start; null for an unrated player."),
    rating_source=Field(
        "string?",
        "correction, players, file, list or seed.",
        lambda player: player.rating_source or None,
    ),
    k=Field("number?"),
    effective_k=Field("number?", "K after the limit on K × games."),
    k_source=Field(
        "string?", f"One of {', '.join(K_SOURCES)}.", lambda player: player.k_source or None
    ),
    k_assumed=Field("boolean", "A fact that was not given could change K."),
    rated_games=Field("integer", "For an unrated player, the games against rated opponents."),
    score=Field("number", "In the rated games."),
    expected=Field("number?"),
    raw_change=Field("number?", "Before rounding."),
    change=Field("number?", "As published."),
    last_round_change=Field(
        "number?",
        "The part of raw_change from the latest round played. Null without a rated game in it.",
    ),
    new_rating=Field("number?", "For an unrated player, the first rating if there is one."),
    performance=Field("integer?", "By FIDE's table, unless the system has its own."),
    first_rating=Field(_FIRST_RATING, "For an unrated player who met a rated one, under FIDE."),
    norms=Field(_NORM, "Made or still in reach, for titles above their own.", many=True),
    figures=Field(
        "number",
        "What only this system has, such as the new deviation.",
        lambda player: {each.name: each.value for each in player.figures},
        keyed=True,
    ),
    pending=Field(_PENDING, "The games still to play that will be rated.", many=True),
)
_GAME = Shape(
    round=Field("integer?", get="game.round"),
    name=Field("string", "The opponent's.", "game.name"),
    opponent=Field("number?", "Null for an unrated opponent."),
    colour=Field("string?", "The player's own.", lambda row: row.game.colour or None),
    date=Field("date?", get="game.on"),
    score=Field("number?", "Null unless it was played to a result."),
    rated=Field("boolean"),
    reason=Field("string?", "Why it is not rated.", lambda row: row.reason or None),
    difference=Field("number?", "Own minus opponent's rating, after any cap."),
    expected=Field("number?"),
    change=Field("number?"),
)
_LISTED = Shape(
    **_PLAYER.under("player"),
    games=Field(_GAME, "With details.", "player.games", many=True, wanted=lambda of: of.details),
)
_COUNTS = Shape(
    read=Field("integer", "Pairings of two players."),
    rated=Field("integer"),
    left_out=Field("integer", "The others, by reason.", keyed=True),
    byes=Field("integer", "Rounds without an opponent, which are not among those read."),
)
_DIFFERENCE = Shape(
    player=Field("string"),
    field=Field("string", "rating, id or title."),
    given=Field("string"),
    listed=Field("string"),
)
_SUMMARY = Shape(
    number=Field("integer", "Send it as event to choose this one."),
    name=Field("string"),
    date=Field("date?"),
    time_control=Field("string"),
    games=Field("integer"),
)
_REPORT = Shape(
    event=Field("string"),
    system=Field("string"),
    date=Field("date?", "The event's first day."),
    rules=Field("date?", "The first day of the edition in force then."),
    time_control=Field("string", "As the file writes it."),
    counts=Field(_COUNTS),
    differences=Field(_DIFFERENCE, "From the imported FIDE list.", many=True),
    events=Field(_SUMMARY, "All of the file's, where it holds several.", many=True),
    notes=NOTES,
)
SHAPE = Shape(
    **_REPORT.under("report"),
    players=Field(
        _LISTED,
        "In order of starting rating; only the one asked for.",
        lambda answer: [_Listed(each, answer.details) for each in answer.report.players],
        many=True,
    ),
    games=Field(
        _GAME,
        "Those of the player asked for; otherwise empty.",  # as is
        lambda answer: answer.report.players[0].games if answer.narrowed else (),
        many=True,
    ),
    working=WORKING._replace(
        help="That of the player asked for; otherwise empty.",  # as is
        get=lambda answer: answer.report.players[0].working if answer.narrowed else (),
    ),
)
