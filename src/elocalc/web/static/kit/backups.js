// Works the parts that templates/kit/keeper.html draws: the warnings, the backup card and its questions.
import { save } from "../ask.js";
import { all, byId, hit } from "../dom.js";
import { choose } from "./dialog.js";
import { fingerprint } from "./keeper.js";
import { notify, notifyBriefly, offerUndo } from "./notice.js";
import { say, spelt, today } from "./words.js";

/** @typedef {import("./keeper.js").Keeper<any>} Keeper */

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
 * @param {(mine: string, loaded: string) => Promise<object | string | null>} merge Takes two documents
 *   as JSON. It gives the joined content, the reason why there is none, or null if it was cancelled.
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
    await takeIn(text, file.name);
  }

  /**
   * @param {string} text A sound document.
   * @param {string} [name] Its file's. With none, it is what the user had before the last loading.
   */
  async function takeIn(text, name = "") {
    const way = keeper.isBlank ? "restore" : await choose(name ? "keeper-load" : "keeper-unload");
    if (!way) return;
    const from = keeper.text;
    if (way === "merge") notify(say(name ? "merging" : "unloading", { name }));
    const content =
      way === "merge" ? await merge(from, text).catch(() => say("merge-failed")) : JSON.parse(text);
    if (content === null || typeof content === "string") return notify(content ?? "");
    const change = keeper.adopt(content, from);
    if (!change) return notify(say(name ? "load-same" : "unload-same", { name }));
    const done = way === "merge" ? "merged" : "loaded";
    offerUndo(keeper, change, say(name ? done : "unloaded", { name }));
    if (way === "restore") return backedUp(change.after);
    await keeper.sync(); // the document has the first claim on the space
    await keeper.note("loading", { day: today(), change, way });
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
        // Sharing may count as done before the user has chosen where to.
        async () => (await choose("keeper-shared")) && backedUp(text),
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
      if (!loading) return;
      const { before, after } = loading.change;
      // What was replaced may be the same people under other uids, which only a merge can tell.
      if (loading.way !== "merge" && after !== keeper.text) {
        return takeIn(before);
      }
      await keeper.note("loading", undefined);
      keeper.undo({ before, after });
      notifyBriefly(say("undone"));
    },
    undo() {
      keeper.undo();
      notifyBriefly(say("undone"));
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
  await keeper.open();
}
