/** This module prints slips as this computer chose: by the browser, by ESC/POS, or not at all. */

import { get, post } from "../../hall/js/api.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el, on } from "../../hall/js/dom.js";
import { printPage } from "../../hall/js/print.js";
import { toast, toastError } from "../../hall/js/toasts.js";
import { openReceiptWindow, printAside, receiptWindowIsOpen } from "./print-in-window.js";

const STORE = "bingohall.printer";
const HINT =
  "This computer remembers the choice. The hall's printers and a receipt window print while you " +
  "work on. The browser's printer takes no keys until it has finished, so do not type ahead of it.";

/** These slips were not printed when they were made. Their first printing is still the original. */
const unprinted = new Set();

// Until someone chooses, nothing prints unasked in this window, where it would swallow keys.
const chosen = () => localStorage.getItem(STORE) ?? (receiptWindowIsOpen() ? "window" : "none");

export const printerIsChosen = () => localStorage.getItem(STORE) !== null || receiptWindowIsOpen();

/** @param {string} address */
export const awaitsPrinting = (address) => unprinted.has(address);

/**
 * Print on this computer's ESC/POS printer. Resolve to false if it has none, and throw on a fault.
 * @param {string} address An API route.
 * @param {object} [more]
 */
export async function sendToPrinter(address, more = {}) {
  if (!Number(chosen())) return false;
  try {
    await post(`/api/v1/${address}`, { printer_id: Number(chosen()), ...more });
    return true;
  } catch (/** @type {any} */ error) {
    if (error.code !== "not_found") throw error;
    localStorage.removeItem(STORE);
    return false;
  }
}

/**
 * @param {string} address Such as "receipts/12/print/", which is both a page and an API route.
 * @param {boolean} justMade False when someone asks for it. Asked for again, it says COPY.
 * @param {{needed?: boolean}} [options] A slip that is needed at once prints whatever the choice.
 */
export async function printSlip(address, justMade, { needed = false } = {}) {
  const windowIsGone = chosen() === "window" && !receiptWindowIsOpen();
  if (windowIsGone) toast("The receipt window is closed. Open it again under Printer.", "warn");
  if (justMade && !needed && (chosen() === "none" || windowIsGone)) {
    unprinted.add(address);
    return;
  }
  const original = unprinted.delete(address) || justMade;
  const hadPrinter = Boolean(Number(chosen()));
  if (await sendToPrinter(address, { original })) return;
  // The hall's printer has been removed, so this computer is as it was before anyone chose.
  if (hadPrinter && justMade) return printSlip(address, justMade, { needed });
  const url = `/${address}${original ? "?original" : ""}`;
  if (chosen() === "window" && !windowIsGone) return printAside(url);
  await printPage(url);
  document.dispatchEvent(new Event("hall:keys-were-held"));
}

export async function choosePrinter() {
  /** @type {{id: number, name: string}[]} */
  const printers = await get("/api/v1/printers/");
  const choices = [
    ...printers.map(({ id, name }) => [String(id), name]),
    ["window", "A receipt window"],
    ["browser", "The browser's printer"],
    ["none", "Only print when I ask"],
  ];
  const buttons = choices.map(([value, label]) => {
    const onclick = () => {
      localStorage.setItem(STORE, value);
      if (value === "window") openReceiptWindow();
    };
    const pressed = value === chosen();
    const attributes = { class: "button large wide", "aria-pressed": pressed, autofocus: pressed };
    return el("button", { ...attributes, onclick }, label);
  });
  const hint = el("p", { class: "muted" }, HINT);
  showDialog("Print slips on", el("form", { class: "stack", method: "dialog" }, buttons, hint));
}

on("click", "[data-choose-printer]", () => choosePrinter().catch(toastError));
