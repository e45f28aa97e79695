/** This module has the till sell to a player's account. The basket is dealt to their device. */

import { get } from "../../hall/js/api.js";
import { el } from "../../hall/js/dom.js";
import { keypad } from "../../hall/js/keypad.js";
import { dollars } from "../../hall/js/money.js";
import { pay } from "../till/checkout.js";
import { ask, field } from "../till/dialogs.js";
import { changed, kept, say, screen, totalCents } from "../till/state.js";

const PIN = { type: "password", inputmode: "numeric", maxlength: 8, autocomplete: "off" };

/** @param {string} code */
async function findAccount(code) {
  const account = await get(`/api/v1/accounts/${encodeURIComponent(code)}/`);
  if (account.barred) throw new Error(account.barred);
  return account;
}

/**
 * @param {{code: string, balance_cents: number}} account
 * @param {string} pin
 */
function sellTo(account, pin) {
  kept.account = { code: account.code, balance_cents: account.balance_cents };
  Object.assign(screen, { pin, receipt: null, justSold: false, notice: null });
  changed();
}

/** @param {string} code From a slip that was scanned with no dialog open. */
export async function openAccount(code) {
  if (code === kept.account?.code) return;
  // If this slip is refused, its holder's basket must not go to the account before it.
  [kept.account, screen.pin] = [null, ""];
  const account = await findAccount(code);
  sellTo(account, "");
  if (!account.device_id) say("No device is paired. For a code on the receipt, press F1 and have the player type their PIN.", "info");
}

/** @param {{code?: string}} known */
export function askAccount({ code = kept.account?.code ?? "" }) {
  const scanned = { "data-scan": "account", "data-scan-finds": true };
  const typed = el("input", { ...scanned, required: true, maxlength: 20, autocomplete: "off", autofocus: !code, value: code });
  const pin = el("input", { ...PIN, autofocus: Boolean(code) });
  const controls = [
    field("Scan the account's slip", typed),
    field("Player's PIN, to print a pairing code", pin),
    el("a", { href: "/accounts/" }, "Open an account, find one by name, deposit or cash out"),
  ];
  let offeredFor = code;
  ask("Sell to a device", controls, el("button", { class: "button primary" }, "Use this account"), async () => {
    const account = await findAccount(typed.value);
    // A scanner presses Enter before the player can have typed a PIN.
    if (!account.device_id && !pin.value && offeredFor !== account.code) {
      offeredFor = account.code;
      setTimeout(() => pin.focus());
      throw new Error("No device is paired. For a code on the receipt, have the player type their PIN. Or press Enter to go on.");
    }
    sellTo(account, pin.value);
  });
}

export function askBalance() {
  const pin = el("input", { ...PIN, required: true, autofocus: true, value: screen.pin });
  const button = el("button", { class: "button go" }, "Take it from the balance");
  ask(`From the balance: ${dollars(totalCents())}`, [field("Player's PIN", pin), keypad(pin)], button, async () => {
    screen.pin = pin.value;
    const refusal = await pay({ from_balance: true });
    if (refusal) throw refusal;
  });
}
