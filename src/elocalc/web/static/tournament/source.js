// The source's card: choosing, pasting and removing files, and going back when one cannot be read.

import { all, byId, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { Kept } from "../store.js";
import { emptyContents } from "./hand.js";

/** @typedef {import("./hand.js").Contents} Contents */
/** @typedef {import("./held-form.js").HeldForm} HeldForm */

const UNREADABLE = "The browser could not open or keep that file. Choose it again.";

/**
 * Start a page's form, with its source.
 * @param {HeldForm} form
 * @param {(name: string, removing: boolean) => boolean} survives Whether a field outlasts its source.
 */
export function startWithSource(form, survives = () => false) {
  const { hand, element, signal } = form;
  if (element.querySelector("[name=kept]")) {
    // It was posted before the script arrived, and the page itself carries the file.
    document.documentElement.classList.remove("scripted");
    signal.addEventListener("abort", () => document.documentElement.classList.add("scripted"));
    return;
  }
  const paste = /** @type {HTMLTextAreaElement} */ (byId("paste"));
  const draft = new Kept(`${form.path}.paste`, () => "", { tab: true });
  const pastedName = byId("read")?.dataset.name ?? "";
  let refusal = { field: "file", text: "" };

  /**
   * Other files with their settings, beside what is typed that belongs to no source.
   * @param {Contents} contents
   */
  function withTyping(contents, removing = false) {
    const settings = Object.entries(contents.fields).filter(([name]) => !survives(name, removing));
    const typed = Object.entries(form.fields).filter(([name]) => survives(name, removing));
    return { ...contents, fields: Object.fromEntries([...settings, ...typed]) };
  }

  /**
   * @param {string} field
   * @param {File[]} chosen None removes what the field has.
   */
  function take(field, chosen) {
    const old = { ...hand.contents, fields: form.fields };
    const replaces = field === "file" && "file" in old.names;
    const rest = replaces ? emptyContents() : old;
    if (chosen.reduce((sum, { size }) => sum + size, 0) > Number(element.dataset.most)) {
      return refuse(field, element.dataset.tooLarge ?? "");
    }
    const { [field]: _, ...names } = rest.names;
    if (chosen.length) names[field] = chosen.map(({ name }) => name).join(", ");
    // A copy, since a browser refuses a file that has changed on the disk.
    const read = chosen.map(async (file) => ({ field, name: file.name, bytes: await file.arrayBuffer() }));
    const uploads = Promise.all([rest.uploads, Promise.all(read)]).then(
      ([held = [], added]) => [...held.filter((each) => each.field !== field), ...added],
      () => undefined,
    );
    hand.set({}); // so that there is something to go back to
    const before = field === "file" && chosen.length ? hand.id : old.before;
    refusal = { field, text: "" };
    form.replace(withTyping({ fields: rest.fields, names, uploads, before }, !chosen.length), {
      forget: !chosen.length,
    });
    if (replaces || !chosen.length) {
      const settings = Object.entries(old.fields).some(
        ([name, value]) => value && !survives(name, !chosen.length),
      );
      const done = `${old.names[field]} is ${chosen.length ? "replaced" : "removed"}`;
      const said = `${done}${replaces && settings ? ", and what was set for it is cleared" : ""}.`;
      form.offerUndo(said, () => form.replace(withTyping(old, !chosen.length)));
      // Once work on the new source has begun, going back would lose that in turn.
      const offer = byId("notice")?.firstChild;
      form.addEventListener("changed", () => offer?.isConnected && notify(), { once: true });
    } else notify();
    checkFiles();
  }

  /**
   * @param {string} field
   * @param {string} text
   */
  function refuse(field, text) {
    refusal = { field, text };
    showCard();
  }

  /** @param {string} why */
  function goBack(why) {
    const earlier = hand.kept(hand.contents.before ?? "");
    notify();
    form.replace(earlier ? withTyping(earlier) : { ...emptyContents(), fields: form.fields }, {
      forget: true,
    });
    refuse("file", why);
  }

  async function checkFiles() {
    const { id, contents } = hand;
    if (!(await contents.uploads) && id === hand.id && !signal.aborted) goBack(UNREADABLE);
  }

  function showCard() {
    for (const field of ["file", "players"]) {
      const name = hand.contents.names[field] ?? "";
      byId(`${field}-name`)?.replaceChildren(name);
      byId(`${field}-held`)?.toggleAttribute("hidden", !name);
    }
    if (refusal.text) byId(`${refusal.field}-error`)?.replaceChildren(refusal.text);
  }

  function readText() {
    if (paste.value.trim()) take("file", [new File([paste.value], pastedName)]);
  }

  /** @param {HTMLInputElement} picker */
  function readPicker(picker) {
    const chosen = [...(picker.files ?? [])];
    picker.value = "";
    if (chosen.length) take(picker.name, chosen);
  }

  form.addEventListener("changed", showCard);
  form.addEventListener("drawn", showCard);
  form.addEventListener("answer", (event) => {
    const fresh = /** @type {CustomEvent<Document>} */ (event).detail;
    if (!hand.contents.before) return;
    // A page with no form says that the work was stopped.
    if (!fresh.querySelector("#form:not([data-refused])")) {
      event.preventDefault();
      return goBack(
        (fresh.getElementById("file-error") ?? fresh.querySelector(".intro p"))?.textContent ?? "",
      );
    }
    hand.contents.before = undefined;
    hand.set({});
    // Text that is read leaves its box. Text with a fault stays there to be mended.
    if (hand.contents.names.file === pastedName && fresh.querySelector("#file[aria-invalid]")) return;
    hand.contents.uploads.then((uploads = []) => {
      if (
        !uploads.some(
          ({ bytes, name }) => name === pastedName && new TextDecoder().decode(bytes) === paste.value,
        )
      )
        return;
      paste.value = "";
      draft.erase();
      byId("group-paste")?.removeAttribute("open");
    });
  });
  element.addEventListener("change", (event) => {
    /** @type {HTMLInputElement | null} */
    const picker = hit(event, "[type=file]");
    if (picker) readPicker(picker);
  });
  element.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const remove = hit(event, ".held button");
    if (!remove && !hit(event, "#read")) return;
    event.preventDefault();
    if (!remove) return readText();
    const field = remove.value.replace("remove:", "");
    take(field, []);
    byId(field)?.focus();
  });
  paste.addEventListener("input", () => draft.write(paste.value));
  paste.addEventListener("paste", () => paste.value || setTimeout(readText));

  paste.value ||= draft.read();
  if (paste.value) byId("group-paste")?.setAttribute("open", "");
  form.start();
  checkFiles();
  for (const picker of /** @type {HTMLInputElement[]} */ (all(element, "[type=file]"))) readPicker(picker);
}
