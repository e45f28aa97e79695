/** This module fetches what is on sale, since prices do not travel on the feed. */

import { get } from "../../hall/js/api.js";

/** @typedef {{name: string, price_cents: number, on_sale?: boolean, terms?: string}} Price */
/** @typedef {{name: string, products: Price[], packages: Price[], us_rate_cents?: number}} SessionPrices */

const REFRESH_MS = 30_000;

/** @type {SessionPrices[]} */
let sessions = [];
let askedFor = "";
let askedAt = 0;

/** @param {string} key */
async function load(key) {
  // Better no prices than ones that may have changed. The next refresh tries again.
  const answer = await get("/api/v1/prices/").catch(() => ({ sessions: [] }));
  if (key === askedFor) sessions = answer.sessions;
}

/**
 * Return each selling session's prices as last fetched. They are fetched again now and then.
 * @param {unknown[]} moment A change in these facts fetches them at once.
 */
export function priceLists(moment) {
  const key = JSON.stringify(moment);
  if (key !== askedFor || performance.now() - askedAt > REFRESH_MS) {
    [askedFor, askedAt] = [key, performance.now()];
    load(key);
  }
  return sessions.map(({ name, products, packages, us_rate_cents: rate }) => ({
    name,
    prices: [
      ...products.filter((product) => product.on_sale),
      ...packages,
      ...(rate ? [{ name: "US$100 is worth", price_cents: rate }] : []),
    ],
  }));
}
