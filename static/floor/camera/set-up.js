/** This page chooses the ball camera, crops its picture, and shows what the monitors get. */

import { get, remove } from "../../hall/js/api.js";
import { el, fill, find } from "../../hall/js/dom.js";
import { pause } from "../../hall/js/exchange.js";
import { toast } from "../../hall/js/toasts.js";
import { drawCropped, saveChoice, savedChoice, squareOf } from "./choice.js";
import { cameras, Lens } from "./lens.js";
import { CAMERA, sendIfChosen, sending } from "./sender.js";

const LOOK_MS = 1000;
const PREVIEW_MS = 80;
const LAST_PICTURE_MS = 500;
const SLIDERS = /** @type {const} */ (["size", "across", "down"]);

const lens = new Lens();
const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (find(`#crop [name=${name}]`));
const whole = /** @type {HTMLCanvasElement} */ (find("#whole"));
const cropped = /** @type {HTMLCanvasElement} */ (find("#cropped"));

/** @returns {import("./choice.js").Crop} */
function cropNow() {
  const [size, across, down] = SLIDERS.map((name) => Number(control(name).value) / 100);
  return { size, across, down, turns: Number(control("turns").value) };
}

function drawPreviews() {
  if (!lens.hasPicture) return;
  const { video } = lens;
  const { left, top, side } = squareOf(cropNow(), video);
  [whole.width, whole.height] = [video.videoWidth, video.videoHeight];
  const pen = /** @type {CanvasRenderingContext2D} */ (whole.getContext("2d"));
  pen.globalAlpha = 0.4;
  pen.drawImage(video, 0, 0);
  Object.assign(pen, { globalAlpha: 1, strokeStyle: "#fff", lineWidth: whole.width / 250 });
  pen.drawImage(video, left, top, side, side, left, top, side, side);
  pen.strokeRect(left, top, side, side);
  drawCropped(cropped, video, cropNow());
}

/**
 * Centre the square on the pointer.
 * @param {PointerEvent} event
 */
function drag({ buttons, offsetX, offsetY }) {
  if (!buttons) return;
  const { side } = squareOf(cropNow(), lens.video);
  const scale = whole.width / whole.clientWidth;
  const share = (/** @type {number} */ at, /** @type {number} */ length) =>
    String((100 * (at * scale - side / 2)) / Math.max(length - side, 1));
  control("across").value = share(offsetX, whole.width);
  control("down").value = share(offsetY, whole.height);
}

/** @param {{id: string, label: string} | null} wanted */
async function open(wanted) {
  find("#problem").textContent = "";
  try {
    await lens.open(wanted);
  } catch (/** @type {any} */ error) {
    find("#problem").textContent = error.message;
  }
  const all = navigator.mediaDevices ? (await cameras()).filter(({ deviceId }) => deviceId) : [];
  fill(
    control("device"),
    all.map(({ deviceId, label }) => el("option", { value: deviceId }, label)),
  );
  control("device").value = lens.track?.getSettings().deviceId ?? "";
  find("#crop").hidden = all.length === 0;
  find("#start").hidden = all.length > 0;
}

/** @param {Event} event */
function save(event) {
  event.preventDefault();
  if (!lens.track) return;
  saveChoice({ id: control("device").value, label: lens.track.label, crop: cropNow() });
  sendIfChosen();
  toast("Saved. The caller's console on this browser now sends the picture.");
}

async function switchOff() {
  saveChoice(null);
  sendIfChosen();
  lens.close();
  [find("#crop").hidden, find("#start").hidden] = [true, false];
  await pause(LAST_PICTURE_MS); // One may still be on its way, which would switch it on again.
  await remove(CAMERA);
  toast("The ball camera is off.");
}

/** @param {string} status */
function standing(status) {
  const here = savedChoice();
  if (status === "live") return ["good", `The picture is live, from ${sending.shown ? "this page" : "another window or station"}.`];
  if (here) return ["warn", sending.problem || "The camera is starting."];
  return status === "off" ? ["info", "No ball camera is in use."] : ["warn", "Another station's picture has stopped."];
}

async function watch() {
  const state = await get(CAMERA).catch(() => null);
  const [tone, words] = state ? standing(state.status) : ["bad", "The hall's server is not answering."];
  if (find("#standing").textContent !== words) Object.assign(find("#standing"), { className: `notice ${tone}`, textContent: words });
  find("#off").hidden = !savedChoice() && state?.status !== "stopped";
  setTimeout(watch, LOOK_MS);
}

const saved = savedChoice();
if (saved) {
  for (const name of SLIDERS) control(name).value = String(saved.crop[name] * 100);
  control("turns").value = String(saved.crop.turns);
  open(saved);
}
find("#find").addEventListener("click", () => open(null));
find("#off").addEventListener("click", switchOff);
find("#crop").addEventListener("submit", save);
control("device").addEventListener("change", () => open({ id: control("device").value, label: "" }));
whole.addEventListener("pointerdown", drag);
whole.addEventListener("pointermove", drag);
sendIfChosen();
setInterval(drawPreviews, PREVIEW_MS);
watch();
