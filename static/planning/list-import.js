/** This module previews a list as soon as its file is chosen. The form itself imports it. */

import { ApiError, post } from "../hall/js/api.js";
import { el, fill, find, on } from "../hall/js/dom.js";
import { clearErrors } from "../hall/js/form-errors.js";
import { readForm } from "../hall/js/form-values.js";

/** @typedef {{line: number, cells: string[], outcome: string, remark: string}} Row */

const form = /** @type {HTMLFormElement} */ (find("#list"));
const file = /** @type {HTMLInputElement} */ (find("#file"));
const button = /** @type {HTMLButtonElement} */ (find("#import"));
const dates = find("#dates");
/** @type {Record<string, string>} */
const TONES = { new: "good", changed: "info", skipped: "warn" };
let latest = 0;

/**
 * @param {Row} row
 * @param {(place: number) => Record<string, any>} aligned
 */
function tableRow({ line, cells, outcome, remark }, aligned) {
  const badge = el("span", { class: ["badge", TONES[outcome]] }, outcome);
  const shown = [String(line), ...cells].map((cell, place) => el("td", aligned(place), cell));
  return el("tr", {}, shown, el("td", {}, badge, " ", remark));
}

/** @param {{summary: string, headings: string[], figures: string[], rows: Row[], passed_over: string[], cautions: string[]}} preview */
function show({ summary, headings, figures, rows, passed_over: unread, cautions }) {
  const warnings = cautions.map((caution) => el("p", {}, caution));
  fill(
    find("#said"),
    el("p", {}, el("strong", {}, summary), " Nothing is saved yet."),
    unread.length ? el("p", { class: "muted" }, `Columns passed over: ${unread.join(", ")}.`) : "",
    warnings.length ? el("div", { class: "notice warn" }, warnings) : "",
  );
  const all = ["Line", ...headings, "Result"];
  const aligned = (/** @type {number} */ place) => ({ class: [figures.includes(all[place]) && "num"] });
  const head = all.map((heading, place) => el("th", aligned(place), heading));
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map((row) => tableRow(row, aligned)))];
  const table = el("table", { class: "table compact" }, parts);
  fill(find("#rows"), el("div", { class: "table-wrap" }, table));
  button.disabled = false;
}

/** @param {ApiError} error */
function askDateOrder({ message, details }) {
  const choices = Object.entries(details.choices).map(([value, words]) =>
    el("label", { class: "check" }, el("input", { type: "radio", name: "date_order", value }), words),
  );
  fill(dates, el("legend", {}, message), choices);
  dates.hidden = false;
}

async function preview() {
  const turn = ++latest;
  button.disabled = true;
  clearErrors(form);
  fill(find("#rows"));
  fill(find("#said"), file.files?.length ? "Reading the file…" : "");
  if (!file.files?.length) return;
  try {
    const answer = await post(form.dataset.preview ?? "", readForm(form).body);
    if (turn === latest) show(answer);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (turn !== latest) return;
    const asks = error.code === "date_order_needed";
    if (asks) askDateOrder(error);
    const refusal = el("div", { class: "notice bad" }, `${error.message} Nothing was imported.`);
    fill(find("#said"), asks ? "" : refusal);
  }
}

// A file that has been mended and is chosen again under the same name must be read again.
on("click", "#file", () => {
  file.value = "";
  preview();
});

on("change", "#list", (_form, event) => {
  if (event.target === file) {
    fill(dates);
    dates.hidden = true;
  }
  preview();
});
