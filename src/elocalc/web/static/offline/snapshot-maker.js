// A worker that makes the snapshot and ends. It takes no message, so it knows nothing of the user's.
import { described, load, Unreachable, worded } from "./runtime.js";
import * as snapshots from "./snapshot.js";

const ROOM = 200e6; // bytes to leave free: the user's work and the next update come first
const MADE_UP_TIME = Date.UTC(2025, 5, 15);

async function isStorageShort() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return quota - usage < ROOM;
}

/**
 * Keeps the real day and time zone out of the snapshot. After a restore Python reads the real
 * clock, and code that wrongly remembered "today" would fail the tests at once.
 */
function hideClock() {
  Date.now = () => MADE_UP_TIME;
  Date.prototype.getTimezoneOffset = () => 0;
}

async function make() {
  hideClock();
  const built = await described();
  const { pyodide, parts } = await load(built, { forSnapshot: true });
  // Only text goes in, and no further part: a JavaScript object or a compiled wheel would be lost.
  for (const head of built.rehearsal) parts.answer(worded(built, head)).destroy();
  return pyodide.makeMemorySnapshot();
}

async function keep() {
  const [isShort, isSettled] = await Promise.all([isStorageShort(), snapshots.entry()]);
  if (isSettled && !isShort) return;
  await snapshots.discard();
  if (isShort) return;
  try {
    await snapshots.write(await make());
  } catch (error) {
    if (!(error instanceof Unreachable)) await snapshots.doWithout();
    throw error;
  }
}

// Of several tabs, one makes it.
navigator.locks
  .request("elocalc-snapshot", keep)
  .catch(console.warn)
  .finally(() => self.close());
