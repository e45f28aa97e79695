/** This module lists the games in order. One at a time is open for editing. */

import { colourChip, pattern } from "../../hall/js/bingo.js";
import { el, fill, find, findAll } from "../../hall/js/dom.js";
import { action } from "./controls.js";
import { changed, freeName, move, program, stock, waysOf } from "./draft.js";
import { gameForm } from "./game-form.js";
import { isLinked, linkedGameForm, ownPaperFor } from "./linked-games.js";
import { addNamedGame, pickByName } from "./named-games.js";
import { marksOf, prizeWords } from "./words.js";

/** @typedef {import("./draft.js").Game} Game */

export const MAX_GAMES = 60;
const list = find("#games");

/** @type {Game | null} */
let open = null;
/** @type {{game: Game, place: number} | null} The last one removed, which can be put back. */
let removed = null;

/** @param {Game} game */
function summary(game) {
  const parts = game.parts.map((part) =>
    el(
      "span",
      { class: "part-summary" },
      pattern(waysOf(part.pattern)[0], "", "small"),
      el("span", {}, part.pattern, el("b", {}, prizeWords(part))),
    ),
  );
  const marks = marksOf(game).map((mark) => el("span", { class: "badge info" }, mark));
  return [
    el(
      "span",
      { class: "game-name" },
      el("strong", {}, game.name || "No name"),
      game.colour !== "" && colourChip(game.colour),
      marks,
      el("span", { class: "badge when-idle" }, "Not played"),
      el("span", { class: "badge bad when-wrong" }, "Needs mending"),
    ),
    el("span", { class: "game-parts" }, parts),
  ];
}

/**
 * @param {Game} game
 * @param {number} place
 */
function tools(game, place) {
  const moveBy = (/** @type {number} */ step) => () => {
    move(program.games, game, place + step);
    drawGames();
    findAll(".tool", list.children[program.games.indexOf(game)])[step < 0 ? 0 : 1].focus();
  };
  const copy = () => {
    const name = freeName((number) => `${game.name.slice(0, 56)} ${number + 1}`);
    const twin = { ...structuredClone(game), code: null, name };
    if (isLinked(twin)) ownPaperFor(twin);
    program.games.splice(place + 1, 0, twin);
    openGame(place + 1);
  };
  const remove = () => {
    program.games.splice(place, 1);
    removed = { game, place };
    drawGames();
  };
  return el(
    "span",
    { class: "game-tools", "data-name": game.name },
    action("up", `Move ${game.name} up`, moveBy(-1)),
    action("down", `Move ${game.name} down`, moveBy(1)),
    action("copy", `Copy ${game.name}`, copy, { disabled: program.games.length >= MAX_GAMES }),
    action("trash", `Remove ${game.name}`, remove),
  );
}

/**
 * @param {Game} game
 * @param {number} place
 */
function row(game, place) {
  const onclick = () => openGame(game === open ? null : place);
  const opener = el("button", { class: "game-summary", "aria-expanded": game === open, onclick });
  fill(opener, summary(game));
  if (stock.started?.includes(game.code ?? "")) {
    opener.toggleAttribute("disabled", true);
    const badge = el("span", { class: "game-tools" }, el("span", { class: "badge" }, "Too late to change"));
    return el("li", { class: "card flush game" }, el("div", { class: "game-head" }, opener, badge));
  }
  const head = el("div", { class: "game-head" }, opener, tools(game, place));
  return el("li", { class: "card flush game" }, head, game === open && (isLinked(game) ? linkedGameForm : gameForm)(game));
}

function drawUndo() {
  const last = removed;
  const putBack = () => {
    if (last) program.games.splice(last.place, 0, last.game);
    removed = null;
    drawGames();
  };
  find("#removed").hidden = !last;
  const undo = action("undo", "Put it back", putBack, { worded: true });
  fill(find("#removed"), `Removed ${last?.game.name}.`, undo);
}

export function drawGames() {
  fill(list, program.games.map(row));
  drawUndo();
  document.dispatchEvent(new Event("program:drawn"));
}

/** @param {number | null} place */
export function openGame(place) {
  const shown = place ?? openPlace();
  open = place === null ? null : program.games[place];
  drawGames();
  const item = list.children[shown];
  if (!item) return;
  find(".game-summary", item).focus({ preventScroll: true });
  item.scrollIntoView({ block: item.clientHeight > innerHeight * 0.9 ? "start" : "nearest" });
}

export function addGame() {
  pickByName("Add a game", () => true, (named) => {
    addNamedGame(named);
    openGame(program.games.length - 1);
    changed();
  });
}

/** Return the place of the game that is open, or -1. */
export const openPlace = () => program.games.findIndex((game) => game === open);

document.addEventListener("program:changed", () => {
  const opener = list.querySelector("[aria-expanded=true]");
  if (!opener || !open) return;
  fill(opener, summary(open));
  const held = /** @type {HTMLElement} */ (opener.nextElementSibling);
  if (held.dataset.name !== open.name) held.replaceWith(tools(open, program.games.indexOf(open)));
});
