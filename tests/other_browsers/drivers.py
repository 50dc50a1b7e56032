"""Firefox and WebKit as a system installs them, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


def eventually(call, seconds=45):
    """The first true result of `call`."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(OSError, httpx.TransportError):
            if result := call():
                return result
        time.sleep(0.1)
    raise TimeoutError


class Driver:
    """`send` takes a WebDriver command as Marionette names it, and as its HTTP path."""

    def __init__(self, send):
        self._send = send

    def visit(self, address):
        self._send("Navigate", "url", url=address)

    def run(self, script, *args):
        return self._send("ExecuteScript", "execute/sync", script=script, args=args)

    def evaluate(self, script, *args):
        """As Playwright's: the value of an expression or a function, once it is settled."""
        return self.run(f"return ({script})(...arguments)" if args else f"return {script}", *args)

    def _find(self, selector):
        eventually(lambda: self.run("return !!document.querySelector(arguments[0])", selector))
        self.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        return self._send("FindElement", "element", using="css selector", value=selector)[_ELEMENT]

    def type(self, selector, text):
        self._send("ElementSendKeys", "element/{id}/value", id=self._find(selector), text=text)

    def click(self, selector):
        self._send("ElementClick", "element/{id}/click", id=self._find(selector))

    def expect(self, selector, text):
        def shown():
            return self.run(
                "return document.querySelector(arguments[0])?.innerText ?? ''", selector
            )

        with suppress(TimeoutError):
            eventually(lambda: text in shown())
        assert text in shown(), shown()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def _running(*command, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(program, home):
    port = _free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with (
        _running(program, "--headless", "--marionette", "--profile", home, home=home),
        eventually(lambda: socket.create_connection(("127.0.0.1", port))) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def send(command, _path, **given):
            message = json.dumps([0, 1, f"WebDriver:{command}", given]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()  # its greeting
        send("NewSession", "")
        yield Driver(send)


@contextmanager
def webkit(program, home):
    port = _free_port()
    with (
        _running("xvfb-run", "--auto-servernum", program, f"--port={port}", home=home),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as client,
    ):
        started = eventually(lambda: client.post("/session", json={"capabilities": {}}))
        session = f"/session/{started.raise_for_status().json()['value']['sessionId']}"

        def send(_command, path, **given):
            response = client.post(f"{session}/{path.format(**given)}", json=given)
            assert response.is_success, response.text
            return response.json()["value"]

        yield Driver(send)
        client.delete(session)
