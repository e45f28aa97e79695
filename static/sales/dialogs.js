/** The till's questions: which session, a card's reference, which receipt, why a void, who. */

import { get, newKey, post } from "../hall/js/api.js";
import { showDialog } from "../hall/js/dialogs.js";
import { el, fill } from "../hall/js/dom.js";
import { keypad } from "../hall/js/keypad.js";
import { dollars, parseCents, plain } from "../hall/js/money.js";
import { clockTime, spell } from "../hall/js/time.js";
import { pay } from "./checkout.js";
import { inCash, kept, say, screen, session, totalCents } from "./state.js";
import { openers, when } from "./view.js";

const VOID_REASONS = ["Wrong product or quantity", "Wrong session", "Player did not pay"];

/**
 * @param {string} label
 * @param {Node} control
 */
export const field = (label, control) => el("label", { class: "field" }, label, control);

const closer = (label = "Cancel") =>
  el("button", { type: "button", class: "button", "data-close": true }, label);

/**
 * A dialog whose form stays open, with what was typed, while `send` throws.
 * @param {string} title
 * @param {(Node | false)[]} controls
 * @param {Node} button
 * @param {() => Promise<void>} send
 */
export function ask(title, controls, button, send) {
  const problem = el("p", { class: "notice bad", role: "alert" });
  const actions = el("div", { class: "actions" }, closer(), button);
  const form = el("form", { class: "stack" }, controls, problem, actions);
  const dialog = showDialog(title, form, "till-dialog");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await send();
      dialog.close();
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
    form.ariaBusy = null;
  });
}

export function askSession() {
  const open = screen.till.sessions.map((each) => {
    const current = each.id === kept.sessionId;
    const attributes = { "data-act": "choose", "data-id": each.id, "aria-pressed": current };
    return el(
      "button",
      { class: "button large wide", ...attributes },
      `${each.name}: ${when(each)}`,
    );
  });
  const later = openers().slice(0, 1);
  const heading = later.length > 0 && el("p", { class: "eyebrow" }, "Not open yet");
  const actions = el("div", { class: "actions" }, closer());
  showDialog("Sell for", el("div", { class: "stack" }, open, heading, later, actions));
}

/** @param {number | null} cardCents What was typed before asking; otherwise the card pays all. */
export function askCard(cardCents) {
  const total = totalCents();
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
  const pad = el("div");
  const update = () => {
    const rest = inCash(total - (parseCents(card.value) ?? 0));
    cash.disabled = rest <= 0;
    cash.placeholder = rest > 0 ? `${plain(rest)} is due` : "None due";
  };
  card.addEventListener("input", update);
  update();
  for (const input of [card, cash, reference]) {
    input.addEventListener("focus", () => {
      if (pad.dataset.aim !== input.labels?.[0].textContent) fill(pad, keypad(input));
      pad.dataset.aim = input.labels?.[0].textContent ?? "";
    });
  }
  const amounts = el(
    "div",
    { class: "fields" },
    field("On the card", card),
    field("Cash given", cash),
  );
  const controls = [amounts, field("Reference from the terminal", reference), pad];
  const button = el("button", { class: "button go" }, "The card was approved");
  ask(`Card: the total is ${dollars(total)}`, controls, button, async () => {
    const onCard = parseCents(card.value);
    const given = cash.value && !cash.disabled ? parseCents(cash.value) : undefined;
    if (onCard === null || given === null) throw new Error("Enter an amount such as 12.50.");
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
    const worth = inCash((amounts().us_cents * rate) / 100_00);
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
    keypad(notes),
  ];
  const button = el("button", { class: "button go" }, "Take it");
  ask(`U.S. cash: the total is ${dollars(due)}`, controls, button, async () => {
    if (!amounts().us_cents) throw new Error("Enter the U.S. dollars, such as 20.");
    const refusal = await pay(amounts());
    if (refusal) throw refusal;
  });
}

export async function askRecent() {
  /** @type {any[]} */
  const receipts = await get(`/api/v1/receipts/?seller_id=${screen.sellerId}&limit=8`);
  const rows = receipts.map((receipt) =>
    el(
      "button",
      {
        class: ["button wide recent", receipt.voided_at && "struck"],
        "data-act": "show",
        "data-number": receipt.number,
      },
      el("span", {}, `Receipt ${receipt.number}`),
      el("span", { class: "muted" }, `${receipt.session_name}, ${clockTime(receipt.at)}`),
      el("span", { class: "num" }, dollars(receipt.total_cents)),
    ),
  );
  const none = el("p", { class: "muted" }, "You have not sold anything yet.");
  const actions = el("div", { class: "actions" }, closer("Close"));
  showDialog(
    "Your recent sales",
    el("div", { class: "stack tight" }, rows.length ? rows : none, actions),
  );
}

/** @param {any} receipt */
function givingBack(receipt) {
  const canadian = receipt.cash_cents - receipt.us_worth_cents;
  return [
    receipt.us_cents && `Give back US${dollars(receipt.us_cents)}.`,
    canadian > 0 && `Give back ${dollars(canadian)} in cash.`,
    canadian < 0 && `Take back the ${dollars(-canadian)} change.`,
    receipt.card_cents && `Reverse ${dollars(receipt.card_cents)} on the card terminal.`,
    receipt.balance_cents && `${dollars(receipt.balance_cents)} goes back to the player's account.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} number */
export async function askVoid(number) {
  const { receipt, cannot_void: obstacle } = await get(`/api/v1/receipts/${number}/`);
  if (obstacle) return say(obstacle);
  const reason = el("input", { required: true, maxlength: 500, autofocus: true });
  const usual = VOID_REASONS.map((text) =>
    el("button", { type: "button", class: "button", onclick: () => (reason.value = text) }, text),
  );
  const controls = [
    el("p", {}, `Take back the receipt and all of its paper. ${givingBack(receipt)}`),
    field("What was the mistake?", reason),
    el("div", { class: "row tight" }, usual),
  ];
  const key = newKey();
  return ask(
    `Void receipt ${number}`,
    controls,
    el("button", { class: "button danger" }, "Void it"),
    async () => {
      screen.receipt = await post(
        `/api/v1/receipts/${number}/void/`,
        { reason: reason.value },
        { key },
      );
      screen.justSold = false;
      kept.bookReceipt = null;
      say(`Receipt ${number} is void. ${givingBack(receipt)}`, "info");
    },
  );
}

/** @param {any} person */
function excluded(person) {
  const born = person.born_on && ` (born ${spell(person.born_on, { dateStyle: "medium" })})`;
  return el(
    "li",
    {},
    el("b", {}, person.name),
    born,
    el("div", { class: "small" }, person.description),
  );
}

export async function askDoor() {
  const name = el("input", { type: "search", maxlength: 60, autofocus: true, autocomplete: "off" });
  const found = el("ul", { class: "list", role: "status" });
  const check = async () => {
    const asked = name.value;
    const people = await get(`/api/v1/exclusions/?name=${encodeURIComponent(asked)}`);
    const nobody = el(
      "li",
      { class: "muted" },
      asked ? "Nobody like that is on the list." : "Nobody is excluded.",
    );
    if (asked === name.value) fill(found, people.length ? people.map(excluded) : nobody);
  };
  await check();
  name.addEventListener("input", () =>
    check().catch((error) => fill(found, el("li", {}, error.message))),
  );
  const advice = el("p", { class: "muted" }, "If it is them, do not sell: fetch the manager.");
  const actions = el("div", { class: "actions" }, closer("Close"));
  showDialog(
    "Excluded people",
    el("div", { class: "stack" }, field("Check a name", name), found, advice, actions),
  );
}
