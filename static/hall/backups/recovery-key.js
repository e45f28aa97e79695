/**
 * This puts the recovery key on its sheet and prints it. The page as served never holds the key.
 */

import { find, on } from "../js/dom.js";

on("hall:saved", "#show", (_, event) => {
  event.preventDefault();
  const { key, number } = /** @type {CustomEvent} */ (event).detail;
  find("#key").textContent = key;
  find("#number").textContent = number;
  find("#sheet").hidden = false;
  find("#confirm").hidden = false;
  find("#confirm input").focus();
  print();
});
