/** On the caller's console, this sends the camera, and acts when the hall's picture stops. */

import { get, post } from "../../hall/js/api.js";
import { el, icon } from "../../hall/js/dom.js";
import { linkFor } from "../console/link.js";
import { API, desk, redraw, refresh } from "../console/state.js";
import { buzz } from "../console/voice.js";
import { savedChoice } from "./choice.js";
import { CAMERA, sendIfChosen, sending } from "./sender.js";

const LOOK_MS = 1000;
const UNUSED_LOOK_MS = 10_000;
// A reload, or a camera that is slow to start, is not a failure.
const LOST_AFTER_SECONDS = 5;
const MOST_SECONDS_BACK = 60;

/** @type {"unused" | "live" | "starting" | "lost"} */
let picture = "unused";
let expectedSince = performance.now();

/**
 * Return how long the picture has been missing, counting only while this console could tell.
 * @param {{status: string, stopped_seconds: number | null}} state
 */
function secondsMissing({ status, stopped_seconds: stopped }) {
  if (status === "live" || (status === "off" && !savedChoice())) expectedSince = performance.now();
  return Math.min((performance.now() - expectedSince) / 1000, stopped ?? Infinity);
}

/** @param {number} seconds */
async function startSheet(seconds) {
  const { procedure, play, session, ball_sheet: sheet } = desk.situation;
  if (!procedure.needs_sheet_without_video || !play || sheet || linkFor(play)?.hosts_balls) return;
  const body = { seconds: Math.min(Math.ceil(seconds), MOST_SECONDS_BACK) };
  const about = { what: "The Ball Verification Sheet" };
  const inDoubt = "The console is finding out whether the Ball Verification Sheet was started.";
  // Another console may have started it. If none has, the next look tries again.
  await post(`${API}sessions/${session?.id}/picture-losses/`, body, { about, inDoubt }).then(refresh, refresh);
}

async function look() {
  const state = await get(CAMERA);
  const [was, missing] = [picture, secondsMissing(state)];
  if (state.status === "live") picture = "live";
  else if (state.status === "off" && !savedChoice()) picture = "unused";
  else picture = missing < LOST_AFTER_SECONDS ? "starting" : "lost";
  if (picture === "lost" && was !== "lost") buzz();
  if (picture === "lost" || picture !== was) redraw();
  if (picture === "lost") await startSheet(state.stopped_seconds ?? missing);
}

async function keepLooking() {
  // The console already says when the server cannot be reached, and that is not the camera's fault.
  await look().catch(() => (expectedSince = performance.now()));
  setTimeout(keepLooking, picture === "unused" ? UNUSED_LOOK_MS : LOOK_MS);
}

export function watchCamera() {
  sendIfChosen();
  keepLooking();
}

export async function cameraBadge() {
  if (picture === "unused") return [];
  const attributes = { class: ["badge", picture === "lost" && "bad"], href: "/camera/", target: "_blank", tabindex: -1 };
  return [el("a", attributes, icon("eye"), picture === "live" ? "Camera on" : "No picture")];
}

/** @type {(news: string, advice: string) => HTMLElement} */
const notice = (news, advice) => el("p", { class: "notice warn" }, el("strong", {}, news), advice);

export function cameraNotice() {
  const { ball_sheet: sheet } = desk.situation;
  const unnamed = sheet && !sheet.witness;
  // A menu of keys needs the room.
  if (desk.question || linkFor(desk.situation.play)?.hosts_balls || (picture !== "lost" && !unnamed)) return false;
  if (picture !== "lost") {
    const advice = "Press O, then 2, to name its volunteer. If no ball is on it, O and 7 signs it.";
    return notice("A Ball Verification Sheet is open. ", advice);
  }
  const advice = unnamed ? "Bring a volunteer up to keep the sheet. Press O, then 2, to name them." : sending.problem;
  return notice("The ball camera has stopped, so the monitors show the drawn ball. ", advice);
}
