from elocalc.cli.build import build
from elocalc.cli.collecting import without_collecting
from elocalc.cli.data_dir import DATA_DIR
from elocalc.report.commands.event import REPORT

command = build(
    REPORT,
    {"file": "FILE..."},
    [
        "event examples/open.trf",
        "event examples/open.trf --player Lindqvist",
        "event examples/open.trf --players examples/players.csv --out report.xlsx",
        "event examples/open.trf --out round-5.html",
        "event examples/section.csv --system uschess --players examples/members.csv",
    ],
    details="FILE is a TRF, a PGN or a table of games. Without --system, the FIDE pool comes "
    "from its time control. --k holds for every player; --born, --games-played and --peak for "
    "the one chosen with --player. --out also takes .html, for a web page to publish.",
)
command.params.append(DATA_DIR)
assert command.callback
command.callback = without_collecting()(command.callback)
