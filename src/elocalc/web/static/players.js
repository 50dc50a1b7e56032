// The Players page: the matches follow the typing.
import { byId } from "./dom.js";
import { follow } from "./kit/follow.js";
import { update } from "./kit/updater.js";
import { setAddress } from "./router.js";

/**
 * @param {HTMLElement} main
 * @param {import("./router.js").Visit} visit
 */
export function mount(main, { signal }) {
  const form = /** @type {HTMLFormElement | null} */ (byId("form"));
  if (!form) return;
  const controls = ["text", "system", "limit"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  const address = () =>
    `./players?${new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]))}`;
  const ask = follow(main, signal, () => ({ address: address() }), update);

  /** @param {Event} event */
  function search(event) {
    event.preventDefault();
    setAddress(address());
    ask(120);
  }
  for (const type of ["input", "submit"]) form.addEventListener(type, search, { signal });

  // The static site's first page was drawn before anyone knew its address.
  const [text] = controls;
  const linked = new URLSearchParams(location.search);
  if (!text.value) for (const control of controls) control.value = linked.get(control.name) ?? control.value;
  if (text.value !== text.defaultValue) ask();
}
