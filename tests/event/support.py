"""Small events, written as a list of games."""

import json
from pathlib import Path

from tests.doors import run, run_json

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
OPEN = EXAMPLES / "open.trf"
HEADINGS = "date,round,white,white_rating,black,black_rating,result"


def games(*lines, more=""):
    return "\n".join([HEADINGS + more, *lines, ""])


def report(text, *options):
    return run_json("event", "-", *options, stdin=text)


def refusal(text, *options):
    result = run("event", "-", *options, stdin=text)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def by_name(answer, *fields):
    """Each player's one field, or a tuple of several."""
    rows = {each["name"]: tuple(each[field] for field in fields) for each in answer["players"]}
    return rows if len(fields) > 1 else {name: row[0] for name, row in rows.items()}


def note(answer, code):
    texts = [each["text"] for each in answer["notes"] if each["code"] == code]
    assert texts, json.dumps(answer["notes"], indent=1)
    return " ".join(texts)


def written(folder, text, name="players.csv"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def after_round(trf, number):
    """A TRF's text as it stood after that round."""
    lines = trf.read_text("utf-8").splitlines()
    return "\n".join(line[: 89 + 10 * number] if line[:3] == "001" else line for line in lines)
