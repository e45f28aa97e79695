/** This page offers the computer's time zone or the province's, and sends a backup to restore. */

import { showDialog } from "../js/dialogs.js";
import { el, on, pageData } from "../js/dom.js";
import "../js/typed-twice.js";

const zones = document.querySelector("select[name='hall.time_zone']");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zones instanceof HTMLSelectElement && [...zones.options].some(({ value }) => value === own)) {
  zones.value = own;
}

/** @type {Record<string, string>} */
const USUAL_ZONES = pageData("usual-zones");

on("change", "select[name='hall.jurisdiction']", (province) => {
  const usual = USUAL_ZONES[/** @type {HTMLSelectElement} */ (province).value];
  if (zones instanceof HTMLSelectElement && usual) zones.value = usual;
});

// The code goes in the address, so that the server can check it before it reads the file.
on("input", "#restore input[name=code]", (element) => {
  const { form, value } = /** @type {HTMLInputElement} */ (element);
  if (form) form.dataset.api = `/api/v1/backups/restore/?code=${encodeURIComponent(value)}`;
});

// The Windows installer opens this page with the code after the #.
const given = /^#(\w{4}-\w{4})$/.exec(location.hash);
if (given) {
  history.replaceState(null, "", location.pathname);
  for (const field of document.querySelectorAll("input[name=code]")) {
    /** @type {HTMLInputElement} */ (field).value = given[1];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const next = document.querySelector("input[name='hall.name'], input[name='manager.name']");
  if (next instanceof HTMLInputElement) next.focus();
}

on("hall:saved", "#restore form", (_, event) => {
  /** @type {Record<string, string[]>} */
  const { faults, missing, erased } = /** @type {CustomEvent} */ (event).detail;
  if (![...faults, ...missing, ...erased].length) return;
  event.preventDefault();
  const report = el("div", { class: "stack" });
  report.append(...missing.map((text, place) => el("p", place ? {} : { class: "notice warn" }, text)));
  report.append(...erased.map((text) => el("p", {}, text)));
  if (faults.length) {
    report.append(
      el("p", { class: "notice warn" }, "Its records already had these faults. Show your auditor."),
      el("ul", {}, faults.slice(0, 20).map((fault) => el("li", {}, fault))),
    );
  }
  report.append(
    el("div", { class: "actions" }, el("a", { class: "button primary", href: "/" }, "Sign in")),
  );
  showDialog("The hall is restored", report);
});
