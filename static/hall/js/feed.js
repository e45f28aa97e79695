/**
 * This follows the hall's public state on /ws/hall/. A page has one socket, however many listen.
 */

import { meta } from "./exchange.js";

const SILENCE_MS = 7500; // Two missed heartbeats and a half.
const CATCH_UP_MS = 1000;
const RECONNECT_MS = [200, 500, 1000, 2000, 3000];

/** @typedef {"connecting" | "live" | "stale"} Status */

/** @type {Set<(snapshot: any) => void>} */
const followers = new Set();
/** @type {Set<(status: Status) => void>} */
const watchers = new Set();
/** @type {Set<(message: any) => void>} */
const askers = new Set();
/** @type {WebSocket | null} */
let socket = null;
/** @type {any} */
let latest = null;
/** @type {Status} */
let status = "connecting";
/** @type {string | null} */
let address = null;
let version = -1;
let failures = 0;
let silenceTimer = 0;
let catchUpTimer = 0;

/**
 * Call every listener, even if one of them throws.
 * @template T
 * @param {Set<(news: T) => void>} listeners
 * @param {T} news
 */
function tell(listeners, news) {
  for (const listener of listeners) {
    try {
      listener(news);
    } catch (error) {
      reportError(error);
    }
  }
}

/** @param {Status} next */
function setStatus(next) {
  if (next === status) return;
  status = next;
  tell(watchers, status);
}

function reconnect() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  clearTimeout(silenceTimer);
  clearTimeout(catchUpTimer);
  setStatus("stale");
  // The spread keeps a hall full of tablets from returning in the same instant.
  const wait = RECONNECT_MS[Math.min(failures++, RECONNECT_MS.length - 1)];
  setTimeout(connect, wait * (1 + Math.random() / 2));
}

function expectNews() {
  clearTimeout(silenceTimer);
  silenceTimer = window.setTimeout(reconnect, SILENCE_MS);
}

/** @param {MessageEvent} event */
function receive(event) {
  const message = JSON.parse(event.data);
  expectNews();
  if (message.version <= version) return;
  if (message.type === "snapshot") {
    clearTimeout(catchUpTimer);
    [version, latest, failures, catchUpTimer] = [message.version, message, 0, 0];
    tell(followers, message);
    setStatus("live");
  } else if (message.type === "heartbeat") {
    // The missing snapshot may be just behind its heartbeat.
    if (!catchUpTimer) catchUpTimer = window.setTimeout(reconnect, CATCH_UP_MS);
  } else {
    tell(askers, message);
  }
}

function connect() {
  // A restore lowers the version, so a new connection starts from whatever it is given.
  [version, catchUpTimer] = [-1, 0];
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${address}`);
  socket.onmessage = receive;
  socket.onclose = reconnect;
  expectNews();
}

/**
 * Call `listener` with the newest snapshot, now if there is one, and with each that follows.
 * @param {(snapshot: any) => void} listener
 */
export function follow(listener) {
  followers.add(listener);
  if (latest) listener(latest);
  if (!address) {
    // A screen introduces itself with <meta name="feed-query" content="screen=…">.
    const query = meta("feed-query");
    address = query ? `/ws/hall/?${query}` : "/ws/hall/";
    connect();
  }
}

/**
 * Call `listener` with the connection's status, now and whenever it changes.
 * @param {(status: Status) => void} listener
 */
export function onStatus(listener) {
  watchers.add(listener);
  listener(status);
}

/**
 * @param {object} message
 * @returns {boolean} False if there is no connection to send it on.
 */
export function say(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/**
 * Call `listener` with each answer to what this page has said.
 * @param {(message: any) => void} listener
 */
export function onAnswer(listener) {
  askers.add(listener);
}
