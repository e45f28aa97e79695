/** These helpers put figures into sentences. */

import { dollars } from "./money.js";

/**
 * Return a count with its noun, such as "1 face" or "9,000 faces".
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count.toLocaleString("en-CA")} ${thing}${count === 1 ? "" : "s"}`;
}

/** @type {(place: number) => string} For a place from 1 to 20. */
export const wildRule = (place) => `${place}${["th", "st", "nd", "rd"][place] ?? "th"} ball wild`;

/**
 * Fill each `{field}` or `{dotted.path}` from an answer. Cents are shown as dollars.
 * @param {string} text
 * @param {any} answer
 */
export function fillIn(text, answer) {
  return text.replace(/\{([\w.]+)\}/g, (_, /** @type {string} */ path) => {
    const value = path.split(".").reduce((holder, step) => holder?.[step], answer);
    return path.endsWith("_cents") && typeof value === "number" ? dollars(value) : String(value ?? "");
  });
}
