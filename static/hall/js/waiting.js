/** This module holds a screen while it finds out what became of a write. */

import { el } from "./dom.js";

const TITLE = "Finding out what happened";
const ADVICE = "The answer to the last thing sent has not come. Do not enter it again, here or at another station.";

/** @typedef {{say: (trouble: string) => void, end: () => void}} Waiting */

/**
 * Hold the screen behind a dialog that nobody can close.
 * @param {string} [words] Show these in a banner instead, for a screen that must stay usable.
 * @returns {Waiting}
 */
export function showWaiting(words) {
  const trouble = el("p", { role: "status" });
  const say = (/** @type {string} */ text) => void (trouble.textContent = text);
  if (words) {
    const banner = el("div", { class: "in-doubt", role: "alert" }, el("strong", {}, words), trouble);
    document.body.append(banner);
    return { say, end: () => banner.remove() };
  }
  const content = el("div", { class: "stack" }, el("p", {}, ADVICE), el("progress", { "aria-label": TITLE }), trouble);
  const dialog = el("dialog", { class: "finding-out", "aria-label": TITLE }, el("h2", {}, TITLE), content);
  // A browser lets a second Escape close even a dialog that refused the first.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  document.body.append(dialog);
  dialog.showModal();
  const end = () => {
    dialog.close();
    dialog.remove();
  };
  return { say, end };
}
