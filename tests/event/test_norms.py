"""Norms in the event report.

Galvani's opponents average 2455, so 6.5 / 9 (+166) passes a GM's 2600 and 6 / 9 (+125) does not.
Hruby's average 2458, so 4.5 / 9 passes an IM's 2450; he has 4 before the last round, and Iyer 5.
"""

from tests.doors import run
from tests.event.support import EXAMPLES, report, written

MASTERS = (EXAMPLES / "masters.csv").read_text("utf-8")


def flags(answer, field):
    return {
        (player["name"].split(",")[0], norm["title"]): norm[field]
        for player in answer["players"]
        for norm in player["norms"]
    }


def test_before_the_last_round_it_says_who_needs_what():
    answer = report(MASTERS)
    needs = {("Galvani", "GM"): 0, ("Hruby", "IM"): 0.5, ("Iyer", "IM"): 0}
    assert flags(answer, "needed_score") == needs
    assert set(flags(answer, "status").values()) == {"open"}
    assert "IM norm: Needs a draw" in run("event", "-", "--player", "hruby", stdin=MASTERS).stdout


def test_afterwards_it_flags_those_made():
    answer = report(MASTERS.replace("*", "1/2-1/2"))
    made = {("Galvani", "GM"): 2455 + 220, ("Hruby", "IM"): 2458, ("Iyer", "IM"): 2461 + 80}
    assert flags(answer, "performance") == made
    assert all(flags(answer, "achieved").values())


def test_a_players_table_changes_the_opponents_ratings_for_norms_too(tmp_path):
    table = written(tmp_path, "player,rating\nPiers Aldous,2400\n")
    answer = report(MASTERS.replace("*", "1/2-1/2"), "--players", table)
    assert flags(answer, "performance")["Galvani", "GM"] == 2455 - 171 / 9 + 220
    assert ("Hruby", "IM") not in flags(answer, "status")


def test_rapid_has_no_norms():
    assert flags(report(MASTERS, "--system", "fide-rapid"), "status") == {}
