/** This module shows a player's balance, statement and receipts, and sets limits and breaks. */

import { confirm } from "../hall/js/dialogs.js";
import { el, find, icon, on } from "../hall/js/dom.js";
import { dollars, parseCents } from "../hall/js/money.js";
import { clockTime, dayAndTime, spell } from "../hall/js/time.js";
import { toast, toastError } from "../hall/js/toasts.js";
import { call, unpair } from "./line.js";
import { put } from "./put.js";
import { fetchOwn, state } from "./state.js";

/** @type {(words: string, note: string, figure: string) => HTMLElement} */
const row = (words, note, figure) =>
  el("li", {}, el("span", { class: "grow" }, words, note !== "" && el("small", {}, note)), el("b", { class: "num" }, figure));

/** @param {any} account */
function limitWords({ limit_cents: cents, next_limit_cents: nextCents, next_limit_at: nextAt, spent_today_cents: spent }) {
  const now = cents === null ? "You have no limit." : `Your limit is ${dollars(cents)} a day.`;
  const next = nextCents === null ? "It comes off" : `It rises to ${dollars(nextCents)}`;
  return `${now} You have spent ${dollars(spent)} today. ${nextAt ? `${next} on ${dayAndTime(nextAt)}.` : ""}`;
}

/** @param {any} receipt */
function receiptCard(receipt) {
  const lines = receipt.lines.map((/** @type {any} */ line) =>
    row(`${line.quantity} × ${line.label}`, line.returned ? `${line.returned} refunded` : line.traded ? `${line.traded} traded in` : line.package, dollars(line.amount_cents)),
  );
  return el(
    "section",
    { class: "card stack tight" },
    el("div", { class: "row between" }, el("h2", {}, `Receipt ${receipt.number}`), el("b", { class: "large" }, dollars(receipt.total_cents))),
    el("p", { class: "muted" }, `${receipt.session_name}, ${spell(receipt.business_date)}. Bought at ${clockTime(receipt.at)}.`),
    el("ul", { class: "rows plain" }, lines),
  );
}

export function drawAccount() {
  if (!state.own) return;
  const { account, prizes, receipts, limit_wait_hours: hours } = state.own;
  const owed = prizes.filter(({ status }) => status === "owed");
  put("#money", [account, owed], () => [
    el("span", { class: "eyebrow" }, "Your balance"),
    el("p", { class: "huge" }, dollars(account.balance_cents)),
    el("p", {}, account.cash_out_by ? `Cash it out at the till by the end of ${spell(account.cash_out_by)}.` : "Add money at the till."),
    owed.map((prize) => el("p", { class: "notice warn" }, `Prize ${prize.number}, ${dollars(prize.amount_cents)} on ${prize.game}, is waiting ${prize.waits_for_link ? "for the link's result" : "at the paymaster"}.`)),
    el("p", { class: "muted" }, `Account ${account.code.replace(/(?=(.{4})+$)/g, " ")} · Device ${account.device_id}`),
  ]);
  put("#limit-now", [account], () => limitWords(account));
  put("#limit-wait", [hours], () => `A lower limit starts at once. A higher one starts after ${hours} hours.`);
  const none = () => el("div", { class: "empty" }, icon("receipt"), el("strong", {}, "No receipts yet"), el("p", {}, "What you buy for tonight is listed here, as your proof of purchase."));
  put("#receipts-list", receipts, () => (receipts.length ? receipts.map(receiptCard).reverse() : none()));
}

export async function showStatement() {
  /** @type {any[] | void} */
  const lines = await call("GET", "statement/").catch(toastError);
  if (!lines) return;
  const rows = lines.map((line) => row(line.what, `${dayAndTime(line.at)} · left ${dollars(line.balance_cents)}`, `${line.amount_cents > 0 ? "+" : ""}${dollars(line.amount_cents)}`));
  put("#statement", lines, () => (rows.length ? rows : el("li", { class: "muted" }, "Nothing has gone in or out yet.")));
}

/** @param {number | null} cents */
async function setLimit(cents) {
  const { next_limit_at: nextAt } = await call("PUT", "limit/", { limit_cents: cents });
  toast(nextAt ? `The change starts on ${dayAndTime(nextAt)}.` : "Your limit is saved.", "good");
  fetchOwn();
}

/** @param {HTMLFormElement} form */
async function takeBreak(form) {
  const choice = /** @type {HTMLSelectElement} */ (find("select", form));
  const pin = /** @type {HTMLInputElement} */ (find("input", form));
  const length = choice.selectedOptions[0].text;
  const warning = `You will not be able to come in or play for ${length}, starting now. Nobody can undo this. Your balance stays yours.`;
  if (!(await confirm(warning, { title: "Exclude yourself?", yes: "Yes, exclude me", danger: true }))) return;
  const body = { days: Number(choice.value), pin: pin.value };
  pin.value = "";
  await call("POST", "exclusion/", body);
  unpair("Your break from play has begun. Collect your balance at the till.");
}

async function signOut() {
  const warning = "Your faces and balance stay on your account. To play again you will need a new code from the till.";
  if (!(await confirm(warning, { title: "Sign out of this device?", yes: "Sign out", danger: true }))) return;
  await call("POST", "sign-out/");
  unpair("You have signed out. Thank you for playing.");
}

on("submit", "#limit", (form, event) => {
  event.preventDefault();
  const cents = parseCents(/** @type {HTMLInputElement} */ (find("input", form)).value);
  if (cents === null || cents < 0) toast("Enter an amount, such as 40.", "bad");
  else setLimit(cents).catch(toastError);
});
on("click", "#no-limit", () => setLimit(null).catch(toastError));
on("submit", "#break", (form, event) => {
  event.preventDefault();
  takeBreak(/** @type {HTMLFormElement} */ (form)).catch(toastError);
});
on("click", "#sign-out", () => signOut().catch(toastError));
