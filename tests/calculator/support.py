"""The calculator as its script works it, without a browser."""

import json
from urllib.parse import parse_qsl

from lxml import html

from elocalc.web import routes
from elocalc.web.form import Form
from elocalc.web.http import Request, Upload
from elocalc.web.kit.intake import PASTED
from tests.doors import text_of

CARD = "Opponent\tResult\n1600\t½\n1700\t1\n"
FIDE_PAGE = (
    "Harbour Open\nTown NOR\n2026-03-07 2026-03-08\nRc Ro w n chg K K*chg\n"
    "2115 2400 0.00 1 -0.84 10 -8.40\nRoe, Jan 2115 NOR 0.00 1 -0.84 10 -8.40\n"
)


def pgn(white, black, black_elo=2000, clock="5400+30", result="1-0", day="2026.03.07"):
    tags = {"Event": "Club", "Date": day, "White": white, "Black": black}
    tags |= {"WhiteElo": 2000, "BlackElo": black_elo, "TimeControl": clock, "Result": result}
    return (
        "".join(f'[{name} "{text}"]\n' for name, text in tags.items()) + f"\n1. e4 e5 {result}\n\n"
    )


def drawn(query, path=""):
    """The answer's parts, as a script gets them."""
    fields = [*parse_qsl(query), ("part", "answer")]
    return html.fromstring(routes.respond(Request(path, fields)).body.decode())


class Hand:
    def __init__(self, query="", typed=()):
        self.query, self.typed, self.apart = query, typed, ""

    @property
    def fields(self):
        return dict(parse_qsl(self.query))

    @property
    def form(self):
        return Form.from_params(parse_qsl(self.query))

    @property
    def games(self):
        rows = (row for event in self.form.events for _, row in event.filled)
        return [f"{row['opponent']}:{row.get('result', '?')}" for row in rows]

    @property
    def headline(self):
        return text_of(drawn(self.query), "headline")

    def _post(self, data, name, fields):
        document = json.dumps({"query": self.query, "typed": self.typed, "day": ""})
        uploads = [
            Upload("document", "document.json", document.encode()),
            Upload("file", name, data if isinstance(data, bytes) else data.encode()),
        ]
        request = Request(
            "", method="POST", form=[("step", "file"), *fields.items()], uploads=uploads
        )
        return json.loads(routes.respond(request).body)

    def review(self, data, name="games.txt", **fields):
        return html.fromstring(self._post(data, name, fields)["dialog"])

    def bring(self, data, name="games.txt", answers=(), **fields):
        """Accept the review, with its likelier answers but for `answers`."""
        fields |= {f"review.{key}": value for key, value in dict(answers).items()}
        answer = self._post(data, name, fields | {"action": "apply"})
        assert "query" in answer, " ".join(html.fromstring(answer["dialog"]).text_content().split())
        self.query, self.apart = answer["query"], answer["apart"]
        return self

    def paste(self, text, **fields):
        return self.bring(text, PASTED, **fields)
