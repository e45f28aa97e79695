/** This module totals a sale of raffle tickets, and prints them with their stubs. */

import { confirm } from "../../hall/js/dialogs.js";
import { find, on } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";
import { printPage } from "../../hall/js/print.js";
import { toast } from "../../hall/js/toasts.js";
import { printSlip, sendToPrinter } from "../../sales/printing/printing.js";

const SECOND_STUBS = "Print stubs only if the first ones are not in the drum. Print them?";

/** @type {(number: number | string) => string} */
const slipOf = (number) => `raffle-tickets/${number}/print/`;
/** @param {any} error */
const didNotPrint = (error) =>
  toast(`They are sold, but did not print. ${error.message} Then print a copy with stubs.`, "bad");

let priceCents = 0;

function showTotal() {
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`#sell [name=${name}]`));
  const cents = priceCents * Math.max(Math.floor(Number(field("quantity").value)), 1);
  field("total_cents").value = String(cents);
  find("#take").textContent = `Sell for ${dollars(cents)}`;
}

/** @param {string} address */
async function printWithStubs(address) {
  if (!(await confirm(SECOND_STUBS))) return;
  if (!(await sendToPrinter(address, { stubs: true }))) await printPage(`/${address}?stubs`);
}

on("click", "[data-price]", (button) => {
  priceCents = Number(button.dataset.price);
  // The dialog is filled by the same click, so the total waits for that.
  setTimeout(showTotal);
});
on("input", "#sell input", showTotal);
// After a lost answer and a reload, it is a stand-in for the form that is saved.
on("hall:saved", "[data-raffle-sale]", (_form, event) => {
  const { number } = /** @type {CustomEvent} */ (event).detail;
  printSlip(slipOf(number), true, { needed: true }).catch(didNotPrint);
});
on("click", "[data-tickets]", ({ dataset }) => {
  const address = slipOf(dataset.tickets ?? "");
  ("stubs" in dataset ? printWithStubs(address) : printSlip(address, false)).catch(didNotPrint);
});
