/** A form is not sent until a field with `data-same-as` matches the one of that id. */

import { find, on } from "./dom.js";

on("input", "form", (form) => {
  const again = form.querySelector("[data-same-as]");
  if (!(again instanceof HTMLInputElement)) return;
  const first = /** @type {HTMLInputElement} */ (find(`#${again.dataset.sameAs}`));
  again.setCustomValidity(again.value === first.value ? "" : "The two differ. Type both again.");
});
