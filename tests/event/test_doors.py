"""The event report at the library, the command line, the API and the page."""

import csv
import io
import json
from urllib.parse import urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from elocalc import InputError
from elocalc.service.event import rate_event
from tests.doors import client, page, run, run_json, text_of, upload
from tests.event.support import EXAMPLES, OPEN, games, written

FILE = {"open.trf": OPEN.read_bytes()}
FORMULA, MARKUP = "=SUM(A1:A9)", "<img src=x onerror=alert(1)>"
ODD_NAMES = games(f"2026-01-10,1,{FORMULA},2000,{MARKUP},1900,1-0")


def again(shown, files=None, **fields):
    """Posts the page's form back, as one of its buttons would."""
    return upload(
        "/event", files or {}, **dict(shown.get_element_by_id("form").form_values()) | fields
    )


def press(shown, label):
    button = next(each for each in shown.iter("button") if each.text_content() == label)
    return again(shown, **{button.get("name"): button.get("value")})


def choose(shown, event):
    (uid,) = shown.xpath("//select[@id='event']/option[starts-with(., $name)]/@value", name=event)
    return page(again(shown, event=str(uid)))


def names(shown):
    return [
        each.text_content()
        for each in shown.xpath("//*[@data-sortable]/tbody[not(@hidden)]/tr[1]/td[1]/button")
    ]


def test_all_four_agree():
    table = EXAMPLES / "players.csv"
    terminal = run_json("event", OPEN, "--players", table)
    library = rate_event(OPEN, players=table).players
    assert [(p["name"], p["k"], p["new_rating"]) for p in terminal["players"]] == [
        (p.name, p.k, p.new_rating) for p in library
    ]
    files = {"file": ("open.trf", OPEN.read_bytes()), "players": ("p.csv", table.read_bytes())}
    assert client().post("/api/v1/event", files=files).json() == terminal
    shown = page(client().post("/event", files=files))
    assert names(shown) == [each.name for each in library]
    assert press(shown, "Download for programs (JSON)").json() == terminal


def test_a_missing_or_broken_file_gets_a_message(tmp_path):
    assert "There is no file" in run("event").stderr
    with pytest.raises(InputError):
        rate_event(tmp_path / "absent.trf")
    broken = {"games.csv": games("2026-01-10,1,Ada,2000,Ben,1900,3-0")}
    problem = upload("/api/v1/event", broken)
    assert (problem.status_code, problem.json()["line"]) == (422, 2)
    assert "games.csv, line 2" in text_of(page(upload("/event", broken)), "intake-fault")


def test_a_name_opens_the_calculation_and_leads_on_to_the_calculator():
    one = page(press(page(upload("/event", FILE)), "Varga, Benedek"))
    assert "New rating: 2175 + 60 = 2235" in text_of(one, "answer")
    (link,) = one.xpath("//a[.='Open in the calculator']/@href")
    assert "+60.00" in text_of(page(urljoin("/event", link)), "headline")
    assert len(names(page(press(one, "All players")))) == 10


@pytest.mark.parametrize(
    ("name", "player", "label", "said"),
    [
        # (12401 + 2 × 1800) ÷ 8 = 2000, and 2.5 / 8 is worth −141.
        ("open.trf", "quispe", "Add other events to the first rating", "1859"),
        ("masters.csv", "galvani", "Norm checklist", "GM"),
    ],
)
def test_a_first_rating_and_a_norm_lead_to_their_own_pages(name, player, label, said):
    one = page(upload("/event", {name: (EXAMPLES / name).read_bytes()}, player=player))
    (link,) = one.xpath("//a[.=$label]/@href", label=label)
    assert said in text_of(page(urljoin("/event", link)), "headline")


def test_the_page_sorts_and_searches_without_scripts():
    shown = page(upload("/event", FILE))
    assert names(page(press(shown, "Change")))[:2] == ["Varga, Benedek", "Moreau, Élodie"]
    assert names(page(again(shown, find="silva"))) == ["Silva, Ana"]


def test_the_page_chooses_among_events_and_stays_in_the_chosen_one():
    text = games(
        "2026-01-10,1,Ada,2000,Ben,1900,1-0,Winter Cup",
        "2026-01-17,1,Cy,1800,Ada,2000,1-0,Club Night",
        more=",event",
    )
    second = choose(page(upload("/event", {}, paste=text)), "Club Night")
    assert names(second) == ["Ada", "Cy"]
    assert "-15.20" in text_of(page(press(second, "Ada")), "headline")


def test_names_stay_text_on_the_page():
    shown = page(upload("/event", {"games.csv": ODD_NAMES}))
    assert names(shown) == [FORMULA, MARKUP]
    assert not shown.xpath("//main//img") + page(press(shown, MARKUP)).xpath("//main//img")


def test_exports_hold_numbers_and_names_stay_text(tmp_path):
    source = written(tmp_path, ODD_NAMES, "games.csv")
    for extension in ("csv", "xlsx", "json", "svg"):
        assert run("event", source, "--out", tmp_path / f"out.{extension}").exit_code == 0
    row = next(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert (row["name"], row["raw_change"], row["new_rating"]) == (f"'{FORMULA}", "7.20", "2007")
    book = CalamineWorkbook.from_path(str(tmp_path / "out.xlsx"))
    cells = dict(zip(*book.get_sheet_by_index(0).to_python()[:2], strict=True))
    assert (cells["name"], cells["raw_change"]) == (FORMULA, 7.2)
    assert json.loads((tmp_path / "out.json").read_text()) == run_json("event", source)
    assert "<img" not in (tmp_path / "out.svg").read_text("utf-8")


def test_a_correction_stays_with_its_own_event_of_the_file():
    text = games(
        "2026-01-10,1,Ada,2000,Ben,1900,1-0,Winter Cup",
        "2026-01-17,1,Cy,1800,Ada,2000,1-0,Club Night",
        more=",event",
    )
    second = choose(page(upload("/event", {"club.csv": text})), "Club Night")
    second = page(again(second, **{"fix:Ada::fide:k": "40"}))
    assert "-30.40" in text_of(second, "field")
    first = choose(second, "Winter Cup")
    assert "+7.20" in text_of(first, "headline")
    assert "-30.40" in text_of(choose(first, "Club Night"), "field")
    # Cy is only in the second, so choosing him chooses that event.
    assert "+15.20" in text_of(page(upload("/event", {"club.csv": text}, player="Cy")), "headline")


def test_without_scripts_a_newer_file_is_reviewed_and_the_corrections_stay():
    rounds = ["2026-01-10,1,Ada,2000,Ben,1900,1-0", "2026-01-11,2,Ben,1900,Ada,2000,0-1"]
    shown = page(upload("/event", {"cup.csv": games(rounds[0])}))
    review = page(again(shown, {"cup.csv": games(*rounds)}, **{"fix:Ada::fide:k": "40"}))
    assert "1 game is new" in text_of(review, "form")
    assert "+14.40" in text_of(page(press(review, "Cancel")), "headline")
    assert "+28.80" in text_of(page(press(review, "Save")), "headline")


def test_without_scripts_a_table_is_read_again_in_another_way():
    asked = page(upload("/event", {}, paste="White,Black,Result,Foo,Bar\nAda,Ben,1-0,2000,1900\n"))
    shown = page(again(asked, **{"column:Foo": "ignore", "column:Bar": "ignore"}))
    review = page(press(shown, "See how the file was read"))
    picks = {"column:Foo": "white_rating", "column:Bar": "black_rating"}
    assert "+7.20" in text_of(page(again(review, action="apply", **picks)), "headline")


def test_a_download_is_named_after_the_event_as_plain_text():
    text = games('2026-01-10,1,Ada,2000,Ben,1900,1-0,"../Öpen ""A"" 1/2"', more=",event")
    header = upload("/event", {"x.csv": text}, export="csv").headers["content-disposition"]
    assert header.endswith(
        "filename=\"Open A 1 2.csv\"; filename*=UTF-8''%C3%96pen%20A%201%202.csv"
    )


FIELDS = """system k fide:k elo:k date event player columns column:white column:#2 encoding colour
sort find editing action export carried incoming rereading of paste fix:Ada:::rating fix:Ada:::born
fix:Ada::fide:k fix:Ada:%232:fide:k"""
WORDS = """1 2 -3 1500 2030 unrated Ada elo uschess csv svg black ignore utf-16 2026-01-10 clear:
set:player=Ben remove remove-table reread apply cancel fix:Ada:: {} []"""
VALUES = st.text(max_size=4) | st.sampled_from(WORDS.split())


@settings(max_examples=80)
@given(st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=5), st.booleans())
def test_whatever_the_form_holds_gets_an_answer_or_a_message(fields, is_held):
    file = {"cup.csv": games("2026-01-10,1,Ada,2000,Ben,1900,1-0")}
    if is_held:
        response = again(page(upload("/event", file)), **fields)
    else:
        response = upload("/event", file, **fields)
    assert response.status_code in (200, 422)
    if response.status_code == 422:
        faults = "//*[@class='error' or @class='fault' or @role='alert'][normalize-space()]"
        assert page(response).xpath(faults + "[not(.//*[@hidden])]")


def test_a_player_who_is_not_in_the_file_can_be_typed_again():
    shown = page(upload("/event", FILE, player="Nobody"))
    assert "not in the file" in text_of(shown, "player-error")
    assert "1844" in text_of(page(again(shown, player="Silva")), "headline")
