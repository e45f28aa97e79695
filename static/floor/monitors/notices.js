/** This module draws the strip under the board: a correction, a message or a pre-call's numbers. */

import { LETTERS, letterOf } from "../../hall/js/bingo.js";
import { el, icon } from "../../hall/js/dom.js";

const LONG_TEXT = 70;

/** @param {string} text */
export function drawMessage(text) {
  return el("p", { class: ["strip message", text.length > LONG_TEXT && "long"] }, icon("message"), el("span", {}, text));
}

/**
 * @param {string} text What went wrong.
 * @param {string} advice What the players must do about it.
 * @param {string} linkNews What a linked game is waiting for, if anything.
 */
export function drawCorrection(text, advice, linkNews) {
  return el(
    "p",
    { class: "strip correction long" },
    icon("warning"),
    el("b", {}, "Correction"),
    el("span", {}, text, " ", el("strong", {}, advice), " ", linkNews),
  );
}

/** @param {import("./types.js").Precall} precall */
export function drawPrecallStrip(precall) {
  const ascending = [...precall.calls].sort((a, b) => a - b);
  const groups = LETTERS.map((letter) => {
    const numbers = ascending.filter((number) => letterOf(number) === letter);
    const half = Math.ceil(numbers.length / 2);
    const rows = [numbers.slice(0, half), numbers.slice(half)].map((row) =>
      el(
        "span",
        {},
        row.map((number) => el("span", {}, number)),
      ),
    );
    return el("p", { "data-letter": letter }, el("b", {}, letter), rows);
  });
  return el("div", { class: "precall panel" }, el("h2", {}, `${precall.name} numbers`), groups);
}
