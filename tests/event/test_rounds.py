"""What an arbiter does after each round. Changes are worked by hand from FIDE's table."""

import json
from collections import Counter
from decimal import Decimal

import pytest
from lxml import html

from elocalc.web.http import Upload
from tests.doors import run
from tests.event.arbiter import Arbiter
from tests.event.support import EXAMPLES, OPEN, after_round, by_name, games, note, report
from tests.shared import DATA, needs_shared

LEAGUE = DATA / "trf" / "trf25-team-grandmommys-cup.trf"
MASTERS = (EXAMPLES / "masters.csv").read_text("utf-8").replace("*", "1/2-1/2")
# 100 points up expects 0.64. K is 20.
MATCH = games(
    "2026-01-10,1,Ada,2000,Ben,1900,1-0,Rooks,Pawns",
    "2026-01-10,1,Cy,1900,Dee,1900,1-0,Rooks,Pawns",
    "2026-01-11,2,Ben,1900,Ada,2000,1/2-1/2,Pawns,Rooks",
    "2026-01-12,3,Ada,2000,Dee,1900,*,Rooks,Pawns",
    more=",white_team,black_team",
)


def holding(text, name="cup.csv"):
    arbiter = Arbiter()
    arbiter.give(text, name)
    return arbiter


def rows_of(table):
    return [[cell.text_content().strip() for cell in row] for row in table.xpath(".//tbody/tr")]


def prefixes(arbiter, name):
    return arbiter.shown().xpath(f"//*[@aria-label='Correct {name}']/@data-prefix")


def test_the_last_round_is_the_latest_that_was_played():
    assert by_name(report(MATCH), "team", "last_round_change", "raw_change") == {
        "Ada": ("Rooks", -2.8, 4.4),
        "Ben": ("Pawns", 2.8, -4.4),
        "Cy": ("Rooks", None, 10),
        "Dee": ("Pawns", None, -10),
    }


def test_games_without_round_numbers_have_no_last_round():
    answer = report("white,white_rating,black,black_rating,result\nAda,2000,Ben,1900,1-0\n")
    assert by_name(answer, "last_round_change", "team")["Ada"] == (None, None)


@needs_shared
def test_each_round_of_a_real_league_adds_its_own_change():
    arbiter, before = Arbiter(), Counter()
    for number in (1, 2, 3):
        arbiter.give(after_round(LEAGUE, number), "league.trf")
        rows = [row for row in arbiter.download() if row["raw_change"]]
        now = Counter({row["name"]: Decimal(row["raw_change"]) for row in rows})
        assert any(row["last_round_change"] for row in rows)
        for row in rows:
            assert Decimal(row["last_round_change"] or 0) == now[row["name"]] - before[row["name"]]
        before = now


def test_teams_have_totals_and_a_filter_that_a_download_follows():
    arbiter = holding(MATCH)
    (teams,) = arbiter.shown().xpath("//section[h2='Teams']")
    assert rows_of(teams) == [
        ["Rooks", "2", "3", "2.5", "-2.80", "+14.40"],
        ["Pawns", "2", "3", "0.5", "+2.80", "-14.40"],
    ]
    page = arbiter.shown(team="Pawns")
    assert [row[0] for row in rows_of(page.get_element_by_id("players-table"))] == ["Ben", "Dee"]
    assert "-14.40" in page.get_element_by_id("team-total").text
    assert list(arbiter.changes(team="Pawns")) == ["Ben", "Dee"]
    assert b"Ada" in arbiter.post(export="html", team="Pawns", find="ben").body


def test_the_published_page_has_every_game_and_no_script_or_birth_year(tmp_path):
    text = games("2026-01-10,1,Ada <script>x</script>,2000,Ben,1900,1-0")
    (tmp_path / "born.csv").write_text("player,rating,born\nBen,1900,2013\n")
    out = tmp_path / "round.html"
    done = run("event", "-", "--players", tmp_path / "born.csv", "--out", out, stdin=text)
    assert done.exit_code == 0
    source = out.read_text("utf-8")
    page = html.fromstring(source)
    assert not page.xpath("//script | //*[@src] | //link[@rel='stylesheet']")
    assert "2013" not in source
    assert rows_of(page.get_element_by_id("players"))[1][-3:] == ["-14.40", "-14.40", "1886"]
    (ben,) = page.xpath("//a[.='Ben']/@href")
    assert rows_of(page.get_element_by_id(ben[1:]))[0][2:5] == [
        "Ada <script>x</script>",
        "2000",
        "loss",
    ]


def test_only_an_event_can_be_saved_as_a_page(tmp_path):
    assert run("event", OPEN, "--out", tmp_path / "a.html").exit_code == 0
    assert run("game", "1500", "1700", "1", "--out", tmp_path / "b.html").exit_code == 2


def test_a_norm_sheet_holds_what_the_file_gives_and_what_is_typed():
    arbiter = holding(MASTERS)
    names = arbiter.shown(sheets="yes").xpath("//*[@id='sheet-form']//*[@name]/@name")
    typed = {
        "sheet:arbiter": "Pia <b>Lund",
        "sheet:clock": "90+30",
        "sheet:host": "ENG",
        "fix:Aldous%2C%20Piers::sheet:id": "400123",
        "fix:Galvani%2C%20Noemi::sheet:id": "800456",
        "fix:Galvani%2C%20Noemi::sheet:born": "2004-05-06",
    }
    assert set(typed) <= set(names)
    arbiter.type(**typed)
    (sheet,) = arbiter.shown(sheets="yes").xpath("//section[h2='GM norm: Galvani, Noemi']")
    facts = {each[0].text: each[1].text for each in sheet.xpath(".//dl/div")}
    wanted = {
        "FIDE ID": "800456",
        "Federation": "ITA",
        "Date of birth": "6 May 2004",
        "First day": "7 Feb 2026",
        "Time control": "90+30",
        "Chief arbiter": "Pia <b>Lund",
        "From the host": "1",
        "Games": "9",
    }
    assert {label: facts[label] for label in wanted} == wanted
    assert ["Aldous, Piers", "400123", "ENG", "GM", "2571"] in [row[1:6] for row in rows_of(sheet)]
    assert "not an official form" in sheet.text_content()


def test_a_womens_norm_that_may_be_missed_is_named_until_the_sex_is_known():
    assert "Iyer, Tarun" in note(report(MASTERS), "women_unknown")
    arbiter = holding(MASTERS)
    (iyer,) = prefixes(arbiter, "Iyer, Tarun")

    def norms():
        return next(row["norms"] for row in arbiter.download() if row["name"] == "Iyer, Tarun")

    assert "WGM" not in norms()
    arbiter.type(**{f"{iyer}:sex": "f"})
    assert "WGM achieved" in norms()
    arbiter.type(**{f"{iyer}:sex": "m"})
    assert "WGM" not in norms()
    assert not arbiter.shown().xpath(
        "//li[contains(., 'woman') or contains(., 'women')][contains(., 'Iyer')]"
    )


def test_a_title_can_be_changed_or_taken_away_and_a_federation_changed():
    arbiter = holding(MASTERS)
    arbiter.type(
        **{"fix:Aldous%2C%20Piers:::title": "none", "fix:Aldous%2C%20Piers:::federation": "SCO"}
    )
    arbiter.type(**{"fix:Iyer%2C%20Tarun:::title": "IM"})
    rows = {row["name"]: row for row in arbiter.download()}
    assert (rows["Aldous, Piers"]["title"], rows["Aldous, Piers"]["federation"]) == ("", "SCO")
    assert (rows["Iyer, Tarun"]["title"], rows["Iyer, Tarun"]["norms"]) == ("IM", "")


ROUND_1 = "No,Name,Rating,R1\n1,Al Roy,1900,3w1\n2,Al Roy,1800,4w0\n3,Cy,1900,1b0\n4,Dee,1800,2b1\n"


@pytest.mark.parametrize("ratings", [(1900, 1800), (1790, 1910)], ids=["same", "reversed"])
def test_a_correction_stays_with_its_namesake_when_a_later_file_comes(ratings):
    arbiter = holding(ROUND_1)
    loser = prefixes(arbiter, "Al Roy")[1]
    arbiter.type(**{f"{loser}:federation": "NOR"})
    arbiter.give(
        "No,Name,Rating,R1,R2\n1,Al Roy,{},3w1,4b1\n2,Al Roy,{},4w0,3b0\n"
        "3,Cy,1900,1b0,2w1\n4,Dee,1800,2b1,1w0\n".format(*ratings)
    )
    rows = [row for row in arbiter.download() if row["name"] == "Al Roy"]
    assert {(row["score"], row["rated_games"], row["federation"]) for row in rows} == {
        ("2.00", "2", ""),
        ("0.00", "2", "NOR"),
    }


def test_a_corrected_rating_does_not_swap_the_namesakes_pencils():
    arbiter = holding(ROUND_1)
    winner, loser = prefixes(arbiter, "Al Roy")
    arbiter.type(**{f"{loser}:rating": "2100"})
    assert prefixes(arbiter, "Al Roy") == [loser, winner]


@pytest.mark.parametrize(("choice", "k"), [("Keep 40", "40"), ("Use 30", "30")])
def test_a_backups_other_corrections_are_shown_and_can_be_chosen(choice, k):
    here, there = holding(MATCH), holding(MATCH)
    here.type(**{"fix:Ada::fide:k": "40", "fix:Cy::fide:k": "10"})
    there.type(**{"fix:Ada::fide:k": "30", "fix:Ben::fide:k": "40"})
    backup = [Upload("loaded", "b.json", json.dumps(there.document).encode())]
    asked = html.fromstring(here.step("backup", backup)["dialog"])
    ada, ben = asked.xpath("//*[@id='review-differences']//li")
    assert ada.text_content().startswith("Ada · K")
    assert (ada.xpath(".//*[@selected]/text()"), ben.xpath(".//*[@selected]/text()")) == (
        ["Keep 40"],
        ["Use 40"],
    )
    (option,) = ada.xpath(".//option[.=$choice]", choice=choice)
    here.step("backup", backup, action="apply", **{option.getparent().name: option.get("value")})
    assert {row["name"]: row["k"] for row in here.download()} == {
        "Ada": k,
        "Ben": "40",
        "Cy": "10",
        "Dee": "20",
    }
