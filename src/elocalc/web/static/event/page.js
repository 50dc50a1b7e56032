// The Event page: files in, the field or one player on show, and corrections in a row.
import { all, byId, hit } from "../dom.js";
import { mountKeeper } from "../kit/backups.js";
import { asUploads, mountIntake } from "../kit/intake.js";
import { notify, offerUndo } from "../kit/notice.js";
import { converse, showFault, step } from "../kit/steps.js";
import { say } from "../kit/words.js";
import { keeper } from "./document.js";
import { CONTROLS, EventForm, TYPING, typedIn } from "./form.js";
import { search, sortBy } from "./table.js";

/** @typedef {import("./form.js").Control} Control */

const TURNS = ["player", "sheets", "team"]; // a button that sets one of these turns to another view

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal }) {
  if (byId("carried")) {
    // It was posted before the script arrived, and the page itself carries the document.
    document.documentElement.classList.remove("scripted");
    signal.addEventListener("abort", () => document.documentElement.classList.add("scripted"));
    return;
  }
  const form = new EventForm(main, signal);
  form.element.addEventListener("submit", (event) => event.preventDefault());
  await mountKeeper(main, signal, keeper, async (mine, loaded) => {
    const fields = Object.entries({ step: "backup", loaded: new Blob([loaded]) });
    return (await converse(() => mine, signal, fields))?.document ?? null;
  });
  if (keeper.content.released) await step(keeper, signal, [["step", "released"]]);
  if (signal.aborted) return;

  const early = typedEarly(form.element);
  form.view = history.state?.view ?? {};
  if (!form.event && Object.keys(early).length) form.set(early);
  else form.refresh();
  keeper.addEventListener("change", () => form.refresh(), { signal });
  followTyping(form);
  followButtons(form, signal);
  followTable(form);
  followHistory(form, signal);
  takeFiles(form, signal);
  main.dataset.started = "";
}

/**
 * On a slow line, the typing can start before this script has arrived.
 * @param {HTMLFormElement} element
 */
function typedEarly(element) {
  const isChanged = (/** @type {Control} */ control) =>
    control instanceof HTMLSelectElement
      ? control.value !== (control.querySelector("[selected]")?.getAttribute("value") ?? "")
      : control.checked !== control.defaultChecked || control.value !== control.defaultValue;
  const controls = /** @type {Control[]} */ (all(element, CONTROLS));
  return Object.fromEntries(controls.filter(isChanged).map((control) => [control.name, typedIn(control)]));
}

/**
 * @param {EventForm} form
 * @param {AbortSignal} signal
 */
function takeFiles(form, signal) {
  /** @param {File[]} files */
  async function bring(files) {
    const { fields, text } = asUploads(files);
    showFault(form.element);
    const given = [...Object.entries({ ...form.presets, step: "file" }), ...fields];
    const answer = await step(keeper, signal, given, { text, form: form.element });
    if (!answer) return false;
    const { player = "" } = form.presets;
    form.presets = {};
    const { shown } = answer.document;
    form.set(shown === form.view.event && !player ? {} : { event: shown, player });
    return true;
  }

  /** @param {File[]} files */
  function giveTable(files) {
    const { fields, text } = asUploads(files, "players");
    const given = [...Object.entries({ step: "table", of: form.view.event }), ...fields];
    return step(keeper, signal, given, { text, form: form.element });
  }

  /** @param {string} text */
  async function lookUp(text, isRefresh = false) {
    const script = await import("../lookup/dialog.js");
    const tapped = isRefresh ? { site: script.LICHESS } : undefined;
    const { file } = await script.lookUp(
      signal,
      { kind: "event", text, ...(isRefresh && { again: "yes" }) },
      tapped,
    );
    return file && bring([file]);
  }

  form.element.addEventListener("click", (event) => {
    const { lookUp: kind, address = "" } = hit(event, "[data-look-up]")?.dataset ?? {};
    if (kind) lookUp(address, Boolean(address)).catch(() => notify(say("script-lost")));
  });
  mountIntake(signal, bring, { lookUp });
  mountIntake(signal, giveTable, { name: "players", drop: false });
}

/** @param {EventForm} form */
function followTyping(form) {
  form.element.addEventListener("input", (event) => {
    /** @type {Control | null} */
    const control = hit(event, `:is(${CONTROLS}):not(#find)`);
    const delay = control?.matches("[type=text], [type=date]") ? TYPING : 0;
    if (control) form.set({ [control.name]: typedIn(control) }, { delay });
  });
}

/**
 * A button's `action` is a step, or `clear:` and a player's prefix, or `set:` and a query.
 * `answer:` is a `set:` that can be undone, and `print:` one whose page is then printed.
 * @param {EventForm} form
 * @param {AbortSignal} signal
 */
function followButtons(form, signal) {
  form.element.addEventListener("submit", (event) => {
    const { name, value = "" } = /** @type {HTMLButtonElement | null} */ (event.submitter) ?? {};
    const [, verb, detail] = /^([^:]*):?(.*)$/s.exec(value) ?? [];
    const changes = Object.fromEntries(new URLSearchParams(detail));
    if (name === "export") form.download(value);
    else if (verb === "answer") offerUndo(keeper, form.set(changes, { undoable: true }), say("answered"));
    else if (verb === "set" || verb === "print") {
      if (TURNS.some((each) => each in changes)) form.dispatchEvent(new Event("turning"));
      if (verb === "print")
        form.addEventListener("drawn", () => byId("print-sheets")?.click(), { once: true });
      form.set(changes);
    } else if (verb === "clear") {
      const names = Object.keys(form.fields).filter((each) => each.startsWith(detail));
      const emptied = Object.fromEntries(names.map((each) => [each, ""]));
      offerUndo(keeper, form.set(emptied, { undoable: true }), say("cleared"));
    } else if (verb) step(keeper, signal, Object.entries({ step: verb, of: form.view.event }));
    else if (form.main.dataset.waiting) form.ask();
  });
  form.element.addEventListener("click", (event) => hit(event, "#next-round") && byId("file")?.click());
}

/**
 * The field, each team, each player and the norm sheets are entries of the history.
 * @param {EventForm} form
 * @param {AbortSignal} signal
 */
function followHistory(form, signal) {
  /** @type {(() => void) | undefined} */
  let onceDrawn = () => scrollTo(0, history.state?.scroll ?? scrollY);
  form.addEventListener("drawn", () => {
    onceDrawn?.();
    onceDrawn = undefined;
  });
  form.addEventListener("turning", () => {
    if (!form.main.dataset.waiting || !onceDrawn) {
      history.replaceState({ ...history.state, scroll: scrollY }, "");
      history.pushState({}, "");
    }
    onceDrawn = () => {
      form.main.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
  });
  const returned = () => {
    if (!location.pathname.endsWith("/event") || !history.state?.view) return;
    const { scroll = 0, view } = history.state;
    onceDrawn = () => scrollTo(0, scroll);
    form.view = view;
    form.refresh();
  };
  addEventListener("returning", returned, { signal });
}

/** @param {EventForm} form */
function followTable(form) {
  const { element } = form;
  element.addEventListener("input", (event) => {
    /** @type {HTMLInputElement | null} */
    const box = hit(event, "#find");
    if (!box) return;
    form.drawn({ find: box.value });
    openEditor(form, null);
    search(box);
  });
  element.addEventListener("click", (event) => {
    const button = hit(event, "[data-sortable] :is(th button, .edit button, .editor .primary)");
    if (!button) return;
    event.preventDefault();
    const heading = button.closest("th");
    if (heading) form.drawn({ sort: sortBy(heading) });
    else openEditor(form, button.ariaExpanded === "false" ? button : null);
  });
  element.addEventListener("keydown", (event) => {
    if (!hit(event, ".editor input") || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    openEditor(form, null);
  });
}

/**
 * Done here, not by an answer: a phone raises its keyboard only in direct reply to a tap.
 * @param {EventForm} form
 * @param {HTMLElement | null} button That of a player's row. None closes what is open.
 */
function openEditor(form, button) {
  for (const open of all(form.element, ".edit [aria-expanded=true]")) {
    const player = open.closest("tbody");
    open.ariaExpanded = "false";
    if (player?.contains(document.activeElement)) open.focus();
    player?.querySelector(".editor")?.remove();
  }
  const prefix = button?.dataset.prefix ?? "";
  if (button) {
    const player = /** @type {HTMLElement} */ (button.closest("tbody"));
    button.ariaExpanded = "true";
    // The prefix is percent-encoded throughout, so it is safe in markup.
    player.insertAdjacentHTML("beforeend", byId("editor")?.innerHTML.replaceAll("§", prefix) ?? "");
    player.querySelector("legend")?.replaceChildren(button.ariaLabel ?? "");
    form.fill();
    player.querySelector("input")?.focus();
  }
  if (prefix !== (form.view.editing ?? "")) form.drawn({ editing: prefix });
}
