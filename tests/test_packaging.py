"""An installed copy, away from the checkout, runs and serves with nothing but its own files."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.browser.checks import serving

ROOT = Path(__file__).resolve().parents[1]

pytestmark = pytest.mark.skipif(
    not os.environ.get("ELOCALC_FULL_TESTS"),
    reason="it downloads the dependencies twice; set ELOCALC_FULL_TESTS=1",
)


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(
    "source", [wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"]
)
def test_a_fresh_install(source, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    scripts = tmp_path / "env" / Path(sys.executable).parent.name
    subprocess.run([scripts / "pip", "install", "--quiet", source(tmp_path)], check=True)

    def elocalc(*words):
        command = [scripts / "elocalc", *words]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    assert json.loads(elocalc("game", "1500", "1600", "draw", "--json").stdout)["change"] == 3
    report = ROOT / "examples/open.trf"
    assert elocalc("rate", report, "--out", "list.xlsx", "--site", "club").returncode == 0
    assert "[bulk]" in elocalc("rate", report, "--out", "list.parquet").stderr
    assert list(tmp_path.glob("env/**/elocalc/py.typed"))
    with serving(program=[scripts / "elocalc"], cwd=tmp_path) as address:
        assert address.startswith("http://127.0.0.1:")
        page = urlopen(f"{address}?rating=1500&o1=1600&r1=0.5").read().decode()
        assert "+2.80" in page
        assert "<svg" in page
        assert b"--accent" in urlopen(address + re.search(r"static/\w+/site[^\"]+", page)[0]).read()
