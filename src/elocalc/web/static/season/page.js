// My season: ties the players, their answers and their dialogs to the page.
import { download } from "../ask.js";
import { all, byId, element, hit } from "../dom.js";
import { askForData, followAnswers, formOf } from "../kit/answers.js";
import { mountKeeper } from "../kit/backups.js";
import { mountIntake } from "../kit/intake.js";
import { notify, offerUndo } from "../kit/notice.js";
import { morph } from "../kit/updater.js";
import { say } from "../kit/words.js";
import { alone, append, eventsOf, find, keeper, openPlayers, ratingsInOrder } from "../players/document.js";
import { siteOf } from "../players/online.js";
import { setAddress } from "../router.js";
import { Bringing, forgetReleasedFiles } from "./bringing.js";
import {
  editEvent,
  editItem,
  editNorm,
  editPlayer,
  editPublished,
  editTargets,
  settle,
  typedRating,
} from "./editors.js";
import { EventList } from "./events.js";
import { awaitedGame, editGame } from "./game.js";
import { GroupTable } from "./group.js";
import { drawLists } from "./lists.js";
import { isKept, passOverBlankPlayer, records, show, shown } from "./shown.js";

/** @typedef {import("../players/document.js").Player} Player */

const PANELS = ["goals", "history"]; // views whose answer is asked for only while they are on show
const HAS_GAMES = /\b(o|opponent)\d+=/; // a tracker's query has none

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

/** @param {Player} record @returns {string | undefined} The address of its latest games from a look-up. */
const fetchedFrom = (record) => eventsOf(record).find(({ source }) => siteOf(source))?.source;

/**
 * What is kept beside a deleted record goes with it.
 * @param {AbortSignal} signal
 */
function forgetDeleted(signal) {
  let before = records();
  const forget = () => {
    for (const { uid } of before.filter((each) => !find(keeper.content, each.uid))) {
      for (const name of ["standing", ...PANELS]) keeper.note(`answer/${uid}/${name}`, undefined);
    }
    before = records();
  };
  keeper.addEventListener("change", forget, { signal });
}

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export async function mount(main, { signal }) {
  const [events, panel] = [new EventList(), /** @type {HTMLElement} */ (byId("panel"))];
  const group = new GroupTable(signal);
  const asHistory = main.dataset.path === "history";
  let [view, system] = [history.state?.view ?? (asHistory ? "history" : "games"), ""];
  /** @type {"bring" | "group" | "look"} What a file that is chosen in the dialog is for. */
  let purpose = "bring";
  let opening = true; // until a link's games are in, no other record is shown in their place

  /**
   * @param {string} name
   * @param {Record<string, string>} fields
   */
  function question(name, fields) {
    const record = shown();
    if (!record || record.origin?.unread) return null;
    return { name: `${record.uid}/${name}`, text: alone(record), fields };
  }

  /** How its history is asked for. An opened record has its link's options and its file's notes. */
  function asLinked() {
    const { options, notes = [] } = shown()?.origin ?? {};
    return { ...options, system, notes: JSON.stringify(notes) };
  }

  const askStanding = followAnswers(
    main,
    signal,
    keeper,
    () =>
      main.matches("[data-unkept][data-view=history], [data-view=group]") ? null : question("standing", {}),
    (page) => {
      showParts(page, ["standing", "prompts", "checks", "season-notes"]);
      events.take(page);
      const record = shown();
      if (record) events.draw(record);
    },
  );
  const askPanel = followAnswers(
    panel,
    signal,
    keeper,
    () => (PANELS.includes(view) ? question(view, { ...asLinked(), view }) : null),
    (page) => showParts(page, ["panel-answer"]),
  );

  function draw() {
    if (opening) return;
    byId("linked")?.remove();
    const record = shown();
    const kept = Boolean(record && isKept(record));
    if (record && !kept && view === "backup") view = "history";
    if (view === "group" && keeper.content.players.length < 2) view = "games";
    Object.assign(main.dataset, { state: record ? "filled" : keeper.flaw ? "locked" : "empty", view });
    main.toggleAttribute("data-unkept", Boolean(record) && !kept);
    main.toggleAttribute("data-unread", Boolean(record?.origin?.unread));
    main.toggleAttribute("data-file", Boolean(record && bringing.hasFilesOf(record)));
    main.toggleAttribute("data-several", keeper.content.players.length > 1);
    for (const tab of all(main, "[data-do=view][aria-pressed], .tabs button"))
      tab.ariaPressed = String(tab.dataset.view === view);
    for (const part of all(main, "[data-in]")) part.hidden = !part.dataset.in?.split(" ").includes(view);
    const [intake, home] = [byId("import"), byId(record || purpose === "group" ? "import-sheet" : "look")];
    if (intake && intake.parentElement !== home) home?.append(intake);
    if (record) {
      drawLists(record, view === "group");
      const site = siteOf(fetchedFrom(record));
      for (const button of all(main, "[data-look-up=new-games]")) {
        button.hidden = !site;
        button.textContent = say("new-games", { site });
      }
      byId("today")?.replaceChildren(say(awaitedGame(record) ? "todays-result" : "todays-game"));
      events.draw(record);
    }
    askStanding();
    askPanel();
    if (view === "group") group.refresh();
  }

  /**
   * @param {string} uid
   * @param {string} [wanted] A view.
   */
  function turnTo(uid, wanted = view) {
    show(uid);
    [view, opening] = [wanted, false];
    const link = shown()?.origin?.link;
    setAddress(link ? `./history?${link}` : "./season", { view, record: uid, link: "" });
    draw();
  }

  const bringing = new Bringing(signal, turnTo);

  /** @type {Record<string, (record: Player, data: DOMStringMap, button: HTMLElement) => unknown>} */
  const actions = {
    view: (record, data) => turnTo(record.uid, data.view),
    system(_, data) {
      system = data.system ?? "";
      draw();
    },
    choose(_, { uid = "" }) {
      turnTo(uid, view === "group" ? "games" : view);
      const record = shown();
      if (record?.origin?.unread) bringing.readReleased(record);
    },
    turn(record, { uid = "" }, button) {
      events.turn(uid, button.ariaExpanded !== "true");
      events.draw(record);
    },
    sort: (_, { column }) => group.sortBy(Number(column)),
    async calculate(record, { uid = "", to = "" }) {
      const body = formOf(alone(record), { view: "link", event: uid, to });
      const answer = await askForData("season", body, signal).catch(() => ({}));
      if (signal.aborted) return;
      if (!answer.address) return notify(answer.detail ?? say("unanswered"));
      const link = main.appendChild(element("a", { href: `./${answer.address}`, hidden: true }));
      link.click();
      link.remove();
    },
    earlier(record) {
      events.showMore();
      events.draw(record);
    },
    edit(record, { uid }) {
      const { item, kind, holder } = find(keeper.content, uid) ?? {};
      return kind === "games"
        ? editGame(record, { event: holder, game: item })
        : editItem(record, kind, item);
    },
    player: () => editPlayer(),
    event: (record) => editEvent(record),
    targets: (record) => editTargets(record),
    norm: (record) => editNorm(record),
    today(record) {
      // Without a published rating, a player who has one in the calculator would count as unrated.
      if (typedRating(record).rating) return editPublished(record);
      const game = awaitedGame(record);
      return editGame(record, game && { event: find(keeper.content, game.uid)?.holder, game });
    },
    game: (record, { uid }) => editGame(record, { event: find(keeper.content, uid)?.item }),
    published: (record, { entry }) => editPublished(record, undefined, entry && JSON.parse(entry)),
    import(_, data, button) {
      button.closest("dialog")?.close();
      purpose = /** @type {typeof purpose} */ (data.purpose ?? "bring");
      draw();
      const dialog = /** @type {HTMLDialogElement} */ (byId("import-sheet"));
      for (const title of all(dialog, "[data-purpose]")) title.hidden = title.dataset.purpose !== purpose;
      dialog.showModal();
      dialog.onclose = () => {
        if (dialog.open) return;
        purpose = "bring";
        draw();
      };
    },
    keep(record, _, button) {
      button.closest("dialog")?.close();
      bringing.keep(record);
    },
    read: (record) => bringing.readReleased(record),
    reread: (record) => bringing.readAgain(record),
    close({ uid }) {
      const change = keeper.change((content) => {
        content.opened = content.opened?.filter((record) => record.uid !== uid);
        if (!content.opened?.length) delete content.opened;
      });
      turnTo("");
      offerUndo(keeper, change, say("closed"));
    },
    confirm(record, { entry = "{}" }) {
      const change = keeper.change((content) => {
        const own = find(content, record.uid)?.item ?? record;
        settle(own, append(own, "published", JSON.parse(entry)));
      });
      offerUndo(keeper, change, say("published-saved"));
    },
    includes(record, { entry = "{}" }) {
      const { system, list, ...answer } = JSON.parse(entry);
      const change = keeper.change((content) => {
        const published = ratingsInOrder(find(content, record.uid)?.item.published);
        const latest = published.findLast((each) => each.system === system && each.list === list);
        Object.assign(latest ?? {}, answer);
      });
      offerUndo(keeper, change, say("published-saved"));
    },
    result(_, { uid, result }) {
      const change = keeper.change((content) => Object.assign(find(content, uid)?.item ?? {}, { result }));
      offerUndo(keeper, change, say("game-saved"));
    },
    async export(record, { export: kind = "", of = "" }) {
      const players = of === "group" ? group.players : [record];
      const body = formOf(alone(...players), { ...asLinked(), export: kind, view: of });
      const refusal = await download("season", { body }).catch(() => notify(say("export-failed")));
      if (refusal) notify(refusal.querySelector(".intro p")?.textContent ?? "");
    },
  };

  /** @param {File[]} files */
  function takeFiles(files) {
    const chosen = /** @type {HTMLDialogElement} */ (byId("import-sheet")).open;
    const usual = view === "group" ? "group" : shown() ? "bring" : "look";
    return bringing.files(chosen ? purpose : usual, files);
  }

  /** @param {string} [address] */
  async function lookUpGames(address, isTapped = false) {
    const file = await (await import("./lookup.js")).lookUpGames(signal, address, isTapped);
    return file && takeFiles([file]);
  }

  /** @param {HTMLElement} button */
  async function lookUp(button) {
    const [kind, record, form] = [button.dataset.lookUp, shown(), button.closest("form")];
    if (kind === "games") return lookUpGames();
    if (kind === "new-games" && record) return lookUpGames(fetchedFrom(record), true);
    const script = await import("./lookup.js");
    if (kind === "opponent" && form) return script.lookUpOpponent(signal, form);
    const isNew = kind === "new-player";
    const name = String(form && new FormData(form).get("name"));
    const found = await script.lookUpRatings(
      signal,
      isNew || !record ? { name } : { name: record.name, fide_id: record.fide_id },
    );
    if (!found) return;
    button.closest("dialog")?.close();
    bringing.ratings(found, isNew ? "" : (record?.uid ?? ""));
  }

  let lastAction = "";
  main.addEventListener("click", (event) => {
    const online = hit(event, "[data-look-up]");
    if (online) lookUp(online).catch(() => notify(say("script-lost")));
    const button = hit(event, "[data-do]");
    // These move what is under the finger, so a double tap's second half would hit something else.
    if (event.detail > 1 && ["result", "confirm", "close", "keep"].includes(lastAction)) return;
    lastAction = button?.dataset.do ?? "";
    if (button) actions[lastAction](/** @type {Player} */ (shown()), button.dataset, button);
  });

  await mountKeeper(main, signal, keeper, (mine, loaded) => bringing.merge(mine, loaded));
  await openPlayers();
  if (signal.aborted) return;
  keeper.addEventListener("change", draw, { signal });
  keeper.addEventListener(
    "state",
    () => (main.dataset.state === "locked") !== Boolean(keeper.flaw) && draw(),
    { signal },
  );
  forgetDeleted(signal);
  forgetReleasedFiles();
  // The calculator hands over a site's export.
  main.addEventListener("look", (event) => bringing.files("look", /** @type {CustomEvent} */ (event).detail));
  mountIntake(signal, takeFiles, { lookUp: lookUpGames });

  const link = history.state?.link || location.search.slice(1);
  const lastOpened = asHistory && keeper.content.opened?.findLast(({ origin }) => !origin?.link);
  const wanted = find(keeper.content, history.state?.record)?.item ?? lastOpened;
  show(wanted ? wanted.uid : "");
  if (!wanted) passOverBlankPlayer();
  const isNew = HAS_GAMES.test(link) && !keeper.flaw && shown()?.origin?.link !== link;
  opening = isNew && asHistory;
  draw();
  const record = shown();
  if (isNew) {
    bringing.link(asHistory ? "look" : "bring", link, history.state?.player).then((done) => {
      if (!done && !signal.aborted) turnTo(record?.uid ?? "");
    });
  } else if (record?.origin?.unread) bringing.readReleased(record);
}
