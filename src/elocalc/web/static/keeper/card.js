// Works the parts that templates/keeper.html draws: the warnings, the backup card and its questions.
import { save } from "../ask.js";
import { all, byId, hit, notify } from "../dom.js";
import { fingerprint } from "./keeper.js";
import { say, spelt, today } from "./words.js";

/** @typedef {import("./keeper.js").Keeper<any>} Keeper */

const UNDO_SHOWN = 15_000; // milliseconds; the page's own Undo button stays

/**
 * Say what was done, with a button that takes it back.
 * @param {Keeper} keeper
 * @param {import("./keeper.js").Change | null} change
 * @param {string} text
 */
export function offerUndo(keeper, change, text) {
  if (!change) return;
  const undo = () => {
    keeper.undo(change);
    notify(say("undone"));
  };
  notify(text, { [say("undo")]: undo });
  const shown = byId("notice")?.firstChild;
  setTimeout(() => shown?.isConnected && notify(), UNDO_SHOWN);
}

/**
 * @param {string} id A dialog of buttons.
 * @returns {Promise<string>} The value of the one that was pressed.
 */
export function choose(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}

/**
 * @param {string} text
 * @returns {string | undefined} The line where it stops being JSON, if this browser tells.
 */
function brokenLine(text) {
  const comma = text.search(/,\s*[\]}]/);
  try {
    JSON.parse(text);
  } catch (error) {
    const told = /\bline (\d+) column/.exec(String(error))?.[1];
    return told ?? (comma < 0 ? undefined : String(text.slice(0, comma).split("\n").length));
  }
}

/**
 * Opens the stored document, and works every `data-keeper` button in `main`.
 * @param {HTMLElement} main
 * @param {AbortSignal} signal Aborts when the page is left.
 * @param {Keeper} keeper
 * @param {(mine: string, loaded: string) => Promise<object | string>} merge Gives the joined
 *   content, or the reason why there is none. Both are JSON.
 */
export async function mountKeeper(main, signal, keeper, merge) {
  const picker = /** @type {HTMLInputElement} */ (byId("keeper-file"));
  const fileName = () => say("file-name", { day: today() });
  // Chrome will share a text file, and not a JSON one.
  const sharable = (text = "") => ({
    files: [new File([text], `${fileName()}.txt`, { type: "text/plain" })],
  });
  let persistence = /** @type {Promise<boolean | undefined> | undefined} */ (undefined);

  function warn() {
    const { flaw, refused, isBlank, canUndo, unsaved } = keeper;
    /** @type {Record<string, unknown>} */
    const holds = {
      damaged: flaw === "damaged",
      newer: flaw === "newer",
      refused: refused && !flaw,
      sound: !flaw,
      filled: !isBlank && !flaw,
      stranded: unsaved && flaw,
      share: !isBlank && navigator.canShare?.(sharable()),
      safari: navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches,
      undo: canUndo && !flaw,
    };
    for (const part of all(main, "[data-if]")) part.hidden = !holds[part.dataset.if ?? ""];
    const alarm = byId("keeper-refused");
    if (holds.refused && unsaved && !signal.aborted) alarm?.scrollIntoView({ block: "nearest" });
  }

  async function describe() {
    const [backup, loading] = await Promise.all([keeper.noted("backup"), keeper.noted("loading")]);
    const state = !backup ? "never" : backup.of === fingerprint(keeper.text) ? "current" : "behind";
    for (const line of all(main, "[data-backup]")) {
      line.textContent = say(`backup-${state}`, { day: spelt(backup?.day) });
      line.dataset.backup = state;
    }
    for (const button of all(main, "[data-keeper=unload]")) {
      button.hidden = !loading || Boolean(keeper.flaw) || keeper.text === loading.change.before;
      button.textContent = say("unload", { day: spelt(loading?.day) });
    }
    if (keeper.isBlank || keeper.refused) return;
    persistence ??= navigator.storage?.persist?.().catch(() => false);
    const promised = await persistence;
    for (const line of all(main, "[data-persistence]")) {
      line.textContent = say(promised ? "persistent" : "not-persistent");
    }
  }

  /** @param {string} text */
  async function backedUp(text) {
    await keeper.note("backup", { day: today(), of: fingerprint(text) });
    await describe();
  }

  /** @param {File} file */
  async function load(file) {
    const tell = (/** @type {string} */ sentence) => notify(say(sentence, { name: file.name }));
    if (file.size > Number(picker.dataset.most)) return tell("load-large");
    const text = await file.text().catch(() => "");
    const flaw = keeper.flawIn(text);
    const line = flaw === "damaged" && brokenLine(text);
    if (line) return notify(say("load-broken", { name: file.name, line }));
    if (flaw) return tell(`load-${flaw}`);
    const way = keeper.isBlank ? "restore" : await choose("keeper-load");
    if (!way) return;
    const from = keeper.text;
    if (way === "merge") tell("merging");
    const content =
      way === "merge" ? await merge(from, text).catch(() => say("merge-failed")) : JSON.parse(text);
    if (typeof content === "string") return notify(content);
    const change = keeper.adopt(content, from);
    if (!change) return tell("load-same");
    offerUndo(keeper, change, say(way === "merge" ? "merged" : "loaded", { name: file.name }));
    if (way === "restore") return backedUp(change.after);
    await keeper.sync(); // the document has the first claim on the space
    await keeper.note("loading", { day: today(), change });
    await describe();
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    save() {
      save(new Blob([keeper.text], { type: "application/json" }), fileName());
      return backedUp(keeper.text);
    },
    share() {
      const { text } = keeper;
      return navigator.share(sharable(text)).then(
        () => backedUp(text),
        (error) => error.name === "AbortError" || actions.save(),
      );
    },
    async rescue() {
      const raw = await keeper.raw();
      save(new Blob([typeof raw === "string" ? raw : JSON.stringify(raw)]), fileName());
    },
    load: () => picker.click(),
    async unload() {
      const loading = await keeper.noted("loading");
      await keeper.note("loading", undefined);
      if (loading) keeper.undo(loading.change);
      notify(say("undone"));
    },
    undo() {
      keeper.undo();
      notify(say("undone"));
    },
    retry: () => keeper.sync(),
    async erase() {
      if (!(await choose("keeper-erase"))) return;
      await keeper.erase();
      notify(say(keeper.refused ? "not-erased" : "erased"));
    },
  };

  main.addEventListener("click", (event) => actions[hit(event, "[data-keeper]")?.dataset.keeper ?? ""]?.());
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = ""; // so that the same file can be chosen again
    if (file) load(file);
  };
  keeper.addEventListener("change", warn, { signal });
  keeper.addEventListener("state", warn, { signal });
  keeper.addEventListener("state", describe, { signal });
  await keeper.sync();
}
