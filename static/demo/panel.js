/** The practice panel tells the robots where a person is, and shows that person's cue. */

import { ApiError, post, put } from "../hall/js/api.js";
import { ballLabel } from "../hall/js/bingo.js";
import { el, fill, find, findAll, on } from "../hall/js/dom.js";
import { prepare } from "../hall/js/exchange.js";
import { follow } from "../hall/js/feed.js";
import { toastError } from "../hall/js/toasts.js";
import { showRobotHalls } from "./robot-halls.js";

/** @typedef {{heading: string, kind: string, ball: number | null, items: string[], note: string}} Cue */

const PANEL_URL = "/api/v1/practice/panel/";
const STATIONS = ["console", "till", "payouts", "runner", "break-opens", "raffles"];
const REPORT_EVERY_MS = 2000;

const station = STATIONS.find((name) => location.pathname.startsWith(`/${name}/`)) ?? "office";
const cueRow = find(".practice-cue");
/** @type {import("./robot-halls.js").RobotHall[]} */
let robotHalls = [];
let shown = "";
let asking = false;
let askAgain = false;
let dismissed = false;

function shout() {
  if (!("speechSynthesis" in window) || !navigator.userActivation?.hasBeenActive) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance("Bingo!"), { pitch: 1.6 }));
}

/** @param {Cue} cue */
function showCue(cue) {
  if (JSON.stringify(cue) === shown) return;
  shown = JSON.stringify(cue);
  if (cue.kind === "shout" && !cueRow.classList.contains("practice-shout")) shout();
  cueRow.classList.toggle("practice-shout", cue.kind === "shout");
  fill(
    cueRow,
    el("strong", {}, cue.heading),
    cue.ball && el("span", { class: "said blown" }, ballLabel(cue.ball)),
    cue.items.map((item) => el("span", { class: "said" }, item)),
    el("span", {}, cue.note),
  );
}

/** @param {{pace: string, robots: string, cue: Cue | null, halls: typeof robotHalls}} panel */
function show({ pace, robots, cue, halls }) {
  robotHalls = halls;
  find(".practice-robots").hidden = false;
  find("[data-robots]").textContent = robots;
  for (const button of findAll("[data-pace]")) {
    button.setAttribute("aria-pressed", String(button.dataset.pace === pace));
  }
  if (cue) showCue(cue);
}

async function report() {
  askAgain = asking;
  if (asking || dismissed) return;
  asking = true;
  try {
    show(await post(PANEL_URL, { station }, { signIn: false }));
  } catch (error) {
    // Signed out, or a hall without robots. The page itself says when the server has gone.
    dismissed = error instanceof ApiError && error.status >= 400 && error.status < 500;
    cueRow.hidden ||= dismissed;
  }
  asking = false;
  if (askAgain) report();
}

function leave() {
  const request = prepare("POST", { station, leaving: true }, {});
  if (!dismissed) fetch(PANEL_URL, { ...request, keepalive: true }).catch(() => {});
}

on("click", "[data-pace]", async (button) => {
  button.blur(); // The stations' own keys must not press it again.
  await put("/api/v1/practice/robots/", { pace: button.dataset.pace }).catch(toastError);
  report();
});
on("click", "[data-robot-halls]", (button) => {
  button.blur();
  showRobotHalls(robotHalls, report);
});
new ResizeObserver(([{ contentRect }]) => {
  document.body.style.setProperty("--panel-height", `${contentRect.height}px`);
}).observe(find("#practice-panel"));
addEventListener("pagehide", leave);
cueRow.hidden = station === "office";
if (station !== "office") follow(report);
setInterval(report, REPORT_EVERY_MS);
report();
