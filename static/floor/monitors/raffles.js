/** A raffle's prize grows at the foot of a monitor, and its draw takes the stage between games. */

import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";

/**
 * @typedef {object} Raffle
 * @property {string} name
 * @property {string} status
 * @property {number} prize_cents
 * @property {string} terms
 * @property {number | null} ticket
 * @property {string | null} changed_at
 * @property {string | null} pot
 * @property {number | null} pot_cents
 * @property {string} pot_terms
 */

const WINNER_MS = 45_000;

/**
 * Beside a game, a raffle that is over gives up its space.
 * @param {Raffle[]} raffles
 * @param {boolean} playing
 */
export function rafflePrizes(raffles, playing) {
  return raffles
    .filter(({ status }) => !playing || !["awarded", "cancelled"].includes(status))
    .flatMap(({ name, prize_cents, terms, pot_cents: potCents, pot_terms: potTerms }) => [
      { name, prize_cents, terms },
      ...(potCents === null ? [] : [{ name: `${name} pot`, prize_cents: potCents, terms: potTerms }]),
    ]);
}

/**
 * Return the raffle whose ticket is being looked for, or that has just been won.
 * @param {{raffles?: Raffle[], other_draws?: Raffle[]}} snapshot
 * @param {number} now
 */
export function raffleOnShow({ raffles = [], other_draws: others = [] }, now) {
  const age = (/** @type {Raffle} */ raffle) => now - Date.parse(raffle.changed_at ?? "");
  return [...raffles, ...others]
    .filter((raffle) => raffle.ticket && (raffle.status === "drawn" || age(raffle) < WINNER_MS))
    .sort((one, other) => age(one) - age(other))[0];
}

/** @param {Raffle | undefined} raffle */
export function drawRaffle(raffle) {
  if (!raffle) return false;
  const prize = shortDollars(raffle.prize_cents);
  const number = String(raffle.ticket);
  return el(
    "div",
    { class: "raffle-draw" },
    el("h2", {}, raffle.name),
    el("p", {}, raffle.status === "drawn" ? "Who has ticket" : "The winner is ticket"),
    el("strong", { class: number.length > 6 && "long" }, number),
    el("p", {}, `It wins ${prize}`),
    raffle.pot_cents !== null && el("small", {}, `${raffle.pot_terms} · Pot ${shortDollars(raffle.pot_cents)}`),
  );
}
