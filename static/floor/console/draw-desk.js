/** This module draws the left of the console: balls, count, pace, board, words and entry box. */

import { ball, board, lightBoard, withWholeBalls } from "../../hall/js/bingo.js";
import { el, find, icon } from "../../hall/js/dom.js";
import { keyButton, keyCap, update } from "./buttons.js";
import { entryMeaning, mainKeys, otherKeys } from "./keys.js";
import { linkFor } from "./link.js";
import { desk, secondsSince, secondsToWait } from "./state.js";
import { enter } from "./typing.js";

const [SHORT_WORDS, LONG_WORDS] = [12, 150];
const lights = board(pick);
find("#board").append(lights);

/** @param {number} number */
function pick(number) {
  if (!desk.question && !desk.situation.game?.bingos) enter(String(number));
}

function drawBalls() {
  const { game, play, next_calls: waiting, pots } = desk.situation;
  const resuming = waiting.length > 0;
  const calls = resuming ? waiting : (game?.calls ?? []);
  const wild = (!resuming && game?.wilds) || [];
  const free = (!resuming && game?.free) || [];
  const called = calls.filter((number) => !wild.includes(number));
  const indicators = pots.filter(({ code }) => play && game?.lucky_pots.includes(code));
  const marked = indicators.flatMap(({ indicator }) => indicator ?? []);
  lightBoard(lights, { called, wild: [...wild, ...free], marked, unused: play ? game?.unused_letters : "" });
  const lastFive = called.slice(-5).reverse();
  update(
    find("#last-five"),
    play?.showing && el("span", { class: "showing" }, ball(play.showing), "Showing"),
    lastFive.map((number) => ball(number)),
    Array.from({ length: 5 - lastFive.length }, () => el("span", { class: "no-ball" })),
  );
  find(".desk").classList.toggle("resting", !play);
  drawCount(calls.length);
}

/**
 * @param {string} label
 * @param {string | number} figure
 * @param {string} note
 * @param {number} share From 0 to 1.
 */
function meter(label, figure, note, share) {
  return [
    el("span", { class: "eyebrow" }, label),
    el("span", {}, el("b", {}, figure), ` ${note}`),
    el("progress", { max: 1, value: Math.min(share, 1).toFixed(2), "aria-label": label }),
  ];
}

/** @param {number} calls */
function drawCount(calls) {
  const { game, play, pots, tier_ends: tierEnds } = desk.situation;
  const part = play && game?.parts.find(({ pot, closed, carry_on: on }) => pot && !closed && !on);
  const pot = pots.find(({ code, must_go: mustGo }) => code === part?.pot && !mustGo);
  let [label, limit] = ["Calls", play && game ? calls + game.balls_left : 75];
  const [all, linkCount] = [limit, linkFor(play)?.pot_count];
  if (game?.status === "precall") [label, limit] = ["Pre-call", game.precall_balls];
  else if (linkCount) [label, limit] = ["Link pot count", linkCount];
  else if (pot?.count && calls <= pot.count) [label, limit] = ["Jackpot count", pot.count];
  else if (tierEnds) [label, limit] = ["This tier", tierEnds];
  else if (pot?.count) label = `Past the count of ${pot.count}`;
  update(find("#count"), meter(label, calls, `of ${limit}`, calls / limit));
  find("#count").classList.toggle("due", limit < all && calls >= limit - 1);
}

export function drawPace() {
  const { cue, game, play, procedure } = desk.situation;
  const wait = secondsToWait();
  const pace = play?.auto_call_seconds ?? procedure.pace_seconds;
  const calling = ["call", "showing"].includes(cue.step) && game?.last_ball_at;
  const since = calling ? Math.max(0, secondsSince(calling)) : 0;
  const label = play?.auto_call_seconds ? "Auto-call" : "Pace";
  // A bad bingo reopens the part at once, while its face still has its seconds.
  const onShow = play?.sealed || (!play?.asks && play?.claims.some(({ status }) => status === "invalid"));
  const timer = wait
    ? meter(onShow ? "Face on show" : "Silence", Math.ceil(wait), "s more", 1)
    : meter(label, calling ? Math.min(Math.floor(since), 999) : "–", `of ${pace} s`, since / pace);
  update(find("#pace"), timer);
  find("#pace").classList.toggle("due", wait > 0 || since >= pace);
}

function drawCue() {
  const { step, title, say, hint } = desk.situation.cue;
  const words = say.join(" ");
  const size = (words.length > LONG_WORDS && "long") || (words.length < SHORT_WORDS && "short");
  find("#cue").dataset.step = step;
  update(
    find("#cue"),
    el("h2", {}, title),
    words && el("p", { class: ["say", size] }, icon("mic"), el("span", { id: "say" }, withWholeBalls(words))),
    hint && el("p", { class: "hint" }, hint),
  );
}

function drawPrompt() {
  const { question } = desk;
  const { label, take } = question ?? entryMeaning();
  const back = question && !question.keys.some(({ key }) => ["Escape", "n"].includes(key));
  const keys = question?.keys.map((key) => ({ tone: "gold", ...key })) ?? mainKeys();
  find("#prompt").classList.toggle("asking", Boolean(question));
  find("#prompt").classList.toggle("no-entry", !take);
  update(find("#entry-label"), label || el("span", { class: "muted" }, keys.length ? (keys[0].key === "b" ? "If anyone shouts" : "Next key") : ""));
  update(
    find("#next"),
    take && el("button", { type: "button", class: "button enter", onclick: () => enter() }, keyCap("Enter")),
    keys.map((key) => keyButton(key)),
    back && keyButton({ key: "Escape", label: "Back", run: () => {} }),
  );
}

export function drawDesk() {
  find("#session").textContent = desk.situation.session?.name ?? "";
  drawBalls();
  drawPace();
  drawCue();
  drawPrompt();
  update(
    find("#keys"),
    otherKeys().map((key) => keyButton(key, "small")),
  );
}
