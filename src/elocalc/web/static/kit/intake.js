// Works `picker` of templates/kit/intake.html: files are chosen, dropped or pasted.
import { all, byId, hit } from "../dom.js";
import { topDialog } from "./dialog.js";
import { Memo } from "./storage.js";
import { say } from "./words.js";

const PASTED = "Pasted text"; // as is: the name in readers/source.py
// An account or a broadcast, which a look-up can fetch.
const FETCHABLE = /^\S*(lichess\.org\/(@|broadcast)|chess\.com\/(\w\w\/)?member)\/\S+$/i;

/**
 * @param {AbortSignal} signal Aborts when the page is left.
 * @param {(files: File[]) => Promise<unknown>} take Resolves to something true once they are taken
 *   in. Until then a paste stays in its box, to be mended.
 * @param {{name?: string, drop?: boolean, lookUp?: (address: string) => Promise<unknown>}} [options]
 *   The picker's name; whether it gets the files that are dropped anywhere on the page; and what
 *   takes a pasted address in place of `take`.
 */
export function mountIntake(signal, take, { name = "file", drop = true, lookUp } = {}) {
  const main = /** @type {HTMLElement} */ (byId("main"));
  // An update may draw these anew, so they are looked up each time.
  const picker = () => /** @type {HTMLInputElement | null} */ (byId(name));
  const box = () => /** @type {HTMLTextAreaElement[]} */ (all(main, `#${name}-intake textarea`))[0];
  const draft = new Memo(`${main.dataset.path}.paste`, { tab: true });
  const tell = (text = "") => byId(`${name}-error`)?.replaceChildren(text);

  /** @param {File[]} files */
  async function give(files) {
    tell();
    const most = Number(picker()?.dataset.most);
    if (files.reduce((sum, { size }) => sum + size, 0) > most) {
      return tell(say("too-large", { size: most / 2 ** 20 }));
    }
    const copies = [];
    // A browser refuses a file that is saved again while its review is open.
    for (const file of files) {
      const bytes = await file.arrayBuffer().catch(() => null);
      if (!bytes) return tell(say("unreadable", { name: file.name }));
      copies.push(new File([bytes], file.name));
    }
    return take(copies);
  }

  function readPicker() {
    const control = picker();
    const files = [...(control?.files ?? [])];
    if (!control || !files.length) return;
    control.value = ""; // so that the same file can be chosen again
    give(files);
  }

  async function readPaste() {
    const text = box().value;
    if (!text.trim()) return;
    const isFetchable = FETCHABLE.test(text.trim()) && main.querySelector("[data-look-up]");
    const taken = isFetchable && lookUp ? lookUp(text.trim()) : give([new File([text], PASTED)]);
    if (!(await taken) || box()?.value !== text) return;
    box().value = "";
    box().closest("details")?.removeAttribute("open");
    draft.erase();
  }

  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const dialog = topDialog();
    const free = !dialog || dialog.contains(picker());
    const other = hit(event, `.intake:not(#${name}-intake)`);
    const mine = free && (hit(event, `#${name}-intake`) || (drop && !other));
    byId(`${name}-intake`)?.classList.toggle("dragging", Boolean(mine) && event.type === "dragover");
    if (mine && event.type === "drop") give([...event.dataTransfer.files]);
  }

  /**
   * @param {string} type
   * @param {string} selector
   * @param {(event: Event) => unknown} listener
   */
  const on = (type, selector, listener) =>
    main.addEventListener(type, (event) => hit(event, `#${name}-intake ${selector}`) && listener(event), {
      signal,
    });
  on("change", "[type=file]", readPicker);
  on("input", "textarea", () => draft.write(box().value));
  on("paste", "textarea", () => box().value || setTimeout(readPaste));
  on("click", "#read", (event) => {
    event.preventDefault();
    readPaste();
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, drag, { signal });
  }

  // On a slow line, the user may have begun before this script arrived.
  if (box()) box().value ||= draft.read() ?? "";
  if (box()?.value) box().closest("details")?.setAttribute("open", "");
  readPicker();
}

/**
 * Files as the fields of a step, and what to say while they are read.
 * @param {File[]} files
 * @returns {{fields: [string, File][], text: string}}
 */
export const asUploads = (files, name = "file") => ({
  fields: files.map((file) => [name, file]),
  text: say("reading", { name: files.map((file) => file.name).join(", ") }),
});
