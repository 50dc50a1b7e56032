// The compact calculator: its headline follows the form, which grows by a row as the last is used.
import { root } from "./ask.js";
import { typeResult } from "./calculator/result-keys.js";
import { all, byId } from "./dom.js";
import { follow } from "./kit/follow.js";
import { update } from "./kit/updater.js";

/** @param {HTMLFormElement} form */
function keepARowFree(form) {
  const rows = all(form, ".row");
  const last = rows[rows.length - 1];
  if (!last.querySelector("input")?.value) return;
  const row = /** @type {HTMLElement} */ (last.cloneNode(true));
  const numbered = (/** @type {string} */ text) => text.replace(/\d+$/, String(rows.length + 1));
  for (const each of all(row, "b")) each.textContent = numbered(each.textContent);
  for (const each of all(row, "[aria-label]")) each.ariaLabel = numbered(each.ariaLabel ?? "");
  for (const input of row.querySelectorAll("input")) {
    input.name = numbered(input.name);
    if (input.type === "radio") input.checked = input.value === "?";
    else input.value = "";
  }
  last.after(row);
}

/**
 * @param {HTMLElement} main
 * @param {import("./router.js").Visit} visit
 */
export function mount(main, { signal }) {
  const form = /** @type {HTMLFormElement} */ (byId("form"));
  const query = () =>
    new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const refresh = follow(main, signal, () => ({ address: `./embed?${query()}` }), update);
  function changed() {
    keepARowFree(form);
    byId("in-full")?.setAttribute("href", new URL(`?${query()}`, root).href);
    refresh(150);
  }
  form.addEventListener("input", changed, { signal });
  form.addEventListener("keydown", typeResult, { signal });
  form.addEventListener("submit", (event) => event.preventDefault(), { signal });

  // The static site's page was drawn before anyone knew its address, which may choose the system.
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (control) control.value = value;
    keepARowFree(form);
  }
  if (query().get("rating")) changed();

  if (window.top !== window) return;
  byId("snippet")?.removeAttribute("hidden");
  byId("line")?.append(
    `<iframe src="${root}embed" title="${byId("line")?.dataset.title}" width="360" height="500"></iframe>`,
  );
}
