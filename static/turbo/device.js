/** This module keeps Turbo's part of the device's main screen up to date. */

import { state } from "../devices/state.js";
import { SHOWN, drawTurboLink } from "./link.js";

/** @import { Own } from "../devices/state.js" */
/** @import { WithTurbo } from "./types.js" */

document.addEventListener("play:changed", () => {
  const hall = /** @type {WithTurbo | null} */ (state.hall);
  const own = /** @type {Own & {turbo_game_ids: number[]} | null} */ (state.own);
  drawTurboLink(hall?.turbo, own?.turbo_game_ids ?? []);
});
document.addEventListener("play:pairing", () => sessionStorage.removeItem(SHOWN));
