/** The account pages use this to check a new PIN, print slips and show the cash to hand over. */

import { showUntilRead } from "../../hall/js/dialogs.js";
import { el, on } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";
import { toastError, toastOnNextPage } from "../../hall/js/toasts.js";
import "../../hall/js/typed-twice.js";
import { printSlip, printerIsChosen } from "../printing/printing.js";

on("hall:saved", "form[data-slip]", async (form, event) => {
  event.preventDefault();
  form.closest("dialog")?.close();
  const answer = /** @type {CustomEvent} */ (event).detail;
  const { slip, done = "", handOver } = form.dataset;
  const code = slip || answer.code;
  const fault = await printSlip(`accounts/${code}/print/`, true, { needed: !printerIsChosen() }).then(
    () => /** @type {const} */ (false),
    (error) => el("p", { class: "notice warn" }, `${error.message} Then press Slip.`),
  );
  if (handOver !== undefined) await showUntilRead("Hand over", [el("p", { class: "huge" }, dollars(answer.cash_cents)), fault], "Done");
  else if (fault) await showUntilRead(done, [fault], "Done");
  else toastOnNextPage(done);
  location.assign(`/accounts/${code}/`);
});

on("click", "[data-reprint]", ({ dataset }) => printSlip(`accounts/${dataset.reprint}/print/`, false).catch(toastError));
