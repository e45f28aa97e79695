/** This module draws a keypad, for a touch screen with no keyboard. */

import { el, icon } from "./dom.js";

/**
 * Return a keypad that types into `input`. It stays out of the tab order.
 * @param {HTMLInputElement} input
 */
export function keypad(input) {
  /** @type {(face: string | Node, edit: (text: string) => string, label?: string) => Node} */
  const key = (face, edit, label) => {
    const onclick = () => {
      input.value = edit(input.value);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.focus();
    };
    const attributes = { type: "button", class: "button", tabindex: -1, "aria-label": label };
    return el("button", { ...attributes, onclick }, face);
  };
  const digit = (/** @type {string} */ face) => key(face, (text) => text + face);
  return el(
    "div",
    { class: "keypad" },
    [..."123456789"].map(digit),
    key("Clear", () => ""),
    digit("0"),
    key(icon("back"), (text) => text.slice(0, -1), "Delete the last digit"),
  );
}
