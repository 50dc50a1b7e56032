"""Tables that once gave a wrong figure or none, and others of their kinds in each language."""

import re
from datetime import date
from pathlib import Path

import pytest

from elocalc import InputError
from elocalc.readers.player_table import read_players
from tests import invented
from tests.doors import run, run_json
from tests.readers.reading import card, codes, games, reading, refusal, tournament, upload

FILES = Path(__file__).with_name("files")
CARD = [(1720, "1"), (2010, "0"), (1905, "0.5")]
GAMES = ["Ada Dov Ben Ott 1", "Cyd Lune Ada Dov 0.5", "Ben Ott Cyd Lune 0"]
RATINGS = {"Ada Dov": 1850, "Ben Ott": 1720, "Cyd Lune": 2010}
_CARD_CELLS = {
    "name": "Ben Ott/Cyd Lune/Eli Marsh",
    "elo": "1720/2010/1905",
    "score": "1/0/0,5",
}
_GAME_CELLS = {
    "w": "Ada Dov/Cyd Lune/Ben Ott",
    "b": "Ben Ott/Ada Dov/Cyd Lune",
    "we": "1850/2010/1720",
    "be": "1720/1850/2010",
    "result": "1-0/½-½/0-1",
}
_CELLS = {
    **_CARD_CELLS,
    **_GAME_CELLS,
    "n": "1/2/3",
    "day": "2026-01-03/2026-01-10/2026-01-17",
    "other": "1611/1893/1544",  # a rating on another scale
    "sum": "1/1/1,5",
}


def table(columns, *more):
    """Three rows from `Heading=cells;…`. Cells are named above, one value, or three with `/`."""
    pairs = [column.split("=", 1) for column in columns.split(";")]
    cells = [(_CELLS.get(kind, kind).split("/") * 3)[:3] for _, kind in pairs]
    rows = [[heading for heading, _ in pairs], *zip(*cells, strict=True)]
    return "\n".join([*map(";".join, rows), *more])


def each_of(texts):
    return [text.strip() for text in texts.split("|")]


def system_for(columns):
    """FIDE's takes no national ratings."""
    national = re.search(r"(?i)(grade|ecf|uscf|[dt]wz)[^;=]*=(elo|we)", columns)
    return "elo" if national else ""


def ratings(data, **options):
    return {each.name: each.rating for each in tournament(data, **options).players}


def answer(command):
    words = [FILES / word if "." in word else word.replace("_", " ") for word in command.split()]
    return run_json(*words)


def player(report, name):
    return next(each for each in report["players"] if name in each["name"])


@pytest.mark.parametrize(
    ("command", "change", "count"),
    [
        ("period 1850 --file own-rating-first.csv", 2.2, 1),
        ("period 1850 --file opponent-grade.csv --columns opponent_rating=#3", 2.2, 1),
        ("period 1850 --file colour-b-french.csv", 20.6, 2),
        ("period 1850 --file running-score-card.csv", -7.8, 3),
        ("period 1850 --file average-row-en.csv", 0.6, 2),
        ("period 1800 --file cards-merged.html --player Dov --k 20", 12, 2),
    ],
)
def test_a_cards_change(command, change, count):
    found = answer(command)
    assert (found["raw_change"], found["rated_games"]) == (change, count)


@pytest.mark.parametrize(
    ("file", "name", "rating", "change"),
    [
        ("papi-estimated.csv", "NOIR", 1800, 7.2),
        ("rtgf-ignored.csv", "Ada", 1800, 4.4),
        ("headings-dwz.csv --columns white_rating=#4,black_rating=#6", "Ada", 1850, 2.2),
        ("headings-blanc-noir.csv", "Ada", 1850, 2.2),
        ("date-once-per-round.csv", "Ada", 1850, 2.2),
        ("bye-libre.csv", "Ada", 1850, 2.2),
        ("crosstable-russian.csv", "Ada", 1850, 2.2),
        ("dates-german.csv", "Ada", 1850, 12.6),
        ("zero-zero.csv", "Ada", 1850, 0),
    ],
)
def test_an_events_change(file, name, rating, change):
    found = player(answer(f"event {file} --k 20"), name)
    assert (found["rating"], found["raw_change"]) == (rating, change)


def test_a_double_forfeit_has_a_note():
    assert "double_forfeits" in {note["code"] for note in answer("event zero-zero.csv")["notes"]}


def test_dotted_titles_count_for_a_norm():
    found = answer("norm --file norm-titles-dotted.csv --player Hruby")
    assert found["norms"]["IM"]["status"] == "open"


def test_a_date_written_once_holds_for_the_rows_below():
    found = answer("history date-ditto-two-months.csv --player Ada_Dov")
    assert [each["month"] for each in found["periods"]] == ["2026-01", "2026-03"]


def test_a_k_of_0_is_unknown():
    ada = player(answer("event games.csv --players players-k0.csv"), "Ada")
    assert (ada["k"], ada["raw_change"]) == (20, 2.2)


@pytest.mark.parametrize(
    "command",
    [
        "period 1850",
        "performance",
        "initial",
        "plan 1850 --target 1900",
        "norm",
        "history",
        "event",
    ],
)
def test_every_answer_says_how_its_table_was_read(command):
    text = table(
        "Datum=day;Gegner=name;Elo=elo;Erg.=score;Mein Elo=1850", "2026-01-18;Di;1800;?;1850"
    )
    words = [*command.split(), *["--file"] * (command not in ("history", "event")), "-"]
    found = run_json(*words, stdin=text)
    roles = ["date", "opponent", "opponent_rating", "result", "own_rating"]
    assert [each["role"] for each in found["reading"]] == roles
    assert [each["heading"] for each in found["reading"]] == text.split("\n")[0].split(";")
    assert "Elo (Opponent's rating)" in " ".join(run(*words, stdin=text).stdout.split())


@pytest.mark.parametrize(
    "columns",
    [
        "Rating=1850;Opponent=name;Rating=elo;Result=score",
        "Elo=1850/1856/1850;Opponent=name;Opp Elo=elo;Result=score",
        "Opponent=name;Their grade=elo;My grade=1850;Result=score",
        "Opponent=name;Rating=elo;Result=score;New rating=1856/1850/1852",
        "Opponent=name;Rating=elo;Result=score;Rating=1856/1850/1852",
        "Rating before=1850;Opponent=name;Rtg=elo;Result=score;Rating after=1856/1850/1852",
        "Me=Ada Dov;Rating=1850;Opponent=name;Rating=elo;Result=score",
        "Player=Ada Dov;Player rating=1850;Opponent=name;Rating=elo;Result=score",
        "Opponent=name;Opponent ECF=elo;Result=score;Rating=1850",
        "Opponent=name;Opponent strength=elo;Result=score;Rating=1850",
        "Opponent=name;Opp. USCF=elo;Rating=1850;Result=score",
        "Opponent=name;Rating=elo;Opp. points=3/2,5/4;Result=score",
        "Opponent=name;Rating (opp)=elo;Rating (me)=1850;Result=score",
        "Rating=1850;Rating=elo;Result=score",
        "Rating=1850/1856/1850;Opponent=name;Rating=elo;Result=score;Rating=1856/1850/1851",
        "Opponent=name;Mine=1850;Theirs=elo;Result=score",
        "Opponent=Ben 1720/Cyd 2010/Eli 1905;Result=score;Rating=1850",
        "Mes=enero 2026;Fecha=day;Rival=name;Elo=elo;Resultado=score",
        "Year=2026;Opponent=name;Elo=elo;Result=score",
        "Elo=1850;Rival=name;Elo rival=elo;Resultado=score",
        "Mi Elo=1850;Contrincante=name;Elo=elo;Resultado=score",
        "Rival=name;ELO del rival=elo;Resultado=score;Elo actual=1850",
        "Elo=1850;Adversaire=name;Elo adv.=elo;Résultat=score",
        "Adversaire=name;Classement de l'adversaire=elo;Score=score;Classement=1850",
        "Adversaire=name;Son Elo=elo;Mon Elo=1850;Résultat=score",
        "DWZ=1850;Gegner=name;Gegner-DWZ=elo;Ergebnis=score",
        "Eigene Elo=1850;Gegner=name;Elo=elo;Ergebnis=score",
        "Gegner=name;DWZ=other;Elo=elo;Ergebnis=score;We=0,68/0,29/0,42",
        "Gegner=name;Gegnerwertung=elo;Erg.=score;Wertung=1850",
        "Gegner=name;Spielstärke=elo;Erg.=score;Elo=1850",
        "Elo=1850;Avversario=name;Elo avversario=elo;Risultato=score",
        "Avversario=name;Elo dell'avversario=elo;Esito=score;Il mio Elo=1850",
        "Avversario=name;Punteggio=elo;Risultato=score",
        "Avversario=name;Punteggio Elo=elo;Risultato=score",
        "Rating=1850;Adversário=name;Rating do adversário=elo;Resultado=score",
        "Meu rating=1850;Oponente=name;Rating=elo;Resultado=score",
        "Rating=1850;Tegenstander=name;Rating teg.=elo;Uitslag=score",
        "Eigen rating=1850;Tegenstander=name;Rating=elo;Score=score",
        "Ranking=1850;Przeciwnik=name;Ranking przeciwnika=elo;Wynik=score",
        "Mój ranking=1850;Rywal=name;Ranking=elo;Wynik=score",
        "Рейтинг=1850;Соперник=name;Рейтинг соперника=elo;Результат=score",
        "Мой рейтинг=1850;Противник=name;Эло=elo;Очки=score",
        "Rd.=n;SNo=14/3/9;=/FM/;Name=name;Rtg=elo;FED=NOR;Pts.=3/4,5/2;Res.=w 1/s 0/w ½",
        "Rd.=n;Snr=14/3/9;Name=name;Elo=elo;Land=AUT;Pkt.=3/4,5/2;Erg.=w 1/s 0/w ½",
        "Rd.=n;No.Ini.=14/3/9;Nombre=name;Elo=elo;FED=ESP;Pts.=3/4,5/2;Res.=w 1/s 0/w ½",
        "Тур=n;Ст.ном.=14/3/9;Имя=name;Рейт.=elo;ФЕД.=RUS;Очки=3/4,5/2;Рез.=w 1/s 0/w ½",
        "Opponent=name;Rating=elo;Score=sum;Res.=score",
        "Opponent=name;Rating=elo;Result=score;Score=sum",
        "Opponent=name;Rating=elo;Result=sum;Points=score",
        "Opponent=name;Rating=elo;Running score=sum;Game score=score",
        "Opponent=name;Rating=elo;Score=sum;W-D-L=W/L/D",
        "Opponent=name;Rating=elo;Cumulative=sum;Outcome=won/lost/drew",
        "Rival=name;Elo=elo;Puntos=sum;Res.=score",
        "Rival=name;Elo=elo;Puntuación=sum;Puntos=score",
        "Rival=name;Elo=elo;Resultado=G/P/T",
        "Adversaire=name;Elo=elo;Score=sum;Rés.=score",
        "Adversaire=name;Elo=elo;Résultat=V/D/N",
        "Gegner=name;Elo=elo;Punkte=sum;Erg.=score",
        "Gegner=name;Elo=elo;Ergebnis=S/N/R",
        "Gegner=name;Elo=elo;Ergebnis=+/-/=",
        "Avversario=name;Elo=elo;Punteggio=sum;Ris.=score",
        "Avversario=name;Elo=elo;Risultato=V/S/P",
        "Adversário=name;Elo=elo;Pontos=sum;Res.=score",
        "Adversário=name;Elo=elo;Resultado=V/D/E",
        "Tegenstander=name;Elo=elo;Score=sum;Uitslag=score",
        "Tegenstander=name;Elo=elo;Uitslag=W/V/R",
        "Przeciwnik=name;Elo=elo;Pkt.=sum;Wynik=score",
        "Przeciwnik=name;Elo=elo;Wynik=W/P/R",
        "Соперник=name;Эло=elo;Счёт=sum;Рез.=score",
        "Соперник=name;Эло=elo;Результат=победа/поражение/ничья",
    ],
)
def test_a_cards_columns(columns):
    assert card(table(columns), system=system_for(columns)) == CARD


@pytest.mark.parametrize(
    ("headings", "white", "black"),
    [
        ("Opponent Colour Result", "W", "B"),
        ("Opponent Side Result", "white", "black"),
        ("Rival Color Resultado", "B", "N"),
        ("Rival Piezas Resultado", "Blancas", "Negras"),
        ("Adversaire Couleur Résultat", "B", "N"),
        ("Adversaire B/N Résultat", "B", "N"),
        ("Gegner Farbe Ergebnis", "W", "S"),
        ("Gegner F Ergebnis", "w", "s"),
        ("Gegner W/S Ergebnis", "weiss", "schwarz"),
        ("Avversario Colore Risultato", "B", "N"),
        ("Adversário Cor Resultado", "B", "P"),
        ("Adversário Cor Resultado", "Brancas", "Negras"),
        ("Tegenstander Kleur Uitslag", "W", "Z"),
        ("Przeciwnik Kolor Wynik", "B", "C"),
        ("Przeciwnik Kolor Wynik", "białe", "czarne"),
        ("Соперник Цвет Результат", "Б", "Ч"),
        ("Соперник Цвет Результат", "белые", "черные"),
    ],
)
@pytest.mark.parametrize("colours", ["wbw", "www", "bbb"])
def test_colours_in_each_language(headings, white, black, colours):
    name, colour, result = headings.split()
    letters = "/".join(white if each == "w" else black for each in colours)
    first, second = (
        "1-0" if (each == "w") == won else "0-1"
        for each, won in zip(colours, (True, False), strict=False)
    )
    columns = f"{name}=name;Elo=elo;{colour}={letters};{result}={first}/{second}/½-½"
    assert card(table(columns)) == CARD


@pytest.mark.parametrize(
    ("columns", "named"),
    [
        ("Rating=other;Rating=elo;Result=score", "opponent_rating=#2"),
        ("Opponent=name;Elo=other;Rtg=elo;Result=score", "opponent_rating=Rtg"),
        ("Opponent=name;Rating=elo;Result=0/1/1;Result=score", "result=#4"),
        ("Opponent=name;Rating=elo;Result=score;Date=day;Date=2026-05-01", "date=#4"),
    ],
)
def test_the_reader_asks_where_the_file_does_not_decide(columns, named):
    assert f"--columns {named}" in refusal(table(columns)).message
    assert card(table(columns), columns=dict([named.split("=")])) == CARD


@pytest.mark.parametrize(
    "columns",
    [
        "Opponent=name;Rating=elo;Score=sum",
        "Round=n;Opponent=name;Rating=elo;Total=1/1/1",
        "Opponent=name;Rating=elo;Colour=white/black/white;Result=1/0/x",
        "Opponent=name;Result=score;Rating=1850",
        "Opponent=name;Result=score;My rating=1850/1856/1850",
        "Opponent=name;Rating=elo;Score=1/1/1;Tulos=1/0/0",
        "Opponent=name;White Elo=1850/2010/1850;Black Elo=1720/1850/1905;Result=score",
        "Opponent=name;Rating=elo;Result=1/0/kampflos",
        "Elo=elo;Col=B;Res=1-0/0-1/½-½",
    ],
)
def test_what_cannot_be_settled_is_refused(columns):
    assert refusal(table(columns)).line


@pytest.mark.parametrize(
    "label",
    """Total; TOTAL:; Average; Avg.; Average rating; Average opponent; Avg opp rating; Mean;
    Performance; Total score; Season total; Total (3 games); Summary; Media; Promedio; Elo medio;
    Media de los rivales; Total de puntos; Moyenne; Moyenne Elo; Elo moyen des adversaires; Perf.;
    Durchschnitt; Gegnerschnitt; Ø; Ø Gegner; Summe; Gesamt; Elo-Schnitt; Durchschnitts-Elo;
    Totale; Media avversari; Media Elo; Média; Rating médio; Gemiddelde; Gem. rating; Totaal;
    Gemiddelde tegenstand; Średnia; Średni ranking; Razem; Suma punktów; Итого; Среднее;
    Средний рейтинг соперников; Всего; Σ; Ra; 3 games; League total; Gegnerdurchschnitt;
    Totaalscore; Result; Ergebnis""".replace("\n   ", "").split("; "),
)
@pytest.mark.parametrize("figures", ["1878;1,5", "1878;0,5", ";1,5", "1878,33;"])
def test_a_row_of_totals_is_no_game(label, figures):
    read = table("Opponent=name;Rating=elo;Result=score", f"{label};{figures}")
    assert card(read) == CARD
    assert "lines_skipped" in codes(reading(read))


@pytest.mark.parametrize(
    "rows",
    [
        [";;1878;1,5"],
        [";;1878;0,5"],
        [";Average;1878;0,5", ";Total;;1,5", ";Performance;1878;"],
        ["Average;;1878;0,5"],
        [";Keskiarvo;1878;0,5"],
        [";Average;1878;", "Games;3;;", "Wins;1;;"],
        ["Rating change;+2,2;;"],
    ],
)
def test_rows_below_a_card(rows):
    assert card(table("Date=day;Opponent=name;Rating=elo;Result=score", *rows)) == CARD


@pytest.mark.parametrize("name", ["Media, Juan", "Somma, Luca", "Tom Sum", "Mean, Anna", "Gem Li"])
def test_a_player_with_such_a_name_is_no_total(name):
    assert card(table("Opponent=name;Rating=elo;Result=score", f"{name};1600;1"))[3:] == [
        (1600, "1")
    ]


@pytest.mark.parametrize(
    "columns",
    [
        "White=w;Elo=we;Black=b;Elo=be;Result=result",
        "Elo=we;White=w;Result=result;Black=b;Elo=be",
        "Black=b;Rtg=be;White=w;Rtg=we;Result=result",
        "White=w;Black=b;Result=result;WElo=we;BElo=be",
        "White=w;W Rtg=we;Black=b;B Rtg=be;Result=result",
        "white=w;white_rating=other;white_fide=we;black=b;black_rating=other;black_fide=be;"
        "result=result",
        "White=w;Grade=we;Black=b;Grade=be;Score=result",
        "White=w;Rtg=other;FIDE=we;Black=b;Rtg=other;FIDE=be;Result=result",
        "White=w;USCF=other;FIDE Rating=we;Black=b;USCF=other;FIDE Rating=be;Result=result",
        "Bd=n;White=w;Rating=we;Pts=0/1/1;Result=result;Pts=1/0/0;Black=b;Rating=be",
        "White=w;Rating=we;Score=1/0,5/0;Black=b;Rating=be;Score=0/0,5/1",
        "White=w;Rating=we;Black=b;Rating=be;Winner=Ada Dov/Draw/Cyd Lune",
        "White player=w;White player rating=we;Black player=b;Black player rating=be;Result=result",
        "Blancas=w;Elo B=we;Negras=b;Elo N=be;Resultado=result",
        "Mesa=n;Jugador blancas=w;Elo blancas=we;Jugador negras=b;Elo negras=be;Res.=result",
        "Blancas=w;FEDA=other;FIDE=we;Negras=b;FEDA=other;FIDE=be;Resultado=result",
        "Ech.=n;Pts=0/1/1;Blancs=w;=1850 F/2010 F/1720 F;Res.=1 - 0/X - X/0 - 1;"
        "Noirs=b;=1720 F/1850 F/2010 F;Pts=1/0/0",
        "Blancs=w;Classement=we;Noirs=b;Classement=be;Score=result",
        "Joueur blanc=w;Elo des blancs=we;Joueur noir=b;Elo des noirs=be;Résultat=result",
        "Brett=n;Weiss=w;DWZ=other;Elo=we;Schwarz=b;DWZ=other;Elo=be;Ergebnis=1:0/½:½/0:1",
        "Weiß=w;DWZ Weiß=we;Schwarz=b;DWZ Schwarz=be;Erg.=1 : 0/remis/0 : 1",
        "Tisch=n;TNr=1/3/2;Teilnehmer=w;TWZ=we;Punkte=(0)/(1)/(0);-=-;"
        "TNr=2/1/3;Teilnehmer=b;TWZ=be;Punkte=(0)/(1)/(½);Ergebnis=result",
        "Spieler Weiß=w;Elo W=we;Spieler Schwarz=b;Elo S=be;Resultat=result",
        "Bianco=w;Elo Bianco=we;Nero=b;Elo Nero=be;Risultato=1-0/patta/0-1",
        "Sc.=n;Bianco=w;Punti=0/1/1;Elo=we;Ris.=result;Nero=b;Punti=1/0/0;Elo=be",
        "Brancas=w;Rating Brancas=we;Pretas=b;Rating Pretas=be;Resultado=1x0/½x½/0x1",
        "Brancas=w;Elo=we;Negras=b;Elo=be;Resultado=1 x 0/empate/0 x 1",
        "Wit=w;Rating wit=we;Zwart=b;Rating zwart=be;Uitslag=1-0/rem/0-1",
        "Witspeler=w;KNSB=other;FIDE=we;Zwartspeler=b;KNSB=other;FIDE=be;Uitslag=result",
        "Białe=w;Ranking białych=we;Czarne=b;Ranking czarnych=be;Wynik=result",
        "Szach.=n;Białe=w;Rank.=we;Wynik=result;Czarne=b;Rank.=be",
        "Białe=w;R=we;Wynik=result;Czarne=b;R=be",
        "Белые=w;Рейтинг белых=we;Черные=b;Рейтинг черных=be;Результат=result",
        "Доска=n;Белые=w;Рейт.=we;Рез-т=1:0/½:½/0:1;Чёрные=b;Рейт.=be",
        "Player 1=w;Rating 1=we;Player 2=b;Rating 2=be;Result=result",
        "Home=w;Rating=we;Result=result;Away=b;Rating=be",
    ],
)
def test_a_lists_columns(columns):
    event = tournament(table(columns), system=system_for(columns))
    assert games(event) == GAMES
    assert {each.name: each.rating for each in event.players} == RATINGS


@pytest.mark.parametrize(
    ("others", "fide"),
    [
        ("Rtg RtgN", "RtgI"),
        ("Rtg", "FIDE"),
        ("Rtg", "Elo FIDE 2026-01"),
        ("Rating Local", "FIDE Rtg"),
        ("Rating", "Rating (FIDE)"),
        ("Elo EloN", "EloI"),
        ("TWZ DWZ", "Elo"),
        ("NWZ", "ELO"),
        ("Elo FEDA", "Elo FIDE"),
        ("Elo Nac.", "Elo Int."),
        ("Rapide Blitz", "Elo"),
        ("Nat", "Fide"),
        ("Elo ITA", "Elo FIDE"),
        ("Rtg CBX", "Rtg FIDE"),
        ("KNSB Rating", "FIDE-rating"),
        ("Ranking", "R. FIDE"),
        ("Рейт. Рейт.Нац.", "Рейт.Межд."),
        ("Рейтинг ФШР", "ФИДЕ"),
    ],
)
def test_fides_rating_is_taken_from_among_others(others, fide):
    more = "".join(f"{each}=other;" for each in others.split())
    grid = f"No=n;Name=Ada Dov/Ben Ott/Cyd Lune;{more}{fide}=1850/1720/2010;R1=2w1/1b0/-1"
    assert ratings(table(grid)) == RATINGS


@pytest.mark.parametrize(
    "rating",
    [
        "1650 N",
        "1650N",
        "1399 E",
        "1399e",
        "N 1650",
        "1650 (nat.)",
        "1500 (est.)",
        "1650 DWZ",
        "1650 нац.",
    ],
)
def test_a_rating_that_is_not_fides_does_not_count_under_fide(rating):
    text = table("Opponent=name;Rating=elo;Result=score", f"Di Marr;{rating};1")
    assert card(text) == [*CARD, (None, "1")]
    assert "not_fide_ratings" in codes(reading(text))
    assert card(text, system="elo")[3][0]


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("GM", "G.M.|gm|g|GMI|Grandmaster|Großmeister|Gran Maestro|гр|МГ|ГМ|(GM)|GM/WGM"),
        ("IM", "I.M.|MI|M.I.|m|Int. Master|мм|Mistrz Międzynarodowy|Maître international"),
        ("FM", "F.M.|MF|f|мф|FIDE Master|Mestre FIDE"),
        ("WGM", "W.G.M.|GMF|wg|W-GM|ЖГМ"),
        ("WIM", "MIF|WMI|wm|W IM"),
    ],
)
def test_titles(title, written):
    for each in written.split("|"):
        text = table(f"Opponent=name;Title={each};Rating=elo;Result=score")
        assert reading(text).card.events[0].games[0].title == title, each


def test_a_title_that_is_not_understood_is_named():
    text = table("Opponent=name;Title=GM/Meistari/;Rating=elo;Result=score")
    assert "unknown_titles" in codes(reading(text))


@pytest.mark.parametrize(
    "written",
    each_of("""7 March 2026|Sat 7th Mar 2026|March 7, 2026|7-Mar-26
    |7 de marzo de 2026|sábado, 7 mar. 2026
    |7 mars 2026|samedi 7 mars 2026|le 7 mars 2026|7. März 2026|Sa., 07.03.2026|7. Mrz 26|07.03.26
    |7 marzo 2026|sabato 7 mar 2026|7 de março de 2026|7/mar/2026|7 maart 2026|za 7 mrt. 2026
    |7 marca 2026 r.|7 III 2026|7 марта 2026 г.|7 мар. 2026|2026.03.07|20260307|46088
    |2026-03-07T19:30:00Z|7-8 March 2026"""),
)
def test_dates_in_each_language(written):
    text = table(f"Date={written.replace('/', '-')};White=w;Black=b;Result=result")
    assert tournament(text).start == date(2026, 3, 7)


@pytest.mark.parametrize(
    "mark", ["", '""""', "〃", "idem", "dito", "ditto", "j.w.", "то же", '"-""-"', "''", "^", "↑"]
)
def test_a_date_is_carried_down(mark):
    text = table(f"Date=2026-01-03/{mark}/2026-03-07;White=w;Black=b;Result=result")
    assert [each.on.month for each in tournament(text).pairings] == [1, 1, 3]


@pytest.mark.parametrize(
    "result", ["0-0", "0:0", "0 - 0", "0–0", "0,0-0,0", "-:-", "F-F", "0F-0F", "0-0 ff"]
)
def test_a_double_forfeit(result):
    (game, *_) = tournament(table(f"White=w;Black=b;Result={result}/1-0/1-0")).pairings
    assert (game.result, game.black_result) == ("-", "-")


@pytest.mark.parametrize(
    "result",
    [
        "+:-",
        "1-F",
        "1 - F",
        "1F-0F",
        "1-0 ff",
        "1-0 kampflos",
        "1-0 (forfait)",
        "1-0 w.o.",
        "1R-0R",
        "1-0 inc.",
        "1-0 walkower",
        "1-0 неявка",
        "+ - -",
        "1-0 by default",
        "1-0 a forfait",
        "1-0 por incomparecencia",
    ],
)
def test_a_forfeit(result):
    assert tournament(table(f"White=w;Black=b;Result={result}/1-0/1-0")).pairings[0].result == "+"


@pytest.mark.parametrize(
    "bye",
    each_of(
        "BYE|libre|descansa|EXEMPT|spielfrei|Freilos|riposo|folga|"
        "vrij|oneven|pauza|свободен|---|(bye)|Bye 1"
    ),
)
def test_a_bye(bye):
    text = table("White=w;Black=b;Result=result", f"Ada Dov;{bye};1-0")
    assert games(tournament(text)) == [*GAMES, "Ada Dov - bye"]


@pytest.mark.parametrize(
    "columns",
    [
        "Winner=w;Loser=b;Draw=/x/",
        "Winner=w;Loser=b;Result=1-0/½-½/1-0",
        "Ganador=w;Perdedor=b;Tablas=no/sí/no",
        "Gagnant=w;Perdant=b;Nulle=/oui/",
        "Sieger=w;Verlierer=b;Remis=FALSCH/WAHR/FALSCH",
        "Vincitore=w;Perdente=b;Note=/patta/",
        "Vencedor=w;Perdedor=b;Empate=0/1/0",
        "Winnaar=w;Verliezer=b;Remise=nee/ja/nee",
        "Zwycięzca=w;Przegrany=b;Remis=/tak/",
        "Победитель=w;Проигравший=b;Ничья=/да/",
        "Loser=b;Winner=w;Draw?=/✓/",
    ],
)
def test_a_ladder(columns):
    event = tournament(table(columns))
    assert games(event) == [*GAMES[:2], "Ben Ott Cyd Lune 1"]
    assert not any(each.coloured for each in event.pairings)


@pytest.mark.parametrize(
    "written",
    [
        "Round 3",
        "R3",
        "3.",
        "3rd",
        "3ª",
        "3e",
        "3. Runde",
        "Ronda 3",
        "Тур 3",
        "3 тур",
        "III",
        "3.2",
        "3,0",
        "3 of 5",
    ],
)
def test_a_rounds_number(written):
    text = table(f"Round=1/2/{written};White=w;Black=b;Result=result")
    assert [each.round for each in tournament(text).pairings] == [1, 2, 3]


@pytest.mark.parametrize(
    "sides", ["White=w;Black=b;Result=result", "Opponent=name;Elo=elo;Result=score"]
)
def test_a_round_that_is_no_number_is_named(sides):
    notes = reading(table(f"Round=1/2/Final;{sides}")).notes
    assert "line 4, 'Final'" in next(each.text for each in notes if each.code == "unknown_rounds")


def test_a_date_far_from_the_others_is_named():
    error = refusal((FILES / "year-typo-2062.csv").read_bytes())
    assert (error.line, error.field) == (3, "date")


def test_a_bad_row_names_its_sheet_and_line():
    rows = [["White", "Black", "Result"], ["Ada", "Ben", "1-0"]]
    book = invented.workbook({"May": rows, "June": [*rows, ["Ben", "Ada", "2-0"]]})
    assert refusal(book).place == "file, sheet June, line 3, result"
    bad = []
    assert len(tournament(book, bad_rows=bad).pairings) == 2
    assert [(each.error.place, each.cells["result"]) for each in bad] == [
        ("file, sheet June, line 3, result", "2-0")
    ]


@pytest.mark.parametrize(
    "columns",
    [
        "Name=w;Rating=we",
        "Rank=n;Name=w;National=other;FIDE=we;K=0",
        "Name=w;Rapid=other;Standard=we",
        "Name=w;Old rating=other;New rating=we",
        "Surname=Dov/Lune/Ott;First name=Ada/Cyd/Ben;Rating=we",
        "Apellidos=Dov/Lune/Ott;Nombre=Ada/Cyd/Ben;Elo=we",
        "Nom=Dov/Lune/Ott;Prénom=Ada/Cyd/Ben;Elo=we",
        "Name=Dov/Lune/Ott;Vorname=Ada/Cyd/Ben;DWZ=other;Elo=we",
        "Cognome=Dov/Lune/Ott;Nome=Ada/Cyd/Ben;Elo=we",
        "Voornaam=Ada/Cyd/Ben;Achternaam=Dov/Lune/Ott;Rating=we",
        "Lp.=n;Nazwisko=Dov/Lune/Ott;Imię=Ada/Cyd/Ben;Ranking=we",
        "Фамилия=Dov/Lune/Ott;Имя=Ada/Cyd/Ben;Рейтинг=we",
    ],
)
def test_a_table_of_players(columns):
    rows = read_players(upload(table(columns)))
    found = {" ".join(sorted(each.name.replace(",", "").split())): each.rating for each in rows}
    assert found == RATINGS


@pytest.mark.parametrize(
    "marks", ["Fide=F/E/N", "Type=F/E/N", "Rating type=FIDE/Estimated/National"]
)
def test_a_ratings_kind_in_a_column_of_its_own(marks):
    text = table(f"Opponent=name;Elo=elo;{marks};Result=score")
    assert card(text) == [(1720, "1"), (None, "0"), (None, "0.5")]


@pytest.mark.parametrize(
    ("column", "code"),
    [
        ("Päivä=3 Jan 1996", "columns_unread"),
        ("Cadence=lente/lente/très vite", "unknown_time_controls"),
        ("Variante=//Najdorf", "unknown_variants"),
    ],
)
def test_what_could_move_the_figure_is_named(column, code):
    text = table(f"Opponent=name;Elo=elo;Result=score;{column}")
    assert (card(text), codes(reading(text))) == (CARD, [code])


@pytest.mark.parametrize(
    "column",
    ["Modus=Turnier/Turnier/Blitz", "Type=//Rapid", "FIDE rated=yes/yes/no", "Variante=//960"],
)
def test_a_game_that_is_marked_as_another_kind_is_left_out(column):
    text = table(f"White=w;Elo=we;Black=b;Elo=be;Result=result;{column}")
    ben = player(run_json("event", "-", "--k", 20, stdin=text), "Ben")
    assert ben["raw_change"] == -6.4  # 20 × (0 − 0.32)


def test_months_as_lines_between_the_games():
    text = "Opponent,Rating,Result\nJanuary 2026\nBen,1700,1\nMärz 2026\nCyd,1750,1"
    assert [game.on.month for game in reading(text).card.events[0].games] == [1, 3]


def test_a_list_of_players_is_no_card():
    assert "list of players" in refusal(table("player=w;rating=we;career_score=1/0/1")).message


def test_a_table_of_players_whose_ratings_are_not_found_is_refused():
    with pytest.raises(InputError, match="player and rating"):
        read_players(upload(table("Name=w;Vahvuus=we;Born=1990")))


def test_a_sheet_of_remarks_is_no_card():
    rows = [["White", "Black", "Result"], ["Ada", "Ben", "1-0"]]
    book = invented.workbook({"Read me": [["Exported", "2026-02-06"]], "Games": rows})
    assert games(tournament(book)) == ["Ada Ben 1"]


@pytest.mark.parametrize("name", ["I.M. Ott, Ben", "Ott, Ben (IM)", "Ott, Ben IM", "MI Ott, Ben"])
def test_a_title_in_the_name(name):
    (game,) = reading(f"Opponent;Elo;Result\n{name};2400;1").card.events[0].games
    assert (game.name, game.title) == ("Ott, Ben", "IM")


def test_both_names_in_one_cell():
    assert games(tournament("Ada - Ben;1-0\nCyd - Di;0-1")) == ["Ada Ben 1", "Cyd Di 0"]


def test_a_ladders_draw_is_not_lost():
    assert games(tournament("Winner;Loser;Notes\nAda;Ben;=")) == ["Ada Ben 0.5"]
    assert refusal("Winner;Loser;Tulos\nAda;Ben;0.5").line == 2
    assert refusal("Winner;Loser\nAda;Ben\nDraw;Ada and Ben").line == 3


def cards(first, second, opponent="Zu Wa"):
    table = "{}\nRound;Opponent;Rating;Result\n1;{};1500;{}\n2;Xi Yo;1600;1\n"
    return table.format(first, "Ben Ott", 1) + table.format(second, opponent, 0)


@pytest.mark.parametrize(
    ("text", "options", "count", "code"),
    [
        (cards("Ada Dov", "Ott, Ben", "Ada Dov"), {}, 2, "one_sided_games"),
        (cards("Spieler: Ada Dov", "Spieler: Cyd Lune"), {}, 2, None),
        (cards("Ada Dov", "Cyd Lune"), {"player": "Dov"}, 2, "cards_apart"),
        (cards("Spring Open", "Summer Open"), {}, 4, "tables_joined"),
        (cards("Player: Ada Dov", "Summer Open"), {}, 4, "tables_joined"),
        (cards("", ""), {}, 4, "rounds_restart"),
    ],
    ids=range(6),
)
def test_whose_the_tables_of_a_file_are(text, options, count, code):
    found = reading(text, **options)
    own = found.card.events[0].games if found.card else found.tournaments[0].cards()[0]
    assert (len(own), codes(found)) == (count, [code] if code else [])


@pytest.mark.parametrize(
    "form",
    each_of(
        "{0} ({1})|{0} [{1}]|({1}) {0}|{0}({1} pts)|{0} ({1}/3)|{0} ({1}, {2})|{0} ({2}) [{1}]"
    ),
)
@pytest.mark.parametrize("half", ["½", ".5", ",5"])
def test_points_beside_the_names_are_no_part_of_them(form, half):
    rows = [("Ada Dov", 0, "Ben Ott", 0), ("Cyd Lune", 1, "Ada Dov", 1)]
    rows += [("Ben Ott", 1, "Cyd Lune", f"1{half}")]
    lines = ["White;Black;Result"]
    for (white, own, black, other), result in zip(rows, ["1-0", "½-½", "0-1"], strict=True):
        sides = form.format(white, own, RATINGS[white]), form.format(black, other, RATINGS[black])
        lines.append(";".join([*sides, result]))
    assert games(tournament("\n".join(lines))) == GAMES
    if "{2}" in form:
        assert ratings("\n".join(lines)) == RATINGS


@pytest.mark.parametrize("others", [("Ott", "Lune"), ("Ott (3)", "Lune (4)")])
def test_numbers_that_tell_namesakes_apart_stay(others):
    text = "White;Black;Result\nDov (1);{};1-0\nDov (2);{};0-1".format(*others)
    assert len(tournament(text).players) == 4


def test_an_n_among_typed_games_is_a_colour_only_beside_others():
    assert card("Ben 1720 N 1-0\nCyd 2010 B 1-0") == [(1720, "0"), (2010, "1")]
    assert card("Ben 1720 N 1\nCyd 2010 1") == [(None, "1"), (2010, "1")]


def test_a_forfeit_on_a_card():
    assert card("Opponent;Rating;Result\nBen;1720;1 (forfeit)") == [(1720, "+")]


def test_a_game_with_a_dash_and_a_time_is_no_team_match():
    rows = ["White,White Elo,White ID,Black ID,Black Elo,Black,Result,Time"]
    rows += [
        "Ada Dov,1850,1001,-,1720,Ben Ott,1-0,13:30",
        "Cyd Lune,2010,1003,1001,1850,Ada Dov,0-1,15:30",
    ]
    assert games(tournament("\n".join(rows))) == ["Ada Dov Ben Ott 1", "Cyd Lune Ada Dov 0"]
