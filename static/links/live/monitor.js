/** This module draws a linked game on the monitors: its prizes, its bingos in any hall, and its news. */

import { drawMarquee } from "../../floor/monitors/overlays.js";
import { drawFace } from "../../floor/monitors/verdict.js";
import { eachWins } from "../../floor/monitors/words.js";
import { el, icon } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { counted } from "../../hall/js/words.js";
import { faceAgain, owedFace } from "./face-turns.js";
import { fewHalls, hallsNamed, linkOf, newResult, recentResult } from "./snapshot.js";

/** @import { Game, Result, Snapshot } from "../../floor/monitors/types.js" */
/** @import { LinkFace, LinkPrize, LinkResult, LinkWin } from "./snapshot.js" */

const MOST_WINS = 3;
const LONG_NAME = 22;
/** @type {Record<string, string>} */
const FLAGS = { estimate: "Growing", locked: "Locked", played: "Played", won: "WON" };

/** @type {Map<string, number>} */
const lastShownCents = new Map();

/**
 * List the prizes of the linked game on stage, or else of the next one to be played.
 * @param {Snapshot} snapshot
 * @param {boolean} playing
 */
export function linkPrizes(snapshot, playing) {
  const onStage = playing && linkOf(snapshot, snapshot.game);
  if (onStage) return onStage.prizes;
  const coming = snapshot.link?.games.find(({ at_stake: prize }) => prize)?.prizes ?? [];
  return coming.filter(({ kind }) => !playing || kind !== "in_hall");
}

/** @param {LinkPrize} prize */
export function drawLinkPrize({ kind, name, prize_cents: cents, terms, status }) {
  const grew = cents > (lastShownCents.get(kind) ?? Infinity);
  lastShownCents.set(kind, cents);
  return el(
    "div",
    { class: ["pot", status, grew && "grew"], "data-link": kind },
    el("h2", {}, name),
    el("p", { class: "prize" }, shortDollars(cents)),
    el("b", { class: ["flag", status !== "won" && "quiet"] }, FLAGS[status]),
    el("p", { class: "terms" }, terms),
  );
}

/** @param {string} name */
const hallName = (name) => el("p", { class: ["hall-name", name.length > LONG_NAME && "long"] }, name);

/**
 * @param {LinkFace} face
 * @param {string} colour
 * @param {number[]} called
 */
function drawLinkFace(face, colour, called) {
  const [ruling, ...rest] = drawFace({ ...face, more_faces: [], pots: [] }, face.own ? colour : "", called);
  return [ruling, hallName(face.hall), rest];
}

/** @param {string[]} halls */
function drawShout(halls) {
  return el("div", { class: "shout" }, el("h2", {}, "BINGO!"), fewHalls(halls).map(hallName), el("p", {}, "Hold your cards"));
}

/** @type {(wins: LinkWin[], field: "main_cents" | "pot_cents") => number} */
const total = (wins, field) => wins.reduce((sum, win) => sum + win[field], 0);

/**
 * @param {LinkResult} result
 * @param {Result | null} here This hall's own close.
 */
function drawLinkWinners({ wins }, here) {
  const named = wins.length > MOST_WINS ? wins.slice(0, MOST_WINS - 1) : wins;
  const rest = wins.slice(named.length);
  /** @type {(name: string, theirs: LinkWin[]) => HTMLElement} */
  const row = (name, theirs) => {
    const cards = counted(theirs.reduce((sum, win) => sum + win.cards, 0), "card");
    const cents = total(theirs, "main_cents") + total(theirs, "pot_cents");
    return el("div", {}, hallName(name), el("p", {}, el("b", { class: "prize" }, shortDollars(cents)), ` for ${cards}`));
  };
  const inHall = here?.shares.find(({ name }) => name === here.pattern);
  return el(
    "div",
    { class: "winners linked" },
    el("h2", {}, total(wins, "pot_cents") ? "Main prize and pot" : "Main prize"),
    wins.length ? named.map((win) => row(win.hall, [win])) : el("p", {}, "No winner"),
    rest.length > 0 && row(`${rest.length} other halls`, rest),
    inHall && el("p", { class: "in-hall" }, `In-hall prize: ${eachWins(inHall)}`),
  );
}

/**
 * Return how to draw the panel beside the board and with what, unless the usual panel will do.
 * @param {Game} game
 * @param {Snapshot} snapshot
 * @returns {[(...facts: any[]) => any, ...any[]] | null}
 */
export function linkVerdict(game, snapshot) {
  const linked = linkOf(snapshot, game);
  if (!linked) return null;
  const { face, result } = snapshot;
  const [won, owed, again] = [newResult(linked, game), owedFace(), faceAgain(linked)];
  if (owed) return [drawLinkFace, owed.face, game.colour, owed.calls];
  if (won && !face) return [drawLinkWinners, won, result];
  if (result && !linked.undecided) return null;
  if (again && (face || !game.bingos)) return [drawLinkFace, again, game.colour, game.calls];
  return linked.shouted.length && !face ? [drawShout, linked.shouted] : null;
}

/**
 * @param {string} name
 * @param {LinkWin[]} wins
 */
export function drawLinkCelebration(name, wins) {
  const pot = total(wins, "pot_cents");
  const where = `${wins.length > 1 ? "Shared by" : "Won at"} ${hallsNamed(wins.map(({ hall }) => hall))}`;
  const ours = wins[0].own && (wins.length > 1 ? "SHARED HERE!" : "WON HERE!");
  return drawMarquee(ours || (pot ? "JACKPOT!" : "MAIN PRIZE"), name, total(wins, "main_cents") + pot, [
    el("p", { class: ["where", where.length > 2 * LONG_NAME && "long"] }, where),
    pot > 0 && el("p", { class: "also" }, `With the ${shortDollars(pot)} pot`),
  ]);
}

/**
 * Return the link's words for the strip. Those of the game on stage are urgent; others take turns.
 * @param {Snapshot} snapshot
 * @param {boolean} playing
 * @param {number} now
 */
export function linkNews(snapshot, playing, now) {
  const onStage = playing ? linkOf(snapshot, snapshot.game) : undefined;
  const shouts = onStage?.faces.length && onStage.shouted.length > 1 && `Bingo at ${hallsNamed(onStage.shouted)}`;
  const others = (snapshot.link?.games ?? []).filter((each) => each !== onStage);
  // A result names no game, so an earlier one would be taken for that of the latest linked game.
  const latest = linkOf(snapshot, snapshot.game);
  const told = others.map((each) => (each === (latest ?? each) && recentResult(each, now)?.words) || each.news);
  return { urgent: onStage?.news || shouts || "", others: told.filter(Boolean) };
}

/** @param {string} words */
export function drawLinkNews(words) {
  return el("p", { class: ["strip message", words.length > 3 * LONG_NAME && "long"] }, icon("users"), el("span", {}, words));
}
