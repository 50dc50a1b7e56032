from elocalc.cli.build import build
from elocalc.cli.data_dir import DATA_DIR
from elocalc.report.commands.period import REPORT

command = build(
    REPORT,
    {"rating": "RATING", "games": "OPPONENT:RESULT..."},
    [
        "period 1800 1750:1 1920:0.5 2010:0 --k 20",
        "period 2000 bye 1900:+ unrated:1 2100:draw '2050:?'",
        "period 2040 event:2025-10-31:2000 2000:1 event:2025-11-15 2100:0.5",
        "period 1800 event:2026-01-10 1800:1 event:2026-04-11 1830:1",
        "period 1850 --file open.trf --file league.pgn --player 'Ana Silva'",
    ],
    details="RESULT is 1, 0.5 or 0 (win, draw, loss), ? for a game to play, or + or - for a "
    "forfeit. event:DATE:RATING:K:LIST starts another event; each of its parts may be left out. "
    "Events that go on different lists are rated list by list, from RATING at the first.",
)
command.params.append(DATA_DIR)
