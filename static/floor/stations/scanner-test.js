/** This module says how a scan arrived. It hears scans as the till does, so a pass holds there. */

import { find } from "../../hall/js/dom.js";
import { takeScans } from "../../hall/js/scans.js";

const LONGEST_SHOWN = 40;

const result = find("#scan-result");
let scans = 0;
let typed = "";

/**
 * @param {string} tone
 * @param {string} words
 */
function show(tone, words) {
  typed = "";
  result.className = `notice ${tone}`;
  result.textContent = `Scan ${++scans}: ${words}`;
  result.scrollIntoView({ block: "nearest" });
}

takeScans({
  take({ kind, name, text }) {
    if (name) return show("good", `the scanner works. It read ${kind === "test" ? "the test code" : name}.`);
    return show(
      "warn",
      `it read “${text.slice(0, LONGEST_SHOWN)}”, which is not a code of this hall. If you scanned one, ` +
        "turn off the scanner's prefix, and give it the same keyboard language as this computer.",
    );
  },
});

// Keys that get this far were taken for typing.
document.addEventListener("keydown", ({ key }) => {
  if (key.length === 1) typed += key;
  if (!["Enter", "Tab"].includes(key)) return;
  if (typed.toUpperCase().endsWith("TEST")) {
    show("warn", "the code came as slowly as typing. Turn off the scanner's delay between characters.");
  }
  typed = "";
});
