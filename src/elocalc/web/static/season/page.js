// My season: ties the kept document, its answers and its dialogs to the page.

import { download } from "../ask.js";
import { all, byId, element, hit } from "../dom.js";
import { askForData, followAnswers, formOf } from "../kit/answers.js";
import { mountKeeper } from "../kit/backups.js";
import { notify, offerUndo } from "../kit/notice.js";
import { morph } from "../kit/updater.js";
import { say, spelt } from "../kit/words.js";
import { alone, append, choosePlayer, chosenPlayer, find, keeper, openPlayers } from "../players/document.js";
import { setAddress } from "../router.js";
import { bringIn } from "./bringing.js";
import { editEvent, editNorm, editPlayer, editPublished, editTargets, settle } from "./editors.js";
import { EventList, labelOf, redraw, stamp } from "./events.js";
import { awaitedGame, editGame } from "./game.js";

/** @typedef {import("../players/document.js").Player} Player */

const PANELS = ["goals", "history"]; // views whose answer is asked for only while they are on show

/**
 * @param {string} mine
 * @param {string} loaded
 */
async function merge(mine, loaded) {
  const answer = await askForData("season", formOf(mine, { action: "merge", loaded: new Blob([loaded]) }));
  return answer.season ?? answer.detail;
}

/**
 * Take an answer's parts, or empty them until there is one.
 * @param {Document | null} page
 * @param {string[]} ids
 */
function showParts(page, ids) {
  for (const id of ids) {
    const [old, fresh] = [byId(id), page?.getElementById(id)];
    if (old && fresh) morph(old, /** @type {Element} */ (fresh.cloneNode(true)));
    else old?.replaceChildren(...(old.dataset.empty ? [element("p", {}, old.dataset.empty)] : []));
  }
}

/** @param {Player} player */
function drawLists(player) {
  redraw(
    "players",
    keeper.content.players.map(({ uid, name }) => {
      const chip = stamp("player", uid, { name: String(name || say("nameless")) });
      chip.firstElementChild?.setAttribute("aria-pressed", String(uid === player.uid));
      return chip;
    }),
  );
  const published = (player.published ?? []).toSorted((one, other) =>
    `${other.list}`.localeCompare(one.list),
  );
  redraw(
    "published",
    published.map(({ uid, system, list, rating }) =>
      stamp("entry", uid, {
        name: spelt(list),
        detail: labelOf(system ?? say("default-system")),
        figure: String(rating ?? say("unrated")),
      }),
    ),
  );
  redraw(
    "norms",
    (player.norms ?? []).map(({ uid, name, date, title }) =>
      stamp("entry", uid, { name: String(name ?? ""), detail: spelt(date), figure: String(title ?? "") }),
    ),
  );
}

/**
 * Open the dialog of a player, or of any item of theirs.
 * @param {Player} player
 * @param {string | undefined} uid
 */
function edit(player, uid) {
  const { item, kind, holder } = find(keeper.content, uid) ?? {};
  if (!item || kind === "players") editPlayer(player);
  else if (kind === "events") editEvent(player, item);
  else if (kind === "published") editPublished(player, item);
  else if (kind === "norms") editNorm(player, item);
  else editGame(player, { event: holder, game: item });
}

/**
 * A deleted player's kept answers go with them.
 * @param {AbortSignal} signal
 */
function forgetDeleted(signal) {
  let { players } = keeper.content;
  const forget = () => {
    for (const { uid } of players.filter((each) => !find(keeper.content, each.uid))) {
      for (const name of ["standing", ...PANELS]) keeper.note(`answer/${uid}/${name}`, undefined);
    }
    ({ players } = keeper.content);
  };
  keeper.addEventListener("change", forget, { signal });
}

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal }) {
  const [events, panel] = [new EventList(), /** @type {HTMLElement} */ (byId("panel"))];
  let [view, system] = [history.state?.view ?? "games", ""];

  /**
   * @param {string} name
   * @param {Record<string, string>} fields
   */
  function question(name, fields) {
    const player = keeper.flaw ? undefined : chosenPlayer();
    return player ? { name: `${player.uid}/${name}`, text: alone(player), fields } : null;
  }

  const askStanding = followAnswers(
    main,
    signal,
    keeper,
    () => question("standing", {}),
    (page) => {
      showParts(page, ["standing", "prompts", "checks", "season-notes"]);
      events.take(page);
      const player = chosenPlayer();
      if (player) events.draw(player);
    },
  );
  const askPanel = followAnswers(
    panel,
    signal,
    keeper,
    () => (PANELS.includes(view) ? question(view, { view, system }) : null),
    (page) => showParts(page, ["panel-answer"]),
  );

  function draw() {
    const player = keeper.flaw ? undefined : chosenPlayer();
    main.dataset.state = player ? "filled" : keeper.flaw ? "locked" : "empty";
    for (const tab of all(main, "[data-do=view]")) tab.ariaPressed = String(tab.dataset.view === view);
    for (const part of all(main, "[data-in]")) part.hidden = !part.dataset.in?.split(" ").includes(view);
    if (player) {
      drawLists(player);
      byId("today")?.replaceChildren(say(awaitedGame(player) ? "todays-result" : "todays-game"));
      events.draw(player);
    }
    askStanding();
    askPanel();
  }

  /** @type {Record<string, (player: Player, data: DOMStringMap, button: HTMLElement) => unknown>} */
  const actions = {
    view(_, data) {
      view = data.view;
      setAddress("./season", { view });
      draw();
    },
    system(_, data) {
      system = data.system ?? "";
      draw();
    },
    choose(_, { uid = "" }) {
      choosePlayer(uid);
      draw();
    },
    turn(player, { uid = "" }, button) {
      events.turn(uid, button.ariaExpanded !== "true");
      events.draw(player);
    },
    earlier(player) {
      events.showMore();
      events.draw(player);
    },
    edit: (player, { uid }) => edit(player, uid),
    player: () => editPlayer(),
    event: (player) => editEvent(player),
    targets: (player) => editTargets(player),
    norm: (player) => editNorm(player),
    today(player) {
      const game = awaitedGame(player);
      return game ? edit(player, game.uid) : editGame(player);
    },
    game: (player, { uid }) => editGame(player, { event: find(keeper.content, uid)?.item }),
    published: (player, { entry = "{}" }) => editPublished(player, undefined, JSON.parse(entry)),
    bring: () => bringIn(),
    confirm(player, { entry = "{}" }) {
      const change = keeper.change((season) => {
        const own = find(season, player.uid)?.item ?? player;
        settle(own, append(own, "published", JSON.parse(entry)));
      });
      offerUndo(keeper, change, say("published-saved"));
    },
    result(_, { uid, result }) {
      const change = keeper.change((season) => Object.assign(find(season, uid)?.item ?? {}, { result }));
      offerUndo(keeper, change, say("game-saved"));
    },
    async export(player, { export: kind = "" }) {
      const body = formOf(alone(player), { export: kind });
      const refusal = await download("season", { body }).catch(() => notify(say("export-failed")));
      if (refusal) notify(refusal.querySelector(".intro p")?.textContent ?? "");
    },
  };

  main.addEventListener("click", (event) => {
    hit(event, "[data-close]")?.closest("dialog")?.close();
    const button = hit(event, "[data-do]");
    // These move what is under the finger, so a double tap's second half would hit something else.
    if (event.detail > 1 && button?.matches("[data-do=result], [data-do=confirm]")) return;
    if (button)
      actions[button.dataset.do ?? ""](/** @type {Player} */ (chosenPlayer()), button.dataset, button);
  });

  await mountKeeper(main, signal, keeper, merge);
  if (signal.aborted) return;
  await openPlayers();
  if (signal.aborted) return;
  keeper.addEventListener("change", draw, { signal });
  forgetDeleted(signal);
  keeper.addEventListener(
    "state",
    () => (main.dataset.state === "locked") !== Boolean(keeper.flaw) && draw(),
    { signal },
  );
  draw();
  const link = history.state?.link || location.search.slice(1);
  // A query with no game in it, such as a tracker's, brings nothing.
  if (/\bo\d+=/.test(link) && !keeper.flaw) {
    bringIn(link).then(() => signal.aborted || setAddress("./season", { link: "" }));
  }
}
