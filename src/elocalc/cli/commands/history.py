import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from elocalc.cli.build import build
from elocalc.cli.collecting import without_collecting
from elocalc.report.commands.history import REPORT

_ROW = re.compile(r"([\d,./]+|unrated|bye|event):.*", re.IGNORECASE)

command = build(
    REPORT,
    {"file": "FILE..."},
    [
        "history games.pgn --player 'Ana Silva'",
        "history lichess.pgn --speed rapid --run 50",
        "history games.csv --rating 1820 --born 2009 --out history.xlsx",
        "history --rating 1820 1760:1:2025-02-06:white 1905:0.5:2025-03-20:black",
    ],
    details="Give a PGN export or a table with dates, or type the games in place of FILE, as "
    "OPPONENT:RESULT:DATE[:COLOUR].",
)
_ask = command.callback


@without_collecting()
def _with_typed_games(file: Sequence[str], **given: Any) -> None:
    assert _ask
    games = [word for word in file if _ROW.fullmatch(word) and not Path(word).exists()]
    _ask(file=tuple(word for word in file if word not in games), games=games, **given)


command.callback = _with_typed_games
