// A file or a paste joins the games in hand, through the review. It is fetched when first needed.
import { byId } from "../dom.js";
import { asUploads, mountIntake } from "../kit/intake.js";
import { converse } from "../kit/steps.js";
import { go } from "../router.js";
import { assumedDate, countGames, fromLink, newHand, OF_ORIGIN, toParams, toQuery } from "./hand.js";
import { keep, typedIn } from "./keeping.js";
import { playerNamed } from "./player.js";

/**
 * @typedef {object} Brought As web/pages/calculator/bringing.py answers.
 * @property {string} query The games in hand afterwards.
 * @property {"" | "own" | "other"} apart They are a new calculation, for this player or another.
 * @property {string[]} notes
 * @property {string} said
 */

/** @param {File[]} files A site's export. */
export async function openInHistory(files) {
  await go("history");
  byId("main")?.dispatchEvent(new CustomEvent("look", { detail: files }));
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {File[]} files
 * @returns {Promise<boolean>} Whether they were taken in.
 */
export async function takeFiles(desk, files) {
  function held() {
    const { hand } = desk;
    return JSON.stringify({
      query: toQuery(toParams(hand, OF_ORIGIN)),
      typed: typedIn(hand),
      day: assumedDate(hand),
    });
  }

  /** @param {Brought} brought */
  function take({ query, apart, notes, said }) {
    const before = structuredClone(desk.hand);
    const games = fromLink(query);
    if (apart) {
      if (!before.edits && countGames(before)) keep(before);
      const player = apart === "own" ? before.player : playerNamed(games.fields.applicant);
      desk.open({ ...newHand(games, player), notes, listedK: games.fields.k });
      desk.change(() => {});
      return desk.offerUndo(said, () => {
        desk.open(before);
        desk.change(() => {});
      });
    }
    const listedK = games.fields.k === before.fields.k ? before.listedK : games.fields.k;
    desk.replace({ ...games, notes, listedK });
    const { edits: _, ...parts } = before;
    desk.offerUndo(said, () => desk.replace(parts));
  }

  const { fields, text } = asUploads(files);
  const brought = await converse(held, desk.signal, [["step", "file"], ...fields], { text });
  if (!brought) return false;
  byId("group-file")?.removeAttribute("open");
  if ("history" in brought) await openInHistory(files);
  else take(/** @type {Brought} */ (brought));
  return true;
}

/** @param {import("./desk.js").Desk} desk */
export function bringFiles(desk) {
  mountIntake(desk.signal, (files) => takeFiles(desk, files), {
    lookUp: async (address) => (await import("./lookup.js")).lookUpGames(desk, address),
  });
}
