// Results that follow the typing. The server does all the arithmetic and draws the whole page;
// this swaps in the parts marked data-live. Without it, the form is simply submitted.
import { recall, remember } from "./memory.js";

const RESULT_KEYS = { w: "1", 1: "1", d: "0.5", "=": "0.5", 5: "0.5", l: "0", 0: "0", "?": "?" };
const MOST_IN_A_LINK = 6000;
const form = () => document.getElementById("form");
const byId = (id) => document.getElementById(id);

let latest = 0; // an answer to any earlier state is dropped
let timer, underway;
let actions = []; // buttons pressed since the last answer that was shown

function update(delay = 0, replacement = null) {
  const turn = ++latest;
  clearTimeout(timer);
  underway?.abort();
  timer = setTimeout(() => ask(turn, replacement ?? new FormData(form())), delay);
}

async function ask(turn, data) {
  for (const action of actions) data.append("action", action);
  const loads = actions.includes("load") || form().method === "post";
  if (!loads) for (const name of ["file", "paste"]) data.delete(name);
  const query = loads ? "" : new URLSearchParams([...data].filter(worthSending)).toString();
  underway = new AbortController();
  const options = { signal: underway.signal };
  if (loads || query.length > MOST_IN_A_LINK) Object.assign(options, { method: "POST", body: data });
  form().setAttribute("aria-busy", "true");
  try {
    const target = options.body ? form().getAttribute("action") : `${location.pathname}?${query}`;
    const text = await (await fetch(target, options)).text();
    if (turn === latest) show(new DOMParser().parseFromString(text, "text/html"), loads);
  } catch {
    if (turn === latest) unanswered();
  }
  if (turn === latest) form().removeAttribute("aria-busy");
}

// An empty row still has its result, so it keeps its place.
const worthSending = ([, value]) => typeof value === "string" && value !== "";

function unanswered() {
  const message = document.createElement("p");
  message.className = "fault";
  message.textContent = "The server did not answer. Check the connection, then press Enter.";
  byId("headline").replaceChildren(message);
  byId("answer").replaceChildren();
  for (const old of document.querySelectorAll(".beside [data-live]")) old.replaceChildren();
}

const controls = (root) => [...root.querySelectorAll("[name]")].map((each) => each.name).join();

function show(page, loaded) {
  const next = page.getElementById("form");
  const refused = next.querySelector("#file[aria-invalid]") && !next.querySelector("[name=kept]");
  const redraw = !refused && (actions.length || controls(next) !== controls(form()));
  const filled = loaded && !next.querySelector("#group-file[open]") && !refused;
  const moved = actions.some((action) => action.startsWith("set:")) || (loaded && actions.length);
  if (redraw) replaceForm(next.cloneNode(true), filled);
  actions = [];
  for (const part of page.querySelectorAll("[data-live]")) {
    const old = byId(part.id);
    if (!old) continue;
    old.className = part.className;
    if (old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  for (const control of form().querySelectorAll("[aria-describedby]")) {
    const invalid = page.getElementById(control.id)?.hasAttribute("aria-invalid");
    if (invalid) control.setAttribute("aria-invalid", "true");
    else control.removeAttribute("aria-invalid");
  }
  for (const fold of form().querySelectorAll("details:has(.error:not(:empty))")) fold.open = true;
  form().removeAttribute("data-fresh");
  for (const name of ["players", "pool"]) {
    if (name in next.dataset) form().dataset[name] = next.dataset[name];
    else delete form().dataset[name];
  }
  if (refused) return;
  if (moved && form().matches(".of-file > *") && byId("answer").querySelector(".onward")) {
    byId("answer").scrollIntoView();
  }
  form().setAttribute("action", next.getAttribute("action"));
  history.replaceState(null, "", next.getAttribute("action"));
  document.dispatchEvent(new Event("answered"));
}

function replaceForm(next, filled) {
  const old = form();
  const active = document.activeElement;
  const same = (element) => next.querySelector(`[id="${element.id}"]`);
  for (const fold of old.querySelectorAll("details[open]")) {
    if (same(fold) && !(filled && fold.id === "group-file")) same(fold).open = true;
  }
  for (const picker of old.querySelectorAll("[type=file]")) {
    const unread = !filled && form().method !== "post" && !next.querySelector("[name=kept]");
    if (same(picker) && (unread || same(picker).matches("[data-hold]"))) same(picker).files = picker.files;
  }
  if (byId("rare")) same(byId("rare")).checked = byId("rare").checked;
  if (byId("paste") && !filled) same(byId("paste")).value = byId("paste").value;
  const removed = actions.findLast((action) => action.startsWith("remove-"));
  const wanted =
    next.querySelector("[autofocus]") ??
    (removed && (same({ id: `add-row-${removed.split(":")[1]}` }) ?? same({ id: "add-row-1" }))) ??
    (filled && active.id === "load" ? next.querySelector("#group-file summary") : same(active));
  const inside = old.contains(active);
  old.replaceWith(next);
  if (inside || actions.length) wanted?.focus({ preventScroll: wanted.id === active.id });
  if (wanted?.id === active.id && active.selectionStart != null) {
    wanted.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}

// Done here, not by the server: a phone raises its keyboard only in direct answer to a tap.
function addRow(event) {
  const rows = event.querySelector(".rows");
  const blank = event.querySelector("template").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("§", rows.children.length + 1));
  rows.lastElementChild.querySelector("input").focus();
  update();
}

document.addEventListener("submit", (event) => {
  const { name, value } = event.submitter ?? {};
  if (name === "export" || name === "sort") return;
  event.preventDefault();
  if (name === "action" && value.startsWith("add-row")) return addRow(event.submitter.closest(".event"));
  if (name === "action") actions.push(value);
  else if (document.activeElement.closest("#group-file")) actions.push("load");
  update();
});

document.addEventListener("input", ({ target }) => {
  if (!target.name || !form().contains(target)) return;
  remember(form(), target);
  const posts = form().method === "post";
  if (target.type === "file") actions.push("load");
  else if (!posts && target.closest("#group-file")) return; // it waits for its own button
  update(target.matches("[type=text], [type=date], textarea") ? (posts ? 600 : 120) : 0);
});

function enter(input, value) {
  if (input.type === "radio") input.checked = true;
  else input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const group = event.target.closest(".results");
  const result = RESULT_KEYS[event.key.toLowerCase()];
  if (!group || !result || event.ctrlKey || event.metaKey || event.altKey) return;
  const radio = group.querySelector(`[value="${result}"]`);
  radio.focus();
  enter(radio);
});

document.addEventListener("click", async ({ target }) => {
  if (target.dataset.unrated) enter(byId(target.dataset.unrated), "unrated");
  if (target.id === "print") window.print();
  if (target.id === "copy") {
    // There is no clipboard on a page served over plain HTTP to another device.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    target.textContent = copied ? "Copied" : "Copy it from the address bar";
  }
});

document.documentElement.classList.add("scripted");
// On a slow connection the typing can start before this script has arrived.
const early = [...form().querySelectorAll("input[name]:not([type=file])")].some(
  (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked,
);
const recalled = recall(form());
if (recalled) actions.push("redraw");
if (recalled || early) update(0, recalled);
