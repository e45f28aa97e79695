/**
 * The till has its own selling rules, so that it can warn before a card is charged. The server
 * has the last word. Both copies are tested on tests/sales/till/selling_cases.json, and on
 * terms_cases.json beside it.
 */

import { dollars } from "../../hall/js/money.js";

/**
 * @typedef {import("./state.js").Goods} Goods
 * @typedef {import("./state.js").Session} Session
 * @typedef {import("./state.js").Holdings} Holdings
 * @typedef {{line: {shelf?: string, quantity: number}, goods: Goods}[]} Basket
 */

/** @type {Holdings} */
export const NOTHING = { held: {}, tradable: {} };

/** @param {Goods} product */
const isBingo = ({ kind }) => kind !== "goods" && kind !== "raffle";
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

/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/**
 * Read a count by product code. A product may be coded "constructor", which every object has.
 * @param {Record<string, number> | undefined} counts
 * @param {string} code
 */
const countOf = (counts, code) => (counts && Object.hasOwn(counts, code) ? counts[code] : 0);

/**
 * Return the price of several, before tax, for a player who already has `held` of them.
 * @param {{price_cents: number, later_price_cents?: number | null}} product
 * @param {number} quantity
 * @param {number} held
 */
export function priceOf({ price_cents: first, later_price_cents: later }, quantity, held) {
  return (held ? 0 : first) + (held ? quantity : quantity - 1) * (later ?? first);
}

/**
 * Count one product in the basket's packages.
 * @param {Basket} basket
 * @param {string} code
 */
const inPackages = (basket, code) =>
  sumOf(basket.map(({ line, goods }) => line.quantity * countOf(goods.items, code)));

/**
 * Return each line's price before tax. One in a package counts as the player's first.
 * @param {Basket} basket
 * @param {Holdings} holdings
 */
export function linePrices(basket, { held }) {
  return basket.map(({ line, goods }) =>
    priceOf(goods, line.quantity, countOf(held, goods.code) + inPackages(basket, goods.code)),
  );
}

/**
 * Return what the basket spends on each of the session's goods, before any added tax.
 * @param {Session} session
 * @param {Basket} basket
 * @param {Holdings} holdings
 */
function spentOnGoods(session, basket, holdings) {
  const prices = linePrices(basket, holdings);
  return session.products
    .filter((product) => !isBingo(product))
    .map((product) => {
      const amounts = basket.map(({ line, goods }, place) =>
        goods === product ? prices[place] : line.quantity * countOf(goods.goods_cents, product.code),
      );
      return { product, cents: sumOf(amounts) };
    });
}

/**
 * Return the tax that is added to a basket, rounded once, half up.
 * @param {Session} session
 * @param {Basket} basket
 * @param {Holdings} holdings
 */
export function addedTaxCents(session, basket, holdings) {
  const added = spentOnGoods(session, basket, holdings).filter(({ product }) => !product.tax_included);
  return Math.round(sumOf(added.map(({ product, cents }) => cents * (product.tax_bp ?? 0))) / 100_00);
}

/**
 * @param {Session} session
 * @param {Basket} basket
 * @param {Holdings} [holdings]
 */
export function costCents(session, basket, holdings = NOTHING) {
  return sumOf(linePrices(basket, holdings)) + addedTaxCents(session, basket, holdings);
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
 * @param {Holdings} [holdings] What is on the player's earlier receipts.
 */
export function whyNotSold(session, basket, bookShown, holdings = NOTHING) {
  const gone = basket.find(({ goods }) => !goods.on_sale);
  if (gone) return `${gone.goods.name} has gone off sale. Take it out.`;
  const products = basket.flatMap(({ goods }) => contents(session, goods));
  const playing = session.products.some((each) => isBingo(each) && countOf(holdings.held, each.code));
  return (
    (bookShown ? "" : bookLacking(session, products)) ||
    termsUnmet(session, basket, holdings) ||
    (bookShown || playing ? "" : belowMinimum(session, basket, holdings))
  );
}

/**
 * @param {Session} session
 * @param {Basket} basket
 * @param {Holdings} holdings
 */
function termsUnmet(session, basket, { held, tradable }) {
  const bought = basket.filter(({ line }) => line.shelf !== "trade_ins");
  const has = (/** @type {string} */ code) => {
    const single = bought.find(({ goods }) => !goods.items && goods.code === code);
    return countOf(held, code) + inPackages(bought, code) + (single?.line.quantity ?? 0);
  };
  for (const { name, needs = [] } of bought.flatMap(({ goods }) => contents(session, goods))) {
    const short = needs.find(({ product, quantity }) => has(product) < quantity);
    if (short) return `${name} needs ${short.quantity} × ${short.name}. Add them or scan tonight's receipt.`;
  }
  for (const { line, goods } of basket.filter((each) => !bought.includes(each))) {
    const most = countOf(tradable, goods.code);
    const name = session.products.find(({ code }) => code === goods.code)?.name;
    if (line.quantity > most) {
      return `${most ? `Only ${most}` : "None"} of ${name} can be traded in. Scan the receipt that it was bought on.`;
    }
  }
  return "";
}

/**
 * @param {Session} session
 * @param {Goods[]} products
 */
function bookLacking(session, products) {
  const needy = products.find((product) => product.needs_book);
  if (needy && !products.some(isBook)) {
    return `${needy.name} needs a regular book. Add one or scan tonight's receipt.`;
  }
  const ticket = session.tickets_need_whole_book && products.find(isTicket);
  if (ticket && products.some(isBook) && !products.some(isWholeBook)) {
    return `${ticket.name} needs a book for the whole session.`;
  }
  return "";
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
 * @param {Holdings} holdings
 */
function belowMinimum(session, basket, holdings) {
  const products = basket.flatMap(({ goods }) => contents(session, goods));
  const dropsIn = products.some(({ partial }) => partial) && !products.some(isWholeBook);
  if (dropsIn || !products.some(isBingo)) return "";
  const goodsCents = sumOf(spentOnGoods(session, basket, holdings).map(({ cents }) => cents));
  const raffleCents = sumOf(basket.map(({ line, goods }) => (line.shelf === "raffles" ? line.quantity * goods.price_cents : 0)));
  const minimum = session.minimum_purchase_cents;
  const booksOnly = session.minimum_counts === "regular_books";
  const spent = booksOnly
    ? basket.reduce((sum, { line, goods }) => sum + line.quantity * booksCents(session, goods), 0)
    : sumOf(linePrices(basket, holdings)) - goodsCents - raffleCents;
  const what = booksOnly ? " in regular books" : "";
  return spent < minimum ? `A first purchase must come to ${dollars(minimum)}${what}.` : "";
}
