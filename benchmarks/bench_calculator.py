"""The calculator: how fast it starts and answers, and what it weighs."""

import gzip
import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import Request, urlopen

from benchmarks.measure import ELOCALC, Finding, best_times, command
from benchmarks.server import PERIOD, calls, load, request_bytes, running_server


def run():
    bare, game = best_times(
        command(sys.executable, "-c", "pass"),
        command(ELOCALC, "game", "1500", "1600", "draw"),
        repeat=40,
    )
    detail = f"{1000 * game:.0f} ms against {1000 * bare:.0f} ms"
    yield Finding("elocalc game, of a bare Python start", game / bare, "×", 10, detail=detail)

    with running_server() as (port, server):
        count = 1000
        (period,) = best_times(calls(port, "/api/v1/period", PERIOD, count=count, clients=10))
        yield Finding("11-game periods answered", count / period, "a second")
        yield Finding("first page load, as sent", _page_bytes(port) / 1000, "KB", 50)

        failed = load(port, request_bytes("/api/v1/period", PERIOD), 45_000, clients=50)
        failed += load(port, request_bytes("/?rating=1500&o1=1600&r1=1"), 5_000, clients=50)
        yield Finding("failures in 50,000 requests from 50 clients", failed, "requests", 0)
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])
        yield Finding("server memory after them", int(kilobytes) * 1024 / 1e6, "MB", 120)


def _page_bytes(port):
    """The page, and all that it and its scripts load."""
    total, seen, waiting = 0, set(), [f"http://127.0.0.1:{port}/"]
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        with urlopen(Request(address, headers={"Accept-Encoding": "gzip"})) as response:
            body = response.read()
            total += len(body)
            body = gzip.decompress(body) if response.headers["content-encoding"] else body
        links = re.findall(r'"(\.\.?/[\w/]+\.(?:css|js|svg)[^"]*)"', body.decode())
        waiting += [urljoin(address, link) for link in links]
    return total
