/** These rules tell a scanner from a hand, by the keys alone. */

import { identify, startsACode } from "./codes.js";

/**
 * @typedef {object} Stroke One character, from a keyboard or a scanner.
 * @property {string} key
 * @property {number} at When it was pressed, which can be well before a busy page hears of it.
 * @property {boolean} shifted A letter with Shift down. A scanner sends these whatever Caps Lock is.
 * @property {boolean} capital Shifted, or a capital that Caps Lock does not explain.
 * @property {"none" | "words" | "figures" | "pin"} box What it would be typed into.
 */

// Fingers can roll over two or three keys this fast, but cannot keep it up.
export const FAST_MS = 50;
// Once a scan is likely, a wireless scanner may stumble for this long.
const STUMBLE_MS = 150;
// The slowest scanner that is known by its prefix.
export const SLOW_MS = 250;
const LONGER_THAN_A_ROLL = 4;
// An account's 13 random characters hardly ever have fewer, and an order at the till hardly more.
const FEWEST_DIFFERENT = 7;

/** @param {Stroke[]} strokes */
export const textOf = (strokes) => strokes.map(({ key }) => key).join("");

/**
 * Return how soon the next key must come to belong to this burst.
 * @param {Stroke[]} burst
 */
export function burstGap(burst) {
  const [first] = burst;
  // Outside a box, nobody needs Shift for a letter.
  const likely = burst.length >= LONGER_THAN_A_ROLL || (first.shifted && first.box === "none");
  return likely ? STUMBLE_MS : FAST_MS;
}

/**
 * Tell whether keys that came at a scanner's speed are too many for a hand.
 * @param {Stroke[]} burst
 * @param {boolean} ended Enter or Tab followed at the same speed.
 */
export function isFastScan(burst, ended) {
  const [first, text] = [burst[0], textOf(burst)];
  if (first.box === "pin" && /^\d{1,8}$/.test(text)) return false;
  // Licences and swiped cards start with one of these, and may end their first line at once.
  if (ended && first.box !== "pin" && /^[@%]/.test(text)) return true;
  const keysOfAStation = burst.filter(({ key, capital }) => /[a-z]/i.test(key) && !capital).length;
  // A hand can fall on a row of product keys. A barcode has a digit, a capital or an ending.
  if (!ended && keysOfAStation === burst.length && burst.length <= 6) return false;
  if (!ended || keysOfAStation) return burst.length >= LONGER_THAN_A_ROLL;
  return burst.length >= (first.capital ? 2 : 3);
}

/**
 * Tell whether a burst is words. Dictation and typing aids are as fast as a scanner.
 * @param {Stroke[]} burst
 */
export function isWriting(burst) {
  const text = textOf(burst);
  const words = /\s/.test(text) || /^\p{L}[\p{Ll}'’.,-]*$/u.test(text);
  return burst[0].box === "words" && words && !burst.every(({ shifted }) => shifted);
}

/**
 * Tell whether keys that came at a hand's speed spell one of the hall's codes.
 * @param {Stroke[]} run
 * @param {boolean} ended
 */
export function isSlowScan(run, ended) {
  const { kind, name, text } = identify(textOf(run));
  // A note may well mention a receipt by its code.
  if (!name || kind === "test" || (run[0].box === "words" && !ended)) return false;
  return kind !== "account" || run.every(isPrinted) || new Set(text).size >= FEWEST_DIFFERENT;
}

/** @param {Stroke} stroke */
const isPrinted = ({ key, shifted }) => shifted || /\d/.test(key);

/**
 * Tell whether keys should wait, because a slow scanner may be part way through a code.
 * @param {Stroke[]} run
 * @param {boolean} canTakeBack The page can undo its keys, so small letters need not wait.
 */
export function mayBeSlowScan(run, canTakeBack) {
  return startsACode(textOf(run)) && (run[0].capital || !canTakeBack);
}
