/** This module draws balls, boards, patterns, faces and paper colours, as the template tags do. */

import { el, svg } from "./dom.js";

export const LETTERS = [..."BINGO"];
export const CENTRE = 12;
const SQUARES = Array.from({ length: 25 }, (_, square) => square);
const WAY_MS = 1200;

/** @type {(number: number) => string} */
export const letterOf = (number) => LETTERS[Math.floor((number - 1) / 15)];
/** @type {(number: number) => string} */
export const ballLabel = (number) => `${letterOf(number)}-${number}`;
/** @type {(mask: number, square: number) => boolean} */
export const hasSquare = (mask, square) => (mask & (1 << square)) !== 0;

/**
 * @param {number} number
 * @param {string} [className] "small" or "large".
 */
export function ball(number, className) {
  const letter = letterOf(number);
  return el(
    "span",
    {
      class: ["ball", className],
      "data-letter": letter,
      role: "img",
      "aria-label": ballLabel(number),
    },
    el("span", { class: "ball-letter" }, letter),
    el("span", { class: "ball-number" }, number),
  );
}

/**
 * Return text in which no line can end in the middle of a ball's name.
 * @param {string} text
 */
export function withWholeBalls(text) {
  return text.split(/(\b[BINGO]-\d+)/).map((piece, place) => (place % 2 ? el("span", { class: "nowrap" }, piece) : piece));
}

/** @param {string} name */
export function colourChip(name) {
  return el("span", { class: "colour", "data-colour": name.toLowerCase() }, name);
}

/**
 * Return an unlit board. With `onPick`, its numbers are buttons.
 * @param {(number: number) => void} [onPick]
 */
export function board(onPick) {
  const cell = (/** @type {number} */ number) => {
    const attributes = { class: "board-cell", "data-number": number };
    if (!onPick) return el("span", attributes, number);
    const onclick = () => onPick(number);
    return el("button", { ...attributes, type: "button", tabindex: -1, onclick }, number);
  };
  const rows = LETTERS.map((letter, row) =>
    el(
      "div",
      { class: "board-row", "data-letter": letter },
      el("span", { class: "board-letter" }, letter),
      Array.from({ length: 15 }, (_, column) => cell(row * 15 + column + 1)),
    ),
  );
  return el("div", { class: "board", role: onPick ? "group" : "img", "aria-label": "Board" }, rows);
}

/**
 * @param {Element} element A board.
 * @param {{called?: number[], wild?: number[], marked?: number[], last?: number | null,
 *   unused?: string}} state `unused` has the letters that are not called.
 */
export function lightBoard(element, { called = [], wild = [], marked = [], last = called.at(-1), unused = "" }) {
  element.querySelectorAll(".board-cell").forEach(({ classList }, index) => {
    const number = index + 1;
    classList.toggle("called", called.includes(number));
    classList.toggle("wild", wild.includes(number) && !called.includes(number));
    classList.toggle("marked", marked.includes(number));
    classList.toggle("last", number === last);
  });
  element.querySelectorAll(".board-row").forEach(({ classList }, row) => classList.toggle("unused", unused.includes(LETTERS[row])));
  element.ariaLabel = `Board. Called: ${called.join(", ") || "none"}`;
}

/**
 * @param {number} mask
 * @param {string} [label]
 * @param {string} [className] "small" or "large".
 */
export function pattern(mask, label = "Pattern", className = "") {
  const squares = SQUARES.map((square) => {
    const [x, y] = [(square % 5) * 10 + 0.5, Math.floor(square / 5) * 10 + 0.5];
    return svg("rect", {
      x,
      y,
      width: 9,
      height: 9,
      rx: 2,
      class: hasSquare(mask, square) && "on",
    });
  });
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: ["pattern", className], viewBox: "0 0 50 50", ...spoken },
    squares,
    svg("circle", { cx: 25, cy: 25, r: 1.8 }),
  );
}

/**
 * Return a pattern that shows each of its ways in turn. All screens keep step, as the clock picks
 * the way.
 * @param {number[]} ways
 * @param {string} [label]
 * @param {string} [className]
 */
export function cyclingPattern(ways, label, className) {
  const wayNow = () => ways[Math.floor(Date.now() / WAY_MS) % ways.length] ?? 0;
  const picture = pattern(wayNow(), label, className);
  const advance = () => {
    if (!picture.isConnected) return;
    const mask = wayNow();
    picture.querySelectorAll("rect").forEach((rect, square) => {
      rect.classList.toggle("on", hasSquare(mask, square));
    });
    setTimeout(advance, WAY_MS - (Date.now() % WAY_MS));
  };
  if (ways.length > 1) setTimeout(advance, WAY_MS - (Date.now() % WAY_MS));
  return picture;
}

/**
 * @typedef {object} Marks
 * @property {Iterable<number>} [called] Numbers to daub.
 * @property {number} [daubed] A mask of squares to daub.
 * @property {number} [winning] A mask.
 * @property {number} [lacking] A mask.
 * @property {string} [colour]
 * @property {string} [label]
 */

/**
 * @param {(number | number[] | null)[]} squares 25, row by row; a Dual Dab square holds two numbers.
 * @param {Marks} [marks]
 */
export function face(squares, marks = {}) {
  const { daubed = 0, winning = 0, lacking = 0, colour = "", label } = marks;
  const called = new Set(marks.called);
  const cells = squares.map((held, square) => {
    const numbers = [held].flat().map(Number).filter(Boolean);
    const hit = !numbers.length || numbers.some((number) => called.has(number));
    const classes = [
      "square",
      !numbers.length && "free",
      numbers.length > 1 && "dual",
      (hit || hasSquare(daubed, square)) && "daubed",
      hasSquare(winning, square) && "winning",
      hasSquare(lacking, square) && "lacking",
    ];
    const printed = numbers.map((number) =>
      el("span", { class: called.has(number) && "hit" }, number),
    );
    return el("span", { class: classes, "data-square": square }, numbers.length ? printed : "FREE");
  });
  const letters = LETTERS.map((letter) => el("span", {}, letter));
  return el(
    "div",
    { class: "face", "data-colour": colour.toLowerCase() },
    el("div", { class: "face-head", "aria-hidden": true }, letters),
    el("div", { class: "face-grid" }, cells),
    label && el("div", { class: "face-label" }, label),
  );
}
