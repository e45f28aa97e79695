/**
 * A write is an attempt until its outcome is known. The browser keeps a note of it, never its body,
 * and has the server settle it if the answer is lost: it was done, or it never will be.
 */

import { exchange, meta, pause } from "./exchange.js";
import { showWaiting } from "./waiting.js";

const STORE = "bingohall.attempt.";
const ASK_AGAIN_MS = 1000;
const SETTLE_TIMEOUT_MS = 5000;
const UNREMEMBERED = new RegExp(`^(${meta("unremembered-writes")})$`);

/**
 * @typedef {object} About What a later page needs to tell the outcome. It is stored in the browser,
 *   so it must hold no PIN, password or personal details.
 * @property {string} [what] The subject of "… went through", such as "A sale of $12.00".
 * @property {string} [done] What to say then. Each `{field}` is filled from the answer.
 * @property {string} [kind] Names the `onRecovered` handler that takes over, where a page has it.
 * @property {any} [data] For that handler.
 *
 * @typedef {About & {key: string, sender: string, page: string, at: number}} Attempt
 * @typedef {{done: boolean, own: boolean, answer: any}} Outcome
 *
 * @typedef {object} Sender Staff need none of this. A player's device says who it is.
 * @property {string} [sender]
 * @property {Record<string, string>} [headers]
 * @property {boolean} [signIn]
 */

/** @type {Set<string>} The attempts that this page is looking after. */
export const inHand = new Set();

/** @param {string} sender */
export const isDevice = (sender) => sender.startsWith("device:");

/**
 * Tell whether the server stores this route's answer, and so can say what became of a request.
 * @param {string} method
 * @param {string} url
 */
export function isRemembered(method, url) {
  const address = new URL(url, location.href).pathname.replace("/api/v1/", "");
  return method !== "GET" && !UNREMEMBERED.test(`${method} ${address}`);
}

/** @param {Attempt} attempt */
export function keep(attempt) {
  localStorage.setItem(STORE + attempt.key, JSON.stringify(attempt));
  inHand.add(attempt.key);
}

/** @param {Attempt} attempt */
export function forget({ key }) {
  localStorage.removeItem(STORE + key);
  inHand.delete(key);
}

/** @returns {Attempt[]} Those of every tab, the oldest first. */
export function keptAttempts() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(STORE));
  const attempts = names.map((name) => JSON.parse(localStorage.getItem(name) ?? "null"));
  return attempts.filter(Boolean).sort((one, other) => one.at - other.at);
}

/**
 * Ask what became of an attempt until the server says. Throw only if the sender is signed out.
 * @param {Attempt} attempt
 * @param {Sender & {withdraw?: boolean, inDoubt?: string}} options
 * @returns {Promise<Outcome>}
 */
export async function settle({ key, sender }, { headers, signIn, withdraw = true, inDoubt }) {
  const url = `/api/v1/${isDevice(sender) ? "play/" : ""}attempts/settle/`;
  const waiting = showWaiting(inDoubt);
  const onLost = () => waiting.say("The hall's server is not answering. Check the network.");
  const sending = { headers, signIn, onLost, timeoutMs: SETTLE_TIMEOUT_MS };
  try {
    for (;;) {
      try {
        return await exchange("POST", url, { key, withdraw }, sending);
      } catch (/** @type {any} */ error) {
        if (error.status === 401) throw error;
        if (error.status) waiting.say(error.message);
        await pause(ASK_AGAIN_MS);
      }
    }
  } finally {
    waiting.end();
  }
}
