/** This is the manual call-back, in which a face is read back before a neutral player. */

import { LETTERS, CENTRE } from "../../hall/js/bingo.js";
import { el, fill, find, findAll, on } from "../../hall/js/dom.js";
import { clearErrors, showErrors } from "../../hall/js/form-errors.js";
import { readForm } from "../../hall/js/form-values.js";
import { verify } from "./bingos.js";
import { dialog, formOf, openForm } from "./forms.js";
import { desk, redraw } from "./state.js";

/** @param {number} square */
function box(square) {
  const label = `${LETTERS[square % 5]}, row ${Math.floor(square / 5) + 1}`;
  const free = square === CENTRE && { disabled: true, placeholder: "Free" };
  return el("input", { inputmode: "numeric", maxlength: 5, "aria-label": label, ...free });
}

export function callBack() {
  const { papers, procedure, game } = desk.situation;
  fill(
    find("#call-back-grid"),
    LETTERS.map((letter) => el("b", {}, letter)),
    Array.from({ length: 25 }, (_, square) => box(square)),
  );
  fill(
    find("#call-back-paper"),
    papers.map(({ product, name }) => el("option", { value: product }, name)),
  );
  find("#call-back-papers").hidden = papers.length < 2;
  find("#call-back-proof").hidden = !procedure.needs_proof_of_purchase;
  find("#call-back-dual").hidden = !game?.dual;
  openForm("call-back");
}

/** Return the squares as keyed, or null if none was. */
function keyedSquares() {
  const boxes = /** @type {HTMLInputElement[]} */ (findAll("#call-back-grid input"));
  const squares = boxes.map(({ value }) => (value.match(/\d+/g) ?? []).map(Number));
  if (!squares.flat().length) return null;
  const empty = squares.findIndex((held, square) => !held.length && square !== CENTRE);
  if (empty < 0) return squares;
  boxes[empty].focus();
  throw new Error("Key every square of the card, or leave them all empty.");
}

on("submit", "#call-back form", async (_, event) => {
  event.preventDefault();
  const form = formOf("call-back");
  if (form.ariaBusy) return;
  const { face_number: faceNumber, product, receipt, ...witnesses } = readForm(form).body;
  clearErrors(form);
  form.ariaBusy = "true";
  try {
    const card = { face_number: faceNumber, product, call_back: { ...witnesses, numbers: keyedSquares() } };
    await verify(card, receipt ? { receipts: [receipt] } : undefined);
    dialog("call-back").close();
  } catch (/** @type {any} */ error) {
    showErrors(form, error.message);
  }
  form.ariaBusy = null;
  redraw();
});

// As with balls, Enter follows each number. It sends the form only from the last square.
on("keydown", "#call-back-grid input", (square, event) => {
  const boxes = findAll("#call-back-grid input:enabled");
  const next = boxes[boxes.indexOf(square) + 1];
  const typed = /** @type {HTMLInputElement} */ (square).value;
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter" || !next || !typed) return;
  event.preventDefault();
  next.focus();
});
