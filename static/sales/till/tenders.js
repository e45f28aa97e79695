/** These dialogs take the payments that need more than one key: a card, and U.S. notes. */

import { el, fill } from "../../hall/js/dom.js";
import { keypad } from "../../hall/js/keypad.js";
import { amountAdvice, dollars, parseCents, plain } from "../../hall/js/money.js";
import { pay } from "./checkout.js";
import { ask, field } from "./dialogs.js";
import { inCanadian, inCash } from "./rules.js";
import { session, totalCents } from "./state.js";

/** @param {HTMLInputElement} input */
function point(input) {
  const onclick = () => {
    input.value += ".";
    input.focus();
  };
  return el("button", { type: "button", class: "button wide", tabindex: -1, onclick }, "Decimal point");
}

/**
 * Return one keypad, which types into whichever of these last had the focus.
 * @param {HTMLInputElement[]} inputs
 */
function keypadFor(inputs) {
  const pad = el("div", { class: "stack tight" });
  /** @type {HTMLInputElement | undefined} */
  let aim;
  for (const input of inputs) {
    input.addEventListener("focus", () => {
      if (aim !== input) fill(pad, keypad(input), input.inputMode === "decimal" && point(input));
      aim = input;
    });
  }
  return pad;
}

/** @param {HTMLInputElement} input Throws the advice, if what it holds is no amount. */
function centsIn(input) {
  const cents = parseCents(input.value);
  if (cents !== null) return cents;
  input.focus();
  throw new Error(amountAdvice(input.value));
}

/** @param {string} typed The card's part, if it was typed before asking. Otherwise it pays all. */
export function askCard(typed) {
  const [total, cardCents] = [totalCents(), parseCents(typed)];
  if (typed && cardCents === null) throw new Error(amountAdvice(typed));
  const card = el("input", {
    inputmode: "decimal",
    required: true,
    value: plain(cardCents ?? total),
  });
  const cash = el("input", { inputmode: "decimal" });
  const reference = el("input", {
    required: true,
    maxlength: 40,
    autofocus: true,
    autocomplete: "off",
  });
  const pad = keypadFor([card, cash, reference]);
  const update = () => {
    const rest = inCash(total - (parseCents(card.value) ?? 0));
    cash.disabled = rest <= 0;
    cash.placeholder = rest > 0 ? `${plain(rest)} is due` : "None due";
  };
  card.addEventListener("input", update);
  update();
  const amounts = el(
    "div",
    { class: "fields" },
    field("On the card", card),
    field("Cash given", cash),
  );
  const controls = [amounts, field("Reference from the terminal", reference), pad];
  const button = el("button", { class: "button go" }, "The card was approved");
  ask(`Card: the total is ${dollars(total)}`, controls, button, async () => {
    const onCard = centsIn(card);
    const given = cash.value && !cash.disabled ? centsIn(cash) : undefined;
    const refusal = await pay({
      card_cents: onCard,
      cash_cents: given,
      card_reference: reference.value,
    });
    if (refusal) throw refusal;
  });
}

/** @param {string} typed The U.S. dollars, if they were typed before asking. */
export function askUsCash(typed) {
  const [due, rate] = [inCash(totalCents()), session()?.us_rate_cents ?? 0];
  const notes = el("input", { inputmode: "numeric", required: true, autofocus: true, value: typed });
  const cash = el("input", { inputmode: "decimal" });
  const outcome = el("p", { class: "large", role: "status" });
  const amounts = () => ({
    us_cents: parseCents(notes.value) ?? 0,
    cash_cents: parseCents(cash.value) ?? 0,
  });
  const update = () => {
    const worth = inCanadian(amounts().us_cents, rate);
    const change = worth + amounts().cash_cents - due;
    const words = change < 0 ? `${dollars(-change)} is still due.` : `Change: ${dollars(change)}.`;
    outcome.textContent = `Worth ${dollars(worth)}. ${words}`;
  };
  for (const input of [notes, cash]) input.addEventListener("input", update);
  update();
  const controls = [
    el("p", {}, `US$100 is worth ${dollars(rate)}. Take notes only, and give change in Canadian.`),
    el("div", { class: "fields" }, field("U.S. dollars", notes), field("Canadian cash too", cash)),
    outcome,
    keypadFor([notes, cash]),
  ];
  const button = el("button", { class: "button go" }, "Take it");
  ask(`U.S. cash: the total is ${dollars(due)}`, controls, button, async () => {
    if (!centsIn(notes)) throw new Error("Enter the U.S. dollars, such as 20.");
    if (cash.value) centsIn(cash);
    const refusal = await pay(amounts());
    if (refusal) throw refusal;
  });
}
