/**
 * This module adds and removes a form's rows, and shows sections that depend on a choice.
 */

import { find, findAll, on } from "./dom.js";
import { controlsOf } from "./form-values.js";

/**
 * Number each row's controls in the order shown: "parts.#.name" becomes "parts.0.name".
 * @param {HTMLElement} root
 */
export function numberRows(root) {
  for (const list of findAll("[data-rows]", root)) {
    const prefix = `${list.dataset.rows}.`;
    for (const [index, row] of findAll(":scope > [data-row]", list).entries()) {
      for (const control of findAll(`[name^="${prefix}"]`, row)) {
        const rest = (control.getAttribute("name") ?? "").slice(prefix.length);
        control.setAttribute("name", prefix + rest.replace(/^[^.]*/, String(index)));
      }
    }
  }
}

/**
 * `<fieldset data-when="kind=fixed,pot">` shows, and is sent, only for those values of `kind`.
 * @param {ParentNode} root
 */
export function showSections(root) {
  for (const section of findAll("form [data-when]", root)) {
    const [name, wanted = "on"] = (section.dataset.when ?? "").split("=");
    const form = /** @type {HTMLFormElement} */ (section.closest("form"));
    const row = section.closest("[data-row]");
    const shown = controlsOf(form)
      .filter(
        (each) => each.name === name || (row?.contains(each) && each.name.endsWith(`.${name}`)),
      )
      .filter((each) => each.checked || !["checkbox", "radio"].includes(each.type))
      .some((each) => wanted.split(",").includes(each.value));
    section.hidden = !shown;
    section.toggleAttribute("disabled", !shown);
  }
}

let rowsMade = 0;

/** @param {HTMLElement} list */
function addRow(list) {
  const template = /** @type {HTMLTemplateElement} */ (find(":scope > template", list));
  const row = /** @type {HTMLElement} */ (find("[data-row]", template.content).cloneNode(true));
  rowsMade += 1;
  for (const attribute of ["id", "for", "aria-describedby"]) {
    for (const element of findAll(`[${attribute}]`, row)) {
      element.setAttribute(attribute, `${element.getAttribute(attribute)}-${rowsMade}`);
    }
  }
  list.append(row);
  return row;
}

/**
 * Give a form a row for each entry of a record's lists. Return the record with each entry's values
 * under the names of its row's controls, and those of an object inside it as `terms.faces`.
 * @param {HTMLElement} form
 * @param {Record<string, any>} record
 */
export function rowsFor(form, record) {
  const flat = { ...record };
  for (const list of findAll("[data-rows]", form)) {
    const name = list.dataset.rows ?? "";
    if (!Array.isArray(record[name])) continue;
    for (const row of findAll(":scope > [data-row]", list)) row.remove();
    for (const [index, entry] of record[name].entries()) {
      addRow(list);
      for (const [key, value] of Object.entries(entry)) flat[`${name}.${index}.${key}`] = value;
    }
    delete flat[name];
  }
  numberRows(form);
  for (const { name } of /** @type {HTMLInputElement[]} */ (findAll("[name*='.']", form))) {
    const [outer = "", inner = ""] = name.split(".");
    if (flat[outer]?.[inner] !== undefined) flat[name] = flat[outer][inner];
  }
  return flat;
}

on("click", "[data-add-row]", (button) => {
  const form = button.closest("form") ?? document.body;
  const row = addRow(find(`[data-rows="${button.dataset.addRow}"]`, form));
  numberRows(form);
  showSections(form);
  findAll("input:not([type=hidden]), select", row)[0]?.focus();
});

on("click", "[data-remove-row]", (button) => button.closest("[data-row]")?.remove());

on("change", "form", showSections);
document.addEventListener("htmx:afterSwap", () => showSections(document));
showSections(document);
