"""Heavy requests, each answered in a process that can be stopped and that gives its memory back.

Run as a module, this is such a process: pickled requests in, pickled responses out.
"""

import gc
import pickle
import signal
import subprocess
import sys
import time

from anyio import CapacityLimiter, to_thread

from elocalc.web import routes
from elocalc.web.http import Request, Response

_LIGHT_BYTES = 8 * 1024  # typed input up to here is answered in the server's own process
_LARGE_BYTES = 256 * 1024
_AT_ONCE = 2  # in each queue; an upload may unpack to the limit
_BRIEF_SECONDS = 2  # a process that took longer may have grown, so it is not used again


class WorkerError(Exception):
    """A process ended without an answer, as when memory runs out."""


class Workers:
    """Large requests have their own queue, so that a small one never waits for them."""

    def __init__(self) -> None:
        self._queues = {large: CapacityLimiter(_AT_ONCE) for large in (False, True)}
        self._idle: list[subprocess.Popen[bytes]] = []

    async def respond(self, request: Request) -> Response:
        """Cancelling this stops the work."""
        size = _size(request)
        if size <= _LIGHT_BYTES and not request.uploads:
            return await to_thread.run_sync(routes.respond, request)
        async with self._queues[size > _LARGE_BYTES]:
            process, start, reusable = self._take(), time.monotonic(), False
            try:
                response = await to_thread.run_sync(_ask, process, request, abandon_on_cancel=True)
                reusable = time.monotonic() - start < _BRIEF_SECONDS and size <= _LARGE_BYTES
                return response
            finally:
                if reusable:
                    self._idle.append(process)
                else:
                    process.kill()
                    process.wait()

    def _take(self) -> "subprocess.Popen[bytes]":
        while self._idle:
            if (process := self._idle.pop()).poll() is None:
                return process
        # -P: a file in the server's folder must not stand in for a module.
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _size(request: Request) -> int:
    typed = sum(len(name) + len(value) for name, value in request.fields)
    return typed + len(request.body) + sum(len(each.data) for each in request.uploads)


def _ask(process: "subprocess.Popen[bytes]", request: Request) -> Response:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        response: Response = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise WorkerError from None
    return response


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's; its end closes our input
    gc.set_threshold(200_000)  # a large file keeps nearly all that it makes, so few searches pay
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        pickle.dump(routes.respond(request), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
