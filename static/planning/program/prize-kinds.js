/** These are the editor's fields for each kind of prize. The rules are in games/prizes.py. */

import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { action, figure, text } from "./controls.js";

/** @import { Prize } from "./draft.js" */

/**
 * @typedef {object} PrizeKind
 * @property {string} label
 * @property {string} amountLabel What `amount_cents` means for this kind.
 * @property {(prize: Prize) => string} words How the list of games shows it while it is typed.
 * @property {(cents: number) => Partial<Prize>} [start] The values that a new one starts with.
 * @property {(prize: Prize) => HTMLElement[]} [fields] These come before the amount.
 * @property {(prize: Prize, redraw: () => void) => HTMLElement[]} [rows] These come below it.
 */

const MAX_STEPS = 20;

/**
 * @param {Prize} prize
 * @param {() => void} redraw
 */
function steps(prize, redraw) {
  const rows = prize.steps.map((step, place) =>
    el(
      "div",
      { class: "prize-step" },
      figure("From this many players", "count", step.from_players, (n) => (step.from_players = n)),
      figure("It pays", "money", step.amount_cents, (cents) => (step.amount_cents = cents)),
      action("trash", "Remove this step", () => {
        prize.steps.splice(place, 1);
        redraw();
      }),
    ),
  );
  const add = () => {
    const last = prize.steps.at(-1);
    const cents = last?.amount_cents ?? prize.amount_cents;
    prize.steps.push({ from_players: (last?.from_players ?? 50) + 50, amount_cents: cents });
    redraw();
  };
  const disabled = prize.steps.length >= MAX_STEPS;
  return [...rows, action("plus", "Add a step", add, { worded: true, disabled })];
}

/** @type {Record<string, PrizeKind>} */
export const PRIZE_KINDS = {
  fixed: {
    label: "Fixed",
    amountLabel: "Amount",
    words: (prize) => shortDollars(prize.amount_cents),
  },
  share: {
    label: "Share of sales",
    amountLabel: "Guaranteed minimum",
    words: ({ share_bp: rate, amount_cents: cents }) =>
      `${rate / 100}%${cents ? `, at least ${shortDollars(cents)}` : ""}`,
    start: () => ({ share_bp: 5000 }),
    fields: (prize) => [
      figure("Share", "percent", prize.share_bp, (rate) => (prize.share_bp = rate)),
    ],
  },
  attendance: {
    label: "By attendance",
    amountLabel: "To start with",
    words: (prize) => `from ${shortDollars(prize.amount_cents)}`,
    start: (cents) => ({ steps: [{ from_players: 100, amount_cents: cents * 2 }] }),
    rows: steps,
  },
  merchandise: {
    label: "Merchandise",
    amountLabel: "Cash in lieu",
    words: (prize) => prize.merchandise || "Merchandise",
    fields: (prize) => [
      text("What it is", prize.merchandise, (goods) => (prize.merchandise = goods)),
    ],
  },
};
