/** This module holds the till's state. Each tab has its own basket, which outlives a reload. */

import { pageData } from "../../hall/js/dom.js";
import { NOTHING, contents, costCents, isBook, whyNotSold } from "./rules.js";

/**
 * @typedef {object} Goods A product, a package, a trade-in or a bundle of raffle tickets.
 * @property {string} code
 * @property {string} name
 * @property {number} price_cents
 * @property {string} [key]
 * @property {boolean} on_sale
 * @property {string} [kind]
 * @property {string} [heading]
 * @property {boolean} [needs_book]
 * @property {boolean} [partial]
 * @property {string} [sold_from]
 * @property {string[]} [missed]
 * @property {Record<string, number>} [items]
 * @property {Record<string, number>} [goods_cents]
 * @property {Record<string, string>} [games]
 * @property {string} [colour]
 * @property {string} [colour_words]
 * @property {number | null} [later_price_cents]
 * @property {{product: string, name: string, quantity: number}[]} [needs]
 * @property {number} [tax_bp]
 * @property {boolean} [tax_included]
 * @property {string} [barcode]
 * @property {string} [terms]
 *
 * @typedef {{held: Record<string, number>, tradable: Record<string, number>}} Holdings
 *
 * @typedef {object} Session
 * @property {number} id
 * @property {string} name
 * @property {string} starts_at
 * @property {string} business_date
 * @property {number} minimum_purchase_cents
 * @property {string} minimum_counts
 * @property {boolean} tickets_need_whole_book
 * @property {number} us_rate_cents
 * @property {Goods[]} products
 * @property {Goods[]} packages
 * @property {Goods[]} trade_ins
 * @property {Goods[]} raffles
 * @property {{game: string, products: string[]} | null} going_off_sale
 *
 * @typedef {{shelf: "products" | "packages" | "trade_ins" | "raffles", code: string, quantity: number, turns?: number[]}} Line
 *   `turns` has, for each one on the line, its place in the order in which things were added.
 *
 * @typedef {object} Kept
 * @property {number | null} sessionId
 * @property {Line[]} lines
 * @property {Line[]} lastLines
 * @property {number | null} bookReceipt
 * @property {boolean} receiptLacksBook That receipt counts only for prices, needs and trade-ins.
 * @property {Record<string, number[]>} tradedFaces The face numbers handed back, by game.
 * @property {boolean} recalledFirst That receipt was recalled before the basket had a book in it.
 * @property {boolean} bookSeen
 * @property {{code: string, balance_cents: number} | null} account Whose device the basket is for.
 */

export const MOST_OF_ONE = 2000;

const start = pageData("start");
const STORE = `bingohall.till.${start.seller_id}`;
const LAST_SESSION = `${STORE}.session`;

/**
 * The basket is taken out of storage while a page has it, so that a copy of the tab gets none.
 * @returns {Partial<Kept>}
 */
function takeStored() {
  const text = sessionStorage.getItem(STORE) ?? "{}";
  sessionStorage.removeItem(STORE);
  return JSON.parse(text);
}

/** @type {Kept} */
export const kept = {
  sessionId: Number(localStorage.getItem(LAST_SESSION)) || null,
  lines: [],
  lastLines: [],
  bookReceipt: null,
  receiptLacksBook: false,
  tradedFaces: {},
  recalledFirst: false,
  bookSeen: false,
  account: null,
  ...takeStored(),
};

export const screen = {
  /** @type {number} */
  sellerId: start.seller_id,
  /** @type {{sessions: Session[], can_open: any[], age_check: any, has_braille: boolean}} */
  till: start.till,
  entry: "",
  /** This is the player's PIN. It is never stored, and goes with the basket. */
  pin: "",
  sending: false,
  /**
   * This counts how many payments have failed. Keys typed ahead of one were meant for the next
   * player.
   */
  failures: 0,
  /** The basket was being typed while the browser printed. */
  mayLackKeys: false,
  /** @type {any} The receipt on show while the basket is empty. */
  receipt: null,
  justSold: false,
  /** This is what the player has on earlier receipts, and the query that it answered. */
  earlier: { query: "", holdings: NOTHING },
  /** @type {{tone: string, text: string} | null} */
  notice: null,
};

function store() {
  // A basket that is being paid for goes with its attempt, which gives it back if nothing was sold.
  const { sessionId, lastLines } = kept;
  sessionStorage.setItem(STORE, JSON.stringify(screen.sending ? { sessionId, lastLines } : kept));
}

// Only once, because a page that the Back button revives has an old basket.
addEventListener("pagehide", store, { once: true });

/** Whoever buys a book after a receipt was recalled is most likely the next player in the queue. */
function dropLastPlayersReceipt() {
  if (!kept.bookReceipt || !kept.recalledFirst || !hasBook()) return;
  const text = `This book counts as a new player's. If they hold receipt ${kept.bookReceipt}, scan it again.`;
  [kept.bookReceipt, screen.notice] = [null, { text, tone: "info" }];
}

export function hasBook() {
  return basket().some(({ goods }) => productsIn(goods).some(isBook));
}

/** Have the screen drawn again. */
export function changed() {
  dropLastPlayersReceipt();
  document.dispatchEvent(new Event("till:changed"));
}

/**
 * @param {string} text
 * @param {string} [tone]
 */
export function say(text, tone = "bad") {
  screen.notice = { text, tone };
  changed();
}

export function session() {
  return screen.till.sessions.find(({ id }) => id === kept.sessionId);
}

/** Return the basket's lines, each with its product or package. */
export function basket() {
  return kept.lines.flatMap((line) => {
    const goods = session()?.[line.shelf].find(({ code }) => code === line.code);
    return goods ? [{ line, goods }] : [];
  });
}

/** @param {Goods} goods */
export function productsIn(goods) {
  return contents(session(), goods);
}

/** Say whether anything in this session is sold according to what the player already holds. */
export function looksBack() {
  const { products = [], trade_ins: tradeIns = [] } = session() ?? {};
  return tradeIns.length > 0 || products.some((each) => each.later_price_cents !== null || each.needs?.length);
}

/** Return the address that says what this player holds, or "" if that does not matter. */
export function holdingsQuery() {
  const player = new URLSearchParams();
  if (kept.bookReceipt) player.set("receipt", String(kept.bookReceipt));
  if (kept.account) player.set("account", kept.account.code);
  return player.size && looksBack() ? `sessions/${kept.sessionId}/holdings/?${player}` : "";
}

export function holdings() {
  return screen.earlier.query === holdingsQuery() ? screen.earlier.holdings : NOTHING;
}

export function forgetHoldings() {
  screen.earlier = { query: "", holdings: NOTHING };
}

export function totalCents() {
  const chosen = session();
  return chosen ? costCents(chosen, basket(), holdings()) : 0;
}

/** Return why the server would refuse this basket, or "" if it would sell it. */
export function obstacle() {
  const chosen = session();
  if (kept.account && basket().some(({ line }) => line.shelf === "raffles")) {
    return "Raffle tickets are on paper. Take them out, and sell them next.";
  }
  const bookShown = Boolean((kept.bookReceipt && !kept.receiptLacksBook) || kept.bookSeen || kept.account);
  return chosen ? whyNotSold(chosen, basket(), bookShown, holdings()) : "";
}

/**
 * Add to the basket. A negative quantity takes some out.
 * @param {Line["shelf"]} shelf
 * @param {string} code
 * @param {number} quantity
 */
export function add(shelf, code, quantity) {
  let line = kept.lines.find((each) => each.shelf === shelf && each.code === code);
  if (!line) kept.lines.push((line = { shelf, code, quantity: 0 }));
  const turn = lastTurn(lastAdded()) + 1;
  line.quantity += quantity;
  line.turns = Array.from({ length: line.quantity }, (_, index) => line.turns?.[index] ?? turn);
  kept.lines = kept.lines.filter((each) => each.quantity > 0);
  if (shelf === "trade_ins" && quantity < 0) kept.tradedFaces = {};
  Object.assign(screen, { receipt: null, justSold: false, notice: null });
}

/** @param {Line} [line] */
const lastTurn = (line) => line?.turns?.at(-1) ?? 0;

/** Return the line of the last thing that was added and is still in the basket. */
export function lastAdded() {
  return kept.lines.toSorted((one, other) => lastTurn(one) - lastTurn(other)).at(-1);
}

export function emptyBasket() {
  [kept.account, screen.pin] = [null, ""];
  Object.assign(kept, { lines: [], bookReceipt: null, bookSeen: false, tradedFaces: {} });
  forgetHoldings();
  Object.assign(screen, { entry: "", receipt: null, justSold: false, notice: null });
  screen.mayLackKeys = false;
}

/**
 * Sell for another session. A book is good for only one, so its proof is forgotten.
 * @param {number} id
 */
export function chooseSession(id) {
  if (id === kept.sessionId) return;
  localStorage.setItem(LAST_SESSION, String(id));
  Object.assign(kept, { sessionId: id, bookReceipt: null, bookSeen: false, tradedFaces: {} });
  kept.lines = basket().map(({ line }) => line);
}
