/** Buying from the balance. */

import { newKey } from "../../hall/js/api.js";
import { confirm } from "../../hall/js/dialogs.js";
import { el, icon } from "../../hall/js/dom.js";
import { dollars } from "../../hall/js/money.js";
import { toast, toastError } from "../../hall/js/toasts.js";
import { call } from "./line.js";
import { put } from "./put.js";
import { fetchOwn, state } from "./state.js";

/** @typedef {{code: string, name: string, is_package: boolean, price_cents: number, about: string, held: number}} Item */
/** @typedef {{session_id: number, name: string, most_faces: number, items: Item[]}} Shop */

/**
 * Purchases whose answer never came. Buying again repeats the key, so that it is paid for once.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * @param {Shop} shop
 * @param {Item} item
 */
async function buy(shop, item) {
  const price = dollars(item.price_cents);
  const words = { title: `Buy ${item.name}?`, yes: `Buy for ${price}`, no: "Not now" };
  if (!(await confirm(`${price} comes off your balance of ${dollars(state.own?.account.balance_cents)}.`, words))) return;
  const body = { session_id: shop.session_id, [item.is_package ? "packages" : "items"]: { [item.code]: 1 }, total_cents: item.price_cents };
  const sent = JSON.stringify(body);
  const key = unanswered.get(sent) ?? newKey();
  unanswered.delete(sent);
  try {
    const receipt = await call("POST", "purchases/", body, { key });
    toast(`You bought ${item.name}. Receipt ${receipt.number}.`, "good");
  } catch (/** @type {any} */ error) {
    if (error.code === "network") unanswered.set(sent, key);
    toastError(error.code === "book_needed" ? new Error(`${item.name} needs a regular book. Buy one first.`) : error);
  }
  fetchOwn();
  await showShop();
}

/** @param {Shop} shop */
function shelf(shop) {
  const rows = shop.items.map((item) =>
    el(
      "li",
      {},
      el("span", { class: "grow" }, el("strong", {}, item.name), item.held > 0 && el("span", { class: "badge good" }, `You have ${item.held}`), el("small", {}, item.about)),
      el("button", { class: "button primary large", "aria-label": `Buy ${item.name} for ${dollars(item.price_cents)}`, onclick: () => buy(shop, item) }, dollars(item.price_cents)),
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
