"""An event of invented players, and the files that an arbiter would save it as.

`event(...)` is a Tournament. `as_trf`, `as_pgn`, `as_csv` and `as_xlsx` give its bytes.
PGN has no birth years; it and the tables write a bye as a game against `BYE`.
"""

import csv
import io
import random
from datetime import date, timedelta

from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Player, Tournament

_SYLLABLES = ["bar", "cel", "dov", "fen", "gur", "hal", "jos", "kim", "lup", "mör", "nax", "pet"]
_SYLLABLES += ["quo", "ris", "sab", "tév", "vun", "wex", "yol", "zad"]
_GIVEN = ["Ada", "Boris", "Chen", "Dalia", "Emil", "Farah", "Goran", "Hana", "Ivo", "Jun", "Zoë"]
_FEDERATIONS = ["ESP", "FRA", "GER", "IND", "NOR", "POL", "USA"]
_TITLES = [(2500, "GM"), (2400, "IM"), (2300, "FM"), (0, "")]

_TRF_CODES = {
    Score.WIN: "1",
    Score.DRAW: "=",
    Score.LOSS: "0",
    Score.FORFEIT_WIN: "+",
    Score.FORFEIT_LOSS: "-",
    Score.PENDING: " ",
    Score.BYE: "U",
}
_POINTS = {"1": 1, "+": 1, "U": 1, "=": 0.5}
_RESULTS = {Score.WIN: "1-0", Score.DRAW: "1/2-1/2", Score.LOSS: "0-1", Score.PENDING: "*"}
_PGN_RESULTS = _RESULTS | {Score.FORFEIT_WIN: "1-0", Score.FORFEIT_LOSS: "0-1", Score.BYE: "1-0"}
_TABLE_RESULTS = _RESULTS | {Score.FORFEIT_WIN: "+/-", Score.FORFEIT_LOSS: "-/+", Score.BYE: "bye"}
_SHUFFLE = [("Nf3", "Nf6"), ("Ng1", "Ng8")]


def name(index):
    """A different name for each index, from 0."""
    digits, rest = [], index
    while rest or len(digits) < 3:
        rest, digit = divmod(rest, len(_SYLLABLES))
        digits.append(digit)
    surname = "".join(_SYLLABLES[digit] for digit in digits)
    return f"{surname.capitalize()}, {_GIVEN[index % len(_GIVEN)]}"


def event(
    players=21,
    rounds=5,
    *,
    seed=1,
    start=date(2026, 1, 10),
    days_apart=1,
    unrated=0.1,
    forfeits=0.04,
    pending=False,
    born=False,
):
    """Random pairings. An odd number of players gives a bye in each round.

    `unrated` and `forfeits` are shares. `pending` leaves the last round without results.
    `born` gives the players birth years, which only TRF keeps.
    """
    rng = random.Random(seed)
    field = tuple(_player(index, rng, unrated, born) for index in range(players))
    pairings = []
    for number in range(1, rounds + 1):
        day = start + timedelta((number - 1) * days_apart)
        order = rng.sample(range(players), players)
        for white, black in zip(order[::2], order[1::2], strict=False):
            result = _result(field[white], field[black], rng, forfeits)
            waiting = pending and number == rounds
            pairings.append(
                Pairing(white, black, Score.PENDING if waiting else result, number, day)
            )
        if players % 2:
            pairings.append(Pairing(order[-1], None, Score.BYE, number, day))
    end = start + timedelta((rounds - 1) * days_apart)
    return Tournament("Invented Open", field, tuple(pairings), start, end, "5400+30", 120, rounds)


def _player(index, rng, unrated, born):
    rating = None if rng.random() < unrated else round(rng.triangular(1400, 2700, 1800))
    title = next(title for floor, title in _TITLES if (rating or 0) >= floor)
    federation, year = rng.choice(_FEDERATIONS), rng.randint(1950, 2014)
    return Player(
        name(index), rating, str(90_000_001 + index), title, federation, year if born else None
    )


def _result(white, black, rng, forfeits):
    if rng.random() < forfeits:
        return rng.choice([Score.FORFEIT_WIN, Score.FORFEIT_LOSS])
    lead = (white.rating or 1500) - (black.rating or 1500)
    luck = 1 / (1 + 10 ** (-lead / 400)) - rng.random()
    return Score.DRAW if abs(luck) < 0.12 else Score.WIN if luck > 0 else Score.LOSS


def as_trf(event):
    """TRF16. Its start numbers stop at 9999; larger ones take the blank column before them."""
    cells = [["0000 - Z"] * event.rounds for _ in event.players]
    days = {}
    for game in event.pairings:
        days |= {game.round: game.on} if game.on else {}
        code = _TRF_CODES[game.result]
        if game.black is None:
            cells[game.white][game.round - 1] = f"0000 - {code}"
        else:
            reply = _TRF_CODES[game.black_result or game.result.opposite]
            cells[game.white][game.round - 1] = f"{game.black + 1} w {code}"
            cells[game.black][game.round - 1] = f"{game.white + 1} b {reply}"
    lines = [
        f"012 {event.name}",
        *(
            f"{code} {day:%Y/%m/%d}"
            for code, day in [("042", event.start), ("052", event.end)]
            if day
        ),
        f"062 {len(event.players)}",
        f"122 {event.time_control}",
        "132".ljust(89) + "".join(f"  {days[number]:%y/%m/%d}" for number in sorted(days)),
        f"XXR {event.rounds}",
    ]
    for number, (player, row) in enumerate(zip(event.players, cells, strict=True), 1):
        born = f"{player.born}/01/01" if player.born else ""
        points = sum(_POINTS.get(cell[-1], 0) for cell in row)
        lines.append(
            f"001{number:5} {player.sex:1}{player.title:>3} {player.name:33} "
            f"{player.rating or '':4} {player.federation:3} {player.id:>11} {born:10} "
            f"{points:4.1f}{number:5}" + "".join(f"{cell:>10}" for cell in row)
        )
    return "\r\n".join([*lines, ""]).encode()


def as_pgn(event, *, moves=4, annotated=False):
    """`moves` full moves in each played game; `annotated` adds a clock comment to every one."""
    clock = " { [%eval 0.17] [%clk 1:29:41] }" if annotated else ""
    played = " ".join(
        f"{number + 1}. {white}{clock} {f'{number + 1}... ' if annotated else ''}{black}{clock}"
        for number in range(moves)
        for white, black in [_SHUFFLE[number % 2]]
    )
    games = []
    for game in event.pairings:
        white, black = _sides(event, game)
        result = _PGN_RESULTS[game.result]
        tags = {
            "Event": event.name,
            "Site": "Nowhere",
            "Date": f"{game.on:%Y.%m.%d}",
            "Round": game.round,
            "White": white.name,
            "Black": black.name,
            "Result": result,
            "TimeControl": event.time_control,
        }
        for side, player in (("White", white), ("Black", black)):
            tags[f"{side}Elo"], tags[f"{side}FideId"] = player.rating, player.id
            tags[f"{side}Title"], tags[f"{side}Fed"] = player.title, player.federation
        head = "".join(f'[{tag} "{_escaped(value)}"]\n' for tag, value in tags.items() if value)
        body = f"{played} " if game.result.points is not None else ""
        games.append(f"{head}\n{body}{result}\n\n")
    return "".join(games).encode()


def _escaped(value):
    return str(value).replace("\\", "\\\\").replace('"', '\\"')


def _sides(event, game):
    black = Player("BYE") if game.black is None else event.players[game.black]
    return event.players[game.white], black


def rows(event):
    """A list of games, headings first."""
    details = ("rating", "id", "title", "federation")
    headings = ["event", "date", "round", "white", "black", "result", "time_control"]
    table = [headings + [f"{side}_{each}" for each in details for side in ("white", "black")]]
    for game in event.pairings:
        white, black = sides = _sides(event, game)
        row = [event.name, game.on, game.round, white.name, black.name]
        row += [_TABLE_RESULTS[game.result], event.time_control]
        table.append(row + [getattr(side, each) or "" for each in details for side in sides])
    return table


def as_csv(event):
    text = io.StringIO()
    csv.writer(text).writerows(rows(event))
    return text.getvalue().encode()


def as_xlsx(event):
    return workbook({"Games": rows(event)})


def workbook(sheets, hidden=()):
    """An XLSX file of named sheets, each a list of rows."""
    import xlsxwriter

    data = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_formulas": False}
    with xlsxwriter.Workbook(data, options) as book:
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            if title in hidden:
                sheet.hide()
            for number, row in enumerate(table):
                sheet.write_row(number, 0, row)
    return data.getvalue()


WRITERS = {"trf": as_trf, "pgn": as_pgn, "csv": as_csv, "xlsx": as_xlsx}
