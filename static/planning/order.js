/** This moves the `data-code` rows of a `data-order` list up and down, saving each move at once. */

import { get, put } from "../hall/js/api.js";
import { findAll, on } from "../hall/js/dom.js";
import { toastOnNextPage } from "../hall/js/toasts.js";

/** Saves run one at a time, so that quick presses arrive in order. */
let saving = Promise.resolve();

/**
 * @param {HTMLElement} list
 * @param {(string | undefined)[]} order
 */
async function save(list, order) {
  const { order: address = "", version } = list.dataset;
  await put(address, { order, version });
  const saved = await get(address);
  // If someone else has moved a row since, the next save must be refused.
  if (String(saved.order) === String(order)) list.dataset.version = saved.version;
}

on("click", "[data-order] [data-move]", (button) => {
  const row = /** @type {HTMLElement} */ (button.closest("[data-code]"));
  const list = /** @type {HTMLElement} */ (row.parentElement);
  if (button.dataset.move === "up") row.previousElementSibling?.before(row);
  else row.nextElementSibling?.after(row);
  button.focus();
  const order = findAll("[data-code]", list).map((each) => each.dataset.code);
  saving = saving
    .then(() => save(list, order))
    .catch((error) => {
      toastOnNextPage(error.message);
      location.reload();
    });
});
