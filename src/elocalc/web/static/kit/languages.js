// The visitor's language: offered, chosen and remembered.
import { all, byId, element } from "../dom.js";
import { Memo } from "./storage.js";
import { language, say } from "./words.js";

/** @type {Memo<string>} */
const chosen = new Memo("language");

/** @returns {HTMLAnchorElement[]} */
const links = () => all(document, "#languages a");

/**
 * A reload at the new address keeps all that any reload keeps. Following the link would not: the
 * page would take its own address for someone else's link.
 * @param {HTMLAnchorElement} link
 */
export function chooseLanguage(link) {
  chosen.write(link.lang);
  const path = byId("main")?.dataset.path ?? "";
  history.replaceState(history.state, "", new URL(`./${path}${location.search}${location.hash}`, link.href));
  location.reload();
}

/** @param {HTMLAnchorElement} link */
function offer(link) {
  const { href, lang, hreflang } = link;
  const line = element("p", { id: "other-language" });
  const onclick = () => {
    chosen.write(language);
    line.remove();
  };
  line.append(
    element("a", { href, lang, hreflang }, link.dataset.offer ?? ""),
    element("button", { className: "quiet", ariaLabel: say("dismiss"), onclick }, "×"),
  );
  document.querySelector("header")?.append(line);
}

/** @returns {boolean} Whether the page is about to come again, in the language that was chosen. */
export function followChoice() {
  if (window.top !== window) return false; // the site around it has chosen
  const liked = [chosen.read(), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const [wanted] = liked.flatMap((code) => links().filter(({ lang }) => lang === code));
  // Only an address without a language leaves it open.
  if (language === "en" && wanted?.dataset.offer && wanted.lang === chosen.read()) {
    chooseLanguage(wanted);
    return true;
  }
  if (wanted?.dataset.offer) offer(wanted);
  return false;
}
