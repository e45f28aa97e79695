/** This searches the Patterns page, and has a picture go through its ways when pointed at. */

import { cyclingPattern, pattern } from "../hall/js/bingo.js";
import { find, findAll, on } from "../hall/js/dom.js";
import { isFound } from "../hall/js/search.js";

/** @param {HTMLElement} search */
function narrow(search) {
  const typed = /** @type {HTMLInputElement} */ (search).value;
  for (const card of findAll(".pattern-card")) {
    card.hidden = !isFound(typed, card.dataset.name ?? "");
  }
  const shown = ".pattern-card:not([hidden])";
  for (const group of findAll("[data-group]")) group.hidden = !group.querySelector(shown);
  find("#no-match").hidden = Boolean(document.querySelector(shown));
}

on("input", "#search", narrow);
// Words may be there already: typed while the page loaded, or put back by the Back button.
findAll("#search").forEach(narrow);

for (const card of findAll(".pattern-card")) {
  const ways = (card.dataset.ways ?? "").split(",").map(Number);
  const { name } = card.dataset;
  if (ways.length === 1) continue;
  const show = (/** @type {Element} */ picture) => find(".pattern", card).replaceWith(picture);
  card.addEventListener("mouseenter", () => show(cyclingPattern(ways, name)));
  card.addEventListener("mouseleave", () => show(pattern(ways[0], name)));
}
