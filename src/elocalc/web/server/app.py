"""The application: pages, API and static files, behind the same headers."""

from collections.abc import Awaitable, Callable, Sequence

from anyio import create_task_group, to_thread
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from elocalc import __version__
from elocalc.model.message import Message
from elocalc.web import api, http, openapi, routes, site
from elocalc.web.server import bodies
from elocalc.web.server.languages import Languages
from elocalc.web.server.workers import WorkerError

Respond = Callable[[http.Request], Awaitable[http.Response]]

_STOPPED = Message(
    "The work stopped before it had an answer. Try a smaller file, or use the command line."
)


async def _in_a_thread(request: http.Request) -> http.Response:
    return await to_thread.run_sync(routes.respond, request)


def create_app(
    root_path: str = "",
    origins: Sequence[str] = (),
    respond: Respond = _in_a_thread,
    *,
    look_ups: bool = True,
) -> FastAPI:
    """`root_path` is a proxy's prefix. `origins` may call the API and put a page in a frame."""
    prefix = root_path.strip("/")
    app = FastAPI(
        title="elocalc",
        summary="Chess ratings as the federations publish them, with the working.",  # as is
        version=__version__,
        servers=[{"url": "."}],
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        redirect_slashes=bool(prefix),  # else it would lead out of a prefix that we do not know
        exception_handlers={HTTPException: _refused, ClientDisconnect: _gone},
    )
    app.state.look_ups = look_ups

    async def endpoint(request: Request) -> Response:
        return _sent(await _while_connected(request, respond))

    app.add_api_route("/health", _health, summary="Is the server up?", name="health")  # as is
    for path, report in api.reports().items():
        app.add_api_route(
            f"/{path}",
            endpoint,
            methods=["POST"],
            summary=report.command.summary,
            operation_id=openapi.operation_id(report),
            openapi_extra=openapi.operation(report),
        )
    app.add_route(f"/{site.STATIC}{{name:path}}", endpoint, include_in_schema=False)
    for page in site.pages().values():
        app.add_route(f"/{page.path}", endpoint, list(page.methods), include_in_schema=False)
    # Compressing a smaller answer would cost more than it saves.
    app.add_middleware(GZipMiddleware, minimum_size=300, compresslevel=6)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    app.add_middleware(Languages)
    policy = http.policy(look_ups=look_ups)
    app.add_middleware(_Headers, root_path=prefix and f"/{prefix}", origins=origins, policy=policy)
    return app


async def _while_connected(request: Request, respond: Respond) -> http.Response:
    """The answer, whose work is cancelled if the client goes away."""
    plain = await bodies.received(request)
    response: http.Response | None = None

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        tasks.cancel_scope.cancel()

    async with create_task_group() as tasks:
        tasks.start_soon(watch)
        try:
            response = await respond(plain)
        except WorkerError:
            response = routes.failed(plain, 500, _STOPPED)
        tasks.cancel_scope.cancel()
    if response is None:
        raise ClientDisconnect
    return response


async def _health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


def _sent(response: http.Response) -> Response:
    return Response(response.body, response.status, response.headers, response.media_type)


async def _refused(request: Request, error: HTTPException) -> Response:
    detail = api.MISSING if error.status_code == 404 else f"{error.detail}."
    response = _sent(routes.failed(bodies.addressed(request), error.status_code, detail))
    response.headers.update(error.headers or {})
    return response


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    """The answer to a client that has gone away, which nobody reads."""
    return Response(status_code=400)


class _Headers:
    """Gives each request the prefix, and each answer the security headers."""

    def __init__(self, app: ASGIApp, root_path: str, origins: Sequence[str], policy: str) -> None:
        self.app = app
        self.root_path = root_path
        framers = " ".join(origins) or "'none'"
        self.headers = [
            (b"content-security-policy", f"{policy}; frame-ancestors {framers}".encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"no-referrer"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self.headers]
            await send(message)

        if self.root_path:  # routes match whether or not the proxy takes it off
            scope["root_path"] = self.root_path
        await self.app(scope, receive, with_headers)
