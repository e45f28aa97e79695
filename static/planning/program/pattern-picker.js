/** This dialog lets a manager choose a pattern by its picture. */

import { cyclingPattern } from "../../hall/js/bingo.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el } from "../../hall/js/dom.js";
import { isFound } from "../../hall/js/search.js";
import { stock } from "./draft.js";

/** @param {(name: string) => void} choose */
export function pickPattern(choose) {
  const ownFirst = [...stock.patterns].sort((a, b) => Number(!b.group) - Number(!a.group));
  const tiles = ownFirst.map(({ name, ways }) => {
    const onclick = () => {
      dialog.close();
      choose(name);
    };
    return el("button", { class: "pattern-choice", onclick }, cyclingPattern(ways, ""), name);
  });
  const search = el("input", { type: "search", "aria-label": "Find a pattern", class: "grow" });
  search.placeholder = "Find a pattern by name";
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
  const content = el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "row" },
      search,
      el("a", { class: "button", href: `/patterns/new/?for=${location.pathname}` }, "Draw your own"),
      el("button", { class: "button", "data-close": true }, "Cancel"),
    ),
    el("div", { class: "pattern-choices" }, tiles, none),
  );
  const dialog = showDialog("Choose a pattern", content, "wide");
}
