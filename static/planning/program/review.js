/** This has the server check the draft as it changes, and shows the mistakes and the cost. */

import { ApiError, post } from "../../hall/js/api.js";
import { withWholeBalls } from "../../hall/js/bingo.js";
import { el, fill, find, findAll, icon } from "../../hall/js/dom.js";
import { dollars, shortDollars } from "../../hall/js/money.js";
import { counted } from "../../hall/js/words.js";
import { gamesToSend, newPots, newProducts } from "./additions.js";
import { program } from "./draft.js";
import { openGame, openPlace } from "./game-list.js";

/**
 * @typedef {{level: string, message: string, game: number | null}} Finding
 * @typedef {{spend_cents: number, players: number | null, cost_cents: number | null}} BreakEven
 * @typedef {{session: string, games: number[], guaranteed_cents: number,
 *   book_only: BreakEven | null, one_of_each: BreakEven}} Board
 */

const PAUSE_MS = 300;
/** @type {Record<string, string>} */
const FIELD_NAMES = {
  name: "Name",
  amount_cents: "Prize",
  share_bp: "Share",
  from_players: "Players",
  most_cents: "At most",
  times_cents: "Amount to multiply",
  within_calls: "A tier’s calls",
  gold_balls: "Gold Balls",
  times: "Bonus balls",
  plus_cents: "Bonus balls",
  amounts_cents: "Second chance",
  precall_balls: "Balls pre-called",
  lucky_pots: "Pots",
  price_cents: "Price",
  faces_per_page: "Faces on a page",
  pay_level_bp: "Pay level",
  base_count: "Won within",
  count_every: "Sessions to a rise",
  must_go_session: "In which session there",
};

/** @type {{findings: Finding[], boards: Board[], read_backs?: {rule: string, example: string}[][]}} */
let latest = { findings: [], boards: [] };
let asked = 0;
let timer = 0;

/**
 * Turn a refusal into findings.
 * @param {unknown} error
 * @returns {Finding[]}
 */
function findingsIn(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.details?.findings) return error.details.findings;
  /** @type {Record<string, {name: string}[]>} */
  const lists = { games: program.games, new_products: newProducts(), new_pots: newPots() };
  const fields = Object.entries(error.fields ?? {}).filter(([path]) => /^(games|new_products|new_pots)\./.test(path));
  if (!fields.length) return [{ level: "error", message: error.message, game: null }];
  return fields.map(([path, problem]) => {
    const steps = path.split(".");
    const [place, last] = [Number(steps[1]), steps[steps.length - 1]];
    const game = steps[0] === "games" ? place : null;
    const name = lists[steps[0]][place]?.name || (game === null ? "A new product or pot" : `Game ${game + 1}`);
    const message = [name, FIELD_NAMES[last], problem].filter(Boolean).join(": ");
    return { level: "error", message, game };
  });
}

/** @param {Finding} finding */
function notice({ level, message, game }) {
  const style = ["notice finding", level === "error" ? "bad" : "warn"];
  const words = [el("b", {}, level === "error" ? "Mend this. " : "Check this. "), message];
  if (game === null) return el("p", { class: style }, words);
  return el("button", { class: style, onclick: () => openGame(game) }, words);
}

/**
 * @param {string} buying
 * @param {BreakEven} point
 */
function breakEven(buying, { spend_cents: spend, players, cost_cents: cost }) {
  const who = `if each buys ${buying} (${dollars(spend)})`;
  if (players === null) return el("p", {}, el("b", {}, "Never breaks even "), who);
  const paid = `, paying out ${shortDollars(cost ?? 0)}`;
  const crowd = `${counted(players, "player")} `;
  return el("p", {}, "Breaks even at ", el("b", {}, crowd), who, paid);
}

/** @param {Board} board */
function boardCard(board) {
  const count = board.games.length;
  return el(
    "section",
    { class: "stat" },
    el("span", { class: "stat-label" }, `${board.session}: ${counted(count, "game")}`),
    el("span", {}, el("b", { class: "large" }, shortDollars(board.guaranteed_cents)), " guaranteed"),
    board.one_of_each.players !== 0 && el(
      "div",
      { class: "stat-note stack tight" },
      breakEven("one of everything", board.one_of_each),
      board.book_only && breakEven("only a book", board.book_only),
    ),
  );
}

/** Show the server's words for the game that is open. */
function showReadBack() {
  const lines = latest.read_backs?.[openPlace()] ?? [];
  const rules = lines.map(({ rule, example }) =>
    el(
      "p",
      {},
      withWholeBalls(rule),
      example !== "" && el("span", { class: "example" }, el("b", {}, "For example. "), withWholeBalls(example)),
    ),
  );
  find("#read-back").hidden = !lines.length;
  fill(find("#read-back"), el("h2", { class: "eyebrow" }, "In plain English"), rules);
}

function markGames() {
  showReadBack();
  const { findings, boards } = latest;
  for (const [place, row] of findAll("#games > li").entries()) {
    const wrong = findings.some(({ level, game }) => level === "error" && game === place);
    row.classList.toggle("wrong", wrong);
    row.classList.toggle("idle", boards.length > 0 && !boards.some((b) => b.games.includes(place)));
  }
}

function show() {
  const sound = el("p", { class: "notice good finding" }, icon("check"), " No mistakes found.");
  fill(find("#findings"), latest.findings.length ? latest.findings.map(notice) : sound);
  const about = "Counts prizes and what goes into pots. Leaves out jackpots won, and running costs.";
  const note = latest.boards.length > 0 && el("p", { class: "hint" }, about);
  fill(find("#boards"), latest.boards.map(boardCard), note);
  markGames();
}

/** @param {unknown} error */
export function showRefusal(error) {
  clearTimeout(timer);
  asked += 1;
  latest = { findings: findingsIn(error), boards: [] };
  show();
}

let askForReview = () => {
  const { code, name, session_types: sessionTypes, when } = program;
  const draft = { code, name: name.trim() || "New", session_types: sessionTypes, when, ...gamesToSend() };
  return post("/api/v1/program-reviews/", draft);
};

/**
 * Have the draft checked in another way, as an open session's is.
 * @param {typeof askForReview} ask
 */
export function reviewBy(ask) {
  askForReview = ask;
}

export async function review() {
  const turn = ++asked;
  if (!program.games.length) {
    fill(find("#findings"), el("p", { class: "notice" }, "Add the first game to begin."));
    return fill(find("#boards"));
  }
  try {
    const answer = await askForReview();
    if (turn !== asked) return;
    latest = answer;
    show();
  } catch (error) {
    if (turn === asked) showRefusal(error);
  }
}

document.addEventListener("program:drawn", markGames);
document.addEventListener("program:changed", () => {
  clearTimeout(timer);
  asked += 1;
  timer = window.setTimeout(review, PAUSE_MS);
});
