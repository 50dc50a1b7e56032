"""A file gives one figure in `event`, `period`, `history` and `rate`, or a note says why not."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from tests.doors import codes, run, run_json
from tests.lists.support import rate, write
from tests.shared import DATA, needs_shared

ROOT = Path(__file__).parents[2]
# Lists of players, and cards without the player's own rating.
NO_EVENT = ("players", "members", "standings", "season", "club.xlsx", "average-row", "colour-b")
NO_EVENT += ("year-typo",)  # which every command refuses
OWN = [*ROOT.glob("examples/*"), *ROOT.glob("tests/faults/files/*")]
REAL = [path for folder in ("trf", "pgn", "tables") for path in DATA.glob(f"{folder}/*")]
FILES = sorted(p for p in (*OWN, *REAL) if not any(w in p.name for w in (*NO_EVENT, "running-s")))
NOT_FIDES = {
    "headings-dwz.csv": "white_rating=#4,black_rating=#6",
    "msa-provisional.txt": "rating=#3",
    "opponent-grade.csv": "opponent_rating=#3",
}
REFUSED_BY_RATE = ("one player's card",)
# Each note, in the answer of the first command, and the commands that it sets that one apart from.
REASONS = {
    ("event", "one_tournament"): {"rate", "period", "history"},
    ("history", "opponents_as_given"): {"event", "rate"},
    ("period", "opponents_as_given"): {"event", "rate"},
    ("rate", "rating_differs"): {"event", "period", "history"},
    ("event", "several_events"): {"rate"},
    # A history follows a site's own ratings, which the other commands can only estimate.
    ("period", "site_ratings"): {"event", "rate", "history"},
    ("event", "site_ratings"): {"rate", "history"},
    ("history", "actual_differs"): {"rate"},
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def one_players(path, *options):
    """The change by `period` and by `history`, each with its notes."""
    period = run_json("period", "--file", path, *options)
    if not period["rated_games"]:
        assert "None of these games is rated" in run("history", path, *options).stderr
        return {"period": (period["change"], codes(period))}
    history = run_json("history", path, *options)
    return {
        "period": (period["change"], codes(period)),
        "history": (history["change"], codes(history)),
    }


def assert_explained(answers, who):
    for one, other in combinations(answers, 2):
        excused = any(
            code in answers[a][1] and b in apart
            for a, b in ((one, other), (other, one))
            for (command, code), apart in REASONS.items()
            if command == a
        )
        assert answers[one][0] == answers[other][0] or excused, (who, one, other, answers)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_commands_agree_or_say_why_not(path):
    columns = ("--columns", NOT_FIDES[path.name]) if path.name in NOT_FIDES else ()
    event = run_json("event", path, *columns)
    system, said = ("--system", event["system"], *columns), codes(event)
    done = run("rate", path, *system, "--out", "list.json")
    assert not done.exit_code or any(words in done.stderr for words in REFUSED_BY_RATE)
    listed = {"players": [], "notes": []}
    listed = listed if done.exit_code else json.loads(Path("list.json").read_bytes())
    changes = {row["player"]: row["change"] for row in listed["players"]}
    rated = [p for p in event["players"] if p["rating"] and p["rated_games"]]
    rated = [p for p in rated if not p["name"].startswith("Unknown (line")]
    # Everyone by the commands that rate a field. The others read the file again for each player.
    sample = rated[:: len(rated) // 2 + 1] if len(rated) > 4 else rated
    for player in rated:
        answers = {"event": (player["change"], said)}
        if changes:
            answers["rate"] = changes[player["name"]], codes(listed)
        if player in sample:
            name = ["--player", player["id"] or player["name"]] * bool(player["name"])
            own = one_players(path, *system, *name)
            if "several_events" in said:  # which is all that `event` may differ by
                assert_explained({"rate": answers.pop("rate"), **own}, name)
                own = one_players(path, *system, *name, "--event", 1)
            answers |= own
        assert_explained(answers, player["name"])


def changes_of(path, name, *options):
    """By `event`, `period`, `history` and `rate`."""
    (event,) = run_json("event", path, "--player", name, *options)["players"]
    own = one_players(path, "--player", name, *options)
    listed = rate(path, *options)["list"][event["name"]]
    return [event["change"], own["period"][0], own["history"][0], listed["change"]]


def test_a_slip_in_an_opponents_rating_moves_nobody():
    # 2010: draws 1905 (−2.8) and 1850 (−4.2), loses to 1720 (−16.8).
    assert changes_of(ROOT / "tests/faults/files/rating-typo.csv", "Cyd Lune") == [-24] * 4


ROUNDS = "event,date,round,white,white_rating,black,black_rating,result"


def weekly(*rounds):
    days = ("2026-01-17", "2026-01-24", "2026-01-31", "2026-02-07")
    games = zip(days, rounds, ("Bo", "Cy", "Di", "Ed"), strict=True)
    return write("w.csv", ROUNDS, *(f"Cup,{d},{r},Al,1850,{b},1920,1-0" for d, r, b in games))


def test_weekly_rounds_over_the_end_of_a_month_are_one_tournament():
    assert changes_of(weekly(1, 2, 3, 4), "Al") == [48] * 4  # 4 × 20 × (1 − 0.40)


def test_rounds_that_start_again_are_not_one_tournament():
    # January gives 36, and February's game is played at 1886: 20 × (1 − 0.45).
    assert rate(weekly(1, 2, 1, 2))["list"]["Al"]["change"] == 47
    assert "one_tournament" in codes(run_json("event", "w.csv"))


@needs_shared
def test_a_first_round_game_with_a_stray_date_stays_in_its_tournament():
    # 2121 loses to 2460 (−2.4) and to 2003 (−13.2).
    path = DATA / "pgn/chessbase-philadelphia-2019-bom.pgn"
    assert changes_of(path, "Barretto, Franz") == [-16] * 4


LEAGUE = """012 League
042 2026/01/10
052 2026/02/21
132{}26/01/10  26/02/21
001    1      Al                                1800                             1.0    1  0000 - Z     2 w 1
001    2      Bo                                1800                             1.0    2     3 w 1     1 b 0
001    3      Cy                                2200                             0.0    3     2 b 0  0000 - Z
""".format(" " * 88)  # noqa: E501


def test_a_long_report_moves_the_opponents_from_month_to_month():
    # Bo gains 20 × 0.92 in January, so Al beats 1818: 20 × (1 − 0.47).
    assert changes_of(write("league.trf", LEAGUE), "Al") == [11] * 4
    answers = one_players("league.trf", "--player", "Al")
    assert "opponents_computed" in answers["history"][1]
    assert "opponents_computed" in answers["period"][1]


@needs_shared
def test_each_month_of_a_league_is_an_event_for_a_first_rating():
    # In 2010 an event needed three rated opponents, and his months have two and one.
    path = DATA / "trf/armstrong-league-2011.tab"
    (helm,) = (answer := run_json("event", path, "--player", "Helm"))["players"]
    assert (helm["new_rating"], helm["performance"]) == (None, 1603)  # 5184 / 3 − 125
    assert "event_too_short" in json.dumps(answer)
    assert run_json("initial", "--file", path, "--player", "Helm")["rated_games"] == 0


GAMES = """03.01.2026;1;Ada Dov;1850;Ben Ott;1720;1-0
03.01.2026;1;Cyd Lune;2010;Eli Marsh;1905;½-½
10.01.2026;2;Cyd Lune;2010;Ada Dov;1850;½-½
10.01.2026;2;Ben Ott;1720;Eli Marsh;1905;0-1
17.01.2026;3;Ada Dov;1850;Eli Marsh;1905;0-1
17.01.2026;3;Ben Ott;1720;Cyd Lune;2010;1-0
"""
GERMAN = f"Datum;Runde;Weiß;Elo;Schwarz;Elo;Ergebnis\n{GAMES}"
DUTCH = f"Datum;Ronde;Wit;Rating;Zwart;Rating;Uitslag\n{GAMES}"
POLISH = f"Data;Runda;Białe;Ranking;Czarne;Ranking;Wynik\n{GAMES}"
SPANISH = f"Fecha;Ronda;Blancas;Elo;Negras;Elo;Resultado\n{GAMES}"
FOURTH = "24.01.2026;4;Ada Dov;1850;"
SHEETS = {
    "own slip first": SPANISH.replace("1850", "1580", 1),
    "opponent's slip first": DUTCH.replace("1720", "1270", 1),
    "opponent's slip later": POLISH.replace("2;Cyd Lune;2010", "2;Cyd Lune;2100"),
    "rating left out once": DUTCH.replace("1720", "", 1),
    "double forfeit": f"{GERMAN}{FOURTH}Cyd Lune;2010;0:0",
    "forfeit": f"{DUTCH}{FOURTH}Cyd Lune;2010;1-0 R",
    "estimated rating": f"{SPANISH}{FOURTH}Gil Pike;1399E;1-0",
    "bye": f"{POLISH}{FOURTH}pauza;;1-0",
    "rapid game": SPANISH.replace("\n", ";Clásico\n").replace("Clásico", "Ritmo", 1)
    + f"{FOURTH}Cyd Lune;2010;1-0;Rápidas",
    "variant": DUTCH.replace("Uitslag", "Uitslag;Variant") + f"{FOURTH}Cyd Lune;2010;1-0;Schaak960",
    "months in words": SPANISH.replace(".01.", " de enero de "),
    "surname first": GERMAN.replace("Ada Dov", "DOV, Ada", 1),
    "title": SPANISH.replace("Cyd Lune", "MF Cyd Lune", 1),
    "points": GERMAN.replace("2;Cyd Lune;2010;Ada Dov", "2;Cyd Lune (½);2010;Ada Dov (1)"),
    "crosstable": """Pos;Giocatore;Elo FIDE;Elo Italia;T1;T2;T3;Punti
1;Ada Dov;1850;1500;+B2;=N3;-B4;1.5
2;Ben Ott;1720;1500;-N1;-B4;+B3;1
3;Cyd Lune;2010;1500;=B4;=B1;-N2;1
4;Eli Marsh;1905;1500;=N3;+N2;+N1;2.5""",
}


@pytest.mark.parametrize("kind", SHEETS)
def test_another_countrys_sheet(kind):
    # Beats 1720 (+6.4), draws 2010 (+4.2), loses to 1905 (−8.4).
    assert changes_of(write("sheet.csv", SHEETS[kind]), "Dov", "--k", 20) == [2] * 4


def test_a_slip_is_named_and_a_rating_that_one_game_can_move_is_none():
    said = run_json("event", write("a.csv", SHEETS["own slip first"]))["notes"]
    assert any("Ada Dov 1850, not 1580" in each["text"] for each in said)
    answer = run_json(
        "event", write("b.csv", SPANISH.replace("1850", "1840", 1)), "--player", "Dov"
    )
    assert answer["players"][0]["rating"] == 1840
