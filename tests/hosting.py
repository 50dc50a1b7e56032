"""The static site, built once, on a plain file server under a sub-path."""

import shutil
import tempfile
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from platformdirs import user_cache_path

from elocalc.web.offline.build import build
from tests.shared import unavailable

PREFIX = "/chess/ratings/"
CACHE = user_cache_path("elocalc", False)


@cache
def _place():
    return tempfile.TemporaryDirectory()


@cache
def built():
    """The site's folder."""
    if not (shutil.which("node") and shutil.which("npm")):
        unavailable("no Node.js, which builds the static site")
    build(folder := Path(_place().name, "site"), CACHE)
    return folder


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.host.asked.append(path)
        inside = path.startswith(PREFIX) and not any(each in path for each in self.server.host.lost)
        return super().translate_path(path.removeprefix(PREFIX) if inside else "/nothing")

    def log_message(self, *_):
        pass


class Host:
    """Python's own file server, which sends no special header. It restarts at the same address."""

    handler = Files

    def __init__(self, folder):
        self.folder = folder
        self.asked = []
        self.lost = []  # a path that holds one of these gets a 404
        self._server = None
        self._port = 0

    @property
    def address(self):
        return f"http://127.0.0.1:{self._port}{PREFIX}"

    @property
    def running(self):
        return bool(self._server)

    def start(self):
        handler = partial(self.handler, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), handler)
        self._server.host = self
        self._server.handle_error = lambda *_: None  # a browser hangs up when it likes
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def publish(self, folder):
        self.stop()
        self.folder = folder
        self.start()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
