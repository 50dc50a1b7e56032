"""The browser tests' fixtures, on the static site in place of the server."""

import os
import shutil
from pathlib import Path

import pytest

from tests.hosting import Host, built


@pytest.fixture
def host(browser):
    with Host(built()) as started:
        yield started


@pytest.fixture
def site(host):
    return host.address


@pytest.fixture
def newer(tmp_path):
    """A later version: its folder of scripts has another name, and it has one more word."""
    folder = Path(shutil.copytree(built(), tmp_path / "newer"))
    (assets,) = folder.glob("app-*")
    assets.rename(folder / "app-newer")
    for file in (
        *folder.rglob("*.html"),
        *folder.rglob("manifest.json"),
        folder / "service-worker.js",
    ):
        text = file.read_text("utf-8").replace(assets.name, "app-newer")
        text = text.replace("✓ Ready", "✓ Newly Ready")
        file.write_text(text.replace('"version":"', '"version":"newer'), "utf-8")
        later = file.stat().st_mtime + 2  # a host tells versions apart by whole seconds
        os.utime(file, (later, later))
    return folder
