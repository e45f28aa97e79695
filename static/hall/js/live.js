/** This keeps a page in step with the hall, by its connection light and its htmx fragments. */

import { goToSignIn } from "./api.js";
import { dialogIsOpen } from "./dialogs.js";
import { findAll } from "./dom.js";
import { follow, onStatus } from "./feed.js";
import { isTyping } from "./keys.js";
import { toast } from "./toasts.js";

const WORDS = { connecting: "Connecting", live: "Live", stale: "Offline: reconnecting" };
const LEAST_GAP_MS = 500;

let waiting = false;
let announcedAt = -Infinity;
let refreshOwed = false;
let pressing = false;
let changes = 0;
/** @type {WeakMap<XMLHttpRequest, number>} */
const changesWhenAsked = new WeakMap();

/** Dispatch `hall:changed`: at once after a quiet spell, and at most twice a second. */
function announce() {
  if (waiting) return;
  waiting = true;
  const dispatch = () => {
    [waiting, refreshOwed, announcedAt] = [false, false, performance.now()];
    document.body.dispatchEvent(new CustomEvent("hall:changed", { bubbles: true, detail: "feed" }));
  };
  setTimeout(dispatch, Math.max(0, announcedAt + LEAST_GAP_MS - performance.now()));
}

/** @param {Element} fragment */
function inUse(fragment) {
  const focused = document.activeElement;
  const fields = /** @type {HTMLInputElement[]} */ (findAll("input, textarea", fragment));
  const edited = fields.some((field) =>
    ["checkbox", "radio"].includes(field.type)
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue,
  );
  const sending = fragment.querySelector("[aria-busy]") !== null;
  const typing = fragment.contains(focused) && isTyping(focused);
  return dialogIsOpen() || pressing || sending || edited || typing;
}

/** @param {any} event An htmx:beforeSwap event. */
function guardSwap({ detail }) {
  if (detail.xhr.status === 401 || detail.xhr.responseURL.includes("/sign-in/")) {
    detail.shouldSwap = false;
    goToSignIn();
  } else if (detail.requestConfig.triggeringEvent?.type !== "hall:changed") {
    if (detail.isError) toast("That could not be loaded. Reload the page and try again.", "bad");
  } else if (inUse(detail.target)) {
    detail.shouldSwap = false;
    refreshOwed = true;
  }
}

function followHall() {
  follow(() => {
    changes++;
    announce();
  });
  onStatus((status) => {
    document.body.dataset.feed = status;
    for (const light of findAll("[data-connection]")) {
      light.hidden = false;
      light.dataset.state = status;
      light.textContent = WORDS[status];
    }
  });
}

document.addEventListener("htmx:beforeSwap", guardSwap);
// A refresh that waits behind another is dropped with the fragment that the first one replaces.
document.addEventListener("hall:changed", (/** @type {any} */ { detail }) => detail || changes++, true);
document.addEventListener("htmx:beforeRequest", (/** @type {any} */ { detail }) =>
  changesWhenAsked.set(detail.xhr, changes),
);
document.addEventListener("htmx:afterSettle", (/** @type {any} */ { detail }) => {
  if (changesWhenAsked.get(detail.xhr) !== changes) announce();
});
// Replacing a button between press and release would swallow the click.
document.addEventListener("pointerdown", () => (pressing = true), true);
for (const type of ["pointerup", "pointercancel", "focusout", "close", "reset"]) {
  const catchUp = () => {
    if (type.startsWith("pointer")) pressing = false;
    if (refreshOwed) announce();
  };
  document.addEventListener(type, catchUp, true);
}

if (document.querySelector("[data-live], [hx-trigger*='hall:changed']")) followHall();
