/** These are the products and pots that a draft's games need, which are made when it is saved. */

import { program, stock } from "./draft.js";

/** @import { Game, NewPot, NewProduct } from "./draft.js" */

const NO_CAP = { cap_cents: null, at_cap: "stop", must_go: "never", capped_consolation: null };

/** @param {Game} game */
export const potsOf = (game) => [...game.lucky_pots, ...game.parts.map((part) => part.pot)];

/** @param {NewPot} pot */
const gameOf = (pot) => program.games.find((game) => potsOf(game).includes(pot.code));

export const newPots = () => program.new_pots.filter(gameOf);

export function newProducts() {
  const papers = program.games.flatMap((game) => game.papers.map((paper) => paper.product));
  const used = [...papers, ...newPots().map((pot) => pot.product)];
  return program.new_products.filter(({ code }) => used.includes(code));
}

export const allProducts = () => [...stock.products, ...newProducts()];

/** List the products that have faces. */
export const paperProducts = () => allProducts().filter(({ kind }) => kind !== "ticket");

export function allPots() {
  const drafted = newPots().map((pot) => ({
    code: pot.code,
    name: pot.name,
    lucky: pot.won_by === "lucky_number",
    retired: false,
    ticket: pot.product ?? null,
    can_be_must_go: Boolean(pot.play_offs?.length || (pot.cap_cents && (pot.must_go ?? "never") !== "never")),
  }));
  return [...stock.pots, ...drafted];
}

/**
 * Return this name, or else the first like it that is free.
 * @param {string} name
 * @param {{name: string}[]} others
 */
export function unusedName(name, others) {
  const taken = others.map((each) => each.name.toLowerCase());
  let free = name;
  for (let number = 2; taken.includes(free.toLowerCase()); number += 1) free = `${name} ${number}`;
  return free;
}

/** Return a code that stands for a new thing until the server makes one from its name. */
function standIn() {
  const taken = [...stock.products, ...stock.pots, ...program.new_products, ...program.new_pots];
  let number = 1;
  while (taken.some(({ code }) => code === `new-${number}`)) number += 1;
  return `new-${number}`;
}

/**
 * @param {string} name
 * @param {Partial<NewProduct>} facts
 * @returns {string} Its code.
 */
export function draftProduct(name, facts) {
  const needsBook = allProducts().some(({ kind }) => kind === "regular_book");
  const usual = { kind: "special", faces_per_page: 3, pay_level_bp: 10000, price_cents: 100, needs_book: needsBook };
  const code = standIn();
  program.new_products.push({ ...usual, ...facts, code, name: unusedName(name, allProducts()) });
  return code;
}

/**
 * @param {string} name
 * @param {Partial<NewPot>} rules
 * @returns {string} Its code.
 */
export function draftPot(name, rules) {
  const code = standIn();
  program.new_pots.push({ won_by: "within_count", growth: "none", ...rules, code, name: unusedName(name, allPots()) });
  return code;
}

/**
 * Return a pot as the server takes it. One with no ticket grows with its game's own paper.
 * @param {NewPot} pot
 */
function toSend(pot) {
  const [product, ...more] = gameOf(pot)?.papers.map((paper) => paper.product) ?? [];
  const noTicket = pot.won_by === "lucky_number" && { needs_ticket: false };
  const fed = pot.growth === "share" && !pot.product && { product, more_products: more, ...noTicket };
  return { ...pot, ...fed, ...(!pot.cap_cents && NO_CAP) };
}

/** Return the games, and what must be made for them, as a request holds them. */
export function gamesToSend() {
  return { games: program.games, new_products: newProducts(), new_pots: newPots().map(toSend) };
}
