/** Selling to a player's account: the basket is then dealt to their device. */

import { get } from "../hall/js/api.js";
import { el } from "../hall/js/dom.js";
import { keypad } from "../hall/js/keypad.js";
import { dollars } from "../hall/js/money.js";
import { pay } from "./checkout.js";
import { ask, field } from "./dialogs.js";
import { changed, kept, screen, totalCents } from "./state.js";

const PIN = { type: "password", inputmode: "numeric", maxlength: 8, autocomplete: "off" };

/** @param {{code?: string}} known */
export function askAccount({ code = "" }) {
  const typed = el("input", { required: true, maxlength: 20, autocomplete: "off", autofocus: true, value: code });
  const pin = el("input", PIN);
  const controls = [
    field("Scan the account's slip", typed),
    field("Player's PIN, to print a pairing code", pin),
    el("a", { href: "/accounts/" }, "Open an account, find one by name, deposit or cash out"),
  ];
  let offered = Boolean(code);
  ask("Sell to a device", controls, el("button", { class: "button primary" }, "Use this account"), async () => {
    const account = await get(`/api/v1/accounts/${encodeURIComponent(typed.value)}/`);
    if (account.barred) throw new Error(account.barred);
    // A scanner presses Enter before the player can have typed a PIN.
    if (!account.device_id && !pin.value && !offered) {
      offered = true;
      setTimeout(() => pin.focus());
      throw new Error("No device is paired. For a code on the receipt, have the player type their PIN. Or press Enter to go on.");
    }
    kept.account = { code: account.code, balance_cents: account.balance_cents };
    Object.assign(screen, { pin: pin.value, receipt: null, justSold: false, notice: null });
    changed();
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
