/** This module starts the program editor on an open session, and sends the amendment. */

import { ApiError, post } from "../../hall/js/api.js";
import { fill, find, findAll, pageData } from "../../hall/js/dom.js";
import { toast, toastError, toastOnNextPage } from "../../hall/js/toasts.js";
import { gamesToSend } from "./additions.js";
import { choice, figure, text } from "./controls.js";
import { forget, program } from "./draft.js";
import { setUpFrame } from "./frame.js";
import { drawGames } from "./game-list.js";
import { review, reviewBy, showRefusal } from "./review.js";

/** @typedef {Record<string, number>} Prices */

/**
 * @type {{session_id: number, names: string[][], prices_cents: Prices,
 *   packages: {code: string, name: string, price_cents: number}[]}}
 */
const selling = pageData("selling");
const address = `/api/v1/sessions/${selling.session_id}`;
const saveButton = find("#save");

// These join the draft, so that a reload keeps them too. They hold only the prices that were typed.
const draft = /** @type {typeof program & {prices: Prices, packages: Prices, reason: string}} */ (program);
draft.prices ??= {};
draft.packages ??= {};
draft.reason ??= "";

function changes() {
  return { prices_cents: draft.prices, package_prices_cents: draft.packages, ...gamesToSend() };
}

function drawPrices() {
  const prices = { ...selling.prices_cents, ...draft.prices };
  const products = selling.names
    .filter(([code]) => code in prices)
    .map(([code, name]) => figure(name, "money", prices[code], (cents) => (draft.prices[code] = cents)));
  const packages = selling.packages.map(({ code, name, price_cents: was }) =>
    figure(name, "money", draft.packages[code] ?? was, (cents) => (draft.packages[code] = cents)),
  );
  fill(find("#prices"), products, packages);
  const others = selling.names.filter(([code]) => !(code in prices));
  const sellToo = (/** @type {string} */ code) => {
    draft.prices[code] = 0;
    drawPrices();
  };
  fill(find("#more-products"), others.length > 0 && choice("Also sell", others, "", sellToo));
}

async function save() {
  if (saveButton.ariaBusy) return;
  const [unreadable] = findAll(".program [aria-invalid]");
  if (unreadable || !draft.reason.trim()) {
    (unreadable ?? find("#reason input")).focus();
    return toast(unreadable ? "Mend the marked entry first." : "Give the reason.", "bad");
  }
  saveButton.ariaBusy = "true";
  try {
    const body = { ...changes(), reason: draft.reason, version: draft.version };
    await post(`${address}/amendments/`, body, { about: { what: "The amendment" } });
    forget();
    toastOnNextPage("The session is amended, and the room has been told.");
    location.assign("/tonight/");
  } catch (error) {
    saveButton.ariaBusy = null;
    if (!(error instanceof ApiError) || ![400, 409].includes(error.status)) return toastError(error);
    showRefusal(error);
    toast("Not amended: there is something to mend.", "bad");
    // The draft was made from games or prices that have since changed, so offer a fresh start.
    if (["changed_meanwhile", "already_started"].includes(error.code)) find("#restored").hidden = false;
  }
}

saveButton.addEventListener("click", save);
setUpFrame("session");
fill(find("#reason"), text("Reason", draft.reason, (reason) => (draft.reason = reason)));
reviewBy(() => post(`${address}/amendment-reviews/`, changes()));
drawPrices();
drawGames();
review();
