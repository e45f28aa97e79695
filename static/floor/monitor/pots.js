/** The pots and their counts. */

import { ballLabel } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { countRule } from "./words.js";

/** @import { Pot } from "./types.js" */

/** @type {Map<string, number>} */
const lastShownCents = new Map();

/** @param {Pot} pot */
function termsOf(pot) {
  if (pot.status === "won") return "starts again";
  if (pot.won_by !== "lucky_number") return countRule(pot);
  return pot.indicator ? `Indicator ${ballLabel(pot.indicator)}` : "Indicator to come";
}

/** @param {Pot} pot */
function flagOf({ status, must_go: mustGo }) {
  if (status === "won") return el("b", { class: "flag" }, "WON");
  if (status === "played") return el("b", { class: "flag quiet" }, "Played");
  if (mustGo) return el("b", { class: "flag must-go" }, "MUST GO");
  return status === "estimate" && el("b", { class: "flag quiet" }, "Estimate");
}

/** @param {Pot} pot */
function drawPot(pot) {
  const grew = pot.prize_cents > (lastShownCents.get(pot.code) ?? Infinity);
  const mustGo = pot.must_go && !["won", "played"].includes(pot.status);
  lastShownCents.set(pot.code, pot.prize_cents);
  return el(
    "div",
    { class: ["pot", pot.status, mustGo && "hot", grew && "grew"], "data-pot": pot.code },
    el("h2", {}, pot.name),
    el("p", { class: "prize" }, shortDollars(pot.prize_cents)),
    flagOf(pot),
    el("p", { class: "terms" }, termsOf(pot)),
  );
}

/** @param {Pot[]} pots */
export function drawPots(pots) {
  return pots.map(drawPot);
}
