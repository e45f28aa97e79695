/** This form says the pot's rules back in plain English as they are typed. */

import { ApiError, post } from "../hall/js/api.js";
import { el, fill, find, findAll } from "../hall/js/dom.js";
import { numberRows } from "../hall/js/form-rows.js";
import { readForm } from "../hall/js/form-values.js";

const PAUSE_MS = 250;
const form = /** @type {HTMLFormElement} */ (find("#pot"));

/** @returns {Promise<{sentences?: string[], example?: string[], fault?: string}>} */
async function summarize() {
  numberRows(form);
  const { body, problems } = readForm(form);
  const [fault] = Object.values(problems);
  if (fault) return { fault };
  try {
    return await post("/api/v1/pot-summaries/", { ...body, name: "Pot", places: null });
  } catch (error) {
    if (error instanceof ApiError) return { fault: error.message };
    throw error;
  }
}

/** `<fieldset data-needs="cap_cents">` shows, and is sent, only while that field is filled in. */
function showWhatApplies() {
  for (const section of findAll("[data-needs]", form)) {
    const needed = /** @type {HTMLInputElement} */ (find(`[name=${section.dataset.needs}]`, form));
    section.hidden = !needed.value.trim();
    section.toggleAttribute("disabled", section.hidden);
  }
}

let asked = 0;
let timer = 0;

async function refresh() {
  const mine = ++asked;
  const { sentences = [], example = [], fault = "" } = await summarize();
  if (mine !== asked) return;
  fill(find("#summary"), ...sentences.map((sentence) => el("li", {}, sentence)));
  fill(find("#example"), ...example.map((sentence) => el("li", {}, sentence)));
  find("#example-title").hidden = !example.length;
  find("#summary-fault").textContent = fault;
}

// A click counts too, since it can add or remove a row.
for (const type of ["input", "change", "click"]) {
  form.addEventListener(type, () => {
    showWhatApplies();
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
}
showWhatApplies();
refresh();
