/** This module draws the link to Turbo on the device's main screen. */

import { find } from "../hall/js/dom.js";

/** This key stores the game that the player was already taken to, and may have chosen to leave. */
export const SHOWN = "bingohall.turbo.shown";

/**
 * @param {import("./types.js").Turbo | null | undefined} turbo
 * @param {number[]} held The games in which the player has cards.
 */
export function drawTurboLink(turbo, held) {
  const link = /** @type {HTMLAnchorElement} */ (find("#turbo-link"));
  link.hidden = find("#turbo-shelf").hidden = !turbo || turbo.status === "over";
  link.classList.toggle("gold", Boolean(turbo?.due_at));
  link.textContent = turbo?.due_at ? `Turbo game ${turbo.number} is on` : "Turbo Challenge";
  // Its balls wait for nobody, so whoever has paid is taken there.
  const playing = turbo?.due_at && turbo.status !== "selling" && held.includes(turbo.game_id ?? 0);
  if (playing && sessionStorage.getItem(SHOWN) !== String(turbo.game_id)) {
    sessionStorage.setItem(SHOWN, String(turbo.game_id));
    location.assign(link.href);
  }
}
