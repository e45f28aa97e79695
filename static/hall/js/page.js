/** This module does what every page needs. It is loaded by base.html. */

import "../old-browsers/fill-ins.js";
import "./forms.js";
import "./live.js";
import "./scanner.js";
import { find, findAll, on } from "./dom.js";
import { printPage } from "./print.js";
import { recover } from "./recovery.js";
import { showKeptToast } from "./toasts.js";

/** @param {HTMLElement} chosen */
function selectTab(chosen) {
  for (const tab of findAll("[role=tab]", chosen.parentElement ?? chosen)) {
    tab.ariaSelected = String(tab === chosen);
    find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
}

on("click", "[role=tab][aria-controls]", selectTab);

on("click", ".side-toggle", (button) => {
  button.ariaExpanded = String(find(".side").classList.toggle("open"));
});

on("click", "[data-back]", () => (history.length > 1 ? history.back() : location.assign("/")));

on("click", "button[data-print]:not([data-api])", (button) => {
  // A form prints its own slip, once it is saved.
  if (button.matches("form[data-api] :not([type=button])")) return;
  if (button.dataset.print) printPage(button.dataset.print);
  else print();
});

// A table too wide for the screen must be reachable by keyboard to be scrolled.
for (const wrap of findAll(".table-wrap")) {
  if (wrap.scrollWidth > wrap.clientWidth) wrap.tabIndex = 0;
}

const menu = document.querySelector("#menu");
const here = menu?.querySelector("[aria-current]");
if (menu && here instanceof HTMLElement) menu.scrollTop = here.offsetTop - menu.clientHeight * 0.75;

showKeptToast();
recover();
// A tab that was closed in mid-write leaves its attempt to whichever is looked at next.
document.addEventListener("visibilitychange", () => document.hidden || recover());
