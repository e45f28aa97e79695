/** This form lists piles of paper. Only rows whose `data-wanted` number was typed are sent. */

import { find, findAll, on } from "../../hall/js/dom.js";
import { showErrors } from "../../hall/js/form-errors.js";

const form = /** @type {HTMLFormElement | undefined} */ (findAll("#piles")[0]);

/** @param {Element} row */
const inputsOf = (row) => /** @type {HTMLInputElement[]} */ (findAll("input", row));

/** @param {Element} row */
const isTyped = (row) => inputsOf(row).some((it) => "wanted" in it.dataset && it.value.trim());

/** @param {Element} row */
function countUp(row) {
  const [, first, last] = inputsOf(row).map(({ value }) => Number.parseInt(value, 10));
  find("output", row).textContent = last >= first ? (last - first + 1).toLocaleString("en") : "";
}

on("input", "[data-pile]", countUp);

// Enter moves down the column, so that a handover is not sent half done.
on("keydown", "[data-pile] input", (input, event) => {
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
  event.preventDefault();
  const follows = (/** @type {Element} */ stop) =>
    input.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING;
  findAll("[data-wanted], #piles button.primary").find(follows)?.focus();
});

form?.addEventListener("submit", (event) => {
  const rows = findAll("[data-pile]");
  const typed = rows.filter(isTyped);
  for (const row of rows) {
    const place = typed.indexOf(row);
    for (const input of inputsOf(row)) {
      input.name = place < 0 ? "" : `piles.${place}.${input.dataset.name}`;
      input.removeAttribute("aria-invalid");
    }
  }
  if (typed.length) return;
  event.preventDefault();
  showErrors(form, "Type the numbers of at least one pile.");
});
