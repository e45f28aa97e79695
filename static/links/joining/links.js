/** This page shows a new invitation, and an invitation's terms before the hall joins. */

import { el, fill, find, on } from "../../hall/js/dom.js";

const invited = /** @type {HTMLDialogElement} */ (find("#invited"));
const offer = /** @type {HTMLDialogElement} */ (find("#offer"));

/**
 * @param {string} selector
 * @param {Element} [root]
 */
const box = (selector, root) => /** @type {HTMLInputElement} */ (find(selector, root));

on("hall:saved", "[data-invites]", (sender, event) => {
  event.preventDefault();
  const { name, code } = /** @type {CustomEvent} */ (event).detail;
  sender.closest("dialog")?.close();
  fill(find("#invited-name"), name);
  box("#invitation").value = code;
  invited.showModal();
  box("#invitation").select();
});
invited.addEventListener("close", () => location.reload());

on("hall:saved", "#paste form", (form, event) => {
  event.preventDefault();
  const link = /** @type {CustomEvent} */ (event).detail;
  for (const name of ["[name=code]", "[name=address]"]) {
    box(name, offer).value = box(name, form).value;
  }
  fill(find("#offer-name"), link.name);
  fill(
    find("#offer-halls"),
    `${link.host} hosts it, and invites this hall as ${link.invited}. `,
    `Its halls so far: ${link.halls.join(", ")}.`,
  );
  fill(find("#offer-terms"), ...link.words.map((/** @type {string} */ it) => el("li", {}, it)));
  form.closest("dialog")?.close();
  offer.showModal();
});
