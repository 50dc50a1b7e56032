"""Data frames into the library, and plain rows out of it."""

import io
import json
import subprocess
import sys
from datetime import date
from functools import partial
from pathlib import Path

import pytest

import elocalc
from elocalc import Game, InputError, fide, rate_event, rating_history, read_games

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

EXAMPLES = Path(__file__).parents[1] / "examples"
MINE = """date,opponent,result
2026-01-10,1600,0.5
2026-01-11,,1
2026-01-12,1700,1
"""
TYPED = [Game(1600, "draw"), Game(None, "win"), Game(1700, "win")]
FIELD = """date,round,white,white_rating,black,black_rating,result
2026-01-10,1,"Müller, Jörg",1800,Иванов Пётр,1800,1-0
2026-01-11,2,P123,,"Müller, Jörg",1800,0-1
"""


def pandas_typed(text):
    frame = pd.read_csv(io.StringIO(text), parse_dates=["date"])
    return frame.astype({"result": "category"})


def pandas_evenings(text):
    frame = pandas_typed(text)
    return frame.assign(date=(frame.date + pd.Timedelta("23h")).dt.tz_localize("Etc/GMT+5"))


def polars_floats(text):
    frame = pl.read_csv(text.encode(), try_parse_dates=True)
    return frame.with_columns(
        pl.col(pl.Int64).cast(pl.Float32).fill_null(float("nan")),
        pl.col(pl.String).cast(pl.Categorical),
        pl.col(pl.Date).cast(pl.Datetime),
    )


MAKERS = {
    "pandas": lambda text: pd.read_csv(io.StringIO(text)),
    "nullable": lambda text: pd.read_csv(io.StringIO(text)).convert_dtypes(),
    "typed": pandas_typed,
    "evenings": pandas_evenings,
    "indexed": lambda text: pandas_typed(text).set_index("date"),
    "unnamed index": lambda text: pandas_typed(text).set_index("date").rename_axis(None),
    "polars": lambda text: pl.read_csv(text.encode()),
    "floats": polars_floats,
    "lazy": lambda text: polars_floats(text).lazy(),
}
every_kind = pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)


@every_kind
def test_one_players_games(make):
    change = fide.rate(1500, make(MINE), k=20)
    # 20 × (0.5 − 0.36) + 20 × (1 − 0.24)
    assert (change.change, change.rated_games) == (18, 2)
    assert [(row["date"], row["opponent"], row["change"]) for row in change.to_rows()] == [
        ("2026-01-10", 1600, 2.8),
        ("2026-01-11", None, None),
        ("2026-01-12", 1700, 15.2),
    ]
    assert rating_history(make(MINE), rating=1500, k=20).new_rating == 1518


@every_kind
def test_a_field_reads_as_its_file_does(make, tmp_path):
    (file := tmp_path / "games.csv").write_text(FIELD, "utf-8")
    rows = rate_event(file, k=20).to_rows()
    assert {row["name"]: row["change"] for row in rows}["Müller, Jörg"] == 10
    assert rate_event(make(FIELD), k=20).to_rows() == rows
    assert rate_event(games=make(FIELD), k=20).to_rows() == rows
    assert read_games(make(FIELD), player="Иванов Пётр").to_rows()[0]["score"] == 0


SYSTEMS = "elo", "ecf", "uschess", "glicko", "glicko2", "lichess"
TAKERS = {
    **{name: partial(getattr(elocalc, name).rate, 1500) for name in SYSTEMS},
    "rapid": partial(fide.rate, 1500, pool="rapid"),
    "performance": elocalc.performance_rating,
    "initial": elocalc.initial_rating,
    "norms": partial(elocalc.title_norms, federation="NOR"),
    "plan": partial(elocalc.plan_period, 1500, remaining=2, average=1600, k=20),
    "official": partial(elocalc.explain_official, 1500, official=36, k=20),
}


@pytest.mark.parametrize("function", TAKERS.values(), ids=TAKERS)
def test_whatever_takes_games_takes_a_frame(function):
    frame = pd.DataFrame({"opponent": [1600, "unrated", 1700], "result": [0.5, 1, 1]})
    rows = function(TYPED).to_rows()
    assert rows
    assert function(frame).to_rows() == function(games=frame).to_rows() == rows


@pytest.mark.parametrize("library", [pd, pl])
def test_players_and_corrections(library):
    games = library.DataFrame({"white": ["Ada"], "black": ["Ben"], "result": ["1-0"]})
    players = library.DataFrame(
        {"player": ["Ada", "Ben"], "rating": [1800.0, 1800.0], "k": [10, 20]}
    )
    corrections = library.DataFrame({"player": ["Ben"], "k": [40.0]})
    report = rate_event(games, players=players, corrections=corrections)
    assert [each.change for each in report.players] == [5, -20]


def test_an_event_takes_a_frame():
    event = elocalc.Event(pandas_typed(MINE), k=40)
    assert event.on == date(2026, 1, 10)
    assert fide.rate(1500, [event]).change == 36


@every_kind
def test_a_whole_list(make):
    bulk = pytest.importorskip("elocalc.bulk")
    rated = bulk.rate_in_full(make(FIELD), k=20)
    assert {row["player"]: row["rating"] for row in rated.to_rows()}["Müller, Jörg"] == 1810
    assert rated.as_of == date(2026, 2, 1)
    assert len(repr(rated)) < 160


def test_a_speed_in_the_frame_counts_as_in_a_file():
    frame = pd.DataFrame({"opponent": [1600, 1700], "result": 1, "speed": ["standard", "blitz"]})
    assert fide.rate(1500, frame, k=20).change == 13
    assert fide.rate(1500, frame, k=20, pool="blitz").change == 15
    assert elocalc.elo.rate(1500, frame).rated_games == 2
    said = {note.code for note in read_games(frame, system="fide").notes}
    assert said
    assert said <= {note.code for note in fide.rate(1500, frame, k=20).notes}


def test_a_cell_that_looks_like_a_page_is_text():
    frame = pd.DataFrame({"white": ["Ada"], "black": ["Ben"], "result": "1-0", "x": "<table>"})
    assert len(rate_event(frame).players) == 2


BAD = {
    "empty": (pd.DataFrame(), "games"),
    "no rows": (pl.DataFrame({"opponent": [], "result": []}), "games"),
    "no names": (pd.DataFrame([(1600, 1)]), "games"),
    "two levels": (pd.DataFrame({("a", "opponent"): [1600], ("a", "result"): [1]}), "games"),
    "other things": (pl.DataFrame({"fruit": ["fig"], "sizes": [[1, 2]]}), "games"),
    "failing": (pl.LazyFrame({"a": [1]}).select("b"), "games"),
    "bad cell": (pd.DataFrame({"opponent": [1600, 1700], "result": [1, "x"]}), "games[1]"),
    "infinite": (pl.DataFrame({"opponent": [1600.0, float("inf")], "result": [1, 1]}), "games[1]"),
}


@pytest.mark.parametrize(("frame", "field"), BAD.values(), ids=BAD)
def test_a_bad_frame_is_refused_with_its_row(frame, field):
    for function in (rate_event, read_games, rating_history, partial(fide.rate, 1500)):
        with pytest.raises(InputError) as caught:
            function(frame)
        assert caught.value.field.startswith(field)
        assert caught.value.line is None


def test_one_column_is_no_frame():
    games = MAKERS["pandas"](FIELD)
    for given in ({"file": games.white}, {"file": games, "players": games.white}):
        with pytest.raises(InputError):
            rate_event(**given)


def test_a_field_given_for_one_player_leads_to_read_games():
    with pytest.raises(InputError, match=r"read_games\(frame, player="):
        fide.rate(1800, pd.read_csv(EXAMPLES / "masters.csv"))


def test_results_give_plain_rows_and_a_short_repr():
    report = rate_event(EXAMPLES / "open.trf")
    season = elocalc.rate_season(EXAMPLES / "season.json", on="2026-12-20")
    results = [
        *(function(TYPED) for function in TAKERS.values()),
        report,
        report.players[0],
        rate_event(EXAMPLES / "open.trf", system="glicko2"),
        read_games(EXAMPLES / "open.trf", player="Ana Silva"),
        rating_history([Game(1900, 1, on=date(2025, 3, 8))], rating=1800),
        season,
        season.ratings[0],
        elocalc.gain_table(1500),
    ]
    for result in results:
        rows = result.to_rows()
        assert json.loads(json.dumps(rows)) == rows
        kinds = {type(value) for row in rows for value in row.values()}
        assert kinds <= {str, int, float, bool, type(None)}
        assert pl.DataFrame(rows).shape == pd.DataFrame(rows).shape == (len(rows), len(rows[0]))
        assert len(repr(result)) < 160


def test_neither_library_is_imported_without_a_frame():
    program = (
        "import sys, elocalc; elocalc.rate_event(sys.argv[1]).to_rows();"
        "assert not {'pandas', 'polars'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, EXAMPLES / "open.trf"], check=True)
