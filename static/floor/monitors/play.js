/** This module draws a game in play: the ball, calls, pattern, prize, lucky number and board. */

import { ball, board, cyclingPattern, lightBoard, withWholeBalls } from "../../hall/js/bingo.js";
import { el, find } from "../../hall/js/dom.js";
import { wildRule } from "../../hall/js/words.js";
import { linkVerdict } from "../../links/live/monitor.js";
import { linkOf, linkPrizeNow } from "../../links/live/snapshot.js";
import { show } from "./region.js";
import { drawVerdict } from "./verdict.js";
import { deadBall, luckyName, luckyPotsOn, prizeNow } from "./words.js";

/** @import { Bill, Game, Pot, Snapshot } from "./types.js" */

const EARLIER_BALLS = 4;
const LONG_AMOUNT = 10;
const LONG_NAME = 14;
const LONG_PATTERN = 18;
const LONG_TERMS = 40;
const flashboard = find("#board").appendChild(board());

/** @type {(game: Game) => boolean} */
export const inPlay = ({ status }) => status === "playing" || status === "precall";

/**
 * @param {number | null} number
 * @param {string} caption
 */
function drawBall(number, caption) {
  return [
    number ? ball(number) : el("span", { class: "no-ball" }, "Eyes down"),
    caption && el("b", { class: "flag" }, caption),
  ];
}

/** @param {Game} game */
function ballCaption(game) {
  if (!inPlay(game)) return game.status === "suspended" ? "Pre-call over" : "Game over";
  if (game.last_ball_dead) return deadBall(game);
  const isWildBall = game.wild_ball && game.last_ball === game.calls[game.wild_ball - 1];
  return game.last_ball && isWildBall ? "Wild ball" : "";
}

/**
 * @param {number} count
 * @param {number | null} limit
 * @param {number[]} earlier
 * @param {number | null} showing
 */
function drawCalls(count, limit, earlier, showing) {
  const tally = el("p", { class: "tally" }, el("b", {}, count), limit && ` of ${limit}`);
  return [
    el(
      "div",
      { class: "calls-top" },
      el("div", {}, el("h2", {}, "Calls"), tally),
      showing && el("div", { class: "showing" }, ball(showing), el("b", {}, "Not yet called")),
    ),
    el(
      "div",
      { class: "earlier" },
      earlier.map((number) => ball(number)),
    ),
  ];
}

/**
 * Draw the band that names a game, in the colour of its paper.
 * @param {Pick<Bill, "name" | "colour">} game
 */
export function paperBand({ name, colour }) {
  return el(
    "h2",
    {
      class: ["paper-band", name.length > LONG_NAME && "long"],
      "data-colour": colour.toLowerCase(),
    },
    el("span", {}, name),
    el("span", { class: "paper-name" }, colour),
  );
}

/** @param {Bill} game */
export function marksOf(game) {
  return [game.dual && "Dual Dab", game.bonus, game.wild_ball && wildRule(game.wild_ball), ...game.marks].filter(Boolean);
}

/**
 * @param {Game} game
 * @param {Pot[]} pots
 * @param {import("../../links/live/snapshot.js").Linked} [linked]
 */
function gameFacts(game, pots, linked) {
  const part = game.parts.find(({ id }) => id === game.part_id) ?? game.parts.at(-1);
  const place = part ? game.parts.indexOf(part) + 1 : 0;
  const wildBall = game.wild_ball && game.calls[game.wild_ball - 1];
  const marks = [
    game.status === "precall" && "Pre-call",
    game.parts.length > 1 && `Part ${place} of ${game.parts.length}`,
    game.dual && "Dual Dab",
    game.wild_ball && (wildBall ? `Wilds end in ${wildBall % 10}` : wildRule(game.wild_ball)),
    ...game.marks,
    ...(part?.marks ?? []),
    game.bonus,
    linked?.name,
  ];
  return {
    name: game.name,
    colour: game.colour,
    pattern: part?.pattern ?? "",
    ways: game.ways,
    marks: marks.filter(Boolean).join(" · "),
    mustGo: Boolean(part?.must_go),
    prize: part && (linkPrizeNow(linked) ?? prizeNow(game, part, pots, game.calls.length)),
  };
}

/** @param {ReturnType<typeof gameFacts>} facts */
function drawGame(facts) {
  const { pattern, ways, marks, mustGo, prize } = facts;
  const crowded = pattern.length > LONG_PATTERN || `${marks}${prize?.terms}`.length > LONG_TERMS;
  const twoNotes = marks && prize && (mustGo || prize.estimate || prize.terms);
  const words = el(
    "div",
    { class: ["game-words", crowded && "crowded", twoNotes && "two-notes"] },
    el("p", { class: "pattern-name" }, pattern),
    prize && [
      el("p", { class: ["prize", prize.amount.length > LONG_AMOUNT && "long"] }, prize.amount),
      el(
        "p",
        { class: "terms" },
        mustGo && el("b", { class: "flag must-go" }, "MUST GO"),
        prize.estimate && el("b", { class: "flag quiet" }, "Estimate"),
        prize.terms,
      ),
    ],
    el("p", { class: "marks" }, withWholeBalls(marks)),
  );
  const picture = ways.length > 0 && cyclingPattern(ways, pattern);
  return [paperBand(facts), el("div", { class: "game-body" }, picture, words)];
}

/**
 * @param {string | undefined} name
 * @param {number | null | undefined} indicator
 * @param {number | null | undefined} number
 * @param {boolean | undefined} isHotBall
 */
function drawLucky(name, indicator, number, isHotBall) {
  if (!name || !indicator) return null;
  if (isHotBall) return el("div", { class: ["alone", number && "lit"] }, el("h2", {}, `${name} number`), ball(indicator));
  return [
    el("div", {}, el("h2", {}, "Indicator"), ball(indicator)),
    el(
      "div",
      { class: number && "lit" },
      el("h2", {}, `${name} number`),
      number ? ball(number) : el("span", { class: "no-ball" }, "?"),
    ),
  ];
}

/**
 * Return the count that the room is watching: the pre-call's length, a pot's count until it
 * passes, or the end of the tier in play.
 * @param {Game} game
 * @param {Pot[]} pots
 */
function limitOf(game, pots) {
  if (game.status === "precall") return game.precall_balls;
  const part = game.parts.find(({ id }) => id === game.part_id);
  const pot = pots.find(({ code, status }) => code === part?.pot && status !== "won");
  if (pot?.must_go) return null;
  return pot?.count && game.calls.length <= pot.count ? pot.count : (part?.tier_ends ?? null);
}

/**
 * @param {Game} game
 * @param {Snapshot} snapshot
 */
export function showPlay(game, snapshot) {
  const { pots, face, result } = snapshot;
  const linked = linkOf(snapshot, game);
  const drawn = game.calls.filter((number) => !game.wilds.includes(number));
  const earlier = drawn.filter((number) => number !== game.last_ball).slice(-EARLIER_BALLS);
  const skipped = game.parts.find(({ id }) => id === game.part_id)?.skips_pots ?? [];
  const luckyPots = luckyPotsOn(game, skipped, pots);
  // The panel has room for one: the one whose number was just called, or else the first.
  const lucky = luckyPots.find((pot) => pot.lucky_number && pot.lucky_number === game.last_ball) ?? luckyPots.at(0);
  show("ball", drawBall, game.last_ball, ballCaption(game));
  show("calls", drawCalls, game.calls.length, linked?.pot_count ?? limitOf(game, pots), earlier.reverse(), game.showing);
  show("game", drawGame, gameFacts(game, pots, linked));
  show("lucky", drawLucky, lucky && luckyName(lucky), lucky?.indicator, lucky?.lucky_number, lucky?.hot_ball);
  const ofLink = linkVerdict(game, snapshot);
  if (ofLink) show("verdict", ...ofLink);
  else show("verdict", drawVerdict, face, result, game.bingos, game.colour, face ? [...game.calls, ...game.free] : []);
  find("#play").classList.toggle("verifying", !find("#verdict").hidden);
  find("#play").classList.toggle("hosts-balls", Boolean(linked?.hosts_balls));
  if (linked?.hosts_balls) find("#play").classList.remove("with-camera");
  lightBoard(flashboard, {
    called: drawn,
    wild: [...game.wilds, ...game.free],
    last: inPlay(game) && !game.last_ball_dead ? game.last_ball : null,
    marked: luckyPots.flatMap((pot) => pot.lucky_number ?? []),
    unused: game.unused_letters,
  });
}
