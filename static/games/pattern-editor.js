/**
 * This is the pattern editor. The server works out the ways, so the preview is what will be played.
 */

import { ApiError, post } from "../hall/js/api.js";
import { pattern } from "../hall/js/bingo.js";
import { el, fill, find, findAll, icon, pageData } from "../hall/js/dom.js";
import { readForm } from "../hall/js/form-values.js";
import { counted } from "../hall/js/words.js";
import { drawingGrid, readGrid } from "./drawing-grid.js";

const BLANK = ".".repeat(25);
const PAUSE_MS = 150;
const WAYS_SHOWN = 240;

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const preview = find("#preview");
let changes = 0;

/** @param {string} marks */
function addGrid(marks) {
  const remove = () => {
    drawing.remove();
    if (!findAll(".drawing").length) addGrid(BLANK);
    changed();
  };
  const drawing = el(
    "div",
    { class: "drawing stack tight" },
    drawingGrid(marks, changed),
    el("button", { type: "button", class: "button small quiet", onclick: remove }, icon("trash"), "Clear"),
  );
  find("#grids").append(drawing);
}

function changed() {
  const all = findAll(".drawing-grid").map(readGrid);
  const drawn = all.filter((marks) => marks !== BLANK);
  find("[name='drawing.grids']").setAttribute("value", JSON.stringify(drawn.length ? drawn : [BLANK]));
  find("#add-grid").hidden = all.length >= Number(form.dataset.maxGrids);
  const { drawing } = readForm(form).body;
  find("#apart").hidden = !(drawing.any_of > 1);
  const change = ++changes;
  setTimeout(async () => {
    if (change !== changes) return;
    const parts = drawn.length ? await previewOf(drawing) : [nothingDrawn()];
    if (change === changes) fill(preview, parts);
  }, PAUSE_MS);
}

function nothingDrawn() {
  const advice = el("p", {}, "Every way of winning, and the odds, appear here as you draw.");
  return el("div", { class: "empty" }, icon("edit"), el("strong", {}, "Nothing drawn yet"), advice);
}

/** @param {object} drawing */
async function previewOf(drawing) {
  try {
    const answer = await post("/api/v1/patterns/preview/", { drawing });
    const twin = answer.same_as !== form.dataset.name && answer.same_as;
    return [
      twin && el("p", { class: "notice info" }, `The hall already has this pattern: ${twin}.`),
      waysCard(answer),
      oddsCard(answer),
    ];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const message = Object.values(error.fields)[0] ?? error.message;
    return [el("p", { class: "notice warn", role: "alert" }, message)];
  }
}

/** @param {{ways: number[], fewest_numbers: number, usual_calls: number}} answer */
function waysCard({ ways, fewest_numbers: fewest, usual_calls: usual }) {
  const pictures = ways.slice(0, WAYS_SHOWN).map((way, index) => pattern(way, `Way ${index + 1}`));
  const more = ways.length - pictures.length;
  return el(
    "section",
    { class: "card stack tight" },
    el("h2", { role: "status" }, `${counted(ways.length, "way")} to win`),
    el(
      "p",
      { class: "muted" },
      `It needs at least ${counted(fewest, "number")}. `,
      `With 1,000 faces in play, expect a bingo at about call ${usual}.`,
    ),
    el("div", { class: "ways", tabindex: 0 }, pictures, more > 0 && el("span", {}, `and ${more} more`)),
  );
}

/** @typedef {{calls: number, in_words: string}} Odds */

/** @param {{odds: Odds[], dual_odds: Odds[]}} answer */
function oddsCard({ odds, dual_odds: dualOdds }) {
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const row = (tag, texts) => el("tr", {}, texts.map((text, at) => el(tag, { class: at > 0 && "num" }, text)));
  const rows = odds.map((each, at) => row("td", [`${each.calls} calls`, each.in_words, dualOdds[at].in_words]));
  const head = el("thead", {}, row("th", ["Within", "One face", "One Dual Dab face"]));
  const table = el("table", { class: "table compact" }, head, el("tbody", {}, rows));
  return el("section", { class: "card flush" }, el("div", { class: "table-wrap" }, table));
}

find("#add-grid").addEventListener("click", () => {
  addGrid(BLANK);
  changed();
});
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name !== "name") changed();
});
for (const marks of pageData("drawing").grids) addGrid(marks);
changed();
