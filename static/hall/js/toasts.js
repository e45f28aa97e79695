/** Toasts are short messages at the foot of the screen. A tap goes through to what is beneath. */

import { el, find, icon } from "./dom.js";

const KEPT = "bingohall.toast";
const MOST_AT_ONCE = 3;
const ICONS = { good: "check", info: "info", warn: "warning", bad: "warning" };

/**
 * @param {string} message
 * @param {keyof typeof ICONS} [tone]
 */
export function toast(message, tone = "good") {
  const tray = find("#toasts");
  const note = el("div", { class: ["toast", tone] }, icon(ICONS[tone]), message);
  // Showing the popover afresh lifts it above any dialog opened since.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  // A second copy would say nothing new, and would cover the buttons above the first.
  [...tray.children].find((shown) => shown.textContent === message)?.remove();
  tray.append(note);
  if (tray.children.length > MOST_AT_ONCE) tray.firstElementChild?.remove();
  setTimeout(() => note.remove(), tone === "good" ? 4000 : 9000);
}

/**
 * Say what went wrong. Pass this to a `catch`.
 * @param {unknown} error
 */
export function toastError(error) {
  toast(error instanceof Error ? error.message : String(error), "bad");
}

/** @param {string} message */
export function toastOnNextPage(message) {
  sessionStorage.setItem(KEPT, message);
}

export function showKeptToast() {
  const message = sessionStorage.getItem(KEPT);
  sessionStorage.removeItem(KEPT);
  if (message) toast(message);
}
