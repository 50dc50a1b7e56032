from elocalc.cli.build import build
from elocalc.report.commands.initial import REPORT

command = build(
    REPORT,
    {"games": "OPPONENT:RESULT..."},
    [
        "initial 1710:0.5 1580:1 1845:0 1620:1 1765:0.5",
        "initial event:2025-09-06 1600:0 1650:0.5 event:2026-01-10 1580:1 1700:0 1540:1",
        "initial --file autumn.trf --file winter.pgn --player 'Ana Silva'",
    ],
    details="event:DATE starts another event. Give them all, as those before the first score "
    "are left out.",
)
