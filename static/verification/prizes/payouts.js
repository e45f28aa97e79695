/** This prints the paymaster's slips and binds keys, each of which presses a button on screen. */

import "./winner.js";
import { post } from "../../hall/js/api.js";
import { dialogIsOpen } from "../../hall/js/dialogs.js";
import { findAll, on } from "../../hall/js/dom.js";
import { bindKeys } from "../../hall/js/keys.js";
import { printPage } from "../../hall/js/print.js";
import { toastError } from "../../hall/js/toasts.js";
import { sendToPrinter } from "../../sales/printing/printing.js";

/** @param {string} selector */
const press = (selector) => () => findAll(selector)[0]?.click();

bindKeys({
  ...Object.fromEntries(["F2", "F3", "F4", "F7", "F9"].map((key) => [key, press(`[data-key=${key}]`)])),
  F8: press("a[data-ready]"),
});

/** @param {string} prize Its API route. */
async function printPrizeSlip(prize) {
  if (await sendToPrinter(`${prize}print/`)) return;
  await printPage((await post(`/api/v1/${prize}slip/`)).url);
}

on("click", "[data-print-slip]", ({ dataset }) =>
  printPrizeSlip(`prizes/${dataset.printSlip}/`).catch(toastError),
);

// A slip's number can be typed wherever the focus is.
document.addEventListener("keydown", (event) => {
  const plain = /^[p\d]$/i.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (plain && !dialogIsOpen()) findAll("#slip")[0]?.focus();
});

// Ages go on rising while the hall is quiet.
setInterval(() => document.body.dispatchEvent(new CustomEvent("hall:changed")), 60_000);
