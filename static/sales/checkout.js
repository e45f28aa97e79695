/** Taking payment, and finding out what became of a sale whose answer was lost. */

import { get, newKey, post } from "../hall/js/api.js";
import { printSlip } from "./printing.js";
import { basket, changed, emptyBasket, kept, say, screen, totalCents } from "./state.js";

const ASK_AGAIN_MS = 1000;

/** @param {"products" | "packages"} shelf */
function quantities(shelf) {
  const lines = basket().filter(({ line }) => line.shelf === shelf);
  return Object.fromEntries(lines.map(({ line }) => [line.code, line.quantity]));
}

/**
 * @param {number} number
 * @param {boolean} original
 */
export async function printReceipt(number, original) {
  try {
    await printSlip(`receipts/${number}/print/`, original);
  } catch (/** @type {any} */ error) {
    say(`Receipt ${number} is sold, but did not print. ${error.message} Then reprint it.`, "warn");
  }
}

/** @param {any} receipt */
function sold(receipt) {
  Object.assign(kept, { lastLines: kept.lines, key: null, unsure: false });
  emptyBasket();
  Object.assign(screen, { receipt, justSold: true });
  changed();
  printReceipt(receipt.number, true);
}

/** Ask until the server says whether the last attempt sold anything. The till waits meanwhile. */
export async function findOut() {
  kept.unsure = true;
  changed();
  let receipt;
  while (receipt === undefined) {
    try {
      ({ receipt } = await get(`/api/v1/sale-attempts/${kept.key}/`));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
  }
  if (receipt) {
    sold(receipt);
    say(`That sale went through, once, as receipt ${receipt.number}.`, "good");
  } else {
    // The key is kept: if that attempt is still on its way, the next cannot sell beside it.
    kept.unsure = false;
    say("That sale did not go through. Enter its payment again, but charge no card twice.", "warn");
  }
}

/**
 * Resolves to the refusal, if there was one.
 * @param {{cash_cents?: number, card_cents?: number, card_reference?: string, from_balance?: boolean,
 *   us_cents?: number}} tender
 * @returns {Promise<import("../hall/js/api.js").ApiError | undefined>}
 */
export async function pay(tender) {
  const earlierKey = kept.key;
  const key = earlierKey ?? newKey();
  const body = {
    items: quantities("products"),
    packages: quantities("packages"),
    total_cents: totalCents(),
    book_receipt: kept.bookReceipt && String(kept.bookReceipt),
    book_seen: kept.bookSeen,
    ...(kept.account && { session_id: kept.sessionId, pin: screen.pin || null }),
    ...tender,
  };
  const seller = kept.account ? `accounts/${kept.account.code}` : `sessions/${kept.sessionId}`;
  Object.assign(kept, { key, unsure: true });
  Object.assign(screen, { sending: true, notice: null });
  changed();
  try {
    const receipt = await post(`/api/v1/${seller}/sales/`, body, { key });
    screen.sending = false;
    sold(receipt);
  } catch (/** @type {any} */ error) {
    screen.sending = false;
    if (error.status >= 400 && error.status < 500 && error.code !== "key_reused") {
      Object.assign(kept, { key: earlierKey, unsure: false });
      if (error.code === "wrong_account_pin") screen.pin = "";
      say(error.message);
      return error;
    }
    findOut();
  }
  return undefined;
}
