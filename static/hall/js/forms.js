/**
 * This module sends any `<form data-api>` or `<button data-api>` to the API. See docs/screens.md.
 */

import { ApiError, request } from "./api.js";
import { confirm } from "./dialogs.js";
import { el, find, findAll, on } from "./dom.js";
import { clearErrors, showErrors } from "./form-errors.js";
import { numberRows, rowsFor, showSections } from "./form-rows.js";
import { fillForm, keepUnshown, readForm } from "./form-values.js";
import { printPage } from "./print.js";
import { onRecovered, tellOutcome } from "./recovery.js";
import { toast, toastError, toastOnNextPage } from "./toasts.js";
import { fillIn } from "./words.js";

/** @param {string} address */
function goTo(address) {
  const url = new URL(address, location.href);
  const samePage = url.pathname + url.search === location.pathname + location.search;
  if (url.origin !== location.origin) location.assign("/");
  else if (!samePage) location.assign(url);
  else {
    if (url.hash) history.replaceState(null, "", url);
    location.reload();
  }
}

/**
 * @param {DOMStringMap} settings
 * @param {any} body
 */
function send(settings, body) {
  const { api = "", method = "POST", what, done } = settings;
  const data = { ...settings, api: undefined, body: undefined, confirm: undefined };
  return request(method.toUpperCase(), api, body, { about: { kind: "form", what, done, data } });
}

/**
 * A form that quotes a `version` replaces someone else's change only if its user says so.
 * @param {DOMStringMap} settings
 * @param {any} body
 * @returns {Promise<any>}
 */
async function sendOverOthers(settings, body) {
  try {
    return await send(settings, body);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "changed_meanwhile" && body.version)) throw error;
    error.message += " Reload the page to see theirs.";
    const words = { title: "Someone else saved first", yes: "Replace theirs with mine", no: "Go back" };
    if (!(await confirm(error.message, { ...words, danger: true }))) throw error;
    return sendOverOthers(settings, { ...body, version: error.details.version });
  }
}

/**
 * @param {HTMLElement} source
 * @param {DOMStringMap} settings
 * @param {any} answer
 * @returns {Promise<boolean>} Whether the page is being left.
 */
async function finish(source, settings, answer) {
  const saved = new CustomEvent("hall:saved", { detail: answer, bubbles: true, cancelable: true });
  if (!source.dispatchEvent(saved)) return false;
  const message = fillIn(settings.done ?? "Saved.", answer);
  const slip = fillIn(settings.print ?? "", answer);
  if (slip) await printPage(slip);
  if (!("stay" in settings)) {
    if (message) toastOnNextPage(message);
    goTo(fillIn(settings.next ?? "", answer));
    return true;
  }
  source.closest("dialog")?.close();
  if (source instanceof HTMLFormElement && "reset" in settings) source.reset();
  if (message) toast(message);
  document.body.dispatchEvent(new CustomEvent("hall:changed", { bubbles: true }));
  return false;
}

/**
 * @param {HTMLElement} source The form, or a button that stands alone.
 * @param {HTMLElement | null} button
 * @param {any} body
 */
async function submit(source, button, body) {
  if (source.ariaBusy) return;
  const label = button?.textContent?.trim().replace(/\s+/g, " ");
  /** @type {DOMStringMap} */
  const settings = { what: label ? `“${label}”` : "The form", ...source.dataset, ...button?.dataset };
  const yes = label || "Yes";
  const danger = button?.matches(".danger, .bad");
  let leaving = false;
  source.ariaBusy = "true";
  try {
    if (settings.confirm && !(await confirm(settings.confirm, { yes, no: "Go back", danger })))
      return;
    leaving = await finish(source, settings, await sendOverOthers(settings, body));
  } catch (error) {
    if (
      error instanceof ApiError &&
      source instanceof HTMLFormElement &&
      source.checkVisibility()
    ) {
      showErrors(source, error.message, error.fields);
    } else toastError(error);
  } finally {
    if (!leaving) source.ariaBusy = null;
  }
}

/**
 * Return an opener's `data-set-NAME` attributes, by name.
 * @param {HTMLElement} opener
 */
function singleValues(opener) {
  const prefix = "data-set-";
  const attributes = [...opener.attributes].filter(({ name }) => name.startsWith(prefix));
  return Object.fromEntries(attributes.map(({ name, value }) => [name.slice(prefix.length), value]));
}

/**
 * Aim and fill the dialog that an opener opens. An editor's opener has the whole record as JSON in
 * `data-values`. `data-set-NAME` gives one word for a heading, or one value to start from.
 * @param {HTMLElement} dialog
 * @param {HTMLElement} opener
 */
function prefill(dialog, opener) {
  const record = rowsFor(dialog, JSON.parse(opener.dataset.values ?? "{}"));
  const values = { ...record, ...singleValues(opener) };
  const form = dialog.querySelector("form");
  if (form) {
    if (Object.keys(values).length || opener.dataset.url) form.reset();
    if (opener.dataset.url) form.dataset.api = opener.dataset.url;
    if (opener.dataset.method) form.dataset.method = opener.dataset.method;
    clearErrors(form);
    fillForm(form, values);
    // A PATCH changes only what it sends, so it has nothing to keep.
    keepUnshown(form, form.dataset.method === "PATCH" ? {} : record);
  }
  for (const [name, value] of Object.entries(values)) {
    for (const text of findAll(`[data-text="${name}"]`, dialog)) text.textContent = value;
  }
  showSections(dialog);
}

onRecovered("form", async (outcome, attempt) => {
  await tellOutcome(outcome, attempt);
  if (!outcome.done) return;
  // The form may have gone now that its work is done, so a stand-in prints its slip and goes on.
  const standIn = el("form", { hidden: true });
  Object.assign(standIn.dataset, attempt.data);
  document.body.append(standIn);
  await finish(standIn, standIn.dataset, outcome.answer);
  standIn.remove();
});

on("submit", "form[data-api]", (element, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (element);
  const { submitter } = /** @type {SubmitEvent} */ (event);
  numberRows(form);
  clearErrors(form);
  const { body, problems } = readForm(form, submitter);
  if (Object.keys(problems).length) showErrors(form, "Check the marked entries.", problems);
  else submit(form, submitter, body);
});

on("click", "button[data-api]", (element) => {
  const button = /** @type {HTMLButtonElement} */ (element);
  if (button.type === "submit" && button.form) return;
  submit(button, button, JSON.parse(button.dataset.body ?? "{}"));
});

on("click", "[data-open]", (opener, event) => {
  event.preventDefault();
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${opener.dataset.open}`));
  prefill(dialog, opener);
  if (!dialog.matches("[aria-label], [aria-labelledby]")) {
    dialog.ariaLabel = dialog.querySelector("h2")?.textContent ?? null;
  }
  dialog.showModal();
});

on("change", "form[data-auto-submit]", (form) =>
  /** @type {HTMLFormElement} */ (form).requestSubmit(),
);

// The Back button can restore a page just as it was left: busy, and showing old figures.
addEventListener("pageshow", (event) => event.persisted && location.reload());
