/** This module holds the program being edited. It is kept in the tab, so a reload loses nothing. */

import { pageData } from "../../hall/js/dom.js";
import { onEdit } from "./controls.js";

/**
 * @typedef {{from_players: number | null, amount_cents: number | null}} Step
 * @typedef {{kind: string, amount_cents: number, share_bp: number, steps: Step[],
 *   merchandise: string, most_cents?: number | null, times_cents?: number, ball?: string, link?: string,
 *   tiers?: {within_calls: number, amount_cents: number}[]}} Prize
 * @typedef {{balls: number[], gold_balls: number, times: number, plus_cents: number}} Bonus
 * @typedef {{pattern: string, prize: Prize, pot: string | null, must_go: boolean,
 *   skips_pots?: string[], special_event_cents?: number, faces?: number, second_bingo_cents?: number,
 *   second_bingo_bp?: number}} Part
 * @typedef {{product: string, perm: string | null, dual?: boolean}} Paper
 * @typedef {{bonuses?: Bonus[], side_prizes?: import("./side-prize-form.js").SidePrize[],
 *   code: string | null, name: string, colour: string, papers: Paper[], parts: Part[],
 *   wild_ball: number | null, wilds_free?: boolean, free_numbers?: string | null, letters?: string,
 *   lucky_pots: string[], precall_balls: number,
 *   precall_before: string | null, mock: boolean, played_on: string}} Game
 * @typedef {{starts_on: string | null, ends_on: string | null, weekdays: string[],
 *   weeks: (number | string)[]}} Timing
 * @typedef {Named & {kind: string, faces_per_page: number, pay_level_bp: number}} Product
 * @typedef {Product & {price_cents: number, needs_book: boolean}} NewProduct
 * @typedef {Named & {won_by: string, growth: string, product?: string, cap_cents?: number | null,
 *   must_go?: string, count_moves?: string, last_number?: boolean, capped_consolation?: Prize | null,
 *   play_offs?: {session_type: string, on: string, week: string, weekday: number}[]}} NewPot
 * @typedef {{title: string, about: string, patterns: string[], game: Partial<Game>,
 *   part: Partial<Part>, paper: Partial<Paper>, pot: Partial<NewPot> | null, needs: string,
 *   product: Partial<NewProduct>, is_page: boolean, combines: boolean, link?: Link}} NamedGame
 * @typedef {{code?: string, version?: string, name: string, session_types: string[],
 *   when: Timing, games: Game[], new_products: NewProduct[], new_pots: NewPot[]}} Program
 * @typedef {Named & {pattern: string, ways: number[], price_cents: number, faces: number,
 *   main_bp: number, pot_bp: number, in_hall_bp: number, products: string[]}} Link
 * @typedef {{code: string, name: string}} Named
 */

/**
 * @type {{sessions: Named[], products: Product[], played: string[], named_games: [string, NamedGame[]][],
 *   perms: {name: string, dual: boolean}[], free_numbers: string[][],
 *   patterns: {name: string, group: string, ways: number[]}[],
 *   pots: (Named & {lucky: boolean, retired: boolean, ticket: string | null, can_be_must_go: boolean})[],
 *   pot_choices: Record<string, string[][]>, colours: string[], links: Link[], started?: string[]}}
 */
export const stock = pageData("stock");

const KEY = `program-draft:${location.pathname}`;
const asSaved = JSON.stringify({ ...pageData("program"), new_products: [], new_pots: [] });
const kept = sessionStorage.getItem(KEY);

/** @type {Program} */
export const program = { ...JSON.parse(asSaved), ...JSON.parse(kept ?? "{}") };
export const wasRestored = kept !== null;

export function forget() {
  sessionStorage.removeItem(KEY);
}

/** Store the draft and tell the page. Call this after any edit. */
export function changed() {
  const text = JSON.stringify(program);
  if (text === asSaved) forget();
  else sessionStorage.setItem(KEY, text);
  document.dispatchEvent(new Event("program:changed"));
}

onEdit(changed);

/** @param {string} name */
export function waysOf(name) {
  const linked = stock.links.find((each) => each.pattern === name);
  return (linked ?? stock.patterns.find((each) => each.name === name))?.ways ?? [0];
}

/**
 * @param {string} kind
 * @param {number} [cents]
 * @returns {Prize}
 */
export function newPrize(kind, cents = 0) {
  return { kind, amount_cents: cents, share_bp: 0, steps: [], merchandise: "" };
}

/**
 * @param {string} pattern The hall's first is used if it has none of this name.
 * @param {number} [cents]
 * @returns {Part}
 */
export function newPart(pattern, cents = 0) {
  const { name } = stock.patterns.find((each) => each.name === pattern) ?? stock.patterns[0];
  return { pattern: name, prize: newPrize("fixed", cents), pot: null, must_go: false };
}

/** Return the first single-number perm that the program uses, or else the hall's first, if it has one. */
export function usualPerm() {
  const single = stock.perms.filter((each) => !each.dual).map((each) => each.name);
  const used = program.games.flatMap((game) => game.papers.map((paper) => paper.perm));
  return used.find((name) => name && single.includes(name)) ?? single[0] ?? stock.perms[0]?.name ?? null;
}

/** @param {(number: number) => string} nameFor */
export function freeName(nameFor) {
  let number = 1;
  while (program.games.some((game) => game.name === nameFor(number))) number += 1;
  return nameFor(number);
}

/**
 * Rename a game, with any new product or pot that is named after it, and any pre-call that names it.
 * @param {Game} game
 * @param {string} name
 */
export function rename(game, name) {
  for (const other of game.code ? [] : program.games) {
    if (other.precall_before === game.name) other.precall_before = name;
  }
  const own = [...game.papers.map((paper) => paper.product), ...game.parts.map((part) => part.pot)];
  for (const each of [...program.new_products, ...program.new_pots]) {
    if (own.includes(each.code) && each.name === game.name) each.name = name;
  }
  game.name = name;
}

/**
 * Name a new page after the special that it has been moved onto, and drop its other paper.
 * @param {Game} game
 */
export function nameAfterSpecial(game) {
  const product = stock.products.find(({ code }) => code === game.papers[0].product);
  if (game.code || product?.kind !== "special" || !/^Page \d+$/.test(game.name)) return;
  game.papers.length = 1;
  if (!program.games.some(({ name }) => name === product.name)) rename(game, product.name);
}

/**
 * @template Item
 * @param {Item[]} list
 * @param {Item} item
 * @param {number} to
 */
export function move(list, item, to) {
  if (to < 0 || to >= list.length) return;
  list.splice(list.indexOf(item), 1);
  list.splice(to, 0, item);
}

/**
 * @template Item
 * @param {Item[]} list
 * @param {Item} item
 * @param {boolean} wanted
 */
export function toggled(list, item, wanted) {
  return [...list.filter((each) => each !== item), ...(wanted ? [item] : [])];
}
