/** This module keeps the device's pairing, and makes requests in its name. */

import { request } from "../hall/js/api.js";
import { recover } from "../hall/js/recovery.js";

const STORE = "bingohall.device";
const FAREWELL = "bingohall.device.ended";

/** @typedef {{device_id: number, token: string, code: string, daubs?: Record<number, number[]>, shutters?: Record<number, number>}} Pairing */

/** @returns {Pairing | null} */
export function paired() {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Pairing} pairing */
export function keep(pairing) {
  localStorage.setItem(STORE, JSON.stringify(pairing));
}

/**
 * Forget the player, and go back to asking for a code.
 * @param {string} why
 */
export function unpair(why) {
  localStorage.removeItem(STORE);
  sessionStorage.setItem(FAREWELL, why);
  location.replace("/play/");
}

/** Return why the last pairing ended. The reason is given only once. */
export function farewell() {
  const why = sessionStorage.getItem(FAREWELL);
  sessionStorage.removeItem(FAREWELL);
  return why;
}

/** @param {Pairing | null} pairing */
function inTheNameOf(pairing) {
  const headers = { Authorization: `Bearer ${pairing?.token}` };
  return { sender: `device:${pairing?.device_id}`, headers, signIn: false };
}

/**
 * @param {string} method
 * @param {string} address Under /api/v1/play/.
 * @param {object} [body]
 * @param {import("../hall/js/api.js").Options} [options]
 */
export async function call(method, address, body, options = {}) {
  const pairing = paired();
  try {
    return await request(method, `/api/v1/play/${address}`, body, { ...options, ...inTheNameOf(pairing) });
  } catch (/** @type {any} */ error) {
    if (error.status === 401 && pairing?.token === paired()?.token) unpair(error.message);
    throw error;
  }
}

// A slip that has just been scanned may be the next player's, who must not hear the last one's news.
const scanned = location.hash.slice(1);
if (paired() && ["", paired()?.code].includes(scanned)) recover(inTheNameOf(paired()));
