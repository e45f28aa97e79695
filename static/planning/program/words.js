/** These helpers sum up a game in one line. */

import { wildRule } from "../../hall/js/words.js";
import { allPots } from "./additions.js";
import { isLinked } from "./linked-games.js";
import { PRIZE_KINDS } from "./prize-kinds.js";
import { marksOfPlay } from "./ways-of-playing.js";
import { sidePrizeMarks } from "./side-prize-form.js";

/** @param {string} code */
function potName(code) {
  return allPots().find((pot) => pot.code === code)?.name ?? code;
}

/** @param {import("./draft.js").Part} part */
export function prizeWords({ prize, pot }) {
  return `${PRIZE_KINDS[prize.kind].words(prize)}${pot ? " · pot" : ""}`;
}

/** @param {import("./draft.js").Game} game */
export function marksOf(game) {
  return [
    isLinked(game) && "Linked",
    ...game.lucky_pots.map(potName),
    game.parts.some((part) => part.must_go) && "MUST GO",
    game.wild_ball && wildRule(game.wild_ball),
    ...marksOfPlay(game),
    game.precall_balls && `${game.precall_balls} pre-called`,
    ...(game.bonuses ?? []).map((bonus) => (bonus.gold_balls ? "Gold Ball" : "Bonus balls")),
    ...sidePrizeMarks(game),
    game.mock && "Mock",
    { paper: "Paper only", devices: "Devices only" }[game.played_on],
  ].filter((mark) => typeof mark === "string");
}
