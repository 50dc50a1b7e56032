// Starts the steps that bring games in. web/pages/season reads, compares and applies them.
import { byId } from "../dom.js";
import { asUploads } from "../kit/intake.js";
import { notify } from "../kit/notice.js";
import { converse, step } from "../kit/steps.js";
import { transact } from "../kit/storage.js";
import { say } from "../kit/words.js";
import { chosenPlayer, find, keeper } from "../players/document.js";
import { followerOf, isAccount } from "../players/online.js";
import { shown } from "./shown.js";

/**
 * @typedef {import("../kit/steps.js").Fields} Fields
 * @typedef {import("../players/document.js").Player} Player
 */

/** Delete the released History page's files, once they have been read or closed. */
export async function forgetReleasedFiles() {
  const prefix = `${keeper.kind.format}/files/`;
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  /** @type {string[]} */
  const keys = await transact("readonly", (store) => store.getAllKeys(range)).catch(() => []);
  for (const uid of keeper.flaw || keeper.unsaved ? [] : keys.map((key) => key.slice(prefix.length))) {
    if (!find(keeper.content, uid)?.item.origin?.unread) keeper.note(`files/${uid}`, undefined);
  }
}

export class Bringing {
  /** @type {Map<string, File[]>} What each record was opened from, during this visit. */
  #files = new Map();
  #left;
  #done;

  /**
   * @param {AbortSignal} left Aborts when the page is left.
   * @param {(uid: string, view?: string) => void} done Shows the record that has the games.
   */
  constructor(left, done) {
    this.#left = left;
    this.#done = done;
  }

  /**
   * @param {Record<string, string>} fields
   * @param {File[]} files
   * @returns {Promise<boolean>} Whether the games are in.
   */
  async #step(fields, files = []) {
    const uploads = asUploads(files);
    /** @type {Fields} */
    const given = [...Object.entries({ shown: shown()?.uid ?? "", ...fields }), ...uploads.fields];
    const answer = await step(keeper, this.#left, given, files.length ? { text: uploads.text } : {});
    // An account has one player and speed, and a second reading would lose its later games.
    const canReread = fields.step === "look" && !fields.link && !isAccount(files[0]?.name);
    if (answer && canReread) this.#files.set(answer.record, files);
    if (answer) this.#done(answer.record, answer.view);
    return Boolean(answer);
  }

  /**
   * @param {"bring" | "group" | "look"} action To add them to one record or several, or only to open them.
   * @param {File[]} files
   */
  async files(action, files) {
    /** @type {HTMLDialogElement} */ (byId("import-sheet")).close();
    // An account's games go to the record that follows it, or else open apart from all others.
    const follower = followerOf(files[0].name);
    if (follower) return this.#step({ step: "follow", shown: follower.uid }, files);
    if (isAccount(files[0].name)) return this.#step({ step: "look" }, files);
    const opening = files.length === 1 ? await files[0].slice(0, 200).text() : "";
    if (!opening.includes(`"${keeper.kind.format}"`)) return this.#step({ step: action }, files);
    // It is a backup, which has its own questions.
    const [backup, picker] = [new DataTransfer(), /** @type {HTMLInputElement} */ (byId("keeper-file"))];
    backup.items.add(files[0]);
    picker.files = backup.files;
    return picker.dispatchEvent(new Event("change"));
  }

  /**
   * @param {"bring" | "look"} action
   * @param {string} link A query as the calculator writes it.
   * @param {string} [player] Whose games the calculator takes them for. Empty for a stranger's.
   */
  link(action, link, player) {
    return this.#step({ step: action, link, ...(player === undefined ? {} : { calculator: player }) });
  }

  /**
   * @param {object} found A player's published ratings, from a look-up.
   * @param {string} uid Whose they are; nothing for a new player.
   */
  async ratings(found, uid) {
    const given = Object.entries({ step: "listed", shown: uid, listed: new Blob([JSON.stringify(found)]) });
    const answer = await step(keeper, this.#left, given);
    if (answer) this.#done(answer.record);
  }

  /** @param {Player} record */
  hasFilesOf({ uid }) {
    return this.#files.has(uid);
  }

  /** @param {Player} record One whose file is to be read for another player, speed or column. */
  readAgain({ uid }) {
    return this.#step({ step: "look", record: uid, asked: "yes" }, this.#files.get(uid));
  }

  /** @param {Player} record One that is not kept, or a player who is there twice. */
  keep(record) {
    return this.#step({ step: "keep", record: record.uid, shown: chosenPlayer()?.uid ?? "" });
  }

  /** @param {Player} record What the released History page held. */
  async readReleased({ uid, origin }) {
    /** @type {{name: string, bytes: ArrayBuffer}[]} */
    const held = (await keeper.noted(`files/${uid}`)) ?? [];
    const files = held.map(({ name, bytes }) => new File([bytes], name));
    const link = String(new URLSearchParams(origin.typed));
    const isRead = await this.#step({ ...origin.typed, step: "look", link, record: uid }, files);
    if (origin.title && !files.length) notify(say("file-lost", { name: origin.title }));
    return isRead;
  }

  /**
   * @param {string} mine
   * @param {string} loaded A backup.
   * @returns {Promise<object | null>}
   */
  async merge(mine, loaded) {
    /** @type {Fields} */
    const given = [
      ["step", "merge"],
      ["loaded", new Blob([loaded])],
    ];
    return (await converse(() => mine, this.#left, given))?.document ?? null;
  }
}
