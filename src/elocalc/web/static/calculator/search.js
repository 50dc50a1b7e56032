// A rating field also takes a name or a FIDE ID, and offers players from the imported list.
import { ask } from "../ask.js";
import { all, byId, element, hit } from "../dom.js";
import { say, spelt } from "../kit/words.js";
import { placeOf, put } from "./hand.js";
import { handedTo, systemOf } from "./player.js";

/**
 * @typedef {import("./hand.js").Fields} Fields
 * @typedef {Record<string, any>} Listed A player, as `players/find` gives one.
 * @typedef {{players: Listed[], fault?: string, month?: string, month_assumed?: boolean,
 *   notes?: {code: string, text: string}[]}} Found
 */

const SHOWN = 6;
const SEARCH = /\p{L}|^\d{5,}$/u;
const OWN_WORDS = /^(unrated|bye)$/i; // the field takes these as they are

const pool = () => all(document, "#system :checked")[0]?.dataset.pool;

/**
 * @param {string} text
 * @param {string} system
 * @param {AbortSignal} signal
 * @returns {Promise<Found>}
 */
async function find(text, system, signal) {
  try {
    const body = JSON.stringify({ text, system, limit: SHOWN });
    const response = await ask("api/v1/players/find", { body, signal });
    if (response.ok) return await response.json();
  } catch {
    // The line is down.
  }
  return { players: [], fault: say("search-unanswered") };
}

/**
 * @param {Found} found
 * @param {string} code
 */
const noteOf = (found, code) => found.notes?.find((note) => note.code === code);

/** @param {Found} found */
const listOf = (found) =>
  say(found.month_assumed ? "search-list-assumed" : "search-list", { month: spelt(found.month) });

/**
 * @param {Listed} player
 * @param {Found} found
 */
const ratingOf = (player, found) =>
  String(player.rating ?? (noteOf(found, "pool_not_imported") ? "" : "unrated"));

/**
 * @param {Listed} player
 * @param {Found} found
 */
function describe(player, found) {
  const details = [player.title, player.federation, player.born, `ID ${player.id}`];
  const borrowed = player.pool !== pool() && say("search-pool", player);
  const remarks = player.rating
    ? [player.k && `K ${player.k}`, borrowed, !player.active && say("search-inactive")]
    : [];
  return [
    element("span", {}, player.name || say("search-no-name")),
    element("b", {}, String(player.rating ?? say(ratingOf(player, found) || "search-not-known"))),
    ...[details, remarks].map((parts) => element("small", {}, parts.filter(Boolean).join(" · "))),
  ];
}

/** @param {Found} found */
function summary(found) {
  if (found.fault) return found.fault;
  if (!found.players.length) return say("search-nobody", { list: listOf(found) });
  const more = noteOf(found, "more_players") && say("search-more");
  const lacking = noteOf(found, "pool_not_imported") && say("search-no-speed");
  return [`${listOf(found)}.`, lacking, more].filter(Boolean).join(" ");
}

/** @param {import("./desk.js").Desk} desk */
export function offerPlayers(desk) {
  const { form, signal } = desk;
  const options = element("ul", { id: "players-options", role: "listbox", ariaLabel: say("search-players") });
  const caption = element("p", {});
  const popup = element("div", { className: "players-popup", hidden: true }, caption, options);
  if (form.querySelector("[data-look-up]")) {
    const online = element("button", { type: "button", className: "quiet" }, say("search-online"));
    online.dataset.lookUp = "player";
    popup.append(online);
  }
  const spoken = element("p", { className: "unseen", role: "status" });
  const source = element("span", {});
  // A phone's keypad for numbers has no letters.
  const letters = element("button", { type: "button", className: "link" }, say("type-names"));
  const hint = element("p", { id: "players-hint", className: "help" }, source, " ", letters);
  const ratingFields = () => /** @type {HTMLInputElement[]} */ (all(form, "[data-rating]"));

  /** @type {{field: HTMLInputElement, found: Found | null, active: number} | null} */
  let search = null; // `found` is null while the matches on show are for older text
  let underway = new AbortController();
  let withLetters = false;
  let system = systemOf(desk.hand);
  /** Who was chosen, and the words that say so, by name and rating. @type {Map<string, {id: string, text: string}>} */
  const chosen = new Map();

  /** @param {Fields} fields The player's, or a row's. */
  const keyOf = (fields) => `${fields.applicant ?? fields.name} ${fields.rating ?? fields.o}`;

  function close() {
    underway.abort();
    popup.hidden = true;
    search?.field.setAttribute("aria-expanded", "false");
    search?.field.removeAttribute("aria-activedescendant");
    search = null;
  }

  /** @param {number} index */
  function highlight(index) {
    const items = [...options.children];
    if (!search || !items.length) return search?.field.removeAttribute("aria-activedescendant");
    search.active = (index + items.length) % items.length;
    for (const item of items) item.ariaSelected = String(item === items[search.active]);
    search.field.setAttribute("aria-activedescendant", items[search.active].id);
    items[search.active].scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLInputElement} field */
  async function lookUp(field) {
    underway.abort();
    underway = new AbortController();
    const { signal } = underway;
    search = { field, found: null, active: 0 };
    await new Promise((resolve) => setTimeout(resolve, 80));
    const found = await find(field.value, system, signal);
    if (signal.aborted) return;
    search = { field, found, active: 0 };
    const item = (/** @type {Listed} */ player, /** @type {number} */ index) => {
      const onclick = () => choose(field.id, player, found);
      return element(
        "li",
        { id: `players-option-${index}`, role: "option", onclick },
        ...describe(player, found),
      );
    };
    options.replaceChildren(...found.players.map(item));
    options.hidden = !found.players.length;
    caption.textContent = summary(found);
    spoken.textContent = `${say("search-found", { count: found.players.length })} ${caption.textContent}`;
    field.after(popup);
    popup.style.top = `${field.offsetTop + field.offsetHeight}px`;
    popup.hidden = false;
    field.ariaExpanded = String(!options.hidden);
    highlight(0);
  }

  /**
   * @param {string} name The field's.
   * @param {Listed} player
   * @param {Found} found
   */
  function choose(name, player, found) {
    close();
    if (name === "rating" && desk.hand.fields.applicant !== player.name) {
      desk.enter(name, desk.ratingBefore);
      desk.open(handedTo(desk.hand, player.name));
    }
    fill(name, player, found);
  }

  /**
   * @param {string} name
   * @param {Listed} player
   * @param {Found} found
   */
  function fill(name, player, found) {
    const sentence = !player.rating ? "chosen-unrated" : player.k ? "chosen" : "chosen-without-k";
    const text = say(sentence, { ...player, list: listOf(found) });
    spoken.textContent = text;
    const { k, born, sex, title, federation } = player;
    const isOwn = name === "rating";
    const facts = isOwn ? { k, born, sex, applicant: player.name } : { name: player.name, title };
    const given = { [isOwn ? "rating" : "o"]: ratingOf(player, found), ...facts, federation };
    const edit = (/** @type {import("./hand.js").Hand} */ hand) => {
      const [fields] = placeOf(hand, name);
      for (const [each, value] of Object.entries(given)) put(fields, each, String(value ?? ""));
      chosen.set(keyOf(fields), { id: player.id, text });
      if (isOwn) hand.listedK = fields.k;
    };
    // What the list lacks, such as a birth year, is not taken from a player whom the browser keeps.
    const known = Object.entries(given).filter(([each, value]) => value || each === "k");
    desk.change(edit, { given: isOwn ? known.map(([each]) => each) : [] });
  }

  /** A chosen player has another rating and K in another pool. @param {string} name */
  async function refill(name) {
    const now = () => placeOf(desk.hand, name)[0];
    const [key, wanted] = [keyOf(now()), system];
    const { applicant, rating } = desk.hand.fields;
    const lacking =
      name === "rating" && !rating && [...chosen].find(([each]) => each.startsWith(`${applicant} `));
    const id = (lacking ? lacking[1] : name !== "rating" && chosen.get(key)) || null;
    const found = id && (await find(id.id, wanted, signal));
    if (found?.players.length && system === wanted && keyOf(now()) === key)
      fill(name, found.players[0], found);
  }

  function prepare() {
    const listed = Boolean(pool());
    const fields = ratingFields();
    const combobox = {
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": options.id,
      spellcheck: "false",
    };
    for (const field of fields) {
      for (const [name, value] of Object.entries({
        ...combobox,
        "aria-expanded": field.ariaExpanded ?? "false",
      })) {
        if (listed) field.setAttribute(name, value);
        else field.removeAttribute(name);
      }
      field.inputMode = listed && withLetters ? "text" : "decimal";
    }
    source.textContent = chosen.get(keyOf(desk.hand.fields))?.text ?? say("search-hint");
    hint.hidden = !listed;
    if (!hint.isConnected) byId("offer")?.before(hint);
    if (system === systemOf(desk.hand)) return;
    system = systemOf(desk.hand);
    if (listed) for (const { id } of fields) refill(id);
  }

  /** @param {HTMLInputElement | null} field */
  function type(field) {
    const text = field?.value.trim() ?? "";
    if (field && SEARCH.test(text) && !OWN_WORDS.test(text)) lookUp(field);
    else close();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.target !== search?.field || event.isComposing) return;
    const { field, found, active } = search;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) highlight(active + step);
    else if (event.key === "Escape") close();
    else if (event.key !== "Enter") return;
    else if (found?.players.length) choose(field.id, found.players[active], found);
    else if (found) close();
    event.preventDefault();
  }

  form.addEventListener("input", (event) => type(hit(event, "[role=combobox]")), { signal });
  form.addEventListener("keydown", press, { signal });
  form.addEventListener("focusout", close, { signal });
  form.addEventListener("drawn", prepare, { signal });
  popup.onmousedown = (event) => event.preventDefault(); // the field keeps the focus
  letters.onclick = () => {
    withLetters = !withLetters;
    letters.textContent = say(withLetters ? "type-numbers" : "type-names");
    prepare();
    ratingFields()
      .find(({ value }) => !value)
      ?.focus();
  };
  form.append(spoken);
  prepare();
  type(form.querySelector("[role=combobox]:focus")); // a name typed before this script arrived
}
