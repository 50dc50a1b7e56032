"""Takes a language's folder off the address, so that one set of routes serves every language."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from elocalc.report.voice import ENGLISH
from elocalc.web import locales


class Languages:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["language"] = ENGLISH.code
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        code, slash, rest = path[1:].partition("/")
        if code not in locales.codes():
            return await self.app(scope, receive, send)
        if not slash:  # the page's relative links need it
            query = scope["query_string"].decode("latin-1")
            return await RedirectResponse(f"{code}/{query and '?'}{query}")(scope, receive, send)
        scope.update(language=code, path=f"/{rest}")
        return await self.app(scope, receive, send)
