"""The application: pages, API and static files, behind the same headers."""

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from elocalc import __version__
from elocalc.web import api, http, openapi, routes, site
from elocalc.web.server import bodies

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]


def create_app(root_path: str = "") -> FastAPI:
    """`root_path` is the prefix under which a proxy offers the site."""
    prefix = root_path.strip("/")
    app = FastAPI(
        title="elocalc",
        summary="Chess ratings as the federations publish them, with the working.",
        version=__version__,
        servers=[{"url": "."}],
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        redirect_slashes=bool(prefix),  # else it would lead out of a prefix that we do not know
        exception_handlers={HTTPException: _refused, ClientDisconnect: _gone},
    )

    async def endpoint(request: Request) -> Response:
        return _sent(await to_thread.run_sync(routes.respond, await bodies.received(request)))

    app.add_api_route("/health", _health, summary="Is the server up?", name="health")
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
    # Most JSON answers fit a few packets, and compressing them would cost more than it saves.
    app.add_middleware(GZipMiddleware, minimum_size=1024, compresslevel=5)
    app.add_middleware(_Frame, root_path=prefix and f"/{prefix}")
    return app


async def _health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


def _sent(response: http.Response) -> Response:
    return Response(response.body, response.status, response.headers, response.media_type)


async def _refused(request: Request, error: HTTPException) -> Response:
    plain, status = bodies.addressed(request), error.status_code
    if "/api/" in request.url.path:
        refusal = api.problem(status, api.MISSING if status == 404 else f"{error.detail}.")
    elif status == 404:
        refusal = site.not_found(plain)
    else:
        refusal = site.failed(plain, status, f"{error.detail}.")
    response = _sent(refusal)
    response.headers.update(error.headers or {})
    return response


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    """The page drops an upload as soon as a newer one starts; nobody reads this answer."""
    return Response(status_code=400)


class _Frame:
    """Gives each request the prefix, and each answer the security headers."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self.app = app
        self.root_path = root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if self.root_path:  # routes match whether or not the proxy takes it off
            scope["root_path"] = self.root_path
        await self.app(scope, receive, with_headers)
