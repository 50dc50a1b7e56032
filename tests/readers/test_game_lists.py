from datetime import date, time
from pathlib import Path

import pytest

from elocalc.model.errors import TooLargeError
from tests import invented
from tests.readers.reading import (
    card,
    codes,
    games,
    ods,
    ods_row,
    reading,
    refusal,
    tournament,
    zipped,
)

ROWS = [["White", "Black", "Result"], ["Ada", "Ben", "1-0"], ["Ben", "Cyd", "½-½"]]
GAMES = ["Ada Ben 1", "Ben Cyd 0.5"]


@pytest.mark.parametrize(
    "data",
    [
        *("\n".join(mark.join(row) for row in ROWS) for mark in (",", ";", "\t", "|", " ", " , ")),
        "Club night, week 3\n\nRESULT;BLACK;WHITE\n1;Ben;Ada\n\n;;\n0,5;Cyd;Ben",
        "Weiß;Schwarz;Ergebnis\nAda;Ben;1:0\nWeiß;Schwarz;Ergebnis\nBen;Cyd;remis",
        'white,black,result,remark\nAda,Ben,="1-0","long,\nand sharp"\nBen,Cyd,1/2,',
        "white,black,winner\nAda,Ben,Ada\nBen,Cyd,draw",
        "Ada,Ben,1-0\nBen,Cyd,1/2-1/2",
        "Ada - Ben 1-0\nBen - Cyd ½-½",
        invented.workbook({"Games": [[], ["Club night"], *([None, *row] for row in ROWS)]}),
        invented.workbook({"Round 1": ROWS[:2], "Round 2": ROWS[::2], "Empty": []}),
        ods("".join(ods_row(*row) for row in ROWS)),
        "<html><body><pre>White  Black  Result\nAda    Ben    1-0\nBen    Cyd    ½-½</pre></body>",
    ],
    ids=lambda data: repr(data[:10]),  # a zip has its time from there on
)
def test_a_list_however_it_is_written(data):
    assert games(tournament(data)) == GAMES
    assert codes(reading(data)) == []


def test_an_old_excel_file():
    data = Path(__file__).with_name("invented-card.xls").read_bytes()
    assert card(data) == [(1850, "1"), (1720, "0.5")]
    assert reading(data).card.events[0].on == date(2026, 1, 10)


def test_a_results_sites_pairings():
    headings = "Bo.\tNo.\t\tName\tRtg\tPts.\tResult\tPts.\t\tName\tRtg\tNo.\n"
    event = tournament(
        f"Round 1 on 2026/01/10 at 14:00\n{headings}"
        "1\t1\tIM\tAda\t2410\t0\t+ - -\t0\t\tBen\t0\t2\n2\t3\t\tCyd\t1500\t0\t1\t\t\tbye\t\t\n"
        f"Round 2 on 2026/01/11 at 14:00\n{headings}"
        "1\t3\t\tCyd\t1500\t1\t\t1\tIM\tAda\t2410\t1\n2\t2\t\tBen\t0\t0\t0\t\t\tnot paired\t\t\n"
    )
    assert games(event) == ["Ada Ben +", "Cyd - bye", "Cyd Ada ?", "Ben - absent"]
    assert [(game.round, game.on.day) for game in event.pairings[1:3]] == [(1, 10), (2, 11)]
    assert [(each.rating, each.title) for each in event.players[:2]] == [(2410, "IM"), (None, "")]


def test_players_who_are_named_like_headings_or_formulas():
    text = "white,black,result\nWhite,Black,1-0\nDay,White,1\nBlack,Total,0\n'=Ada,'@Ben,0-1"
    assert games(tournament(text)) == [
        "White Black 1",
        "Day White 1",
        "Black Total 0",
        "=Ada @Ben 0",
    ]


def test_lines_and_sheets_without_games_are_reported():
    read = reading(invented.workbook({"Notes": [["Bring clocks"]], "Games": [*ROWS, ["Total", 2]]}))
    assert [(note.code, *note.data["items"]) for note in read.notes[:2]] == [
        ("lines_skipped", "sheet Games, line 4, 'Total 2'"),
        ("sheets_skipped", "Notes"),
    ]


@pytest.mark.parametrize(
    ("first", "second", "start", "notes"),
    [
        ("03/04/2026", "13/04/2026", date(2026, 4, 3), []),
        ("03/04/2026", "03/14/2026", date(2026, 3, 4), []),
        ("03/04/2026", "03/04/2026", date(2026, 4, 3), ["ambiguous_date"]),
        ("2026-04-03 19:30", "", date(2026, 4, 3), ["dates_filled"]),
        ("46115", "46116", date(2026, 4, 3), []),
    ],
)
def test_one_order_for_all_dates(first, second, start, notes):
    read = reading(f"date,white,black,result\n{first},Ada,Ben,1-0\n{second},Ben,Cyd,0-1")
    assert (read.tournaments[0].start, codes(read)) == (start, notes)


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ("white,black,result\nAda,Ben,1-0\nDovbar, Ada,Ben,1-0", 3, "4 cells"),
        ("white,black,result\nAda,Ben,1-0\nAda,Be", 3, "cut short"),
        ("white,black,result\nAda,,1-0", 2, "name is missing"),
        ("white,black,result\nAda,Ben,Jan-00", 2, "spreadsheet has converted"),
        (invented.workbook({"A": [[], *ROWS, ["A", "B", date(2026, 1, 2)]]}), 5, "has converted"),
        (invented.workbook({"A": [*ROWS, ["A", "B", time(1, 0)]]}), 4, "result"),
        ("date,white,black,result\n13/01/26,A,B,1\nsoon,A,B,1", 3, "not a date"),
        ("date,white,black,result\n13/01/2026,A,B,1\n01/14/2026,A,B,1", 3, "another order"),
        ("white,black,who won\nAda,Ben,Ada", 1, "not enough"),
        ("<table><tr><td>White<td>Black<td>Result\n<tr><td>A<td>B<td>1", 2, "cut short"),
        (invented.workbook({"A": ROWS})[:-50], None, "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), None, "damaged"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_faults_name_their_line_and_cause(data, line, cause):
    error = refusal(data)
    assert (error.line, cause in error.message) == (line, True)


def test_absurd_dimensions_are_refused():
    far_corner = invented.workbook({"A": [*ROWS, *[[]] * 100_000, [None] * 16_000 + ["x"]]})
    repeats = {
        "row": 'table:number-rows-repeated="9000"',
        "cell": 'table:number-columns-repeated="9000"',
    }
    for data in (far_corner, ods(ods_row("x", **repeats))):
        assert isinstance(refusal(data), TooLargeError)


def test_xml_entities_are_not_expanded(tmp_path):
    (tmp_path / "private").write_text("Secret")
    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    doctype = f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}<!ENTITY f SYSTEM "{tmp_path}/private">]>'
    page = "<table><tr><td>White<td>Black<td>Result<tr><td>&e9;<td>&f;<td>1-0</table>"
    assert "entities" in refusal(f'<?xml version="1.0"?>{doctype}{page}').message
    assert "spreadsheet" in refusal(zipped({"mimetype": "x", "content.xml": doctype})).message
    assert "spreadsheet" in refusal(ods(doctype + ods_row("&e9;", "&f;"))).message
