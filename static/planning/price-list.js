/** This page offers only priced products for a package, and says what the package saves. */

import { find, findAll } from "../hall/js/dom.js";
import { dollars, parseCents } from "../hall/js/money.js";

const form = find("#prices");

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
function typed(selector, root) {
  return /** @type {HTMLInputElement} */ (find(selector, root)).value;
}

/**
 * @param {number} singly
 * @param {number | null} price
 */
function savingWords(singly, price) {
  if (!singly) return "";
  const worth = `${dollars(singly)} singly.`;
  if (price === null) return worth;
  return `${worth} ${price > singly ? "This costs more." : `Saves ${dollars(singly - price)}.`}`;
}

function refresh() {
  for (const row of findAll("[data-row]", form)) {
    let singly = 0;
    for (const item of findAll("[data-product]", row)) {
      const cents = parseCents(typed(`#price-${item.dataset.product}`, form));
      const count = Number(typed("input", item));
      item.hidden = cents === null && !count;
      item.classList.toggle("held", count > 0);
      singly += (cents ?? 0) * count;
    }
    const price = parseCents(typed("[data-cents]", row));
    find("[data-saving]", row).textContent = savingWords(singly, price);
  }
}

form.addEventListener("input", refresh);
new MutationObserver(refresh).observe(find("[data-rows]", form), { childList: true });
refresh();
