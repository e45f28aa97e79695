/** These are the editor's fields for how a game is played, such as its free numbers and its columns. */

import { LETTERS } from "../../hall/js/bingo.js";
import { choice, figure, tick, tickGroup } from "./controls.js";
import { stock } from "./draft.js";

/** @import { Game, Part } from "./draft.js" */

const MOST_FACES = 6;
export const ALL_LETTERS = LETTERS.join("");
const FACES = Array.from({ length: MOST_FACES }, (_, index) => [String(index + 1), index ? `${index + 1} faces` : "One face"]);

/** @param {Game} game */
export function freeNumbers(game) {
  return choice("Free numbers", [["", "None"], ...stock.free_numbers], game.free_numbers ?? "", (key) => {
    game.free_numbers = key || null;
  });
}

/** @param {Game} game */
export function wildsFree(game) {
  return game.wild_ball && tick("Wild numbers are no calls", Boolean(game.wilds_free), (ticked) => (game.wilds_free = ticked));
}

/** @param {Game} game */
export function letters(game) {
  const called = () => game.letters ?? ALL_LETTERS;
  const ticks = LETTERS.map((letter) =>
    tick(letter, called().includes(letter), (ticked) => {
      game.letters = LETTERS.filter((each) => (each === letter ? ticked : called().includes(each))).join("");
    }),
  );
  return tickGroup("Letters called", ticks);
}

/**
 * @param {Part} part
 * @param {Set<string>} shown
 */
export function partFields(part, shown) {
  return [
    shown.has("faces") && choice("Needed on", FACES, String(part.faces ?? 1), (count) => (part.faces = Number(count))),
    shown.has("second_bingo") &&
      figure("Second bingo", "money", part.second_bingo_cents ?? 0, (cents) => (part.second_bingo_cents = cents)),
    shown.has("second_bingo") &&
      figure("Or a share, if more", "percent", part.second_bingo_bp ?? 0, (rate) => (part.second_bingo_bp = rate)),
  ];
}

/** @param {Game} game */
export function marksOfPlay(game) {
  const faces = Math.max(...game.parts.map((part) => part.faces ?? 1));
  return [
    game.free_numbers && "Free numbers",
    (game.letters ?? ALL_LETTERS) !== ALL_LETTERS && `${game.letters} only`,
    faces > 1 && `${faces} faces`,
    game.parts.some((part) => part.second_bingo_cents) && "Second bingo",
    game.papers.some((paper) => !paper.perm) && "No perm",
  ];
}

/** @param {import("./draft.js").Game} game */
export function playedOn(game) {
  const ways = [
    ["both", "Either"],
    ["paper", "Paper only"],
    ["devices", "Devices only"],
  ];
  return choice("Paper or devices", ways, game.played_on, (how) => (game.played_on = how));
}

/** @param {import("./draft.js").Game} game */
export function colour(game) {
  const colours = stock.colours.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  return choice("Colour", [["", "None"], ...colours], game.colour, (name) => (game.colour = name));
}
