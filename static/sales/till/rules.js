/**
 * The till has its own selling rules, so that it can warn before a card is charged. The server
 * has the last word. Both copies are tested on tests/sales/till/selling_cases.json.
 */

import { dollars } from "../../hall/js/money.js";

/**
 * @typedef {import("./state.js").Goods} Goods
 * @typedef {import("./state.js").Session} Session
 * @typedef {{line: {quantity: number}, goods: Goods}[]} Basket
 */

/** @param {Goods} product */
const isTicket = ({ kind }) => kind === "ticket";
/** @param {Goods} product */
export const isBook = ({ kind }) => kind === "regular_book";
/** @param {Goods} product */
const isWholeBook = (product) => isBook(product) && !product.partial;

/**
 * Return the products in a package. A product gives itself.
 * @param {Session | undefined} session
 * @param {Goods} goods
 */
export function contents(session, goods) {
  const { items } = goods;
  return items ? (session?.products.filter(({ code }) => items[code]) ?? []) : [goods];
}

/** @param {Basket} basket */
export function costCents(basket) {
  return basket.reduce((sum, { line, goods }) => sum + line.quantity * goods.price_cents, 0);
}

/**
 * Round an amount to the nearest 5¢, since there are no pennies.
 * @param {number} cents
 */
export function inCash(cents) {
  return Math.round(cents / 5) * 5;
}

/**
 * @param {number} usCents
 * @param {number} rateCents The Canadian cents that are given for US$100.
 */
export function inCanadian(usCents, rateCents) {
  return inCash((usCents * rateCents) / 100_00);
}

/**
 * Return why the server would refuse a basket, or "" if it would sell it.
 * @param {Session} session
 * @param {Basket} basket
 * @param {boolean} bookShown The player already has a book, so this is not a first purchase.
 */
export function whyNotSold(session, basket, bookShown) {
  const gone = basket.find(({ goods }) => !goods.on_sale);
  if (gone) return `${gone.goods.name} has gone off sale. Take it out.`;
  if (!basket.length || bookShown) return "";
  const products = basket.flatMap(({ goods }) => contents(session, goods));
  const needy = products.find((product) => product.needs_book);
  if (needy && !products.some(isBook)) {
    return `${needy.name} needs a regular book. Add one or scan tonight's receipt.`;
  }
  const ticket = session.tickets_need_whole_book && products.find(isTicket);
  if (ticket && products.some(isBook) && !products.some(isWholeBook)) {
    return `${ticket.name} needs a book for the whole session.`;
  }
  const dropsIn = products.some(({ partial }) => partial) && !products.some(isWholeBook);
  return dropsIn ? "" : belowMinimum(session, basket);
}

/**
 * A book in a package counts at its list price, so that the discount does not put it short.
 * @param {Session} session
 * @param {Goods} goods
 */
function booksCents(session, goods) {
  const books = contents(session, goods).filter(isWholeBook);
  return books.reduce((sum, book) => sum + (goods.items?.[book.code] ?? 1) * book.price_cents, 0);
}

/**
 * @param {Session} session
 * @param {Basket} basket
 */
function belowMinimum(session, basket) {
  const minimum = session.minimum_purchase_cents;
  const booksOnly = session.minimum_counts === "regular_books";
  const spent = booksOnly
    ? basket.reduce((sum, { line, goods }) => sum + line.quantity * booksCents(session, goods), 0)
    : costCents(basket);
  const what = booksOnly ? " in regular books" : "";
  return spent < minimum ? `A first purchase must come to ${dollars(minimum)}${what}.` : "";
}
