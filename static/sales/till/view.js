/** This module draws the till from its state. A button says what it does in `data-act`. */

import { el, fill, find, findAll, icon } from "../../hall/js/dom.js";
import { dollars, parseCents, shortDollars } from "../../hall/js/money.js";
import { clockTime, spell } from "../../hall/js/time.js";
import { counted } from "../../hall/js/words.js";
import { awaitsPrinting, printerIsChosen } from "../printing/printing.js";
import { addedTaxCents, inCash, linePrices } from "./rules.js";
import { basket, holdings, kept, obstacle, productsIn, screen, session, totalCents } from "./state.js";

/** @typedef {import("./state.js").Goods} Goods */

const LARGE_NAME_LETTERS = 12;
const NOT_PRINTED = "Not printed. Press Print, or choose a Printer above for every receipt.";

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Only what differs is replaced, so that a button is not taken from under a finger.
 * @param {string} selector
 * @param {import("../../hall/js/dom.js").Child[]} children
 */
function put(selector, ...children) {
  const fresh = el("div", {}, ...children);
  if (drawn.get(selector) === fresh.outerHTML) return false;
  drawn.set(selector, fresh.outerHTML);
  fill(find(selector), [...fresh.childNodes]);
  return true;
}

/** @param {{business_date: string, starts_at: string}} sitting */
export function when(sitting) {
  const day = spell(sitting.business_date, { weekday: "short", month: "short", day: "numeric" });
  return `${day}, ${clockTime(sitting.starts_at)}`;
}

export function openers() {
  return screen.till.can_open.map((next, place) => {
    const { session_type: type, business_date: date } = next;
    const tone = !place && !session() && "primary";
    const attributes = { "data-act": "open", "data-kind": type, "data-date": date };
    const classes = ["button large wide", tone];
    return el("button", { class: classes, ...attributes }, `Open ${next.name}: ${when(next)}`);
  });
}

/**
 * @param {Goods} goods
 * @param {string} shelf
 */
function tile(goods, shelf) {
  const pages = goods.missed?.length;
  const remark = pages ? `${counted(pages, "page")} gone` : goods.terms || goods.heading;
  const words = goods.on_sale ? remark : goods.sold_from && `From ${goods.sold_from}`;
  const paper = Boolean(goods.colour) && el("b", { class: "colour", "data-colour": goods.colour }, goods.colour_words);
  return el(
    "button",
    {
      type: "button",
      class: ["product", goods.kind ?? "package"],
      disabled: !goods.on_sale,
      title: goods.terms || null,
      "data-colour": goods.colour || null,
      "data-act": "add",
      "data-shelf": shelf,
      "data-code": goods.code,
    },
    el("strong", {}, goods.name),
    goods.key ? el("kbd", {}, goods.key.toUpperCase()) : false,
    el("small", { class: [pages && "late"] }, pages ? [words, " ", paper] : [paper, words]),
    el("span", { class: "price" }, goods.on_sale ? dollars(goods.price_cents) : goods.sold_from ? "Later" : "Off sale"),
  );
}

/**
 * @param {import("./state.js").Session} selling
 * @param {string} code
 */
function paperOf(selling, code) {
  const product = selling.products.find((each) => each.code === code);
  return { colour: product?.colour, colour_words: product?.colour_words };
}

/** @param {import("./state.js").Session} selling */
function drawShelf(selling) {
  const others = screen.till.sessions.length - 1;
  put(
    "#session",
    el("strong", { class: [selling.name.length > LARGE_NAME_LETTERS && "long"] }, selling.name),
    el(
      "span",
      {},
      when(selling),
      others > 0 && el("b", { class: "badge gold" }, `${others} more open`),
    ),
    icon("down"),
  );
  const age = screen.till.age_check;
  put(
    "#age",
    `${age.minimum_age} today if born by `,
    el("b", {}, spell(age.born_by, { dateStyle: "medium" })),
    el("small", {}, `Looks under ${age.ask_id_under_age}? Ask for ID.`),
  );
  const going = selling.going_off_sale;
  const names = el("b", {}, going?.products.join(", "));
  put(
    "#going",
    icon("clock"),
    going ? [` Off sale when ${going.game} starts: `, names] : " Nothing is left to sell.",
  );
  // Goods come last, so that a canteen's long list never pushes the bingo out of sight.
  const isGoods = (/** @type {Goods} */ { kind }) => kind === "goods";
  put(
    "#products",
    selling.products.filter((goods) => !isGoods(goods)).map((goods) => tile(goods, "products")),
    selling.packages.map((goods) => tile(goods, "packages")),
    selling.trade_ins.map((goods) => tile({ ...goods, ...paperOf(selling, goods.code) }, "trade_ins")),
    selling.raffles.map((goods) => tile(goods, "raffles")),
    selling.products.filter(isGoods).map((goods) => tile(goods, "products")),
  );
  for (const button of findAll("#products .product")) {
    const { shelf, code } = button.dataset;
    const line = kept.lines.find((each) => each.shelf === shelf && each.code === code);
    button.dataset.count = String(line?.quantity ?? "");
  }
  find("#raffles").hidden = !selling.raffles.length;
  find("#us-cash").hidden = !selling.us_rate_cents;
  find("#seen").ariaPressed = String(kept.bookSeen);
  find("#repeat").toggleAttribute("disabled", !kept.lastLines.length);
}

/**
 * @param {number} quantity
 * @param {string} name
 * @param {string[]} missed
 * @param {number} cents
 */
function cells(quantity, name, missed, cents) {
  const late = missed.length > 0 && el("small", { class: "late" }, `Gone: ${missed.join(", ")}`);
  return [
    el("b", { class: "num" }, `${quantity} ×`),
    el("span", {}, name, late),
    el("span", { class: "num" }, dollars(cents)),
  ];
}

/** @param {number} cents */
function taxRow(cents) {
  const figure = el("span", { class: "num" }, dollars(cents));
  return cents > 0 && el("div", { class: "item sold" }, el("b", {}, "+"), el("span", {}, "Tax"), figure);
}

function facesButton() {
  if (kept.account || !basket().some(({ line }) => line.shelf === "trade_ins")) return false;
  const keyed = Object.values(kept.tradedFaces).flat().length;
  return el("button", { class: "button", "data-act": "faces" }, `Faces handed back: ${keyed || "type them"}`);
}

/** @param {import("./state.js").Session} selling */
function drawBasket(selling) {
  const prices = linePrices(basket(), holdings());
  const rows = basket().map(({ line, goods }, place) => {
    const missed = [...new Set(productsIn(goods).flatMap((each) => each.missed ?? []))];
    const less = { "data-act": "less", "data-shelf": line.shelf, "data-code": line.code };
    return el(
      "div",
      { class: ["item", !goods.on_sale && "struck"] },
      cells(line.quantity, goods.name, missed, prices[place]),
      el(
        "button",
        { class: "button", "aria-label": `One less ${goods.name}`, ...less },
        icon("minus"),
      ),
    );
  });
  const clear = el(
    "button",
    { class: "button small", "data-act": "clear" },
    "Clear ",
    el("kbd", {}, "Esc"),
  );
  put("#basket-head", el("h2", {}, "Basket"), rows.length > 0 && clear);
  const hint = el("p", { class: "muted centre idle" }, "Tap a product, or press its letter.");
  const tax = taxRow(addedTaxCents(selling, basket(), holdings()));
  if (put("#lines", rows.length ? rows : hint, tax))
    find("#lines").lastElementChild?.scrollIntoView({ block: "nearest" });
  put(
    "#basket-foot",
    facesButton(),
    kept.account && [
      el("button", { class: "button", "data-act": "paper" }, "Paper instead"),
      el("button", { class: "button go", "data-act": "balance", disabled: !rows.length }, "From balance"),
    ],
  );
}

/** @param {any} receipt */
function drawReceipt(receipt) {
  const state = receipt.voided_at
    ? ["bad", "Void"]
    : screen.justSold
      ? ["good", "Sold"]
      : ["info", receipt.session_name];
  const isNew = put(
    "#basket-head",
    el("h2", {}, `Receipt ${receipt.number}`),
    el("span", { class: ["badge", state[0]] }, state[1]),
  );
  // The next player starts with the books, wherever the last one's goods were.
  if (isNew && screen.justSold) find("#products").scrollTop = 0;
  const tickets = (receipt.raffles ?? []).map((/** @type {any} */ line) => ({
    ...line,
    missed: [],
    returned: line.refunded && line.quantity,
  }));
  const lines = [...receipt.lines, ...tickets];
  const rows = lines.map((/** @type {any} */ line) => {
    const gone = [line.returned && `${line.returned} refunded`, line.traded && `${line.traded} traded in`].filter(Boolean);
    const name = gone.length ? `${line.label} (${gone.join(", ")})` : line.label;
    const classes = ["item sold", receipt.voided_at && "struck"];
    return el(
      "div",
      { class: classes },
      cells(line.quantity, name, line.missed, line.amount_cents),
    );
  });
  const beforeTax = lines.reduce((/** @type {number} */ sum, /** @type {any} */ line) => sum + line.amount_cents, 0);
  put("#lines", rows, taxRow(receipt.total_cents - beforeTax));
  put(
    "#basket-foot",
    el("button", { class: ["button", isUnprinted() && "primary"], "data-act": "reprint" }, isUnprinted() ? "Print" : "Reprint"),
    !receipt.voided_at && [
      el("button", { class: "button bad", "data-act": "void" }, "Void"),
      el("a", { class: "button", href: `/refund/?receipt=${receipt.number}` }, "Refund"),
      screen.till.has_braille &&
        el("button", { class: "button", "data-act": "braille" }, "Braille"),
    ],
  );
}

const isUnprinted = () => awaitsPrinting(`receipts/${screen.receipt?.number}/print/`);

function drawNotices() {
  const notice = (/** @type {string} */ tone, /** @type {string} */ text) =>
    el("p", { class: ["notice", tone] }, text);
  const proof = kept.bookReceipt
    ? `${kept.receiptLacksBook ? "Same player as" : "Regular book on"} receipt ${kept.bookReceipt}`
    : "Regular book seen";
  const told = screen.notice;
  put(
    "#notices",
    kept.account &&
      notice("info", `For a device. The balance is ${dollars(kept.account.balance_cents)}.`),
    Boolean(kept.bookReceipt || kept.bookSeen) && notice("good", proof),
    isUnprinted() && !printerIsChosen() && notice("info", NOT_PRINTED),
    told ? notice(told.tone, told.text) : obstacle() !== "" && notice("warn", obstacle()),
  );
}

/** Return the amount as it will be read, so that 8,5 is seen to be $8.50 before it is taken. */
function cashGiven() {
  const cents = parseCents(screen.entry);
  return cents === null ? "Cash" : `Cash ${shortDollars(cents)}`;
}

function figure() {
  const { receipt } = screen;
  if (receipt && screen.justSold) {
    return [
      "Change",
      receipt.change_cents,
      `Total ${dollars(receipt.total_cents + receipt.rounding_cents)}`,
    ];
  }
  if (receipt) return ["Receipt total", receipt.total_cents, `Sold at ${clockTime(receipt.at)}`];
  const total = totalCents();
  if (screen.sending) return ["Total", total, "Sending…"];
  return ["Total", total, inCash(total) === total ? "" : `${dollars(inCash(total))} in cash`];
}

function drawPayment() {
  const [label, cents, remark] = figure();
  const amount = el("strong", { class: [cents >= 1000_00 && "long"] }, dollars(cents));
  put("#figure", el("span", { class: "eyebrow" }, label), amount, el("small", {}, remark));
  find("#figure").classList.toggle("change", screen.justSold);
  const recalling = screen.entry.startsWith("R");
  const typed = recalling ? `Receipt ${screen.entry.slice(1)}` : screen.entry;
  put("#entry", typed || el("small", {}, "Quantity, or cash given"));
  const action = recalling ? "Find it" : screen.entry ? cashGiven() : "Exact cash";
  put("#enter", action, el("kbd", {}, "Enter"));
  const empty = !basket().length;
  for (const button of findAll("[data-tender]")) button.toggleAttribute("disabled", empty);
  find("#enter").toggleAttribute("disabled", empty && !recalling);
}

export function draw() {
  const selling = session();
  find("#till").hidden = !selling;
  find("#no-session").hidden = Boolean(selling);
  if (!selling) {
    const none = el(
      "p",
      {},
      "The schedule has none this week. A manager can add one under Set-up.",
    );
    const told =
      screen.notice && el("p", { class: ["notice", screen.notice.tone] }, screen.notice.text);
    put("#to-open", told, screen.till.can_open.length ? openers() : none);
    return;
  }
  drawShelf(selling);
  drawNotices();
  if (screen.receipt && !kept.lines.length) drawReceipt(screen.receipt);
  else drawBasket(selling);
  drawPayment();
}
