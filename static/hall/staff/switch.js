/** This page locks the station on arrival, then takes the next person's PIN. */

import { ApiError, post } from "../js/api.js";
import { find, on } from "../js/dom.js";
import { keypad } from "../js/keypad.js";

const pin = /** @type {HTMLInputElement} */ (find("#pin"));
const state = find("#lock-state");

async function lock() {
  try {
    await post("/api/v1/lock/");
  } catch (error) {
    // A 401 means that another tab has locked it already.
    if (!(error instanceof ApiError && error.status === 401)) {
      state.className = "badge bad";
      state.textContent = "Not locked yet: trying again";
      setTimeout(lock, 2000);
      return;
    }
  }
  state.className = "badge good";
  state.textContent = "Locked";
}

find("#keypad").replaceWith(keypad(pin));
on("click", "input[name=username]", (_, event) => {
  // Arrow keys also click a radio, but their user is still choosing.
  if (event instanceof PointerEvent && event.detail) pin.focus();
});
on("keydown", "input[name=username]", (_, event) => {
  if (event instanceof KeyboardEvent && /^\d$/.test(event.key)) pin.focus();
});
// Once the form has been read: a wrong PIN should not need rubbing out.
on("submit", "#switch", () => setTimeout(() => (pin.value = "")));

if ("openStation" in state.dataset) lock();
