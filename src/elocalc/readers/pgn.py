"""PGN: what a game's tags mean."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers import dates, fields
from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.games import Heading, Record, round_number
from elocalc.readers.pgn_tags import ending, plies, read_tags
from elocalc.readers.results import Outcome, parse_game_result
from elocalc.readers.source import Source
from elocalc.readers.unpack import check_count

_SIDE = ("", "Elo", "FideId", "Title", "Fed", "Country", "Team")
_GAME = ("Result", "Round", "Date", "UTCDate", "UTCTime", "Event", "BroadcastName", "Site", "Link")
_EVENT = ("TimeControl", "Variant", "EventDate", "EventRounds", "EventCountry", "EventType")
_TAGS = (*(side + tag for side in ("White", "Black") for tag in _SIDE), *_GAME, *_EVENT)

_UNPLAYED: dict[Outcome, Outcome] = {
    (Score.WIN, None): (Score.FORFEIT_WIN, None),
    (Score.LOSS, None): (Score.FORFEIT_LOSS, None),
    (Score.DRAW, None): (Score.NOT_RATED, None),
    (Score.LOSS, Score.LOSS): (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS),
}
_LICHESS_GAME = re.compile(r"(?:https?://)?lichess\.org(?:/(?!broadcast|study)\S*)?", re.IGNORECASE)
_CHESS_COM_GAME = re.compile(
    r"chess\.com(?: iphone| android)?|\S*chess\.com/\S*game/\S+", re.IGNORECASE
)
_ONE_GAME_TITLE = re.compile(r"(?:Round|Game) \d+\S*: .+ - .+")
_ENDS_WITH_ROUND = re.compile(r"[-,:|( ]+(?:round|rd|runde|ronda|ronde)\.? ?(\d{1,3})\)?$", re.I)
_PACE = re.compile(r"\((rapid|blitz)\)")
ORDINARY_CHESS = {"", "?", "standard", "chess", "normal", "from position"}


def read_pgn(source: Source, encoding: str | None = None) -> Content:
    records: list[Record] = []
    unplayed: list[Record] = []
    contradicted, undated = [], []
    has_moves, event = False, ""
    for values, moves, line in read_tags(source, _TAGS, encoding=encoding, lines=True):
        white_tags, black_tags = values[: len(_SIDE)], values[len(_SIDE) : 2 * len(_SIDE)]
        result, number, day, utc_day, time, name, broadcast, site, link, *rest = values[
            2 * len(_SIDE) :
        ]
        if not (white_tags[0] or black_tags[0]):
            message = "This game has no White and Black tags. Add them, or delete the game."
            raise InputError(message, "file", source=source.name, line=line)
        closing = ending(moves)
        try:
            white, black = _player("White", *white_tags), _player("Black", *black_tags)
            outcome = game_outcome(result, closing)
        except InputError as error:
            raise error.at(source.name, line) from None
        if closing not in ("", "*") and parse_game_result(closing) != _as_played(outcome):
            contradicted.append(f"line {line}")
        event = event_name(broadcast or name, white.name, black.name, number, event)
        heading = _heading(event, site_of(site, link, (white, black)), *rest)
        casual = heading.site_ratings == "Lichess" and event.lower().startswith("casual ")
        if casual and outcome in _UNPLAYED:
            outcome = Score.NOT_RATED, None
        # A site's games are put in order by their time, which belongs to the UTC date.
        first, second = (utc_day, day) if heading.site_ratings else (day, utc_day)
        on = _full_date(first) or _full_date(second) or game_date(day)
        if day.strip("?. ") and not _full_date(day) and not _full_date(utc_day):
            undated.append(f"line {line}")
        records.append(
            Record(
                line,
                heading,
                white,
                black,
                outcome,
                number,
                on,
                time if heading.site_ratings else "",
            )
        )
        check_count(source, len(records), "games")
        played = plies(moves)
        has_moves = has_moves or played > 0
        if played < 2 and outcome in _UNPLAYED:
            unplayed.append(records[-1])
    if not records:
        raise NoGamesError("It holds no games. Choose another file.", "file", source=source.name)
    if len(records) > 1 and not (result or closing):
        message = "The file is cut short in this game. Mend it, or export the file again."
        raise InputError(message, "file", source=source.name, line=line)
    notes = _date_and_result_notes(contradicted, undated)
    if has_moves:
        for record in unplayed:
            record.outcome = without_moves(record.outcome)
        notes += fields.listing(
            "no_moves",
            "A result with no move by Black is taken as a forfeit, and is not rated: {}.",
            [f"line {record.line}" for record in unplayed],
        )
    return Content(records=records, notes=notes)


def game_outcome(tag: str, closing: str) -> Outcome:
    """The Result tag decides; where it gives none, the result that closes the move text does."""
    outcome = parse_game_result(tag)
    return parse_game_result(closing) if outcome[0] is Score.PENDING else outcome


def without_moves(outcome: Outcome) -> Outcome:
    """The outcome of a game in which Black made no move, in a file that records moves."""
    return _UNPLAYED.get(outcome, outcome)


def _as_played(outcome: Outcome) -> Outcome:
    return next((played for played, other in _UNPLAYED.items() if other == outcome), outcome)


def event_name(tag: str, white: str, black: str, number: str, previous: str) -> str:
    """Broadcasts leave the tag out after the first game, or fill it with the game's own title."""
    name = fields.clean(tag)
    if not name:
        return previous
    own_title = _ONE_GAME_TITLE.fullmatch(name[:300]) or f"{white} - {black}" in name
    if name == "?" or own_title:
        return ""
    with_round = _ENDS_WITH_ROUND.search(name, max(len(name) - 20, 1))
    own_round = with_round and int(with_round[1]) == round_number(number)
    return name[: with_round.start()] if with_round and own_round else name


def site_of(site: str, link: str, players: Iterable[Player]) -> str:
    """The site whose own ratings these are. Its broadcasts have real names and FIDE's ratings."""
    if any(player.id or "," in player.name for player in players):
        return ""
    if _LICHESS_GAME.fullmatch(site):
        return "Lichess"
    on_chess_com = _CHESS_COM_GAME.fullmatch(site[:200]) or _CHESS_COM_GAME.fullmatch(link[:200])
    return "Chess.com" if on_chess_com else ""


@lru_cache(maxsize=4096)
def _full_date(tag: str) -> date | None:
    found = set(dates.readings(tag).values())
    return found.pop() if len(found) == 1 else None


def game_date(tag: str) -> date | None:
    """`2019.06.??` is the first of its month; a year alone is no date."""
    return _full_date(f"{tag[:8]}01" if tag.endswith(".??") else tag)


@lru_cache(maxsize=4096)
def _player(
    side: str, name: str, elo: str, fide_id: str, title: str, fed: str, country: str, team: str
) -> Player:
    return Player(
        fields.clean(name),
        fields.rating(elo, f"{side}Elo"),
        fields.player_id(fide_id),
        fields.title(title),
        fields.federation(fed or country),
        team=fields.clean(team.strip("?")),
    )


@lru_cache(maxsize=256)
def _heading(
    name: str, site: str, control: str, variant: str, start: str, rounds: str, host: str, kind: str
) -> Heading:
    variant = "" if variant.lower() in ORDINARY_CHESS else fields.clean(variant)
    if variant:
        name = f"{name} ({variant})".strip()
    kind = kind.lower()
    if (pace := _PACE.search(kind)) and pace[1] not in name.lower():  # as in `k.o. (blitz)`
        name = f"{name} {pace[0]}".strip()
    return Heading(
        name,
        fields.clean(control.strip("?-")),
        site,
        _full_date(start),
        round_number(rounds),
        fields.federation(host),
        True if "tourn" in kind else False if "swiss" in kind else None,
        variant,
        pace[1] if pace else "",
    )


def _date_and_result_notes(contradicted: list[str], undated: list[str]) -> list[Note]:
    return fields.listing(
        "results_disagree",
        "The Result tag differs from the result after the moves, and the tag is used: {}.",
        contradicted,
    ) + fields.listing(
        "incomplete_dates",
        "These games have no full date. With a month, its first day is taken: {}.",
        undated,
    )
