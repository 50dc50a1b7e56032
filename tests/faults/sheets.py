"""An invented event, written as people write tables: any layout and language, with decoys."""

import csv
import html
import io
from dataclasses import dataclass
from datetime import date
from random import Random

from tests import invented

# Each line has a word in English, Spanish, French, German, Italian, Portuguese, Dutch, Polish and
# Russian; a slash sets apart other spellings.
_WORDS = {
    "white": "White|Blancas|Blancs/Blanc|Weiß/Weiss|Bianco|Brancas|Wit|Białe|Белые",
    "black": "Black|Negras|Noirs/Noir|Schwarz|Nero|Pretas|Zwart|Czarne|Чёрные",
    "w": "W|B|B|W|B|B|W|B|Б",
    "b": "B|N|N|S|N|P|Z|C|Ч",
    "winner": "Winner|Ganador|Gagnant|Sieger|Vincitore|Vencedor|Winnaar|Zwycięzca|Победитель",
    "loser": "Loser|Perdedor|Perdant|Verlierer|Perdente|Perdedor|Verliezer|Przegrany|Проигравший",
    "name": "Name/Player|Nombre/Jugador|Nom/Joueur|Name/Spieler|Nome/Giocatore|Nome/Jogador"
    "|Naam/Speler|Zawodnik|Имя/Игрок",
    "opponent": "Opponent|Rival/Oponente|Adversaire|Gegner|Avversario|Adversário|Tegenstander"
    "|Przeciwnik|Соперник",
    "rating": "Rating/Rtg/Elo|Elo|Elo/Classement|Elo/Wertung|Elo|Rating/Elo|Rating|Ranking/Elo"
    "|Рейтинг/Рейт.",
    "theirs": "Opp. rating|Elo rival|Elo adv.|Gegner-Elo|Elo avversario|Rating do adversário"
    "|Rating tegenstander|Ranking przeciwnika|Рейтинг соперника",
    "mine": "My rating|Mi Elo|Mon Elo|Meine Elo|Mio Elo|Meu rating|Mijn rating|Mój ranking"
    "|Мой рейтинг",
    "national": "ECF/Local rating|FEDA|Elo national|DWZ|Elo FSI|CBX|KNSB|PZSzach|ФШР",
    "after": "New rating|Elo nuevo|Nouvel Elo|Elo neu|Nuovo Elo|Novo rating|Nieuwe rating"
    "|Nowy ranking|Новый рейтинг",
    "result": "Result/Res.|Resultado|Résultat/Rés.|Ergebnis/Erg.|Risultato|Resultado|Uitslag|Wynik"
    "|Результат/Рез.",
    "points": "Points/Score/Pts|Puntos|Points/Score|Punkte|Punti|Pontos|Punten/Score|Punkty|Очки",
    "colour": "Colour/Color|Color|Couleur|Farbe|Colore|Cor|Kleur|Kolor|Цвет",
    "date": "Date|Fecha|Date|Datum|Data|Data|Datum|Data|Дата",
    "round": "Round/Rd|Ronda|Ronde|Runde|Turno|Rodada|Ronde|Runda|Тур",
    "number": "No.|No.|N°|Nr.|N.|Nº|Nr|Lp.|№",
    "board": "Board/Bd|Mesa|Échiquier|Brett|Scacchiera|Tabuleiro|Bord|Szachownica|Доска",
    "opening": "Opening|Apertura|Ouverture|Eröffnung|Apertura|Abertura|Opening|Debiut|Дебют",
    "moves": "Moves|Jugadas|Coups|Züge|Mosse|Lances|Zetten|Ruchy|Ходы",
    "club": "Club|Club|Club|Verein|Circolo|Clube|Vereniging|Klub|Клуб",
    "year": "Season|Temporada|Saison|Saison|Stagione|Época|Seizoen|Sezon|Сезон",
    "win": "Win/W|Victoria|Victoire/Gain|Sieg|Vittoria|Vitória|Winst|Wygrana|Победа",
    "draw": "Draw/D|Tablas|Nulle|Remis|Patta|Empate|Remise|Remis|Ничья",
    "loss": "Loss/L|Derrota|Défaite|Niederlage|Sconfitta|Derrota|Verlies|Porażka|Поражение",
    "bye": "bye/BYE|libre/descansa|exempt|spielfrei/Freilos|riposo|folga|vrij|pauza|пропуск",
    "total": "Total/Average|Total/Media|Total/Moyenne|Summe/Schnitt|Totale/Media|Total/Média"
    "|Totaal/Gemiddelde|Razem/Średnia|Итого/Среднее",
    "march": "March/Mar|de marzo de|mars|März|marzo|de março de|maart|marca|марта",
    "title": "Spring Cup|Copa de Primavera|Coupe du Printemps|Frühlingspokal|Coppa di Primavera"
    "|Taça da Primavera|Lentebeker|Puchar Wiosny|Весенний кубок",
}
LANGUAGES = ("en", "es", "fr", "de", "it", "pt", "nl", "pl", "ru")
_NAMES = "Ada Dov/Ben Ott/Cyd Lune/Eli Marsh/Zoë Quist/Ivo Pereña/Gus Falk/Hana Brix/Jo Wexler"
HERO = "Ada Dov"


def pick_words(words, language, chance):
    at = LANGUAGES.index(language)
    return {name: chance.choice(each.split("|")[at].split("/")) for name, each in words.items()}


@dataclass
class Played:
    round: int
    on: date
    white: str
    black: str | None  # none for a bye
    score: float  # White's
    forfeit: bool

    def of(self, name):
        """The opponent, the score and the colour's key."""
        if name == self.white:
            return self.black, self.score, "w"
        return self.white, 1 - self.score, "b"


class Writer:
    def __init__(self, seed, language):
        self.random = chance = Random(seed)
        self.words = pick_words(_WORDS, language, chance)
        self.english = language == "en"
        names = _NAMES.split("/")[: chance.randint(4, 9)]
        self.ratings = {name: chance.randint(1500, 2250) for name in names}
        self.national = {name: chance.randint(1400, 2250) for name in names}
        self.games = list(self._games(chance.sample(names, len(names))))
        self.half = chance.choice(["½", "0.5" if self.english else "0,5"])
        self.dash = chance.choice(["-", " - ", ":", "–"])
        self.dated = chance.choice(["2026-03-{:02}", "{:02}.03.2026", "{:02}/03/2026", "{} M 2026"])

    def _games(self, names):
        seats = names + [None] * (len(names) % 2)
        for number in range(1, self.random.randint(3, len(seats) - 1) + 1):
            on = date(2026, 3, 11 + 2 * number)
            for board in range(len(seats) // 2):
                pair = self.random.sample([seats[board], seats[-1 - board]], 2)
                white, black = pair if pair[0] else pair[::-1]
                score = self.random.choice([0, 0.5, 1]) if black else 1
                forfeit = number > 2 and score != 0.5 and self.maybe(0.1)
                yield Played(number, on, white, black, score, forfeit)
            seats.insert(1, seats.pop())

    def own(self, name):
        return [game for game in self.games if name in (game.white, game.black)]

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def _day(self, game):
        return self.dated.format(game.on.day).replace("M", self.words["march"])

    def _points(self, score):
        whole = f"{score:g}"
        return self.half if score == 0.5 else whole if self.english else whole.replace(".", ",")

    def _both(self, game):
        if game.forfeit and game.black:
            return "+:-" if game.score else "-:+"
        return self._points(game.score) + self.dash + self._points(1 - game.score)

    def _so_far(self, name, number):
        return self._points(sum(g.of(name)[1] for g in self.own(name) if g.round <= number))

    def _occasion(self, games):
        """The date and the round, either of which may be written only where it changes."""
        columns = [("date", [*map(self._day, games)]), ("round", [g.round for g in games])]
        for name, cells in columns if self.maybe() else columns[:1]:
            if self.maybe(0.3):
                same = self.random.choice(["", "", "idem", '"'])
                cells = [same if a == b else b for a, b in zip([None, *cells], cells, strict=False)]
            yield [self.words[name], *cells]

    def _with_decoys(self, columns, free=None):
        """As rows. No decoy goes into the last `free` columns."""
        size, pick = len(columns[0]) - 1, self.random.choice
        decoys = {
            "board": range(1, 9),
            "opening": ["B22", "Sicilian", "C65", "E97"],
            "moves": range(12, 120),
            "club": ["Rooks", "SK Nord 1926", "Torre Blanca"],
            "year": [2026],
        }
        for name in self.random.sample(sorted(decoys), self.random.randint(0, 3)):
            column = [self.words[name], *(pick(decoys[name]) for _ in range(size))]
            columns.insert(self.random.randint(0, len(columns) - (free or 0)), column)
        return [list(row) for row in zip(*columns, strict=True)]

    def _sides(self, headings, sides):
        """Each side's name and its details, which are labelled as theirs or only stand by it."""
        words, owned = self.words, self.random.choice(["{0}", "{0} {1}", "{1} {0}"])
        national, after = self.maybe(0.3), self.maybe(0.2)
        for heading, names in zip(headings, sides, strict=True):
            details = [(words["rating"], self.ratings)]
            details += [(words["national"], self.national)] * national
            details += [(words["after"], {n: r + 9 for n, r in self.ratings.items()})] * after
            yield [[heading, *(name or words["bye"] for name in names)]] + [
                [owned.format(what, heading), *(values.get(name, "") for name in names)]
                for what, values in (details[::-1] if national else details)
            ]

    def game_list(self):
        words, games = self.words, self.games
        sides = [g.white for g in games], [g.black for g in games]
        white, black = self._sides((words["white"], words["black"]), sides)
        result = [[words["result"], *map(self._both, games)]]
        if self.maybe(0.3):
            for columns, names in zip((white, black), sides, strict=True):
                points = (self._so_far(n, g.round - 1) for n, g in zip(names, games, strict=True))
                columns.append([words["points"], *points])
        middle = white + result + black if self.maybe() else white + black + result
        return [self._with_decoys([*self._occasion(games), *middle])]

    def pairings(self):
        """A table for each round, under a line with its number and date."""
        words, tables = self.words, []
        for number in sorted({game.round for game in self.games}):
            games = [game for game in self.games if game.round == number]
            rows = [[f"{words['round']} {number}, {self._day(games[0])}"]]
            rows += [[words[each] for each in ("white", "rating", "result", "black", "rating")]]
            for game in games:
                white, black = self.ratings[game.white], self.ratings.get(game.black, "")
                rows += [[game.white, white, self._both(game), game.black or words["bye"], black]]
            tables.append(rows)
        return tables

    def ladder(self):
        words = self.words
        games = [game for game in self.games if game.black and not game.forfeit]
        pairs = [(g.white, g.black) if g.score else (g.black, g.white) for g in games]
        winner, loser = self._sides((words["winner"], words["loser"]), zip(*pairs, strict=True))
        heading = "Draw" if self.english else words["draw"]
        drawn = [heading, *("x" if game.score == 0.5 else "" for game in games)]
        return [self._with_decoys([*self._occasion(games), *winner, *loser, drawn])]

    def crosstable(self):
        words, names = self.words, list(self.ratings)

        def cell(game, name):
            opponent, score, colour = game.of(name)
            mark = "-+"[score == 1] if game.forfeit else "½" if score == 0.5 else int(score)
            return f"{names.index(opponent) + 1}{colour}{mark}" if opponent else "-1"

        columns = [[words["number"], *range(1, len(names) + 1)], [words["name"], *names]]
        columns += [[words["national"], *self.national.values()]] * self.maybe()
        columns += [[words["rating"], *self.ratings.values()]]
        rounds = range(1, self.games[-1].round + 1)
        for number in rounds:
            cells = (cell(self.own(name)[number - 1], name) for name in names)
            columns.append([f"{words['round']} {number}", *cells])
        columns.append([words["points"], *(self._so_far(name, 99) for name in names)])
        span = f"{words['date']}: {self.games[0].on} - {self.games[-1].on}"
        return [[[span], *self._with_decoys(columns, len(rounds) + 1)]]

    def _card(self, names, *, owned):
        words = self.words
        pairs = [(name, game) for name in names for game in self.own(name)]
        opponents, scores, colours = zip(*(game.of(name) for name, game in pairs), strict=True)
        style = self.random.choice(["figures", "words", "both"])

        def result(game, score):
            if game.forfeit and game.black:
                return "+" if score else "-"
            if style == "both" and game.black:
                return self._both(game)
            said = words[("loss", "draw", "win")[int(2 * score)]]
            return said if style == "words" else self._points(score)

        theirs = words[self.random.choice(["rating", "theirs"])]
        columns = [
            [words["opponent"], *(name or words["bye"] for name in opponents)],
            [theirs, *(self.ratings.get(name, "") for name in opponents)],
            [words["result"], *map(result, (game for _, game in pairs), scores)],
        ]
        if theirs == words["rating"] and self.maybe(0.3):
            national = [words["national"], *(self.national.get(name, "") for name in opponents)]
            columns.insert(self.random.choice([1, 2]), national)
        if style == "both" or self.maybe():
            full = {"w": words["white"], "b": words["black"]} if self.maybe() else words
            columns.insert(
                self.random.choice([0, -1, 9]), [words["colour"], *map(full.get, colours)]
            )
        if self.maybe():
            running = [words["points"], *(self._so_far(name, game.round) for name, game in pairs)]
            columns.insert(self.random.choice([len(columns) - 1, len(columns)]), running)
        mine = [words["rating" if owned or self.maybe() else "mine"]]
        mine += [self.ratings[name] for name, _ in pairs]
        if owned:
            columns = [[words["name"], *(name for name, _ in pairs)], mine, *columns]
        else:
            columns.insert(self.random.choice([0, len(columns)]), mine)
        if self.maybe(0.2):
            columns.append([words["after"], *(self.ratings[name] + 9 for name, _ in pairs)])
        columns = [*self._occasion([game for _, game in pairs]), *columns]
        rows = self._with_decoys(columns)
        if not owned and self.maybe() and any(opponents):
            rated = [self.ratings[name] for name in opponents if name]
            total = {words["opponent"]: words["total"], theirs: round(sum(rated) / len(rated))}
            total[words["result"]] = self._points(self.random.choice([sum(scores), 0.5]))
            rows.append([total.get(heading, "") for heading in rows[0]])
        return rows

    def card(self):
        return [self._card([HERO], owned=False)]

    def cards_in_one_table(self):
        return [self._card(list(self.ratings), owned=True)]

    def cards_under_names(self):
        lead = self.random.choice(["", f"{self.words['name']}: "])
        form = lead + self.random.choice(["{0} {1}", "{1}, {0}", "{0} {1} ({2})"])
        return [
            [[form.format(*name.split(), rating)], *self._card([name], owned=False)]
            for name, rating in self.ratings.items()
        ]

    def file(self, layout):
        tables = getattr(self, layout)()
        if self.maybe(0.3):
            tables[0][:0] = [[self.words["title"]], []]
        if self.maybe(0.2):
            tables[-1] += [[], ["Export 31.03.2026 22:15"]]
        return self.saved(tables)

    def saved(self, tables):
        """The bytes of a text, a web page or a workbook."""
        kind = self.random.choices([";", ",", "\t", "html", "xlsx"], [3, 2, 2, 2, 0.5])[0]
        if kind == "xlsx":
            return invented.workbook({f"Sheet{at}": rows for at, rows in enumerate(tables, 1)})
        if kind == "html":
            return "".join(["<html><body>", *map(_as_html, tables)]).encode()
        rows = [row for rows in tables for row in [*rows, []]]
        width = max(map(len, rows)) * self.maybe()
        text = io.StringIO()
        csv.writer(text, delimiter=kind).writerows(r + [""] * (width - len(r)) for r in rows)
        return text.getvalue().encode(self.random.choice(["utf-8", "utf-8-sig", "utf-16"]))


def _as_html(rows):
    def tagged(tag, cells):
        return "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells)

    first = next(at for at, row in enumerate(rows) if len(row) > 1)
    above = "".join(tagged("h3", row) for row in rows[:first])
    body = "\n".join(f"<tr>{tagged('td', row)}</tr>" for row in rows[first:])
    return f"{above}\n<table>{body}</table>\n"
