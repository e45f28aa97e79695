/** This module says what each of the till's keys and buttons does. */

import { get, post } from "../../hall/js/api.js";
import { describe } from "../../hall/js/codes.js";
import { dialogIsOpen } from "../../hall/js/dialogs.js";
import { find, on } from "../../hall/js/dom.js";
import { bindKeys } from "../../hall/js/keys.js";
import { amountAdvice, dollars, parseCents } from "../../hall/js/money.js";
import { openCode, takeScans } from "../../hall/js/scans.js";
import { askAccount, askBalance, openAccount } from "../accounts/account.js";
import { pay, printReceipt } from "./checkout.js";
import { askBraille, askDoor, askRecent, askSession, askVoid } from "./dialogs.js";
import { choosePrinter } from "../printing/printing.js";
import { MOST_OF_ONE, add, basket, changed, chooseSession, emptyBasket } from "./state.js";
import { hasBook, kept, lastAdded, obstacle, say, screen, session, totalCents } from "./state.js";
import { forgetHoldings, holdingsQuery, looksBack } from "./state.js";
import { askTradedFaces } from "./trade-ins.js";
import { askCard, askUsCash } from "./tenders.js";
import { draw } from "./view.js";

const LONGEST_ENTRY = 14;
const BARCODE = /^\d{8,14}$/;
// More than this is a slip of the finger, or some other barcode.
const MOST_CHANGE_CENTS = 500_00;
// A key this soon after the browser has printed comes from someone who was already typing.
const TYPING_THROUGH_MS = 400;

function takeEntry() {
  const { entry } = screen;
  screen.entry = "";
  return entry;
}

/** @param {{shelf: import("./state.js").Line["shelf"], code: string}} wanted */
function addTyped({ shelf, code }) {
  const goods = session()?.[shelf].find((each) => each.code === code);
  const typed = takeEntry() || "1";
  const quantity = /^\d+$/.test(typed) ? Number(typed) : 0;
  const held = kept.lines.find((line) => line.shelf === shelf && line.code === code)?.quantity ?? 0;
  if (goods?.sold_from) say(`${goods.name} goes on sale when ${goods.sold_from} starts.`);
  else if (!goods?.on_sale) say(`${goods?.name} has gone off sale.`);
  else if (quantity < 1 || held + quantity > MOST_OF_ONE) {
    say(`A quantity is a whole number from 1 to ${MOST_OF_ONE}.`);
  } else add(shelf, code, quantity);
}

function takeBack() {
  const last = lastAdded();
  if (screen.entry) screen.entry = screen.entry.slice(0, -1);
  else if (last) add(last.shelf, last.code, -1);
}

function repeatLast() {
  kept.lines = kept.lastLines.map((line) => ({ ...line }));
  kept.lines = basket().map(({ line }) => line);
  Object.assign(screen, { entry: "", receipt: null, justSold: false, notice: null });
}

/** @param {string} number */
async function show(number) {
  kept.bookReceipt = null;
  forgetHoldings();
  const recalled = await get(`/api/v1/receipts/${encodeURIComponent(number)}/`);
  if (!kept.lines.length) Object.assign(screen, { receipt: recalled.receipt, justSold: false });
  screen.notice = null;
  return recalled;
}

/**
 * A scanned receipt also stands as proof of the player's book.
 * @param {string} number
 */
async function scan(number) {
  const { receipt, has_regular_book: isProof } = await show(number);
  const name = `Receipt ${receipt.number}`;
  if (receipt.voided_at) say(`${name} was voided.`, "warn");
  else if (receipt.session_id !== kept.sessionId) say(`${name} is for another session.`, "warn");
  else if (!isProof && !looksBack()) say(`${name} has no regular book.`, "warn");
  else [kept.bookReceipt, kept.receiptLacksBook, kept.recalledFirst] = [receipt.number, !isProof, !hasBook()];
}

/** Fetch what the player already holds, if the receipt or account at the till has changed. */
async function learnHoldings() {
  const query = holdingsQuery();
  if (!query || query === screen.earlier.query) return;
  screen.earlier = { query, holdings: await get(`/api/v1/${query}`) };
  changed();
}

/**
 * Return the goods that have this barcode. Scanners differ in the zeros that they put in front.
 * @param {string} digits
 */
function withBarcode(digits) {
  if (!BARCODE.test(digits)) return undefined;
  return session()?.products.find(({ barcode }) => barcode && Number(barcode) === Number(digits));
}

/** @param {import("../../hall/js/codes.js").Code} code */
function takeScan(code) {
  if (screen.entry.startsWith("R")) screen.entry = "";
  if (code.kind === "receipt") return scan(code.text);
  if (code.kind === "account") return openAccount(code.text);
  const goods = withBarcode(code.text);
  if (goods) return addTyped({ shelf: "products", code: goods.code });
  if (BARCODE.test(code.text) && session()?.products.some(({ barcode }) => barcode)) {
    return say("Nothing on sale has that barcode. Tap the item instead.");
  }
  if (kept.lines.length) return say(describe(code, "Finish or clear this sale first."));
  return openCode(code);
}

/** Return a function that undoes the keys pressed since, if they prove to be a slow scanner's. */
function rememberBasket() {
  let restore = () => {};
  queue = queue.then(() => {
    const { lines, bookReceipt, receiptLacksBook } = structuredClone(kept);
    const { entry, receipt, justSold, notice } = screen;
    restore = () => {
      Object.assign(kept, { lines, bookReceipt, receiptLacksBook });
      Object.assign(screen, { entry, receipt, justSold, notice });
    };
  });
  return () => (queue = queue.then(() => restore()));
}

function payable() {
  if (screen.mayLackKeys && basket().length) {
    // Once told, a quick cashier must not be stopped again for the same printing.
    [screen.mayLackKeys, printedAt] = [false, -Infinity];
    say("The browser takes no keys while it prints, and you were typing. Check the basket, then pay.", "warn");
    return false;
  }
  if (obstacle()) say(obstacle());
  return basket().length > 0 && !obstacle();
}

/** @param {number} [cents] Exact if left out. */
function payCash(cents) {
  screen.entry = "";
  return payable() && pay({ cash_cents: cents });
}

function enter() {
  const typed = takeEntry();
  if (typed.startsWith("R")) return typed.length > 1 && scan(typed.slice(1));
  if (!typed) return payCash();
  const goods = withBarcode(typed);
  if (goods) return addTyped({ shelf: "products", code: goods.code });
  const cents = /^0\d/.test(typed) ? null : parseCents(typed);
  if (!basket().length)
    return say("The basket is empty. To recall a receipt, press R first.", "warn");
  if (cents === null) return say(amountAdvice(typed));
  if (cents > totalCents() + MOST_CHANGE_CENTS)
    return say(`${dollars(cents)} is too much. Type it again.`);
  return payCash(cents);
}

let asked = 0;

async function refresh() {
  const turn = ++asked;
  const till = await get("/api/v1/till/");
  if (turn !== asked) return;
  screen.till = till;
  settleOnSession();
}

function settleOnSession() {
  const [first] = screen.till.sessions;
  if (!session() && first && !screen.sending) {
    const moved = kept.sessionId !== null;
    emptyBasket();
    chooseSession(first.id);
    if (moved) say(`The last session is over. This till now sells for ${first.name}.`, "info");
  }
  changed();
}

/** @param {{kind: string, date: string}} scheduled */
async function openSession({ kind, date }) {
  const opened = await post("/api/v1/sessions/", { session_type: kind, business_date: date });
  await refresh();
  chooseSession(opened.id);
  screen.notice = null;
}

/** @type {Record<string, (data: any) => unknown>} */
const ACTIONS = {
  add: addTyped,
  less: ({ shelf, code }) => add(shelf, code, -1),
  type: ({ type }) => (screen.entry = (screen.entry + type).slice(0, LONGEST_ENTRY)),
  back: takeBack,
  clear: emptyBasket,
  escape: () => (screen.entry ? takeEntry() : emptyBasket()),
  enter,
  twenty: () => payCash(20_00),
  fifty: () => payCash(50_00),
  card: () => payable() && askCard(takeEntry()),
  us: () => session()?.us_rate_cents && payable() && askUsCash(takeEntry()),
  seen: () => (kept.bookSeen = !kept.bookSeen) && (screen.notice = null),
  repeat: () => kept.lastLines.length && repeatLast(),
  receipt: () => (screen.entry = "R"),
  recent: () => (kept.lines.length ? say("Finish or clear this sale first.", "warn") : askRecent()),
  scanned: takeScan,
  show: ({ number }) => show(number),
  reprint: () => {
    if (!screen.receipt) return undefined;
    [kept.bookReceipt, screen.notice] = [null, null];
    return printReceipt(screen.receipt.number, false);
  },
  void: () => askVoid(screen.receipt.number),
  braille: () => askBraille(screen.receipt.number),
  faces: askTradedFaces,
  session: askSession,
  choose: ({ id }) => chooseSession(Number(id)),
  open: openSession,
  door: askDoor,
  account: askAccount,
  balance: () => kept.account && payable() && askBalance(),
  paper: () => ([kept.account, screen.pin] = [null, ""]),
  printer: choosePrinter,
};

const PAYING = ["enter", "twenty", "fifty", "card", "us", "balance"];

let queue = Promise.resolve();
let printedAt = -Infinity;

/**
 * Actions run in turn, so that keys typed ahead of an answer are neither lost nor doubled.
 * @param {string} name
 * @param {object} [data]
 */
function act(name, data = {}) {
  const { failures } = screen;
  if (performance.now() - printedAt < TYPING_THROUGH_MS) screen.mayLackKeys = true;
  queue = queue.then(async () => {
    if (screen.failures !== failures) return;
    // A key typed ahead of a dialog was meant for it, and must not sell or pay behind it.
    if (dialogIsOpen()) return;
    try {
      // Clearing the basket must work even if the player's receipt can no longer be read.
      if (PAYING.includes(name)) await learnHoldings();
      await ACTIONS[name](data);
      changed();
    } catch (/** @type {any} */ error) {
      say(error.message);
    }
  });
}

const FIXED_KEYS = {
  Enter: "enter",
  Backspace: "back",
  Escape: "escape",
  r: "receipt",
  F1: "account",
  F2: "twenty",
  F3: "fifty",
  F4: "card",
  $: "us",
  F6: "seen",
  F7: "repeat",
  F8: "recent",
  F9: "door",
  "Ctrl+p": "reprint",
};

let unbind = () => {};

function bind() {
  const goodsKeys = /** @type {const} */ (["products", "packages", "trade_ins"]).flatMap((shelf) =>
    (session()?.[shelf] ?? []).filter(({ key }) => key).map(({ key, code }) => [key, () => act("add", { shelf, code })]),
  );
  unbind();
  unbind = bindKeys({
    ...Object.fromEntries([
      ...goodsKeys,
      ...[..."0123456789.,"].map((type) => [type, () => act("type", { type })]),
      ...Object.entries(FIXED_KEYS).map(([key, name]) => [key, () => act(name)]),
    ]),
    F10: () => find("#lock").click(),
  });
}

on("click", "button[data-act], .keypad [data-type]", (button) => {
  button.closest("dialog")?.close();
  act(button.dataset.act ?? "type", { ...button.dataset });
});
// A tapped button must not keep the focus, or Enter would press it again instead of paying.
on("mousedown", "#till button, .station-bar button", (_button, event) => event.preventDefault());
document.addEventListener("till:changed", () => {
  draw();
  bind();
  // A failure is told when the cashier takes payment, which asks again.
  queue = queue.then(() => learnHoldings().catch(() => {}));
});
document.addEventListener("hall:keys-were-held", () => {
  printedAt = performance.now();
  if (kept.lines.length || screen.entry) screen.mayLackKeys = true;
});
takeScans({ take: (code) => act("scanned", code), remember: rememberBasket });
const sentHere = new URLSearchParams(location.search).get("account");
if (sentHere) {
  history.replaceState(null, "", location.pathname);
  act("account", { code: sentHere });
}
// The connection light already says when the server is away.
document.body.addEventListener("hall:changed", () => refresh().catch(() => {}));

settleOnSession();
