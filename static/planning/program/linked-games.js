/** This module adds a link's game to the program, and is the form for the little that a hall chooses. */

import { cyclingPattern } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { allProducts, draftProduct } from "./additions.js";
import { choice, text, tick } from "./controls.js";
import { newPrize, program, rename, stock, usualPerm, waysOf } from "./draft.js";
import { colour, playedOn } from "./ways-of-playing.js";

/** @import { Game, Link, NamedGame } from "./draft.js" */

/** @param {Game} game */
export const isLinked = (game) => game.parts.some((part) => part.prize.link);

/** @param {Game} game */
const linkOf = (game) => stock.links.find(({ code }) => code === game.parts[0].prize.link);

/** @param {Link} link */
const paperWords = (link) => `${link.faces} ON for ${shortDollars(link.price_cents)}`;

/**
 * Offer each of the hall's links beside the named games.
 * @returns {[string, NamedGame[]]}
 */
export function linkedGames() {
  const plain = { game: {}, part: {}, paper: {}, pot: null, needs: "", product: {}, is_page: false, combines: false };
  const games = stock.links.map((link) => {
    const about = `A linked game: ${link.pattern}, ${paperWords(link)}, with the other halls.`;
    return { ...plain, title: link.name, about, patterns: [], link };
  });
  return ["With other halls", games];
}

/**
 * Give a linked game paper of its own: a free product that another program sells for the same link,
 * or else a new one.
 * @param {Game} game
 */
export function ownPaperFor(game) {
  const link = linkOf(game);
  const used = program.games.flatMap((each) => each.papers.map((paper) => paper.product));
  const held = link?.products.find((code) => !used.includes(code));
  const product = held ?? draftProduct(game.name, link ? { faces_per_page: link.faces, price_cents: link.price_cents } : {});
  game.papers = [{ product, perm: game.papers[0]?.perm ?? usualPerm() }];
}

/**
 * @param {Game} game
 * @param {Link} link
 */
export function joinLink(game, link) {
  const prize = { ...newPrize("linked"), link: link.code, share_bp: link.in_hall_bp };
  game.parts = [{ pattern: link.pattern, prize, pot: null, must_go: false }];
  ownPaperFor(game);
}

/** @param {Game} game */
export function linkedGameForm(game) {
  const [link, [paper], [part]] = [linkOf(game), game.papers, game.parts];
  const perms = stock.perms.filter(({ dual }) => !dual).map(({ name }) => [name, name]);
  const drafted = program.new_products.find(({ code }) => code === paper.product);
  const soldAs = el("b", {}, allProducts().find(({ code }) => code === paper.product)?.name);
  const setName = (/** @type {string} */ name) => {
    rename(game, name);
    if (drafted) soldAs.textContent = drafted.name;
  };
  const terms = link
    ? ["It is sold as ", soldAs, `, ${paperWords(link)}. The host of “${link.name}” sets the pattern, price and prizes.`]
    : "This hall is not in its link.";
  return el(
    "div",
    { class: "game-form stack" },
    el("div", { class: "fields" }, text("Game name", game.name, setName), colour(game)),
    el(
      "div",
      { class: "fields" },
      choice("Faces from the perm", perms, paper.perm ?? "", (name) => (paper.perm = name)),
      playedOn(game),
    ),
    drafted && tick("A player needs a regular book to buy it", drafted.needs_book, (ticked) => (drafted.needs_book = ticked)),
    el(
      "div",
      { class: "part" },
      el("div", { class: "pattern-choice" }, cyclingPattern(waysOf(part.pattern), ""), part.pattern),
      el("p", {}, terms),
    ),
  );
}
