/** The player's Turbo screen. Nothing here closes a shutter, or claims, by itself. */

import { call, paired } from "../floor/play/line.js";
import { ball } from "../hall/js/bingo.js";
import { el, fill, find, icon, on } from "../hall/js/dom.js";
import { follow, onStatus } from "../hall/js/feed.js";
import { dollars, shortDollars } from "../hall/js/money.js";
import { gamesWithRoom, openShop } from "./shop.js";
import { focusOpenShutter, shutterCard, shuttersOf, whereIs } from "./shutters.js";
import { headline, outcome } from "./words.js";

/** @import { Mine, Turbo } from "./types.js" */

const TICK_MS = 250;
const ASK_AGAIN_MS = 2000;
const CLAIM_TIMEOUT_MS = 2000;

/** @type {Turbo | null} */
let turbo = null;
/** @type {Mine | null} */
let mine = null;
/** @type {[string, string] | null} The tone and words of what became of the last BINGO. */
let verdict = null;
/** @type {string | null} The main game in play, if any. */
let mainGame = null;
let [status, paused, fetchedFor, fetches, retry] = ["connecting", "", "", 0, 0];
let clockErrorMs = Date.parse(find("#turbo").dataset.now ?? "") - Date.now();

const hand = () => mine?.games.find(({ id }) => id === turbo?.game_id);
const underWay = () => turbo?.status === "playing" || turbo?.status === "claimed";

/** @type {Map<string, string>} */
const drawnFrom = new Map();

/**
 * Only when its facts change, so that a ball never takes the focus off a shutter.
 * @param {string} selector
 * @param {unknown} facts
 * @param {() => import("../hall/js/dom.js").Child} draw
 */
function show(selector, facts, draw) {
  const key = JSON.stringify([facts]);
  if (drawnFrom.get(selector) !== key) fill(find(selector), draw());
  drawnFrom.set(selector, key);
}

/** @type {(selector: string, words: string) => void} */
const say = (selector, words) => show(selector, words, () => words);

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
    const where = last.held_prize_number ? `See the paymaster about prize ${last.held_prize_number}.` : "It is on your balance.";
    return ["good", `You won ${dollars(last.won_cents)} in game ${last.number}! ${where}`];
  }
  if (mainGame) return ["info", `${mainGame} is in play. Turbo is played in the breaks.`];
  return turbo?.last ? ["info", outcome(turbo.last)] : null;
}

function drawCards() {
  const [cards, live] = [hand()?.cards ?? [], underWay()];
  if (!mine) return;
  show("#cards", [cards, live, turbo?.status === "selling"], () => {
    if (cards.length) {
      shuttersOf(cards);
      const boards = cards.map((card, place) => shutterCard(card, place + 1, live));
      return el("div", { class: "shutter-cards", "data-count": cards.length }, boards);
    }
    const selling = turbo?.status === "selling";
    const title = live ? "This game has started" : selling ? "You have no cards yet" : "No Turbo just now";
    const words = live ? "You can buy cards for the next." : selling ? "Buy up to four for a game." : "";
    return el("div", { class: "empty" }, icon("grid"), el("strong", {}, title), el("p", {}, words));
  });
}

function drawCalls() {
  const calls = turbo?.calls ?? [];
  const last = calls.at(-1);
  show("#last-ball", last, () => (last ? ball(last) : null));
  show("#earlier", calls, () => calls.slice(0, -1).reverse().map((number) => ball(number, "small")));
  const spoken = last ? whereIs(hand()?.cards ?? [], last) : underWay() ? "Eyes down." : "";
  say("#announcer", turbo?.status === "claimed" ? "Bingo has been called. Claim now if you have a line." : spoken);
}

function draw() {
  const playing = underWay() && Boolean(hand()?.cards.length);
  const words = turbo ? headline(turbo, Date.now() + clockErrorMs) : "Turbo is switched off";
  const pot = turbo?.pot_cents ? ` · Pot ${shortDollars(turbo.pot_cents)} in ${turbo.pot_count} calls` : "";
  const noted = note();
  say("#headline", status === "connecting" ? "Connecting" : words);
  say("#which-game", turbo?.game_id ? `Game ${turbo.number} of ${turbo.games} · Any line` : "");
  say("#stakes", turbo?.game_id ? `Prize ${shortDollars(turbo.prize_cents)}${pot}` : "");
  show("#balance", mine?.balance_cents, () => mine && [el("small", {}, "Balance"), dollars(mine.balance_cents)]);
  show("#note", noted, () => noted && el("p", { class: ["notice", noted[0]] }, noted[1]));
  find("#claim").hidden = find("#find").hidden = !playing;
  find("#open-shop").hidden = playing || !turbo || !mine || !gamesWithRoom(mine).length;
  if (playing) /** @type {HTMLDialogElement} */ (find("#shop")).close();
  drawCalls();
  drawCards();
}

async function claim() {
  const body = { game_id: turbo?.game_id, shutters: shuttersOf(hand()?.cards ?? []) };
  verdict = ["warn", "Sending your bingo…"];
  draw();
  try {
    const { valid, message } = await call("POST", "turbo/bingo/", body, { timeoutMs: CLAIM_TIMEOUT_MS });
    verdict = [valid ? "good" : "bad", message];
  } catch (/** @type {any} */ error) {
    verdict = ["bad", error.code === "network" ? "That did not get through. Press it again." : error.message];
  }
  draw();
}

/** @param {any} snapshot */
function take(snapshot) {
  const { game, changed_accounts: changed } = snapshot;
  const inPlay = ["playing", "precall"].includes(game?.status) ? game.name : null;
  // Nobody may miss the start of a main game by watching Turbo.
  if (inPlay && inPlay !== mainGame && status !== "connecting") return location.assign("/play/");
  if (status === "live") clockErrorMs = Date.parse(snapshot.at) - Date.now();
  const step = (/** @type {Turbo | null} */ each) => String([each?.game_id, each?.calls]);
  if (step(turbo) !== step(snapshot.turbo)) verdict = null;
  [turbo, mainGame, paused] = [snapshot.turbo, inPlay, snapshot.paused ?? ""];
  const own = changed.find((/** @type {number[]} */ [id]) => id === mine?.account_id);
  const facts = String([turbo?.game_id, underWay(), own]);
  if (facts !== fetchedFor || status !== "live") fetchMine();
  fetchedFor = facts;
  return draw();
}

/** @param {number} device */
function start(device) {
  document.head.append(el("meta", { name: "feed-query", content: `screen=device-${device}` }));
  for (const mode of ["large-print", "high-contrast"]) {
    document.documentElement.classList.toggle(mode, localStorage.getItem(`bingohall.${mode}`) === "true");
  }
  on("click", "#claim", claim);
  on("click", "#find", () => {
    if (!focusOpenShutter(turbo?.calls ?? [])) fill(find("#announcer"), "No called number is open.");
  });
  on("click", "#open-shop", () => {
    if (!mine || !turbo) return;
    openShop(mine, turbo.price_cents, (bought) => {
      mine = bought;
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
