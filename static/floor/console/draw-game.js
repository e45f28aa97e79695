/** This module draws the game, its parts and prizes, and its pots. */

import { ballLabel, colourChip, cyclingPattern, withWholeBalls } from "../../hall/js/bingo.js";
import { el, fill, find } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { keyCap } from "./buttons.js";
import { linkPrizeLine } from "./draw-link.js";
import { linkFor } from "./link.js";
import { claimableParts, desk, gameInView, partToClaim } from "./state.js";

/** @import { Bill, Part, Pot } from "./types.js" */

const PARTS_SHOWN = 3;

/** @param {Part} part */
function prize({ merchandise, prize_cents: cents, estimate, carry_on: carryOn }) {
  if (carryOn === "pot") return "Pot only";
  return merchandise || `${estimate ? "about " : ""}${shortDollars(cents)}`;
}

/** @param {Part} part */
function notes({ carry_on: carryOn, marks, prize_words: followsBalls, prize_terms: terms }) {
  const playedFor = carryOn && (carryOn === "second" ? "second bingo" : "carry-on");
  return [playedFor, ...marks, followsBalls && terms].filter(Boolean).join(" · ");
}

/** @param {Bill} game */
function parts(game) {
  const choosing = claimableParts().length > 1;
  const now = choosing ? partToClaim() : game.parts.find(({ closed }) => !closed);
  const from = Math.max(0, Math.min(game.parts.findIndex((part) => part === now), game.parts.length - PARTS_SHOWN));
  const rows = game.parts.slice(from, from + PARTS_SHOWN).map((part) =>
    el(
      "li",
      { class: [part === now && "now", part.closed && "struck"] },
      el("span", {}, part.pattern, notes(part) && [" ", el("small", {}, notes(part))]),
      el("b", {}, prize(part)),
    ),
  );
  const arrows = el("span", {}, keyCap("←"), " ", keyCap("→"), " the part claimed");
  const choose = choosing && el("li", { class: "hint" }, arrows);
  return el("ol", { class: "parts plain" }, rows, choose);
}

/** @param {Pot} pot */
function potState(pot) {
  const { console_terms: terms, count, status, indicator, lucky_number: lucky, wins_again: again } = pot;
  if (status === "won" && !again) return "Won this session";
  if (count !== null) return pot.must_go ? "On any call" : terms;
  if (pot.won_by !== "lucky_number") return pot.terms;
  if (!indicator) return pot.hot_ball ? "No number yet" : "No indicator yet";
  if (pot.hot_ball) return el("span", { class: lucky && "badge gold" }, `Number ${ballLabel(indicator)}`);
  const number = lucky && el("span", { class: "badge gold" }, `Number ${ballLabel(lucky)}`);
  return [`Indicator ${ballLabel(indicator)}`, number];
}

/** @param {Pot} pot */
export function potLine(pot) {
  const mustGo = pot.must_go && pot.status !== "won";
  return el(
    "li",
    { "data-pot": pot.code },
    el("strong", {}, pot.name),
    el("span", { class: "pot-state" }, mustGo && el("span", { class: "badge bad" }, "MUST GO"), potState(pot)),
    pot.status !== "won" && el("b", {}, shortDollars(pot.prize_cents)),
  );
}

/** @param {Bill | null} game */
export function potsInView(game) {
  const codes = game?.parts.map(({ pot }) => pot) ?? [];
  return desk.situation.pots.filter((pot) => pot.count === null || codes.includes(pot.code));
}

export function drawGame() {
  const { play, game: live, next_ways: nextWays, program } = desk.situation;
  const game = gameInView();
  find("#game").hidden = !game;
  if (!game) return;
  const place = program.findIndex(({ id }) => id === game.id) + 1;
  const linkPrizes = linkFor(game)?.prizes.filter(({ kind }) => kind !== "in_hall");
  const marks = [
    linkPrizes && "linked",
    game.wild_ball && `ball ${game.wild_ball} wild`,
    ...game.marks,
    game.dual && "Dual Dab",
    game.bonus,
    game.mock && "mock game",
  ];
  const heading = el("span", { class: "eyebrow" }, `${play ? "Game" : "Next: game"} ${place} of ${program.length}`);
  fill(
    find("#game"),
    el("p", { class: "game-marks" }, heading, marks.map((mark) => mark && withWholeBalls(` · ${mark}`))),
    el("div", { class: "game-name" }, el("h2", {}, game.name), game.colour && colourChip(game.colour)),
    el("div", { class: "game-parts" }, cyclingPattern(play && live ? live.ways : nextWays), parts(game)),
    el("ul", { class: "pots plain" }, linkPrizes?.map(linkPrizeLine) ?? potsInView(game).map(potLine)),
  );
}
