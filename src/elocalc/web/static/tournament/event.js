// The Event page: the field or one player, each an entry of the history, and corrections in a row.
import { all, byId, hit } from "../dom.js";
import { HeldForm } from "./held-form.js";
import { startWithSource } from "./source.js";
import { search, sortBy } from "./table.js";

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export function mount(main, { signal }) {
  const passing = ["player", "editing", "find"];
  const form = new HeldForm(main, signal, ["event", "sort", ...passing], passing);
  /** @type {(() => void) | undefined} */
  let onceDrawn = () => scrollTo(0, history.state?.scroll ?? scrollY);

  form.addEventListener("drawn", () => {
    onceDrawn?.();
    onceDrawn = undefined;
  });
  form.addEventListener("set", (event) => {
    const changes = /** @type {CustomEvent<Record<string, string>>} */ (event).detail;
    if (!("player" in changes)) return;
    if (!main.dataset.waiting || !onceDrawn) {
      history.replaceState({ ...history.state, scroll: scrollY }, "");
      history.pushState({}, "");
    }
    onceDrawn = () => {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
  });
  const returned = () => {
    if (!location.pathname.endsWith(`/${form.path}`) || !history.state?.view) return;
    form.hand.open(history.state.held);
    const { scroll = 0 } = history.state;
    onceDrawn = () => scrollTo(0, scroll);
    form.resume();
  };
  addEventListener("popstate", returned, { signal });

  main.addEventListener("input", (event) => {
    /** @type {HTMLInputElement | null} */
    const box = hit(event, "#find");
    if (!box) return;
    openEditor(form, null);
    search(box);
    form.set({ find: box.value }, "drawn");
  });
  main.addEventListener("click", (event) => {
    const button = hit(event, "[data-sortable] :is(th button, .edit button, .editor .primary)");
    if (!button) return;
    event.preventDefault();
    const heading = button.closest("th");
    if (heading) form.set({ sort: sortBy(heading) }, "drawn");
    else openEditor(form, button.ariaExpanded === "false" ? button : null);
  });
  main.addEventListener("keydown", (event) => {
    if (!hit(event, ".editor input") || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    openEditor(form, null);
  });
  startWithSource(form);
}

/**
 * Done here, not by an answer: a phone raises its keyboard only in direct reply to a tap.
 * @param {HeldForm} form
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
    form.fill(Object.keys(form.fields).filter((name) => name.startsWith(prefix)));
    player.querySelector("input")?.focus();
  }
  if (prefix !== form.view.editing) form.set({ editing: prefix }, "drawn");
}
