/** This module offers games by name, and fills one in. The list is planning/rules/named_games.py. */

import { showDialog } from "../../hall/js/dialogs.js";
import { el } from "../../hall/js/dom.js";
import { allPots, allProducts, draftPot, draftProduct, paperProducts, potsOf, unusedName } from "./additions.js";
import { freeName, newPart, newPrize, program, stock, toggled, usualPerm } from "./draft.js";
import { joinLink, linkedGames } from "./linked-games.js";
import { tileSearch } from "./tile-search.js";

/** @import { Game, NamedGame } from "./draft.js" */

const BOOK_COLOURS = ["blue", "orange", "green", "yellow", "pink", "grey"];
const FIRST_BOOK = { kind: "regular_book", faces_per_page: 6, price_cents: 1000 };
const USUAL_PRIZE_CENTS = 5000;

/**
 * @param {string} title
 * @param {(named: NamedGame) => boolean} offers
 * @param {(named: NamedGame) => void} choose
 */
export function pickByName(title, offers, choose) {
  const tile = (/** @type {NamedGame} */ named) => {
    const onclick = () => {
      dialog.close();
      choose(named);
    };
    return el("button", { class: "named-game", onclick }, el("strong", {}, named.title), " ", named.about);
  };
  const groups = [linkedGames(), ...stock.named_games].map(([heading, games]) => {
    const tiles = games.filter(offers).map(tile);
    return { tiles, section: el("section", { hidden: !tiles.length }, el("h3", { class: "eyebrow" }, heading), tiles) };
  });
  const { search, none } = tileSearch("game", groups.flatMap(({ tiles }) => tiles));
  search.addEventListener("input", () => {
    for (const { tiles, section } of groups) section.hidden = tiles.every((each) => each.hidden);
  });
  const content = el(
    "div",
    { class: "stack tight" },
    el("div", { class: "row" }, search, el("button", { class: "button", "data-close": true }, "Cancel")),
    el("div", { class: "named-games" }, groups.map(({ section }) => section), none),
  );
  const dialog = showDialog(title, content, "game-picker");
}

/**
 * Return the codes of what a new game is played on: its own product, or else the regular books.
 * @param {NamedGame} named
 * @param {string} name
 */
function productsFor(named, name) {
  const products = paperProducts();
  if (named.needs === "own") {
    const namesake = products.find((each) => each.name.toLowerCase() === name.toLowerCase());
    return [namesake?.code ?? draftProduct(name, named.product)];
  }
  const books = products.filter(({ kind }) => kind === "regular_book");
  if (books.length) return books.map(({ code }) => code);
  return [stock.products.find(({ kind }) => kind !== "ticket")?.code ?? draftProduct("Book", FIRST_BOOK)];
}

/**
 * Put a dearer card beside the game's paper: one that the hall has, or else a new one.
 * @param {Game} game
 * @param {NamedGame} named
 */
function addDearerCard(game, named) {
  const [paper] = game.papers;
  const single = allProducts().find(({ code }) => code === paper.product);
  if (!single) return;
  const { kind, faces_per_page: faces } = single;
  const held = kind === "regular_book" && allProducts().find((each) => each.kind === kind && each.pay_level_bp > 10000);
  const product = held ? held.code : draftProduct(`Double ${single.name}`, { ...named.product, kind, faces_per_page: faces });
  if (!game.papers.some((each) => each.product === product)) game.papers.push({ ...paper, product });
}

/**
 * Put the game in for a pot. Games share a lucky-number pot, but a counted one is won on one part.
 * @param {Game} game
 * @param {NamedGame} named
 * @param {NonNullable<NamedGame["pot"]>} rules
 */
function addPot(game, named, rules) {
  const running = allPots().filter((pot) => !pot.retired);
  if (rules.won_by === "lucky_number") {
    const [name, hasTicket] = [named.title.replace(/ pot$/, ""), named.needs === "ticket"];
    const held = running.find((pot) => pot.lucky && Boolean(pot.ticket) === hasTicket);
    const ticket = () => (hasTicket ? { product: draftProduct(`${name} ticket`, named.product) } : {});
    game.lucky_pots = toggled(game.lucky_pots, held?.code ?? draftPot(name, { ...rules, ...ticket() }), true);
    return;
  }
  const placed = program.games.flatMap(potsOf);
  const held = running.find(({ code, name, lucky }) => !lucky && name === game.name && !placed.includes(code));
  game.parts[game.parts.length - 1].pot = held?.code ?? draftPot(game.name, rules);
}

/**
 * Give a game what a named one has, and leave the rest of it alone.
 * @param {Game} game
 * @param {NamedGame} named
 */
export function combine(game, named) {
  const { bonuses = [], side_prizes: sidePrizes = [], ...marks } = structuredClone(named.game);
  const { prize, ...terms } = structuredClone(named.part);
  const had = game.side_prizes ?? [];
  Object.assign(game, marks);
  game.bonuses = [...(game.bonuses ?? []), ...bonuses];
  game.side_prizes = [...had, ...sidePrizes.filter(({ kind }) => !had.some((each) => each.kind === kind))];
  Object.assign(game.parts[game.parts.length - 1], terms, prize && { prize: { ...newPrize(prize.kind), ...prize } });
  for (const paper of game.papers) Object.assign(paper, named.paper);
  if (named.needs === "also") addDearerCard(game, named);
  if (named.pot) addPot(game, named, structuredClone(named.pot));
}

/**
 * A new hall lists its specials before its games, so a plain special is named after one with no game.
 * @param {NamedGame} named
 */
function waitingSpecial(named) {
  if (named.needs !== "own" || named.combines) return undefined;
  const played = [...stock.played, ...program.games.flatMap((game) => game.papers.map((paper) => paper.product))];
  return stock.products.find(({ code, kind }) => kind === "special" && !played.includes(code));
}

/**
 * Add a game of this name to the end of the program.
 * @param {NamedGame} named
 */
export function addNamedGame(named) {
  const title = waitingSpecial(named)?.name ?? named.title;
  const name = named.is_page ? freeName((number) => `Page ${number}`) : unusedName(title, program.games);
  const taken = program.games.map((game) => game.colour);
  /** @type {Game} */
  const game = {
    code: null,
    name,
    colour: [...BOOK_COLOURS, ...stock.colours].find((colour) => !taken.includes(colour)) ?? "",
    papers: (named.link ? [] : productsFor(named, name)).map((product) => ({ product, perm: usualPerm() })),
    parts: named.patterns.map((pattern) => newPart(pattern, USUAL_PRIZE_CENTS)),
    wild_ball: null,
    lucky_pots: [],
    precall_balls: 0,
    precall_before: null,
    mock: false,
    played_on: "both",
  };
  program.games.push(game);
  if (named.link) joinLink(game, named.link);
  else combine(game, named);
}
