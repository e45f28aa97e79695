/** The paymaster's keys. Each presses a button that is on the screen. */

import "./winner.js";
import { findAll } from "../hall/js/dom.js";
import { bindKeys } from "../hall/js/keys.js";

/** @param {string} selector */
const press = (selector) => () => findAll(selector)[0]?.click();

bindKeys({
  ...Object.fromEntries(["F2", "F3", "F4", "F7"].map((key) => [key, press(`[data-key=${key}]`)])),
  F8: press("a[data-ready]"),
});

// A scanner types wherever the focus is, so its first character is sent to the slip box.
document.addEventListener("keydown", (event) => {
  const plain = /^[p\d]$/i.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (plain && !document.querySelector("dialog[open]")) findAll("#slip")[0]?.focus();
});

// Ages go on rising while the hall is quiet.
setInterval(() => document.body.dispatchEvent(new CustomEvent("hall:changed")), 60_000);
