/** This adds up a form of quantities, each with its `data-worth` in cents, as they are typed. */

import { findAll, on } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";

/** @param {Element} form */
function addUp(form) {
  let total = 0;
  let taxInBasisPoints = 0;
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("[data-worth]", form))) {
    const typed = input.value.trim();
    const cents = /^\d{1,6}$/.test(typed) ? Number(typed) * Number(input.dataset.worth) : 0;
    const line = input.closest(".tally-line")?.querySelector("output");
    if (line) line.textContent = cents ? dollars(cents) : "";
    total += cents;
    taxInBasisPoints += cents * Number(input.dataset.taxBp ?? 0);
  }
  // Added tax is rounded once, as on a receipt.
  total += Math.round(taxInBasisPoints / 100_00);
  for (const figure of findAll("[data-total]", form)) figure.textContent = dollars(total);
  const question = form.getAttribute("data-ask");
  if (question) form.setAttribute("data-confirm", question.replace("{total}", () => dollars(total)));
}

on("input", "form", addUp);
// The event comes before the fields are emptied.
on("reset", "form", (form) => setTimeout(addUp, 0, form));

const STOPS = "[data-worth], [data-cents], [inputmode], [type=number], [required], button.primary";

// Enter moves down through every figure and every needed box, so that a count is not sent half done.
on("keydown", "form:has([data-worth]) input", (input, event) => {
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
  event.preventDefault();
  const isNext = (/** @type {HTMLElement} */ stop) =>
    input.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING &&
    stop.checkVisibility() &&
    !stop.matches(":disabled, [readonly]");
  findAll(STOPS, input.closest("form") ?? document).find(isNext)?.focus();
});

findAll("form").forEach(addUp);
