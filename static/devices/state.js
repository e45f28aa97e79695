/** This module holds the hall's public snapshot, and the player's own faces and money. */

import { get } from "../hall/js/api.js";
import { pause } from "../hall/js/exchange.js";
import { sameCalls } from "./daubing.js";
import { call, keep, paired } from "./line.js";
import { onResumed, resume, sayDaub } from "./resuming.js";

/** @import { Bill, Game, Snapshot } from "../floor/monitors/types.js" */
/**
 * These are the parts of devices/shapes.py that are read in several places.
 * @typedef {{id: number, name: string, status: string, faces: import("./daubing.js").Face[], acknowledged: number[], spent: number[]}} OwnGame
 * @typedef {{game_id: number, part_id: number, face_number: number, status: string, reason: string, closed: boolean}} OwnClaim
 * @typedef {{version: number, changed: number, account: any, limit_wait_hours: number, games: OwnGame[], claims: OwnClaim[], prizes: any[], receipts: any[]}} Own
 * @typedef {Snapshot & {version: number, changed_accounts: number[][], precall: {game_id: number} | null}} Hall
 */

const CHANGES_TOLD = 40; // As in sales/accounts/selectors/players.py.
const ASK_AGAIN_MS = 2000;

export const state = {
  /** @type {Hall | null} */
  hall: null,
  /** @type {Own | null} */
  own: null,
  offline: false,
  /** The player is looking at the pre-called game while another is played. */
  peeking: false,
  /** @type {{tone: string, title: string, text: string, fleeting?: boolean, closedPart?: number} | null} What became of the last BINGO. */
  pressed: null,
};

export function changed() {
  document.dispatchEvent(new Event("play:changed"));
}

let [fetching, fetchAgain] = [false, false];

/** Fetch the player's own state, one request at a time, and retry until it is answered. */
export async function fetchOwn() {
  fetchAgain = true;
  if (fetching) return;
  fetching = true;
  while (fetchAgain && paired()) {
    fetchAgain = false;
    try {
      const first = !state.own;
      state.own = await call("GET", "");
      if (first && state.hall) resume();
      changed();
      sendDaubs();
    } catch {
      fetchAgain = true;
      await pause(ASK_AGAIN_MS * (1 + Math.random()));
    }
  }
  fetching = false;
}

/**
 * Take a new snapshot. A ball alone fetches nothing. The snapshot says whose account has changed,
 * and a device that
 * may have missed that asks on the socket.
 * @param {Hall} next
 */
export function takeSnapshot(next) {
  const { hall: last, own, offline } = state;
  const heard = Math.max(last?.version ?? 0, own?.version ?? 0);
  const named = next.changed_accounts.some(([id, at]) => id === own?.account.id && at > heard);
  const missed = !last || offline || next.version - heard >= CHANGES_TOLD;
  const newSession = last && last.session?.id !== next.session?.id;
  const amended = last && !newSession && last.session?.amendments !== next.session?.amendments;
  const claiming = own?.claims.length && next.version > own.version;
  const turn = (/** @type {Hall | null} */ hall) => String([hall?.game?.id, hall?.game?.status, hall?.game?.calls]);
  if (turn(last) !== turn(next)) {
    state.peeking = false;
    // "Shout!" must outlast the next ball: that ball is just what the player has to stop.
    if (state.pressed?.fleeting || last?.game?.id !== next.game?.id) state.pressed = null;
  }
  state.hall = next;
  // A game's start or end fetches nothing, and would leave it listed as still to play.
  const mine = own?.games.find(({ id }) => id === next.game?.id);
  if (mine && next.game) mine.status = next.game.status;
  if (offline && last) doubtDaubs(last);
  if (own && missed) resume();
  if (amended) patterns.clear();
  if (named || newSession || amended || claiming) fetchOwn();
  changed();
}

onResumed((changedAt) => {
  if (changedAt !== state.own?.changed) fetchOwn();
  sendDaubs();
});

/** @type {Map<number, {id: number, pattern: string, ways: number[]}[] | null>} */
const patterns = new Map();

/**
 * Return the parts of a game whose ways the snapshot lacks, or null until they arrive.
 * @param {number} gameId
 */
function partsOf(gameId) {
  if (!patterns.has(gameId)) {
    patterns.set(gameId, null);
    get(`/api/v1/games/${gameId}/patterns/`, { signIn: false })
      .then((parts) => patterns.set(gameId, parts))
      .catch(() => patterns.delete(gameId))
      .finally(changed);
  }
  return patterns.get(gameId);
}

/**
 * @typedef {object} View The game on the screen.
 * @property {number} id
 * @property {string} name
 * @property {"playing" | "precall" | "suspended" | "next"} phase
 * @property {Bill | null} bill
 * @property {Game | null} live
 * @property {number[]} calls
 * @property {number[]} acknowledged
 * @property {number | undefined} partId
 * @property {string} pattern
 * @property {number[]} ways Empty until they are known.
 * @property {number[]} free Numbers that are covered without a call, and need no Daub.
 * @property {number} facesNeeded
 * @property {OwnGame | undefined} mine
 */

/** @returns {View | null} */
export function view() {
  const { hall, own, peeking } = state;
  if (!hall || !own) return null;
  const { game, next_game: next, precall } = hall;
  const peek = peeking && precall;
  // A link's host calls on with no part open, and its players have finished with that game.
  const live = !peek && game?.part_id && ["playing", "precall", "suspended"].includes(game.status) ? game : null;
  const bill = peek ? null : (live ?? next);
  const id = peek ? precall.game_id : bill?.id;
  if (!id) return null;
  const whole = live && live.ways.length === live.way_count;
  const parts = whole ? null : partsOf(id);
  const partId = live?.part_id ?? bill?.parts[0].id ?? parts?.[0].id;
  const waiting = precall?.game_id === id ? precall : null;
  const mine = own.games.find((each) => each.id === id);
  return {
    id,
    name: bill?.name ?? waiting?.name ?? "",
    phase: waiting ? "suspended" : live ? /** @type {"playing"} */ (live.status) : "next",
    bill,
    live,
    calls: live?.calls ?? waiting?.calls ?? [],
    free: live?.free ?? waiting?.free ?? [],
    facesNeeded: bill?.parts.find((part) => part.id === partId)?.faces ?? waiting?.faces ?? 1,
    acknowledged: paired()?.daubs?.[id] ?? mine?.acknowledged ?? [],
    partId,
    pattern: (bill?.parts ?? parts)?.find((part) => part.id === partId)?.pattern ?? "",
    ways: whole ? live.ways : (parts?.find((part) => part.id === partId)?.ways ?? []),
    mine,
  };
}

/**
 * Tell whether the caller holds a bingo of this player's on the part in play.
 * @param {View | null} shown
 */
export function hasBingoStanding(shown) {
  const theirs = state.own?.claims.filter((each) => each.part_id === shown?.partId && !each.closed) ?? [];
  return theirs.some(({ status }) => status === "valid" || status === "unchecked");
}

/**
 * Record a Daub. It is stored here first, so that no lost network or reload undoes it.
 * @param {number} gameId
 * @param {number[]} calls
 */
export function acknowledge(gameId, calls) {
  const pairing = paired();
  if (!pairing) return;
  const current = Object.entries(pairing.daubs ?? {}).filter(([id]) => state.own?.games.some((game) => game.id === Number(id)));
  keep({ ...pairing, daubs: { ...Object.fromEntries(current), [gameId]: calls } });
  changed();
  sendDaubs();
}

/** @type {Set<number>} Games whose last press may not have been stored. */
const inDoubt = new Set();

/**
 * Mark the last presses to be sent again, as they may have been lost with the connection.
 * @param {Hall} hall As it was then.
 */
function doubtDaubs({ game, precall }) {
  for (const id of [game?.id, precall?.game_id]) if (id) inDoubt.add(id);
}

let sending = false;

/** Send the presses one at a time, so that an earlier one never lands after a later one. */
async function sendDaubs() {
  const daubs = paired()?.daubs ?? {};
  const game = state.own?.games.find(({ id, acknowledged }) => daubs[id] && (inDoubt.has(id) || !sameCalls(daubs[id], acknowledged)));
  if (sending || !game) return;
  const calls = daubs[game.id];
  sending = true;
  // The socket's presses are stored a moment later, and a bingo that waits for one cannot spare it.
  const sent = state.own?.claims.length
    ? await call("PUT", "daub/", { game_id: game.id, calls }).then(() => true, () => false)
    : sayDaub(game.id, calls);
  sending = false;
  // A failed one goes again with the next press, or when the network returns.
  if (!sent) return;
  game.acknowledged = calls;
  inDoubt.delete(game.id);
  sendDaubs();
}
