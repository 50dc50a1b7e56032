"""Makes the fixtures, with 0.1.0 (commit bf5a20a) installed: `python -m tests.released.record`."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import elocalc
from tests.doors import run_json
from tests.invented_list import as_txt
from tests.released import surface
from tests.released.program import CALLS
from tests.released.surface import FILES, HERE, plain


def write_stored_files():
    os.chdir(FILES)
    Path("fide-list.txt").write_bytes("".join(as_txt()).encode())
    shutil.rmtree("store", ignore_errors=True)
    run_json("players", "import", "fide-list.txt", "--month", "2026-03", "--data-dir", "store")
    for system in surface.SYSTEMS:
        for suffix in surface.FORMATS:
            options = ("--system", system, "--players", "club.csv", "--out", f"{system}.{suffix}")
            run_json("rate", "january.csv", *options)


def note_codes():
    source = "".join(f.read_text("utf-8") for f in Path(elocalc.__file__).parent.rglob("*.py"))
    return sorted(set(re.findall(r'Note\(\s*"(\w+)"', source)))


def record():
    return {
        "signatures": surface.signatures(),
        "flags": surface.flags(),
        "routes": surface.routes(),
        "codes": note_codes(),
        "calls": {name: plain(call()) for name, call in CALLS.items()},
        "commands": {line: plain(run_json(*line.split())) for line in surface.COMMANDS},
        "lists": {
            f"{system}.{suffix}": surface.next_month(system, f"{system}.{suffix}")
            for system in surface.SYSTEMS
            for suffix in surface.FORMATS
        },
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ELOCALC_DATA_DIR"] = folder
        write_stored_files()
        os.chdir(shutil.copytree(FILES, Path(folder, "files")))
        recorded = json.dumps(record(), ensure_ascii=False, indent=0)
        (HERE / "recorded.json").write_text(recorded + "\n", "utf-8")
        os.chdir(HERE)
