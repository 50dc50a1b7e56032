// Opens the table of the K in the address, which the static site's page was drawn without.
import { all } from "./dom.js";

/** @param {HTMLElement} main */
export function mount(main) {
  const k = new URLSearchParams(location.search).get("k");
  all(main, "[data-k]")
    .find(({ dataset }) => dataset.k === k)
    ?.setAttribute("open", "");
}
