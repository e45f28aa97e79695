/** This helper finds typed words in a text, whatever their case or accents. */

/** @param {string} text */
function lettersOf(text) {
  const small = text.normalize("NFKD").toLowerCase().replace(/œ/g, "oe").replace(/æ/g, "ae");
  return small.replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * @param {string} typed
 * @param {string} text
 */
export function isFound(typed, text) {
  const letters = lettersOf(text);
  return typed.split(/\s+/).every((word) => letters.includes(lettersOf(word)));
}
