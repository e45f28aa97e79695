/** This is the form for everything about one game. */

import { el, fill } from "../../hall/js/dom.js";
import { bonusForm } from "./bonus-form.js";
import { sidePrizeForm } from "./side-prize-form.js";
import { action, choice, figure, keepingFocus, text, tick } from "./controls.js";
import { nameAfterSpecial, newPart, program, rename, stock, toggled, usualPerm } from "./draft.js";
import { partForm } from "./part-form.js";
import { freeNumbers, letters, wildsFree } from "./ways-of-playing.js";
import { ordinal } from "./words.js";

/** @typedef {import("./draft.js").Game} Game */

const MAX_PARTS = 8;
const MAX_PAPERS = 12;
const LAST_WILD_BALL = 20;
// No perm can have a blank name.
const [NO_PERM, NO_PERM_DUAL] = ["", " "];
const PLAYED_ON = [
  ["both", "Either"],
  ["paper", "Paper only"],
  ["devices", "Devices only"],
];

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
  const rest = program.games.flatMap((game) => game.papers).filter(({ perm, dual }) => perm === old && !dual);
  const [wasDual, isDual] = [old, paper.perm].map((name) => stock.perms.find((p) => p.name === name)?.dual ?? false);
  if (old === paper.perm || !rest.length || wasDual !== isDual) return null;
  const swap = () => {
    for (const each of rest) each.perm = paper.perm;
    redraw();
  };
  return action("refresh", `Use ${paper.perm ?? "no perm"} wherever this program has ${old ?? "none"}`, swap, { worded: true });
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function papers(game, redraw) {
  const unused = stock.products.filter(({ code }) => !game.papers.some((p) => p.product === code));
  const perms = stock.perms.map(({ name, dual }) => [name, dual ? `${name} (two a square)` : name]);
  perms.push([NO_PERM, "No perm: read each card back"], [NO_PERM_DUAL, "No perm (two a square)"]);
  const rows = game.papers.map((paper, place) => {
    const products = stock.products.filter((p) => p.code === paper.product || unused.includes(p));
    const remove = () => {
      game.papers.splice(place, 1);
      redraw();
    };
    const options = products.map(({ code, name }) => [code, name]);
    return el(
      "div",
      { class: "paper-row" },
      choice(place ? "Also on" : "Played on", options, paper.product, (code) => {
        paper.product = code;
        if (!place) nameAfterSpecial(game);
        redraw();
      }),
      choice("Faces from the perm", perms, paper.perm ?? (paper.dual ? NO_PERM_DUAL : NO_PERM), (name) => {
        if (!former.has(paper)) former.set(paper, paper.perm);
        paper.perm = name.trim() ? name : null;
        paper.dual = name === NO_PERM_DUAL;
        redraw();
      }),
      action("trash", "Remove this paper", remove, { disabled: game.papers.length === 1 }),
    );
  });
  const add = () => {
    game.papers.push({ ...(game.papers[0] ?? { perm: usualPerm() }), product: unused[0].code });
    redraw();
  };
  const room = unused.length > 0 && game.papers.length < MAX_PAPERS;
  const offers = game.papers.map((paper) => swapOffer(paper, redraw)).find(Boolean);
  return [...rows, offers, room && action("plus", "Another product", add, { worded: true })];
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 * @param {HTMLElement} guarantee
 */
function marks(game, redraw, guarantee) {
  const lucky = stock.pots.filter(
    (pot) => game.lucky_pots.includes(pot.code) || (pot.lucky && !pot.retired),
  );
  const potTicks = lucky.map(({ code, name }) =>
    tick(`${name} game`, game.lucky_pots.includes(code), (ticked) => {
      game.lucky_pots = toggled(game.lucky_pots, code, ticked);
      for (const part of game.parts) part.skips_pots = toggled(part.skips_pots ?? [], code, false);
      redraw();
    }),
  );
  const precall = tick("Some balls are pre-called", game.precall_balls > 0, (ticked) => {
    game.precall_balls = ticked ? 48 : 0;
    redraw();
  });
  const mock = tick("Mock game (for fun, no pot)", game.mock, (ticked) => (game.mock = ticked));
  return el("div", { class: "checks" }, potTicks, precall, mock, guarantee);
}

/**
 * @param {Game} game
 * @param {() => void} redraw
 */
function options(game, redraw) {
  const balls = Array.from({ length: LAST_WILD_BALL }, (_, index) => index + 1);
  const wilds = [["", "None"], ...balls.map((n) => [String(n), `${ordinal(n)} ball wild`])];
  const earlier = program.games
    .slice(0, program.games.indexOf(game) + 1)
    .map((each) => [each.code ?? each.name, `Before ${each.name}`]);
  return el(
    "div",
    { class: "fields" },
    choice("Wild numbers", wilds, String(game.wild_ball ?? ""), (ball) => {
      game.wild_ball = Number(ball) || null;
      redraw();
    }),
    freeNumbers(game),
    choice("Paper or devices", PLAYED_ON, game.played_on, (how) => (game.played_on = how)),
    game.precall_balls > 0 && [
      figure("Balls pre-called", "count", game.precall_balls, (n) => (game.precall_balls = n)),
      choice("When", [["", "At the start"], ...earlier], game.precall_before ?? "", (code) => {
        game.precall_before = code || null;
      }),
    ],
  );
}

/** @param {Game} game */
export function gameForm(game) {
  const form = el("div", { class: "game-form stack" });
  const redraw = () => keepingFocus(form, draw);
  const colours = stock.colours.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const addPart = () => {
    game.parts.push(newPart(game.parts.length));
    redraw();
  };
  let guaranteed = game.parts.some((part) => part.special_event_cents);
  const setGuaranteed = (/** @type {boolean} */ ticked) => {
    guaranteed = ticked;
    for (const part of game.parts) part.special_event_cents = 0;
    redraw();
  };
  function draw() {
    const disabled = game.parts.length >= MAX_PARTS;
    fill(
      form,
      el(
        "div",
        { class: "fields" },
        text("Game name", game.name, (name) => rename(game, name)),
        choice("Colour", [["", "None"], ...colours], game.colour, (name) => (game.colour = name)),
      ),
      el("div", { class: "stack tight" }, papers(game, redraw)),
      el(
        "div",
        { class: "stack tight" },
        game.parts.map((part) => partForm(game, part, redraw, guaranteed)),
        action("plus", "Add a part", addPart, { worded: true, disabled }),
      ),
      bonusForm(game, redraw),
      sidePrizeForm(game, redraw),
      marks(game, redraw, tick("Guaranteed prizes at special events", guaranteed, setGuaranteed)),
      options(game, redraw),
      wildsFree(game),
      letters(game),
    );
  }
  draw();
  return form;
}
