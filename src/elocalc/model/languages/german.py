"""German."""

from elocalc.model.languages.language import Language

GERMAN = Language(
    "de",
    headings={
        "player": "name, spieler, spielerin, teilnehmer, spielername, mitglied",
        "surname": "nachname, familienname",
        "given_name": "vorname",
        "rating": "wertung, wertungszahl, elozahl, elo-zahl, spielstärke, wertzahl",
        "national_rating": "twz, nwz",
        "other_rating": "dwz, führungszahl, fz",
        "title": "titel",
        "federation": "land, föderation, verband",
        "born": "geburtsjahr, geburtsdatum, jahrgang, geb, geboren, jg",
        "k": "k-faktor, koeffizient, entwicklungskoeffizient, k-wert, koeff, faktor",
        "team": "mannschaft",
        "sex": "geschlecht",
        "result": "ergebnis, erg, resultat, ausgang",
        "second_result": "rückspiel, rückpartie, rückrunde, revanche, zweite partie",
        "points": "punkte, pkt, punkt, pkte",
        "total": "gesamt, summe, stand, zwischenstand, punktestand, gesamtpunkte",
        "colour": "farbe, w/s, s/w",
        "date": "datum, tag, spieltag, termin",
        "month": "monat",
        "year": "jahr, saison",
        "time": "uhrzeit, zeit, minuten",
        "event": "turnier, veranstaltung, wettbewerb",
        "round": "runde, rde",
        "time_control": "bedenkzeit, zeitkontrolle",
        "variant": "variante",
        "kind": "art, typ, modus, disziplin, gruppe",
        "rated": "gewertet, ausgewertet, auswertung, elo-auswertung, zählt, elo gewertet, gespielt",
        "remark": "bemerkung, bemerkungen, kommentar, notiz, anmerkung",
        "number": "nummer, tnr",
        "rank": "rang, rg, platz",
        "games": "partien",
    },
    owners={
        "white": "weiß, weiße, weißer",
        "black": "schwarz, schwarze, schwarzer",
        "first": "spieler 1, spieler a, heim",
        "second": "spieler 2, spieler b, gast, gäste, auswärts",
        "winner": "sieger, gewinner",
        "loser": "verlierer",
        "opponent": "gegner, gegners, gegnerin, gegen, geg, gegn",
        "own": "mein, meine, eigene, eigenes, eigener, eig",
    },
    qualifiers={
        "estimated": "geschätzt",
        "before": "alt, alte, vorher, vor, damals, damalige",
        "after": "neu, neue, nachher, nach",
        "derived": "änderung, veränderung, differenz, leistung, schnitt, durchschnitt, "
        "erwartung, kumuliert",
        "rapid": "schnellschach, schnell",
        "national": "nationale",
    },
    fillers="aktuell, aktuelle, des, der, von, partie",
    present="aktuell, aktuelle, aktueller, heute",
    colours={"white": "w", "black": "s, sw, schw"},
    results={
        "win": "sieg, gewonnen, gewinn, s, g",
        "draw": "remis, unentschieden, r, u",
        "loss": "niederlage, verloren, verlust, n, v",
        "forfeit": "kampflos, kl, nicht angetreten, kampfl",
        "wins": "gewinnt",
        "pending": "offen, verlegt, hängepartie, verschoben, ausstehend",
        "not_rated": "ungewertet, annulliert, nicht gewertet, nicht ausgewertet, ohne wertung, "
        "ohne auswertung, keine wertung, keine auswertung, zählt nicht",
        "friendly": "freundschaftsspiel, freundschaftsspiele, freundschaftspartie, "
        "freundschaftspartien, freundschaftskampf, freie partie, trainingspartie, simultan, "
        "simultanpartie",
    },
    byes="spielfrei, freilos, nicht ausgelost, pausiert, kein gegner, kampflos, abwesend, "
    "entschuldigt, freirunde, unbesetzt, nicht besetzt, halbes freilos, zurückgezogen",
    unknown="unbekannt, anonym",
    totals="summe, gesamt, insgesamt, durchschnitt, schnitt, mittelwert, gegnerschnitt, "
    "eloschnitt, gesamtergebnis, leistung, ø, durchschnitts, mittel, bilanz",
    unrated="ohne, keine, ohne elo, ohne dwz, restp",
    titles={
        "GM": "großmeister",
        "IM": "internationaler meister, int meister",
        "FM": "fide-meister",
        "CM": "meisterkandidat",
        "WGM": "großmeisterin",
        "WIM": "internationale meisterin",
        "WFM": "fide-meisterin",
        "other": "öm, mk",
    },
    months="januar/jänner, februar/feber, märz/maerz/mrz, april, mai, juni, juli, august, "
    "september, oktober, november, dezember",
    weekdays="montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonnabend, sonntag",
    ditto="dito, dto, desgl",
    speeds={
        "standard": "turnierschach, normalschach, klassisch, langzeit, turnierpartie, "
        "turnierpartien",
        "rapid": "schnellschach, schnell, schnellpartie, schnellpartien, aktivschach",
        "blitz": "blitzschach",
        "other": "fernschach",
    },
    variants={
        "standard": "schach, normalschach, klassisch",
        "other": "schach960, fischerschach, tandem, räuberschach",
    },
    remarks={
        "forfeit": "kampfloser, kampflose, nicht erschienen, nicht gespielt, nicht gekommen",
        "absence": "abwesend, fehlte, fehlt, gefehlt, nicht da, keine partie, kein spiel, kein "
        "gegner, nichtantritt, nichterscheinen, ferngeblieben, trat nicht an, tritt nicht an",
        "arrival": "kam, kommt, gekommen, erschien, erscheint, anwesend, aufgetaucht",
        "withdrawal": "zurückgezogen, zurückgetreten, rücktritt, abgesagt, abgemeldet, "
        "ausgestiegen, entschuldigt, unentschuldigt, verhindert",
        "illness": "krank, erkrankt, krankheit",
        "not_fide": "nur dwz, nicht elo gewertet, keine elo auswertung, ohne elo auswertung, "
        "nicht fide gewertet, nicht fide ausgewertet, keine fide auswertung",
        "tiebreak": "stechen",
        "flag": "zeit, zeitüberschreitung",
        "negation": "nicht, kein, keine, ohne, außer, nie",
        "doubt": "fast, beinahe, wäre, vielleicht, nächste, letzte, handy",
        "place": "sv, sg, sf",
        "games": "partie, partien, spiel, schach, turnier, meisterschaft, pokal, liga, abend, "
        "verein, ergebnisse, gespielt, nur, als, war, im, ist, hat, waren, sind, wurden",
        "all": "alle",
        "against": "gegen",
    },
    everyday="schnell",
    sexes={"f": "weiblich, frau", "m": "männlich, mann"},
    answers={"yes": "ja, j, wahr", "no": "nein, falsch"},
)
