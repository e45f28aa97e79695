/** This module holds the console's state. Play lives on the server, so every console agrees. */

import { get, request } from "../../hall/js/api.js";
import { pageData } from "../../hall/js/dom.js";

/** @import { Claim, Play, Question, Situation } from "./types.js" */

const RETRY_MS = 2000;
export const API = "/api/v1/";

export const desk = {
  /** @type {Situation} */
  situation: pageData("situation"),
  /** @type {Question | null} */
  question: null,
  /** @type {number | null} The claim that the caller last handled. */
  claimId: null,
  /** @type {number | null} Where parts are won in any order, the one to claim. */
  partId: null,
  unreachable: false,
};

const changes = new EventTarget();
let loadedAt = performance.now();
let loading = Promise.resolve();
/** @type {Promise<void> | null} */
let waiting = null;

export const redraw = () => void changes.dispatchEvent(new Event("change"));
/** @param {() => void} listener */
export const onChange = (listener) => changes.addEventListener("change", listener);

/** @param {Situation} situation */
const position = ({ cue, play }) => [cue.step, play?.id, play?.part_id, play?.drawn].join();

/** @param {Situation} situation */
const newestClaim = ({ play }) => Math.max(0, ...(play?.claims.map(({ id }) => id) ?? []));

async function load() {
  waiting = null;
  try {
    const situation = await get(`${API}console/${location.search}`);
    // A question asked at one point of play must not be answered at another.
    if (position(situation) !== position(desk.situation)) desk.question = null;
    // A false bingo gives way to a new shout, so that the keys and the words are for the same face.
    if (claimInHand()?.status === "invalid" && newestClaim(situation) > newestClaim(desk.situation)) desk.claimId = null;
    [desk.situation, desk.unreachable, loadedAt] = [situation, false, performance.now()];
  } catch {
    if (!desk.unreachable) keepTrying();
    desk.unreachable = true;
  }
  redraw();
}

function keepTrying() {
  setTimeout(() => refresh().then(() => desk.unreachable && keepTrying()), RETRY_MS);
}

/** Fetch the state, one request at a time. Resolve once a fetch begun after this call is drawn. */
export function refresh() {
  waiting ??= loading = loading.then(load);
  return waiting;
}

/**
 * Send a command, then show where it left play. A refusal may mean that play has moved on.
 * @param {string} address
 * @param {Record<string, any>} [body]
 * @param {string} [method]
 */
export async function send(address, body, method = "POST") {
  const what = body?.ball ? `Ball ${body.ball}` : "The last entry at the console";
  // The board stays in view, and what is typed meanwhile waits in line.
  const inDoubt = `${what} has had no answer. The console is finding out whether it went through.`;
  try {
    const answer = await request(method, API + address, body, { about: { what }, inDoubt });
    await refresh();
    return answer;
  } catch (/** @type {any} */ error) {
    await refresh();
    throw error;
  }
}

/**
 * Choose what to play next. It is kept in the address, so that a reload keeps it.
 * @param {Record<string, string>} choice
 */
export function lineUp(choice) {
  const query = String(new URLSearchParams(choice));
  history.replaceState(null, "", query ? `?${query}` : location.pathname);
  return refresh();
}

/**
 * Return the seconds since a moment by the server's clock, as this computer's may be wrong.
 * @param {string} moment
 */
export function secondsSince(moment) {
  return (Date.parse(desk.situation.at) - Date.parse(moment) + performance.now() - loadedAt) / 1000;
}

/** Return what is left of a pause that the province requires. */
export function secondsToWait() {
  const until = desk.situation.play?.wait_ends_at;
  return until ? Math.max(0, -secondsSince(until)) : 0;
}

/** @returns {Play} */
export function inPlay() {
  if (!desk.situation.play) throw new Error("No game is in play.");
  return desk.situation.play;
}

export const claims = () => desk.situation.play?.claims.filter((c) => c.status !== "withdrawn") ?? [];

/** @returns {Claim | undefined} The claim on show, which the claim keys act on. */
export function claimInHand() {
  const open = claims();
  const chosen = open.find((claim) => claim.id === desk.claimId);
  if (chosen || !desk.situation.play?.sealed) return chosen ?? open.at(-1);
  // A face that was verified before the part reopened belongs to an earlier close.
  const lastShout = Math.max(...open.map(({ at }) => Date.parse(at)));
  const verified = open.findLast(({ verified_at: at }) => at && Date.parse(at) > lastShout);
  return verified ?? open.find(({ status }) => status === "unchecked") ?? open.at(-1);
}

/** Return the parts that a bingo can be on. */
export function claimableParts() {
  const { game, play, procedure } = desk.situation;
  const open = (play && game?.parts.filter((part) => !part.closed)) || [];
  return procedure.parts_in_any_order ? open : open.slice(0, 1);
}

export function partToClaim() {
  const parts = claimableParts();
  return parts.find((part) => part.id === desk.partId) ?? parts[0];
}

/** @param {Question} question */
export function pose(question) {
  desk.question = question;
}

/** Return the game in play, or else the next. */
export function gameInView() {
  const { play, game, next_game: next } = desk.situation;
  return play ? game : next;
}
