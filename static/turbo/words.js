/** This module holds the words about Turbo that the devices and the monitors share. */

import { shortDollars } from "../hall/js/money.js";

/** @import { Outcome, Turbo } from "./types.js" */

/**
 * @param {Turbo} turbo
 * @param {number} now By the server's clock.
 */
export function headline({ status, due_at: due, calls, number, waiting }, now) {
  if (status === "over") return "That was the last Turbo game";
  if (!due) return status === "selling" ? `Cards are on sale for game ${number}` : waiting;
  const seconds = Math.max(Math.ceil((Date.parse(due) - now) / 1000), 0);
  if (status === "selling") return `Game ${number} starts in ${seconds}`;
  if (status === "claimed") return `Bingo! Any others? ${seconds}`;
  return calls.length ? `Call ${calls.length}` : `Eyes down in ${seconds}`;
}

/** @param {Turbo} turbo */
export function potTerms({ pot_must_go: mustGo, pot_count: count }) {
  return mustGo ? "MUST GO" : `in ${count} calls`;
}

/** @param {Outcome} last */
export function outcome({ number, winners, prize_cents: prize, pot_cents: pot }) {
  if (!winners) return `Nobody claimed game ${number}. Its cards were refunded.`;
  const won = winners === 1 ? "1 player won" : `${winners} players shared`;
  const andPot = pot ? `, and the ${shortDollars(pot)} pot was won` : "";
  return `Game ${number}: ${won} ${shortDollars(prize)}${andPot}.`;
}
