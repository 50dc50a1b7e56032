"""PGN: what a game's tags mean."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache

from elocalc.model.change import Note
from elocalc.model.columns import BadRow
from elocalc.model.errors import InputError, on_line, quote
from elocalc.model.languages import meaning
from elocalc.model.languages.phrases import read_remark, read_title
from elocalc.model.message import Joined, Message
from elocalc.model.score import Score
from elocalc.model.tournament import Player
from elocalc.readers import dates, fields, results, time_control, years
from elocalc.readers.content import Content, NoGamesError
from elocalc.readers.formats.pgn_players import SIDE_TAGS, Sides
from elocalc.readers.formats.pgn_tags import ending, plies, read_tags
from elocalc.readers.formats.unpack import check_count
from elocalc.readers.games import GameRecord, Heading, round_number
from elocalc.readers.options import Options
from elocalc.readers.results import Outcome, is_not_fides, parse_game_result
from elocalc.readers.source import Source
from elocalc.readers.tables.notes import Findings
from elocalc.systems.registry import find_system

_GAME = ("Result", "Termination", "Round", "Date", "UTCDate", "UTCTime", "FEN", "Rated")  # as is
_PART = ("Section", "Stage")  # as is
_PLACE = ("Event", "BroadcastName", "Site", "Link")  # as is
_EVENT = ("Variant", "EventDate", "EventRounds", "EventCountry", "EventType")  # as is
_CLOCKS = ("TimeControl", "WhiteTimeControl", "BlackTimeControl")
_SIDES = tuple(side + tag for side in ("White", "Black") for tag in SIDE_TAGS)  # as is
CHANGES = ("WhiteRatingDiff", "BlackRatingDiff")
TAGS = (*_SIDES, *_GAME, *_PART, *CHANGES, *_PLACE, *_EVENT, *_CLOCKS)

_DOUBLE_FORFEIT = (Score.FORFEIT_LOSS, Score.FORFEIT_LOSS)
_CHANGE = re.compile(r"[-+]?[0-9]{1,3}")
_START = re.compile(r"([rnbqk]{8})/pppppppp/8/8/8/8/PPPPPPPP/[RNBQK]{8}\b")
_ODDS = re.compile(r"[rnbqk1-7]+/[p1-7]+/8/8/8/8/[P1-7]+/[RNBQK1-7]+ ")  # men missing at the start
_FLAG = re.compile(r"\btime\b", re.IGNORECASE)  # `Time forfeit` ends a game that was played
_LICHESS_GAME = re.compile(r"(?:https?://)?lichess\.org(?:/(?!broadcast|study)\S*)?", re.IGNORECASE)
_CHESS_COM_GAME = re.compile(
    r"chess\.com(?: iphone| android)?|\S*chess\.com/\S*game/\S+", re.IGNORECASE
)
_ONE_GAME_TITLE = re.compile(r"(?:Round|Game) \d+\S*: .+ - .+")
ENDS_WITH_ROUND = re.compile(r"[-,:|( ]+(?:round|rd|runde|ronda|ronde)\.? ?(\d{1,3})\)?$", re.I)
_PACE = re.compile(r"\((rapid|blitz)\)")
ORDINARY_CHESS = {"", "?", "-", "standard", "chess", "normal", "from position"}  # as is
_NOTES = {
    "incomplete_dates": Message(
        "These games have no full date: {items}. Where the month is known, its first day is used."
    ),
    "no_moves": Message(
        "These games have a result but no move by Black, so they count as "
        "forfeits and are not rated: {items}."
    ),
    "stated_forfeits": Message(
        "These games are marked as not played, so they are not rated: {items}."
    ),
    "set_positions": Message(
        "These games start from a set position, but count as ordinary chess: {items}."
    ),
}


def read_pgn(source: Source, options: Options) -> Content:
    games = read_tags(source, TAGS, encoding=options.encoding, lines=True)
    return read_tagged(source, games, options)


def read_tagged(
    source: Source, games: Iterable[tuple[tuple[str, ...], str, int]], options: Options
) -> Content:
    """From each game's values of `TAGS`, its move text and its line."""
    reader, bad_rows, count = _Reader(options.system), options.bad_rows, 0
    for count, (values, moves, line) in enumerate(games, 1):
        check_count(source, count)
        try:
            reader.read(values, moves, line)
        except InputError as error:
            if bad_rows is None:
                raise error.at(source.name, line) from None
            tags = {tag.lower(): value for tag, value in zip(TAGS, values, strict=True)}
            cells = {role: tags[role] for role in ("date", "round", "white", "black", "result")}
            bad_rows.append(BadRow(error.at(source.name, line), cells))
    if not count:
        raise NoGamesError(
            Message("It holds no games. Choose another file."), "file", source=source.name
        )
    if count > 1 and not (values[len(_SIDES)] or ending(moves)):
        message = Message("The file is cut short in this game. Mend it, or export the file again.")
        raise InputError(message, "file", source=source.name, line=line)
    return reader.finish()


class _Reader:
    """Games without moves wait for the end: they are forfeits only if others have moves."""

    def __init__(self, system: str) -> None:
        self._findings, self._system = Findings(), find_system(system or None)
        self._sides = Sides(system, self._findings)
        self._records: list[GameRecord] = []
        self._moveless: list[GameRecord] = []
        self._lines: dict[str, list[str]] = {code: [] for code in _NOTES}
        self._has_moves, self._event = False, ""

    def read(self, values: tuple[str, ...], moves: str, line: int) -> None:
        half = len(SIDE_TAGS)
        if not (values[0] or values[half]):
            message = Message(
                "This game has no White and Black tags. Add them, or delete the game."
            )
            raise InputError(message, "file")
        white = self._sides.read("White", values[:half])  # as is
        black = self._sides.read("Black", values[half : 2 * half])  # as is
        result, end, number, day, utc_day, time, position, rated, *rest = values[2 * half :]
        section, stage, white_change, black_change, name, broadcast, site, link, variant, *rest = (
            rest
        )
        outcome = self._outcome(result, ending(moves), line)
        self._event = event_name(broadcast or name, white.name, black.name, number, self._event)
        variant = self._variant(variant, position, line) if position else variant
        heading = _heading(self._event, site_of(site, link, (white, black)), variant, *rest)
        if self._system.speeds and (section or stage or number.strip("0123456789.-?")):
            said = read_title(number).over(read_title(stage)).over(read_title(section))
            heading = heading.told(said)  # a round such as `3 Armageddon`
        casual = heading.site_ratings == "Lichess" and self._event.lower().startswith("casual ")
        not_fides = is_not_fides(read_title(self._event), self._system)
        if casual or not_fides or (rated and _says_unrated(rated)):
            outcome = outcome if outcome[0].points is None else (Score.NOT_RATED, None)
        # A site's games are put in order by their time, which belongs to the UTC date.
        first, second = (utc_day, day) if heading.site_ratings else (day, utc_day)
        on = _full_date(first) or _full_date(second)
        if not on and day.strip("?. "):
            on = game_date(day)
            self._lines["incomplete_dates"].append(on_line(line))
            if not on and (year := years.past_year_in(day[:4])):
                heading = replace(heading, rough_day=year)
        if outcome[0].points is not None:
            dates.check_played(on)
        time = time if heading.site_ratings else ""
        record = GameRecord(line, heading, white, black, outcome, number, on, time)
        if heading.site_ratings:
            record.link = link or site
        if white_change or black_change:
            record.changes = _change(white_change), _change(black_change)
        self._records.append(record)
        played = plies(moves)
        self._has_moves = self._has_moves or played > 0
        if played < 2 and outcome[0].points is not None:
            if _says_unplayed(end) or _says_unplayed(moves):
                record.outcome = without_moves(outcome)
                self._lines["stated_forfeits"].append(on_line(line))
            else:
                self._moveless.append(record)
        elif end and not heading.site_ratings and outcome[0].points is not None:
            _check_ending(end)

    def finish(self) -> Content:
        notes = []
        if revised := self._sides.revised():
            for record in self._records:
                record.white = revised.get(record.white, record.white)
                record.black = revised.get(record.black, record.black)
        if self._has_moves:
            for record in self._moveless:
                record.outcome = without_moves(record.outcome)
                self._lines["no_moves"].append(on_line(record.line))
        elif self._moveless:
            text = Message(
                "The file has no moves, so a forfeit looks like a played game. Every "
                "plain result is rated. Write a forfeit's result as +/- or -/+."
            )
            notes.append(Note("forfeits_unseen", text, {"games": len(self._moveless)}))
        for control in dict.fromkeys(each.heading.time_control for each in self._records):
            if not time_control.is_understood(control):
                self._findings.add("unknown_time_controls", quote(control))
        dated = [each for each in self._records if each.on]
        strays = dates.stray_days([(each.heading.name, each.on) for each in dated if each.on])
        for at, error in strays.items():
            raise error.at("", dated[at].line)
        far = set(dates.far_days(Counter(each.on for each in self._records if each.on)))
        for each in self._records if far else ():
            if each.on in far:
                self._findings.add("far_dates", Joined(", ", [on_line(each.line), each.on]))
        for code, lines in self._lines.items():
            notes += Note.listing(code, _NOTES[code], lines)
        return Content(records=self._records, notes=notes + self._findings.notes())

    def _outcome(self, tag: str, closing: str, line: int) -> Outcome:
        outcome = game_outcome(tag, closing)
        if closing not in ("", "*", tag):
            closed = parse_game_result(closing)
            if outcome[0].points is not None and outcome != closed:
                raise InputError(
                    Message(
                        "The Result tag says {tag}, but the moves end with {closing}.",
                        tag=quote(tag),
                        closing=quote(closing),
                    ),
                    "result",
                    advice=Message("Correct one of them."),
                )
        if outcome == _DOUBLE_FORFEIT and "0" in tag:
            self._findings.add("double_forfeits", on_line(line))
        return outcome

    def _variant(self, tag: str, position: str, line: int) -> str:
        """Some programs tell Chess960 by its starting position alone."""
        start = _START.match(position)
        if tag.lower() not in ORDINARY_CHESS or (start and start[1] == "rnbqkbnr"):
            return tag
        if not start and _ODDS.match(position):
            return "Odds"  # as is
        if not start:
            self._lines["set_positions"].append(on_line(line))
        return "Chess960" if start else tag


def _check_ending(tag: str) -> None:
    """A game that both began is rated even if it was forfeited later, as for a ringing phone."""
    if read_remark(tag).verdict == "forfeit" and "forf" not in tag.lower():
        raise InputError(
            Message("This game has moves, but its Termination tag says {tag}.", tag=quote(tag)),
            "result",
            advice=Message("If it was played, delete that tag. If not, delete the moves."),
        )


def _says_unrated(tag: str) -> bool:
    return meaning("answers", tag) == "no" or read_remark(tag).verdict == "not_rated"


def _says_unplayed(remark: str) -> bool:
    """By a Termination tag, or by a comment in place of the moves: `{kampflos}`."""
    text = remark[:200].replace("{", " ").replace("}", " ")
    if not text.strip("01/2-*½ \n") or _FLAG.search(text):
        return False
    return results.without_forfeit(text)[1] or read_remark(text).verdict == "forfeit"


def game_outcome(tag: str, closing: str) -> Outcome:
    """The Result tag decides; where it gives none, the result that closes the move text does."""
    outcome = parse_game_result(tag)
    return parse_game_result(closing) if outcome[0] is Score.PENDING else outcome


def without_moves(outcome: Outcome) -> Outcome:
    """The outcome of a game in which Black made no move, in a file that records moves."""
    return results.forfeited(outcome[0]), outcome[1] and results.forfeited(outcome[1])


def event_name(tag: str, white: str, black: str, number: str, previous: str) -> str:
    """Broadcasts leave the tag out after the first game, or fill it with the game's own title."""
    name = fields.clean(tag)
    if not name:
        return previous
    own_title = _ONE_GAME_TITLE.fullmatch(name[:300]) or f"{white} - {black}" in name
    if name == "?" or own_title:
        return ""
    with_round = ENDS_WITH_ROUND.search(name, max(len(name) - 20, 1))
    own_round = with_round and int(with_round[1]) == round_number(number)
    return name[: with_round.start()] if with_round and own_round else name


def site_of(site: str, link: str, players: Iterable[Player]) -> str:
    """The site whose own ratings these are. Its broadcasts have real names and FIDE's ratings."""
    if any(player.id or "," in player.name for player in players):
        return ""
    if _LICHESS_GAME.fullmatch(site):
        return "Lichess"  # as is
    on_chess_com = _CHESS_COM_GAME.fullmatch(site[:200]) or _CHESS_COM_GAME.fullmatch(link[:200])
    return "Chess.com" if on_chess_com else ""


@lru_cache(maxsize=4096)
def _change(text: str) -> int | None:
    return int(text) if _CHANGE.fullmatch(text) else None


def _full_date(tag: str) -> date | None:
    found = set(dates.readings(tag).values())
    return found.pop() if len(found) == 1 else None


def game_date(tag: str) -> date | None:
    """`2019.06.??` is the first of its month; a year alone is no date."""
    return _full_date(f"{tag[:8]}01" if tag.endswith(".??") else tag)


@lru_cache(maxsize=256)
def _heading(
    name: str, site: str, variant: str, start: str, rounds: str, host: str, kind: str, *clocks: str
) -> Heading:
    control, white, black = (fields.clean(each.strip("?-")) for each in clocks)
    if white and black and white != black:
        control = f"White {white}, Black {black}"  # as is
    speed = meaning("speeds", variant).replace("standard", "")
    if speed or variant.lower() in ORDINARY_CHESS or meaning("variants", variant) == "standard":
        variant = ""
    if variant := fields.clean(variant):
        name = f"{name} ({variant})".strip()
    kind = kind.lower()
    if (pace := _PACE.search(kind)) and pace[1] not in name.lower():  # as in `k.o. (blitz)`
        name = f"{name} {pace[0]}".strip()
    return Heading(
        name,
        control or white or black,
        site,
        _full_date(start),
        round_number(rounds),
        fields.federation(host),
        True if "tourn" in kind else False if "swiss" in kind else None,
        variant,
        time_control.speed(f"{kind} {control}") or speed,
        friendly=read_title(kind).verdict == "friendly",  # `simul`
    )
