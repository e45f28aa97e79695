/** This page shows a new token's secret, which the server will never send again. */

import { find, on } from "../js/dom.js";

const shown = /** @type {HTMLDialogElement} */ (find("#issued"));
const secret = /** @type {HTMLInputElement} */ (find("#secret"));

on("hall:saved", "#issue form", (form, event) => {
  event.preventDefault();
  form.closest("dialog")?.close();
  secret.value = /** @type {CustomEvent} */ (event).detail.secret;
  shown.showModal();
  secret.select();
});
shown.addEventListener("close", () => location.reload());
