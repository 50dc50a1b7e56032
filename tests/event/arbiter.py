"""The Event page as its script uses it, without a browser."""

import csv
import io
import json

from lxml import html

from elocalc.service.tournament.document import TournamentDocument
from elocalc.service.tournament.versions import reading_of
from elocalc.web.http import Request, Upload
from elocalc.web.pages.event import PAGE


class Arbiter:
    def __init__(self):
        self.document = TournamentDocument().to_data()

    def post(self, files=(), **fields):
        sent = [Upload("document", "document.json", json.dumps(self.document).encode()), *files]
        return PAGE.respond(Request("event", method="POST", form=[*fields.items()], uploads=sent))

    def step(self, step, files=(), **fields):
        answer = json.loads(self.post(files, step=step, **fields).body)
        self.document = answer.get("document", self.document)
        return answer

    def offer(self, text, name="cup.csv", **answers):
        """The review of a file, as a tree."""
        return html.fromstring(self._file(text, name, answers)["dialog"])

    def give(self, text, name="cup.csv", **answers):
        answer = self._file(text, name, answers | {"action": "apply"})
        assert "document" in answer, answer
        return answer["said"]

    def _file(self, text, name, fields):
        data = text if isinstance(text, bytes) else text.encode()
        return self.step("file", [Upload("file", name, data)], **fields)

    @property
    def event(self):
        """The one on show."""
        return next(e for e in self.document["events"] if e["uid"] == self.document["shown"])

    def type(self, **fields):
        self.event["fields"] |= fields

    def shown(self, **view):
        return html.fromstring(self.post(**view).body.decode())

    def download(self, **view):
        response = self.post(export="csv", **view)
        assert response.status == 200, response.body.decode()
        return list(csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"))))

    def changes(self, **view):
        return {row["name"]: row["raw_change"] for row in self.download(**view)}

    def tournaments(self):
        document = TournamentDocument.from_data(self.document)
        return [reading_of(document, event).tournaments[0] for event in document.events]
