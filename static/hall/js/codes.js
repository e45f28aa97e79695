/** This module recognises the codes that the hall prints, and says what each one names. */

/**
 * @typedef {object} Code
 * @property {string} kind One of `PRINTED`'s, or else "number" (only digits) or "unknown".
 * @property {string} text As it is printed, whatever Caps Lock did to it.
 * @property {string} name For a message: "receipt 12".
 */

const NOT_OURS = "Not a code of this hall.";

/** `whole` matches all of a code, and `start` matches as much of it as has come so far. */
const PRINTED = [
  { kind: "receipt", name: "receipt #", whole: /^R(\d{6,12})$/, start: /^R\d{0,12}$/ },
  { kind: "refund", name: "refund slip #", whole: /^RF(\d{6,12})$/, start: /^RF\d{0,12}$/ },
  { kind: "prize", name: "prize slip #", whole: /^P(\d{6,12})$/, start: /^P\d{0,12}$/ },
  {
    kind: "account",
    name: "a player's account slip",
    whole: /^A[2-9A-HJKMNP-TV-Z]{12}$/,
    start: /^A[2-9A-HJKMNP-TV-Z]{0,12}$/,
  },
  { kind: "pairing", name: "a pairing code, for the player's device", whole: /^HTTP.+\/PLAY\/#\d{9}$/ },
  { kind: "test", name: "a printer's test slip", whole: /^TEST$/ },
];

/**
 * @param {string} scanned
 * @returns {Code}
 */
export function identify(scanned) {
  // Some scanners first name the kind of barcode, as in ]C0.
  const text = scanned.trim().toUpperCase().replace(/^\][A-Z]\d/, "");
  for (const { kind, name, whole } of PRINTED) {
    const match = whole.exec(text);
    if (match) return { kind, text, name: name.replace("#", String(Number(match[1]))) };
  }
  return { kind: /^\d+$/.test(text) ? "number" : "unknown", text, name: "" };
}

/** @param {string} typed */
export function startsACode(typed) {
  return PRINTED.some(({ start }) => start?.test(typed.toUpperCase()));
}

/**
 * Return what to say of a code that is of no use here.
 * @param {Code} code
 * @param {string} [advice]
 */
export function describe({ name }, advice = "") {
  return name ? `That is ${name}. ${advice}`.trim() : NOT_OURS;
}
