"""Seeded seasons with all that real ones have: unrated players, byes, forfeits, IDs, listed K."""

import csv
import io
import random
from datetime import date, timedelta

from elocalc.report.lists.tables import write_table

_SYLLABLES = [a + b for a in "bdgklmnprstv" for b in "aeiouö"]
RESULTS = ["1-0"] * 9 + ["0-1"] * 8 + ["1/2-1/2"] * 5 + ["+/-", "-/+", "0-0", "*", "½-0"]
_RATINGS = [1400, 1405, 1420, 1700, 2100, 2199, 2200, 2290, 2300, 2395, 2400, 2610, 2650, 2720]


def as_csv(rows, **form):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), **{"lineterminator": "\n", **form})
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def written(result, form="csv"):
    out = io.BytesIO()
    write_table(result.players, out, form, "players")
    return out.getvalue()


class Season:
    """The seed also picks which columns there are."""

    def __init__(self, seed, size=30, clock="90+30"):
        self.clocks = [clock] * 5 + ["15+10", "3+2"]
        self.rng = rng = random.Random(seed)
        self.has = {
            name: rng.random() < 0.6
            for name in ("id", "rating", "event", "round", "as_of", "k", "time_control")
        }
        self.has |= {name: rng.random() < 0.25 for name in ("born", "time", "shuffled", "typos")}
        self.has["title"] = rng.random() < 0.4
        self.has["stated_k"] = False
        self.people = [self._person(number) for number in range(size)]

    def _person(self, number):
        rng = self.rng
        surname, given = ("".join(rng.sample(_SYLLABLES, n)).title() for n in (4, 3))
        rating = rng.choice([rng.choice(_RATINGS), rng.randint(1400, 2100)])
        return {
            "player": f"{surname}, {given}",
            "id": 1000 + 137 * number if rng.random() < 0.9 else "",
            "rating": rating if rng.random() < 0.8 else "",
            "k": rng.choice(["", "", 0, 10, 20, 40]),
            "born": rng.choice(["", 1970, 2006, 2007, 2008, 2012]),
            "games_played": rng.choice(["", 0, 25, 29, 30, 200]),
            "peak": rng.choice(["", "", "", 2150, 2300, 2450]),
            "title": rng.choice(["", "", "", "", "FM", "IM", "GM"]),
            "club": rng.choice(["", "Quay", "Öl  Club", "=Rooks"]),
        }

    def players(self, as_of):
        """Without the last few, who are newcomers."""
        dropped = {"id"} - {n for n in self.has if self.has[n]} | (
            {"k"} if not self.has["k"] else set()
        )
        dropped |= {"title"} if self.has["title"] else set()  # then the games give it
        dated = {"as_of": as_of} if self.has["as_of"] else {}
        return as_csv(
            [{n: v for n, v in row.items() if n not in dropped} | dated for row in self.people[:-5]]
        )

    def games(self, first, days, events=6):
        rng, rows = self.rng, []
        for number in range(events):
            pause = rng.choice([1, 1, 6]) if days > 60 else 1  # days between rounds
            start = first + timedelta(rng.randrange(days - 8 * pause))
            field, clock = rng.sample(self.people, 11), rng.choice(self.clocks)
            for round_ in range(1, rng.randint(3, 8)):
                rng.shuffle(field)
                occasion = {
                    "event": f"Open {first:%y%m} {'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[number]}",
                    "round": round_,
                    "time_control": clock,
                    "time": f"{rng.randint(9, 19):02}:30",
                }
                occasion = {name: cell for name, cell in occasion.items() if self.has[name]}
                last = rng.choice(
                    [{"player": "bye"}] * 3 + [{"player": "NN", "rating": 1650}, {"player": "?"}]
                )
                for white, black in zip(field[::2], [*field[1::2], last], strict=True):
                    sides = self._side("white", white) | self._side("black", black)
                    rows.append(
                        sides
                        | {"result": rng.choice(RESULTS), "date": start + timedelta(round_ * pause)}
                        | occasion
                    )
        rows += [dict(rng.choice(rows))] * self.has["typos"]
        if self.has["shuffled"]:
            rng.shuffle(rows)
        return rows

    def _side(self, side, person):
        cells = {side: person["player"]}
        told = filter(self.has.get, ("id", "rating", "born", "title"))
        cells |= {f"{side}_{name}": person.get(name, "") for name in told}
        if self.has["stated_k"]:
            cells[f"{side}_k"] = person.get("k", "")
        if self.has["typos"] and cells.get(f"{side}_rating") and self.rng.random() < 0.05:
            cells[f"{side}_rating"] = self.rng.choice(["", person["rating"] + 7])
        return cells


def as_pgn(rows, site=False):
    """As an arbiter's program writes it, or as Lichess does."""
    games = []
    for number, row in enumerate(rows):
        result = {"+/-": "1-0", "-/+": "0-1", "½-0": "1-0", "0-0": "*"}.get(
            row["result"], row["result"]
        )
        tags = {"Event": row.get("event", "?"), "Site": "Town", "Date": f"{row['date']:%Y.%m.%d}"}
        tags |= {"Round": row.get("round", "-"), "TimeControl": row.get("time_control", "-")}
        for side in ("white", "black"):
            name = row[side].replace(", ", "_").replace("bye", "?") if site else row[side]
            tags |= {side.title(): name, f"{side.title()}Elo": row.get(f"{side}_rating") or "?"}
            tags |= {f"{side.title()}Title": title} if (title := row.get(f"{side}_title")) else {}
            tags |= (
                {f"{side.title()}FideId": row[f"{side}_id"]}
                if row.get(f"{side}_id") and not site
                else {}
            )
        if site:
            tags |= {"Event": ("Rated" if number % 20 else "Casual") + " Blitz game", "Round": "-"}
            tags |= {"Site": f"https://lichess.org/Ab{number:06}", "UTCDate": tags["Date"]}
            tags |= {"UTCTime": f"{number * 7 % 24:02}:{number % 60:02}:00"}
            tags |= {"TimeControl": ("180+2", "300+0", "60+0")[number % 3], "Termination": "Normal"}
        moves = (
            ""
            if "/" in row["result"][:2] and row["result"][0] != "1"
            else "1. e4 { [%clk 0:03:00] } 1... c5 2. Nf3 "
        )
        head = "".join(f'[{tag} "{value}"]\n' for tag, value in (tags | {"Result": result}).items())
        games.append(f"{head}\n{moves}{result}\n\n")
    return "".join(games)


SEPTEMBER = date(2025, 9, 1)
