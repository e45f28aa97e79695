/**
 * These dialogs choose a session or a receipt, void a sale, lend Braille cards and check a name.
 */

import { get, post } from "../../hall/js/api.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el, fill } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";
import { clockTime, spell } from "../../hall/js/time.js";
import { kept, say, screen } from "./state.js";
import { openers, when } from "./view.js";

const NEVER_PAID = "Player did not pay";
const VOID_REASONS = ["Wrong product or quantity", "Wrong session", NEVER_PAID];

/**
 * @param {string} label
 * @param {Node} control
 */
export const field = (label, control) => el("label", { class: "field" }, label, control);

const closer = (label = "Cancel") =>
  el("button", { type: "button", class: "button", "data-close": true }, label);

/**
 * Show a dialog whose form stays open, with what was typed, while `send` throws.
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
  if (receipt.late) return "It is a late entry, so no money changes hands.";
  const canadian = receipt.cash_cents - receipt.us_worth_cents;
  return [
    receipt.us_cents && `Give back US${dollars(receipt.us_cents)}.`,
    canadian > 0 && `Give back ${dollars(canadian)} in ${receipt.us_cents ? "Canadian" : "cash"}.`,
    canadian < 0 && `Take back the ${dollars(-canadian)} change.`,
    receipt.card_cents && `Reverse ${dollars(receipt.card_cents)} on the card terminal.`,
    receipt.balance_cents && `${dollars(receipt.balance_cents)} goes back to the player's account.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} number */
export async function askVoid(number) {
  const { receipt, cannot_void: obstacle, void_payers: payers } = await get(`/api/v1/receipts/${number}/`);
  if (obstacle) return say(obstacle);
  const drawers = Object.entries(payers).map(([value, words]) => el("option", { value }, words));
  const payer = el("select", {}, drawers);
  const reason = el("input", { required: true, maxlength: 500, autofocus: true });
  const choose = (/** @type {string} */ text) => {
    reason.value = text;
    // Nothing is handed back, and it is the seller's drawer that never had the cash.
    if (text === NEVER_PAID) payer.value = "sellers_drawer";
  };
  const usual = VOID_REASONS.map((text) =>
    el("button", { type: "button", class: "button", onclick: () => choose(text) }, text),
  );
  const controls = [
    el("p", {}, `Take back the receipt and all of its paper. ${givingBack(receipt)}`),
    ...(drawers.length ? [field("The cash comes out of", payer)] : []),
    field("What was the mistake?", reason),
    el("div", { class: "row tight" }, usual),
  ];
  const about = { what: `The void of receipt ${number}`, done: givingBack(receipt) };
  return ask(
    `Void receipt ${number}`,
    controls,
    el("button", { class: "button danger" }, "Void it"),
    async () => {
      screen.receipt = await post(
        `/api/v1/receipts/${number}/void/`,
        { reason: reason.value, paid_from: payer.value || null },
        { about },
      );
      screen.justSold = false;
      kept.bookReceipt = null;
      say(`Receipt ${number} is void. ${givingBack(receipt)}`, "info");
    },
  );
}

/** @param {number} number */
export function askBraille(number) {
  const cards = el("input", { required: true, autofocus: true, autocomplete: "off" });
  const advice = "One card for each face on a page. Keep the paper that they replace with your cash.";
  const controls = [el("p", {}, advice), field("Card numbers, such as 1 2 3", cards)];
  const button = el("button", { class: "button go" }, "Hand them out");
  ask(`Braille cards for receipt ${number}`, controls, button, async () => {
    if (!/^[\s,]*\d[\d\s,]*$/.test(cards.value)) throw new Error("Type each card's number.");
    const body = { receipt: String(number), cards: cards.value.match(/\d+/g)?.map(Number) };
    const lent = await post("/api/v1/braille-loans/", body);
    say(`Braille cards out on receipt ${number}: ${lent.cards.join(", ")}.`, "good");
  });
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
  const name = el("input", { maxlength: 60, autofocus: true, autocomplete: "off" });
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
