/** This is the form for a game's side prizes. The rules are in games/prizes/side.py. */

import { el } from "../../hall/js/dom.js";
import { action, choice, figure } from "./controls.js";

/** @import { Game } from "./draft.js" */
/** @typedef {{kind: string, amount_cents?: number, amounts_cents?: number[], picked_by?: string}} SidePrize */

const MAX_AMOUNTS = 60;
/** @type {Record<string, {title: string, sum?: string}>} A kind with no `sum` has a list of amounts. */
const KINDS = {
  good_neighbour: { title: "Good neighbour", sum: "Each neighbour of a sole winner" },
  king_or_queen: { title: "King or Queen", sum: "If their ball is called in this game" },
  player_of_event: { title: "Player of the Event", sum: "For the receipt drawn after this game" },
  second_chance: { title: "Second chance" },
};
const PICKED_BY = [
  ["wheel", "A wheel"],
  ["envelope", "An envelope"],
];

/** @param {Game} game */
export const sidePrizeMarks = (game) => (game.side_prizes ?? []).map(({ kind }) => KINDS[kind].title);

/**
 * @param {SidePrize} prize
 * @param {() => void} redraw
 */
function fields(prize, redraw) {
  const { sum } = KINDS[prize.kind];
  if (sum) return figure(sum, "money", prize.amount_cents ?? 0, (cents) => (prize.amount_cents = cents));
  const amounts = prize.amounts_cents ?? [];
  const resize = (/** @type {number[]} */ resized) => {
    prize.amounts_cents = resized;
    redraw();
  };
  return [
    choice("Picked by", PICKED_BY, prize.picked_by ?? "wheel", (how) => (prize.picked_by = how)),
    amounts.map((cents, place) => figure(`Amount ${place + 1}`, "money", cents, (typed) => (amounts[place] = typed))),
    el(
      "div",
      { class: "row tight amount-tools" },
      action("plus", "Add an amount", () => resize([...amounts, 0]), { worded: true, disabled: amounts.length >= MAX_AMOUNTS }),
      action("trash", "Remove the last amount", () => resize(amounts.slice(0, -1)), { worded: true, disabled: amounts.length <= 2 }),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
export function sidePrizeForm(game, redraw) {
  const prizes = game.side_prizes ?? [];
  const keep = (/** @type {SidePrize[]} */ kept) => {
    game.side_prizes = kept;
    redraw();
  };
  return prizes.map((prize) => {
    const { title } = KINDS[prize.kind];
    const remove = action("trash", `Remove ${title}`, () => keep(prizes.filter((each) => each !== prize)));
    const shown = el("div", { class: "bonus-row" }, el("div", { class: "fields" }, fields(prize, redraw)), remove);
    return el("div", { class: "stack tight", role: "group", "aria-label": title }, el("strong", {}, title), shown);
  });
}
