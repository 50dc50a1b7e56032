"""My season's steps as its scripts take them, with no browser."""

import json
from itertools import count
from unittest.mock import patch

from lxml import html

from elocalc.web.http import Request, Upload
from elocalc.web.kit import steps
from elocalc.web.routes import respond

_UIDS = count()


class Visitor:
    """Holds a players document, and shows its first player unless a step chooses another."""

    def __init__(self, *players, today="2026-12-20"):
        self.today, self.asked, self.dialog = today, None, None
        self.adopt({"format": "elocalc-season", "version": 1, "players": [*players]})
        self.shown = self.document["players"][0]["uid"] if players else ""

    def adopt(self, document):
        self.document, taken = json.loads(json.dumps(document)), set()
        for record in self.records:
            events = record.get("events", [])
            for item in (record, *events, *(game for e in events for game in e.get("games", []))):
                if item.get("uid") in taken or "uid" not in item:
                    item["uid"] = f"u{next(_UIDS)}"
                taken.add(item["uid"])

    @property
    def records(self):
        return [*self.document["players"], *self.document.get("opened", [])]

    @property
    def record(self):
        return next(each for each in self.records if each["uid"] == self.shown)

    @property
    def games(self):
        """Each event's, as `1700 1`."""
        words = {"win": "1", "draw": "0.5", "loss": "0"}
        return [
            [f"{g.get('opponent')} {words.get(g['result'], g['result'])}" for g in event["games"]]
            for event in self.record["events"]
        ]

    def post(self, document, fields, uploads=()):
        sent = [Upload("document", "document.json", json.dumps(document).encode()), *uploads]
        form = [("today", self.today), *((name, str(value)) for name, value in fields.items())]
        return respond(Request("season", method="POST", form=form, uploads=sent))

    def turn(self, step, files=None, loaded=None, **fields):
        """One turn. A dialog is left in `dialog`, and the values that drew it in `asked`."""
        uploads = [
            Upload("file", name, data if isinstance(data, bytes) else data.encode())
            for name, data in (files or {}).items()
        ]
        uploads += [Upload("loaded", "blob", json.dumps(loaded).encode())] if loaded else []
        with patch.object(steps, "dialog", wraps=steps.dialog) as dialog:
            response = self.post(
                self.document, {"step": step, "shown": self.shown, **fields}, uploads
            )
        answer = json.loads(response.body)
        self.asked = dialog.call_args and dialog.call_args.kwargs
        self.dialog = html.fromstring(answer["dialog"]) if "dialog" in answer else None
        if "document" in answer:
            self.adopt(answer["document"])
            self.shown = answer.get("record", self.shown)
        return answer

    def take(self, step, files=None, **fields):
        """A whole step, with the preselected answers but for those in `fields`."""
        answer = self.turn(step, files, action="apply", **fields)
        assert "document" in answer, answer.get("detail") or self.dialog.text_content()
        return answer

    def view(self, view=""):
        own = {name: value for name, value in self.record.items() if name != "origin"}
        origin = self.record.get("origin", {})
        fields = {**origin.get("options", {}), "notes": json.dumps(origin.get("notes", []))}
        response = self.post({**self.document, "players": [own]}, {"view": view, **fields})
        return html.fromstring(response.body.decode())

    def standing(self):
        """Published, live and next."""
        return self.view().xpath("//*[@id='standing']//dd[contains(@class, 'value')]/text()")

    def history_rating(self):
        return self.view("history").xpath("//*[@id='headline']//dd/text()")[0]
