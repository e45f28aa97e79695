/** This draws Turbo on the monitors, with a look of its own so that nobody daubs paper from it. */

import { show } from "../floor/monitors/region.js";
import { sideGames } from "../floor/monitors/side-games.js";
import { ball, board, lightBoard } from "../hall/js/bingo.js";
import { el } from "../hall/js/dom.js";
import { shortDollars } from "../hall/js/money.js";
import { counted } from "../hall/js/words.js";
import { headline, outcome, potTerms } from "./words.js";

/** @import { Turbo } from "./types.js" */

const OUTCOME_MS = 15_000;

/**
 * Tell whether Turbo is running, or a game has only just ended.
 * @param {Turbo} turbo
 * @param {number} now
 */
function hasNews({ due_at: due, last }, now) {
  return Boolean(due || (last && now - Date.parse(last.at) < OUTCOME_MS));
}

/** @type {(label: string, value: string) => HTMLElement} */
const figure = (label, value) => el("p", {}, el("small", {}, label), el("b", {}, value));

/** @param {Turbo} turbo */
function drawTurbo(turbo) {
  const { calls, status, pot_cents: pot } = turbo;
  const last = calls.at(-1);
  const numbers = board();
  lightBoard(numbers, { called: calls, last });
  const between = el(
    "div",
    { class: "turbo-between" },
    turbo.last && el("b", {}, outcome(turbo.last)),
    status === "selling" && `${shortDollars(turbo.price_cents)} a card. Buy on your device.`,
  );
  return [
    el(
      "header",
      {},
      el("h2", {}, "Turbo Challenge"),
      el("p", {}, `Game ${turbo.number} of ${turbo.games} · Any line · Devices only, not paper`),
    ),
    el(
      "div",
      { class: "turbo-figures" },
      last && ball(last),
      status !== "over" && figure(`Prize, from ${counted(turbo.cards, "card")}`, shortDollars(turbo.prize_cents)),
      pot !== null && figure(`Pot, ${potTerms(turbo)}`, shortDollars(pot)),
    ),
    status === "selling" || status === "over" ? between : el("div", { class: "turbo-board" }, numbers),
  ];
}

sideGames.push({
  key: "turbo",
  hasNews,
  isSelling: (/** @type {Turbo} */ turbo) => turbo.status === "selling",
  draw(/** @type {Turbo} */ turbo, now) {
    show("turbo-game", drawTurbo, turbo);
    show("turbo-headline", String, headline(turbo, now));
  },
});
