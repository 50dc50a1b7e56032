// What the page shows until the engine is there: its progress, and the plain case's headline.
import { byId, element } from "../dom.js";
import { numeral, say, today } from "../kit/words.js";
import { engine } from "./engine.js";
import { quickFigures, quickOutcomes } from "./quick.js";

const PAGES = ["", "embed"]; // whose headline is the rating change
const BRIEF = 1500; // milliseconds: a start from the device's own copy needs no progress bar

/** @type {import("./quick.js").Tables | null} */
let tables = null;
/** @type {string | null} The address whose answer is awaited. */
let awaited = null;

/** @typedef {import("./quick.js").Figures} Figures */

/** @param {number} change */
const toneOf = (change) => (change > 0 ? "gain" : change < 0 ? "loss" : "");

/** @param {Figures} figures */
const ratingIn = ({ published, newRating }) => numeral(newRating.toFixed(published === null ? 1 : 0));

/**
 * @param {string} label
 * @param {Figures} figures
 */
function stat(label, { change }, detail = "") {
  const size = Math.abs(change).toFixed(2);
  const sign = Number(size) ? (change > 0 ? "+" : "-") : "";
  return element(
    "div",
    {},
    element("dt", {}, say(label)),
    element("dd", { className: `value ${toneOf(change)}` }, sign + numeral(size)),
    element("dd", { className: "detail" }, detail),
  );
}

/**
 * The sentence of `verdict` in report/change.py.
 * @param {Figures} figures
 */
function verdict(figures) {
  const { change, published } = figures;
  const count = Math.abs(published ?? change).toFixed(published === null ? 1 : 0);
  const moved = !Number(count) ? "stay" : change > 0 ? "gain" : "lose";
  const text = say(`quick-${moved}`, { count: numeral(count), rating: ratingIn(figures) }, Number(count));
  return element("p", { className: `verdict ${toneOf(change)}` }, text);
}

/**
 * The headline's parts, as the engine will draw them.
 * @param {import("./quick.js").Tables} known
 * @param {string} query
 */
function quickHeadline(known, query) {
  const figures = quickFigures(known, query, today());
  const outcomes = quickOutcomes(known, query, today()) ?? [];
  const used = figures ?? outcomes[0];
  if (!used) return null;
  const others = outcomes.flatMap((each, place) =>
    each.change === figures?.change
      ? []
      : stat(`quick-${figures ? "with" : "if"}-${place}`, each, say("quick-to", { rating: ratingIn(each) })),
  );
  const list = element("dl", {}, ...(figures ? [stat("quick-exact", figures)] : []), ...others);
  list.dataset.quick = "";
  const k = `${say("quick-k")} ${used.k} ${used.kAssumed ? say("quick-assumed") : ""}`;
  return [...(figures ? [verdict(figures)] : []), list, element("p", { className: "also" }, k)];
}

function showHeadline() {
  const headline = byId("headline");
  if (awaited === null || !headline) return;
  const [path, query = ""] = awaited.replace(/^\.\//, "").split("?");
  const parts = tables && PAGES.includes(path) && quickHeadline(tables, query);
  if (!parts) {
    if (engine.stage === "ready" && !headline.querySelector("[data-quick]")) return;
    const text = say(engine.stage === "unable" ? "engine-needed" : "engine-awaited");
    return headline.replaceChildren(element("p", {}, text));
  }
  headline.replaceChildren(...parts);
}

function showProgress() {
  const bar = byId("engine");
  const [text, progress] = [bar?.querySelector("span"), bar?.querySelector("progress")];
  if (!bar || !text || !progress) return;
  const { stage, loaded } = engine;
  bar.hidden = stage === "ready" || (stage === "loading" && (!loaded || performance.now() < BRIEF));
  const isKept = stage === "loading" && navigator.serviceWorker?.controller;
  const said = say(isKept ? "engine-starting" : `engine-${stage}`);
  if (text.textContent !== said) text.textContent = said;
  progress.hidden = stage !== "loading";
  progress.value = loaded;
}

/** Resolves once the tables are there, or will not come. */
export async function standIn() {
  let answered = false; // from then on the engine is quick enough
  let stage = engine.stage;
  document.addEventListener("asking", (event) => {
    awaited = answered ? null : /** @type {CustomEvent<string>} */ (event).detail;
    showHeadline();
  });
  document.addEventListener("waiting", showHeadline);
  document.addEventListener("answered", () => {
    [awaited, answered] = [null, true];
  });
  engine.addEventListener("change", () => {
    showProgress();
    if (stage !== engine.stage) showHeadline();
    stage = engine.stage;
  });
  tables = await fetch(new URL("quick.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => null);
  showHeadline();
}
