"""Ratings with an index, and schachbund.de's pages. The names are invented."""

from datetime import date

import pytest

from elocalc.readers.player_table import read_players
from tests.readers.reading import card, codes, reading, refusal, tournament, upload

ABOUT = [["Code:", "C625-000-HAF"], ["Turnierende:", "21.06.2026"]]
ABOUT += [["Erste Berechnung am:", "30.07.2026 10:12"], ["Spieler/Partien/Runden:", "40 / 133 / 9"]]
TABLE = [
    ["Runde", "Gegner", "Scoresheet", "DWZ", "Ergebnis", "We"],
    ["1", "Gast, Gerd", "SC", "(1318)", "1", "0.978"],
    ["2", "Ott,Ben,Dr.", "SC", "1973", "½", "0.381"],
    ["3", "Müller-Lang, Eva", "SC", "1942\xa0-\xa07", "0", "0,423"],
    ["4", "Neu, Nina", "SC", "", "1", ""],
    ["5", "Fehl, Fritz", "SC", "1987", "+", ""],
    ["6", "Roth, Rolf", "SC", "1905", "-", ""],
    ["Σ", "\xa0", "\xa0", "1744", "1,5", "1,782"],
]
GAMES = [(1318, "1"), (1973, "0.5"), (1942, "0"), (None, "1"), (1987, "+"), (1905, "-")]


def html(table=TABLE, owner="<b>Dov, Ada</b> / DWZ 1887"):
    def drawn(rows):
        cells = ("".join(f"<td>{each}</td>" for each in row) for row in rows)
        return "<table>" + "".join(f"<tr>{each}</tr>\n" for each in cells) + "</table>"

    menu = "<ul>" + "<li><a href=x>Blitz 2019</a></li>\n" * 1500 + "</ul>"
    return (
        f"<!DOCTYPE html><html><body>{menu}<h1>DWZ - Turnier</h1><h2>Hafen-Open</h2>{drawn(ABOUT)}"
        f"<h2>Spielberichtsbogen {owner}</h2>{drawn(table)}{menu}</body></html>"
    )


def pasted(table=TABLE, between="\t", owner="Dov, Ada / DWZ 1887"):
    rows = [["DWZ - Turnier"], ["Hafen-Open"], *ABOUT, [f"Spielberichtsbogen {owner}"], *table]
    return "".join(between.join(row) + "\n" for row in [*rows, ["Impressum"], ["2026 DSB"]])


@pytest.mark.parametrize(
    "page",
    [html(), pasted(), pasted(between=" \t"), pasted(between=" "), pasted(between="    ")],
    ids=["html", "tabs", "spaced tabs", "one space", "spaces"],
)
def test_a_players_games_are_read(page):
    found = reading(page, system="dwz")
    (event,) = found.card.events
    assert card(page, system="dwz") == GAMES
    assert (found.card.player.name, found.card.player.rating) == ("Dov, Ada", 1887)
    assert (event.name, event.on) == ("Hafen-Open", date(2026, 6, 21))
    assert [game.name for game in event.games][:3] == [row[1] for row in TABLE[1:4]]
    assert codes(found) == []


@pytest.mark.parametrize(
    ("owner", "rating", "index"),
    [
        ("Dov, Ada / DWZ 1887\xa0-\xa0\xa044", 1887, 44),
        ("Dov, Ada / Eingangswertung 1554", 1554, None),
        ("Dov, Ada", None, None),
    ],
)
def test_the_heading_gives_the_players_rating(owner, rating, index):
    player = reading(pasted(owner=owner), system="dwz").card.player
    assert (player.name, player.rating, player.index) == ("Dov, Ada", rating, index)


def test_the_table_alone_is_read():
    assert card("".join("\t".join(row) + "\n" for row in TABLE), system="dwz") == GAMES


def test_a_broken_game_is_refused_by_its_line():
    error = refusal(pasted([*TABLE[:2], ["2", "Ott, Ben", "SC", "1973"], *TABLE[3:]]), system="dwz")
    assert error.line == 10


def test_under_another_system_it_names_the_right_one():
    assert "--system dwz" in str(refusal(html()))


@pytest.mark.parametrize("draw", [html, pasted])
@pytest.mark.parametrize(
    ("name", "headings", "row"),
    [
        (
            "Karteikarte",
            "Nr.|Jahr|Turnier|Pkt.|Par.|We|E|Gegn.|Lstg.|Akt. DWZ",
            "AKT|2026|Hafen-Open|5½|7|3,891|28|1806|1830|1876 - 45",
        ),
        (
            "Turnierauswertung",
            "Spielername|ZPS|DWZ alt|Erg.|We|E|Lstg.|Niveau|DWZ neu|DWZ ±",
            "Dov, Ada|F2810|1887 - 44|3½/7|3,891|28|1830|1806|1876 - 45|-11",
        ),
    ],
)
def test_a_page_without_games_says_which_to_copy(draw, name, headings, row):
    error = refusal(draw([headings.split("|"), row.split("|")]), system="dwz")
    assert name in error.cause
    assert "Spielberichtsbogen" in error.page_message


@pytest.mark.parametrize("dash", ["-", " - ", "\xa0-\xa0", "\xa0-\xa0\xa0", "–", "\u202f-\u202f"])
def test_a_rating_is_read_with_its_index(dash):
    a, b = f"1887{dash}44", f"2012{dash}7"
    lists = [
        f"Weiß;DWZ;Schwarz;DWZ;Ergebnis\nAda;{a};Ben;{b};1-0\n",
        f"Nr.;Name;DWZ;1;2\n1;Ada;{a};x;1\n2;Ben;{b};0;x\n",
        f"Weiß   DWZ          Schwarz   DWZ          Ergebnis\nAda    {a:13}Ben       {b:13}1-0\n",
        f'[White "Ada"]\n[Black "Ben"]\n[WhiteDWZ "{a}"]\n[BlackDWZ "{b}"]\n[Result "1-0"]\n\n1-0',
    ]
    for text in lists:
        players = tournament(text, system="dwz").players
        assert [(each.rating, each.index) for each in players] == [(1887, 44), (2012, 7)], text
    cards = [f"Gegner DWZ;Ergebnis\n{a};1\n{b};0\n", f"{a}\t1\n{b}\t0\n", f"{a} 1\n{b} 0\n"]
    for text in [*cards, f"Name Runde DWZ Ergebnis\nBen Ott 1 {a} 1\nCy Roth 2 {b} 0\n"]:
        assert card(text, system="dwz") == [(1887, "1"), (2012, "0")], text
    (row,) = read_players(upload(f"Name;DWZ\nBen;{b}\n"), system="dwz")
    assert (row.rating, row.inputs["index"]) == (2012, "7")
