/** This module gives the stations their keyboard shortcuts. */

import { dialogIsOpen } from "./dialogs.js";

const WORKS_WHILE_TYPING = /^(F\d+|Escape|(Ctrl|Alt)\+.+)$/;

/** @param {EventTarget | null} target */
export function isTyping(target) {
  const fields = "input:not([type=checkbox]):not([type=radio]), select, textarea";
  return target instanceof Element && target.matches(fields);
}

/**
 * Return a key's name, such as "b", "F2", "Enter", "Space", "Ctrl+z" or "Shift+Enter".
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const key = event.key === " " ? "Space" : (event.key ?? "");
  const character = key.length === 1;
  return [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && !character && "Shift",
    character ? key.toLowerCase() : key,
  ]
    .filter(Boolean)
    .join("+");
}

/**
 * Shortcuts rest while a dialog is open, and a held key fires once. In a field only function
 * keys, Escape and Ctrl or Alt keys work, unless the field has `data-keys`. A handler that
 * returns false lets the key through.
 * @param {Record<string, (event: KeyboardEvent) => unknown>} bindings
 * @returns {() => void} Unbinds them.
 */
export function bindKeys(bindings) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const name = keyName(event);
    const target = /** @type {Element} */ (event.target);
    if (!Object.hasOwn(bindings, name) || event.defaultPrevented || dialogIsOpen()) return;
    if (isTyping(target) && !target.matches("[data-keys]") && !WORKS_WHILE_TYPING.test(name))
      return;
    if (["Enter", "Space"].includes(name) && target.matches("button, a, summary")) return;
    if (event.repeat || bindings[name](event) !== false) event.preventDefault();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}
