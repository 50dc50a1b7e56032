"""Plain remarks, a stated K, footers and first ratings, as players' own files have them.

From FIDE's table, 1800 expects 0.36 against 1900 and 0.43 against 1850. A win and a draw are
then +0.71: 14 points with K 20, and 28 with K 40.
"""

from datetime import date
from itertools import permutations
from pathlib import Path

import pytest
import xlsxwriter

from elocalc import Event, Game, InputError, fide, initial_rating, rating_history, read_games
from elocalc.engine.first_ratings import after_pooling
from elocalc.engine.pooling import PooledEvent
from elocalc.engine.results import Results
from elocalc.model.languages.phrases import NOTHING, read_remark
from elocalc.model.standing import Standing
from elocalc.systems.registry import SYSTEMS
from tests.doors import run, run_json

HEAD = "Date,Opponent,Rating,Result"
TWO = ["2026-03-05,Al Aa,1900,1", "2026-03-12,Cy Cc,1850,0.5"]
# Five games at an average of 1900, with FIDE's two draws against 1800: 1871 + dp(0.57) = 1921.
FIRST = [f"2026-01-0{day},P{'abcde'[day - 1]} Q,1900,{day % 2}" for day in range(1, 6)]
LATER = "2026-03-05,Zed Z,1921,1"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*lines, name="games.csv"):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def pgn(**tags):
    tags = {"White": "Ada", "Black": "Ben", "Result": "1-0", "Date": "2026.03.05"} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1. e4 e5 1-0\n"


def period(*options):
    return run_json("period", *options)["new_rating"]


def refused(*line):
    done = run(*line)
    assert done.exit_code
    return " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "text",
    [
        "opp. didn't come",
        "opponent never arrived",
        "not present",
        "sick, no game",
        "Gegner fehlte",
        "Gegner kam nicht",
        "no vino",
        "el rival no llegó",
        "l'adversaire n'est pas venue",
        "non è venuto",
        "não veio",
        "tegenstander kwam niet",
        "nie dotarł",
        "соперник не приехал",
    ],
)
def test_a_player_who_stayed_away_is_a_forfeit(text):
    assert read_remark(text).verdict == "forfeit"


@pytest.mark.parametrize(
    "text",
    [
        "Ott absent",
        "Roe withdrew before the round",
        "Ott kam nicht",
        "Gegner krank",
        "Ruiz se retiró",
        "Иванов снялся",
        "the attack never came",
        "almost didn't come",
    ],
)
def test_what_may_be_an_absence_is_asked_about(text):
    name = write(f"{HEAD},Notes", f"{TWO[0]},{text}", f"{TWO[1]},")
    assert "line 2" in refused("period", 1800, "--file", name)


@pytest.mark.parametrize(
    "text", ["absent-minded blunder", "ill-advised attack", "arrived late", "kam spät", "not ill"]
)
def test_other_remarks_say_nothing(text):
    assert read_remark(text) == NOTHING


@pytest.mark.parametrize(
    "word",
    [
        "Coeff.",
        "Koeffizient",
        "Coefficient",
        "Coeficiente",
        "Coefficiente",
        "Coëfficiënt",
        "Współczynnik",
        "Коэфф.",
    ],
)
def test_a_column_of_k(word):
    assert period(1800, "--file", write(f"{HEAD},{word}", *(f"{row},40" for row in TWO))) == 1828


@pytest.mark.parametrize(
    ("title", "rating"),
    [
        ("Ada Dov (1800), K=40", 1828),
        ("K-Faktor: 40", 1828),
        ("Ada Dov K 40", 1828),
        ("Коэффициент 40", 1828),
        ("State K-12 Open", 1814),
        ("Schools K 12", 1814),
    ],
)
def test_a_k_in_a_title(title, rating):
    assert period(1800, "--file", write(title, HEAD, *TWO)) == rating


@pytest.mark.parametrize(
    ("footer", "system"),
    [
        ("All games were blitz", "fide-blitz"),
        ("Alle Partien waren Schnellschach", "fide-rapid"),
        ("Toutes les parties sont en blitz", "fide-blitz"),
        ("Все партии блиц", "fide-blitz"),
        ("Next week: blitz", "fide"),
        ("Thanks to all", "fide"),
    ],
)
def test_a_footer_about_all_the_games(footer, system):
    assert run_json("period", 1800, "--file", write(HEAD, *TWO, footer))["system"] == system


def test_a_footer_about_some_games_is_asked_about():
    assert "line 4" in refused(
        "period", 1800, "--file", write(HEAD, *TWO, "All but one were blitz")
    )


@pytest.mark.parametrize(("other", "title"), [("gf", "WIM"), ("MI", "FM")])
def test_papis_titles_in_pgn(other, title):
    name = write(pgn(BlackTitle="mf"), pgn(Black="Cy", BlackTitle=other), name="games.pgn")
    assert read_games(name, player="Ada").events[0].games[0].title == title


def test_a_frame_of_several_lists_is_not_one_period():
    pandas = pytest.importorskip("pandas")
    frame = pandas.read_csv(write(HEAD, *TWO, "2026-05-02,Di Dd,1814,1"))
    with pytest.raises(InputError, match="rating_history"):
        fide.rate(1800, frame)
    assert (read_games(frame).lists, read_games(frame[:2]).lists) == (2, 1)
    assert fide.rate(1800, frame[:2]).new_rating == 1814
    assert rating_history(frame, rating=1800).new_rating == 1824


@pytest.mark.parametrize("rating", ["unrated", 0])
def test_starting_with_no_rating(rating):
    name = write(HEAD, *FIRST, LATER)
    assert period(rating, "--file", name) == 1941
    assert run_json("history", name, "--rating", rating)["new_rating"] == 1941
    assert "unrated" in refused("period", "--file", name)
    assert "unrated" in refused("history", name)
    assert "first rating" in refused("history", write(HEAD, *FIRST), "--rating", rating)
    assert "first rating" in refused("period", rating, "1800:1")


def test_a_fide_rating_of_zero_is_none():
    with pytest.raises(InputError, match="unrated"):
        fide.rate(0, [Game(1800, 1)])


def test_no_first_rating_rests_on_an_opponent_under_the_floor():
    name = write(HEAD, *FIRST, "2026-01-06,Low L,1200,1", LATER)
    answer = run_json("period", "unrated", "--file", name)
    assert answer["new_rating"] == 1941
    assert "opponent_below_floor" in [note["code"] for note in answer["notes"]]


def test_events_with_one_first_day_pool_alike_in_any_order():
    day = date(2026, 1, 1)
    played = [PooledEvent(day, Results(5, 9500, 6)), PooledEvent(day, Results(2, 3600, 0))]
    for order in permutations(played):
        assert after_pooling(Standing(), SYSTEMS["fide"], order, date(2026, 2, 1)).rating == 1921
    scored = Event([Game(1900, number % 2) for number in range(1, 6)], on=day)
    for order in permutations([scored, Event([Game(1800, 0)] * 2, on=day)]):
        assert initial_rating(order).rating == 1921


def test_a_month_that_a_list_has_closed():
    players = write(
        "player,rating,last_played,as_of",
        *(f"{name},1800,2026-03-14,2026-04-01" for name in ("Ada", "Ben")),
        name="list.csv",
    )
    rows = ["date,white,black,result", "2026-04-03,Ada,Ben,1-0"]
    line = "rate", "games.csv", "--players", players, "--out", "new.csv"
    write(*rows, "2026-03-10,Ben,Ada,1-0")
    assert "closed" not in refused(*line)
    write(*rows, "2026-03-10,Ben,Ada,1-0", "2026-03-21,Ada,Ben,1-0")
    assert "closed" in refused(*line)


def test_a_sheet_names_its_event():
    with xlsxwriter.Workbook("book.xlsx") as book:
        for name, day in (("Open", "2026-03-05"), ("Blitz", "2026-03-06")):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Date", "White", "White Elo", "Black", "Black Elo", "Result"])
            sheet.write_row(1, 0, [day, "Ada Dov", 1800, "Ben Ott", 1900, "1-0"])
    assert run_json("event", "book.xlsx")["event"] == "Open"
    assert "Unnamed" not in run("event", "book.xlsx").stdout
    assert run_json("event", "book.xlsx", "--event", "blitz")["event"] == "Blitz"


@pytest.mark.parametrize(("together", "rating"), [(False, 1814), (True, 1813)])
def test_period_and_history_agree_on_untimed_games_beside_rapid_ones(together, rating):
    rapid = pgn(Event="Quay", TimeControl="900+10", BlackElo=1900)
    untimed = pgn(Event="Dock", Black="Cy", BlackElo=1850).replace("1-0", "1/2-1/2")
    texts = [f"{rapid}\n{untimed}"] if together else [rapid, untimed]
    options = ["--system", "fide-rapid", "--player", "Ada"]
    names = [write(text, name=f"{number}.pgn") for number, text in enumerate(texts)]
    assert period(1800, *options, *(f"--file={name}" for name in names)) == rating
    assert run_json("history", *names, "--rating", 1800, *options)["new_rating"] == rating


def test_a_lichess_export_is_rated_by_the_sites_system():
    site = {"Event": "Rated Blitz game", "Site": "https://lichess.org/abcd1234"}
    name = write(pgn(**site, TimeControl="300+0", WhiteElo=1800, BlackElo=1900), name="games.pgn")
    options = "period", "--file", name, "--player", "Ada"
    answer, named = run_json(*options), run_json(*options, "--system", "lichess")
    assert (answer["system"], answer["new_rating"]) == ("lichess", named["new_rating"])


@pytest.mark.parametrize(("system", "change"), [("fide", 0), ("elo", 10)])
def test_a_pgn_event_that_is_not_fide_rated_counts_only_elsewhere(tmp_path, system, change):
    tags = {"Event": "Quay Open (not FIDE rated)", "White": "Ada", "Black": "Ben", "Result": "1-0"}
    tags |= {"WhiteElo": "1800", "BlackElo": "1800"}
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    (path := tmp_path / "quay.pgn").write_text(f"{text}\n1. e4 e5 1-0\n")
    answer = run_json("period", "--file", path, "--player", "Ada", "--system", system, "--k", 20)
    assert answer["raw_change"] == change
