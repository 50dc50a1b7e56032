from elocalc.cli.build import build
from elocalc.report.commands.performance import REPORT
from elocalc.service.performance import AVERAGE

command = build(
    REPORT,
    {"games": "OPPONENT:RESULT..."},
    [
        "performance 1800:1 1900:1 2000:0.5 2102:0",
        "performance --average 2100 --score 6.5/9",
        "performance --file open.trf --player 'Ana Silva'",
    ],
    details="Only games played against rated opponents count.",
)
# The short form is the one that `plan` has.
next(each for each in command.params if each.name == AVERAGE.name).opts.append("--average")
