"""Finds words in the source that are not in a `Message`, and so would stay English on a page.

`python -m tests.words.bare [PATH...]` lists them. In Python, `# as is` at the end of a line
marks text that no visitor reads, or that is data. In a script, `// as is` does.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from jinja2 import Environment, nodes

SOURCE = Path(__file__).parents[2] / "src" / "elocalc"
# For programs and terminals alone, or the words of the files that we read.
_EXEMPT = (
    "__init__.py",
    "bulk/",
    "cli/",
    "model/languages/",
    "readers/sites/json_games.py",
    "readers/sites/team_matches.py",
    "readers/sites/us_chess.py",
    "readers/sites/vega.py",
    "web/api.py",
    "web/locales/__main__.py",
    "web/locales/catalogues.py",
    "web/locales/kept.py",
    "web/offline/",
    "web/openapi.py",
    "web/pages/api_reference.py",
    "web/templates/api.html",
)
_PROSE = re.compile(r"^[A-Z][a-z]+[.:?!…]?$|(?<![\w-])[A-Za-z][a-z’']* [a-z]{2,}\b(?![-_(=])")
_BESIDE_A_BLANK = re.compile(r"(?:^| )[A-Za-z][a-z]+[:,]? \0|\0[:,.]? [A-Za-z][a-z]+\b(?![-_(=])")
_WORD = re.compile(r"[A-Za-z][a-z]+")
_SQL = re.compile(r"\s*(?:SELECT|CREATE|INSERT|PRAGMA|UPDATE|DELETE|WITH)\b")
_NOT_SHOWN = {
    "compile",
    "match",
    "fullmatch",
    "search",
    "sub",
    "split",
    "execute",
    "TypeVar",
    "cast",
    "Field",  # describes a JSON field, for programs
    "_counted",  # makes such a Field
}
_SHOWN_ATTRIBUTES = {"alt", "aria-label", "data-label", "label", "placeholder", "title"}
_SCRIPT_TEXT = re.compile(r'"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\]|\\.)*)`')
_SCRIPT_COMMENT = re.compile(r"/\*.*?\*/|(?<![:\"'`\w])//(?! as is)[^\n]*", re.DOTALL)
_UNSHOWN = re.compile(r"// as is|new Error\(")
_SCRIPT_PROSE = re.compile(r"^[A-Z][a-z]+ [a-z]|[a-z]{2} [a-z]+ [a-z]+[.?!…]|\} [a-z]+ [a-z]+")


def in_python(text):
    tree, lines = ast.parse(text), text.splitlines()

    def walk(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # a docstring
        if isinstance(node, ast.Assert | ast.Compare | ast.arg):
            return
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__":
            return
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.AnnAssign):
            children.remove(node.annotation)
        elif isinstance(node, ast.FunctionDef) and node.returns:
            children.remove(node.returns)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name == "Message":
                if not all(isinstance(each, ast.Constant) for each in node.args):
                    yield node.lineno, "a Message whose template is not written out"
                children = [each for each in node.keywords if each.arg != "context"]
            elif name in _NOT_SHOWN:
                return
        elif words := _words_of(node):
            marked = any("# as is" in line for line in lines[node.lineno - 1 : node.end_lineno])
            if (_PROSE.search(words) or _BESIDE_A_BLANK.search(words)) and not marked:
                if not _SQL.match(words):
                    yield node.lineno, words.replace("\0", "{}")
                return
            children = [each for each in children if isinstance(each, ast.FormattedValue)]
        for child in children:
            yield from walk(child)

    return walk(tree)


def _words_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(
            each.value if isinstance(each, ast.Constant) else "\0" for each in node.values
        )
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


class _Shown(HTMLParser):
    """The text and labels of a template, apart from code and what is marked `translate="no"`."""

    def __init__(self):
        super().__init__()
        self.found, self._hidden_by = [], None

    def handle_starttag(self, tag, attributes):
        if tag in ("code", "kbd", "pre", "script", "style") or ("translate", "no") in attributes:
            self._hidden_by = self._hidden_by or tag
        for name, value in attributes:
            if name in _SHOWN_ATTRIBUTES:
                self._see(value or "")

    def handle_endtag(self, tag):
        if tag == self._hidden_by:
            self._hidden_by = None

    def handle_data(self, data):
        if not self._hidden_by and "=" not in data:  # a macro may write attributes
            self._see(data)

    def _see(self, text):
        if _WORD.search(text.replace("elocalc", "")):
            self.found.append((self.getpos()[0], " ".join(text.split())))


def in_template(text):
    shown = _Shown()
    tags = re.compile(r"\{% block layout %\}[\w -]*|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
    shown.feed(tags.sub(lambda tag: " " + "\n" * tag[0].count("\n"), text))
    yield from shown.found

    def walk(node):
        children = node.iter_child_nodes()
        if isinstance(node, nodes.Call) and getattr(node.node, "name", "") == "Message":
            if not all(isinstance(each, nodes.Const) for each in node.args):
                yield node.lineno, "a Message whose template is not written out"
            children = [each for each in node.kwargs if each.key != "context"]
        elif isinstance(node, nodes.Compare):
            return
        elif isinstance(node, nodes.Const) and _PROSE.search(_text_of(node)):
            yield node.lineno, node.value
        for child in children:
            yield from walk(child)

    yield from walk(Environment().parse(text))


def _text_of(constant):
    return constant.value if isinstance(constant.value, str) else ""


def in_script(text):
    code = _SCRIPT_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for found in _SCRIPT_TEXT.finditer(code):
        line = code.count("\n", 0, found.start()) + 1
        words = found[1] or found[2] or ""
        if _SCRIPT_PROSE.search(words) and not _UNSHOWN.search(code.splitlines()[line - 1]):
            yield line, words


_FINDERS = {".py": in_python, ".html": in_template, ".svg": in_template, ".js": in_script}


def is_exempt(name):
    return name.startswith(_EXEMPT)


def bare_words(*paths):
    """Each as `file:line: words`."""
    for path in map(Path.resolve, paths or [SOURCE]):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            name = file.relative_to(SOURCE).as_posix()
            if file.suffix in _FINDERS and not is_exempt(name):
                for line, words in _FINDERS[file.suffix](file.read_text("utf-8")):
                    yield f"{name}:{line}: {words[:100]!r}"


if __name__ == "__main__":
    print(*bare_words(*map(Path, sys.argv[1:])), sep="\n")
