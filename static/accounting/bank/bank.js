/** This module adds up what is ticked on the Bank page, and says what its buttons will do. */

import { find, findAll, on } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";

/** @param {string} name */
function ticked(name) {
  const boxes = /** @type {HTMLInputElement[]} */ (findAll(`[name="${name}"]:checked`));
  const cents = boxes.reduce((sum, box) => sum + Number(box.dataset.amount), 0);
  return { ids: boxes.map((box) => Number(box.value)), cents };
}

on("change", "#left", () => {
  const [lines, entries] = [ticked("line_ids"), ticked("entry_ids")];
  const oneSide = Boolean(lines.ids.length) !== Boolean(entries.ids.length);
  find("#ticked").textContent =
    `Ticked: ${dollars(lines.cents)} at the bank, and ${dollars(entries.cents)} in the books.`;
  find("#match").textContent = oneSide ? "Set aside" : "Match";
  for (const button of findAll("#remove")) {
    button.dataset.body = JSON.stringify({ line_ids: lines.ids });
  }
});
