/** Money is whole cents and rates are basis points. Text is parsed digit by digit, not as a float. */

// The ways to write a number. Each gives its whole part and its decimals, and no text fits two
// of them with different results: a mark before three digits is never a decimal mark.
const NUMBERS = [
  /^(\d{0,12})(?:[.,](\d{0,2}))?$/, // 8.5 and 8,5
  /^([1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.(\d{0,2}))?$/, // 1,000.50
  /^([1-9]\d{0,2}(?:\s\d{3}){1,3})(?:[.,](\d{0,2}))?$/, // 1 000,50
  /^([1-9]\d{0,2}(?:\.\d{3}){1,3}),(\d{1,2})$/, // 1.000,50
];

/**
 * Format cents for an input's value: 123450 gives "1234.50".
 * @param {number} cents
 */
export function plain(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  return `${cents < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/**
 * Format cents as dollars: 123450 gives "$1,234.50".
 * @param {number} cents
 */
export function dollars(cents) {
  const grouped = plain(Math.abs(cents)).replace(/\B(?=(\d{3})+\.)/g, ",");
  return `${cents < 0 ? "-" : ""}$${grouped}`;
}

/**
 * Format a prize as it is announced: 5000 gives "$50", and 5050 gives "$50.50".
 * @param {number} cents
 */
export function shortDollars(cents) {
  return dollars(cents).replace(/\.00$/, "");
}

/**
 * Format a rate: 1250 gives "12.5%".
 * @param {number} basisPoints
 */
export function rateWords(basisPoints) {
  return `${basisPoints / 100}%`;
}

/**
 * @param {string} text A number with no unit.
 * @returns {number | null}
 */
function hundredths(text) {
  const digits = text.trim().replace(/^[-−]\s*/, "");
  const [, whole, fraction = ""] = NUMBERS.map((way) => way.exec(digits)).find(Boolean) ?? [];
  if (!whole && !fraction) return null;
  const size = Number(whole.replace(/\D/g, "") + fraction.padEnd(2, "0"));
  return size && digits !== text.trim() ? -size : size;
}

/**
 * "$1,234.5" and "1 234,50 $" give 123450. Anything that is not surely one amount gives null.
 * @param {string} text
 */
export function parseCents(text) {
  return hundredths(text.trim().replace(/^([-−]?)\$|\$$/, "$1"));
}

/**
 * "12.5%" and "12,5 %" give 1250. A percentage has no thousands, so "12,500" gives null.
 * @param {string} text
 */
export function parseBasisPoints(text) {
  return /[\s.,]\d{3}/.test(text.trim()) ? null : hundredths(text.replace(/%\s*$/, ""));
}

/**
 * Return what to tell someone whose amount `parseCents` could not read.
 * @param {string} text
 */
export function amountAdvice(text) {
  const [, whole, rest] = /^[\s$]*([1-9]\d{0,2})\.(\d{3})[\s$]*$/.exec(text) ?? [];
  if (!whole) return "Type an amount, like 12.50.";
  return `That can be read two ways. Type ${whole}${rest}, or ${whole}.${rest.slice(0, 2)}.`;
}
