"""A club's officer, who takes the page's steps without a browser."""

import csv
import io
import json
import shlex
import zipfile
from collections import Counter
from datetime import date

from click.testing import CliRunner

from elocalc.cli import main
from elocalc.readers.source import Source
from elocalc.service.club.arrival import Arrival
from elocalc.service.club.intake import Done
from elocalc.service.club.reading import read_file
from elocalc.service.club.review import Review
from elocalc.service.club.upgrade import open_club
from elocalc.web.http import Request, Upload
from elocalc.web.pages.club import PAGE, words
from tests.club.invented import csv_of

TODAY = date(2026, 9, 30)


REMOVE_GONE = {"all-gone": "take"}


def told(added=0, changed=0, removed=0, joined=0, amended=0, visitors=0):
    """What the page says of so many games and members."""
    return words.done(
        Counter(dict(zip(Done, (added, changed, removed, joined, amended, visitors), strict=True)))
    )


class RefusedError(Exception):
    pass


class Officer:
    def __init__(self, club=None):
        self.club = club or {"format": "elocalc-club", "version": 1}

    def post(self, fields, *uploads):
        pairs = [*(fields.items() if isinstance(fields, dict) else fields), ("today", str(TODAY))]
        sent = [Upload("document", "document.json", json.dumps(self.club).encode()), *uploads]
        return PAGE.respond(Request("club", method="POST", form=pairs, uploads=sent))

    def step(self, fields, *uploads):
        """What was done, or the dialog that came instead."""
        answer = json.loads(self.post(fields, *uploads).body)
        if "detail" in answer:
            raise RefusedError(f"{answer['field']}: {answer['detail']}")
        self.club = answer.get("document", self.club)
        return answer.get("said") or answer.get("dialog")

    def drop(self, content, name="club.csv", **answers):
        """`content` is a file's bytes, or rows of games."""
        data = content if isinstance(content, bytes) else csv_of(content)
        return self.step({"step": "file", "action": "apply", **answers}, Upload("file", name, data))

    def review(self, content, name="club.csv", **answers):
        data = content if isinstance(content, bytes) else csv_of(content)
        club = open_club(self.club)
        arrival = read_file(club, Source.from_upload(name, data), answers)
        return Review(club, arrival, answers, TODAY)

    def differences(self, content, name="club.csv"):
        """The kind and the likelier answer of each game that is new or that is asked about."""
        games = self.review(content, name).comparison.games
        return [(each.kind, each.likelier) for each in games if each.adds or not each.sure]

    def details(self, content, name="club.csv"):
        found = self.review(content, name).details
        return [(each.member["name"], each.fact, each.value, each.likelier) for each in found]

    def type(self, day, *games, **answers):
        cells = [
            pair for game in games for pair in zip(("white", "black", "result"), game, strict=True)
        ]
        fields = {"step": "evening", "date": str(day), "action": "apply", **answers}
        return self.step([*fields.items(), *cells])

    def game(self, place, action="save", **cells):
        game = self.club["games"][place]
        typed = {name: game[name] for name in ("uid", "date", "white", "black", "result")}
        return self.step({"step": "game", "action": action, **typed, **cells})

    def member(self, called, **typed):
        uid = next(
            (each["uid"] for each in open_club(self.club).members if each["name"] == called), ""
        )
        return self.step({"step": "member", "uid": uid, "name": called, **typed})

    def settings(self, **typed):
        return self.step({"step": "settings", "action": "save", **typed})

    def merge(self, other, **answers):
        loaded = Upload("loaded", "blob", json.dumps(other.club).encode())
        return self.step({"step": "backup", "action": "apply", **answers}, loaded)

    def review_backup(self, other, **answers):
        arrival = Arrival.of_backup(open_club(other.club))
        return Review(open_club(self.club), arrival, answers, TODAY)

    def copy(self):
        return Officer(json.loads(json.dumps(self.club)))

    def download(self, kind):
        response = self.post({"download": kind})
        assert response.status == 200, response.body
        return response.body

    @property
    def site(self):
        return unzipped(self.download("site"))

    def site_by_its_command(self, folder):
        """What the exported tables and command make, in the current folder."""
        for name, data in unzipped(self.download("tables")).items():
            (folder / name).write_bytes(data)
        return site_by_rate(folder, *shlex.split((folder / "command.txt").read_text())[2:-2])

    @property
    def games(self):
        """Those that count, as rows under the members' names."""
        club = open_club(self.club)
        known = club.spellings() | {"NN": "NN"}
        return [
            (date.fromisoformat(g["date"]), known[g["white"]], known[g["black"]], g["result"])
            for g in club.counted
        ]

    @property
    def names(self):
        return sorted(each["name"] for each in self.club["members"])

    @property
    def ratings(self):
        return {row["player"]: row["rating"] for row in rows_of(self.download("csv"))}


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def site_by_rate(folder, *arguments):
    """The files of the website that the command line writes."""
    site = folder / "by-rate"
    done = CliRunner().invoke(main, ["rate", *map(str, arguments), "--site", str(site)])
    assert done.exit_code == 0, done.output
    files = (each for each in site.rglob("*") if each.is_file())
    return {each.relative_to(site).as_posix(): each.read_bytes() for each in files}
