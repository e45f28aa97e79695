/** This page steps through a game's replay. */

import { ball, board, face, lightBoard, pattern } from "../hall/js/bingo.js";
import { el, fill, find, findAll, pageData } from "../hall/js/dom.js";
import { bindKeys } from "../hall/js/keys.js";

/**
 * @typedef {{label: string, squares: number[][], way: number, missing: number}} Face
 * @typedef {{kind: string, words: string, calls: number[], free: number[], part_id: number, faces: Face[], still_url: string | null}} Step
 * @typedef {{id: number, pattern: string, ways: number[]}} Part
 */

const BALL_MS = 700;
const EVENT_MS = 2500;

/** @type {{steps: Step[], parts: Part[], colour: string}} */
const { steps, parts, colour } = pageData("replay");
const slider = /** @type {HTMLInputElement} */ (find("#slider"));
const lines = findAll("#log button");
const numbers = board();
let place = 0;
let timer = 0;

/** Between claims, the faces that will be claimed next are shown filling up. */
function facesNow() {
  const { calls, free, faces } = steps[place];
  const called = [...calls, ...free];
  if (faces.length) {
    return faces.map(({ squares, label, way, missing }) =>
      face(squares, { called, colour, label, winning: missing ? 0 : way, lacking: missing }),
    );
  }
  const coming = steps.slice(place).find((step) => step.faces.length)?.faces ?? [];
  return coming.map(({ squares, label }) =>
    face(squares, { called, colour, label: `${label}, claimed later` }),
  );
}

/** @param {number} wanted */
function show(wanted) {
  place = Math.max(0, Math.min(wanted, steps.length - 1));
  const { calls, free, words, part_id, still_url: still } = steps[place];
  const part = parts.find(({ id }) => id === part_id) ?? parts[0];
  const last = calls.at(-1);
  slider.value = String(place + 1);
  slider.ariaValueText = find("#words").textContent = words;
  find("#place").textContent = `${place + 1} of ${steps.length}`;
  fill(find("#ball"), last ? ball(last) : "");
  fill(find("#still"), still && el("img", { src: still, alt: "What the camera saw at this call" }));
  fill(find("#part"), pattern(part.ways[0], part.pattern), el("span", {}, part.pattern));
  fill(find("#faces"), ...facesNow());
  lightBoard(numbers, { called: calls, wild: free });
  lines.forEach((line, index) => (line.ariaCurrent = index === place ? "step" : null));
  const log = find("#log");
  log.scrollTop = lines[place].offsetTop - log.clientHeight / 2;
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  find("#play").textContent = "Play";
}

/** @param {number} from */
function play(from) {
  show(from);
  if (place === steps.length - 1) return pause();
  find("#play").textContent = "Pause";
  const wait = steps[place].kind === "ball" ? BALL_MS : EVENT_MS;
  timer = window.setTimeout(() => play(place + 1), wait);
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

const back = () => goTo(place - 1);
const forward = () => goTo(place + 1);
find("#still").hidden = !steps.some((step) => step.still_url);
find("#board").append(numbers);
find("#back").addEventListener("click", back);
find("#forward").addEventListener("click", forward);
find("#play").addEventListener("click", () => (timer ? pause() : play((place + 1) % steps.length)));
slider.addEventListener("input", () => goTo(Number(slider.value) - 1));
lines.forEach((line, index) => line.addEventListener("click", () => goTo(index)));
bindKeys({ ArrowLeft: back, ArrowRight: forward });
show(0);
