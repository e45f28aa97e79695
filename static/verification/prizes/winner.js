/** A winner's details are never in a page: they are fetched, and logged, each time. */

import { post } from "../../hall/js/api.js";
import { showUntilRead } from "../../hall/js/dialogs.js";
import { el, on } from "../../hall/js/dom.js";
import { toastError } from "../../hall/js/toasts.js";

const LABELS = {
  name: "Name",
  address: "Address",
  phone: "Phone",
  id_kind: "ID seen",
  fro_reference: "FRO reference",
};

/** @param {string | undefined} number */
async function showWinner(number) {
  const winner = await post(`/api/v1/prizes/${number}/winner/`, {});
  const facts = Object.entries(LABELS)
    .filter(([field]) => winner[field])
    .flatMap(([field, label]) => [el("dt", {}, label), el("dd", {}, winner[field])]);
  const logged = el("p", { class: "muted small" }, "This viewing is logged under your name.");
  showUntilRead(`The winner of prize ${number}`, [el("dl", { class: "facts" }, facts), logged], "Close");
}

on("click", "[data-winner]", ({ dataset }) => showWinner(dataset.winner).catch(toastError));
