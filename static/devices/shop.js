/** This module lets a player buy from their balance. */

import { showDialog } from "../hall/js/dialogs.js";
import { el, icon } from "../hall/js/dom.js";
import { dollars } from "../hall/js/money.js";
import { toast, toastError } from "../hall/js/toasts.js";
import { priceOf } from "../sales/till/rules.js";
import { call } from "./line.js";
import { put } from "./put.js";
import { fetchOwn, state } from "./state.js";

/** @typedef {{code: string, name: string, is_package: boolean, price_cents: number, about: string, held: number, room: number,
 *   later_price_cents: number | null, is_trade_in: boolean, lacks: string}} Item */
/** @typedef {{session_id: number, name: string, most_faces: number, items: Item[]}} Shop */

/**
 * @param {Item} item
 * @param {number} quantity
 */
const cost = (item, quantity) => priceOf(item, quantity, item.held);

/**
 * @param {Shop} shop
 * @param {Item} item
 * @param {number} quantity
 */
async function buy(shop, item, quantity) {
  const shelf = item.is_trade_in ? "trade_ins" : item.is_package ? "packages" : "items";
  const body = { session_id: shop.session_id, [shelf]: { [item.code]: quantity }, total_cents: cost(item, quantity) };
  const about = { what: `Your purchase of ${quantity} × ${item.name}`, done: "It is receipt {number}." };
  try {
    return await call("POST", "purchases/", body, { about });
  } catch (/** @type {any} */ error) {
    throw error.code === "book_needed" ? new Error(`${item.name} needs a regular book. Buy one first.`) : error;
  }
}

/**
 * @param {Shop} shop
 * @param {Item} item
 */
function offer(shop, item) {
  const balance = state.own?.account.balance_cents ?? 0;
  let most = item.room;
  while (most && cost(item, most) > balance) most--;
  let quantity = 1;
  /** @type {(label: string, picture: string, step: number) => HTMLElement} */
  const stepper = (label, picture, step) =>
    el("button", { type: "button", class: "button large", "aria-label": label, onclick: () => choose(quantity + step) }, icon(picture));
  const count = el("output", { class: "huge", "aria-label": "How many" });
  const fault = el("p", { class: "notice bad", role: "alert" });
  const pay = el("button", { class: "button primary large", disabled: !most, autofocus: true });
  const form = el(
    "form",
    { class: "stack" },
    most > 1 && el("div", { class: "quantity" }, stepper("One fewer", "minus", -1), count, stepper("One more", "plus", 1)),
    el("p", {}, `Your balance is ${dollars(balance)}.`, !most && " Add money at the till."),
    fault,
    el("div", { class: "actions" }, el("button", { type: "button", class: "button large", "data-close": true }, "Not now"), pay),
  );

  /** @param {number} wanted */
  function choose(wanted) {
    quantity = Math.max(Math.min(wanted, most), 1);
    count.textContent = String(quantity);
    pay.textContent = `Buy for ${dollars(cost(item, quantity))}`;
  }

  choose(1);
  const dialog = showDialog(`Buy ${item.name}?`, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const bought = `${quantity} × ${item.name}`;
    try {
      const receipt = await buy(shop, item, quantity);
      toast(`You bought ${bought}. Receipt ${receipt.number}.`, "good");
      dialog.close();
    } catch (/** @type {any} */ error) {
      fault.textContent = error.message;
      if (!dialog.open) toastError(error);
    }
    form.ariaBusy = null;
    fetchOwn();
  });
}

/** @param {Item} item */
const laterPrice = ({ later_price_cents: cents, held }) => cents !== null && !held && ` ${dollars(cents)} each after your first.`;

/** @param {Shop} shop */
function shelf(shop) {
  const rows = shop.items.map((item) =>
    el(
      "li",
      {},
      el("span", { class: "grow" }, el("strong", {}, item.name), item.held > 0 && el("span", { class: "badge good" }, `You have ${item.held}`), el("small", {}, item.about, laterPrice(item))),
      item.room && !item.lacks
        ? el("button", { class: "button primary large", "aria-label": `Buy ${item.name} for ${dollars(cost(item, 1))}`, onclick: () => offer(shop, item) }, dollars(cost(item, 1)))
        : el("span", { class: "muted" }, item.lacks ? `Needs ${item.lacks}` : "At the limit"),
    ),
  );
  return el(
    "section",
    { class: "card stack tight" },
    el("h2", {}, shop.name),
    el("p", { class: "muted" }, rows.length ? `You can hold ${shop.most_faces} faces in a game.` : "Everything has gone off sale."),
    el("ul", { class: "rows plain" }, rows),
  );
}

export async function showShop() {
  /** @type {Shop[] | void} */
  const shops = await call("GET", "shop/").catch(toastError);
  if (!shops) return;
  const closed = () => el("div", { class: "empty" }, icon("calendar"), el("strong", {}, "Nothing is on sale"), el("p", {}, "The shop opens with the next session."));
  put("#shelves", shops, () => (shops.length ? shops.map(shelf) : closed()));
}
