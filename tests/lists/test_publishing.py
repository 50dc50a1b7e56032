"""What is published leaks nothing, and a site that is stopped at any step is never lost."""

import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

from elocalc.report.lists.site import site_files
from elocalc.report.lists.site_folder import check_folder, making_folder, write_folder
from tests.doors import codes, run_json
from tests.lists.support import HEAD, column, games, in_memory, rate, refusal, snapshot, write

FOLDER = Path("public/www")
DISK_CALLS = ("mkdir", "replace", "unlink", "rmdir", "utime")


class Killed(BaseException):
    pass


def site(opponent, section):
    players = [{"player": "Al", "rating": 1600, "section": section}]
    return site_files(in_memory(games(("Al", opponent, "1-0", "2026-01-10")), players)[0])


def publish(files):
    check_folder(FOLDER, [])
    with making_folder(FOLDER):
        write_folder(FOLDER, files)


def published():
    assert not list(FOLDER.glob("*.partial"))
    found = snapshot(FOLDER).items()
    return {Path(name).relative_to(FOLDER).as_posix(): data for name, data in found if data}


def is_stopped(files, step, how, monkeypatch):
    """Publish, and stop at this call to the disk. After a kill, no call reaches the disk."""
    calls = count()

    def watched(usual):
        def call(*arguments, **keywords):
            number = next(calls)
            if how == "kill" and number >= step:
                raise Killed
            done = usual(*arguments, **keywords)
            if number == step or (how == "ctrl-c, held down" and number > step):
                signal.raise_signal(signal.SIGINT)
            return done

        return call

    with monkeypatch.context() as patch:
        for name in DISK_CALLS:
            patch.setattr(os, name, watched(getattr(os, name)))
        try:
            publish(files)
        except (Killed, KeyboardInterrupt):
            return True
    return next(calls) > step  # a call that fails by itself, as on a full folder, sends no signal


@pytest.mark.parametrize("existing", [False, True])
@pytest.mark.parametrize("how", ["kill", "ctrl-c", "ctrl-c, held down"])
def test_a_site_that_is_stopped_at_any_step(how, existing, monkeypatch):
    old, new = site("Bo", "Juniors") if existing else {}, site("Cy", "Seniors")
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for step in count():
            shutil.rmtree("public", ignore_errors=True)
            if existing:
                publish(old)
            if not is_stopped(new, step, how, monkeypatch):
                break
            if how != "kill":
                assert published() in (old, new)
            elif existing:
                assert (FOLDER / "index.html").read_bytes() in (
                    old["index.html"],
                    new["index.html"],
                )
            publish(new)
            assert published() == new
    finally:
        signal.signal(signal.SIGINT, usual)
    assert step > 2 * len(new)


def test_missing_folders_are_made_for_the_site_and_what_lies_beside_it():
    write("games.csv", HEAD, "Al,Bo,1-0,2026-01-10", "Al,Bo,2-0,2026-01-11")
    words = ("--system", "elo", "--skip-bad", "--site", "a/b/www", "--out", "a/list.csv")
    assert all(
        Path(each).exists() for each in run_json("rate", "games.csv", *words)["files"].values()
    )
    assert "no folder" in refusal("games.csv", "--site", "games.csv/b/www")


@pytest.mark.parametrize(
    ("heading", "value", "system", "needed"),
    [
        ("born", "1987", "fide", True),
        ("born", "1987", "uschess", True),
        ("born", "1987", "elo", False),
        ("id", "7654321", "elo", True),
    ],
)
def test_a_page_holds_no_birth_year_or_id(heading, value, system, needed):
    write("old.csv", f"player,rating,{heading}", f"Al,1600,{value}", "Bo,1600,")
    write("1.csv", HEAD, "Al,Bo,1-0,2026-01-10"), write("2.csv", HEAD, "Al,Bo,1-0,2026-02-10")
    first = run_json("rate", "1.csv", "--players", "old.csv", "--system", system, "--out", "a.html")
    assert value not in Path("a.html").read_text("utf-8")
    assert ("page_lacks_facts" in codes(first)) == needed
    again = ("2.csv", "--players", "a.html", "--system", system)
    if needed:
        assert "CSV" in refusal(*again)
    else:
        # 1610 against 1590 expects 0.5288.
        assert column(rate(*again))["Al"] == pytest.approx(1619.425, abs=0.001)


def test_a_page_does_not_call_a_player_by_their_id():
    write("old.csv", "id,rating", "7654321,1600", "7654322,1600")
    write("1.csv", HEAD, "7654321,7654322,1-0,2026-01-10")
    run_json("rate", "1.csv", "--players", "old.csv", "--out", "a.html")
    assert "765432" not in Path("a.html").read_text("utf-8")


def test_an_id_that_a_list_has_in_a_name_is_in_no_published_name_or_address():
    players = [{"player": "Al", "id": "111111", "rating": 1600}]
    players += [{"player": "Al (222222)", "id": "222222", "page": "222222-al-0a1b2c"}]
    rated, _ = in_memory(games(("Al", "Bo", "1-0", "2026-01-10")), players)
    files = site_files(rated)
    assert len([name for name in files if name.startswith("members/al-")]) == 2
    assert b"222222" not in b"".join(files.values()) + " ".join(files).encode()


def test_a_report_with_fide_ids_rates_the_members_of_a_list_with_club_numbers():
    write("old.csv", "player,id,rating", "Ada Dov,1,1600", "Ben Eck,2,1600")
    write("1.csv", f"{HEAD},white_id,black_id", "Ada Dov,Ben Eck,1-0,2026-01-10,1503014,8603677")
    answer = rate("1.csv", "--players", "old.csv", "--system", "elo")
    assert column(answer) == {"Ada Dov": 1610, "Ben Eck": 1590}
