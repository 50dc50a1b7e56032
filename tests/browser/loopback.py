"""Keeps the tests' browser on this computer, and notes each request that tried to leave it."""

from urllib.parse import urlsplit

HOSTS = ("127.0.0.1", "localhost")
# Chromium then finds no other host, by name or by number, even from a worker.
ARGUMENTS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND" + "".join(f", EXCLUDE {host}" for host in HOSTS),
]


class Guard:
    """Watches every context of a browser. A route that answers for another host calls `excuse`."""

    def __init__(self):
        self._outward, self._excused = [], []

    def watch(self, browser):
        new_context = browser.new_context

        def watched(**options):
            context = new_context(**options)
            context.on("request", self._note)
            return context

        browser.new_context = watched
        return browser

    def _note(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in HOSTS:
            self._outward.append(request)

    def excuse(self, request):
        self._excused.append(request)

    def check(self):
        """Fails on the requests since the last check that nothing intercepted."""
        strays = [request.url for request in self._outward if request not in self._excused]
        self._outward, self._excused = [], []
        assert not strays, f"neither intercepted nor on loopback: {strays}"


GUARD = Guard()
