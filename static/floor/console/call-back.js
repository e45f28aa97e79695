/** This is the manual call-back, in which a face is read back before a neutral player. */

import { LETTERS, CENTRE } from "../../hall/js/bingo.js";
import { el, fill, find, findAll, on } from "../../hall/js/dom.js";
import { clearErrors, showErrors } from "../../hall/js/form-errors.js";
import { readForm } from "../../hall/js/form-values.js";
import { dialog, formOf, openForm } from "./forms.js";
import { desk, redraw } from "./state.js";

/**
 * @typedef {{face_number: number, product?: string, second_copy?: boolean, numbers?: number[][] | null}} FaceRead
 * @typedef {{face_number: number, more_faces?: FaceRead[], [more: string]: unknown}} Card
 * @typedef {{receipts: string[], ticket_signed?: boolean}} Proof
 * @typedef {(card: Card, proof?: Proof) => Promise<unknown>} TakeCard
 */

/** @type {{needed: number, take: TakeCard, faces: FaceRead[]} | null} The call-back in hand. */
let reading = null;
let lastChecker = "";

/** @type {(name: string) => HTMLInputElement} */
const named = (name) => /** @type {HTMLInputElement} */ (find(`#call-back [name=${name}]`));

/**
 * Put faces together as the one card that the API takes.
 * @param {FaceRead[]} faces
 * @param {object} [witnesses] Those of a call-back.
 * @returns {Card}
 */
export function cardOf([{ numbers, ...first }, ...more], witnesses) {
  return { ...first, more_faces: more, call_back: witnesses && { ...witnesses, numbers } };
}

/** @param {number} square */
function box(square) {
  const label = `${LETTERS[square % 5]}, row ${Math.floor(square / 5) + 1}`;
  const free = square === CENTRE && { disabled: true, placeholder: "Free" };
  return el("input", { inputmode: "numeric", maxlength: 5, "aria-label": label, ...free });
}

const hasPerm = () => desk.situation.papers.find(({ product }) => product === named("product").value)?.has_perm;

function saySquaresNeeded() {
  find("#call-back-squares").textContent = hasPerm()
    ? "Only for paper that the verifier does not know."
    : "This paper has no perm, so key all 24, with Enter after each.";
}

function startFace() {
  const { needed = 1, faces = [] } = reading ?? {};
  find("#call-back-place").textContent = needed > 1 ? `: face ${faces.length + 1} of ${needed}` : "";
  fill(
    find("#call-back-grid"),
    LETTERS.map((letter) => el("b", {}, letter)),
    Array.from({ length: 25 }, (_, square) => box(square)),
  );
}

/**
 * @param {number} needed How many faces make a bingo.
 * @param {TakeCard} take
 * @param {FaceRead} [face] One that the caller has already named.
 * @param {FaceRead[]} [earlier] The same player's faces before it.
 */
export function callBack(needed, take, face, earlier = []) {
  const { papers, procedure, game } = desk.situation;
  reading = { needed, take, faces: earlier };
  startFace();
  fill(
    find("#call-back-paper"),
    papers.map(({ product, name }) => el("option", { value: product }, name)),
  );
  find("#call-back-papers").hidden = papers.length < 2;
  find("#call-back-proof").hidden = !procedure.needs_proof_of_purchase;
  find("#call-back-dual").hidden = !game?.dual;
  find("#call-back-why").hidden = papers.every((paper) => !paper.has_perm);
  openForm("call-back");
  named("checker").value = lastChecker;
  if (face?.product) named("product").value = face.product;
  saySquaresNeeded();
  if (!face) return;
  named("face_number").value = String(face.face_number);
  named("neutral_player").focus();
}

/** Return the squares as keyed, or null if none was. */
function keyedSquares() {
  const boxes = /** @type {HTMLInputElement[]} */ (findAll("#call-back-grid input"));
  const squares = boxes.map(({ value }) => (value.match(/\d+/g) ?? []).map(Number));
  if (!squares.flat().length && hasPerm()) return null;
  const empty = squares.findIndex((held, square) => !held.length && square !== CENTRE);
  if (empty < 0) return squares;
  boxes[empty].focus();
  throw new Error(`Key every square of the card, ${hasPerm() ? "or leave them all empty" : "daubed or not"}.`);
}

on("change", "#call-back-paper", saySquaresNeeded);

on("submit", "#call-back form", async (_, event) => {
  event.preventDefault();
  const form = formOf("call-back");
  if (form.ariaBusy || !reading) return;
  const { face_number: faceNumber, product, second_copy: secondCopy, receipt, ...witnesses } = readForm(form).body;
  clearErrors(form);
  form.ariaBusy = "true";
  try {
    const face = { face_number: faceNumber, product, second_copy: secondCopy, numbers: keyedSquares() };
    const faces = [...reading.faces, face];
    lastChecker = witnesses.checker;
    if (faces.length < reading.needed) {
      reading.faces = faces;
      startFace();
      [named("face_number").value, named("second_copy").checked] = ["", false];
      named("face_number").focus();
    } else {
      await reading.take(cardOf(faces, witnesses), receipt ? { receipts: [receipt] } : undefined);
      dialog("call-back").close();
    }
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
