/** This module takes payment for the basket. */

import { get, post } from "../../hall/js/api.js";
import { dollars } from "../../hall/js/money.js";
import { onRecovered } from "../../hall/js/recovery.js";
import { printSlip } from "../printing/printing.js";
import { basket, changed, emptyBasket, forgetHoldings, kept, say, screen, session, totalCents } from "./state.js";

const WRONG_PAIRING_PIN = "That is not the account's PIN. Press F1 to type it again, or pay again with no pairing code.";
const NOT_SOLD = "did not go through. Enter its payment again, but charge no card twice.";

/** @param {import("./state.js").Line["shelf"]} shelf */
function quantities(shelf) {
  const lines = basket().filter(({ line }) => line.shelf === shelf);
  return Object.fromEntries(lines.map(({ line }) => [line.code, line.quantity]));
}

/**
 * @param {number} number
 * @param {boolean} original
 * @param {boolean} [needed] It holds raffle tickets, whose stubs must go in the drum.
 */
export async function printReceipt(number, original, needed = false) {
  try {
    await printSlip(`receipts/${number}/print/`, original, { needed });
    changed();
  } catch (/** @type {any} */ error) {
    say(`Receipt ${number} is sold, but did not print. ${error.message} Then reprint it.`, "warn");
  }
}

/** @param {any} receipt */
function sold(receipt) {
  kept.lastLines = kept.lines;
  emptyBasket();
  Object.assign(screen, { receipt, justSold: true });
  changed();
  printReceipt(receipt.number, true, receipt.raffles?.length > 0);
}

/** @param {number} number A stored answer does not know of a void made since. */
async function showAsItStands(number) {
  const { receipt } = await get(`/api/v1/receipts/${number}/`);
  if (!receipt.voided_at || screen.receipt?.number !== number) return;
  Object.assign(screen, { receipt, justSold: false });
  say(`Receipt ${number} was sold, and has since been voided.`, "warn");
}

onRecovered("sale", ({ done, answer: receipt }, { what, data }) => {
  const idle = !kept.lines.length;
  if (idle && screen.till.sessions.some(({ id }) => id === data.sessionId)) Object.assign(kept, data);
  if (!done) return say(`${what} ${NOT_SOLD}`, "warn");
  // This tab may be serving somebody else, if the sale was left by one that has been closed.
  if (idle && session()) {
    sold(receipt);
    showAsItStands(receipt.number).catch(() => {});
  }
  const change = screen.justSold ? "" : ` Its change is ${dollars(receipt.change_cents)}.`;
  return say(`${what} went through, once, as receipt ${receipt.number}.${change}`, "good");
});

/**
 * Make the sale, and resolve to the refusal if there was one.
 * @param {{cash_cents?: number, card_cents?: number, card_reference?: string, from_balance?: boolean,
 *   us_cents?: number}} tender
 * @returns {Promise<import("../../hall/js/api.js").ApiError | undefined>}
 */
export async function pay(tender) {
  const body = {
    items: quantities("products"),
    packages: quantities("packages"),
    trade_ins: quantities("trade_ins"),
    traded_faces: kept.account ? {} : kept.tradedFaces,
    total_cents: totalCents(),
    book_receipt: kept.bookReceipt && String(kept.bookReceipt),
    book_seen: kept.bookSeen,
    ...(kept.account ? { session_id: kept.sessionId, pin: screen.pin || null } : { raffles: quantities("raffles") }),
    ...tender,
  };
  const seller = kept.account ? `accounts/${kept.account.code}` : `sessions/${kept.sessionId}`;
  const about = {
    kind: "sale",
    what: `The sale of ${dollars(totalCents())}`,
    done: "It is receipt {number}, and the change is {change_cents}.",
    data: kept,
  };
  Object.assign(screen, { sending: true, notice: null });
  changed();
  try {
    const receipt = await post(`/api/v1/${seller}/sales/`, body, { about });
    screen.sending = false;
    sold(receipt);
    return undefined;
  } catch (/** @type {any} */ error) {
    // Someone who has been signed out is on their way to another page, which settles the sale.
    screen.sending = error.status === 401;
    screen.failures++;
    // The player may have bought or returned something elsewhere since their receipt was scanned.
    forgetHoldings();
    if (error.code === "wrong_account_pin") {
      screen.pin = "";
      if (!tender.from_balance) error.message = WRONG_PAIRING_PIN;
    }
    if (error.code === "not_done") error.message = `${about.what} ${NOT_SOLD}`;
    say(error.message, error.code === "not_done" ? "warn" : "bad");
    return error;
  }
}
