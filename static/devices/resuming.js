/**
 * This is the device's side of the websocket. benchmarks/rig/devices.py does the same, and a test
 * compares them.
 */

import { onAnswer, onStatus, say } from "../hall/js/feed.js";
import { paired } from "./line.js";

/** This is true while the hall knows whose socket this is. */
let known = false;

/** Say who this is, and ask whether its account has changed. */
export function resume() {
  say({ type: "resume", token: paired()?.token });
}

/** @param {(changed: number | null) => void} listener Given null if the device is shut out. */
export function onResumed(listener) {
  onStatus((status) => (known = known && status === "live"));
  onAnswer((message) => {
    if (message.type !== "resumed") return;
    known = message.changed !== null;
    listener(message.changed);
  });
}

/**
 * @param {number} gameId
 * @param {number[]} calls
 * @returns {boolean} False if the socket cannot take it now.
 */
export function sayDaub(gameId, calls) {
  return known && say({ type: "daub", game_id: gameId, calls });
}
