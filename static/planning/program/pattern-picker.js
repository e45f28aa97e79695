/** This dialog lets a manager choose a pattern by its picture. */

import { cyclingPattern } from "../../hall/js/bingo.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el } from "../../hall/js/dom.js";
import { stock } from "./draft.js";
import { tileSearch } from "./tile-search.js";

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
  const { search, none } = tileSearch("pattern", tiles);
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
