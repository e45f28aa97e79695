/** This search box narrows a dialog's tiles as a name is typed. Enter presses the first one left. */

import { el } from "../../hall/js/dom.js";
import { isFound } from "../../hall/js/search.js";

/**
 * @param {string} thing What a tile is, such as "pattern".
 * @param {HTMLElement[]} tiles
 * @returns The box, and a line that shows when nothing is found.
 */
export function tileSearch(thing, tiles) {
  const label = `Find a ${thing}`;
  const search = el("input", { type: "search", "aria-label": label, placeholder: `${label} by name`, class: "grow" });
  const none = el("p", { class: "muted", hidden: true }, "None has that name.");
  search.addEventListener("input", () => {
    for (const tile of tiles) tile.hidden = !isFound(search.value, tile.textContent ?? "");
    none.hidden = tiles.some((tile) => !tile.hidden);
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    tiles.find((tile) => !tile.hidden)?.click();
  });
  return { search, none };
}
