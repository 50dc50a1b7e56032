"""The worker in a browser answers as the server does."""

import base64
import json
import random
from pathlib import Path
from urllib.parse import urlencode

import pytest
from lxml import html

from elocalc.systems.registry import SYSTEMS
from elocalc.web import api, site
from tests.doors import client
from tests.hosting import Host, built
from tests.shared import DATA, needs_shared

ROOT = Path(__file__).parents[3]
OWN_FILES = sorted(
    [
        *ROOT.glob("examples/*"),
        *ROOT.glob("tests/faults/files/*"),
        *ROOT.glob("tests/readers/*.xls"),
    ]
)
ASK = """async ({ address, json, fields, file }) => {
  const start = document.querySelector("script[src$='start.js']").src;
  const { askEngine } = await import(new URL("engine.js", start));
  let body = json ?? undefined;
  if (file) {
    body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    const bytes = Uint8Array.from(atob(file[1]), (each) => each.charCodeAt(0));
    body.append("file", new File([bytes], file[0]));
  }
  const method = body ? "POST" : "GET";
  const response = await askEngine(new URL(address, location.href), { method, body });
  return [response.status, await response.text()];
}"""


@pytest.fixture(scope="module")
def worker(browser):
    with Host(built()) as host, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.on("console", lambda line: print(line.text))
        page.goto(f"{host.address}reference.html")
        yield page


def meaning(address, text):
    """JSON, whose floats two maths libraries may end differently; or what a page holds."""
    if address.startswith(api.PREFIX):
        return json.loads(text, parse_float=lambda figure: round(float(figure), 7))
    main = html.fromstring(text).get_element_by_id("main")
    for each in main.xpath("//*[@data-site]"):  # says which of the two sites this is
        each.drop_tree()
    values = main.xpath(".//input/@value | .//*[@selected or @checked]/@value | .//a/@href")
    return " ".join(main.itertext()).split(), values


def assert_same(worker, address, body=None, file=None, **fields):
    if file:
        served = client().post(address, files={"file": (file.name, file.read_bytes())}, data=fields)
        file = [file.name, base64.b64encode(file.read_bytes()).decode()]
    else:
        served = client().post(address, content=body) if body else client().get(f"/{address}")
    status, text = worker.evaluate(
        ASK, {"address": f"./{address}", "json": body, "fields": fields, "file": file}
    )
    where = address, file and file[0]
    assert status == served.status_code, (where, text[:500])
    assert meaning(address, text) == meaning(address, served.text), where
    return status


def test_every_page_and_system(worker):
    chance = random.Random(3)
    statuses = []
    for path in site.PAGES:
        statuses.append(assert_same(worker, path))
        for system in SYSTEMS:
            rating = chance.randint(1500, 2500)
            fields = {"system": system, "rating": rating, "target": rating + 10}
            for number in range(1, chance.randint(2, 11)):
                fields[f"o{number}"] = rating + chance.randint(-100, 300)
                fields[f"r{number}"] = chance.choice(["1", "0.5", "0", "1", "?", "+"])
            statuses.append(assert_same(worker, f"{path}?{urlencode(fields)}"))
    assert statuses.count(200) > len(statuses) / 2


def test_every_example_of_the_api(worker):
    described = client().get("/openapi.json").json()["paths"]
    for path in api.reports():
        bodies = described[f"/{path}"]["post"]["requestBody"]["content"]
        if example := bodies.get("application/json", {}).get("example"):
            assert_same(worker, path, json.dumps(example))
    assert assert_same(worker, f"{api.PREFIX}game", "{not json") == 422


def read_alike(worker, files):
    statuses = []
    for file in files:
        statuses.append(assert_same(worker, f"{api.PREFIX}event", file=file))
        assert_same(worker, f"{api.PREFIX}period", file=file, rating="1850")
    assert statuses.count(200) > len(statuses) / 2


def test_our_own_sample_files(worker):
    read_alike(worker, OWN_FILES)
    for path in ("event", "history"):
        for file in ROOT.glob("examples/*"):
            assert_same(worker, path, file=file)


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1250", "Łukasz Żak", "Michał Wąs"),
        ("cp1251", "Иванов Пётр", "Орлова Анна"),
        ("cp1252", "José Núñez", "Inés Peña"),
        ("utf-8", "Łukasz Żak", "Орлова Анна"),
        ("utf-16", "Łukasz Żak", "José Núñez"),
    ],
)
def test_encodings_are_told_in_the_browser(worker, encoding, white, black):
    data = f"white,black,result\n{white},{black},1-0\n".encode(encoding)
    file = ["games.csv", base64.b64encode(data).decode()]
    asked = {"address": f"./{api.PREFIX}event", "fields": {"system": "elo"}, "file": file}
    _, text = worker.evaluate(ASK, asked)
    assert {each["name"] for each in json.loads(text)["players"]} == {white, black}


@needs_shared
def test_real_files(worker):
    read_alike(
        worker, sorted(each for kind in ("pgn", "tables", "trf") for each in DATA.glob(f"{kind}/*"))
    )
