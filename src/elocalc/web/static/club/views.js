// The list, the results and the members: which is on show, and its answer.
import { all, byId, element, hit } from "../dom.js";
import { followAnswers } from "../kit/answers.js";
import { morph } from "../kit/updater.js";
import { language, say } from "../kit/words.js";
import { onProgress } from "../kit/working.js";
import { keeper } from "./club.js";

const PAUSE = 250; // milliseconds after typing in Find

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @returns {() => void} Draws it all. It runs by itself at each change of the club.
 */
export function mountViews(main, signal) {
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));
  const find = /** @type {HTMLInputElement} */ (byId("club-find"));
  let [view, page, section] = ["list", "0", ""];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;

  function question() {
    if (keeper.isBlank || keeper.flaw) return null;
    /** @type {Record<string, string>} */
    const fields = view === "list" ? { view } : { view, page, find: find.value };
    return { name: view, text: keeper.text, fields };
  }

  function showSection() {
    const tables = all(main, "[data-of-section]");
    const shown = tables.some((each) => each.dataset.ofSection === section) ? section : "";
    for (const each of tables) each.hidden = each.dataset.ofSection !== shown;
    for (const each of all(main, "[data-section]")) {
      each.setAttribute("aria-pressed", String(each.dataset.section === shown));
    }
  }

  const refresh = followAnswers(main, signal, keeper, question, (answer) => {
    const fresh = answer?.getElementById("club-view");
    if (fresh) morph(part("club-view"), fresh);
    else part("club-view").replaceChildren();
    part("club-progress").removeAttribute("value");
    showSection();
  });

  function draw() {
    const { name, members } = keeper.content;
    main.dataset.state = keeper.flaw ? "flawed" : keeper.isBlank ? "empty" : "filled";
    part("club-title").textContent = name || say("club-untitled");
    // An earlier release put an ID in some names. Python takes it out at the next change.
    const names = members
      .filter((each) => !each.name.endsWith(`(${each.id})`))
      .map((each) => each.name)
      .sort(new Intl.Collator(language).compare);
    part("club-names").replaceChildren(...names.map((value) => element("option", { value })));
    refresh();
  }

  /**
   * @param {string} chosen
   * @param {string} [text] To find in it.
   */
  function open(chosen, text = "") {
    [view, page, find.value] = [chosen, "0", text];
    for (const tab of all(main, "[data-view]")) {
      tab.setAttribute("aria-pressed", String(tab.dataset.view === view));
    }
    part("club-finding").hidden = view === "list";
    part("club-add").hidden = view !== "members";
    refresh();
  }

  main.addEventListener("click", (event) => {
    const chosen = hit(event, "button")?.dataset ?? {};
    if (chosen.view) open(chosen.view);
    if (chosen.gamesOf) open("results", chosen.gamesOf);
    if (chosen.section !== undefined) {
      section = chosen.section;
      showSection();
    }
    if (chosen.page) {
      page = chosen.page;
      find.scrollIntoView({ block: "nearest" });
      refresh();
    }
  });
  find.addEventListener("input", () => {
    page = "0";
    clearTimeout(typing);
    typing = setTimeout(refresh, PAUSE);
  });
  onProgress(signal, part("club-progress"));
  keeper.addEventListener("change", draw, { signal });
  keeper.addEventListener("state", draw, { signal });
  return draw;
}
