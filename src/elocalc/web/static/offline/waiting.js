// What the page shows until the engine is there: its progress, and the plain case's headline.
import { byId, element } from "../dom.js";
import { say, today } from "../kit/words.js";
import { engine } from "./engine.js";
import { quickFigures, quickOutcomes } from "./quick.js";

const PAGES = ["", "embed"]; // whose headline is the rating change
const OUTCOMES = ["quick-win", "quick-draw", "quick-loss"];
const BRIEF = 1500; // milliseconds: a start from the device's own copy needs no progress bar

/** @type {import("./quick.js").Tables | null} */
let tables = null;
/** @type {string | null} The address whose answer is awaited. */
let awaited = null;

/**
 * @param {number} figure
 * @param {number} places
 */
function signed(figure, places) {
  const text = Math.abs(figure).toFixed(places);
  return Number(text) ? `${figure > 0 ? "+" : "-"}${text}` : text;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} detail
 */
const stat = (label, value, detail, tone = "") =>
  element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", { className: `value ${tone}` }, value),
    element("dd", { className: "detail" }, detail),
  );

/** @param {number} change */
const toneOf = (change) => (change > 0 ? "gain" : change < 0 ? "loss" : "");

/** @param {{published: number | null, newRating: number}} figures */
const ratingIn = ({ published, newRating }) => newRating.toFixed(published === null ? 1 : 0);

/**
 * @param {import("./quick.js").Tables} known
 * @param {string} query
 */
function quickStats(known, query) {
  const figures = quickFigures(known, query, today());
  if (!figures) {
    return quickOutcomes(known, query, today())?.map((each, place) =>
      stat(
        say(OUTCOMES[place]),
        signed(each.change, 2),
        say("quick-to", { rating: ratingIn(each) }),
        toneOf(each.change),
      ),
    );
  }
  const { change, published, label, k, kAssumed } = figures;
  const rounded = published === null ? "" : say("quick-published", { change: signed(published, 0) });
  return [
    stat(say("quick-change"), signed(change, 2), rounded, toneOf(change)),
    stat(say("quick-new-rating"), ratingIn(figures), label),
    stat("K", String(k), kAssumed ? say("quick-assumed") : ""),
  ];
}

function showHeadline() {
  const headline = byId("headline");
  if (awaited === null || !headline) return;
  const [path, query = ""] = awaited.replace(/^\.\//, "").split("?");
  const stats = tables && PAGES.includes(path) && quickStats(tables, query);
  if (!stats) {
    if (engine.stage === "ready" && !headline.querySelector("[data-quick]")) return;
    const text = say(engine.stage === "unable" ? "engine-needed" : "engine-awaited");
    return headline.replaceChildren(element("p", {}, text));
  }
  const list = element("dl", {}, ...stats);
  list.dataset.quick = "";
  headline.replaceChildren(list);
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
