// The calculator's page: it opens the games in hand, and takes the typing and the changes of view.
import { all, byId, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { say } from "../kit/words.js";
import { keeper, openPlayers } from "../players/document.js";
import { isPlainClick, pushAddress } from "../router.js";
import { Desk } from "./desk.js";
import { CONTROLS, typedValue } from "./drawing.js";
import { awaitFiles } from "./files.js";
import { countGames, fromLink, isBlank, toParams, toQuery } from "./hand.js";
import { newest } from "./keeping.js";
import { handFor } from "./opening.js";
import { steadyPanel } from "./panel.js";
import { editRows } from "./rows.js";
import { share } from "./sharing.js";
import { choosePlayers } from "./whose.js";

/** @typedef {import("./drawing.js").Control} Control */

const PAUSE = 120; // milliseconds after a key
const PAUSE_IN_A_RATING = 700; // 19 is more likely half of 1900 than a fault

/**
 * On a slow line the typing can start before the scripts have arrived.
 * @param {HTMLElement} form
 */
function typedEarly(form) {
  const changed = (/** @type {Control} */ control) => {
    if ("options" in control)
      return control.selectedOptions[0] !== (control.querySelector("[selected]") ?? control.options[0]);
    if (control.type === "radio") return control.checked && !control.defaultChecked;
    return control.value !== control.defaultValue || control.checked !== control.defaultChecked;
  };
  const controls = /** @type {Control[]} */ (all(form, CONTROLS));
  return controls.filter(changed).map((control) => [control.name, typedValue(control)]);
}

/** @param {Desk} desk */
function listen(desk) {
  const { form, signal } = desk;
  const tabs = all(document, ".views button");

  /** @param {Event} event */
  function type(event) {
    /** @type {Control | null} */
    const control = hit(event, CONTROLS);
    if (!control) return;
    const partial = control.matches("[data-rating]") && /^\d{1,3}$/.test(control.value);
    const pause = partial ? PAUSE_IN_A_RATING : control.matches("[type=text], [type=date]") ? PAUSE : 0;
    desk.enter(control.name, typedValue(control), pause);
  }

  /** @param {MouseEvent} click */
  function press(click) {
    const view = hit(click, "button[data-view]")?.dataset.view;
    const tab = tabs.find(({ dataset }) => dataset.view === view);
    if (tab && view !== desk.view) {
      pushAddress(location.href);
      desk.turnTo(tab);
      desk.refresh();
    }
    const lookUp = hit(click, "[data-look-up]");
    const lost = () => notify(say("script-lost"));
    if (lookUp) import("./lookup.js").then((script) => script.press(desk, lookUp), lost);
    /** @type {HTMLAnchorElement | null} */
    const link = hit(click, "a[href*='action=set']");
    if (!link || !isPlainClick(click)) return;
    click.preventDefault();
    const changes = new URLSearchParams(link.search).get("action")?.replace("set:", "");
    for (const [name, value] of new URLSearchParams(changes)) desk.enter(name, value);
  }

  /** Back between views needs no request. @param {Event} event */
  function goBack(event) {
    const here = (/** @type {HTMLElement} */ { dataset }) =>
      new URL(`./${dataset.path}`, location.href).pathname === location.pathname;
    const tab = tabs.find(here);
    if (!tab || !history.state?.hand?.uid) return;
    event.preventDefault();
    desk.turnTo(tab);
    if (history.state.hand.uid === desk.hand.uid) desk.refresh();
    else desk.open(history.state.hand, { step: false });
  }

  function catchUp() {
    if (newest(desk.hand) !== desk.hand) desk.open(desk.hand);
  }

  function noteRating() {
    const { rating = "" } = desk.hand.fields;
    if (!/\p{L}|\d{5}/u.test(rating) || rating === "unrated") desk.ratingBefore = rating;
  }

  noteRating();
  form.addEventListener("focusin", noteRating, { signal });
  form.addEventListener("input", type, { signal });
  byId("main")?.addEventListener("click", press, { signal });
  addEventListener("returning", goBack, { signal });
  addEventListener("pageshow", catchUp, { signal });
  keeper.addEventListener("change", catchUp, { signal });
  byId("typed-today")?.addEventListener("click", () => desk.replace({ typedOn: {} }), { signal });
}

/** @param {Desk} desk */
function warnOfStorage({ signal }) {
  let warned = false;
  function warn() {
    const trouble = keeper.flaw ? "storage-flawed" : keeper.refused && keeper.unsaved && "storage-refused";
    if (trouble && !warned) notify(say(trouble));
    warned = Boolean(trouble);
  }
  keeper.addEventListener("state", warn, { signal });
  warn();
}

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal, first }) {
  const form = /** @type {HTMLElement} */ (byId("form"));
  /** @type {HTMLElement | null | undefined} A button that was pressed while the storage was read. */
  let pressed;
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    pressed = event.submitter;
  };
  form.addEventListener("submit", submit, { signal });
  await openPlayers();
  if (signal.aborted) return;
  const drawn = fromLink(form.dataset.query ?? "");
  // The static site's first page was drawn before anyone knew its address.
  const linked = isBlank(drawn.fields) && !countGames(drawn) ? fromLink(location.search) : drawn;
  const early = typedEarly(form);
  const answered = toQuery(toParams(drawn));
  const desk = new Desk(main, signal, handFor(linked, { newVisit: first, typing: early.length > 0 }));
  byId("carried")?.remove();
  for (const start of [listen, editRows, choosePlayers, share, steadyPanel, warnOfStorage]) start(desk);
  desk.refresh(toQuery(desk.params) === answered ? null : 0);
  for (const [name, value] of early) desk.enter(name, value);
  awaitFiles(desk);
  pressed?.click();
  if ("list" in form.dataset) import("./search.js").then(({ offerPlayers }) => offerPlayers(desk));
}
