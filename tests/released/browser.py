"""Copies all that a browser stores for the site into JSON, and back into another browser."""

import json

from tests.released.surface import HERE

RECORDING = HERE / "browser.json"
DAY = "2026-09-06"  # by the browser's clock, when the recording was made

_READ = """async () => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const plain = (_, value) => value instanceof ArrayBuffer
    ? { $bytes: btoa(String.fromCharCode(...new Uint8Array(value))) }
    : value;
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const stores = {};
    for (const store of database.objectStoreNames) {
      const held = database.transaction(store).objectStore(store);
      const [keys, values] = await Promise.all([done(held.getAllKeys()), done(held.getAll())]);
      stores[store] = Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    }
    databases.push({ name, version, stores });
    database.close();
  }
  const all = { local: { ...localStorage }, session: { ...sessionStorage }, databases };
  return JSON.stringify(all, plain);
}"""
_WRITE = """async (text) => {
  const whole = (_, value) => value?.$bytes === undefined
    ? value
    : Uint8Array.from(atob(value.$bytes), (each) => each.charCodeAt(0)).buffer;
  const { local, session, databases } = JSON.parse(text, whole);
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
  for (const { name, version, stores } of databases) {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [store, values] of Object.entries(stores)) {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of Object.entries(values)) made.put(value, key);
      }
    };
    await new Promise((resolve) => { opening.onsuccess = resolve; });
    opening.result.close();
  }
}"""


def storage_of(page):
    return json.loads(page.evaluate(_READ))


def recording():
    return json.loads(RECORDING.read_text("utf-8"))


def restore(page, storage):
    """The storage is filled on a page without scripts, so nothing reads it half-written."""
    page.goto("./health")
    page.evaluate(_WRITE, json.dumps(storage))
