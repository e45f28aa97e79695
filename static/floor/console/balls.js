/** This module calls balls and draws indicators. */

import { pause } from "../../hall/js/exchange.js";
import { desk, inPlay, pose, send } from "./state.js";

const BEHIND_TRIES = 10;
const BEHIND_MS = 200;

/** @param {string} text */
function ballIn(text) {
  const ball = /^\d{1,2}$/.test(text) ? Number(text) : 0;
  if (ball >= 1 && ball <= 75) return ball;
  const advice = desk.situation.play ? " To check a face, press B first." : "";
  throw new Error(`Balls run from 1 to 75.${advice}`);
}

/**
 * In a linked game, a ball that is typed ahead waits a moment for every hall to show the last.
 * @param {() => Promise<any>} sendBall
 */
async function whenAllHaveShown(sendBall) {
  for (let tries = 1; ; tries++) {
    try {
      return await sendBall();
    } catch (/** @type {any} */ error) {
      if (error.code !== "link_behind" || tries === BEHIND_TRIES) throw error;
      await pause(BEHIND_MS);
    }
  }
}

/** @param {number | null} ball */
function call(ball) {
  const { id, calls } = inPlay();
  desk.claimId = null;
  return whenAllHaveShown(() => send(`games/${id}/balls/`, { ball, call_number: calls.length + 1 }));
}

/** @param {number | null} ball Null has the computer draw it. */
export function nextBall(ball = null) {
  const { id, showing } = inPlay();
  if (showing && (ball === null || ball === showing)) return call(showing);
  if (desk.situation.procedure.show_before_call) return whenAllHaveShown(() => send(`games/${id}/showing/`, { ball }));
  return call(ball);
}

/** @param {string} text */
export const enterBall = (text) => nextBall(ballIn(text));

export const ask = () => send(`games/${inPlay().id}/asks/`);

export const stopAutoCall = () => send(`games/${inPlay().id}/auto-call/`, { seconds: null }, "PUT");

/**
 * @param {string | null} text Null has the computer draw it.
 * @param {string} [mistyped] The pot whose indicator this replaces.
 */
export function enterIndicator(text, mistyped) {
  const { session, indicators_due: due, prize_balls: prizeBalls } = desk.situation;
  const undrawn = prizeBalls.find(({ ball }) => !ball);
  if (undrawn && !mistyped && !due.length) return enterPrizeBall(text, undrawn);
  const ball = text === null ? null : ballIn(text);
  const body = { pot: mistyped ?? due[0], ball, correction: Boolean(mistyped) };
  return send(`sessions/${session?.id}/indicator/`, body);
}

/** @param {import("./types.js").Pot} pot */
export function correctIndicator({ code, name, hot_ball: isHotBall }) {
  pose({ label: `The true ${name} ${isHotBall ? "number" : "indicator"}`, keys: [], take: (text) => enterIndicator(text, code) });
}

/**
 * @param {string | null} text Null has the computer draw it.
 * @param {{kind: string, ball: number | null}} prizeBall One that has a ball already is replaced.
 */
function enterPrizeBall(text, { kind, ball: replaces }) {
  const ball = text === null ? null : ballIn(text);
  return send(`games/${desk.situation.next_game?.id}/prize-balls/`, { kind, ball, replaces });
}

/** @param {{kind: string, name: string, ball: number | null}} prizeBall */
export function correctPrizeBall(prizeBall) {
  pose({ label: `The true ${prizeBall.name}`, keys: [], take: (text) => enterPrizeBall(text, prizeBall) });
}
