"""Invented tables that say more: other speeds, remarks, hidden sheets, K, titles and months."""

from dataclasses import replace
from datetime import date
from itertools import chain

from elocalc import Game, fide
from tests import invented
from tests.faults.sheets import HERO, Writer, pick_words

_WORDS = {
    "speed": "Blitz/Rapid/Club Blitz|Rápidas/Relámpago|Rapide/Parties rapides"
    "|Schnellschach/Blitzturnier|Lampo/Semilampo|Relâmpago/Rápidas|Snelschaak/Rapid"
    "|Szachy szybkie/Błyskawiczne|Блиц/Быстрые шахматы",
    "friendly": "Friendly/Friendlies|Amistosa|Partie amicale|Freundschaftsspiel|Amichevole"
    "|Amigável|Vriendschappelijk|Towarzyska|Товарищеская",
    "forfeit": "won by default/no show/walkover|incomparecencia/no se presentó|gagné par forfait"
    "|kampflos/Gegner nicht angetreten|a tavolino|não compareceu|reglementair/niet opgekomen"
    "|walkower|неявка соперника",
    "harmless": "quick win/lost on time|por tiempo|belle partie|Zeitnot|bella partita|boa partida"
    "|mooie partij|ładna partia|техническая ошибка",
    "remark": "Notes/Info|Observaciones|Remarque|Bemerkung|Note|Obs.|Opmerking|Uwagi|Примечание",
    "event": "Event|Torneo|Tournoi|Turnier|Torneo|Torneio|Toernooi|Turniej|Турнир",
    "rank": "Title|Título|Titre|Titel|Titolo|Título|Titel|Tytuł|Звание",
}
ROW_BY_ROW = ("game_list", "card")


class MarkedWriter(Writer):
    """Adds a round that FIDE does not rate, and says so in one of several ways."""

    def __init__(self, seed, language):
        super().__init__(seed, language)
        self.words |= pick_words(_WORDS, language, self.random)
        last = self.games[-1]
        self.extra = [
            replace(game, round=last.round + 1, on=date(2026, 3, 30), score=1 - game.score)
            for game in self.games
            if game.round == 1 and game.black
        ]
        self.extra = self.extra if any(HERO in (g.white, g.black) for g in self.extra) else []

    def marked_file(self, layout):
        ways = ["sheet", "hidden", "title"] + ["remark", "event", "line"] * (layout in ROW_BY_ROW)
        self.way = self.random.choice(ways) if self.extra else "plain"
        word = self.words[self.random.choice(["speed", "speed", "friendly"])]
        if self.way == "plain":
            return self.file(layout)
        if self.way in ("remark", "event", "line"):
            return self.saved([self._in_rows(layout, word)])
        tables, others = getattr(self, layout)(), self._extra_tables(layout)
        if self.way == "title":
            tables[0][:0], others[0][:0] = [[self.words["title"]]], [[word]]
            return self.saved(tables + others)
        sheets = {"A": [*chain(*tables)], word if self.way == "sheet" else "B": [*chain(*others)]}
        return invented.workbook(sheets, hidden=["B"])

    def _extra_tables(self, layout):
        games, self.games = self.games, self._extra_round()
        tables = getattr(self, layout)()
        self.games = games
        return tables

    def _extra_round(self):
        """As an event of its own, with the bye that its first round had."""
        byes = [game for game in self.games if game.round == 1 and not game.black]
        return [replace(game, round=1, on=date(2026, 3, 30)) for game in self.extra + byes]

    def _in_rows(self, layout, word):
        games, self.games = self.games, self.games + self.extra
        listed = self.games if layout == "game_list" else self.own(HERO)
        heading, *rows = getattr(self, layout)()[0][: len(listed) + 1]
        self.games = games
        marked = [game in self.extra for game in listed]
        if self.way == "line":
            at = marked.index(True)
            return [heading, *rows[:at], [word], *rows[at:]]
        if self.way == "event":
            cells = [word if each else self.words["title"] for each in marked]
        else:
            word = self.random.choice([word, self.words["forfeit"]])
            usual = ["", "", self.words["harmless"]]
            cells = [word if each else self.random.choice(usual) for each in marked]
        return [
            [*row, cell]
            for row, cell in zip([heading, *rows], [self.words[self.way], *cells], strict=True)
        ]


class SeasonWriter(MarkedWriter):
    """A round every month or two, with each month's ratings, and a K or a title for some."""

    def __init__(self, seed, language):
        super().__init__(seed, language)
        self.games = [game for game in self.games if game.black and not game.forfeit]
        step = self.random.choice([1, 2]) if self.games[-1].round < 6 else 1
        for game in self.games:
            game.on = date(2025, step * game.round, 11 + 2 * game.round)
        self.titled = self.maybe()
        self.ks = {
            name: self.random.choice([10, 20, 20 if self.titled else 40]) for name in self.ratings
        }
        self.ratings = {name: min(rating, 2100) for name, rating in self.ratings.items()}
        self.by_round, self.final = {}, dict(self.ratings)
        for game in self.games:
            before = self.by_round.setdefault(game.round, dict(self.final))
            for name in (game.white, game.black):
                opponent, score, _ = game.of(name)
                played = [Game(before[opponent], score)]
                self.final[name] += fide.rate(
                    before[name], played, k=self.ks[name], on=game.on
                ).change

    def _fact(self, name):
        """K itself, or the title that shows a K of 10."""
        if not self.titled:
            return self.ks[name]
        return self.random.choice(["GM", "IM"]) if self.ks[name] == 10 else ""

    def season_file(self, layout):
        words = self.words
        fact = words["rank"] if self.titled else "K"
        if layout == "card":
            self.titled = False
            rows = [
                [words[each] for each in ("date", "mine", "opponent", "theirs", "result")] + ["K"]
            ]
            for game in self.own(HERO):
                (opponent, score, _), ratings = game.of(HERO), self.by_round[game.round]
                row = [ratings[HERO], opponent, ratings[opponent], self._points(score)]
                rows.append([f"{game.on:%d.%m.%Y}", *row, self.ks[HERO]])
            return self.saved([rows])
        sides = [[words[side], words["rating"], fact] for side in ("white", "black")]
        rows = [[words["date"], *sides[0], words["result"], *sides[1]]]
        for game in self.games:
            ratings = self.by_round[game.round]
            white, black = ([n, ratings[n], self._fact(n)] for n in (game.white, game.black))
            rows.append([f"{game.on:%d/%m/%Y}", *white, self._both(game), *black])
        return self.saved([rows])
