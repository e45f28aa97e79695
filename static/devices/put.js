/** This helper redraws one region of a device's page. */

import { fill, find } from "../hall/js/dom.js";

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Rebuild a region only when its facts change, so that nothing flickers or is read out twice.
 * @param {string} selector
 * @param {unknown[]} facts
 * @param {() => any} build
 */
export function put(selector, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.get(selector) === key) return;
  drawn.set(selector, key);
  fill(find(selector), build());
}
