/** This module offers to turn one pattern that is listed as several parts into a prize in tiers. */

import { el } from "../../hall/js/dom.js";
import { toast } from "../../hall/js/toasts.js";
import { action } from "./controls.js";
import { newPrize } from "./draft.js";

/** @import { Game, Part } from "./draft.js" */

const FIRST_TIER_CALLS = 50;
const CALLS_BETWEEN_TIERS = 5;

/**
 * Make the parts one. The largest prize becomes the first tier, and the smallest what is left.
 * @param {Game} game
 * @param {Part[]} parts
 */
function joinInTiers(game, parts) {
  const [kept, ...dropped] = parts;
  const amounts = [...new Set(parts.map((part) => part.prize.amount_cents))].filter(Boolean).sort((a, b) => b - a);
  const least = amounts.length > 1 ? amounts.pop() : 0;
  const tiers = amounts.map((cents, place) => ({
    within_calls: FIRST_TIER_CALLS + place * CALLS_BETWEEN_TIERS,
    amount_cents: cents,
  }));
  kept.prize = { ...newPrize("tiers", least), tiers };
  kept.pot = parts.find((part) => part.pot)?.pot ?? null;
  kept.must_go = parts.some((part) => part.must_go);
  game.parts = game.parts.filter((part) => !dropped.includes(part));
  toast("It is one prize now. Check each tier’s calls and amount against your program.");
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
export function tiersOffer(game, redraw) {
  const like = (/** @type {Part} */ { pattern, faces = 1 }) =>
    game.parts.filter((part) => part.pattern === pattern && (part.faces ?? 1) === faces);
  const parts = game.parts.map(like).find((same) => same.length > 1);
  if (!parts) return null;
  const join = () => {
    joinInTiers(game, parts);
    redraw();
  };
  return el(
    "div",
    { class: "notice warn row between" },
    `${parts[0].pattern} is ${parts.length} parts.`,
    action("refresh", "Make it one prize, in tiers", join, { worded: true }),
  );
}
