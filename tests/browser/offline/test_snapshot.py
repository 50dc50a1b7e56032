"""A return visit starts from a snapshot, or normally where that fails.

A snapshot is made on a day in 2025, so every restore here is on a later day.
"""

from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PATIENCE, answered, workbook
from tests.browser.offline.test_worker import ASK, ROOT, assert_same
from tests.hosting import Host, built
from tests.snapshots import CACHE, RESTORED, wait_for_snapshot

LINK = "?rating=1500&k=20&o1=1600&r1=0.5"  # FIDE's table gives 0.36, so 20 × 0.14
TYPED = "Zebulon Quux"
ENTRY = f"""
  const cache = await caches.open({CACHE}), [key] = await cache.keys();
  const kept = await cache.match(key), bytes = new Uint8Array(await kept.arrayBuffer());"""
FOUND = f"""async (texts) => {{ {ENTRY}
  const whole = new TextDecoder("latin1").decode(bytes);
  return texts.filter((text) => whole.includes(text));
}}"""
SPOIL = f"""async ([place, withChecksum]) => {{ {ENTRY}
  const headers = new Headers(kept.headers);
  bytes[place] ^= 1;
  const checksum = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();
  if (withChecksum) headers.set("x-checksum", checksum);
  await cache.put(key, new Response(bytes, {{ headers }}));
}}"""


def visit(context, address, zone=None):
    """The only open page, once it has the right answer."""
    for other in context.pages:
        other.close()
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    if zone:
        context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    page.goto(address + LINK)
    expect(answered(page)).to_contain_text("2.8")
    return page


def today_at(hours):
    return datetime.now(timezone(timedelta(hours=hours))).date()


@pytest.fixture(scope="module")
def returning(browser):
    """Opens the site for someone who has been here, in another time zone, and typed a name."""
    with Host(built()) as host, browser.new_context() as context:
        page = visit(context, host.address, "Etc/GMT-14")
        page.evaluate(ASK, {"address": f"./{LINK}&name={TYPED}&o2={TYPED}"})
        assert not page.evaluate(RESTORED)
        wait_for_snapshot(page)
        host.stop()
        yield lambda zone=None: visit(context, host.address, zone)


def assert_answers_as_the_server(page, folder):
    for path in ("", "performance", "plan", "initial", "norm", "reference"):
        assert_same(page, f"{path}?rating=1900&born=2008&target=1920&o1=2350&r1=1&o2=1800")
    # These need the detector and the compiled wheel, which no snapshot holds.
    for file in (ROOT / "examples/open.trf", workbook(folder)):
        assert assert_same(page, "api/v1/event", file=file) == 200


def test_answers_after_a_restore_are_the_servers(returning, tmp_path):
    page = returning()
    assert page.evaluate(RESTORED)
    assert_answers_as_the_server(page, tmp_path)


def test_the_snapshot_holds_nothing_of_the_visitors(returning):
    page = returning("Etc/GMT+12")
    assert page.evaluate(RESTORED)
    made_up = ["2025-06-15", "UTC-0000"]
    private = [TYPED, "Quux", "k=20&o1=1600", f"date={today_at(14)}", "UTC+1400"]
    assert page.evaluate(FOUND, made_up + private) == made_up
    _, text = page.evaluate(ASK, {"address": f"./{LINK}"})
    assert f"date={today_at(-12)}" in text


def test_a_damaged_snapshot_is_not_used_and_is_made_again(returning):
    returning().evaluate(SPOIL, [20_000_000, False])
    page = returning()
    assert not page.evaluate(RESTORED)
    wait_for_snapshot(page)
    assert returning().evaluate(RESTORED)


@pytest.mark.long
def test_an_update_replaces_the_snapshot_and_one_that_fails_is_given_up(open_page, host, newer):
    context = open_page().context
    page = visit(context, host.address)
    wait_for_snapshot(page)
    host.publish(newer)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#notice")).to_contain_text("new version")
    page = visit(context, host.address)
    assert not page.evaluate(RESTORED)
    (size,) = wait_for_snapshot(page, "app-newer")
    assert size

    page.evaluate(SPOIL, [0, True])  # whole, but Pyodide refuses it
    page = visit(context, host.address)
    assert not page.evaluate(RESTORED)
    assert wait_for_snapshot(page) == [0]


def test_with_full_storage_the_site_starts_normally(open_page, host):
    page = open_page()
    origin = host.address.partition("/chess")[0]
    room = {"origin": origin, "quotaSize": 40e6}  # for the site alone
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", room)
    with page.expect_worker(lambda worker: "snapshot-maker" in worker.url) as making:
        page.goto("./")
    with making.value.expect_event("close", timeout=PATIENCE):
        pass
    host.stop()
    page.goto(f"./{LINK}")
    expect(answered(page)).to_contain_text("2.8")
    assert not page.evaluate(RESTORED)
