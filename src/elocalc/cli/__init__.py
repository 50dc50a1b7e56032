"""The command line. Each command is a module in `commands`, imported only when it is run."""

import importlib
import sys
from typing import Any

import click

from elocalc import __version__
from elocalc.cli.terminal import prepare_streams
from elocalc.model.errors import InputError
from elocalc.report.text import safe

_HELP = """Chess ratings as the federations publish them, with the working.

\b
Examples:
  elocalc game 1500 1600 draw --k 20
  elocalc period 1800 1750:1 1920:0.5 2010:0
  elocalc serve
"""
_EPILOG = """\b
Shell completion (for zsh or fish, use that name in place of bash):
  eval "$(_ELOCALC_COMPLETE=bash_source elocalc)"
"""


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        # On Windows, Click does the shell's globbing. In `game`, * and ? are results, not files.
        settings.setdefault("windows_expand_args", sys.argv[1:2] != ["game"])
        return super().main(*args, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        import pkgutil

        from elocalc.cli import commands

        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = f"elocalc.cli.commands.{cmd_name}"
        if not (cmd_name.isascii() and cmd_name.isalpha()):
            return None
        try:
            command: click.Command = importlib.import_module(module).command
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
            return None
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(safe(str(error))) from None
        except click.NoSuchOption as error:
            if error.option_name[1:2].isdigit():
                raise _BadInput("A rating cannot be negative. Leave out the minus.") from None
            raise


@click.group(
    "elocalc",
    _Commands,
    help=_HELP,
    epilog=_EPILOG,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="elocalc", message="%(prog)s %(version)s")
def main() -> None:
    prepare_streams()
