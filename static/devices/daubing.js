/**
 * This module daubs a face as `check_face` in games/rules/faces.py does. It only guides the player.
 */

const CENTRE_BIT = 1 << 12;

/** @import { View } from "./state.js" */
/** @typedef {{number: number, squares: number[][]}} Face */
/** @typedef {{covered: number, way: number, missing: number, needs: number}} Marks */

/** @param {number} mask */
function bitCount(mask) {
  let count = 0;
  for (let left = mask; left; left &= left - 1) count++;
  return count;
}

/**
 * @param {number[][]} squares Either number of a Dual Dab square covers it.
 * @param {number[]} ways
 * @param {Set<number>} called
 * @returns {Marks} With the nearest way.
 */
export function mark(squares, ways, called) {
  let covered = CENTRE_BIT;
  squares.forEach((held, square) => {
    if (held.some((number) => called.has(number))) covered |= 1 << square;
  });
  let best = { covered, way: 0, missing: 0, needs: Infinity };
  for (const way of ways) {
    const missing = way & ~covered;
    const needs = bitCount(missing);
    if (needs < best.needs) best = { covered, way, missing, needs };
  }
  return best;
}

/**
 * @param {Face[]} faces
 * @param {number[]} ways
 * @param {number[]} calls
 * @returns {(Face & Marks)[]} The nearest to a win first.
 */
function rank(faces, ways, calls) {
  const called = new Set(calls);
  return faces
    .map((face) => ({ ...face, ...mark(face.squares, ways, called) }))
    .sort((a, b) => a.needs - b.needs || a.number - b.number);
}

/** Return the free numbers, and the calls that the player has acknowledged and that are still in the record. */
export const daubed = (/** @type {View} */ { calls, free, acknowledged }) => [...free, ...calls.filter((ball) => acknowledged.includes(ball))];

/** @param {View} shown */
export function ranked(shown) {
  const { mine, ways } = shown;
  if (!mine || !ways.length) return [];
  return rank(mine.faces.filter(({ number }) => !mine.spent.includes(number)), ways, daubed(shown));
}

/** @type {(shown: View) => boolean} Whether the player has the pattern on as many faces as it needs. */
export const hasBingo = (shown) => ranked(shown)[shown.facesNeeded - 1]?.needs === 0;

/** @type {(a: number[], b: number[]) => boolean} */
export const sameCalls = (a, b) => a.length === b.length && a.every((ball, at) => ball === b[at]);

/**
 * Return what a press of Daub would acknowledge. A corrected record needs it, even with no new
 * call.
 * @param {number[]} calls
 * @param {number[]} acknowledged
 */
export function toAcknowledge(calls, acknowledged) {
  const corrected = !sameCalls(calls.slice(0, acknowledged.length), acknowledged);
  const fresh = calls.filter((ball) => !acknowledged.includes(ball));
  return { corrected, fresh, due: corrected || fresh.length > 0 };
}
