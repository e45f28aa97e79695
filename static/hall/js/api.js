/** The one way a screen talks to /api/v1/. */

import { askApproval } from "./approval.js";
import { confirm } from "./dialogs.js";

const RETRY_AFTER_MS = [300, 1000, 2500];
const TIMEOUT_MS = 15_000;
const UPLOAD_TIMEOUT_MS = 300_000;
const GATEWAY_FAILURES = [502, 504];

/**
 * @typedef {object} Options
 * @property {string} [key] The Idempotency-Key, for a caller that keeps it across a reload.
 * @property {boolean} [signIn] False throws a 401 instead of going to the sign-in page.
 * @property {string[]} [confirmed] The server's questions to which the person has said yes.
 * @property {number} [timeoutMs]
 * @property {Record<string, string>} [headers]
 */

/** A refusal. Besides the server's codes: `network` (outcome unknown) and `cancelled` (no PIN, or no to a question). */
export class ApiError extends Error {
  /**
   * @param {{code: string, message: string, fields?: Record<string, string>, details?: any}} error
   * @param {number} [status]
   */
  constructor({ code, message, fields, details }, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
    this.fields = fields ?? {};
    this.details = details ?? {};
  }
}

/** A fresh Idempotency-Key. Browsers withhold crypto.randomUUID on plain HTTP. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function goToSignIn() {
  location.assign(`/sign-in/?next=${encodeURIComponent(location.pathname + location.search)}`);
}

function csrfToken() {
  const cookie = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie);
  return cookie?.[1] ?? document.querySelector("meta[name=csrf-token]")?.getAttribute("content");
}

/**
 * @param {string} method
 * @param {any} body
 * @param {Options} options
 * @returns {RequestInit}
 */
function prepare(method, body, options) {
  const upload = body instanceof FormData;
  const headers = new Headers({ Accept: "application/json", ...options.headers });
  if (method !== "GET") {
    headers.set("X-CSRFToken", csrfToken() ?? "");
    headers.set("Idempotency-Key", options.key ?? "");
    headers.set("Confirmed", options.confirmed?.join(",") || "none");
    if (!upload) headers.set("Content-Type", "application/json");
  }
  return {
    method,
    headers,
    body: upload || method === "GET" ? body : JSON.stringify(body ?? {}),
    signal: AbortSignal.timeout(options.timeoutMs ?? (upload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS)),
  };
}

/**
 * Send until the server answers. The key stays the same, so a repeat never acts twice.
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Options} options
 */
async function deliver(method, url, body, options) {
  for (const wait of [0, ...RETRY_AFTER_MS]) {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      const response = await fetch(url, prepare(method, body, options));
      if (GATEWAY_FAILURES.includes(response.status)) continue;
      return { status: response.status, text: await response.text() };
    } catch {
      // The network dropped, or the answer timed out: try again.
    }
  }
  const message = "The hall's server is not answering. Check the network, then try again.";
  throw new ApiError({ code: "network", message });
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Options} options
 */
async function exchange(method, url, body, options) {
  const { status, text } = await deliver(method, url, body, options);
  const answer = parse(text);
  if (status < 400) return answer;
  const signingIn = ["/sign-in/", "/switch/"].includes(location.pathname);
  if (status === 401 && options.signIn !== false && !signingIn) goToSignIn();
  const message = `The server could not do that (error ${status}). Try again, or tell a manager.`;
  throw new ApiError(answer?.error ?? { code: "server_error", message }, status);
}

/**
 * Put each of the server's questions to the person, and send again while they say yes.
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Options & {confirmed: string[]}} options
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
 * Resolves to the answer, or throws an ApiError. Asks for a second person's PIN when needed.
 * @param {string} method
 * @param {string} url
 * @param {any} [body] An object, or FormData for an upload.
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, url, body, options = {}) {
  const keyed = { ...options, key: options.key ?? newKey(), confirmed: options.confirmed ?? [] };
  try {
    return await exchangeConfirming(method, url, body, keyed);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "approval_needed") throw error;
    const approved = await askApproval(error, (approval) =>
      exchangeConfirming(method, url, withApproval(body, approval), keyed),
    );
    if (approved) return approved.answer;
    throw new ApiError({ code: "cancelled", message: "Not approved, so nothing was changed." });
  }
}

/** @typedef {(url: string, body?: any, options?: Options) => Promise<any>} Write */

/** @type {(url: string, options?: Options) => Promise<any>} */
export const get = (url, options) => request("GET", url, undefined, options);
/** @type {Write} */
export const post = (url, body, options) => request("POST", url, body, options);
/** @type {Write} */
export const put = (url, body, options) => request("PUT", url, body, options);
/** @type {Write} */
export const patch = (url, body, options) => request("PATCH", url, body, options);
/** @type {Write} */
export const remove = (url, body, options) => request("DELETE", url, body, options);
