/** This is one grid on which to draw a pattern, by click, drag or keyboard. */

import { CENTRE, LETTERS } from "../hall/js/bingo.js";
import { el, findAll } from "../hall/js/dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -5, ArrowDown: 5 };

/** @param {Element} square */
const isMarked = (square) => square.ariaPressed === "true";

/**
 * Return the grid as the 25 characters that the API takes.
 * @param {HTMLElement} grid
 */
export function readGrid(grid) {
  return findAll("button", grid).map((square) => (isMarked(square) ? "X" : ".")).join("");
}

/**
 * @param {string} marks
 * @param {() => void} onChange
 */
export function drawingGrid(marks, onChange) {
  const squares = [...marks].map((mark, square) =>
    el(
      "button",
      {
        type: "button",
        tabindex: square ? -1 : 0,
        "aria-pressed": mark === "X",
        "aria-label": `${LETTERS[square % 5]}, row ${Math.floor(square / 5) + 1}`,
      },
      square === CENTRE && "FREE",
    ),
  );
  let marking = false;
  let dragging = false;

  const paint = (/** @type {HTMLElement} */ square) => {
    if (isMarked(square) === marking) return;
    square.ariaPressed = String(marking);
    onChange();
  };
  const toggle = (/** @type {HTMLElement} */ square) => {
    marking = !isMarked(square);
    paint(square);
  };

  squares.forEach((square, index) => {
    square.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      // A finger is otherwise tied to the square that it first touched.
      square.releasePointerCapture(event.pointerId);
      dragging = true;
      addEventListener("pointerup", () => (dragging = false), { once: true });
      toggle(square);
    });
    square.addEventListener("pointerenter", () => dragging && paint(square));
    // A click with no count came from the keyboard or a screen reader.
    square.addEventListener("click", (event) => event.detail === 0 && toggle(square));
    square.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      squares[index + STEPS[event.key]]?.focus();
    });
  });

  const letters = LETTERS.map((letter) => el("span", { "aria-hidden": true }, letter));
  return el("div", { class: "drawing-grid", role: "group", "aria-label": "Shape" }, letters, squares);
}
