/** A count's slip comes out where this computer's receipts do. */

import { on } from "../../hall/js/dom.js";
import { toastError } from "../../hall/js/toasts.js";
import { printSlip } from "../printing/printing.js";

on("click", "[data-count-slip]", ({ dataset }) =>
  printSlip(`drawers/${dataset.countSlip}/print/`, false).catch(toastError),
);
