/** These are the editor's fields for each kind of prize. The rules are in games/prizes/. */

import { el } from "../../hall/js/dom.js";
import { rateWords, shortDollars } from "../../hall/js/money.js";
import { action, choice, figure, text } from "./controls.js";

/** @import { Prize } from "./draft.js" */

/**
 * @typedef {object} PrizeKind
 * @property {string} label
 * @property {string} amountLabel What `amount_cents` means for this kind.
 * @property {(prize: Prize) => string} words How the list of games shows it while it is typed.
 * @property {boolean} [amountLast] The amount comes after the rows.
 * @property {boolean} [unlisted] It comes with a kind of game, and is not chosen for a part.
 * @property {boolean} [limited] It can have a most.
 * @property {(cents: number) => Partial<Prize>} [start] The values that a new one starts with.
 * @property {(prize: Prize) => HTMLElement[]} [fields] These come before the amount.
 * @property {(prize: Prize, redraw: () => void) => HTMLElement[]} [rows] These come below it.
 */

const MAX_STEPS = 20;
const MAX_TIERS = 30;
const SUPER_BALLS = [
  ["last", "The last called"],
  ["first", "The first called"],
  ["drawn", "One drawn before"],
];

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

/**
 * @param {Prize} prize
 * @param {() => void} redraw
 */
function tiers(prize, redraw) {
  const all = (prize.tiers ??= []);
  const rows = all.map((tier, place) =>
    el(
      "div",
      { class: "prize-step" },
      figure("Within this many calls", "count", tier.within_calls, (n) => (tier.within_calls = n)),
      figure("It pays", "money", tier.amount_cents, (cents) => (tier.amount_cents = cents)),
      action("trash", "Remove this tier", () => {
        all.splice(place, 1);
        redraw();
      }),
    ),
  );
  const add = () => {
    const calls = Math.min((all.at(-1)?.within_calls ?? 45) + 5, 74);
    all.push({ within_calls: calls, amount_cents: prize.amount_cents });
    redraw();
  };
  return [...rows, action("plus", "Add a tier", add, { worded: true, disabled: all.length >= MAX_TIERS })];
}

/** @param {Prize} prize */
function limits({ amount_cents: least, most_cents: most }) {
  return `${least ? `, at least ${shortDollars(least)}` : ""}${most ? `, at most ${shortDollars(most)}` : ""}`;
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
    limited: true,
    words: (prize) => `${rateWords(prize.share_bp)}${limits(prize)}`,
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
  tiers: {
    label: "In tiers, by call",
    amountLabel: "After the last tier",
    amountLast: true,
    words: (prize) => [...(prize.tiers ?? []), prize].map((each) => shortDollars(each.amount_cents)).join(" / "),
    start: (cents) => ({ tiers: [{ within_calls: 50, amount_cents: cents * 2 }] }),
    rows: tiers,
  },
  super_ball: {
    label: "Super Ball",
    amountLabel: "At least",
    limited: true,
    words: (prize) => `${shortDollars(prize.times_cents ?? 0)} × a ball${limits(prize)}`,
    start: () => ({ times_cents: 100, ball: "last", amount_cents: 0 }),
    fields: (prize) => [
      figure("Amount to multiply", "money", prize.times_cents ?? 0, (cents) => (prize.times_cents = cents)),
      choice("By which ball", SUPER_BALLS, prize.ball ?? "last", (ball) => (prize.ball = ball)),
    ],
  },
  linked: {
    label: "Linked",
    amountLabel: "",
    unlisted: true,
    words: (prize) => `${rateWords(prize.share_bp)} in this hall`,
  },
};

/** These are the kinds that a manager can choose from, each as its key and its label. */
export const LISTED_KINDS = Object.entries(PRIZE_KINDS).flatMap(([key, { label, unlisted }]) => (unlisted ? [] : [[key, label]]));
