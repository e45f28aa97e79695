/** How this computer prints slips: by the browser, on an ESC/POS printer, or not at all. */

import { get, post } from "../hall/js/api.js";
import { showDialog } from "../hall/js/dialogs.js";
import { el } from "../hall/js/dom.js";
import { printPage } from "../hall/js/print.js";
import { toast } from "../hall/js/toasts.js";
import { openReceiptWindow, printAside, receiptWindowIsOpen } from "./print-aside.js";

const STORE = "bingohall.printer";
const HINT =
  "This computer remembers the choice. The browser takes no keys while it prints. For a queue, " +
  "choose one of the hall's printers, or a receipt window, which prints behind this one.";

const chosen = () => localStorage.getItem(STORE) ?? "browser";

/**
 * Resolves to false if this computer has no ESC/POS printer, and throws if its printer is at fault.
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
 * @param {boolean} original False for a reprint, which someone asked for and which says COPY.
 */
export async function printSlip(address, original) {
  if (chosen() === "none" && original) return;
  if (await sendToPrinter(address, { original })) return;
  const url = `/${address}${original ? "?original" : ""}`;
  if (chosen() === "window") {
    if (receiptWindowIsOpen()) return printAside(url);
    toast("The receipt window is closed. Open it again under Printer.", "warn");
  }
  await printPage(url);
  document.dispatchEvent(new Event("hall:keys-were-held"));
}

export async function choosePrinter() {
  /** @type {{id: number, name: string}[]} */
  const printers = await get("/api/v1/printers/");
  const choices = [
    ["browser", "The browser's printer"],
    ["window", "A receipt window"],
    ...printers.map(({ id, name }) => [String(id), name]),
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
