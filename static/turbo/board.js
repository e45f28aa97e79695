/** This is the player's Turbo screen. Nothing here closes a shutter, or claims, by itself. */

import { setUpModes, takeSeat } from "../devices/frame.js";
import { call, paired } from "../devices/line.js";
import { put } from "../devices/put.js";
import { ball } from "../hall/js/bingo.js";
import { el, fill, find, icon, on } from "../hall/js/dom.js";
import { follow, onStatus } from "../hall/js/feed.js";
import { dollars, shortDollars } from "../hall/js/money.js";
import { toast } from "../hall/js/toasts.js";
import { SHOWN } from "./link.js";
import { gamesWithRoom, holding, openShop } from "./shop.js";
import { focusOpenShutter, sendShutters, shutterCard, shuttersOf, whereIs } from "./shutters.js";
import { headline, outcome, potTerms } from "./words.js";

/** @import { Mine, Turbo } from "./types.js" */

const TICK_MS = 250;
const ASK_AGAIN_MS = 2000;
const CLAIM_TIMEOUT_MS = 2000;
const TIME_TO_READ_MS = 3000;

/** @type {Turbo | null} */
let turbo = null;
/** @type {Mine | null} */
let mine = null;
/** @type {[string, string] | null} The tone and words of what became of the last BINGO. */
let verdict = null;
/** @type {string | null} The main game in play, if any. */
let mainGame = null;
let [status, paused, fetchedFor, fetches, retry, verdictAt] = ["connecting", "", "", 0, 0, 0];
let clockErrorMs = Date.parse(find("#turbo").dataset.now ?? "") - Date.now();

const hand = () => mine?.games.find(({ id }) => id === turbo?.game_id);
const underWay = () => turbo?.status === "playing" || turbo?.status === "claimed";

/** @type {(selector: string, words: string) => void} */
const say = (selector, words) => put(selector, [words], () => words);

async function fetchMine() {
  const ticket = ++fetches;
  clearTimeout(retry);
  try {
    const answer = await call("GET", "turbo/");
    if (ticket === fetches) mine = answer;
  } catch {
    if (ticket === fetches) retry = window.setTimeout(fetchMine, ASK_AGAIN_MS);
  }
  draw();
}

/** @returns {[string, string] | null} */
function note() {
  if (status === "stale") return ["bad", "The connection is lost. Your cards are safe."];
  if (paused) return ["warn", `The hall is paused: ${paused}`];
  if (verdict) return verdict;
  const last = mine?.games.find(({ id }) => id === turbo?.last?.game_id);
  if (last?.won_cents) {
    const paid = last.to_balance ? "It is on your balance." : "It has been paid.";
    const where = last.held_prize_number ? `See the paymaster about prize ${last.held_prize_number}.` : paid;
    return ["good", `You won ${dollars(last.won_cents)} in game ${last.number}! ${where}`];
  }
  if (mainGame) return ["info", `${mainGame} is in play. Turbo is played in the breaks.`];
  return turbo?.last ? ["info", outcome(turbo.last)] : null;
}

function noCards() {
  const held = mine ? holding(mine) : "";
  const [title, words] = underWay()
    ? ["This game has started", "You can buy cards for the next."]
    : turbo?.status === "selling"
      ? [`You have no cards for game ${turbo.number}`, "Buy up to four for a game."]
      : ["No Turbo just now", ""];
  return [title, held || words];
}

function drawCards() {
  if (!mine) return;
  const [game, live, [title, words]] = [hand(), underWay(), noCards()];
  const cards = game?.cards ?? [];
  // Only these facts, so that a ball never takes the focus off a shutter.
  put("#cards", cards.length ? [cards.map(({ id, line }) => [id, line]), live] : [title, words], () => {
    if (!game || !cards.length) return el("div", { class: "empty" }, icon("grid"), el("strong", {}, title), el("p", {}, words));
    shuttersOf(game);
    const boards = cards.map((card, place) => shutterCard(card, place + 1, live));
    return el("div", { class: "shutter-cards", "data-count": cards.length }, boards);
  });
}

function spoken() {
  const last = turbo?.calls.at(-1);
  if (!turbo || !underWay()) return turbo?.due_at ? `Game ${turbo.number} starts soon.` : "";
  if (!turbo.due_at) return `${turbo.waiting}.`;
  if (turbo.status === "claimed") return "Bingo has been called. Claim now if you have a line.";
  return last ? whereIs(hand()?.cards ?? [], last) : "Eyes down.";
}

function drawCalls() {
  const calls = turbo?.calls ?? [];
  const last = calls.at(-1);
  put("#last-ball", [last], () => (last ? ball(last) : null));
  put("#earlier", calls, () => calls.slice(0, -1).reverse().map((number) => ball(number, "small")));
  say("#announcer", spoken());
}

function draw() {
  const playing = underWay() && Boolean(hand()?.cards.length);
  const words = turbo ? headline(turbo, Date.now() + clockErrorMs) : "Turbo is switched off";
  const pot = turbo?.pot_cents ? ` · Pot ${shortDollars(turbo.pot_cents)} ${potTerms(turbo)}` : "";
  const noted = note();
  say("#headline", status === "connecting" ? "Connecting" : words);
  say("#which-game", turbo?.game_id ? `Game ${turbo.number} of ${turbo.games} · Any line` : "");
  say("#stakes", turbo?.game_id ? `${underWay() ? "Prize" : "Prize so far"} ${shortDollars(turbo.prize_cents)}${pot}` : "");
  put("#balance", [mine?.balance_cents], () => mine && [el("small", {}, "Balance"), dollars(mine.balance_cents)]);
  put("#note", [noted], () => noted && el("p", { class: ["notice", noted[0]] }, noted[1]));
  find("#turbo").classList.toggle("eyes-down", playing);
  find("#claim").hidden = find("#find").hidden = !playing;
  find("#open-shop").hidden = playing || !turbo || !mine || !gamesWithRoom(mine).length;
  if (playing) /** @type {HTMLDialogElement} */ (find("#shop")).close();
  drawCalls();
  drawCards();
}

async function claim() {
  const game = hand();
  if (!game) return;
  const body = { game_id: game.id, shutters: shuttersOf(game) };
  const sending = { timeoutMs: CLAIM_TIMEOUT_MS, about: { what: "Your bingo", done: "{message}" }, inDoubt: "Your bingo has had no answer yet." };
  verdict = ["warn", "Sending your bingo…"];
  draw();
  try {
    const { valid, message } = await call("POST", "turbo/bingo/", body, sending);
    verdict = [valid ? "good" : "bad", message];
  } catch (/** @type {any} */ error) {
    verdict = ["bad", error.code === "not_done" ? "That did not get through. Press it again." : error.message];
  }
  verdictAt = Date.now();
  draw();
}

/** @param {any} snapshot */
function take(snapshot) {
  const { game, changed_accounts: changed } = snapshot;
  const inPlay = ["playing", "precall"].includes(game?.status) ? game.name : null;
  // Nobody may miss the start of a main game by watching Turbo.
  if (inPlay) sessionStorage.removeItem(SHOWN);
  else if (snapshot.turbo?.calls.length) sessionStorage.setItem(SHOWN, String(snapshot.turbo.game_id));
  if (inPlay && inPlay !== mainGame && status !== "connecting") return location.assign("/play/");
  if (status === "live") clockErrorMs = Date.parse(snapshot.at) - Date.now();
  const read = turbo?.calls.length !== snapshot.turbo?.calls.length && Date.now() - verdictAt > TIME_TO_READ_MS;
  if (read || turbo?.game_id !== snapshot.turbo?.game_id) verdict = null;
  [turbo, mainGame, paused] = [snapshot.turbo, inPlay, snapshot.paused ?? ""];
  const own = changed.find((/** @type {number[]} */ [id]) => id === mine?.account_id);
  const facts = String([turbo?.game_id, underWay(), own]);
  if (facts !== fetchedFor || status !== "live") fetchMine();
  fetchedFor = facts;
  sendShutters();
  return draw();
}

/** @param {number} device */
function start(device) {
  takeSeat(device);
  setUpModes();
  on("click", "#claim", claim);
  on("click", "#find", () => {
    if (!focusOpenShutter(turbo?.calls ?? [])) fill(find("#announcer"), "No called number is open.");
  });
  on("click", "#open-shop", () => {
    if (!mine || !turbo) return;
    openShop(mine, turbo.price_cents, (bought) => {
      mine = bought;
      toast(holding(bought));
      draw();
    });
  });
  follow(take);
  onStatus((next) => {
    status = next;
    draw();
  });
  setInterval(draw, TICK_MS);
}

const pairing = paired();
if (pairing) start(pairing.device_id);
else location.replace("/play/");
