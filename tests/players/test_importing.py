"""An import puts a whole list in use, or changes nothing."""

import io
import os
import sqlite3
import subprocess
import sys
import threading
import zipfile
from contextlib import closing
from datetime import UTC, date, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import PureWindowsPath

import pytest

from elocalc import InputError
from elocalc.players import importing, schema
from elocalc.players.folder import stores
from elocalc.players.importing import import_players
from elocalc.players.store import open_list, read_only_address
from elocalc.service.percentile import percentile_of
from elocalc.service.players import find_players
from tests.doors import run, run_json
from tests.invented_list import PLAYERS, POOLS, as_source, as_txt, as_xml, imported, listed
from tests.readers.reading import codes, zipped

NEWER = [listed(900001, "Brandvold, Sindre", standard=(2630, 10), rapid=(2599, 10))]
NEWER_TXT = "".join(as_txt(NEWER)).encode()
NEWER_ZIP = zipped({"players_list_foa.txt": NEWER_TXT})


def rating(pool="standard"):
    return find_players(900001, pool=pool).players[0].rating_in(pool).rating


def assert_untouched(folder):
    assert rating() == 2612
    assert len(find_players("brand").players) == 4
    assert list(folder.iterdir()) == stores(folder)


def test_a_combined_list_replaces_the_one_in_use(with_list):
    assert rating() == 2612
    done = import_players(as_source(as_xml(NEWER)), month="2026-04")
    assert (done.players, done.month, done.notes) == (1, date(2026, 4, 1), ())
    assert rating() == 2630
    assert find_players("oda").players == ()


def test_old_stores_are_removed(folder):
    imported(folder)
    imported(folder)
    assert [path.name for path in folder.iterdir()] == ["fide-list-2.sqlite"]


def test_one_pools_list_keeps_the_others(with_list):
    done = import_players(as_source(as_txt(NEWER, "rapid", "APR26"), "rapid_list.txt"))
    assert "standard (March 2026), blitz (March 2026)" in done.notes[0].text
    assert (rating("standard"), rating("rapid")) == (2612, 2599)
    (ada,) = find_players("ada").players
    assert (ada.standard.rating, ada.rapid) == (1890, None)
    months = [find_players("ada", pool=pool).month.month for pool in ("standard", "rapid")]
    assert months == [3, 4]


def test_a_repeated_id_is_counted(folder):
    done = import_players(as_source(as_txt([*PLAYERS, *NEWER])), month="2026-03")
    assert (done.players, codes(done), rating()) == (6, ["list_ids_repeated"], 2612)


def test_an_unstated_month_is_the_zips_or_the_files_and_is_marked(folder, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("list.txt", (2025, 7, 3, 0, 0, 0)), NEWER_TXT)
    path, moment = tmp_path / "list", datetime(2025, 11, 15, tzinfo=UTC).timestamp()
    for data, month in ((packed.getvalue(), 7), (NEWER_TXT, 11)):
        path.write_bytes(data)
        os.utime(path, (moment, moment))
        done = import_players(path)
        assert (done.month, codes(done)) == (date(2025, month, 1), ["list_month_assumed"])
        assert codes(find_players("sindre")) == ["list_month_assumed"]


@pytest.mark.parametrize("data", [NEWER_TXT + b"900002   Bra", NEWER_ZIP[:-20], b""])
def test_a_failed_import_leaves_the_previous_list(with_list, data):
    result = run("players", "import", "-", stdin=data)
    assert (result.exit_code, result.stdout) == (2, "")
    assert_untouched(with_list)


@pytest.mark.parametrize("stage", ["Reading", "Sorting", "Indexing"])
def test_an_interrupted_import_leaves_the_previous_list(with_list, stage):
    def interrupt(now, done, total):
        assert rating() == 2612
        if now == stage and done == (total or 0) * (stage == "Indexing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_players(as_source(as_txt(NEWER)), progress=interrupt)
    assert_untouched(with_list)


def test_a_killed_import_leaves_the_previous_list_and_is_cleared_later(with_list, tmp_path):
    (tmp_path / "list.txt").write_bytes(NEWER_TXT)
    script = (
        "import os; from elocalc.players.importing import import_players;"
        "import_players('list.txt', progress=lambda stage, *_: stage == 'Indexing' and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    assert rating() == 2612
    (left,) = with_list.glob(".importing-*")
    os.utime(left, (0, 0))
    import_players(tmp_path / "list.txt")
    assert (rating(), left.exists()) == (2630, False)


def test_of_two_imports_at_once_the_slower_is_refused(with_list):
    rapid, blitz = (as_source(as_txt(NEWER + PLAYERS[3:], p), f"{p}.txt") for p in POOLS[1:])
    others = [rapid]

    def overtake(stage, done, total):
        if stage == "Sorting":
            import_players(others.pop())

    with pytest.raises(InputError, match="Another import ran at the same time"):
        import_players(blitz, progress=overtake)
    assert rating("rapid") == 2599
    assert_untouched(with_list)


@pytest.mark.parametrize(
    ("path", "address"),
    [(r"\\club\lists\a #1.db", "file:////club/lists/a%20%231.db"), (r"C:\é", "file:///C:/%C3%A9")],
)
def test_a_windows_path_becomes_an_address_without_a_host(path, address):
    assert read_only_address(PureWindowsPath(path)).partition("?")[0] == address


def test_a_search_needs_nothing_that_a_browser_lacks(with_list):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['platformdirs', 'truststore', 'ssl']));"
        "from elocalc import find_players; print(find_players('sindre').players[0].id)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "900001\n"


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"cannot be stored in .* --data-dir"):
        imported(tmp_path / "file" / "data")


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--month", "March"], "is not a month"), (["--system", "elo"], "The list is FIDE's")],
)
def test_bad_options(with_list, options, message):
    result = run("players", "import", "-", *options, stdin=NEWER_TXT)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert_untouched(with_list)


def test_the_option_wins_over_the_environment(with_list, tmp_path):
    other = ("--data-dir", tmp_path / "other")
    done = run_json("players", "import", "-", "--month", "2026-04", *other, stdin=NEWER_TXT)
    assert (done["players"], done["month"], done["month_assumed"]) == (1, "2026-04", False)
    assert run_json("players", "find", "sindre", *other)["players"][0]["rating"] == 2630
    assert_untouched(with_list)


def set_version(path, version):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (schema.VERSION,)
        db.execute(f"PRAGMA user_version = {version}")


SPOILT = {
    "from a newer version": lambda path, patch: set_version(path, schema.VERSION + 1),
    "from an older version": lambda path, patch: patch.setattr(schema, "VERSION", 1000),
    "is damaged": lambda path, patch: path.write_bytes(path.read_bytes()[:5000]),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_an_unusable_store_stops_only_the_search(with_list, monkeypatch, cause):
    SPOILT[cause](stores()[-1], monkeypatch)
    with pytest.raises(InputError, match=f"{cause}.* elocalc players import") as caught:
        open_list()
    assert str(with_list) not in str(caught.value)
    assert percentile_of("standard", 1500) is None
    assert run_json("period", 1500, "1500:1", "--k", 20)["new_rating"] == 1510
    done = import_players(as_source(as_txt(pool="rapid"), "rapid.txt"))
    assert codes(done) == ["list_pools_lost"]


class Downloads(BaseHTTPRequestHandler):
    def do_GET(self):
        bodies = {"/list.zip": NEWER_ZIP, "/list.txt": NEWER_TXT, "/page": b"<html>Down</html>"}
        body = bodies.get(self.path.removeprefix("/cut"))
        if self.path == "/moved":
            self.send_response(302)
            self.send_header("Location", "/list.zip")
        else:
            self.send_response(200 if body else 404)
        self.send_header("Content-Length", len(body or b"") + 99 * self.path.startswith("/cut"))
        self.send_header("Last-Modified", "Mon, 11 May 2026 08:00:00 GMT")
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *message):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Downloads) as local:
        threading.Thread(target=local.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{local.server_port}"
        local.shutdown()


def test_a_download_reports_its_progress_and_has_the_servers_date(with_list, server):
    steps = []
    done = import_players(f"{server}/list.txt", progress=lambda *step: steps.append(step))
    assert (rating(), done.month, done.month_assumed) == (2630, date(2026, 5, 1), True)
    assert ("Downloading", len(NEWER_TXT), len(NEWER_TXT)) in steps
    assert steps[-1] == ("Indexing", 1, 1)


def test_with_no_file_the_command_downloads_from_the_usual_address(folder, server, monkeypatch):
    monkeypatch.setattr(importing, "FIDE_URL", f"{server}/moved")
    assert "FIDE's list is imported" in run("players", "import").stdout
    assert rating() == 2630


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone.zip", "answered 404"),
        ("/cut/list.txt", f"stopped after {len(NEWER_TXT)} of"),
        ("/page", "not FIDE's rating list"),
    ],
)
def test_a_failed_download_leaves_the_previous_list(with_list, server, path, cause):
    result = run("players", "import", server + path)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert server + path in result.stderr
    assert_untouched(with_list)
