/** This module builds dialogs on the spot. Those written in a template are opened by forms.js. */

import { el, on } from "./dom.js";

/**
 * Show a modal dialog, which removes itself when it closes.
 * @param {string} title
 * @param {Node} content
 * @param {string} [className]
 */
export function showDialog(title, content, className) {
  const heading = el("h2", {}, title);
  const dialog = el("dialog", { class: className, "aria-label": title }, heading, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before acting. With `danger`, focus starts on the way out, so a stray Enter does no harm.
 * @param {string} message
 * @param {{title?: string, yes?: string, no?: string, danger?: boolean, lines?: string[]}} [words]
 * @returns {Promise<boolean>}
 */
export function confirm(message, words = {}) {
  const { title = "Are you sure?", yes = "Yes", no = "Cancel", danger = false, lines = [] } = words;
  const items = lines.map((line) => el("li", {}, line));
  const tone = danger ? "danger" : "primary";
  const form = el(
    "form",
    { class: "stack", method: "dialog" },
    el("p", {}, message),
    items.length > 0 && el("ul", { class: "question-lines", tabindex: 0 }, items),
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button", value: "no", autofocus: danger }, no),
      el("button", { class: ["button", tone], value: "yes", autofocus: !danger }, yes),
    ),
  );
  const dialog = showDialog(title, form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Show news that stays until its one button is pressed, and resolve then.
 * @param {string} title
 * @param {(Node | false)[]} lines
 * @param {string} label The button's.
 */
export function showUntilRead(title, lines, label) {
  const button = el("button", { class: "button primary large", autofocus: true }, label);
  const form = el("form", { class: "stack", method: "dialog" }, lines, el("div", { class: "actions" }, button));
  return new Promise((resolve) => showDialog(title, form).addEventListener("close", resolve));
}

export function dialogIsOpen() {
  return document.querySelector("dialog[open]") !== null;
}

on("click", "[data-close]", (button, event) => {
  event.preventDefault();
  button.closest("dialog")?.close();
});
