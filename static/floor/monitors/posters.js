/** These posters show when no game is in play: the countdown, next game, prices or a greeting. */

import { ball, board, lightBoard } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";
import { clockTime, duration, weekday } from "../../hall/js/time.js";
import { linkPrizeNow } from "../../links/live/snapshot.js";
import { marksOf, paperBand } from "./play.js";
import { prizeNow } from "./words.js";

/** @import { Bill, Game, Pot, Precall, Session } from "./types.js" */
/** @import { Price } from "./prices.js" */

const COUNTDOWN_SECONDS = 6 * 3600;
const MOST_PARTS = 4;
const FEW_PRICES = 8;

function spellBingo() {
  const balls = [..."BINGO"].map((letter) =>
    el(
      "span",
      { class: "ball", "data-letter": letter },
      el("span", { class: "ball-number" }, letter),
    ),
  );
  return el("div", { class: "spelled", "aria-hidden": true }, balls);
}

/**
 * @param {string} headline
 * @param {string} words
 */
export function drawGreeting(headline, words) {
  return el("div", { class: "greeting" }, spellBingo(), el("h2", {}, headline), el("p", {}, words));
}

/**
 * Return a countdown in the last hours before a session, and before that its day and time.
 * @param {Session} session
 * @param {number} now
 * @returns {{lead: string, figure: string, foot: string}}
 */
export function countdown({ starts_at: start }, now) {
  const seconds = Math.ceil((Date.parse(start) - now) / 1000);
  if (seconds <= 0) return { lead: "Take your seats", figure: "Soon", foot: "" };
  if (seconds > COUNTDOWN_SECONDS)
    return { lead: weekday(start), figure: clockTime(start), foot: "" };
  return { lead: "starts in", figure: duration(seconds), foot: `Eyes down at ${clockTime(start)}` };
}

/**
 * @param {string} name
 * @param {ReturnType<typeof countdown>} words
 */
export function drawCountdown(name, { lead, figure, foot }) {
  return el(
    "div",
    { class: "greeting" },
    spellBingo(),
    el("h2", {}, name),
    el("p", {}, lead),
    el("p", { class: "countdown", role: "timer" }, figure),
    el("p", {}, foot),
  );
}

/**
 * @param {Bill} game
 * @param {Pot[]} pots
 * @param {import("../../links/live/snapshot.js").Linked} [linked]
 */
export function drawNextGame(game, pots, linked) {
  const open = game.parts.filter(({ closed }) => !closed);
  const parts = open.slice(0, MOST_PARTS).map((part) => {
    const { amount, terms, estimate } = linkPrizeNow(linked) ?? prizeNow(game, part, pots, 0);
    return el(
      "li",
      {},
      el("span", { class: "pattern-name" }, part.pattern),
      el("span", { class: "prize" }, amount),
      el(
        "span",
        { class: "terms" },
        part.must_go && el("b", { class: "flag must-go" }, "MUST GO"),
        estimate && el("b", { class: "flag quiet" }, "Estimate"),
        terms,
      ),
    );
  });
  const lucky = pots.filter(
    ({ code, status }) => game.lucky_pots.includes(code) && status !== "won",
  );
  const unlisted = open.length - parts.length;
  const marks = [
    unlisted && `${unlisted} more to follow`,
    ...marksOf(game),
    linked && `Linked with ${linked.name}`,
    ...lucky.map(({ name }) => name),
  ];
  return el(
    "div",
    { class: ["next-game", parts.length > 2 && "several"] },
    el("p", { class: "up-next" }, "Up next"),
    el(
      "div",
      { class: "panel" },
      paperBand(game),
      el("ul", {}, parts),
      el("p", { class: "marks" }, marks.filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {Precall} precall */
export function drawPrecallBoard({ name, calls }) {
  const numbers = board();
  lightBoard(numbers, { called: calls, last: null });
  return [el("h2", { class: "aside-title" }, `${name} numbers`), numbers];
}

/**
 * @param {string} session
 * @param {Price[]} prices
 */
export function drawPrices(session, prices) {
  const rows = prices.map(({ name, price_cents: cents, terms }) =>
    el("li", {}, el("span", {}, name, terms ? el("small", {}, ` ${terms}`) : false), el("b", {}, dollars(cents))),
  );
  return [
    el("h2", { class: "aside-title" }, `${session} prices`),
    el("ul", { class: ["prices", rows.length <= FEW_PRICES && "few"] }, rows),
  ];
}

/**
 * Draw one line about play, for a screen that shows no board.
 * @param {Pick<Game, "name" | "colour" | "last_ball">} game
 * @param {number} calls
 */
export function drawNowPlaying(game, calls) {
  return el(
    "div",
    { class: "now-playing panel" },
    paperBand(game),
    el("p", {}, calls ? `Call ${calls}` : "Eyes down"),
    game.last_ball && ball(game.last_ball),
  );
}

/**
 * @param {string} name
 * @param {ReturnType<typeof countdown>} words
 */
export function drawStartLine(name, { lead, figure }) {
  const words = el("p", {}, el("b", {}, name), " ", el("span", { class: "muted" }, lead));
  return el("div", { class: "start-line panel" }, words, el("p", { class: "countdown" }, figure));
}
