// "Fill the games from a file". A file is sent only from here, so a bad one stops nothing else.
import { askForPage } from "../ask.js";
import { all, byId, hit } from "../dom.js";
import { Kept } from "../store.js";
import { fromLink, newHand, toBody, toParams } from "./hand.js";
import { typedIn } from "./keeping.js";
import { playerOf, players } from "./player.js";

const unread = new Kept("unread", () => /** @type {Record<string, string>} */ ({}), { tab: true });
const MOST_KEPT = 200_000; // characters of a paste

/** @param {import("./desk.js").Desk} desk */
export function readFiles(desk) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("group-file"));
  const [picker, ...options] = /** @type {HTMLInputElement[]} */ (
    all(fold, "input:not([type=hidden]), textarea, select")
  );
  const button = /** @type {HTMLElement} */ (byId("load"));
  let reading = new AbortController();

  /** @param {Document | null} page */
  function showFaults(page) {
    for (const control of [picker, ...options]) {
      const fault = page?.getElementById(`${control.id}-error`)?.textContent ?? "";
      const message = byId(`${control.id}-error`);
      if (message) Object.assign(message, { textContent: fault, className: "error" });
      if (fault) control.closest("details")?.setAttribute("open", "");
    }
  }

  function keepTyping() {
    const typed = options.filter(({ value }) => value && value.length < MOST_KEPT);
    unread.write(Object.fromEntries(typed.map(({ id, value }) => [id, value])));
  }

  /** @param {AbortSignal} signal */
  async function send(signal) {
    const { hand } = desk;
    const sent = JSON.stringify(toParams(hand));
    const typed = typedIn(hand).map((name) => ["typed", name]);
    const chosen = options.map(({ name, value }) => [name, value]);
    const asked = Object.entries({ part: "games", action: "load" });
    const body = toBody([...toParams(hand), ...typed, ...chosen, ...asked]);
    for (const file of picker.files ?? []) body.append("file", file);
    const onFailure = () => button.replaceChildren("Waiting for a connection…");
    const page = await askForPage(`./${desk.path}`, { body, signal, onFailure });
    // What was typed meanwhile must be in the games that come back.
    return sent === JSON.stringify(toParams(desk.hand)) ? page : null;
  }

  async function read() {
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    showFaults(null);
    button.textContent = "Reading…";
    let page = null;
    while (!page && !signal.aborted) page = await send(signal).catch(() => null);
    if (!page || signal.aborted) return;
    button.textContent = "Read the games";
    const loaded = page.getElementById("loaded");
    if (loaded) return take(loaded);
    showFaults(page);
    byId("file-error")?.append(page.querySelector(".intro p")?.textContent ?? ""); // a page of failure
  }

  /** @param {HTMLElement} loaded */
  function take(loaded) {
    const before = structuredClone(desk.hand);
    const games = fromLink(loaded.dataset.query ?? "");
    for (const control of [picker, ...options]) control.value = "";
    keepTyping();
    fold.open = false;
    all(fold, "summary")[0].focus();
    if ("restored" in loaded.dataset) {
      desk.open({ ...newHand(games), player: playerOf(games) ?? "" });
      desk.change(() => {});
      return desk.offerUndo("The saved calculation is open.", () => desk.open(before));
    }
    const notes = all(loaded, "li").map((note) => note.textContent ?? "");
    const listedK = games.fields.k === before.fields.k ? before.listedK : games.fields.k;
    const { fields, events, player } = before;
    // Typing over another player's rating must not change the remembered one's.
    const differs = (/** @type {string} */ name) => games.fields[name] !== fields[name];
    const another = differs("applicant") && differs("rating") && players().length;
    desk.replace({ ...games, notes, listedK, player: another ? "" : player });
    desk.offerUndo(notes[0], () => desk.replace({ fields, events, player, notes: before.notes }));
  }

  for (const control of options) control.value ||= unread.read()[control.id] ?? "";
  fold.open ||= options.some(({ value }) => value);
  const { signal } = desk;
  signal.addEventListener("abort", () => reading.abort());
  fold.addEventListener("toggle", () => fold.open || showFaults(null), { signal });
  picker.addEventListener("change", () => picker.files?.length && read(), { signal });
  fold.addEventListener(
    "input",
    ({ target }) => {
      // One source at a time: the later replaces the earlier.
      if (target === picker) /** @type {HTMLTextAreaElement} */ (byId("paste")).value = "";
      else if (target === byId("paste")) picker.value = "";
      keepTyping();
    },
    { signal },
  );
  fold.addEventListener(
    "keydown",
    (key) => {
      if (key.key !== "Enter" || !hit(key, "input[type=text]")) return;
      key.preventDefault();
      read();
    },
    { signal },
  );
  button.addEventListener("click", read, { signal });
  if (picker.files?.length) read();
}
