"""The server around the pages: heavy requests, and what other sites may do."""

import subprocess

import anyio
import httpx
import pytest
from fastapi.testclient import TestClient

from elocalc.web.http import Request, Upload
from elocalc.web.server import workers
from elocalc.web.server.app import create_app
from tests.doors import client, run

CLUB = "https://club.example"
SMALL = b"white,black,result,white_rating,black_rating\nAda,Ben,1-0,1800,1800\n"
HEAVY = SMALL + b"".join(b"A %d,B %d,1-0,1800,1800\n" % (n % 997, n % 991) for n in range(150_000))


def upload(data):
    uploads = [Upload("file", "games.csv", data)]
    return Request("api/v1/event", method="POST", form=[("k", "20")], uploads=uploads)


@pytest.fixture
def started(monkeypatch):
    """The worker processes, as they are started."""
    processes, start = [], subprocess.Popen

    def watched(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(workers.subprocess, "Popen", watched)
    yield processes
    for process in processes:
        process.kill()


def test_a_small_upload_passes_heavy_ones_and_abandoned_ones_stop(started, monkeypatch):
    monkeypatch.setattr(workers, "_BRIEF_SECONDS", 600)  # however busy this machine is

    async def scene():
        pool, finished = workers.Workers(), []

        async def heavy():
            finished.append(await pool.respond(upload(HEAVY)))

        async with anyio.create_task_group() as tasks:
            for _ in range(6):
                tasks.start_soon(heavy)
            await anyio.wait_all_tasks_blocked()
            small = await pool.respond(upload(SMALL))
            tasks.cancel_scope.cancel()
        return small, finished

    small, finished = anyio.run(scene)
    assert b'"new_rating":1810' in small.body  # 20 × (1 − 0.5)
    assert finished == []
    assert [process.poll() is None for process in started] == [False, False, True]


def test_a_client_that_goes_away_cancels_its_work():
    async def scene():
        working, cancelled = anyio.Event(), []

        async def endless(request):
            working.set()
            try:
                await anyio.sleep_forever()
            finally:
                cancelled.append(request.path)

        messages = [{"type": "http.request", "body": b"{}"}]

        async def receive():
            if messages:
                return messages.pop()
            await working.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            pass

        scope = {"type": "http", "method": "POST", "path": "/api/v1/game"}
        with anyio.fail_after(30):
            await create_app(respond=endless)(
                scope | {"headers": [], "query_string": b""}, receive, send
            )
        return cancelled

    assert anyio.run(scene) == ["api/v1/game"]


def test_a_worker_that_dies_gives_a_message_and_the_next_request_an_answer(started):
    async def scene():
        transport = httpx.ASGITransport(create_app(respond=workers.Workers().respond))
        answers = []
        async with httpx.AsyncClient(transport=transport, base_url="http://x") as web:

            async def post(data):
                answers.append(await web.post("/api/v1/event", files={"file": ("g.csv", data)}))

            async with anyio.create_task_group() as tasks:
                tasks.start_soon(post, HEAVY)
                while not started:
                    await anyio.sleep(0.01)
                started[0].kill()
            await post(SMALL)
        return answers

    dead, next_one = anyio.run(scene)
    assert (dead.status_code, next_one.status_code) == (500, 200)
    assert "Try a smaller file" in dead.json()["detail"]


def preflight(web, origin):
    asked = {
        "access-control-request-method": "POST",
        "access-control-request-headers": "content-type",
    }
    return web.options("/api/v1/game", headers={"origin": origin, **asked})


def test_other_sites_may_neither_call_nor_frame_by_default():
    assert "access-control-allow-origin" not in preflight(client(), CLUB).headers
    assert "frame-ancestors 'none'" in client().get("/").headers["content-security-policy"]


def test_only_an_allowed_origin_may_call_and_frame():
    web = TestClient(create_app(origins=[CLUB]))
    assert preflight(web, CLUB).headers["access-control-allow-origin"] == CLUB
    assert "access-control-allow-origin" not in preflight(web, "https://other.example").headers
    game = {"rating": 1500, "opponent": 1600}
    answer = web.post("/api/v1/game", json=game, headers={"origin": CLUB})
    assert answer.headers["access-control-allow-origin"] == CLUB
    assert web.get("/").headers["content-security-policy"].endswith(f"frame-ancestors {CLUB}")


@pytest.mark.parametrize("typed", ["club.example", "*", f"{CLUB}/page", f"{CLUB}; script-src *"])
def test_what_is_not_an_origin_is_refused(typed):
    result = run("serve", "--allow-origin", typed)
    assert result.exit_code == 2
    assert "is not an origin" in result.stderr
