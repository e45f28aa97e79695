/** These helpers redraw a monitor's regions, and let long lists take turns. */

import { fill, find } from "../../hall/js/dom.js";

const TURN_MS = 10_000;

/** @type {Map<string, string>} */
const drawnFrom = new Map();

/**
 * Redraw one region, but only if its facts changed, so that a sale never restarts an animation.
 * A region with nothing to show is hidden.
 * @template {unknown[]} Facts
 * @param {string} id
 * @param {(...facts: Facts) => import("../../hall/js/dom.js").Child} draw
 * @param {Facts} facts
 */
export function show(id, draw, ...facts) {
  const key = draw.name + JSON.stringify(facts);
  if (drawnFrom.get(id) === key) return;
  drawnFrom.set(id, key);
  const region = find(`#${id}`);
  fill(region, draw(...facts) || null);
  region.hidden = !region.hasChildNodes();
}

export function nothing() {
  return null;
}

/**
 * Cut a list into pages of about equal length.
 * @template T
 * @param {T[]} items
 * @param {number} most How many fit on one.
 */
export function pagesOf(items, most) {
  const length = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / length);
  return Array.from({ length }, (_, page) => items.slice(page * size, (page + 1) * size));
}

/**
 * Return the item whose turn it is.
 * @template T
 * @param {T[]} items
 * @param {number} now
 * @returns {T | undefined}
 */
export function inTurn(items, now) {
  return items[Math.floor(now / TURN_MS) % items.length];
}
