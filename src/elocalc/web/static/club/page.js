// The Club page: files in, downloads out, and the parts that the other modules work.

import { download } from "../ask.js";
import { all, byId, hit } from "../dom.js";
import { askForData, formOf } from "../kit/answers.js";
import { mountKeeper } from "../kit/backups.js";
import { notify } from "../kit/notice.js";
import { step } from "../kit/steps.js";
import { say } from "../kit/words.js";
import { working } from "../kit/working.js";
import { keeper } from "./club.js";
import { mountEvening } from "./evening.js";
import { mountViews } from "./views.js";

/**
 * @param {string} mine
 * @param {string} loaded
 */
async function merge(mine, loaded) {
  const answer = await askForData("club", formOf(mine, { step: "backup", loaded: new Blob([loaded]) }));
  return answer.document ?? answer.detail;
}

/**
 * Each file has its own review. A cancelled one stops the rest.
 * @param {File[]} files
 * @param {AbortSignal} signal
 */
async function takeIn(files, signal) {
  for (const chosen of files) {
    const { name } = chosen;
    // A copy, as the workbook may be saved again while its review is open.
    const bytes = await chosen.arrayBuffer().catch(() => null);
    if (!bytes) return notify(say("unreadable", { name }));
    const start = new TextDecoder().decode(bytes.slice(0, 100));
    if (start.includes(`"${keeper.kind.format}"`)) return notify(say("club-is-backup", { name }));
    /** @type {import("../kit/steps.js").Fields} */
    const fields = [
      ["step", "file"],
      ["file", new File([bytes], name)],
    ];
    if ((await step(keeper, signal, fields, { text: say("reading", { name }) })) === null) return;
  }
}

/**
 * @param {string} kind
 * @param {AbortSignal} left
 */
async function hand(kind, left) {
  notify();
  const body = formOf(keeper.text, { download: kind });
  const refusal = await working(say("working"), left, async (signal) => {
    const page = await download("club", { body, signal });
    return page ? (page.querySelector(".intro p")?.textContent ?? null) : "";
  });
  if (refusal !== undefined) notify(refusal ?? say("unanswered"));
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
function acceptFiles(main, signal) {
  const picker = /** @type {HTMLInputElement} */ (byId("club-file"));
  byId("club-choose")?.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    takeIn([...(picker.files ?? [])], signal);
    picker.value = ""; // so that the same file can be chosen again
  };
  /** @param {DragEvent} event */
  const drag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const free = !keeper.flaw && !main.querySelector("dialog[open]");
    main.classList.toggle("dragging", free && event.type === "dragover");
    if (free && event.type === "drop") takeIn([...event.dataTransfer.files], signal);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, drag, { signal });
  }
}

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal }) {
  const draw = mountViews(main, signal);
  mountEvening(signal);
  acceptFiles(main, signal);
  main.addEventListener("click", (event) => {
    const { step: name, uid = "", download: kind } = hit(event, "button")?.dataset ?? {};
    if (name) step(keeper, signal, Object.entries({ step: name, uid }));
    if (kind) hand(kind, signal);
  });
  main.addEventListener("change", (event) => {
    /** @type {HTMLSelectElement | null} */
    const system = hit(event, "#step [name=system]");
    for (const part of system ? all(main, "[data-system]") : [])
      part.hidden = part.dataset.system !== system?.value;
  });
  await mountKeeper(main, signal, keeper, merge);
  draw();
}
