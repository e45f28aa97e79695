/**
 * This shows the ball camera on a monitor, and takes it away as soon as it is not live.
 *
 * Each picture is asked for once the last is drawn, so a slow screen skips pictures and never lags.
 */

import { el, find } from "../../hall/js/dom.js";
import { onStatus } from "../../hall/js/feed.js";

const NEXT = "next";
const LIVE_MS = 1000;
const RECONNECT_MS = 3000;

const canvas = el("canvas", { id: "camera", role: "img", "aria-label": "The ball camera" });
/** @type {WebSocket | null} */
let socket = null;
let askedAt = 0;
let hideTimer = 0;
let reconnectTimer = 0;

const hide = () => find("#play").classList.remove("with-camera");

/** @param {WebSocket} on */
function ask(on) {
  if (on.readyState !== WebSocket.OPEN) return;
  askedAt = performance.now();
  on.send(NEXT);
}

/** @param {HTMLImageElement} image */
function draw(image) {
  // One that was slow to come may have waited in the network, and be out of date.
  if (performance.now() - askedAt > LIVE_MS) return;
  // In a linked game, this hall's blower may not be the one that counts.
  if (find("#play").classList.contains("hosts-balls")) return;
  if (canvas.width !== image.width || canvas.height !== image.height) {
    canvas.width = image.width;
    canvas.height = image.height;
  }
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).drawImage(image, 0, 0);
  find("#play").classList.add("with-camera");
  clearTimeout(hideTimer);
  hideTimer = window.setTimeout(hide, LIVE_MS);
}

/**
 * @param {WebSocket} from
 * @param {Blob} jpeg
 */
function receive(from, jpeg) {
  const image = new Image();
  /** @param {Event | string} event */
  image.onload = image.onerror = (event) => {
    if (from === socket && /** @type {Event} */ (event).type === "load") draw(image);
    URL.revokeObjectURL(image.src);
    ask(from);
  };
  image.src = URL.createObjectURL(jpeg);
}

function disconnect() {
  clearTimeout(reconnectTimer);
  hide();
  if (!socket) return;
  socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  disconnect();
  const opened = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/camera/`);
  opened.binaryType = "arraybuffer";
  opened.onopen = () => ask(opened);
  opened.onmessage = ({ data }) => receive(opened, new Blob([data], { type: "image/jpeg" }));
  opened.onclose = () => {
    disconnect();
    reconnectTimer = window.setTimeout(connect, RECONNECT_MS * (1 + Math.random()));
  };
  socket = opened;
}

find("#play").prepend(canvas);
// This socket is silent while no camera is on, so the feed's heartbeat tells when the network has gone.
onStatus((status) => (status === "live" ? connect() : disconnect()));
