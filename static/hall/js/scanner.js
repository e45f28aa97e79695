/**
 * This module reads every scan. A scanner is a keyboard, so it hears each key before the page.
 *
 * Outside a box a character is held for a moment, and is passed on once it is known to be typed.
 * In a box it appears at once, and the box is put back if it turns out to be part of a scan.
 */

import { identify, startsACode } from "./codes.js";
import { isTyping, keyName } from "./keys.js";
import { FAST_MS, SLOW_MS, burstGap, isFastScan, isSlowScan } from "./scan-rules.js";
import { isWriting, mayBeSlowScan, textOf } from "./scan-rules.js";
import { deliver, station } from "./scans.js";

/** @typedef {import("./scan-rules.js").Stroke & {event: KeyboardEvent, undo?: () => void}} Stroke */

const MODIFIERS = ["Shift", "CapsLock", "NumLock", "Control", "Alt", "AltGraph", "Meta"];
// A keyboard has no line feed, so scanners send one as Enter, Ctrl+J or the down arrow.
const ENDINGS = ["Enter", "Shift+Enter", "Tab", "Ctrl+j", "Ctrl+m"];
const LATER_ENDINGS = [...ENDINGS, "ArrowDown"];
// A password manager types as fast as a scanner.
const PASSWORD = "[autocomplete$=-password]";
const FIGURES = "[inputmode=decimal], [inputmode=numeric], [type=number], [type=date], [type=time]";

/** @type {Stroke[]} The characters since the last pause. Those with no `undo` are still held. */
let run = [];
/** @type {Stroke[]} The end of the run that came at a scanner's speed. */
let burst = [];
let scanEndedAt = -Infinity;
let scanWasOurs = true;
let timer = 0;

/**
 * @param {Element} target
 * @returns {Stroke["box"]}
 */
function boxOf(target) {
  if (!isTyping(target) || target.matches("[data-keys]")) return "none";
  if (target.matches("[type=password]")) return "pin";
  return target.matches(`select, [data-scan], ${FIGURES}`) ? "figures" : "words";
}

/** Return a function that puts the focused box, or else the station, back as it is now. */
function remember() {
  const box = /** @type {HTMLInputElement} */ (document.activeElement);
  if (boxOf(box) === "none") return station.remember?.() ?? (() => {});
  const { value, selectionStart, selectionEnd } = box;
  return () => {
    box.focus();
    if (box.value === value) return;
    box.value = value;
    if (typeof selectionStart === "number") box.setSelectionRange(selectionStart, selectionEnd);
    box.dispatchEvent(new Event(box.matches("select") ? "change" : "input", { bubbles: true }));
  };
}

/**
 * Give the page a copy of a key, where the focus now is. Return false if the page used it.
 * @param {KeyboardEvent} event
 */
function pressAgain(event) {
  return (document.activeElement ?? document.body).dispatchEvent(new KeyboardEvent("keydown", event));
}

/** @param {Stroke[]} strokes Those that are still held go to the page, as the typing they were. */
function release(strokes) {
  for (const stroke of strokes.filter(({ undo }) => !undo)) {
    stroke.undo = remember();
    const unused = pressAgain(stroke.event);
    // The key, or one before it, may have led to a box. A browser types only real keys into one.
    if (unused && isTyping(document.activeElement)) document.execCommand("insertText", false, stroke.key);
  }
}

/**
 * The run is over: act on the scan that it ends with, or let it be typing.
 * @param {number} [endedAt] When Enter or Tab was pressed, if that is what ended it.
 * @returns {boolean} Whether that ending is the scanner's, and must do nothing.
 */
function settle(endedAt) {
  const [all, fast] = [run, burst];
  [run, burst] = [[], []];
  clearTimeout(timer);
  if (!all.length) return false;
  const pause = (endedAt ?? Infinity) - all[all.length - 1].at;
  const byPrefix = isSlowScan(all, pause <= SLOW_MS);
  const bySpeed = isFastScan(fast, pause <= burstGap(fast));
  if (!byPrefix && (!bySpeed || isWriting(fast))) {
    release(all);
    return bySpeed && pause <= burstGap(fast) && !!document.activeElement?.closest("dialog");
  }
  // A number must not lose its first digits because its scanner stumbled after them.
  const scan = byPrefix || /^\d+$/.test(textOf(all)) ? all : fast;
  release(all.slice(0, -scan.length));
  for (const { undo } of scan.toReversed()) undo?.();
  const code = identify(textOf(scan));
  [scanEndedAt, scanWasOurs] = [endedAt ?? performance.now(), Boolean(code.name)];
  deliver(code);
  return true;
}

/** Handle a pause in which no key has followed at a scanner's speed. */
function onPause() {
  const waits = mayBeSlowScan(run, Boolean(station.remember)) || isFastScan(burst, false);
  if (!waits) release(run);
  timer = setTimeout(settle, SLOW_MS - burstGap(burst));
}

/** @param {KeyboardEvent} event */
function onCharacter(event) {
  const { key, timeStamp: at } = event;
  const pause = at - (run.at(-1)?.at ?? -Infinity);
  if (pause > SLOW_MS) settle();
  else if (pause > burstGap(burst)) {
    if (isFastScan(burst, false) && !startsACode(textOf(run) + key)) settle();
    burst = [];
  }
  const shifted = event.shiftKey && /[a-z]/i.test(key);
  const capital = shifted || (/[A-Z]/.test(key) && !event.getModifierState("CapsLock"));
  const box = boxOf(document.activeElement ?? document.body);
  /** @type {Stroke} */
  const stroke = { key, at, shifted, capital, box, event };
  if (box === "none") stop(event);
  else {
    release(run);
    stroke.undo = remember();
  }
  run.push(stroke);
  burst.push(stroke);
  clearTimeout(timer);
  timer = setTimeout(onPause, burstGap(burst));
}

/** @param {KeyboardEvent} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function isCharacter(event) {
  const chord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (event.key.length !== 1 || chord || event.repeat || event.isComposing) return false;
  if (event.key !== " " || boxOf(/** @type {Element} */ (event.target)) !== "none") return true;
  // Space presses a button or draws a ball, unless it comes in the middle of a burst.
  const inBurst = burst.length > 0 && event.timeStamp - burst[burst.length - 1].at <= burstGap(burst);
  return inBurst && (burst.length > 1 || burst[0].capital);
}

/**
 * Tell whether a key belongs to the last scan. A scanner may send a second ending, and someone
 * else's barcode may have more lines.
 * @param {KeyboardEvent} event
 */
function trailsAScan(event) {
  const pause = event.timeStamp - scanEndedAt;
  if (LATER_ENDINGS.includes(keyName(event))) return pause <= SLOW_MS;
  return !scanWasOurs && event.key.length === 1 && pause <= FAST_MS;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.isTrusted || !event.key || MODIFIERS.includes(event.key)) return;
  if (event.target instanceof HTMLInputElement && event.target.form?.querySelector(PASSWORD)) return;
  const name = keyName(event);
  if (trailsAScan(event)) {
    scanEndedAt = event.timeStamp;
    stop(event);
    return;
  }
  scanEndedAt = -Infinity;
  if (isCharacter(event)) {
    onCharacter(event);
    return;
  }
  const endsAScan = settle(ENDINGS.includes(name) ? event.timeStamp : undefined);
  if (endsAScan && LATER_ENDINGS.includes(name)) stop(event);
  else if (event.target !== document.activeElement) {
    // A key that was held has moved the focus, as F does to its dialog, so this one follows it.
    event.stopImmediatePropagation();
    if (!pressAgain(event)) event.preventDefault();
  }
}

addEventListener("keydown", onKey, true);
// Keys that are still held came before this, and must act before it.
for (const type of ["pointerdown", "beforeunload"]) addEventListener(type, () => void settle(), true);
