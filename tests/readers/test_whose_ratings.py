"""Each system takes its own ratings from a file, and never another's in silence."""

import pytest

from elocalc import InputError
from elocalc.readers.player_table import read_player_table, read_players
from tests.calculator.support import Hand
from tests.club.officer import Officer
from tests.doors import run, run_json
from tests.event.arbiter import Arbiter
from tests.readers.reading import card, codes, reading, refusal, tournament, upload
from tests.season.visitor import Visitor

OWN = {"fide": "FIDE", "dwz": "DWZ", "ecf": "ECF", "uschess": "USCF", "lichess": "Lichess"}
FIGURES = dict(zip(OWN.values(), range(1500, 2000, 100), strict=True))
FOREIGN = [(s, w) for s in OWN for w in (*OWN.values(), "CFC", "FEDA") if w != OWN[s]]


def files(words):
    """A card, a list of games, a crosstable and a table of players, with a column for each."""
    cells = ",".join(str(FIGURES.get(word, 1400)) for word in words)

    def headed(owner=""):
        return ",".join(f"{owner}{word} rating" for word in words)

    return (
        f"Opponent,{headed('Opponent ')},Result\nBen,{cells},1\n",
        f"White,{headed('White ')},Black,{headed('Black ')},Result\nAda,{cells},Ben,{cells},1-0\n",
        f"No,Name,{headed()},1,2\n1,Ada,{cells},x,1\n2,Ben,{cells},0,x\n",
        f"Name,{headed()}\nAda,{cells}\n",
    )


def readers(system):
    def first(text):
        return tournament(text, system=system).players[0].rating

    return (
        lambda text: card(text, system=system)[0][0],
        first,
        first,
        lambda text: read_players(upload(text), system=system)[0].rating,
    )


def pgn(**tags):
    tags = {"White": "Ada", "Black": "Ben", "Result": "1-0", **tags}
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. e4 e5 2. Nf3 1-0\n"
    )


def trf(*national):
    def line(code, number, name, rating, game=""):
        return f"{code} {number:4}      {name:33} {rating:4}{'':37}{game}\n"

    lines = [line("001", 1, "Ada", 1700, "     2 w 1"), line("001", 2, "Ben", 1554, "     1 b 0")]
    return "012 Open\n" + "".join(lines + [line(code, 1, "Ada", r) for code, r in national])


def entered(text, system):
    found = reading(text, system=system)
    (event,) = found.tournaments
    return [(each.rating, each.index) for each in event.players], {*codes(found), *codes(event)}


@pytest.mark.parametrize("system", OWN)
def test_of_several_columns_a_system_takes_its_own(system):
    for read, text in zip(readers(system), files(FIGURES), strict=True):
        assert read(text) == FIGURES[OWN[system]], text


@pytest.mark.parametrize(("system", "word"), FOREIGN)
def test_another_systems_column_is_refused(system, word):
    for read, text in zip(readers(system), files([word]), strict=True):
        with pytest.raises(InputError, match=word):
            read(text)


@pytest.mark.parametrize("word", [*FIGURES, "CFC"])
def test_a_clubs_elo_takes_anybodys(word):
    for read, text in zip(readers("elo"), files([word]), strict=True):
        assert read(text) == FIGURES.get(word, 1400)


def test_the_user_may_name_another_systems_column():
    text = "Gegner;DWZ;Ergebnis\nBen;1650;1\n"
    assert "opponent_rating=#2" in str(refusal(text, system="ecf"))
    assert card(text, system="ecf", columns={"opponent_rating": "#2"}) == [(1650, "1")]


def test_elo_is_fides_where_the_players_mean_that():
    text = "Gegner;Elo;Ergebnis\nBen;1650;1\n"
    assert "--system fide" in str(refusal(text, system="dwz"))
    assert card(text, system="ecf") == [(1650, "1")]


@pytest.mark.parametrize("headings", ["Elo;DWZ", "RtgI;RtgN", "FIDE;Nat. Rating"])
def test_a_player_without_a_dwz_starts_from_their_fide_rating(headings):
    rows = "1;Ada;1700;1887-44;x;1;1\n2;Ben;1554;;0;x;1\n3;Cy;;;0;0;x\n"
    players, notes = entered(f"Nr;Name;{headings};1;2;3\n{rows}", "dwz")
    assert players == [(1887, 44), (1554, 6), (None, None)]
    assert notes == {"started_from_other_ratings"}
    table = upload(f"Name;{headings}\nBen;1,554;0\n")
    (row,) = read_players(table, system="dwz")
    assert (row.rating, row.inputs["index"]) == (1554, "6")


def test_a_slip_in_the_rating_to_start_from_is_refused():
    text = "Gegner;Elo;DWZ;Ergebnis\nBen;1950;1800;1\nCy;15S4;;0\nDi;1400;1300;1\n"
    assert refusal(text, system="dwz").line == 3


@pytest.mark.parametrize(
    ("system", "above", "expected"),
    [
        ("dwz", "Elo: 1554\nDWZ: 1887-44", (1887, 44)),
        ("dwz", "Rating international: 1554\nRating national: 0", (1554, 6)),
        ("fide", "Elo: 1554\nDWZ: 1887", (1554, None)),
        ("ecf", "DWZ: 1887", (None, None)),
    ],
)
def test_the_rating_above_a_card_is_the_systems(system, above, expected):
    text = f"Name: Ada\n{above}\nopponent;opponent_rating;result\nBen;1650;1\n"
    player = reading(text, system=system).card.player
    assert (player.rating, player.index) == expected


@pytest.mark.parametrize("cells", ["Ben,1650 DWZ", "Ben,DWZ 1650", "Ben (DWZ 1650),"])
def test_a_rating_that_is_marked_as_another_systems_does_not_count(cells):
    text = f"opponent,opponent_rating,result\n{cells},1\nCy,1700,0\n"
    assert card(text, system="dwz")[0] == (1650, "1")
    assert card(text, system="ecf")[0] == (None, "1")
    assert "foreign_ratings" in codes(reading(text, system="ecf"))


@pytest.mark.parametrize(
    ("system", "tags", "players", "note"),
    [
        ("dwz", {"WhiteDWZ": 1887}, [(1887, None), (1554, 6)], "started_from_other_ratings"),
        (
            "dwz",
            {"WhiteFideId": 4600001, "BlackFideId": 4600002},
            [(1700, 6), (1554, 6)],
            "started_from_other_ratings",
        ),
        ("dwz", {}, [(1700, None), (1554, None)], "ratings_assumed"),
        ("ecf", {"WhiteECF": 1887}, [(1887, None), (1554, None)], "started_from_other_ratings"),
        (
            "ecf",
            {"WhiteElo": "", "WhiteDWZ": 1887},
            [(None, None), (1554, None)],
            "foreign_ratings",
        ),
    ],
)
def test_a_pgn_gives_the_systems_tag(system, tags, players, note):
    text = pgn(**{"WhiteElo": 1700, "BlackElo": 1554, **tags})
    assert entered(text, system) == (players, {note})


def test_a_trf_gives_the_systems_national_record():
    text = trf(("GER", 1887), ("ENG", 1950))
    assert entered(text, "dwz")[0] == [(1887, None), (1554, 6)]
    assert entered(text, "ecf")[0] == [(1950, None), (1554, None)]
    assert entered(text, "fide")[0] == [(1700, None), (1554, None)]
    assert "ratings_assumed" in entered(trf(), "dwz")[1]


def test_fides_own_page_is_refused_under_another_federation():
    page = (
        "Rc Ro w n chg K K*chg\n1900 1850 1 1 0.57 20 11.40\nOtt, Ben 1900 GER 1 1 0.57 20 11.40\n"
    )
    assert card(page, system="elo") == [(1900, "1")]
    assert "--system fide" in str(refusal(page, system="dwz"))


def test_the_index_reaches_every_command(tmp_path):
    """At index 6 an adult's K is 38, so a win between equals gains 19. At 44 it would be 14."""
    games, out = tmp_path / "games.csv", tmp_path / "list.csv"
    games.write_text(
        "Datum;Weiß;Elo Weiß;DWZ Weiß;Schwarz;Elo Schwarz;DWZ Schwarz;Ergebnis\n"
        "04.07.2026;Ada;1800;;Ben;1950;1800-44;1-0\n"
    )
    ada = ("--system", "dwz", "--player", "Ada")
    assert run_json("period", "--file", games, *ada)["new_rating"] == 1819
    assert run_json("history", games, *ada)["new_rating"] == 1819
    players = run_json("event", games, "--system", "dwz")["players"]
    assert [each["new_rating"] for each in players] == [1819, 1786]
    assert run("rate", games, "--system", "dwz", "--out", out).exit_code == 0
    listed = read_players(upload(out.read_bytes()), system="dwz")
    assert [(each.rating, each.inputs["index"]) for each in listed] == [(1819, "7"), (1786, "45")]
    officer = Officer()
    officer.settings(system="dwz")
    officer.drop(games.read_bytes())
    assert officer.ratings == {"Ada": "1819", "Ben": "1786"}


def test_a_fide_rating_only_starts_a_player_who_has_no_dwz(tmp_path):
    """A win between equals gains 19 at index 6, 18 at 7, and 14 from 11 on."""
    games, table = tmp_path / "games.pgn", tmp_path / "players.csv"
    tags = {"WhiteElo": 1700, "BlackElo": 1700, "WhiteFideId": 4600001, "BlackFideId": 4600002}
    first = pgn(**tags, Event="One", Date="2026.09.05")
    games.write_text(first + pgn(**tags | {"BlackElo": 1719}, Event="Two", Date="2026.11.07"))
    ada = ("--system", "dwz", "--player", "Ada")
    assert run_json("period", "--file", games, *ada)["new_rating"] == 1737
    assert run_json("history", games, *ada)["new_rating"] == 1737

    games.write_text(pgn(**tags | {"WhiteElo": 1900}, Event="One", Date="2026.09.05"))
    assert run_json("period", 1700, "--file", games, *ada)["new_rating"] == 1714
    assert run_json("history", games, "--rating", 1700, *ada)["new_rating"] == 1714
    table.write_text("Name,DWZ\nAda,1700\n")
    players = run_json("event", games, "--players", table, "--system", "dwz")["players"]
    assert [each["new_rating"] for each in players] == [1714, 1681]
    published = [{"system": "dwz", "list": "2026-08", "rating": 1700}]
    visitor = Visitor({"name": "Ada", "published": published})
    visitor.take("bring", {"games.pgn": games.read_bytes()}, system="dwz")
    assert visitor.standing() == ["1700", "1714", "1714"]


BOTH = "Gegner;Gegner Elo;Gegner DWZ;Ergebnis\nBen;1950;1800;1\n"
ONLY_DWZ = "Weiß;DWZ;Schwarz;DWZ;Ergebnis\nAda;1800-6;Ben;1800-44;1-0\n"


@pytest.mark.parametrize(("system", "game"), [("fide", "1950:1"), ("dwz", "1800:1")])
def test_the_calculator_reads_a_file_for_the_chosen_system(system, game):
    assert Hand(f"system={system}&rating=1800").paste(BOTH).games == [game]


def test_the_calculator_takes_the_system_of_a_files_only_ratings():
    assert Hand("").review(ONLY_DWZ).xpath("//option[.='Ada']")
    hand = Hand("").bring(ONLY_DWZ.encode(), "open.csv", player="Ada")
    assert hand.form.fields["system"] == "dwz"
    assert "1819" in hand.headline


def test_the_event_page_takes_the_system_of_a_files_only_ratings():
    arbiter = Arbiter()
    arbiter.give(ONLY_DWZ)
    assert "1819" in arbiter.post().body.decode()


def test_a_players_table_names_the_systems_own_columns_as_read():
    (note,) = read_player_table(upload("Name,DWZ,index,phone\nAda,1800,6,1\n"), system="dwz").notes
    assert [each.heading for each in note.data["columns"]] == ["Name", "DWZ", "index"]
