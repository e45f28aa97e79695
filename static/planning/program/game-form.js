/** This is the form for everything about one game. */

import { el, fill } from "../../hall/js/dom.js";
import { wildRule } from "../../hall/js/words.js";
import { newProductForms, potForms } from "./addition-forms.js";
import { allPots, draftProduct, paperProducts } from "./additions.js";
import { bonusForm } from "./bonus-form.js";
import { action, choice, figure, keepingFocus, text, tick } from "./controls.js";
import { changed, nameAfterSpecial, newPart, program, rename, stock, toggled, usualPerm } from "./draft.js";
import { combine, pickByName } from "./named-games.js";
import { partForm } from "./part-form.js";
import { sidePrizeForm } from "./side-prize-form.js";
import { tiersOffer } from "./split-prizes.js";
import { ALL_LETTERS, colour, freeNumbers, letters, playedOn, wildsFree } from "./ways-of-playing.js";

/** @typedef {import("./draft.js").Game} Game */

const MAX_PARTS = 8;
const MAX_PAPERS = 12;
const LAST_WILD_BALL = 20;
// No perm can have a blank name.
const [NO_PERM, NO_PERM_DUAL] = ["", " "];
const NEW_PRODUCT = "+";
const NEXT_PATTERNS = ["One Line", "Two Lines"];

/** @type {WeakMap<object, string | null>} The perm that each changed paper had at first. */
const former = new WeakMap();

/**
 * Offer to swap a perm everywhere, as a hall must when it changes supplier or starts from the
 * sample.
 * @param {import("./draft.js").Paper} paper
 * @param {() => void} redraw
 */
function swapOffer(paper, redraw) {
  const old = former.get(paper);
  const rest = program.games.flatMap((game) => game.papers).filter(({ perm, dual }) => (perm || null) === (old || null) && !dual);
  const [wasDual, isDual] = [old, paper.perm].map((name) => stock.perms.find((p) => p.name === name)?.dual ?? false);
  if (!former.has(paper) || (old || null) === (paper.perm || null) || !rest.length || wasDual !== isDual) return null;
  const swap = () => {
    for (const each of rest) each.perm = paper.perm;
    redraw();
  };
  return action("refresh", `Use ${paper.perm || "no perm"} wherever this program has ${old || "none"}`, swap, { worded: true });
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function papers(game, redraw) {
  const unused = paperProducts().filter(({ code }) => !game.papers.some((p) => p.product === code));
  const perms = stock.perms.map(({ name, dual }) => [name, dual ? `${name} (two a square)` : name]);
  perms.push([NO_PERM, "No perm: read each card back"], [NO_PERM_DUAL, "No perm (two a square)"]);
  const rows = game.papers.map((paper, place) => {
    const products = paperProducts().filter((p) => p.code === paper.product || unused.includes(p));
    const remove = () => {
      game.papers.splice(place, 1);
      redraw();
    };
    const options = [...products.map(({ code, name }) => [code, name]), [NEW_PRODUCT, "A new product…"]];
    return el(
      "div",
      { class: "paper-row" },
      choice(place ? "Also on" : "Played on", options, paper.product, (code) => {
        paper.product = code === NEW_PRODUCT ? draftProduct(game.name, {}) : code;
        if (!place && code === NEW_PRODUCT) game.papers.length = 1;
        if (!place) nameAfterSpecial(game);
        redraw();
      }),
      choice("Faces from the perm", perms, paper.perm || (paper.dual ? NO_PERM_DUAL : NO_PERM), (name) => {
        if (!former.has(paper)) former.set(paper, paper.perm);
        paper.perm = name.trim() ? name : null;
        paper.dual = name === NO_PERM_DUAL;
        redraw();
      }),
      game.papers.length > 1 && action("trash", "Remove this paper", remove),
    );
  });
  const offers = game.papers.map((paper) => swapOffer(paper, redraw)).find(Boolean);
  return [...rows, offers];
}

/** @param {Game} game */
function addPaper(game) {
  const unused = paperProducts().find(({ code }) => !game.papers.some((paper) => paper.product === code));
  const product = unused?.code ?? draftProduct(game.name, {});
  game.papers.push({ ...(game.papers[0] ?? { perm: usualPerm() }), product });
}

/**
 * Name the optional fields that a game uses. The form shows only these.
 * @param {Game} game
 */
function fieldsUsed(game) {
  const uses = {
    lucky_pots: game.lucky_pots.length,
    wilds: game.wild_ball,
    free_numbers: game.free_numbers,
    letters: (game.letters ?? ALL_LETTERS) !== ALL_LETTERS,
    precall: game.precall_balls,
    played_on: game.played_on !== "both",
    mock: game.mock,
    pot: game.parts.some((part) => part.pot),
    faces: game.parts.some((part) => (part.faces ?? 1) > 1),
    second_bingo: game.parts.some((part) => part.second_bingo_cents),
    guarantee: game.parts.some((part) => part.special_event_cents),
  };
  return Object.entries(uses).flatMap(([name, used]) => (used ? [name] : []));
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function luckyPots(game, redraw) {
  const lucky = allPots().filter((pot) => game.lucky_pots.includes(pot.code) || (pot.lucky && !pot.retired));
  return lucky.map(({ code, name }) =>
    tick(`${name} game`, game.lucky_pots.includes(code), (ticked) => {
      game.lucky_pots = toggled(game.lucky_pots, code, ticked);
      for (const part of game.parts) part.skips_pots = toggled(part.skips_pots ?? [], code, false);
      redraw();
    }),
  );
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 * @param {Set<string>} shown
 */
function options(game, redraw, shown) {
  const balls = Array.from({ length: LAST_WILD_BALL }, (_, index) => index + 1);
  const wilds = [["", "None"], ...balls.map((n) => [String(n), wildRule(n)])];
  const earlier = program.games
    .slice(0, program.games.indexOf(game) + 1)
    .map((each) => [each.code ?? each.name, `Before ${each.name}`]);
  const fields = [
    shown.has("wilds") &&
      choice("Wild numbers", wilds, String(game.wild_ball ?? ""), (ball) => {
        game.wild_ball = Number(ball) || null;
        redraw();
      }),
    shown.has("free_numbers") && freeNumbers(game),
    shown.has("played_on") && playedOn(game),
    shown.has("precall") && [
      figure("Balls pre-called", "count", game.precall_balls, (n) => (game.precall_balls = n)),
      choice("When", [["", "At the start"], ...earlier], game.precall_before ?? "", (code) => {
        game.precall_before = code || null;
      }),
    ],
  ];
  const ticks = [
    wildsFree(game),
    shown.has("mock") && tick("Mock game (for fun, no pot)", game.mock, (ticked) => (game.mock = ticked)),
    shown.has("lucky_pots") && luckyPots(game, redraw),
  ];
  return [
    fields.some(Boolean) && el("div", { class: "fields" }, fields),
    shown.has("letters") && letters(game),
    ticks.some(Boolean) && el("div", { class: "checks" }, ticks),
  ];
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function waysToAdd(game, redraw) {
  const addPart = () => {
    game.parts.push(newPart(NEXT_PATTERNS[game.parts.length] ?? "Full Card"));
    redraw();
  };
  const addProduct = () => {
    addPaper(game);
    redraw();
  };
  const addScheme = () =>
    pickByName(`Combine ${game.name} with`, (named) => named.combines, (named) => {
      combine(game, named);
      redraw();
      changed();
    });
  return el(
    "div",
    { class: "row tight" },
    action("plus", "Add a part", addPart, { worded: true, disabled: game.parts.length >= MAX_PARTS }),
    action("plus", "Another product", addProduct, { worded: true, disabled: game.papers.length >= MAX_PAPERS }),
    action("plus", "Combine with a pot, bonus or rule…", addScheme, { worded: true }),
  );
}

/** @param {Game} game */
export function gameForm(game) {
  const form = el("div", { class: "game-form stack" });
  const redraw = () => keepingFocus(form, draw);
  // A field that is emptied stays until the form is closed, so that it can be filled in again.
  const shown = new Set();
  const setName = (/** @type {string} */ name) => {
    rename(game, name);
    form.querySelectorAll(".addition").forEach((each) => each.dispatchEvent(new Event("renamed")));
  };
  function draw() {
    for (const name of fieldsUsed(game)) shown.add(name);
    fill(
      form,
      el(
        "div",
        { class: "fields" },
        text("Game name", game.name, setName),
        colour(game),
      ),
      el("div", { class: "stack tight" }, papers(game, redraw), newProductForms(game)),
      tiersOffer(game, redraw),
      el("div", { class: "stack tight" }, game.parts.map((part) => partForm(game, part, redraw, shown))),
      options(game, redraw, shown),
      bonusForm(game, redraw),
      potForms(game, redraw),
      sidePrizeForm(game, redraw),
      waysToAdd(game, redraw),
    );
  }
  draw();
  return form;
}
