"""Programs written for 0.1.0 keep working, and what it stored opens whole.

`recorded.json` and `files` were made by that release. Change a recorded value only where it is a
wrong result that has been corrected.
"""

import json
import shutil

import pytest

from tests.doors import client, page, post, run_json, upload
from tests.released import surface
from tests.released.program import CALLS
from tests.released.surface import lacking, plain

RECORDED = json.loads((surface.HERE / "recorded.json").read_text("utf-8"))
THREE = "o1=1750&r1=1&o2=1920&r2=0.5&o3=2010&r3=0"
NINE = "&".join(
    f"o{n}=2380&r{n}={int(n < 8)}&federation{n}={('IND', 'GER', 'USA')[n % 3]}&title{n}=GM"
    for n in range(1, 10)
)


@pytest.fixture(autouse=True)
def _in_a_copy_of_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(surface.FILES, tmp_path / "files"))


def test_a_loss_or_a_change_is_found_and_a_gain_is_not():
    today = {"a": [1, 3, 4], "c": 0}
    assert list(lacking({"a": [1, 2], "b": 1}, today)) == [".a[1] was 2, and is 3", ".b is gone"]


@pytest.mark.parametrize("door", ["signatures", "flags", "routes"])
def test_names(door):
    assert not list(lacking(RECORDED[door], getattr(surface, door)()))


def test_note_codes():
    on_pages_alone = {"file_added"}  # no program ever saw it
    assert not set(RECORDED["codes"]) - on_pages_alone - surface.words_in_source()


@pytest.mark.parametrize("name", CALLS)
def test_library(name):
    assert not list(lacking(RECORDED["calls"][name], plain(CALLS[name]())))


@pytest.mark.parametrize("line", surface.COMMANDS)
def test_command_line(line):
    assert not list(lacking(RECORDED["commands"][line], plain(run_json(*line.split()))))


def test_api():
    game = post("game", rating="1,500", opponent=1600, result="draw", k=20, date="2026-01-10")
    event = upload("/api/v1/event", {"open.trf": (surface.FILES / "open.trf").read_bytes()}, k="20")
    assert not list(lacking(RECORDED["commands"][surface.COMMANDS[0]], plain(game.json())))
    assert event.json()["players"] == run_json("event", "open.trf", "--k", 20)["players"]
    refused = post("period", rating=1500, games=[{"opponent": "x", "result": 1}])
    assert (refused.status_code, refused.json()["field"]) == (422, "games[0].opponent")
    assert {"type", "title", "status", "detail", "source", "line"} <= set(refused.json())


@pytest.mark.parametrize("name", RECORDED["lists"])
def test_a_stored_list_gives_the_same_next_month(name):
    today = surface.next_month(name.partition(".")[0], name)
    assert not list(lacking(RECORDED["lists"][name], today))
    assert today.keys() == RECORDED["lists"][name].keys()


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        (f"/?rating=1800&k=20&date=2026-01-10&{THREE}", ["+7.20", "1807"]),
        ("/?rating=2040&k=20&o1=2040&r1=0&e2.date=2025-10-31&e2.rating=2000&e2.k=40"
         "&e2.o1=2000&e2.r1=1", ["+10.00", "2050"]),
        ("/?rating=1900&born=2011&date=2026-01-10&o1=2350&r1=1", ["+36.80"]),
        ("/?system=fide-rapid&rating=1900&peak=2410&date=2026-01-10&o1=2350&r1=1", ["+9.20"]),
        ("/?system=elo&rating=1500&k=22&cap=400&o1=2300&r1=1", ["+20.00"]),
        (f"/?system=uschess&rating=1800&games_played=40&date=2026-01-10&{THREE}", ["1812"]),
        (f"/?system=ecf&rating=1800&junior=yes&date=2026-01-10&{THREE}", ["1814"]),
        ("/?system=glicko2&rating=1500&deviation=200&o1=1400&r1=1&deviation1=30"
         "&o2=1550/100&r2=0&o3=1700/300&r3=0", ["-35.95"]),
        (f"/performance?{THREE}", ["1893"]),
        ("/initial?o1=1600&r1=0&o2=1650&r2=0.5&e1.date=2025-09-06&e2.date=2026-01-10"
         "&e2.o1=1580&e2.r1=1&e2.o2=1700&e2.r2=0&e2.o3=1540&e2.r3=1", ["1667"]),
        (f"/norm?federation=NOR&date=2026-01-10&{NINE}", ["2600"]),
        ("/plan?rating=1800&k=20&date=2026-01-10&target=1815&o1=1750&r1=1&o2=1900&o3=2000",
         ["1837"]),
        ("/history?rating=1800&k=20&o1=1900&r1=1&date1=2025-03-08&o2=1700&r2=0.5&date2=2025-05-02",
         ["1810"]),
        ("/players?text=brandvold", ["2612", "900005"]),
        ("/reference?k=20&rating=2000&step=100&date=2026-01-10", ["+12.80"]),
        ("/event", []),
        ("/docs", ["/api/v1/period"]),
    ],
)  # fmt: skip
def test_links(link, figures, monkeypatch):
    monkeypatch.setenv("ELOCALC_DATA_DIR", "store")
    response = client().get(link)
    assert response.status_code == 200
    shown = " ".join(page(response).itertext()).replace("−", "-")
    assert [figure for figure in figures if figure not in shown] == []
