"""The published website of a list."""

import doctest
import errno
import posixpath
import re
from pathlib import Path

import pytest
from lxml import html

from elocalc.lists import addresses
from elocalc.report.lists.site import site_files
from elocalc.systems.registry import SYSTEMS
from tests import invented
from tests.doors import run_json
from tests.lists.support import HEAD, games, in_memory, refusal, snapshot, write

ODD = ["<script>alert(1)</script>", "../../up", "CON", "李娜", "=1+1", 'A "B" & C', "x" * 300]
PLAYERS = [
    {"player": "Al", "rating": 1600, "id": "7654321", "born": 1987, "phone": "555-0100"},
    {"player": "Bo", "rating": 1600, "section": "Juniors, <b>Women</b>"},
    {"player": "Cy", "rating": 1900, "last_played": "2024-01-01"},
    {"id": "7654322", "rating": 1000, "last_played": "2026-01-09"},
]
GAMES = games(
    ("Al", "Bo", "1-0", "2026-01-10"),
    ("Bo", "Al", "1/2-1/2", "2026-01-17"),
    ("Al", "bye", "bye", "2026-01-17"),
    ("Al", "NN", "0-1", "2026-01-17"),
)


def site(rows=GAMES, players=PLAYERS, **options):
    rated, listed = in_memory(rows, players, **options)
    pages = {name: f"members/{row['page']}.html" for name, row in listed.items()}
    return site_files(rated, "Quay & Mill"), pages


def table(content, heading):
    (found,) = html.fromstring(content).xpath(f"//h2[.='{heading}']/following-sibling::table[1]")
    return rows_of(found)


def rows_of(found):
    rows = found.xpath(".//tr[td]")
    return [" ".join(" ".join(row.itertext()).split()) for row in rows]


def assert_links_resolve(files):
    for name in (each for each in files if each.endswith(".html")):
        page = html.fromstring(files[name])
        assert not page.xpath("//script | //b")
        for link in set(page.xpath("//@href | //@src")) - {"data:,"}:
            if link.startswith("#"):
                assert page.get_element_by_id(link[1:]) is not None
            else:
                assert posixpath.normpath(posixpath.join(posixpath.dirname(name), link)) in files


def test_the_front_page():
    files, _ = site(inactive=90)
    front = files["index.html"]
    # +10 for the win, and 20 × (0.5 − 0.5288) for the draw.
    assert rows_of(html.fromstring(front).find_class("ranking")[0]) == [
        "1 Al 1609 +9 2 17 Jan 2026",
        "2 Bo 1591 -9 2 17 Jan 2026",
        "3 Unnamed player 1000 0 9 Jan 2026",
    ]
    assert table(front, "Inactive") == ["Cy 1900 1 Jan 2024"]
    assert (table(front, "Biggest gains"), table(front, "Biggest losses")) == (["Al +9"], ["Bo -9"])
    assert table(files["results.html"], "10 Jan 2026") == ["Al 1–0 Bo"]
    assert files["ratings.csv"].decode().splitlines()[1] == "1,Al,1609,9,2,2026-01-17,,"


def test_the_front_page_has_all_of_the_last_evening():
    evening = [(f"White {n}", f"Black {n}", "1-0", "2026-01-24") for n in range(15)]
    front = html.fromstring(site(GAMES + games(*evening), since="last")[0]["index.html"])
    assert rows_of(front.find_class("results")[0]) == [f"{w} 1–0 {b}" for w, b, *_ in evening]
    assert "24 Jan 2026. The changes are from that day." in front.text_content()


def test_a_members_page():
    files, pages = site()
    page = files[pages["Al"]]
    assert table(page, "Games") == [
        "17 Jan 2026 Unknown unrated opponent White 0",
        "17 Jan 2026 Bye –",
        "17 Jan 2026 Bo 1590 Black ½ -0.6",
        "10 Jan 2026 Bo 1600 White 1 +10.0",
    ]
    assert table(page, "Against each opponent") == ["Bo 1 1 0 1½/2"]
    assert len(html.fromstring(page).xpath("//polyline/@points")[0].split()) == 3


def test_a_section_has_a_list_of_its_own():
    files, _ = site()
    (juniors,) = (name for name in files if name.startswith("sections/juniors"))
    assert rows_of(html.fromstring(files[juniors]).find_class("ranking")[0])[0].startswith("1 Bo")


def test_it_holds_no_birth_year_id_or_other_column():
    files, _ = site()
    everything = b"".join(files.values()) + " ".join(files).encode()
    assert not re.search(rb"765432|1987|555-0100", everything)


def test_names_stay_text_and_every_link_resolves():
    files, pages = site(GAMES + games(*[(name, "Al", "1-0", "2026-01-20") for name in ODD]))
    assert_links_resolve(files)
    assert all(re.fullmatch(r"(\w+/)?[a-z0-9-]{1,99}\.\w+", name) for name in files)
    for name in ODD:
        assert html.fromstring(files[pages[name]].decode()).findtext(".//h1") == name
    assert b",'=1+1," in files["ratings.csv"]


def test_an_events_and_an_opponents_name_stay_text_on_a_members_page():
    odd = "<i>A & B</i>"
    files, pages = site([{**row, "event": odd} for row in games(("Al", odd, "1-0", "2026-01-20"))])
    page = html.fromstring(files[pages["Al"]].decode())
    assert (page.findall(".//i"), page.text_content().count(odd)) == ([], 3)


def test_an_address_outlasts_new_members_other_spellings_and_a_rename():
    assert doctest.testmod(addresses) == (0, 1)
    _, before = site(games(("Ada Dov", "Bo", "1-0")), ())
    _, after = site(games(("Ada Döv", "Bo", "1-0"), ("Bo", "Dov, Ada", "1-0")), ())
    assert (after["Dov, Ada"], after["Bo"]) == (before["Ada Dov"], before["Bo"])
    assert after["Ada Döv"] != before["Ada Dov"]
    renamed = [{"player": "Ada Lind", "rating": 1500, "page": Path(before["Ada Dov"]).stem}]
    assert site([], renamed)[1]["Ada Lind"] == before["Ada Dov"]


def test_namesakes_and_unsafe_addresses_get_pages_of_their_own():
    players = [{"player": "Al", "id": n, "rating": 1500, "page": "../x"} for n in (1, 2)]
    files, _ = site([], players)
    assert len([name for name in files if name.startswith("members/al-")]) == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_publishes(system):
    Path("open.trf").write_bytes(invented.as_trf(invented.event(9, 5, born=True, unrated=0.2)))
    answer = run_json("rate", "open.trf", "--system", system, "--site", "www")
    files = {Path(n).relative_to("www").as_posix(): c for n, c in snapshot("www").items() if c}
    assert (answer["files"], len(files)) == ({"site": "www"}, 4 + 9)
    assert_links_resolve(files)


def publish(*rows):
    return write("games.csv", HEAD, *rows), "--system", "elo", "--site", "www"


def test_a_new_site_replaces_the_old_and_leaves_other_files():
    run_json("rate", *publish("Al,Bo,1-0,2026-01-10"))
    write("www/CNAME", "club.example"), write("www/members/photos.html", "Ours")
    run_json("rate", *publish("Al,Cy,1-0,2026-01-10"))
    names = sorted(path.name[:2] for path in Path("www/members").iterdir())
    assert (names, Path("www/CNAME").exists()) == (["al", "cy", "ph"], True)


@pytest.mark.parametrize("existing", [False, True])
@pytest.mark.parametrize("step", ["write_bytes", "replace"])
def test_a_site_is_written_whole_or_not_at_all(step, existing, monkeypatch):
    if existing:
        run_json("rate", *publish("Al,Bo,1-0,2026-01-10"))
    calls, usual = iter(range(99)), getattr(Path, step)

    def failing(*arguments):
        if next(calls) == 4:
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual(*arguments)

    monkeypatch.setattr(Path, step, failing)
    assert "www cannot be written" in refusal(*publish("Al,Cy,1-0,2026-01-10"))


def test_somebody_elses_site_or_an_input_is_not_replaced():
    words = publish("Al,Bo,1-0,2026-01-10")
    Path("www").mkdir()
    write("www/index.html", "<h1>Welcome</h1>")
    assert "has its own index.html" in refusal(*words)
    write("ratings.csv", "player,rating", "Al,1500")
    assert "in use by this run" in refusal("games.csv", "--players", "ratings.csv", "--site", ".")
