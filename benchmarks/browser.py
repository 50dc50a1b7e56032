"""A static host that compresses, on a line as slow as wanted, and a browser that can be slowed.

Chromium's own throttles leave workers alone, and the engine runs in one.
"""

import gzip
import os
import signal
import threading
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.hosting import Files, Host

_PACKET = 8192


class Line:
    """One line that every download shares. `delay` is a round trip, in seconds."""

    def __init__(self, bits_per_second=float("inf"), delay=0.0):
        self.bits_per_second = bits_per_second
        self.delay = delay
        self._free = 0.0
        self._lock = threading.Lock()

    def carry(self, size):
        with self._lock:
            self._free = done = max(self._free, time.monotonic()) + 8 * size / self.bits_per_second
        time.sleep(max(0.0, done - time.monotonic()))


@cache
def _compressed(file):
    """As GitHub Pages does: gzip, for all that is not compressed already."""
    data = file.read_bytes()
    return (
        (data, False) if file.suffix in (".zip", ".bin", ".png") else (gzip.compress(data, 6), True)
    )


class _Compressing(Files):
    protocol_version = "HTTP/1.1"

    def do_GET(self):  # noqa: N802
        host, file = self.server.host, Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        time.sleep(host.line.delay)
        if not file.is_file():
            return self.send_error(404)
        body, encoded = _compressed(file)
        host.sent += len(body)
        self.send_response(200)
        self.send_header("content-type", self.guess_type(file))
        self.send_header("content-length", len(body))
        self.send_header("cache-control", "max-age=600")
        if encoded:
            self.send_header("content-encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), _PACKET):
            host.line.carry(len(packet := body[start : start + _PACKET]))
            self.wfile.write(packet)
        return None


def host_of(folder, line=None):
    """Its `sent` counts the bytes of the files that were asked for."""
    host = Host(folder)
    host.handler, host.line, host.sent = _Compressing, line or Line(), 0
    for file in folder.rglob("*.wasm"):
        _compressed(file)
    return host


@contextmanager
def slowed(browser, factor):
    """Lets all of the browser's processes run for only one part in `factor` of the time."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = os.getpgid(next(each["id"] for each in processes if each["type"] == "browser"))
    assert group != os.getpgid(0)
    over = threading.Event()

    def pulse():
        while not over.is_set():
            start = time.monotonic()
            time.sleep(0.004)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.monotonic() - start) * (factor - 1))
            os.killpg(group, signal.SIGCONT)

    (thread := threading.Thread(target=pulse)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()
