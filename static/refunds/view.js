/** This module draws a refund's quote, and the refund once it is made. */

import { el, fill, find, findAll, icon } from "../hall/js/dom.js";
import { dollars } from "../hall/js/money.js";
import { clockTime, spell } from "../hall/js/time.js";

/** @typedef {{code: string, name: string, colour: string, played: boolean}} Page */
/**
 * @typedef {object} Paper
 * @property {string} product
 * @property {string} name
 * @property {boolean} is_ticket
 * @property {boolean} from_floor
 * @property {boolean} trade_in_fee
 * @property {number} held
 * @property {Page[]} pages
 * @property {number} price_cents
 * @property {number} unit_cents
 * @property {number} amount_cents
 */

/** @param {Paper} paper */
export const shelfOf = (paper) => (paper.trade_in_fee ? "floor_trade_ins" : paper.from_floor ? "floor_items" : "items");

/** @param {Paper} paper */
export const returnable = (paper) => paper.held > 0 && paper.pages.some(({ played }) => !played);

/** @param {Paper} paper */
function pagesOf(paper) {
  if (paper.is_ticket || paper.pages.length < 2) return false;
  const chips = paper.pages.map(({ name, colour, played }) =>
    played
      ? el("s", {}, name, el("span", { class: "sr-only" }, " played"))
      : el("span", { "data-colour": colour || null }, colour ? `${name}, ${colour}` : name),
  );
  return el("div", { class: "pages" }, chips);
}

/**
 * @param {Paper} paper
 * @param {number} quantity
 */
function stepper(paper, quantity) {
  if (!returnable(paper)) return el("span", { class: "badge" }, paper.held ? "Played" : "Refunded");
  const name = `${paper.name}${paper.from_floor ? " from a runner" : ""}`;
  const id = `${shelfOf(paper)}-${paper.product}`;
  const step = (/** @type {number} */ by, /** @type {string} */ word, /** @type {string} */ sign) =>
    el(
      "button",
      { id: `${id}-${sign}`, class: "button", "data-step": by, "aria-label": `${word} ${name}` },
      icon(sign),
    );
  const limits = { type: "number", min: 0, max: paper.held, value: quantity };
  return el(
    "div",
    { class: "stepper", "data-shelf": shelfOf(paper), "data-product": paper.product },
    step(-1, "One less", "minus"),
    el("input", { id, ...limits, "aria-label": `How many ${name}` }),
    step(1, "One more", "plus"),
    el("span", { class: "muted small" }, !paper.from_floor && `of ${paper.held}`),
  );
}

/**
 * @param {Paper} paper
 * @param {number} quantity
 */
function row(paper, quantity) {
  const left = paper.pages.filter(({ played }) => !played).length;
  const share = left > 0 && left < paper.pages.length && `${left} of ${paper.pages.length} pages`;
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      paper.name,
      " ",
      paper.from_floor && el("span", { class: "badge info" }, "From a runner"),
      pagesOf(paper),
    ),
    el(
      "td",
      { class: "num" },
      dollars(paper.unit_cents),
      share && el("div", { class: "small muted" }, share),
      share && el("div", { class: "small muted" }, `of ${dollars(paper.price_cents)}`),
    ),
    el("td", { class: "centre" }, stepper(paper, quantity)),
    el("td", { class: "num" }, quantity ? dollars(paper.amount_cents) : "—"),
  );
}

/**
 * @param {any} payment
 * @param {boolean} fromDrawer
 */
function tenders(payment, fromDrawer) {
  return [
    payment.cash_cents &&
      `${dollars(payment.cash_cents)} in cash, from ${fromDrawer ? "your drawer" : "the safe"}`,
    payment.card_cents && `${dollars(payment.card_cents)} to their card, on the terminal`,
    payment.balance_cents && `${dollars(payment.balance_cents)} to their account`,
  ]
    .filter(Boolean)
    .map((text) => el("li", {}, text));
}

/**
 * @param {any} quote
 * @param {string | null} stated
 */
function drawMoments(quote, stated) {
  const time = clockTime(quote.valued_at);
  /** @type {Record<string, string>} */
  const usual = {
    now: "Just now",
    left: `They left at ${time}`,
    ended: `When it ended, at ${time}`,
    stated: "As recorded",
  };
  /** @type {{at: string, label: string}[]} */
  const moments = quote.moments;
  const unlisted =
    stated && !moments.some(({ at }) => at === stated) ? [{ at: stated, label: "As chosen" }] : [];
  const options = [...moments, ...unlisted].map(({ at, label }) =>
    el("option", { value: at, selected: at === stated }, `${label} (${clockTime(at)})`),
  );
  const select = find("#stopped");
  const wanted = [el("option", { value: "" }, usual[quote.valued_as]), ...options];
  if (select.textContent !== wanted.map((each) => each.textContent).join("")) fill(select, wanted);
  find("#leave").hidden = !quote.session_is_open || quote.valued_as !== "now";
}

/**
 * Numbers already typed stay while their page is still being handed back.
 * @param {Paper[]} ticked
 */
function drawFaces(ticked) {
  const pages = ticked.flatMap((paper) => (paper.is_ticket ? [] : paper.pages));
  const wanted = new Map(
    pages.filter(({ played }) => !played).map(({ code, name }) => [code, name]),
  );
  find("#keyed").hidden = !wanted.size;
  for (const input of findAll("#faces input")) {
    if (!wanted.delete(input.dataset.game ?? "")) input.parentElement?.remove();
  }
  for (const [code, name] of wanted) {
    const input = el("input", {
      "data-game": code,
      pattern: "[0-9, ]*",
      title: "Numbers, with spaces between",
    });
    find("#faces").append(el("label", { class: "field" }, name, input));
  }
}

/**
 * @param {string} selector
 * @param {boolean} wanted
 */
function showFields(selector, wanted) {
  find(selector).hidden = !wanted;
  find(selector).toggleAttribute("disabled", !wanted);
}

/** @param {{number: number, label: string}[]} sales */
function drawRaffles(sales) {
  const links = sales.map(({ number, label }) => [" ", el("a", { href: `/raffle-tickets/${number}/` }, label), "."]);
  find("#raffles").hidden = !sales.length;
  fill(find("#raffles"), "Raffle tickets are not in this refund. Until their draw, refund them here:", ...links.flat());
}

/**
 * @param {any} quote
 * @param {any} handed
 */
export function drawQuote(quote, handed) {
  for (const id of ["#paper", "#refund", "#next"]) find(id).hidden = !quote;
  find("#waiting").hidden = Boolean(quote) || find("#done").hasChildNodes();
  fill(
    find("#receipts"),
    quote?.receipts.map((/** @type {number} */ n) =>
      el("span", { class: "badge info" }, `Receipt ${n}`),
    ),
  );
  drawRaffles(quote?.raffles ?? []);
  if (!quote) return;
  const count = (/** @type {Paper} */ paper) => handed[shelfOf(paper)]?.[paper.product] ?? 0;
  const focused = document.activeElement?.id ?? "";
  fill(find("#session"), quote.session_name);
  fill(
    find("#rows"),
    quote.paper.map((/** @type {Paper} */ paper) => row(paper, count(paper))),
  );
  document.getElementById(focused)?.focus();
  find("#floor-hint").hidden = quote.paper.some((/** @type {Paper} */ paper) => paper.from_floor);
  fill(find("#total"), dollars(quote.total_cents));
  fill(find("#tenders"), tenders(quote, quote.cash_from === "drawer"));
  const day = spell(quote.last_day);
  fill(
    find("#deadline"),
    quote.overdue ? `The last day to collect was ${day}.` : `Collect by the end of ${day}.`,
  );
  find("#deadline").classList.toggle("bad", quote.overdue);
  // As the default, it gives way to anything that the cashier types.
  find("#reason").setAttribute("value", quote.abandoned_for);
  showFields("#late", quote.overdue);
  showFields("#card", quote.card_cents > 0);
  find("#safe").hidden = !handed.from_safe && !(quote.cash_cents && quote.cash_from === "drawer");
  find("#pay").toggleAttribute("disabled", !quote.total_cents);
  drawMoments(quote, handed.stopped_at);
  drawFaces(quote.paper.filter(count));
}

/** @param {any} refund */
export function drawRefund(refund) {
  fill(
    find("#done"),
    el(
      "section",
      { class: "card stack" },
      el("h2", {}, `Refund ${refund.number} is made. Pay back:`),
      el("ul", { class: "plain large" }, tenders(refund, refund.drawer_id !== null)),
      el("p", {}, "Have the player sign the slip, and keep it with the returned paper."),
      el(
        "button",
        { class: "button", "data-slip": refund.number },
        icon("print"),
        "Print the slip",
      ),
    ),
  );
}

/**
 * @param {string} at
 * @param {string[]} receipts
 */
export function drawDeparture(at, receipts) {
  const advice = `The refund on receipt ${receipts.join(", ")} will be valued at that moment. They should keep their paper and receipts.`;
  const heading = el("h2", {}, `They are recorded as leaving at ${clockTime(at)}`);
  fill(find("#done"), el("section", { class: "card stack" }, heading, el("p", {}, advice)));
}
