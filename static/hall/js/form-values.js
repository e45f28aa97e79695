/** This module turns a form's controls into the JSON that the API takes, and back. */

import { amountAdvice, parseBasisPoints, parseCents, plain } from "./money.js";

/** @typedef {HTMLInputElement} Control Selects, text areas and buttons are read the same way. */

/** What was typed cannot be read as the value that the control stands for. */
class Unreadable extends Error {}

/**
 * This holds the values that each form was filled with and has no control for.
 * @type {WeakMap<HTMLFormElement, Record<string, unknown>>}
 */
const unshown = new WeakMap();

/**
 * @param {number | null} value
 * @param {string} advice
 */
function readable(value, advice) {
  if (value === null || !Number.isFinite(value)) throw new Unreadable(advice);
  return value;
}

/** @param {string} text */
function wholeNumber(text) {
  return readable(/^-?\d{1,15}$/.test(text) ? Number(text) : null, "Use whole numbers, like 12.");
}

/**
 * @param {Control} control
 * @param {string} typed
 */
function convert(control, typed) {
  const { dataset } = control;
  const text = control.type === "password" ? typed : typed.trim();
  if (text === "") {
    if (dataset.type === "ints" || dataset.type === "lines") return [];
    const empty = dataset.empty ?? control.form?.dataset.empty;
    if (empty === "omit") return undefined;
    return empty === "text" ? "" : null;
  }
  if ("cents" in dataset) return readable(parseCents(text), amountAdvice(text));
  if ("percent" in dataset) return readable(parseBasisPoints(text), "Type a percentage, like 50.");
  if (dataset.type === "int") return wholeNumber(text);
  if (dataset.type === "ints")
    return text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(wholeNumber);
  if (dataset.type === "lines") return text.split(/\s*\n\s*/);
  if (dataset.type === "bool") return text.toLowerCase() === "true";
  if (dataset.type === "json") return JSON.parse(text);
  return control.type === "number" ? readable(Number(text), "Type a number.") : text;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Control[]}
 */
export function controlsOf(form) {
  const all = /** @type {Control[]} */ ([...form.elements]);
  return all.filter((control) => control.name && control.matches("input, select, textarea"));
}

/**
 * @param {Control} control
 * @param {Control[]} controls
 */
function valueOf(control, controls) {
  if (control.type === "file") return control.files?.[0];
  if (control.type !== "checkbox" && control.type !== "radio") {
    if (control.validity?.badInput) throw new Unreadable(control.validationMessage);
    return convert(control, control.value);
  }
  const group = controls.filter((other) => other.name === control.name);
  const ticked = group.filter((box) => box.checked).map((box) => convert(box, box.value));
  if (control.type === "radio") return ticked[0] ?? null;
  return group.length > 1 || "list" in control.dataset ? ticked : control.checked;
}

/**
 * Set a value by its dotted name: "parts.0.name" sets body.parts[0].name.
 * @param {Record<string, any>} body
 * @param {string} name
 * @param {unknown} value
 */
function place(body, name, value) {
  const steps = name.split(".");
  let holder = body;
  for (const [index, step] of steps.slice(0, -1).entries()) {
    if (!Object.hasOwn(holder, step)) holder[step] = steps[index + 1] === "0" ? [] : {};
    holder = holder[step];
  }
  holder[steps[steps.length - 1]] = value;
}

/**
 * @param {Map<string, any>} values
 */
function multipart(values) {
  const data = new FormData();
  for (const [name, value] of values) {
    for (const item of [value].flat()) if (item !== null) data.append(name, item);
  }
  return data;
}

/**
 * Return the request body, and what could not be read, by control name.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter] A named button adds its own value.
 * @returns {{body: any, problems: Record<string, string>}}
 */
export function readForm(form, submitter) {
  const controls = controlsOf(form).filter((control) => !control.matches(":disabled"));
  if (submitter?.getAttribute("name")) controls.push(/** @type {Control} */ (submitter));
  const values = new Map();
  /** @type {Record<string, string>} */
  const problems = {};
  for (const control of controls) {
    try {
      const value = valueOf(control, controls);
      if (value !== undefined) values.set(control.name, value);
    } catch (error) {
      problems[control.name] = error instanceof Unreadable ? error.message : "Check this entry.";
    }
  }
  if (controls.some(({ type }) => type === "file")) return { body: multipart(values), problems };
  const body = { ...unshown.get(form), ...JSON.parse(form.dataset.body ?? "{}") };
  for (const [name, value] of values) place(body, name, value);
  return { body, problems };
}

/**
 * Show a value as the API gives it, such as cents for an amount or a list for checkboxes.
 * @param {Control} control
 * @param {unknown} value
 */
function setControl(control, value) {
  const separator = control.dataset.type === "lines" ? "\n" : ",";
  const text = Array.isArray(value) ? value.join(separator) : String(value ?? "");
  if (control.type === "radio") control.checked = control.value === text;
  else if (control.type === "checkbox") {
    control.checked = /^true$/i.test(text) || text.split(",").includes(control.value);
  } else if (text !== "" && ("cents" in control.dataset || "percent" in control.dataset)) {
    control.value = plain(Number(text));
  } else control.value = control.type === "time" ? text.slice(0, "19:00".length) : text;
}

/**
 * Put each value in the controls of its name.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 */
export function fillForm(form, values) {
  for (const control of controlsOf(form)) {
    if (Object.hasOwn(values, control.name)) setControl(control, values[control.name]);
  }
}

/**
 * Have a form send back, unchanged, the values that it has no control for. A save replaces the
 * whole record, so a field that was left out would go back to its default.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} values
 */
export function keepUnshown(form, values) {
  const shown = new Set(controlsOf(form).map(({ name }) => name));
  unshown.set(form, Object.fromEntries(Object.entries(values).filter(([name]) => !shown.has(name))));
}
