// The link, the file, the reports and My season, all of what the form holds now.
import { download } from "../ask.js";
import { byId, hit } from "../dom.js";
import { newUid } from "../kit/keeper.js";
import { notify, notifyBriefly } from "../kit/notice.js";
import { say } from "../kit/words.js";
import { go } from "../router.js";
import { dated, toBody, toLink, toParams, toQuery } from "./hand.js";

/** @param {import("./desk.js").Desk} desk */
export function share(desk) {
  async function copy() {
    const link = new URL(`?${toLink(desk.hand)}`, location.href).href;
    // There is no clipboard on a page served over plain HTTP to another device.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    notifyBriefly(say(copied ? "copied" : "not-copied"));
  }

  /** @param {string} format */
  async function save(format) {
    const params = format === "games" ? toParams(dated(desk.hand)) : desk.params;
    const body = toBody([...params, ["export", format], ["part", "answer"]]);
    try {
      const refusal = await download(`./${desk.path}`, { body });
      if (refusal) notify(refusal.getElementById("export-error")?.textContent ?? say("no-report"));
    } catch {
      notify(say("no-download"));
    }
  }

  /** Each event gets a uid, so that saving it again updates it. */
  function toSeason() {
    desk.change(({ events }) => {
      for (const event of events) event.origin = { uid: newUid(), ...event.origin };
    });
    const { hand } = desk;
    const date = new URLSearchParams(desk.params).get("date");
    const link = toQuery(
      toParams({ ...hand, fields: { ...hand.fields, ...(date && { date }) } }, ["uid", "source"]),
    );
    go("season", { state: { link, player: hand.player ?? "" } });
  }

  /** @param {MouseEvent} click */
  function press(click) {
    /** @type {HTMLButtonElement | null} */
    const button = hit(click, "button");
    if (button?.id === "copy") copy();
    else if (button?.id === "to-season") toSeason();
    else if (button?.name === "export") save(button.value);
  }
  byId("keep")?.addEventListener("click", press, { signal: desk.signal });
}
