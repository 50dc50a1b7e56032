// Makes the form show the games in hand, from the page's blank controls and with no request.
import { all, byId, element } from "../dom.js";
import { language, numeral, say, spelt } from "../kit/words.js";
import { isBlank, PENDING, placeOf } from "./hand.js";
import { systemOf } from "./player.js";

/**
 * @typedef {import("./hand.js").Hand} Hand
 * @typedef {HTMLInputElement | HTMLSelectElement} Control
 */

/** The controls whose values the games in hand hold. */
export const CONTROLS = ":is(#before, #events, #below, #after, #group-player) :is(input, select), #system";

/**
 * @param {ParentNode} parent
 * @param {string} selector Of something that the page always has.
 */
const one = (parent, selector) => all(parent, selector)[0];

/**
 * Only where it differs, since any change makes the browser restyle a long form.
 * @param {HTMLElement} place
 * @param {string} text
 */
function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/**
 * @param {HTMLElement} form
 * @param {string} drawnView
 * @returns {(hand: Hand, view: string) => void}
 */
export function drawer(form, drawnView) {
  const systems = /** @type {HTMLSelectElement} */ (byId("system"));
  const events = one(form, "#events");
  let layout = `${drawnView} ${one(systems, "[selected]").getAttribute("value")}`;
  let several = events.children.length > 1;

  return (hand, view) => {
    systems.value = systemOf(hand);
    const system = systems.selectedOptions[0] ?? systems.options[0];
    write(one(form, "#system-help"), system.dataset.help ?? "");
    const focused = document.activeElement?.id;
    const open = all(form, "#after [open]").map((fold) => fold.dataset.fold);
    const blank = blankControls(view, system.value);
    if (layout !== `${view} ${system.value}`) {
      layout = `${view} ${system.value}`;
      for (const id of ["#before", "#below", "#after"]) one(form, id).replaceWith(one(blank, id));
      for (const fold of all(form, "#after details")) {
        fold.toggleAttribute("open", open.includes(fold.dataset.fold));
      }
      events.replaceChildren();
    }
    if (several !== hand.events.length > 1) events.replaceChildren();
    several = hand.events.length > 1;
    drawEvents(events, hand, blank);
    fill(form, hand);
    if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
  };
}

/**
 * @param {string} view
 * @param {string} system
 */
function blankControls(view, system) {
  const blank = /** @type {HTMLTemplateElement} */ (byId("blank")).content.cloneNode(true);
  const copy = /** @type {DocumentFragment} */ (blank);
  const unused = `[data-views]:not([data-views~="${view}"][data-systems~="${system}"])`;
  for (const each of all(copy, unused)) each.remove();
  for (const fold of all(copy, "details")) if (!fold.querySelector(".field")) fold.remove();
  for (const each of all(copy, "[data-live]")) each.replaceChildren();
  return copy;
}

/**
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {(number: number) => string} markup
 */
function resize(parent, count, markup) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  const drawn = parent.children.length;
  const added = Array.from({ length: count - drawn }, (_, index) => markup(drawn + index + 1));
  if (added.length) parent.insertAdjacentHTML("beforeend", added.join(""));
}

/**
 * @param {HTMLElement} events
 * @param {Hand} hand
 * @param {DocumentFragment} blank
 */
function drawEvents(events, hand, blank) {
  const several = hand.events.length > 1;
  const rows = all(blank, ".row"); // for an event that stands alone, and for one of several
  const row = rows[Number(several)].outerHTML;
  for (const each of rows) each.remove();
  resize(events, hand.events.length, (number) => one(blank, ".event").outerHTML.replaceAll("¤", `${number}`));
  all(events, ".event").forEach((drawn, index) => {
    const { fields, rows: games } = hand.events[index];
    const own = row.replaceAll("e¤.", index ? "$&" : "").replaceAll("¤", `${index + 1}`);
    resize(one(drawn, ".rows"), games.length, (number) => own.replaceAll("§", `${number}`));
    write(one(drawn, "legend"), fields.name ?? say(several ? "event" : "games", { number: index + 1 }));
    const fold = one(drawn, "details");
    fold.hidden = !several && isBlank(fields) && !fold.contains(document.activeElement);
    one(drawn, "[value^=remove-event]").hidden = !several;
    all(drawn, ".name").forEach((name, place) => {
      write(name, games[place].name ?? "");
    });
  });
}

/**
 * @param {HTMLElement} form
 * @param {Hand} hand
 */
function fill(form, hand) {
  for (const control of /** @type {Control[]} */ (all(form, CONTROLS))) {
    const [fields, key] = placeOf(hand, control.name);
    if (key !== "system") show(control, fields[key] ?? (key === "r" ? PENDING : ""));
  }
  for (const fold of all(form, ":is(#events, #after) details")) {
    const given = /** @type {Control[]} */ (all(fold, "input:not([name$='.name']), select")).filter(
      typedValue,
    );
    write(one(fold, "small"), given.map(digest).join(" · "));
  }
}

/** @param {Control} control */
export const typedValue = (control) =>
  "checked" in control && control.type === "checkbox" && !control.checked ? "" : control.value;

/** @param {Control} control */
function digest(control) {
  let value = "options" in control ? control.selectedOptions[0].text : control.value;
  if (control.type === "checkbox") value = say("yes");
  if (language !== "en") value = control.inputMode ? numeral(value) : spelt(value);
  return `${control.labels?.[0].firstChild?.textContent} ${value}`;
}

/**
 * A value that the control does not offer is shown as it was given, for the answer to judge.
 * @param {Control} control
 * @param {string} value
 */
function show(control, value) {
  if ("options" in control) {
    if (![...control.options].some((each) => each.value === value)) control.add(new Option(value));
    control.value = value;
  } else if (control.type === "checkbox") control.checked = Boolean(value) && !/^(no|false|0)$/i.test(value);
  else if (control.type === "radio") showResult(control, value);
  else if (control.value.trim() !== value) {
    control.value = value;
    if (control.value !== value) {
      control.type = "text"; // a date picker has refused it
      control.value = value;
    }
  }
}

/**
 * @param {HTMLInputElement} radio
 * @param {string} value
 */
function showResult(radio, value) {
  const isIt = (/** @type {HTMLInputElement} */ each) => [each.value, each.dataset.word].includes(value);
  radio.checked = isIt(radio);
  const group = radio.value === PENDING && radio.closest(".results");
  if (!group || [...group.querySelectorAll("input")].some(isIt)) return;
  const input = Object.assign(radio.cloneNode(), { value, checked: true, ariaLabel: null });
  one(group, ".rare").prepend(element("label", {}, input, element("span", {}, value)));
}
