"""The command line, the API and the pages, as tests call them."""

import json
from functools import cache

from click.testing import CliRunner
from fastapi.testclient import TestClient
from lxml import html

from elocalc.cli import main
from elocalc.web.server.app import create_app


def run(*words, stdin=None):
    """A command's result, with `exit_code`, `stdout` and `stderr`. A traceback fails the test."""
    return CliRunner().invoke(main, [str(word) for word in words], stdin, catch_exceptions=False)


def run_json(*words, stdin=None):
    result = run(*words, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@cache
def client():
    return TestClient(create_app())


def post(command, **fields):
    return client().post(f"/api/v1/{command}", json=fields)


def upload(path, files, **fields):
    """A multipart POST. `files` maps each file's name to its text or bytes."""
    parts = [("file", (name, data)) for name, data in files.items()]
    return client().post(path, files=parts or [("file", ("", b""))], data=fields)


def page(response):
    """The parsed HTML of a response, or of the page at an address."""
    response = client().get(response) if isinstance(response, str) else response
    return html.fromstring(response.text)


def text_of(tree, element_id):
    return " ".join(" ".join(tree.get_element_by_id(element_id).itertext()).split())


def codes(answer):
    return {note["code"] for note in answer["notes"]}
