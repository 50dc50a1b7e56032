// What the page shows until the engine is there: its progress, and the plain case's headline.
import { byId, element } from "../dom.js";
import { engine } from "./engine.js";
import { quickFigures } from "./quick.js";

const STAGES = {
  loading: `${navigator.serviceWorker?.controller ? "Starting" : "Fetching"} the full calculator…`,
  unreachable: "The full calculator needs a connection this once. What you type is kept.",
  unable: "The full calculator cannot start in this browser. Plain FIDE and Elo rating changes still work.",
  ready: "",
};
const PAGES = ["", "embed"]; // whose headline is the rating change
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

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
}

function showHeadline() {
  const headline = byId("headline");
  if (awaited === null || !headline) return;
  const [path, query = ""] = awaited.replace(/^\.\//, "").split("?");
  const figures = tables && PAGES.includes(path) && quickFigures(tables, query, today());
  if (!figures) {
    if (engine.stage === "ready" && !headline.querySelector("[data-quick]")) return;
    const text =
      engine.stage === "unable" ? "This needs the full calculator." : "Waiting for the full calculator…";
    return headline.replaceChildren(element("p", {}, text));
  }
  const { change, published, newRating, label, k, kAssumed } = figures;
  const whole = published !== null;
  const tone = change > 0 ? "gain" : change < 0 ? "loss" : "";
  const stats = element(
    "dl",
    {},
    stat("Change", signed(change, 2), whole ? `published ${signed(published, 0)}` : "", tone),
    stat("New rating", newRating.toFixed(whole ? 0 : 1), label),
    stat("K", String(k), kAssumed ? "assumed" : ""),
  );
  stats.dataset.quick = "";
  headline.replaceChildren(stats);
}

function showProgress() {
  const bar = byId("engine");
  const [text, progress] = [bar?.querySelector("span"), bar?.querySelector("progress")];
  if (!bar || !text || !progress) return;
  const { stage, loaded } = engine;
  bar.hidden = stage === "ready" || (stage === "loading" && (!loaded || performance.now() < BRIEF));
  if (text.textContent !== STAGES[stage]) text.textContent = STAGES[stage];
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
