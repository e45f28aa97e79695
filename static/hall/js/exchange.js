/** This module sends one request, and repeats it while the network drops it. Screens use api.js. */

const RETRY_AFTER_MS = [300, 1000, 2500];
const TIMEOUT_MS = 15_000;
const UPLOAD_TIMEOUT_MS = 300_000;

/**
 * @typedef {object} Sending
 * @property {string} [key] The Idempotency-Key.
 * @property {boolean} [signIn] False throws a 401 instead of going to the sign-in page.
 * @property {string[]} [confirmed] The server's questions to which the person has said yes.
 * @property {number} [timeoutMs]
 * @property {Record<string, string>} [headers]
 * @property {() => void} [onLost] Called for each try that the hall's server did not answer.
 */

/**
 * This is a refusal. Besides the server's codes there are `not_done` (lost, and settled as never to
 * be done), `network` (no answer to what cannot be settled) and `cancelled` (the person gave up).
 */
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

/** Return a fresh random key. Browsers withhold crypto.randomUUID on plain HTTP. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function goToSignIn() {
  location.assign(`/sign-in/?next=${encodeURIComponent(location.pathname + location.search)}`);
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} name */
export const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

function csrfToken() {
  return /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? meta("csrf-token");
}

/**
 * @param {string} method
 * @param {any} body
 * @param {Sending} options
 * @returns {RequestInit}
 */
export function prepare(method, body, options) {
  const upload = body instanceof FormData;
  const headers = new Headers({ Accept: "application/json", ...options.headers });
  if (method !== "GET") {
    headers.set("X-CSRFToken", csrfToken());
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

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Send until the server answers. The key stays the same, so a repeat never acts twice.
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Sending} options
 */
async function deliver(method, url, body, options) {
  for (const wait of [0, ...RETRY_AFTER_MS]) {
    if (wait) await pause(wait);
    // A fault in preparing it is this browser's, and must not pass for the network's.
    const request = prepare(method, body, options);
    try {
      const response = await fetch(url, request);
      const [{ status }, text] = [response, await response.text()];
      const answer = parse(text);
      // Other words than the hall's come from a proxy, behind which the hall may still be at work.
      const fromTheHall = response.ok ? ["", "null"].includes(text) || answer !== null : status < 500 || answer?.error;
      if (fromTheHall) return { status, answer };
    } catch {
      // The network dropped, or the answer timed out: try again.
    }
    options.onLost?.();
  }
  const message = "The hall's server is not answering. Check the network, then try again.";
  throw new ApiError({ code: "network", message });
}

/**
 * @param {string} method
 * @param {string} url
 * @param {any} body
 * @param {Sending} options
 */
export async function exchange(method, url, body, options) {
  const { status, answer } = await deliver(method, url, body, options);
  if (status < 400) return answer;
  const signingIn = ["/sign-in/", "/switch/"].includes(location.pathname);
  if (status === 401 && options.signIn !== false && !signingIn) goToSignIn();
  const message = `The server could not do that (error ${status}). Try again, or tell a manager.`;
  throw new ApiError(answer?.error ?? { code: "server_error", message }, status);
}
