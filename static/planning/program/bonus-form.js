/** This is the form for a game's bonus balls. The rules are in games/prizes/bonuses.py. */

import { el } from "../../hall/js/dom.js";
import { action, ballList, choice, figure } from "./controls.js";

/** @import { Bonus, Game } from "./draft.js" */

const WHICH = [
  ["list", "A fixed list"],
  ["gold", "Gold Ball"],
];
const PAYS = [
  ["times", "Multiplies"],
  ["plus", "Adds a sum"],
];

/**
 * @param {Bonus} bonus
 * @param {() => void} redraw
 */
function fields(bonus, redraw) {
  const gold = bonus.gold_balls > 0;
  const adds = bonus.times === 1;
  return [
    choice("Bonus balls", WHICH, gold ? "gold" : "list", (which) => {
      Object.assign(bonus, { balls: [], gold_balls: which === "gold" ? 1 : 0 });
      redraw();
    }),
    gold
      ? figure("Drawn each session", "count", bonus.gold_balls, (n) => (bonus.gold_balls = n))
      : ballList("Which balls", bonus.balls, (balls) => (bonus.balls = balls)),
    choice("Completing on one", PAYS, adds ? "plus" : "times", (pays) => {
      Object.assign(bonus, { times: pays === "times" ? 2 : 1, plus_cents: 0 });
      redraw();
    }),
    adds
      ? figure("Sum added", "money", bonus.plus_cents, (cents) => (bonus.plus_cents = cents))
      : figure("Times", "count", bonus.times, (n) => (bonus.times = n)),
  ];
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
export function bonusForm(game, redraw) {
  const bonuses = game.bonuses ?? [];
  return bonuses.map((bonus) => {
    const remove = () => {
      game.bonuses = bonuses.filter((each) => each !== bonus);
      redraw();
    };
    const shown = el("div", { class: "fields" }, fields(bonus, redraw));
    return el("div", { class: "bonus-row" }, shown, action("trash", "Remove these bonus balls", remove));
  });
}
