// Keeps the headline in view without letting it fill a phone's screen or shake the form under it.
import { all } from "../dom.js";

const TALLEST_IN_VIEW = 200; // pixels; of a taller panel only the figures stay in view

/** @param {import("./desk.js").Desk} desk */
export function steadyPanel(desk) {
  const [panel] = all(document, ".panel");
  const { style } = /** @type {HTMLElement} */ (panel.parentElement);
  let layout = "";

  function measure() {
    const now = `${desk.view} ${innerWidth}`;
    if (layout !== now) panel.style.minHeight = "";
    layout = now;
    const height = panel.offsetHeight;
    panel.style.minHeight = `${height}px`;
    const tucked = height > TALLEST_IN_VIEW ? (all(panel, "dl")[0]?.offsetTop ?? 0) : 0;
    style.setProperty("--panel", `${height}px`);
    style.setProperty("--tucked", `${tucked}px`);
  }

  document.addEventListener("answered", measure, { signal: desk.signal });
  addEventListener("resize", measure, { signal: desk.signal });
  measure();
}
