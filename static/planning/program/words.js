/** A game in a line. */

import { shortDollars } from "../../hall/js/money.js";
import { stock } from "./draft.js";

/** @param {number} number From 1 to 20. */
export function ordinal(number) {
  return `${number}${["th", "st", "nd", "rd"][number] ?? "th"}`;
}

/** @param {string} code */
function potName(code) {
  return stock.pots.find((pot) => pot.code === code)?.name ?? code;
}

/** @param {import("./draft.js").Part} part */
export function prizeWords({ prize, pot }) {
  const amount = shortDollars(prize.amount_cents);
  const words = {
    share: `${prize.share_bp / 100}%${prize.amount_cents ? `, at least ${amount}` : ""}`,
    attendance: `from ${amount}`,
    merchandise: prize.merchandise || "Merchandise",
  }[prize.kind];
  return `${words ?? amount}${pot ? " · pot" : ""}`;
}

/** @param {import("./draft.js").Game} game */
export function marksOf(game) {
  return [
    ...game.lucky_pots.map(potName),
    game.parts.some((part) => part.must_go) && "MUST GO",
    game.wild_ball && `${ordinal(game.wild_ball)} ball wild`,
    game.precall_balls && `${game.precall_balls} pre-called`,
    game.mock && "Mock",
    { paper: "Paper only", devices: "Devices only" }[game.played_on],
  ].filter((mark) => typeof mark === "string");
}
