// The Club page: files in, downloads out, and the parts that the other modules work.

import { download } from "../ask.js";
import { all, hit } from "../dom.js";
import { formOf } from "../kit/answers.js";
import { mountKeeper } from "../kit/backups.js";
import { asUploads, mountIntake } from "../kit/intake.js";
import { notify } from "../kit/notice.js";
import { converse, step } from "../kit/steps.js";
import { say } from "../kit/words.js";
import { working } from "../kit/working.js";
import { keeper } from "./club.js";
import { mountEvening } from "./evening.js";
import { mountViews } from "./views.js";

/**
 * Each file has its own review. A cancelled one stops the rest.
 * @param {File[]} files
 * @param {AbortSignal} signal
 */
async function takeIn(files, signal) {
  for (const file of files) {
    const start = await file.slice(0, 100).text();
    if (start.includes(`"${keeper.kind.format}"`)) return notify(say("club-is-backup", { name: file.name }));
    const { fields, text } = asUploads([file]);
    if (!(await step(keeper, signal, [["step", "file"], ...fields], { text }))) return;
  }
  return true;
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
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal }) {
  const draw = mountViews(main, signal);
  mountEvening(signal);
  mountIntake(signal, (files) => takeIn(files, signal));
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
  await mountKeeper(main, signal, keeper, async (mine, loaded) => {
    const answer = await converse(() => mine, signal, [
      ["step", "backup"],
      ["loaded", new Blob([loaded])],
    ]);
    return answer?.document ?? null;
  });
  draw();
}
