// Restoring a backup: one that the table made, or a file from this phone.

import { ApiError, attempt, call, remove } from "./api.js";
import { showLocalTimes } from "./archive/shared.js";
import { confirmed, fill, h } from "./dom.js";
import { upload } from "./upload.js";

const WARNING =
  "The table goes back to how it was then, and later moves are set aside. Phones reconnect by themselves.";
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const buttons = [...document.querySelectorAll("button")];

/**
 * @param {"info" | "ok" | "trouble"} tone
 * @param {...(string | Node)} words
 */
function say(tone, ...words) {
  fill(progress, h("p.notice", { class: tone }, h("span", words)));
  progress.scrollIntoView({ block: "nearest" });
}

/** @param {() => Promise<unknown>} send */
async function restore(send) {
  if (!(await confirmed("Restore this backup?", WARNING, "Restore"))) return;
  for (const button of buttons) button.disabled = true;
  say("info", "Restoring…");
  try {
    await send();
    for (const section of document.querySelectorAll("main > section")) section.remove();
    fill(document.querySelector("h1"), "Restored");
    say("ok", "The backup is restored. ", h("a", { href: "/" }, "Go to the table"));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say("trouble", error.message);
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}

showLocalTimes();

for (const button of buttons.filter((each) => each.dataset.restore)) {
  // A file as the body, even an empty one, lifts the time limit on the answer.
  const send = () => call("POST", `/api/backups/${button.dataset.restore}/restore`, new Blob());
  button.addEventListener("click", () => restore(send));
}

for (const button of buttons.filter((each) => each.dataset.delete)) {
  const forget = async () => {
    const warning = "What the table held before that restore is removed for good.";
    if (!(await confirmed("Delete it?", warning, "Delete"))) return;
    await remove(`/api/backups/${button.dataset.delete}`);
    location.reload();
  };
  button.addEventListener("click", attempt(forget));
}

document.getElementById("choose")?.addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  picker.value = "";
  /** @param {number} share */
  const show = (share) => say("info", `Sending and restoring: ${Math.round(100 * share)}%`);
  if (file) restore(() => upload("/api/restore", file, {}, show));
});
