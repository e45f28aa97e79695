/** Every screen talks to /api/v1/ through this module. */

import { askApproval } from "./approval.js";
import { forget, isRemembered, keep, settle } from "./attempts.js";
import { confirm } from "./dialogs.js";
import { ApiError, exchange, meta, newKey } from "./exchange.js";

export { ApiError, goToSignIn, newKey } from "./exchange.js";

const NOT_DONE = "That did not go through, and now never will. Try again.";
const MAY_BE_DONE = "An answer was lost, so check whether it has been done already.";

/**
 * @typedef {object} Options
 * @property {import("./attempts.js").About} [about] How to tell its outcome after a reload.
 * @property {string} [inDoubt] A banner to show while it is settled, in place of holding the screen.
 * @property {string} [sender] A player's device says who it is.
 * @property {boolean} [signIn] False throws a 401 instead of going to the sign-in page.
 * @property {string[]} [confirmed] The server's questions to which the person has said yes.
 * @property {number} [timeoutMs]
 * @property {Record<string, string>} [headers]
 *
 * @typedef {import("./exchange.js").Sending & {confirmed: string[]}} Sending
 */

/**
 * Put each of the server's questions to the person, and send again while they say yes.
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Sending} options
 */
async function exchangeConfirming(method, url, body, options) {
  for (;;) {
    try {
      return await exchange(method, url, body, options);
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "confirmation_needed") throw error;
      const { question, lines, yes } = error.details;
      if (!(await confirm(error.message, { lines, yes, no: "Go back", danger: true }))) {
        throw new ApiError({ code: "cancelled", message: "Nothing was changed." });
      }
      options.confirmed.push(question);
    }
  }
}

/**
 * @param {any} body
 * @param {{username: string, pin: string}} approval
 */
function withApproval(body, approval) {
  if (!(body instanceof FormData)) return { ...body, approval };
  body.set("approval.username", approval.username);
  body.set("approval.pin", approval.pin);
  return body;
}

/**
 * Ask for a second person's PIN if the server wants one, and send again with it.
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Sending} options
 */
async function exchangeApproving(method, url, body, options) {
  try {
    return await exchangeConfirming(method, url, body, options);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "approval_needed") throw error;
    const approved = await askApproval(error, (approval) =>
      exchangeConfirming(method, url, withApproval(body, approval), options),
    );
    if (approved) return approved.answer;
    throw new ApiError({ code: "cancelled", message: "Not approved, so nothing was changed." });
  }
}

/**
 * Send a request. Resolve to the answer if it was done, or throw an ApiError if it never will be.
 * @param {string} method
 * @param {string} url
 * @param {any} [body] An object, or FormData for an upload.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, url, body, options = {}) {
  let lost = false;
  const key = newKey();
  const sender = options.sender ?? meta("sender");
  const sending = { confirmed: [], ...options, key, onLost: () => (lost = true) };
  if (!sender || !isRemembered(method, url)) {
    return exchangeApproving(method, url, body, sending).catch((error) => {
      // The refusal may be of a repeat, such as of a password that the lost try has just changed.
      if (lost && error.status && method !== "GET") error.message += ` ${MAY_BE_DONE}`;
      throw error;
    });
  }
  const attempt = { what: "The last thing entered", ...options.about, key, sender, page: location.pathname, at: Date.now() };
  keep(attempt);
  let answer;
  try {
    answer = await exchangeApproving(method, url, body, sending);
  } catch (/** @type {any} */ error) {
    // A lost try may still arrive, whatever a later one was told. A failure may follow a commit.
    const unsure = lost || error.status >= 500;
    // If this throws they are signed out, and the attempt is left for the next page to settle.
    const outcome = unsure ? await settle(attempt, { ...options, withdraw: lost }) : null;
    if (!outcome?.done) {
      forget(attempt);
      throw error.code === "network" ? new ApiError({ code: "not_done", message: NOT_DONE }) : error;
    }
    // Somebody else has signed in from another tab. Their page is told what they may know.
    if (!outcome.own) await new Promise(() => location.reload());
    answer = outcome.answer;
  }
  forget(attempt);
  return answer;
}

/** @typedef {(url: string, body?: any, options?: Options) => Promise<any>} Write */

/** @type {(url: string, options?: Options) => Promise<any>} */
export const get = (url, options) => request("GET", url, undefined, options);
/** @type {Write} */
export const post = (url, body, options) => request("POST", url, body, options);
/** @type {Write} */
export const put = (url, body, options) => request("PUT", url, body, options);
/** @type {Write} */
export const remove = (url, body, options) => request("DELETE", url, body, options);
