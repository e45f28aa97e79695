/** The way to Turbo from the device's main screen. */

import { find } from "../hall/js/dom.js";

/** @param {import("./types.js").Turbo | null | undefined} turbo */
export function drawTurboLink(turbo) {
  const link = find("#turbo-link");
  link.hidden = !turbo || turbo.status === "over";
  link.classList.toggle("gold", Boolean(turbo?.due_at));
  link.textContent = turbo?.due_at ? `Turbo Challenge: game ${turbo.number} is on now` : "Turbo Challenge";
}
