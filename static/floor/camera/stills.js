/** This module shows a game's stills in the dialog that fixes a miscall. */

import { get } from "../../hall/js/api.js";
import { el, fill, find, findAll, on } from "../../hall/js/dom.js";

const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#miscall"));
let loads = 0;

/** @param {{ball: number, url: string}} still */
function drawStill({ ball, url }) {
  const picture = el("img", { src: url, loading: "lazy", alt: `The camera when ${ball} was entered` });
  return el("li", { "data-entered": ball }, picture, `Entered as ${ball}`);
}

/** @param {HTMLDialogElement} shown */
async function load(shown) {
  const [strip, turn] = [find("#stills"), ++loads];
  fill(strip);
  if (!shown.open) return;
  const address = find("form", shown).dataset.api?.replace(/corrections\/$/, "stills/") ?? "";
  // A miscall can be fixed without them.
  const stills = await get(address).catch(() => []);
  if (turn !== loads) return;
  fill(strip, stills.map(drawStill));
  strip.scrollLeft = strip.scrollWidth;
}

/** @param {HTMLElement} box */
function pointOut(box) {
  for (const still of findAll("#stills li")) {
    const meant = still.dataset.entered === /** @type {HTMLInputElement} */ (box).value;
    still.classList.toggle("meant", meant);
    if (meant) still.scrollIntoView({ block: "nearest", inline: "center" });
  }
}

if (dialog) {
  const observer = new MutationObserver(() => load(dialog));
  observer.observe(dialog, { subtree: true, attributeFilter: ["open", "data-api"] });
  on("input", "#wrong-ball, #extra-ball, #came-before", pointOut);
}
