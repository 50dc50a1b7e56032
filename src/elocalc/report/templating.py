"""Jinja, set up once for pages, charts and lists: text is escaped, and a typo is an error."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

from elocalc.model.message import Day, Joined, Message, Month, Numeral, ShortMonth, listed
from elocalc.report.voice import current, say

# Only the static site has this folder. Its build compiles the templates, so that a phone need not.
COMPILED = Path(__file__).with_name("compiled")


def environment(package: str, finalize: Callable[[Any], Any] = say) -> Environment:
    """The templates in a package's `templates` folder. `finalize` gets all that they write."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=finalize,
        bytecode_cache=FileSystemBytecodeCache(str(COMPILED)) if COMPILED.is_dir() else None,
    )
    words = Message, Joined, listed, Numeral, Day, Month, ShortMonth
    templates.globals |= {each.__name__: each for each in words}
    templates.globals["voice"] = current
    templates.filters["say"] = say
    return templates
