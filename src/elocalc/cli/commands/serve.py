import gc
import socket

import click

from elocalc.cli.build import help_text
from elocalc.cli.data_dir import DATA_DIR
from elocalc.model.errors import InputError, quote

_EXAMPLES = ["serve", "serve --host 0.0.0.0 --port 8080", "serve --root-path /elo"]


@click.command(
    help=help_text("Serve the web page and the JSON API.", _EXAMPLES),
    short_help="Serve the web page and the JSON API.",
    params=[DATA_DIR],
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="HOST",
    show_default=True,
    help="0.0.0.0 opens it to other devices on the network, such as a phone.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="PORT", show_default=True
)
@click.option("--root-path", default="", metavar="PATH", help="The path prefix behind a proxy.")
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="A site that may call the API or show a page in a frame, such as https://club.example. "
    "Repeat it for more. Default: none.",
)
@click.option("--no-look-ups", is_flag=True, help="Never let a page ask Lichess or Chess.com.")
def command(
    host: str, port: int, root_path: str, allow_origin: tuple[str, ...], no_look_ups: bool
) -> None:
    import uvicorn

    from elocalc.web.server.app import create_app
    from elocalc.web.server.origins import parse_origin
    from elocalc.web.server.workers import Workers

    origins = [parse_origin(each) for each in allow_origin]
    app = create_app(root_path, origins, Workers().respond, look_ups=not no_look_ups)
    gc.freeze()  # all that is loaded stays, so no request need wait for a search through it
    listener = _listen(host, port)
    shown = f"[{host}]" if ":" in host else host
    click.echo(f"elocalc is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
    if host == "0.0.0.0":
        click.echo("On another device, use this computer's address in place of 0.0.0.0.")
    # No access log: a link holds its user's calculation.
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        return


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"The server cannot listen on {quote(host)}, port {port}: {cause}. "
            "Choose another with --port or --host."
        ) from None
    # Connections inherit this. Without it, each answer's body waits for the head's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
