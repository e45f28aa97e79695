/** What the faces and a side game's page share: the two modes for poor sight, and staying awake. */

import { el, findAll } from "../hall/js/dom.js";

/** Large print and high contrast belong to the device, and outlast its player. */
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

/** Browsers offer this only over HTTPS, and take it back whenever the page is hidden. */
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
