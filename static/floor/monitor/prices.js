/** The session's prices, which do not travel on the feed. */

import { get } from "../../hall/js/api.js";

/** @typedef {{name: string, price_cents: number}} Price */

const REFRESH_MS = 60_000;

/** @type {Price[]} */
let prices = [];
let askedFor = "";
let askedAt = 0;

/** @param {string} key */
async function load(key) {
  try {
    const list = await get("/api/v1/prices/", { signIn: false });
    if (key === askedFor) prices = [...list.products, ...list.packages];
  } catch {
    // Better no prices than ones that may have changed. The next refresh tries again.
    if (key === askedFor) prices = [];
  }
}

/**
 * What is known now. A new session, or a minute gone by, fetches them again.
 * @param {import("./types.js").Session} session
 */
export function pricesOf(session) {
  const key = [session.id, session.name, session.starts_at].join();
  if (key !== askedFor) prices = [];
  if (key !== askedFor || performance.now() - askedAt > REFRESH_MS) {
    [askedFor, askedAt] = [key, performance.now()];
    load(key);
  }
  return prices;
}
