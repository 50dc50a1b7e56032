// Brings events into a player's season: from a file, pasted text, or the link of another page.

import { all, byId, element } from "../dom.js";
import { askForData, formOf } from "../kit/answers.js";
import { offerUndo } from "../kit/notice.js";
import { say } from "../kit/words.js";
import { alone, append, choosePlayer, chosenPlayer, find, keeper } from "../players/document.js";
import { redraw } from "./events.js";
import { Sheet } from "./sheet.js";

/**
 * @typedef {object} Brought
 * @property {import("../players/document.js").Player} [player] With the events in.
 * @property {string} detail What saving would do, or why it cannot be done.
 * @property {string[]} [notes]
 * @property {string} [field] The control at fault.
 */

/**
 * The dialog shows what would be saved, and saves it when told to.
 * @param {string} [link] A calculator's query, in place of a file.
 * @returns {Promise<void>} Resolves once it is closed.
 */
export function bringIn(link) {
  const sheet = new Sheet("bring");
  const { form, dialog } = sheet;
  const [whose, confirm] = [sheet.control("whose"), /** @type {HTMLButtonElement} */ (byId("bring-save"))];
  whose.replaceChildren(
    ...keeper.content.players.map(({ uid, name }) =>
      element("option", { value: uid }, name || say("nameless")),
    ),
    element("option", { value: "" }, say("new-player")),
  );
  whose.value = chosenPlayer()?.uid ?? "";
  sheet.showOnly("data-source", [link ? "link" : "file"]);
  let asking = new AbortController();

  /** @param {Brought} brought */
  function show({ player, detail, notes = [], field }) {
    confirm.disabled = !player;
    byId("bring-outcome")?.replaceChildren(detail);
    byId("bring-outcome")?.classList.toggle("error", Boolean(field));
    redraw(
      "bring-notes",
      notes.map((note) => element("li", {}, note)),
    );
    for (const control of all(form, "[name]"))
      control.ariaInvalid = control.getAttribute("name") === field ? "true" : null;
    form.querySelector("details:has([aria-invalid])")?.setAttribute("open", "");
  }

  /** @param {AbortSignal} signal */
  async function preview(signal) {
    const { season, made: uid } = sheet.draft((draft) => whose.value || append(draft, "players").uid);
    const found = find(season, uid);
    if (!found) return;
    const body = formOf(alone(found.item), { action: "bring", link: link ?? "" });
    for (const [name, value] of new FormData(form)) body.append(name, value);
    /** @type {Brought} */
    const brought = await askForData("season", body, signal).catch(() => ({ detail: say("bring-failed") }));
    if (signal.aborted) return;
    show(brought);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!brought.player || signal.aborted) return;
      found.list[found.list.indexOf(found.item)] = brought.player;
      choosePlayer(uid);
      dialog.close();
      offerUndo(keeper, sheet.adopt(season), say("brought"));
    };
  }

  function changed(delay = 400) {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    sheet.showOnly("data-whose", whose.value ? [] : ["new"]);
    const given = link || sheet.control("file").files?.length || sheet.control("paste").value.trim();
    show({ detail: given ? say("bring-waiting") : "" });
    if (given) setTimeout(() => signal.aborted || preview(signal), delay);
  }

  form.oninput = () => changed();
  form.onsubmit = (event) => event.preventDefault();
  changed(0);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(asking.abort());
  });
}
