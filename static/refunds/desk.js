/**
 * This is the refund desk. The server values everything, and this keeps what was scanned and
 * ticked.
 */

import { post } from "../hall/js/api.js";
import { confirm } from "../hall/js/dialogs.js";
import { fill, find, findAll, on } from "../hall/js/dom.js";
import { bindKeys } from "../hall/js/keys.js";
import { meta } from "../hall/js/exchange.js";
import { dollars } from "../hall/js/money.js";
import { onRecovered } from "../hall/js/recovery.js";
import { printSlip } from "../sales/printing/printing.js";
import { drawDeparture, drawQuote, drawRefund, returnable, shelfOf } from "./view.js";

const STORE = `bingohall.refund.${meta("sender")}`;
const form = /** @type {HTMLFormElement} */ (find("#refund"));
const scanner = /** @type {HTMLInputElement} */ (find("#receipt"));

const nothing = () => ({
  receipts: [],
  items: {},
  floor_items: {},
  floor_trade_ins: {},
  stopped_at: null,
  from_safe: false,
});

/** @type {{handed: any}} */
const kept = { handed: nothing(), ...JSON.parse(sessionStorage.getItem(STORE) ?? "{}") };
/** @type {any} */
let quote = null;
let queue = Promise.resolve();

const save = () => sessionStorage.setItem(STORE, JSON.stringify(kept));

/**
 * Steps run in turn, so that quick taps each count.
 * @param {() => unknown} step
 */
function run(step) {
  queue = queue.then(async () => {
    fill(find("#problem"));
    try {
      await step();
    } catch (/** @type {any} */ error) {
      fill(find("#problem"), error.message);
      drawQuote(quote, kept.handed);
    }
    save();
  });
  return queue;
}

/**
 * A change is kept only if the server can value it.
 * @param {object} [change]
 */
async function revalue(change = {}) {
  const handed = { ...kept.handed, ...change };
  try {
    quote = await post("/api/v1/refund-quotes/", handed);
    kept.handed = { ...handed, receipts: quote.receipts.map(String) };
  } catch (/** @type {any} */ error) {
    if (["already_played", "not_held"].includes(error.code)) await untickWhatIsGone(handed);
    throw error;
  }
  drawQuote(quote, kept.handed);
}

/** @param {any} handed Paper can be played, or refunded at another till, after it was ticked. */
async function untickWhatIsGone(handed) {
  kept.handed = { ...handed, items: {}, floor_items: {}, floor_trade_ins: {} };
  quote = await post("/api/v1/refund-quotes/", kept.handed);
  for (const paper of quote.paper.filter(returnable)) {
    const ticked = handed[shelfOf(paper)]?.[paper.product];
    if (ticked) kept.handed[shelfOf(paper)][paper.product] = Math.min(ticked, paper.held);
  }
  quote = await post("/api/v1/refund-quotes/", kept.handed);
}

function startAgain() {
  [kept.handed, quote] = [nothing(), null];
  form.reset();
  history.replaceState(null, "", location.pathname);
  drawQuote(quote, kept.handed);
  scanner.focus();
}

/**
 * A receipt joins those in hand if the records, or the cashier, say that it is the same player's.
 * @param {string} receipt
 */
async function scan(receipt) {
  if (kept.handed.receipts.length && !(await isTheSamePlayers(receipt))) startAgain();
  await revalue({ receipts: [...kept.handed.receipts, receipt], stopped_at: null });
  fill(find("#done"));
}

/** @param {string} receipt */
async function isTheSamePlayers(receipt) {
  const inHand = kept.handed.receipts;
  const together = await post("/api/v1/refund-quotes/", { receipts: [...inHand, receipt] }).catch((error) => {
    if (error.code !== "other_session") throw error;
  });
  if (!together) return false;
  if (together.players <= (quote?.players ?? 1)) return true;
  const question = `Nothing links this receipt to receipt ${inHand.join(", ")}, which is already on the desk.`;
  return confirm(question, { title: "Whose receipt is this?", yes: "The same player", no: "The next player", danger: true });
}

/**
 * @param {HTMLElement} control
 * @param {(quantity: number) => number} change
 */
function tick(control, change) {
  const stepper = /** @type {HTMLElement} */ (control.closest(".stepper"));
  const { shelf = "", product = "" } = stepper.dataset;
  const most = Number(find("input", stepper).getAttribute("max"));
  run(() => {
    const ticked = { ...kept.handed[shelf] };
    ticked[product] = Math.min(Math.trunc(change(ticked[product] ?? 0)), most);
    if (!(ticked[product] > 0)) delete ticked[product];
    return revalue({ [shelf]: ticked });
  });
}

function faces() {
  const inputs = /** @type {HTMLInputElement[]} */ (findAll("#faces input"));
  const typed = inputs.filter(({ value }) => /\d/.test(value));
  return Object.fromEntries(
    typed.map(({ dataset, value }) => [dataset.game, value.match(/\d+/g)?.map(Number)]),
  );
}

/**
 * @param {number} number
 * @param {boolean} original
 */
async function print(number, original) {
  try {
    await printSlip(`refunds/${number}/print/`, original);
  } catch (/** @type {any} */ error) {
    fill(find("#problem"), `The refund is made, but its slip did not print. ${error.message}`);
  }
}

/**
 * Send a write that ends this player's business. What was ticked goes with the attempt meanwhile,
 * so that a reload brings it back only if nothing was done.
 * @param {string} url
 * @param {object} body
 * @param {import("../hall/js/attempts.js").About} about
 */
function send(url, body, about) {
  sessionStorage.removeItem(STORE);
  history.replaceState(null, "", location.pathname);
  return post(url, body, { about: { ...about, data: kept.handed } });
}

/** @param {any} refund */
function refunded(refund) {
  drawRefund(refund);
  startAgain();
  save();
  return print(refund.number, true);
}

/**
 * @param {{at: string}} departure
 * @param {string[]} receipts
 */
function departed({ at }, receipts) {
  drawDeparture(at, receipts);
  startAgain();
}

/**
 * @param {string} kind
 * @param {(answer: any, receipts: string[]) => unknown} finish
 */
function resume(kind, finish) {
  onRecovered(kind, ({ done, answer }, { what, data: handed }) =>
    run(async () => {
      if (done) return finish(answer, handed.receipts);
      if (!quote) await revalue(handed).catch(() => {});
      throw new Error(`${what} did not go through. Enter it again.`);
    }),
  );
}

resume("refund", refunded);
resume("departure", departed);

on("submit", "#scan", (_form, event) => {
  event.preventDefault();
  const receipt = scanner.value;
  scanner.value = "";
  run(() => scan(receipt));
});

on("submit", "#refund", (_form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const typed = Object.fromEntries(new FormData(form));
  run(async () => {
    const body = { ...typed, ...kept.handed, total_cents: quote.total_cents, faces: faces() };
    const about = { kind: "refund", what: `The refund of ${dollars(quote.total_cents)}`, done: "It is refund {number}." };
    const refund = await send("/api/v1/refunds/", body, about).catch(async (error) => {
      // A refusal may mean that play has moved on, and the value with it.
      if (error.status === 409) await revalue();
      throw error;
    });
    await refunded(refund);
  }).then(() => (form.ariaBusy = null));
});

on("click", "[data-step]", (button) =>
  tick(button, (quantity) => quantity + Number(button.dataset.step)),
);
on("change", ".stepper input", (/** @type {any} */ input) =>
  tick(input, () => Number(input.value)),
);
on("change", "#stopped", (/** @type {any} */ { value }) =>
  run(() => revalue({ stopped_at: value || null })),
);
on("change", "#safe input", (/** @type {any} */ { checked }) =>
  run(() => revalue({ from_safe: checked })),
);
on("click", "#next", () => run(startAgain));
on("click", "[data-slip]", ({ dataset }) => run(() => print(Number(dataset.slip), false)));
on("click", "#all", () =>
  run(() => {
    /** @type {import("./view.js").Paper[]} */
    const own = quote.paper.filter(
      (/** @type {any} */ paper) => !paper.from_floor && returnable(paper),
    );
    return revalue({ items: Object.fromEntries(own.map(({ product, held }) => [product, held])) });
  }),
);
on("click", "#leave", () =>
  run(async () => {
    const { receipts } = kept.handed;
    const about = { kind: "departure", what: "“They have to leave now”" };
    departed(await send("/api/v1/departures/", { receipts }, about), receipts);
  }),
);

// A barcode starts with R. On a button, the Enter that ends it would press that button instead.
bindKeys({
  r: () => {
    scanner.focus();
    return false;
  },
});

const linked = new URLSearchParams(location.search).get("receipt");
if (linked) {
  startAgain();
  run(() => scan(linked));
} else if (kept.handed.receipts.length) {
  run(() =>
    revalue().catch((error) => {
      if (!quote) startAgain();
      throw error;
    }),
  );
}
