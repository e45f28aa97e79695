/** Money is whole cents and rates are basis points. Text is parsed digit by digit, not as a float. */

const DECIMAL = /^([-−]?)\$?\s*(\d{1,3}(?:,\d{3}){1,3}|\d{0,12})(?:\.(\d{0,2}))?$/;

/**
 * 123450 gives "1234.50", for an input's value.
 * @param {number} cents
 */
export function plain(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  return `${cents < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/**
 * 123450 gives "$1,234.50".
 * @param {number} cents
 */
export function dollars(cents) {
  const grouped = plain(Math.abs(cents)).replace(/\B(?=(\d{3})+\.)/g, ",");
  return `${cents < 0 ? "-" : ""}$${grouped}`;
}

/**
 * 5000 gives "$50" and 5050 gives "$50.50": how a prize is announced.
 * @param {number} cents
 */
export function shortDollars(cents) {
  return dollars(cents).replace(/\.00$/, "");
}

/**
 * "$1,234.5" gives 123450. Anything that is not an amount gives null.
 * @param {string} text
 * @returns {number | null}
 */
export function parseCents(text) {
  const match = DECIMAL.exec(text.trim());
  if (!match) return null;
  const [, sign, whole, fraction = ""] = match;
  if (!whole && !fraction) return null;
  const cents = Number(whole.replaceAll(",", "") + fraction.padEnd(2, "0"));
  return sign && cents ? -cents : cents;
}

/**
 * "12.5%" gives 1250.
 * @param {string} text
 */
export function parseBasisPoints(text) {
  return text.includes("$") ? null : parseCents(text.replace(/%\s*$/, ""));
}
