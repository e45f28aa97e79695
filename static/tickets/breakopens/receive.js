/** While a delivery is being entered, each scanned serial gets a line of its own. */

import { find } from "../../hall/js/dom.js";

const box = /** @type {HTMLInputElement} */ (find("#scanned-serial"));
const list = /** @type {HTMLTextAreaElement} */ (find("#serials"));

box.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const serial = box.value.trim().toUpperCase();
  const serials = list.value.split("\n").filter((line) => line.trim());
  if (serial && !serials.includes(serial)) list.value = [...serials, serial].join("\n");
  box.value = "";
});
