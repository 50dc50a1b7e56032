"""Stands in for Lichess and Chess.com: every request to them is answered here, or held."""

import json
from urllib.parse import parse_qsl, urlsplit

from tests import replies
from tests.browser.loopback import GUARD

_HOSTS = ("https://lichess.org/", "https://api.chess.com/")
_NOT_FOUND = {"status": 404, "body": '{"error":"Not found"}'}


class Online:
    """`answers` has, by path, a reply's text or data, or a function that deals with the route."""

    def __init__(self, page):
        self.page, self.asked = page, []
        self.dialog, self.fault = page.locator("#lookup"), page.locator("#lookup-fault")
        self.lichess_games = []
        self.answers = {
            "/api/fide/player": [replies.ADA, replies.BEN],
            "/api/fide/player/90000011": replies.ADA,
            "/api/fide/player/90000011/ratings": replies.ADAS_PAST,
            "/api/fide/player/90000029": replies.BEN,
            "/api/user/adadov": replies.LICHESS_USER,
            "/api/games/user/adadov": self._stream_games,
            "/api/broadcast/Harbour1": replies.BROADCAST,
            "/pub/player/adadov/stats": replies.CHESS_COM_STATS,
        }
        for host in _HOSTS:
            page.context.route(f"{host}**", self._take)

    def _take(self, route):
        GUARD.excuse(route.request)
        self.asked.append(route.request)
        answer = self.answers.get(urlsplit(route.request.url).path)
        if callable(answer):
            answer(route)
        elif answer is None:
            reply(route, **_NOT_FOUND)
        else:
            reply(route, answer if isinstance(answer, str) else json.dumps(answer))

    def _stream_games(self, route):
        query = dict(parse_qsl(urlsplit(route.request.url).query))
        games = [
            each
            for each in self.lichess_games
            if each["perf"] == query["perfType"] and each["createdAt"] >= int(query.get("since", 0))
        ]
        games = games if query.get("sort") == "dateAsc" else games[::-1]
        reply(route, "".join(f"{json.dumps(each)}\n" for each in games[: int(query["max"])]))

    def chess_com_months(self, months):
        root = "/pub/player/adadov/games"
        archives = [f"https://api.chess.com{root}/{month}" for month in months]
        self.answers[f"{root}/archives"] = {"archives": archives}
        self.answers |= {f"{root}/{month}": {"games": games} for month, games in months.items()}

    @property
    def addresses(self):
        return [request.url for request in self.asked]

    def tap(self, name, nth=0):
        self.dialog.get_by_role("button", name=name).nth(nth).click()

    def search(self, text, site="Lichess"):
        self.page.fill("#lookup-text", text)
        self.tap(site)


def reply(route, body, status=200):
    route.fulfill(status=status, body=body, headers={"access-control-allow-origin": "*"})
