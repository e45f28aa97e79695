/** One part of a game: its pattern, its prize and its pot. */

import { cyclingPattern } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { action, choice, figure, text, tick } from "./controls.js";
import { changed, move, newPrize, stock, waysOf } from "./draft.js";
import { pickPattern } from "./pattern-picker.js";

/** @typedef {import("./draft.js").Prize} Prize */

const MAX_STEPS = 20;
const KINDS = [
  ["fixed", "Fixed"],
  ["share", "Share of sales"],
  ["attendance", "By attendance"],
  ["merchandise", "Merchandise"],
];
/** @type {Record<string, string>} */
const AMOUNT_LABELS = {
  fixed: "Amount",
  share: "Guaranteed minimum",
  attendance: "To start with",
  merchandise: "Cash in lieu",
};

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
 * @param {import("./draft.js").Game} game
 * @param {import("./draft.js").Part} part
 * @param {() => void} redraw
 * @param {boolean} guaranteed Whether the game has guarantees for special events.
 */
export function partForm(game, part, redraw, guaranteed) {
  const { prize } = part;
  const place = game.parts.indexOf(part);
  const pots = stock.pots.filter((pot) => pot.code === part.pot || !(pot.lucky || pot.retired));
  const pick = () =>
    pickPattern((name) => {
      part.pattern = name;
      redraw();
      changed();
    });
  const moveTo = (/** @type {number} */ to) => () => {
    move(game.parts, part, to);
    redraw();
  };
  const remove = () => {
    game.parts.splice(place, 1);
    redraw();
  };
  const fields = [
    choice(part.pot ? "Prize beside the pot" : "Prize", KINDS, prize.kind, (kind) => {
      part.prize = newPrize(kind, prize.amount_cents);
      redraw();
    }),
    prize.kind === "share" &&
      figure("Share", "percent", prize.share_bp, (rate) => (prize.share_bp = rate)),
    prize.kind === "merchandise" &&
      text("What it is", prize.merchandise, (goods) => (prize.merchandise = goods)),
    figure(AMOUNT_LABELS[prize.kind], "money", prize.amount_cents, (cents) => {
      prize.amount_cents = cents;
    }),
    guaranteed &&
      figure("At a special event", "money", part.special_event_cents ?? 0, (cents) => {
        part.special_event_cents = cents;
      }),
    pots.length > 0 &&
      choice(
        "Pot",
        [["", "None"], ...pots.map(({ code, name }) => [code, name])],
        part.pot ?? "",
        (code) => {
          part.pot = code || null;
          redraw();
        },
      ),
  ];
  return el(
    "div",
    { class: "part", role: "group", "aria-label": `Part ${place + 1}` },
    el(
      "button",
      { class: "pattern-choice", onclick: pick, "aria-label": `Pattern: ${part.pattern}` },
      cyclingPattern(waysOf(part.pattern), ""),
      part.pattern,
      el("span", { class: "change" }, "Change"),
    ),
    el(
      "div",
      { class: "stack tight" },
      el("div", { class: "fields" }, fields),
      prize.kind === "attendance" && steps(prize, redraw),
      (game.lucky_pots.length > 0 || part.must_go) &&
        tick("The MUST GO part", part.must_go, (ticked) => (part.must_go = ticked)),
    ),
    game.parts.length > 1 &&
      el(
        "div",
        { class: "part-tools" },
        action("up", "Move this part up", moveTo(place - 1)),
        action("down", "Move this part down", moveTo(place + 1)),
        action("trash", "Remove this part", remove),
      ),
  );
}
