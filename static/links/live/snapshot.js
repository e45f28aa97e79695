/** These helpers read the snapshot's `link` field, for monitors and devices. */

import { shortDollars } from "../../hall/js/money.js";

/** @import { Face, Game, Snapshot } from "../../floor/monitors/types.js" */
/**
 * These are the parts of links/live/shapes.py that screens read.
 * @typedef {{kind: string, name: string, prize_cents: number, terms: string, status: string}} LinkPrize
 * @typedef {Omit<Face, "more_faces" | "pots"> & {hall: string, own: boolean}} LinkFace
 * @typedef {{hall: string, own: boolean, cards: number, main_cents: number, pot_cents: number}} LinkWin
 * @typedef {{at: string, wins: LinkWin[], words: string}} LinkResult
 *
 * @typedef {object} Linked
 * @property {number} game_id
 * @property {string} name
 * @property {LinkPrize[]} prizes
 * @property {LinkPrize | null} at_stake
 * @property {number | null} pot_count
 * @property {boolean} hosts_balls
 * @property {boolean} undecided
 * @property {string[]} shouted
 * @property {LinkFace[]} faces
 * @property {LinkResult | null} result
 * @property {string} news
 */

const MOST_NAMED = 3;
const RESULT_NEWS_MS = 90_000;

/**
 * @param {Snapshot | null} snapshot
 * @param {{id: number} | null | undefined} game
 */
export function linkOf(snapshot, game) {
  return snapshot?.link?.games.find(({ game_id: id }) => id === game?.id);
}

/**
 * Return the link's result, until the next ball or shout.
 * @param {Linked | undefined} linked
 * @param {Game | null | undefined} game
 */
export function newResult(linked, game) {
  const result = linked?.result;
  if (!result || !game || game.bingos || linked.shouted.length) return null;
  return Date.parse(game.last_ball_at ?? "") > Date.parse(result.at) ? null : result;
}

/**
 * Return the link's result for a while after it is heard, since this hall may be in its next game by then.
 * @type {(linked: Linked, now: number) => LinkResult | null}
 */
export const recentResult = ({ result }, now) => (result && now - Date.parse(result.at) < RESULT_NEWS_MS ? result : null);

/**
 * Return what the next bingo is for, in the form that `prizeNow` gives.
 * @param {Linked | undefined} linked
 */
export function linkPrizeNow(linked) {
  const prize = linked?.at_stake;
  if (prize) return { amount: shortDollars(prize.prize_cents), terms: prize.terms, estimate: prize.status === "estimate" };
  return linked && { amount: "Won here", terms: "", estimate: false };
}

/** @param {string[]} names */
export function fewHalls(names) {
  return names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} other halls`] : names;
}

/** @type {(names: string[]) => string} */
export const hallsNamed = (names) => fewHalls(names).reduce((words, name, place, all) => `${words}${place < all.length - 1 ? "," : " and"} ${name}`);
