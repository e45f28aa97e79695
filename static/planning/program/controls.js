/** These labelled controls write straight into what is being edited. */

import { el, icon } from "../../hall/js/dom.js";
import { parseBasisPoints, parseCents, plain } from "../../hall/js/money.js";

let made = 0;
let changed = () => {};

/**
 * Say what to do after each edit. A page does this once.
 * @param {() => void} listener
 */
export function onEdit(listener) {
  changed = listener;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [unit]
 */
function field(label, control, unit) {
  control.id = `control-${++made}`;
  const shown = unit ? el("span", { class: "unit", "data-unit": unit }, control) : control;
  return el("div", { class: "field" }, el("label", { for: control.id }, label), shown);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} set
 */
export function text(label, value, set) {
  const input = el("input", { value, maxlength: 60, autocomplete: "off" });
  input.addEventListener("input", () => {
    set(input.value);
    changed();
  });
  return field(label, input);
}

/**
 * @param {string} label
 * @param {string | null} value
 * @param {(value: string | null) => void} set
 */
export function day(label, value, set) {
  const input = el("input", { type: "date", value: value ?? "" });
  input.addEventListener("change", () => {
    set(input.value || null);
    changed();
  });
  return field(label, input);
}

/** This says how each kind of figure is shown, read and explained. */
const FIGURES = {
  money: { unit: "$", show: plain, read: parseCents, advice: "Type an amount, like 12.50." },
  percent: {
    unit: "%",
    show: (/** @type {number} */ rate) => plain(rate).replace(/\.?0+$/, ""),
    read: parseBasisPoints,
    advice: "Type a percentage, like 50.",
  },
  count: {
    unit: undefined,
    show: String,
    read: (/** @type {string} */ typed) => (/^\d{1,6}$/.test(typed) ? Number(typed) : null),
    advice: "Type a whole number.",
  },
};

/**
 * Return a box for a figure. What cannot be read is marked, and blocks saving. Blank is 0.
 * @param {string} label
 * @param {keyof typeof FIGURES} kind
 * @param {number | null} value
 * @param {(value: number) => void} set
 */
export function figure(label, kind, value, set) {
  const { unit, show, read, advice } = FIGURES[kind];
  const input = el("input", { value: value ? show(value) : "", inputmode: "decimal" });
  return validated(field(label, input, unit), input, advice, (typed) => {
    const number = typed ? read(typed) : 0;
    if (number === null || number < 0) return false;
    set(number);
    return true;
  });
}

/**
 * Return a box for several balls, such as "B-5, 61".
 * @param {string} label
 * @param {number[]} balls
 * @param {(balls: number[]) => void} set
 */
export function ballList(label, balls, set) {
  const input = el("input", { value: balls.join(", "), maxlength: 450, autocomplete: "off" });
  return validated(field(label, input), input, "Type numbers from 1 to 75, like 5, 61.", (typed) => {
    const words = typed.split(/[\s,]+/).filter(Boolean);
    const numbers = words.map((word) => Number(/^(?:[bingo]-?)?(\d\d?)$/i.exec(word)?.[1]));
    if (!numbers.every((number) => number >= 1 && number <= 75)) return false;
    set(numbers);
    return true;
  });
}

/**
 * Have a field mark what cannot be read.
 * @param {HTMLElement} whole
 * @param {HTMLInputElement} input
 * @param {string} advice
 * @param {(typed: string) => boolean} take It stores the value, or returns false.
 */
function validated(whole, input, advice, take) {
  const note = el("span", { class: "field-error", hidden: true }, advice);
  input.addEventListener("input", () => {
    const taken = take(input.value.trim());
    input.ariaInvalid = taken ? null : "true";
    note.hidden = taken;
    changed();
  });
  whole.append(note);
  return whole;
}

/**
 * @param {string} label
 * @param {string[][]} options Each a value and its label.
 * @param {string} value
 * @param {(value: string) => void} set
 */
export function choice(label, options, value, set) {
  const all = options.some(([key]) => key === value) ? options : [[value, "Choose…"], ...options];
  const select = el(
    "select",
    {},
    all.map(([key, words]) => el("option", { value: key, selected: key === value }, words)),
  );
  select.addEventListener("change", () => {
    set(select.value);
    changed();
  });
  return field(label, select);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
export function tick(label, checked, set) {
  const box = el("input", { type: "checkbox", checked });
  box.addEventListener("change", () => {
    set(box.checked);
    changed();
  });
  return el("label", { class: "check" }, box, label);
}

/** @type {(legend: string, ticks: HTMLElement[]) => HTMLElement} */
export const tickGroup = (legend, ticks) => el("fieldset", {}, el("legend", {}, legend), el("div", { class: "checks" }, ticks));

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} act
 * @param {{disabled?: boolean, worded?: boolean}} [how]
 */
export function action(picture, label, act, { disabled = false, worded = false } = {}) {
  const onclick = () => {
    act();
    changed();
  };
  const named = worded ? {} : { "aria-label": label, title: label };
  const style = ["button", "small", worded ? "" : "quiet tool"];
  return el("button", { type: "button", class: style, disabled, onclick, ...named }, icon(picture), worded && label);
}

/**
 * Draw a part of the page again, and leave the keyboard on the control that had it.
 * @param {HTMLElement} root
 * @param {() => void} draw
 */
export function keepingFocus(root, draw) {
  const controls = () => [...root.querySelectorAll("input, select, button")];
  const place = controls().findIndex((each) => each === document.activeElement);
  draw();
  /** @type {HTMLElement | undefined} */ (controls()[place])?.focus({ preventScroll: true });
}
