/** This module draws the pots and their counts. */

import { ballLabel } from "../../hall/js/bingo.js";
import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";

/** @import { Pot } from "./types.js" */

const LONG_NAME = 16;

/** @type {Map<string, number>} */
const lastShownCents = new Map();

/** @param {Pot} pot */
function termsOf(pot) {
  // The indicator stays posted for the whole session.
  if (pot.status === "won" && !pot.indicator) return "is the new pot";
  if (pot.must_go && pot.count !== null) return "on any call";
  if (pot.won_by !== "lucky_number") return pot.terms;
  if (!pot.tonight) return "Lucky number";
  if (!pot.indicator) return "Draw to come";
  return `${pot.hot_ball ? "Number" : "Indicator"} ${ballLabel(pot.indicator)}`;
}

/**
 * @param {Pot} pot
 * @param {boolean} inSession
 */
function flagOf({ status, estimate, tonight, indicator, must_go: mustGo }, inSession) {
  if (!tonight && inSession) return el("b", { class: "flag quiet" }, "Other sessions");
  if (status === "won") return el("b", { class: "flag" }, indicator ? "NEW POT" : "WON");
  if (status === "played") return el("b", { class: "flag quiet" }, "Played");
  if (mustGo) return el("b", { class: "flag must-go" }, "MUST GO");
  return estimate && el("b", { class: "flag quiet" }, "Estimate");
}

/**
 * @param {Pot} pot
 * @param {boolean} inSession Whether an open session plays for any pot.
 */
export function drawPot(pot, inSession) {
  const grew = pot.prize_cents > (lastShownCents.get(pot.code) ?? Infinity);
  const resting = inSession && !pot.tonight;
  const mustGo = pot.must_go && !resting && !["won", "played"].includes(pot.status);
  lastShownCents.set(pot.code, pot.prize_cents);
  return el(
    "div",
    {
      class: ["pot", pot.status, mustGo && "hot", resting && "resting", grew && "grew"],
      "data-pot": pot.code,
    },
    el("h2", { class: pot.name.length > LONG_NAME && "long" }, pot.name),
    el("p", { class: "prize" }, shortDollars(pot.prize_cents)),
    flagOf(pot, inSession),
    el("p", { class: "terms" }, termsOf(pot)),
  );
}
