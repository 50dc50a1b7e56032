"""The worked example of the Wertungsordnung 2026, annex 3.1, without three who stay unrated."""

DAY = "2026-09-20"
# Rating, index and age.
RATED = {
    "A": (2220, 31, 40),
    "B": (2100, 55, 22),
    "C": (2000, 25, 55),
    "D": (1950, 15, 16),
    "E": (1800, 6, 20),
    "F": (1700, 8, 43),
    "G": (1640, 3, 24),
    "H": (1300, 77, 66),
}
STORED = {
    "J": "1500:0",
    "K": "1300:0.5 1250:0 1400:0 1300:0",
    "L": "1400:1",
    "M": "1300:1 1500:0 1600:0 1300:0.5",
    "N": "",
}
# Two players, and the score of the first; = is a draw.
GAMES = (
    "AB1 AC1 AD1 AE1 AF1 AG1 AJ1 BE= BG1 BK1 BL0 CD0 CL0 CN1 DE1 DG= DH1 DJ1 DL0 EF0 EG0 EH1 EJ= "
    "EL0 EN1 FG0 FH1 FK= FL0 FN= GJ1 HJ0 HK= HN= JM= KM0 KN0 LN1 MN="
)
START = {"J": 1544, "K": 1255, "L": 2554, "M": 1417, "N": 1646}
REFINED = {"J": 1430, "K": 1108, "L": 2329, "M": 1387, "N": 1450}
FIRST = {"J": 1476, "K": 1179, "L": 2329, "M": 1436, "N": 1494}
PERFORMANCE = {
    "A": 2331,
    "B": 1857,
    "C": None,
    "D": 2007,
    "E": 1580,
    "F": 1574,
    "G": 1961,
    "H": 1227,
}
EXPECTED = {
    "A": 5.99,
    "B": 3.088,
    "C": 1.873,
    "D": 3.818,
    "E": 4.16,
    "F": 3.241,
    "G": 1.63,
    "H": 1.308,
}
K = {"A": 25, "B": 32, "C": 25, "D": 33.7, "E": 42, "F": 34, "G": 48, "H": 24.5}
CHANGE = {"A": 25, "B": -19, "C": -22, "D": 23, "E": -49, "F": -8, "G": 90, "H": -8}


def write(folder):
    """The games and the players table, as files."""
    results = {"1": "1-0", "0": "0-1", "=": "1/2-1/2"}
    games = [f"Player {a},Player {b},{results[score]},{DAY}" for a, b, score in GAMES.split()]
    players = [f"Player {who},{r},{i},{2026 - age}," for who, (r, i, age) in RATED.items()]
    players += [f"Player {who},,,,{stored}" for who, stored in STORED.items()]
    (folder / "games.csv").write_text("\n".join(["white,black,result,date", *games]))
    (folder / "players.csv").write_text("\n".join(["player,rating,index,born,stored", *players]))
    return folder / "games.csv", folder / "players.csv"
