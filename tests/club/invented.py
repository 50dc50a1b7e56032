"""An invented club's evenings, and the files that its officer would keep."""

import csv
import io
import random
from datetime import date, timedelta
from itertools import product

from xlsxwriter import Workbook

HEADINGS = ("Date", "White", "Black", "Result")
_GIVEN = "Ada Bruno Clara Dmitri Elif Farid Greta Hugo Ines Jonas Keiko Lars Maja Nuno Olga Pavel"
_GIVEN += " Rosa Sami Tova Ugo Vera Wim Xenia Yusuf Zofia Anton Bea Cyril Dora Emil Fia Gil Hana"
_GIVEN += " Ivo Juno Kofi Lena Milo Nora Otto"
_FAMILY = "Dov Eckhart Lindqvist Okafor Varga Marchetti Nowicki Brandvold Quint Haddad Tanaka"
_FAMILY += " Fontaine Ashgrove Pereira Zeller Rautio Castellan Whitlow Ilves Sorensen Berglund"
_FAMILY += " Moravec Galloway Kessler Ybarra Thorne Oakes Ulmer Jansky Redfern Delacroix Novak"
_FAMILY += " Hollis Iturbe Kowal Lemaire Mbeki Naylor Orsini Pruitt Rask Stroud Tuominen Vance"
_FAMILY += " Weller Yilmaz Amsel Bexley Corvin Dunmore Esposito"


def names(count):
    """Up to 2,040, of which the first 40 share no word."""
    given, family = _GIVEN.split(), _FAMILY.split()
    pairs = product(range(len(family)), range(len(given)))
    return [f"{given[at]} {family[(at + turn) % len(family)]}" for turn, at in pairs][:count]


def evenings(members, count, boards, seed=1, first=date(2025, 9, 4), days_apart=7):
    """Rows of date, White, Black and result, from each player's hidden strength."""
    rng = random.Random(seed)
    strength = {name: rng.gauss(1650, 220) for name in members}
    rows = []
    for number in range(count):
        seated = rng.sample(members, 2 * boards)
        for white, black in zip(seated[::2], seated[1::2], strict=True):
            luck = 1 / (1 + 10 ** ((strength[black] - strength[white]) / 400)) - rng.random()
            result = "1/2-1/2" if abs(luck) < 0.09 else "1-0" if luck > 0 else "0-1"
            rows.append((first + timedelta(number * days_apart), white, black, result))
    return rows


def workbook(**sheets):
    """Each sheet's rows, headings first."""
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.set_column(0, 3, 20)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()


def csv_of(rows, headings=HEADINGS):
    text = io.StringIO()
    csv.writer(text).writerows([headings, *rows])
    return text.getvalue().encode()
