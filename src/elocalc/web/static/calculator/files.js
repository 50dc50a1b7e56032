// Fetches the intake and the review at the first sign of a file, which keeps a first visit light.
import { all, byId } from "../dom.js";
import { notify } from "../kit/notice.js";
import { Memo } from "../kit/storage.js";
import { say } from "../kit/words.js";

/** @param {import("./desk.js").Desk} desk */
export function awaitFiles(desk) {
  const fold = /** @type {HTMLDetailsElement} */ (byId("group-file"));
  const [picker, box] = /** @type {HTMLInputElement[]} */ (all(fold, "#file, #paste"));
  const { signal } = desk;
  let fetched = false;
  let pressed = false; // Read, before its script came

  async function fetchIntake() {
    if (fetched) return;
    fetched = true;
    const module = await import("./bringing.js").catch(() => {
      notify(say("script-lost"), { [say("reload")]: () => location.reload() });
    });
    if (!module || signal.aborted) return;
    module.bringFiles(desk);
    if (pressed) byId("read")?.click();
  }

  /** @type {Memo<{paste?: string}>} Where the release kept a paste that was not read yet. */
  const released = new Memo("unread", { tab: true });
  box.value ||= released.read()?.paste ?? "";
  released.erase();
  box.value ||= new Memo(`${desk.path}.paste`, { tab: true }).read() ?? "";
  fold.open ||= Boolean(box.value);
  const press = () => {
    pressed = true;
  };
  byId("read")?.addEventListener("click", press, { signal });
  for (const type of ["toggle", "change"]) fold.addEventListener(type, fetchIntake, { signal });
  addEventListener("dragenter", fetchIntake, { signal });
  if (fold.open || picker.files?.length) fetchIntake();
}
