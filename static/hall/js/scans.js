/** This sends a scan to a box that asks for it, to the station, or to the page that it names. */

import { get } from "./api.js";
import { describe } from "./codes.js";
import { confirm } from "./dialogs.js";
import { findAll } from "./dom.js";
import { toast, toastError } from "./toasts.js";

/** @import { Code } from "./codes.js" */

/**
 * @typedef {object} Station
 * @property {(code: Code) => unknown} [take] Gets each scan made with no dialog open.
 * @property {() => () => void} [remember] Returns a function that undoes the keys pressed since.
 */

/** @type {Station} */
export const station = {};

/** @param {Station} handlers */
export function takeScans(handlers) {
  Object.assign(station, handlers);
}

/**
 * Return the box whose `data-scan` lists this kind of code: the focused one, or else the first in
 * sight.
 * @param {Code} code
 * @param {ParentNode} within
 */
function boxFor({ kind, name }, within) {
  const boxes = findAll(`[data-scan~=${kind}]:enabled`, within).filter((box) => box.checkVisibility());
  // A code that the hall did not print could be any packet's, so it goes only where the focus is.
  const box = boxes.find((each) => each === document.activeElement) ?? (name && boxes[0]);
  return /** @type {HTMLInputElement | undefined} */ (box || undefined);
}

/**
 * Put a code in its box. Only a form that looks something up is sent. In any other, the next box
 * gets the focus.
 * @param {HTMLInputElement} box
 * @param {Code} code
 */
function fillBox(box, { kind, text }) {
  box.value = kind === "pairing" ? text.slice(text.indexOf("#") + 1) : text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
  if ("scanFinds" in box.dataset) return box.form?.requestSubmit();
  const boxes = findAll("input:enabled, select:enabled, textarea:enabled", box.form ?? box);
  return boxes.slice(boxes.indexOf(box) + 1).find((next) => next.checkVisibility())?.focus();
}

function hasUnsavedTyping() {
  const typedIn = "form[data-api] textarea, form[data-api] input:not([type=checkbox]):not([type=radio])";
  const boxes = /** @type {HTMLInputElement[]} */ (findAll(typedIn));
  return boxes.some((box) => box.checkVisibility() && box.value !== box.defaultValue);
}

/**
 * Go to the page of what a code names, or throw the reason why this person cannot.
 * @param {Code} code
 */
export async function openCode(code) {
  const signedIn = document.querySelector(".station-bar, #menu");
  if (!signedIn || !["receipt", "refund", "prize", "account"].includes(code.kind)) {
    throw new Error(describe(code));
  }
  const { page } = await get(`/api/v1/codes/${code.text}/`);
  if (!page) throw new Error(describe(code, "Your role does not open it."));
  const words = { title: "Leave this page?", yes: "Open it", no: "Stay here", danger: true };
  const warning = describe(code, "What you have typed here is not saved.");
  if (!hasUnsavedTyping() || (await confirm(warning, words))) location.assign(page);
}

/** @param {Code} code */
export function deliver(code) {
  const dialog = document.activeElement?.closest("dialog[open]") ?? findAll("dialog[open]").at(-1);
  const box = boxFor(code, dialog ?? document);
  if (box) fillBox(box, code);
  else if (dialog) toast(describe(code, "Finish or close this box first."), "bad");
  else if (station.take) station.take(code);
  else openCode(code).catch(toastError);
}
