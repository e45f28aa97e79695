/** Ticking a day gives it the time that the session has on its other days. */

import { find, findAll, on } from "../hall/js/dom.js";

const USUAL_START = "19:00";

on("change", ".week [type=checkbox]", (box) => {
  const day = /** @type {HTMLElement} */ (box.closest(".field"));
  const time = /** @type {HTMLInputElement} */ (find("[type=time]", day));
  const others = /** @type {HTMLInputElement[]} */ (
    findAll(`[data-session="${time.dataset.session}"]`)
  );
  time.disabled = !box.matches(":checked");
  time.value ||= others.find((other) => other.value)?.value ?? USUAL_START;
});

on("click", "[data-untick]", (button) => {
  for (const time of findAll(`[data-session="${button.dataset.untick}"]:enabled`)) {
    find("[type=checkbox]", /** @type {HTMLElement} */ (time.closest(".field"))).click();
  }
});
