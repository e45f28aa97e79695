/** This module sends this browser's camera to the hall, for as long as it has one saved. */

import { el } from "../../hall/js/dom.js";
import { newKey, pause, prepare } from "../../hall/js/exchange.js";
import { drawCropped, savedChoice } from "./choice.js";
import { Lens } from "./lens.js";

export const CAMERA = "/api/v1/camera/";
const SIDE = 480;
const QUALITY = 0.7;
const TIMEOUT_MS = 2000;
const AFTER_A_PROBLEM_MS = 1000;
const FROZEN_AFTER_MS = 1500;
// Opening it again is what brings back a camera that has hung, or was plugged in again.
const REOPEN_AFTER_MS = 6000;

const lens = new Lens();
const canvas = el("canvas", { width: SIDE, height: SIDE });
const sender = newKey();
/** @type {Worker | null} */
let ticks = null;
let [busy, openId, movedAt] = [false, "", 0];

/** `problem` says why this page's picture is not on the monitors, if it knows. */
export const sending = { shown: false, problem: "" };

/**
 * A picture is tried once. By a second try it would be out of date.
 * @param {string} jpeg In base64.
 * @returns {Promise<boolean>} Whether the hall took it to be moving.
 */
async function send(jpeg) {
  const response = await fetch(CAMERA, prepare("PUT", { jpeg, sender }, { timeoutMs: TIMEOUT_MS })).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer.shown;
  // The camera itself is not at fault, so it is left open.
  movedAt = performance.now();
  throw new Error(answer?.error?.message ?? "The hall's server is not answering.");
}

/** @param {import("./choice.js").Choice} choice */
async function sendNext(choice) {
  if (!lens.track || openId !== choice.id || performance.now() - movedAt > REOPEN_AFTER_MS) {
    await lens.open(choice);
    [openId, movedAt] = [choice.id, performance.now()];
  }
  if (lens.hasPicture) {
    drawCropped(canvas, lens.video, choice.crop);
    // toBlob would wait for the page to be idle.
    if (await send(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1])) {
      movedAt = performance.now();
      Object.assign(sending, { shown: true, problem: "" });
    }
  }
  if (performance.now() - movedAt > FROZEN_AFTER_MS) {
    Object.assign(sending, { shown: false, problem: "The camera's picture has frozen or stopped. Check its cable." });
  }
}

async function tick() {
  if (busy) return;
  const choice = savedChoice();
  if (!choice) return stop();
  busy = true;
  try {
    await sendNext(choice);
  } catch (/** @type {any} */ error) {
    Object.assign(sending, { shown: false, problem: error.message });
    await pause(AFTER_A_PROBLEM_MS);
  }
  busy = false;
}

function stop() {
  ticks?.terminate();
  ticks = null;
  lens.close();
  Object.assign(sending, { shown: false, problem: "" });
}

/** Start or stop, to match what is saved. */
export function sendIfChosen() {
  if (!savedChoice()) return stop();
  if (ticks) return;
  ticks = new Worker(new URL("ticks.js", import.meta.url));
  ticks.onmessage = tick;
}

// The camera is set up in another tab while the console is open.
addEventListener("storage", sendIfChosen);
