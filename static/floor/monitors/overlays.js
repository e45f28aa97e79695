/** These overlays take the whole screen for a lost connection, a paused hall or a big win. */

import { el, icon } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { eachWins } from "./words.js";

/** @import { Result, Share } from "./types.js" */

const BIG_WIN_CENTS = 100_000;
const CONFETTI = 90;

/**
 * @param {string} symbol
 * @param {string} headline
 * @param {string} words
 */
function drawOverlay(symbol, headline, words) {
  const parts = [icon(symbol), el("h2", {}, headline), el("p", {}, words)];
  return el("div", { class: ["overlay", symbol] }, parts);
}

/** @param {boolean} lost */
export function drawOffline(lost) {
  if (!lost) return drawOverlay("clock", "Connecting", "");
  return drawOverlay("offline", "This screen is not live", "Listen to the caller. Reconnecting…");
}

/** @param {string} reason */
export function drawPaused(reason) {
  return drawOverlay("pause", "Play is paused", reason);
}

/**
 * Return the shares worth a celebration, largest first: any pot, and any prize of $1,000 or more.
 * @param {Result} result
 * @param {boolean} together The same cards won them all, so none is left out if one is big.
 */
export function bigWins({ shares }, together) {
  const big = shares.filter((share) => share.winners && (share.pot || share.prize_cents >= BIG_WIN_CENTS));
  return [...(together && big.length ? shares : big)].sort((a, b) => b.prize_cents - a.prize_cents);
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = el("i", { "data-letter": "BINGO"[index % 5] });
    for (const name of ["--across", "--down", "--pace"]) {
      piece.style.setProperty(name, Math.random().toFixed(3));
    }
    return piece;
  });
  return el("div", { class: "confetti", "aria-hidden": true }, pieces);
}

/**
 * @param {string} cheer
 * @param {string} name
 * @param {number} cents
 * @param {import("../../hall/js/dom.js").Child[]} lines
 */
export function drawMarquee(cheer, name, cents, lines) {
  return el(
    "div",
    { class: "overlay celebration" },
    el("div", { class: "rays" }),
    confetti(),
    el(
      "div",
      { class: "marquee" },
      el("p", { class: "cheer" }, cheer),
      el("h2", {}, name),
      el("p", { class: "fortune" }, shortDollars(cents)),
      ...lines,
    ),
  );
}

/**
 * @param {string} game
 * @param {Share[]} wins
 */
export function drawCelebration(game, [top, ...others]) {
  return drawMarquee(top.pot ? "JACKPOT!" : "BIG WIN!", top.pot ? top.name : game, top.prize_cents, [
    el("p", {}, top.winners > 1 ? eachWins(top) : "One winner takes it all"),
    others.map((share) => el("p", { class: "also" }, `${share.name}: ${eachWins(share)}`)),
  ]);
}
