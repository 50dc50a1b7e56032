"""`make site`."""

from pathlib import Path

import click
from platformdirs import user_cache_path

from elocalc.model.errors import InputError
from elocalc.web.offline.build import build


@click.command(help="Build the calculator as a static site that works offline.")
@click.option(
    "--out", type=click.Path(path_type=Path), default="site", show_default=True, metavar="FOLDER"
)
@click.option(
    "--federations",
    default="",
    metavar="CODES",
    help="Whose players can be searched by name, from your imported FIDE list, such as NOR,SWE.",
)
@click.option("--no-look-ups", is_flag=True, help="Never let a page ask Lichess or Chess.com.")
@click.option(
    "--address",
    default="",
    metavar="URL",
    help="Where it will be published, such as https://club.example/elo/. It then gets a sitemap.",
)
def _main(out: Path, federations: str, no_look_ups: bool, address: str) -> None:
    codes = federations.upper().replace(",", " ").split()
    try:
        build(out, user_cache_path("elocalc", False), codes, not no_look_ups, address)
    except (InputError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The site is in {out}. To try it: python3 -m http.server --directory {out}")


_main(prog_name="make site")
