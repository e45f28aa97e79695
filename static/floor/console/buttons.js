/** This module draws keys as buttons. */

import { el } from "../../hall/js/dom.js";
import { press } from "./typing.js";

/** @param {string} name */
export const keyCap = (name) => el("kbd", {}, name.length > 1 ? name.replace("Escape", "Esc") : name.toUpperCase());

/**
 * @param {import("./types.js").Key} key
 * @param {string} [size]
 */
export function keyButton({ key, label, tone }, size) {
  const attributes = { type: "button", class: ["button", tone, size], onclick: () => press(key) };
  return el("button", attributes, keyCap(key), label);
}

/**
 * Replace what an element holds only if it differs, so that no click or screen reader is upset.
 * @param {Element} element
 * @param {import("../../hall/js/dom.js").Child[]} children
 */
export function update(element, ...children) {
  const fresh = [...el("div", {}, ...children).childNodes];
  const same = (/** @type {Node} */ node, /** @type {number} */ place) => node.isEqualNode(element.childNodes[place]);
  if (fresh.length !== element.childNodes.length || !fresh.every(same)) element.replaceChildren(...fresh);
}
