/** These are the forms for a product or a pot that will be made along with its game. */

import { el } from "../../hall/js/dom.js";
import { newPots, newProducts, potsOf } from "./additions.js";
import { action, choice, figure, text, tick } from "./controls.js";
import { newPrize, program, stock } from "./draft.js";

/** @import { Game, NewPot, NewProduct } from "./draft.js" */

/** @type {WeakSet<NewPot>} Those whose less usual rules have been opened. */
const opened = new WeakSet();

/**
 * Return the frame of a form whose first box is a name, which can follow the game's own.
 * @param {string} title
 * @param {{name: string}} named
 * @param {...(HTMLElement | false)} content
 */
function addition(title, named, ...content) {
  const frame = el("fieldset", { class: "addition stack tight" }, el("legend", {}, title), content);
  frame.addEventListener("renamed", () => (frame.getElementsByTagName("input")[0].value = named.name));
  return frame;
}

/** @param {NewProduct} product */
function productForm(product) {
  const isTicket = product.kind === "ticket";
  const fields = [
    text("Sold as", product.name, (name) => (product.name = name)),
    figure("Price", "money", product.price_cents, (cents) => (product.price_cents = cents)),
    !isTicket && figure("Faces on a page", "count", product.faces_per_page, (n) => (product.faces_per_page = n)),
    product.pay_level_bp !== 10000 &&
      figure("Pay level", "percent", product.pay_level_bp, (rate) => (product.pay_level_bp = rate)),
  ];
  const needsBook = tick("A player needs a regular book to buy it", product.needs_book, (ticked) => (product.needs_book = ticked));
  const title = `A new ${isTicket ? "ticket" : "product"} for the till`;
  return addition(title, product, el("div", { class: "fields" }, fields), product.kind !== "regular_book" && needsBook);
}

/** @param {string} family */
const optionsOf = (family) => stock.pot_choices[family].map(([key, words]) => [String(key), words]);

/**
 * @param {NewPot} pot
 * @param {() => void} redraw
 */
function playOffFields(pot, redraw) {
  const [playOff] = pot.play_offs ?? [];
  const set = (/** @type {NewPot["play_offs"]} */ playOffs) => () => {
    pot.play_offs = playOffs;
    redraw();
  };
  if (!playOff) {
    const session = program.session_types?.[0] ?? stock.sessions[0]?.code;
    const monthly = [{ session_type: session, on: "weekday", week: "last", weekday: 4 }];
    return session && action("plus", "Add a monthly play-off", set(monthly), { worded: true });
  }
  const sessions = stock.sessions.map(({ code, name }) => [code, name]);
  const fields = [
    choice("Play-off session", sessions, playOff.session_type, (code) => (playOff.session_type = code)),
    choice("Week of the month", optionsOf("weeks"), playOff.week, (week) => (playOff.week = week)),
    choice("Day", optionsOf("weekdays"), String(playOff.weekday), (day) => (playOff.weekday = Number(day))),
  ];
  const remove = action("trash", "Remove the play-off", set([]));
  return el("div", { class: "bonus-row" }, el("div", { class: "fields" }, fields), remove);
}

/**
 * @param {NewPot} pot
 * @param {() => void} redraw
 */
function potForm(pot, redraw) {
  const counted = pot.won_by !== "lucky_number";
  /** @type {Record<string, any>} */
  const rules = pot;
  /** @type {(label: string, kind: "money" | "percent" | "count", key: string, usual?: number) => HTMLElement} */
  const number = (label, kind, key, usual = 0) => figure(label, kind, rules[key] ?? usual, (n) => (rules[key] = n));
  /** @type {(label: string, key: string, usual: string, options?: string[][]) => HTMLElement} */
  const pick = (label, key, usual, options = optionsOf(key)) =>
    choice(label, options, rules[key] ?? usual, (value) => {
      rules[key] = value;
      redraw();
    });
  const atTheCap = el(
    "div",
    { class: "fields", hidden: !pot.cap_cents },
    pick("At the cap", "at_cap", "stop", optionsOf("at_cap").filter(([key]) => key !== "must_go")),
    pick("It must go", "must_go", "never"),
    pot.must_go === "session_at_cap" && number("In session, at the cap", "count", "must_go_session", 2),
    counted &&
      figure("Consolation at the cap", "percent", pot.capped_consolation?.share_bp ?? 0, (rate) => {
        pot.capped_consolation = rate ? { ...newPrize("share"), share_bp: rate } : null;
      }),
  );
  const usual = [
    text("Pot name", pot.name, (name) => (pot.name = name)),
    number(pot.growth === "none" ? "It pays" : "It starts at", "money", "start_cents"),
    pot.growth === "step" && number("It gains each session", "money", "step_cents"),
    pot.growth === "share" && number("Its share of sales", "percent", "share_bp"),
    pot.growth !== "none" &&
      figure("Cap", "money", pot.cap_cents ?? 0, (cents) => {
        pot.cap_cents = cents || null;
        atTheCap.hidden = !cents;
      }),
    counted && number("Won within (calls)", "count", "base_count"),
    counted && pick("The count", "count_moves", "never"),
    pot.count_moves === "every_n_sessions" && number("Sessions to a rise", "count", "count_every", 2),
  ];
  const others = [
    pick("It grows", "growth", "none"),
    counted && pick("If it is won, the prize", "after_win", "pay_both"),
  ];
  const more = el(
    "details",
    { open: opened.has(pot), ontoggle: () => (more.hasAttribute("open") ? opened.add(pot) : opened.delete(pot)) },
    el("summary", {}, "More rules for this pot"),
    el(
      "div",
      { class: "stack tight" },
      el("div", { class: "fields" }, others),
      tick("It needs the last number called", Boolean(pot.last_number), (ticked) => (pot.last_number = ticked)),
      playOffFields(pot, redraw),
      el("p", { class: "hint" }, "Once this is saved, Pots has every rule, and takes what the pot holds already."),
    ),
  );
  return addition("A new pot", pot, el("div", { class: "fields" }, usual), atTheCap, more);
}

/**
 * Return a form for each new product that this game is the first to be played on.
 * @param {Game} game
 */
export function newProductForms(game) {
  const firstGame = (/** @type {NewProduct} */ { code }) =>
    program.games.find(({ papers }) => papers.some((paper) => paper.product === code));
  return newProducts().filter((product) => firstGame(product) === game).map(productForm);
}

/**
 * Return a form for each of the game's new pots, and a link to each that the hall has already.
 * @param {Game} game
 * @param {() => void} redraw
 */
export function potForms(game, redraw) {
  const isHere = (/** @type {{code: string}} */ { code }) => potsOf(game).includes(code);
  const drafted = newPots().filter(isHere);
  const tickets = newProducts().filter(({ code }) => drafted.some((pot) => pot.product === code));
  const links = stock.pots
    .filter(isHere)
    .map(({ code, name }) => el("a", { class: "small", href: `/pots/${code}/edit/` }, `Change the ${name} pot’s rules`));
  const saved = links.length > 0 && el("div", { class: "row" }, links);
  return [drafted.map((pot) => potForm(pot, redraw)), tickets.map(productForm), saved];
}
