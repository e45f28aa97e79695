/** The refund desk. The server values everything; this keeps what was scanned and ticked. */

import { newKey, post } from "../hall/js/api.js";
import { fill, find, findAll, on } from "../hall/js/dom.js";
import { bindKeys } from "../hall/js/keys.js";
import { clockTime } from "../hall/js/time.js";
import { toast } from "../hall/js/toasts.js";
import { printSlip } from "../sales/printing.js";
import { drawQuote, drawRefund, returnable, shelfOf } from "./view.js";

const STORE = "bingohall.refund";
const form = /** @type {HTMLFormElement} */ (find("#refund"));
const scanner = /** @type {HTMLInputElement} */ (find("#receipt"));

const nothing = () => ({
  receipts: [],
  items: {},
  floor_items: {},
  stopped_at: null,
  from_safe: false,
});

/** @type {{handed: any, unanswered: {key: string, body: any} | null}} */
const kept = {
  handed: nothing(),
  unanswered: null,
  ...JSON.parse(sessionStorage.getItem(STORE) ?? "{}"),
};
/** @type {any} */
let quote = null;
let queue = Promise.resolve();

const save = () => sessionStorage.setItem(STORE, JSON.stringify(kept));

/**
 * Steps run in turn, so that quick taps each count. A refund with no answer is settled first.
 * @param {() => unknown} step
 */
function run(step) {
  queue = queue.then(async () => {
    fill(find("#problem"));
    try {
      await (kept.unanswered ? send() : step());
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
  kept.handed = { ...handed, items: {}, floor_items: {} };
  quote = await post("/api/v1/refund-quotes/", kept.handed);
  for (const paper of quote.paper.filter(returnable)) {
    const ticked = handed[shelfOf(paper)][paper.product];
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

/** @param {string} receipt */
async function scan(receipt) {
  await revalue({ receipts: [...kept.handed.receipts, receipt], stopped_at: null });
  fill(find("#done"));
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

/** Until it is answered, a refund is only ever sent again as it was, under the same key. */
async function send() {
  if (!kept.unanswered) return;
  save();
  let refund;
  try {
    refund = await post("/api/v1/refunds/", kept.unanswered.body, { key: kept.unanswered.key });
  } catch (/** @type {any} */ error) {
    if (error.code === "network" || error.status >= 500) {
      const advice =
        "Press “Approve and refund” again to find out if it was made. It cannot be made twice.";
      throw new Error(`The answer was lost. ${advice}`, { cause: error });
    }
    kept.unanswered = null;
    await revalue();
    throw error;
  }
  kept.unanswered = null;
  drawRefund(refund);
  startAgain();
  save();
  await print(refund.number, true);
}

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
  run(() => {
    const body = { ...typed, ...kept.handed, total_cents: quote.total_cents, faces: faces() };
    kept.unanswered = { key: newKey(), body };
    return send();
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
    const { at } = await post("/api/v1/departures/", { receipts: kept.handed.receipts });
    toast(
      `Their refund will be valued at ${clockTime(at)}. They should keep their paper and receipts.`,
    );
    await revalue();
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
if (kept.unanswered) run(send);
else if (linked) {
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
