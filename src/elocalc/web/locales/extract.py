"""Finds every `Message` that a visitor can see, in the source and the templates."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

import elocalc

SOURCE = Path(elocalc.__file__).parent
_FOR_TERMINALS = ("bulk/", "cli/")
_HINT = "# Translators: "


class Found(NamedTuple):
    template: str
    plural: str = ""
    context: str | None = None
    hint: str = ""  # from a comment on the line above


def messages() -> Iterator[tuple[str, Found]]:
    """Each with its file."""
    finders = {".py": _in_python, ".html": _in_template, ".svg": _in_template}
    for file in sorted(SOURCE.rglob("*")):
        name = file.relative_to(SOURCE).as_posix()
        if file.suffix in finders and not name.startswith(_FOR_TERMINALS):
            for found in finders[file.suffix](file.read_text("utf-8")):
                yield name, found


def _in_python(text: str) -> Iterator[Found]:
    lines = text.splitlines()

    def walk(node: ast.AST) -> Iterator[Found]:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call):
            keywords = {each.arg: each for each in node.keywords}
            if isinstance(node.func, ast.Name) and node.func.id == "Message":
                template, *plural = map(ast.literal_eval, node.args)
                given = keywords.get("context")
                context = ast.literal_eval(given.value) if given else None
                hint = lines[node.lineno - 2].partition(_HINT)[2]
                yield Found(template, "".join(plural), context, hint)
            elif "advice" in keywords and "page_advice" in keywords:
                children.remove(keywords["advice"])  # a terminal's
        for child in children:
            yield from walk(child)

    return walk(ast.parse(text))


def _in_template(text: str) -> Iterator[Found]:
    for call in Environment().parse(text).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "Message":
            template, *plural = (each.as_const() for each in call.args)
            contexts = (each.value.as_const() for each in call.kwargs if each.key == "context")
            yield Found(template, "".join(plural), next(contexts, None))
