// The dialogs for a player, a published rating, an event and an earlier norm.
import { all } from "../dom.js";
import { isObject } from "../kit/reconcile.js";
import { say, today } from "../kit/words.js";
import { fieldsOf } from "../players/calculator.js";
import { append, eventsOf, find, isSameRating } from "../players/document.js";
import { refuse, Sheet } from "./sheet.js";
import { show } from "./shown.js";

/** @typedef {import("../players/document.js").Item} Item */
/** @typedef {import("../players/document.js").Player} Player */
/** @typedef {import("../players/document.js").Players} Season */

const MONTH = 31 * 86_400_000; // milliseconds

const thisMonth = () => today().slice(0, 7);

/**
 * The item that a dialog is about, made if it is new.
 * @param {Season} season
 * @param {string} list
 * @param {Item | undefined} item
 * @param {Player} player
 */
export const target = (season, list, item, player) =>
  find(season, item?.uid)?.item ?? append(find(season, player.uid)?.item ?? {}, list);

/**
 * @param {Sheet} sheet
 * @param {Record<string, any>} published
 */
function fillRating(sheet, published) {
  const system = sheet.control("system");
  sheet.fill("published", { system: system.value, list: thisMonth(), ...published });
  system.onchange = () => sheet.showOnly("data-system", [system.value]);
  sheet.showOnly("data-system", [system.value]);
}

/** @param {Player} [player] A new one is asked for a first rating too. */
export function editPlayer(player) {
  const sheet = new Sheet("player");
  sheet.fill("player", player ?? {});
  fillRating(sheet, {});
  sheet.open(player?.uid, (season) => {
    const item = find(season, player?.uid)?.item ?? append(season, "players");
    sheet.write("player", item);
    if (!player) sheet.write("published", append(item, "published"));
    if (!player) show(item.uid);
  });
}

/**
 * Open the dialog of an event, a published rating or a norm, or else of the player.
 * @param {Player} player
 * @param {string} [kind] The list that holds the item.
 * @param {Item} [item]
 */
export function editItem(player, kind, item) {
  if (kind === "events") editEvent(player, item);
  else if (kind === "published") editPublished(player, item);
  else if (kind === "norms") editNorm(player, item);
  else editPlayer(player);
}

/**
 * A second entry for the same rating takes the first one's place.
 * @param {Player} player
 * @param {Item} entry
 */
export function settle(player, entry) {
  // It is later news than a rating that was typed in the calculator in that month.
  const typedOn = player.calculator?.days ?? {};
  if (typedOn[entry.system]?.startsWith(entry.list)) delete typedOn[entry.system];
  const rival = player.published?.find((each) => each !== entry && isSameRating(each, entry));
  if (!rival) return;
  const { rating, ...facts } = rival;
  if (rating !== entry.rating) delete facts.index;
  Object.assign(entry, { ...facts, ...entry });
  player.published = player.published?.filter((each) => each !== rival);
}

/**
 * What was typed in the calculator, to offer as a player's first published rating.
 * @param {Player} player
 * @returns {Record<string, string>}
 */
export function typedRating(player) {
  if (player.published?.length) return {};
  const { system, ...fields } = fieldsOf(player);
  const own = Object.entries(fields).filter(([name]) => name.startsWith(`${system}:`));
  return { system, ...Object.fromEntries(own.map(([name, value]) => [name.split(":")[1], value])) };
}

/**
 * @param {Player} player
 * @param {Item} [published]
 * @param {object} [start] What a new one is filled with.
 */
export function editPublished(player, published, start = typedRating(player)) {
  const sheet = new Sheet("published");
  fillRating(sheet, published ?? { system: systemsHeld(player)[0], ...start });
  sheet.open(published?.uid, (season) => {
    const entry = target(season, "published", published, player);
    sheet.write("published", entry);
    settle(find(season, entry.uid)?.holder, entry);
    // Which events it includes was said of the rating that it replaces, so the page asks again.
    for (const answer of ["after", "before"]) delete entry[answer];
  });
}

/**
 * @param {Player} player
 * @returns {string[]}
 */
function systemsHeld({ published, events }) {
  const held = (published ?? []).map(({ system }) => system ?? say("default-system"));
  held.push(...(events ?? []).flatMap(systemsOf));
  return held.length ? held : [say("default-system")];
}

/**
 * Offers the player's own systems, and ticks those of the event, or else of their last one.
 * @param {Sheet} sheet
 * @param {Player} player
 * @param {string[]} [ticked]
 */
export function offerSystems(sheet, player, ticked) {
  const [offered, [last]] = [systemsHeld(player), eventsOf(player)];
  sheet.systems = ticked ?? (last ? systemsOf(last) : offered.slice(0, 1));
  for (const box of /** @type {HTMLInputElement[]} */ (all(sheet.form, "[name=systems]"))) {
    /** @type {HTMLElement} */ (box.parentElement).hidden = !box.checked && !offered.includes(box.value);
  }
  const choice = all(sheet.form, "label:not([hidden]) > [name=systems]").length > 1;
  for (const ticks of all(sheet.form, "[data-ticks]")) ticks.hidden = !choice;
}

/** @param {import("../players/document.js").SeasonEvent} event */
export const systemsOf = (event) =>
  [event.systems?.length ? event.systems : (event.system ?? say("default-system"))].flat().map(String);

/** @param {Sheet} sheet */
export const refuseSystems = (sheet) =>
  refuse(all(sheet.form, "label:not([hidden]) > [name=systems]")[0], say("needs-system"));

/**
 * @param {Player} player
 * @param {import("../players/document.js").SeasonEvent} [event]
 */
export function editEvent(player, event) {
  const sheet = new Sheet("event");
  const before = event ? systemsOf(event) : [];
  sheet.fill("event", event ? ownValues(event, before) : { date: today() });
  offerSystems(sheet, player, event && before);
  sheet.form.oninput = () => sheet.showOnly("data-system", sheet.systems);
  sheet.showOnly("data-system", sheet.systems);
  sheet.open(event?.uid, (season) => {
    const { systems } = sheet;
    const [first, last] = [sheet.control("date"), sheet.control("end")];
    if (!systems.length) return refuseSystems(sheet);
    if (last.value && last.value < first.value) {
      // Games are often entered some days after their event, and so took the day of entering.
      const enteredLate =
        first.value === event?.date && Date.parse(first.value) - Date.parse(last.value) <= MONTH;
      if (!enteredLate) return refuse(last, say("ends-early"));
      first.value = last.value;
    }
    const item = target(season, "events", event, player);
    if (String(systems.toSorted()) !== String(before.toSorted())) {
      // A swap of one system for another mends a slip, so there the opponents' ratings go along.
      const games = systems.length > 1 ? (item.games ?? []) : [];
      for (const each of [item, ...games]) Object.assign(each, ownValues(each, before));
      item.systems = systems;
    }
    sheet.write("event", item);
    if (item.date !== event?.date) delete item.date_assumed;
    item.games ??= [];
  });
}

/**
 * With each rating tied to the systems that it was given for, so that no other takes it up.
 * @param {Item} item An event or a game.
 * @param {string[]} systems
 * @returns {Item}
 */
function ownValues(item, systems) {
  const owners = { opponent: systems, list: systems, rating: systems.slice(0, 1), k: systems.slice(0, 1) };
  const tied = Object.entries(owners)
    .filter(([name]) => item[name] !== undefined && !isObject(item[name]))
    .map(([name, theirs]) => [name, Object.fromEntries(theirs.map((system) => [system, item[name]]))]);
  return { ...item, ...Object.fromEntries(tied) };
}

/**
 * @param {Player} player
 * @param {Item} [norm]
 */
export function editNorm(player, norm) {
  const sheet = new Sheet("norm");
  sheet.fill("norm", norm ?? {});
  sheet.open(norm?.uid, (season) => sheet.write("norm", target(season, "norms", norm, player)));
}

/** @param {Player} player */
export function editTargets(player) {
  const sheet = new Sheet("targets");
  const targets = isObject(player.targets) ? player.targets : {};
  sheet.fill("targets", { ...targets, uid: player.uid });
  sheet.showOnly("data-system", [...systemsHeld(player), ...Object.keys(targets)]);
  sheet.open(player.uid, (season) => {
    const own = target(season, "players", player, player);
    own.targets = { ...targets };
    sheet.write("targets", own.targets);
  });
}
