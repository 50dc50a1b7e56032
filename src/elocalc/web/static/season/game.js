// The dialog for one game: the opponent's rating, and a tap on the result, which shows its worth.
import { all, byId, element } from "../dom.js";
import { askForData, formOf } from "../kit/answers.js";
import { say, spelt, today } from "../kit/words.js";
import { alone, append, eventsOf, find } from "../players/document.js";
import { offerSystems, refuseSystems, systemsOf, target } from "./editors.js";
import { lastDay, resultOf } from "./events.js";
import { refuse, Sheet } from "./sheet.js";

/** @typedef {import("../players/document.js").SeasonEvent} SeasonEvent */

const OFFERED_EVENTS = 12;
const DAY = 86_400_000;

/**
 * @param {string} earlier
 * @param {string} later
 * @returns {boolean} Whether two days are close enough for rounds of one event.
 */
const areClose = (earlier, later) =>
  Date.parse(later) - Date.parse(earlier) <= Number(say("longest-pause")) * DAY;

/**
 * @param {SeasonEvent} event
 * @param {string} day
 * @returns {boolean} Whether a game of that day would be one of its games.
 */
const playsOn = (event, day) =>
  event.date <= day && (event.end ? day <= event.end : areClose(lastDay(event), day));

/** @param {SeasonEvent} event */
const isUnderway = (event) => playsOn(event, today());

/**
 * The event that is on that day, or else one that only its games date, and that follows at once.
 * @param {SeasonEvent[]} events
 * @param {string} day
 */
const eventOn = (events, day) =>
  events.find((each) => playsOn(each, day)) ??
  events.findLast((each) => !each.end && day < each.date && areClose(day, each.date));

/** @param {import("../players/document.js").Item} game What a file can say of it. */
const filedOf = ({ opponent, result, name, colour, round, date }) =>
  structuredClone({ opponent, result, name, colour, round, date });

/**
 * Today's game, if it was entered before it was played.
 * @param {import("../players/document.js").Player} player
 */
export function awaitedGame(player) {
  const games = eventsOf(player).find(isUnderway)?.games ?? [];
  const pending = resultOf().value;
  return games.find((game) => resultOf(game).value === pending && (game.date ?? today()) === today());
}

/**
 * @param {import("../players/document.js").Player} player
 * @param {{event?: SeasonEvent, game?: import("../players/document.js").Item}} [about] Nothing for today's.
 */
export function editGame(player, { event, game } = {}) {
  const sheet = new Sheet("game");
  const [events, picker] = [eventsOf(player), sheet.control("event")];
  /** @param {SeasonEvent} [wanted] Nothing chooses a new event. */
  function offer(wanted) {
    picker.replaceChildren(
      ...events
        .filter((each, place) => place < OFFERED_EVENTS || each === wanted)
        .map(({ uid, name, date }) =>
          element("option", { value: uid }, name || say("unnamed", { day: spelt(date) })),
        ),
      element("option", { value: "" }, say("new-event")),
    );
    picker.value = wanted?.uid ?? "";
  }
  offer(event ?? events.find(isUnderway));
  const chosen = () => events.find(({ uid }) => uid === picker.value);
  sheet.fill("event", {});
  sheet.fill("game", game ?? {});
  offerSystems(sheet, player);
  const results = /** @type {HTMLButtonElement[]} */ (all(sheet.form, "[data-result]"));
  for (const button of results) {
    button.ariaCurrent = String(Boolean(game) && button.dataset.result === resultOf(game).value);
  }

  const opponents = () => /** @type {HTMLInputElement[]} */ (all(sheet.form, "[name^=opponent]:enabled"));

  /**
   * @param {import("../players/document.js").Players} season
   * @param {string} result Nothing leaves it as it is.
   */
  function put(season, result) {
    const home = target(season, "events", chosen(), player);
    const old = find(season, game?.uid);
    const item = old?.item ?? append(home, "games");
    if (old && old.holder !== home) {
      old.list.splice(old.list.indexOf(item), 1);
      home.games = [...(home.games ?? []), item];
    }
    const asFiled = old?.holder.source && resultOf(item).value !== resultOf().value && filedOf(item);
    sheet.write("game", item);
    if (!chosen()) {
      Object.assign(home, { systems: sheet.systems, date: item.date ?? today() });
      sheet.write("event", home);
    }
    if (item.date > home.end && item.date !== game?.date) home.end = item.date;
    if (result || !old) item.result = result || say("pending");
    // The correction then outlasts the next version of the file.
    if (asFiled && JSON.stringify(asFiled) !== JSON.stringify(filedOf(item))) item.filed ??= asFiled;
    return item;
  }

  let asking = new AbortController();
  /** @param {{worth?: Record<string, string[][]>, detail?: string}} answer */
  function showWorth({ worth = {}, detail = "" }) {
    for (const button of results) {
      const figures = worth[button.dataset.result ?? ""] ?? [];
      const lines = figures.map(([text, system]) =>
        element("span", {}, text, " ", element("small", {}, system)),
      );
      button.querySelector(".worth")?.replaceChildren(...lines);
    }
    byId("worth-note")?.replaceChildren(detail);
  }

  function arrange() {
    const home = chosen();
    sheet.showOnly("data-event", home ? [] : ["new"]);
    sheet.showOnly("data-system", home ? systemsOf(home) : sheet.systems);
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const typed = opponents().some(({ value }) => value.trim().length > 2);
    showWorth({ detail: say(typed ? "worth-waiting" : "worth-prompt") });
    if (!typed) return;
    setTimeout(async () => {
      if (signal.aborted) return;
      const { season, made } = sheet.draft((draft) => put(draft, say("pending")));
      const text = alone(find(season, player.uid)?.item ?? player);
      const answer = await askForData(
        "season",
        formOf(text, { view: "worth", game: made.uid }),
        signal,
      ).catch(() => ({ detail: say("worth-failed") }));
      if (!signal.aborted) showWorth(answer);
    }, 200);
  }

  const day = sheet.control("date");
  let dayIsOurs = !game;
  function suggestDay() {
    const home = chosen();
    // An event with no last day, such as a league, may well have a game today.
    const playsToday = !home || isUnderway(home) || (!event && !home.end && home.date <= today());
    if (dayIsOurs) day.value = playsToday ? today() : (home.end ?? lastDay(home));
  }

  let eventIsOurs = !event; // it follows the typed day, until the user chooses or describes one
  sheet.form.oninput = ({ target }) => {
    eventIsOurs &&= target !== picker && !(target instanceof Element && target.closest("[data-event]"));
    if (eventIsOurs && target === day && day.value) offer(eventOn(events, day.value));
    dayIsOurs &&= target !== day;
    suggestDay();
    arrange();
  };
  suggestDay();
  for (const button of all(sheet.form, "[data-unrated]")) {
    button.onclick = () => {
      const control = sheet.control(button.dataset.unrated ?? "");
      control.value = control.dataset.null ?? "";
      arrange();
    };
  }
  arrange();
  sheet.open(game?.uid, (season, result) => {
    if (!opponents().length) return refuseSystems(sheet);
    const unopposed = resultOf(result ? { result } : game).unopposed;
    if (!unopposed && opponents().every(({ value }) => !value.trim()))
      return refuse(opponents()[0], say("needs-opponent"));
    const last = sheet.control("end");
    if (!chosen() && last.value && last.value < (day.value || today())) {
      if (!dayIsOurs) return refuse(last, say("ends-early"));
      day.value = last.value;
    }
    asking.abort();
    put(season, result);
  });
  if (!game) opponents()[0]?.focus();
}
