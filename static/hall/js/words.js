/** Putting figures into sentences. */

/**
 * "1 face", "9,000 faces"
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count.toLocaleString("en-CA")} ${thing}${count === 1 ? "" : "s"}`;
}
