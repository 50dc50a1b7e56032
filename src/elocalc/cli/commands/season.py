from elocalc.cli.build import build
from elocalc.report.commands.season import REPORT

command = build(
    REPORT,
    {"file": "FILE"},
    [
        "season season.json",
        "season season.json --player Ada --date 2026-12-20",
        "season season.json --history fide --out season.xlsx",
    ],
    details="The file is the one that the page My season saves. It is only read.",
)
