/** This dialog takes the face numbers of paper that is traded in, so that they cannot win. */

import { el } from "../../hall/js/dom.js";
import { ask, field } from "./dialogs.js";
import { basket, changed, kept } from "./state.js";

export function askTradedFaces() {
  const games = Object.assign({}, ...basket().map(({ goods }) => goods.games));
  const boxes = Object.entries(games).map(([code, name], place) => {
    const value = kept.tradedFaces[code]?.join(" ") ?? "";
    return { code, name, box: el("input", { value, autocomplete: "off", autofocus: !place }) };
  });
  const controls = [
    el("p", {}, "Keep the old paper as spoiled. Type its face numbers, with spaces between."),
    ...boxes.map(({ name, box }) => field(name, box)),
  ];
  ask("Faces handed back", controls, el("button", { class: "button primary" }, "Done"), async () => {
    const typed = boxes.map(({ code, box }) => ({ code, words: box.value.match(/[^\s,]+/g) ?? [] }));
    const wrong = typed.flatMap(({ words }) => words).find((word) => !/^\d{1,9}$/.test(word));
    if (wrong) throw new Error(`“${wrong}” is not a face number.`);
    const keyed = typed.filter(({ words }) => words.length);
    kept.tradedFaces = Object.fromEntries(keyed.map(({ code, words }) => [code, words.map(Number)]));
    changed();
  });
}
