/** This module words prizes and pots for the monitors. */

import { shortDollars } from "../../hall/js/money.js";
import { counted } from "../../hall/js/words.js";

/** @import { Bill, Part, Pot, Share } from "./types.js" */

/** @type {(game: import("./types.js").Game) => string} */
export const deadBall = ({ wilds, last_ball: ball }) => (wilds.includes(ball ?? 0) ? "Already wild" : "No call");

/** @type {(pot: Pot) => string} */
export const luckyName = (pot) => pot.name.replace(/ pot$/i, "");

/**
 * Return the lucky-number pots that can still be won on this part.
 * @param {{lucky_pots: string[]}} game
 * @param {string[]} skipped
 * @param {Pot[]} pots
 */
export function luckyPotsOn(game, skipped, pots) {
  return pots.filter(
    (pot) => game.lucky_pots.includes(pot.code) && !skipped.includes(pot.code) && (pot.status !== "won" || pot.wins_again),
  );
}

/** @param {Share} share */
export function eachWins({ winners, each_cents: cents }) {
  return `${counted(winners, "winner")}, ${shortDollars(cents)}${winners > 1 ? " each" : ""}`;
}

/**
 * Return what a part pays if it is won now: its pot until the count has passed, then its own prize.
 * @param {Bill} game
 * @param {Part} part
 * @param {Pot[]} pots
 * @param {number} calls
 * @returns {{amount: string, terms: string, estimate: boolean}}
 */
export function prizeNow(game, part, pots, calls) {
  const own = part.merchandise && !part.prize_cents ? "" : shortDollars(part.prize_cents);
  const plain = {
    amount: own || part.merchandise,
    terms: part.prize_terms,
    estimate: part.estimate,
  };
  if (game.mock) return { amount: "No prize", terms: "Mock game", estimate: false };
  const andThen = (/** @type {string} */ words) => ({
    ...plain,
    terms: part.prize_words && plain.terms ? `${plain.terms} · ${words}` : words,
  });
  if (part.carry_on === "second") return plain;
  if (part.carry_on === "consolation") return andThen("Playing on for the consolation");
  const elsewhere = [...(part.skips_pots ?? []), ...(part.spares_pots ?? [])];
  const going = pots.find(
    ({ code, must_go, status }) => must_go && status !== "won" && game.lucky_pots.includes(code) && !elsewhere.includes(code),
  );
  if (going && part.carry_on === "pot")
    return { amount: shortDollars(going.prize_cents), terms: "Ticket holders only", estimate: false };
  if (going && part.must_go && !part.pot)
    return andThen(`plus the ${shortDollars(going.prize_cents)} ${luckyName(going)}`);
  const pot = pots.find(({ code }) => code === part.pot);
  if (!pot || pot.status === "won" || (!pot.must_go && calls > (pot.count ?? Infinity))) return plain;
  if (pot.must_go) return { amount: shortDollars(pot.prize_cents), terms: "MUST GO", estimate: pot.estimate };
  const besides = pot.pays_both ? "plus" : "or else";
  const early =
    pot.early_cents && calls < (pot.count ?? 0) && `${shortDollars(pot.early_cents)} sooner`;
  return {
    amount: shortDollars(pot.prize_cents),
    terms: [pot.terms, early, part.prize_cents && `${besides} ${!pot.estimate && part.estimate ? "about " : ""}${part.prize_words || own}`]
      .filter(Boolean)
      .join(", "),
    estimate: pot.estimate,
  };
}
