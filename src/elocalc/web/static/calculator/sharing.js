// "Keep it": the link, the file and the reports, all of what the form holds now.

import { download } from "../ask.js";
import { byId, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { go } from "../router.js";
import { toBody, toLink, toParams, toQuery } from "./hand.js";

/** @param {import("./desk.js").Desk} desk */
export function share(desk) {
  async function copy() {
    const link = new URL(`?${toLink(desk.hand)}`, location.href).href;
    // There is no clipboard on a page served over plain HTTP to another device.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    notify(copied ? "The link is copied." : "Copy the link from the address bar.");
  }

  /** @param {string} format */
  async function save(format) {
    const dated = new URLSearchParams(toLink(desk.hand)).get("date") ?? "";
    const extras = { date: format === "games" ? dated : "", export: format, part: "answer" };
    const body = toBody([...toParams(desk.hand), ...Object.entries(extras)]);
    try {
      const refusal = await download(`./${desk.path}`, { body });
      if (refusal)
        notify(refusal.getElementById("export-error")?.textContent ?? "There is no answer to report yet.");
    } catch {
      notify("The download needs a connection. What you typed is kept.");
    }
  }

  /** @param {MouseEvent} click */
  function press(click) {
    /** @type {HTMLButtonElement | null} */
    const button = hit(click, "button");
    if (button?.id === "copy") copy();
    else if (button?.id === "to-season") go("season", { state: { link: toQuery(toParams(desk.hand)) } });
    else if (button?.id === "print") print();
    else if (button) save(button.value);
  }
  byId("keep")?.addEventListener("click", press, { signal: desk.signal });
}
