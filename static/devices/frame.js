/** Every device page uses this for the two modes for poor sight, and to keep the screen awake. */

import { el, findAll } from "../hall/js/dom.js";

/** Set up large print and high contrast, which stay with the device when its player leaves. */
export function setUpModes() {
  for (const mode of ["large-print", "high-contrast"]) {
    const buttons = findAll(`[data-mode=${mode}]`);
    const set = (/** @type {boolean} */ chosen) => {
      document.documentElement.classList.toggle(mode, chosen);
      for (const button of buttons) button.ariaPressed = String(chosen);
      localStorage.setItem(`bingohall.${mode}`, String(chosen));
    };
    set(localStorage.getItem(`bingohall.${mode}`) === "true");
    for (const button of buttons) button.addEventListener("click", () => set(button.ariaPressed !== "true"));
  }
}

/** Keep the screen on. Browsers allow this only over HTTPS, and end it when the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

/**
 * Name the device to the caller's console. Call it before following the feed.
 * @param {number} device
 */
export function takeSeat(device) {
  document.head.append(el("meta", { name: "feed-query", content: `screen=device-${device}` }));
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
