/** This module draws a bingo: "hold your cards", the face being checked, and who gets what. */

import { ballLabel, face, hasSquare } from "../../hall/js/bingo.js";
import { el, icon } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { counted } from "../../hall/js/words.js";

/** @import { Face, Result, Share } from "./types.js" */

const MOST_NAMED = 4;

/** @param {Face} checked */
function explain({ valid, pots, completed_on: call, squares, missing, reason, more_faces: more }) {
  if (valid) return pots.length ? `Wins ${pots.join(" and ")}` : call && `Complete on call ${call}`;
  const lacks = squares.filter((_, square) => hasSquare(missing, square));
  if (!lacks.length || more.length) return reason;
  if (lacks.length > MOST_NAMED) return `Needs ${lacks.length} more numbers`;
  const named = lacks.map((numbers) => numbers.map(ballLabel).join(" or "));
  return ["Needs", ...named.flatMap((each) => [" ", el("span", {}, each)])];
}

/**
 * @param {Face} checked
 * @param {string} colour
 * @param {number[]} called
 */
export function drawFace(checked, colour, called) {
  const { valid } = checked;
  const faces = [checked, ...checked.more_faces].map(({ squares, covered, missing, way, face_number: number }) => {
    const label = number === null ? "Read back" : `Face ${number}`;
    return face(squares, { daubed: covered, winning: valid ? way : 0, lacking: missing, called, colour, label });
  });
  return [
    el(
      "h2",
      { class: ["ruling", valid ? "good" : "bad"] },
      icon(valid ? "check" : "close"),
      valid ? "Good bingo" : "No bingo",
    ),
    el("div", { class: "face-room", "data-faces": faces.length }, faces),
    el("p", { class: "because" }, explain(checked) || ""),
  ];
}

/**
 * @param {Share} share
 * @param {boolean} named Whether it must be told apart from another.
 */
function drawShare({ name, winners, goods, prize_cents: prize, each_cents: each }, named) {
  if (goods) return el("div", {}, el("p", { class: "prize goods" }, name), prize > 0 && el("p", {}, `or ${shortDollars(prize)}`));
  return el(
    "div",
    {},
    named && el("p", {}, name),
    el("p", { class: "prize" }, shortDollars(each)),
    winners > 1 && el("p", {}, `each, ${winners} sharing ${shortDollars(prize)}`),
  );
}

/** @param {Result} result */
function drawWinners({ pattern, winners, shares }) {
  const several = shares.length > 1;
  return el(
    "div",
    { class: ["winners", several && "several"] },
    !several && [icon("trophy"), el("p", {}, pattern)],
    el("h2", {}, counted(winners, "winner")),
    shares.map((share) => drawShare(share, several)),
  );
}

/**
 * @param {Face | null} checked
 * @param {Result | null} result
 * @param {number} bingos
 * @param {string} colour
 * @param {number[]} called
 */
export function drawVerdict(checked, result, bingos, colour, called) {
  if (checked) return drawFace(checked, colour, called);
  if (bingos) {
    const words = el("p", {}, "Hold your cards while we check");
    return el("div", { class: "shout" }, el("h2", {}, "BINGO!"), words);
  }
  return result && drawWinners(result);
}
