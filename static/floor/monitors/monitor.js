/** A monitor chooses a scene from the newest snapshot and the time, and draws it. */

import { find } from "../../hall/js/dom.js";
import { follow, onStatus } from "../../hall/js/feed.js";
import { clockTime, setUtcOffsets } from "../../hall/js/time.js";
import { followFaces, msSinceFaces, owedFace } from "../../links/live/face-turns.js";
import { drawLinkCelebration, drawLinkNews, linkNews } from "../../links/live/monitor.js";
import { linkOf, newResult } from "../../links/live/snapshot.js";
import * as posters from "./posters.js";
import "./chooser.js";
import { drawTiles, tilesOf } from "./foot.js";
import { bigWins, drawCelebration, drawOffline, drawPaused } from "./overlays.js";
import { drawCorrection, drawMessage, drawPrecallStrip } from "./notices.js";
import { inPlay, showPlay } from "./play.js";
import { priceLists } from "./prices.js";
import { drawRaffle, raffleOnShow } from "./raffles.js";
import { inTurn, nothing, pagesOf, show } from "./region.js";
import { sideGames, sideGamesOn } from "./side-games.js";

/** @import { Snapshot } from "./types.js" */

const TICK_MS = 250;
const CELEBRATION_MS = 15_000;
const WINNERS_MS = 25_000;
const LAST_BALL_MS = 10_000;
const MOST_POTS = 6;
const MOST_PRICES = 16;

const root = find("#monitor");
const { layout } = root.dataset;
const portrait = matchMedia("(orientation: portrait)");
document.documentElement.classList.toggle("upright-chosen", layout === "upright");

/** @type {Snapshot | null} */
let latest = null;
let status = "connecting";
// A monitor's own clock is often wrong, so the countdown runs on the server's.
let clockErrorMs = Date.parse(root.dataset.now ?? "") - Date.now();

/** @type {(words: string) => string} */
const text = (words) => words;
/**
 * A linked game's win is announced only once its faces have been shown, so its age counts from then.
 * @type {(result: {at: string}, now: number) => number}
 */
const ageOf = (result, now) => Math.min(now - Date.parse(result.at), msSinceFaces());

/**
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function sceneOf(snapshot, now) {
  const { session, game, face, result } = snapshot;
  if (layout === "prices") return "prices";
  const switchedOn = sideGamesOn(snapshot);
  const withNews = switchedOn.find((each) => each.hasNews(each.state, now));
  if (withNews && !(game && inPlay(game))) return withNews.key;
  if (game && (inPlay(game) || face || owedFace() || (result && ageOf(result, now) < WINNERS_MS))) return "play";
  // A hall that has had its bingo stays with a linked game until it has seen who won.
  const linked = linkOf(snapshot, game);
  if (linked?.undecided || (linked?.result && ageOf(linked.result, now) < WINNERS_MS)) return "play";
  // A pre-call ends with its last ball, which the room must still get to see.
  const lastBallAge = now - Date.parse(game?.last_ball_at ?? "");
  if (game?.status === "suspended" && lastBallAge < LAST_BALL_MS) return "play";
  if (raffleOnShow(snapshot, now)) return "raffle";
  if (!session) return "idle";
  const selling = switchedOn.find((each) => each.isSelling(each.state));
  if (selling && inTurn([false, false, true], now)) return selling.key;
  return session.play_begun ? "interval" : "countdown";
}

/**
 * Two sessions may be selling at once. Their lists take turns, as do the pages of a long one.
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function showPrices({ session, game, announcement }, now) {
  // An amendment to another open session shows here only as an announcement.
  const amended = [session?.amendments, announcement];
  const pages = priceLists([session?.id, session?.starts_at, game?.id, game?.status, ...amended]).flatMap(
    ({ name, prices }) => pagesOf(prices, MOST_PRICES).map((page) => ({ name, page })),
  );
  const turn = inTurn(pages, now);
  if (turn) show("aside", posters.drawPrices, turn.name, turn.page);
  else show("aside", nothing);
}

/**
 * @param {string} scene
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function showPoster(scene, snapshot, now) {
  const { hall, session, game, next_game: next, pots } = snapshot;
  const waiting = session && !session.play_begun;
  if (scene === "prices" && game && inPlay(game)) {
    const { name, colour, last_ball } = game;
    show("poster", posters.drawNowPlaying, { name, colour, last_ball }, game.calls.length);
  } else if (waiting) {
    const draw = scene === "prices" ? posters.drawStartLine : posters.drawCountdown;
    show("poster", draw, session.name, posters.countdown(session, now));
  } else if (scene === "prices" && (session || pots.length)) show("poster", nothing);
  else if (session && next) show("poster", posters.drawNextGame, next, pots, linkOf(snapshot, next));
  else if (session)
    show("poster", posters.drawGreeting, "Thank you for playing", "That was the last game.");
  else {
    const words = hall ? "No session is scheduled." : "This hall is not set up yet.";
    show("poster", posters.drawGreeting, `Welcome to ${hall?.name ?? "Bingo Hall"}`, words);
  }
}

/**
 * Show only one strip, so that the board stays large. A correction holds the place, and other
 * notices take turns.
 * @param {string} scene
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function showStrip(scene, snapshot, now) {
  const { correction, game, message, announcement, precall, face } = snapshot;
  const link = linkNews(snapshot, scene === "play", now);
  const turn = inTurn([announcement, message, precall, ...link.others].filter(Boolean), now);
  const correctable = scene === "play" || game?.status === "suspended";
  if (correction && correctable) show("strip", drawCorrection, correction.text, correction.advice, link.urgent);
  else if (link.urgent) show("strip", drawLinkNews, link.urgent);
  else if (!turn || (face && scene === "play")) show("strip", nothing);
  else if (typeof turn === "string") show("strip", drawMessage, turn);
  else show("strip", drawPrecallStrip, turn);
}

/**
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function showStage(snapshot, now) {
  const { game, precall, pots } = snapshot;
  const scene = sceneOf(snapshot, now);
  const sideGame = sideGamesOn(snapshot).find(({ key }) => key === scene);
  root.dataset.scene = scene;
  find("#play").hidden = scene !== "play";
  find("#posters").hidden = scene === "play" || Boolean(sideGame);
  for (const { key } of sideGames) find(`#${key}`).hidden = scene !== key;
  if (game && scene === "play") showPlay(game, snapshot);
  else if (sideGame) sideGame.draw(sideGame.state, now);
  else if (scene === "raffle") show("poster", drawRaffle, raffleOnShow(snapshot, now));
  else showPoster(scene, snapshot, now);

  const precallFillsAside = scene === "interval" && precall;
  if (precallFillsAside) show("aside", posters.drawPrecallBoard, precall);
  else if (scene !== "play") showPrices(snapshot, now);
  find("#posters").classList.toggle("with-board", Boolean(precallFillsAside));
  find("#poster").classList.toggle("greets", document.querySelector("#poster .greeting") !== null);

  const precallOnBoard = precallFillsAside || (scene === "play" && game?.id === precall?.game_id);
  showStrip(scene, { ...snapshot, precall: precallOnBoard ? null : precall }, now);
  const listed = tilesOf(snapshot, scene === "play", now);
  const inSession = pots.some((pot) => pot.tonight);
  show("pots", drawTiles, inTurn(pagesOf(listed, MOST_POTS), now) ?? [], inSession);
}

/**
 * @param {Snapshot} snapshot
 * @param {number} now
 */
function showOverlay(snapshot, now) {
  const { paused, result: close, late_win: late, face, game } = snapshot;
  const linked = linkOf(snapshot, game);
  const won = newResult(linked, game);
  const result = late && (!close || ageOf(late, now) <= ageOf(close, now)) ? late : close;
  const fresh = result && ageOf(result, now) < CELEBRATION_MS && !face && !game?.bingos && !linked?.undecided;
  const wins = fresh ? bigWins(result, Boolean(linked)) : [];
  if (paused !== null) show("overlay", drawPaused, paused);
  else if (owedFace()) show("overlay", nothing);
  else if (linked && won?.wins.length && ageOf(won, now) < CELEBRATION_MS) show("overlay", drawLinkCelebration, linked.name, won.wins);
  else if (result && wins.length) show("overlay", drawCelebration, result.game, wins);
  else show("overlay", nothing);
}

/** @param {Snapshot} snapshot */
function whereabouts({ session, game, game_count: games }) {
  const numbered = game && inPlay(game) && game.status !== "precall" && game.position <= games;
  return [session?.name, numbered && `Game ${game.position} of ${games}`]
    .filter(Boolean)
    .join(" · ");
}

function draw() {
  const now = Date.now() + clockErrorMs;
  const live = status === "live" ? latest : null;
  root.dataset.feed = status;
  root.classList.toggle("upright", layout === "upright" || portrait.matches);
  show("clock", text, clockTime(now));
  show("whereabouts", text, live ? whereabouts(live) : "");
  // Numbers that may be out of date are taken off the screen, not dimmed.
  find("#stage").hidden = !live;
  if (!live) return show("overlay", drawOffline, status === "stale");
  followFaces(live);
  showStage(live, now);
  showOverlay(live, now);
}

follow((/** @type {Snapshot} */ snapshot) => {
  // A connection's first snapshot may have been built long ago; later ones tell the time.
  if (status === "live") clockErrorMs = Date.parse(snapshot.at) - Date.now();
  latest = snapshot;
  if (snapshot.hall) {
    setUtcOffsets(snapshot.hall.utc_offsets);
    find("#practice").hidden = !snapshot.hall.practice;
    show("hall-name", text, snapshot.hall.name);
  }
  draw();
});
onStatus((next) => {
  status = next;
  draw();
});
setInterval(draw, TICK_MS);
