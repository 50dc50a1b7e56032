"""Keeps the catalogues in step with the source, and finds their faults. It needs Babel."""

import io
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from elocalc.web.locales.extract import messages

_COUNTS = range(200)  # enough to meet each plural form of any language


def template() -> Catalog:
    """Every message of the source, untranslated."""
    catalogue = Catalog()
    for file, found in messages():
        catalogue.add(
            (found.template, found.plural) if found.plural else found.template,
            locations=[(file, 0)],  # no line, so that an edit elsewhere changes nothing
            auto_comments=[found.hint] if found.hint else [],
            context=found.context,
        )
    return catalogue


def read(file: Path) -> Catalog:
    with file.open("rb") as text:
        return read_po(text, abort_invalid=True)


def update(file: Path, source: Catalog) -> None:
    """Add the new messages, drop the unused ones, and compile. A missing file is started."""
    catalogue = read(file) if file.exists() else Catalog(file.stem, project="elocalc", fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as text:
        write_po(text, catalogue, width=0, ignore_obsolete=True)
    file.with_suffix(".mo").write_bytes(compiled(catalogue))


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def faults(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    wanted = {(each.context, each.id) for each in source if each.id}
    held = {(each.context, each.id): each for each in catalogue if each.id}
    yield from (f"missing: {english!r}" for _, english in wanted - held.keys())
    for key, message in held.items():
        fault = fault_of(message, catalogue) if key in wanted else "unused"
        if fault:
            yield f"{fault}: {message.id!r}"


def fault_of(message: Message, catalogue: Catalog) -> str:
    english, forms = _forms(message.id), _forms(message.string or "")
    if not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
        return "missing"
    if message.fuzzy:
        return "stale"
    form_for = c2py(catalogue.plural_expr)
    for place, form in enumerate(forms):
        # "One game" may stand for "{count} game" only in a form that no other count takes.
        is_for_one = [count for count in _COUNTS if form_for(count) == place] == [1]
        allowed = english if is_for_one else english[-1:]
        if _blanks(form) not in map(_blanks, allowed):
            return "its placeholders differ"
    return ""


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _blanks(text: str) -> set[tuple[str, str | None]] | None:
    try:
        return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}
    except ValueError:  # a lone brace
        return None
