/** This makes <dialog> work as a modal in Safari before 15.4. */

import { el } from "../js/dom.js";
import { provide } from "./fill-ins.js";

const CONTROLS = "button:enabled, input:enabled, select:enabled, a[href], [tabindex]";

/** @type {Map<HTMLElement, {backdrop: HTMLElement, opener: any}>} The open ones, the topmost last. */
const shown = new Map();
const topmost = () => [...shown.keys()].pop();

/** @param {HTMLElement} dialog */
function focusInside(dialog) {
  const first = dialog.querySelector("[autofocus]:not(:disabled)") ?? dialog.querySelector(CONTROLS) ?? dialog;
  /** @type {HTMLElement} */ (first).focus();
}

/** @param {object} prototype */
function makeDialogs(prototype) {
  document.documentElement.classList.add("no-dialogs");
  Object.defineProperty(prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });

  provide(prototype, "showModal", function () {
    if (shown.has(this)) return;
    const backdrop = el("div", { class: "backdrop" });
    shown.set(this, { backdrop, opener: document.activeElement });
    // The last in the page lies on top.
    document.body.append(backdrop, this);
    for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true", tabindex: "-1" })) {
      this.setAttribute(name, value);
    }
    focusInside(this);
  });

  provide(prototype, "close", function (answer) {
    const { backdrop, opener } = shown.get(this) ?? {};
    if (!backdrop) return;
    shown.delete(this);
    backdrop.remove();
    this.removeAttribute("open");
    if (answer !== undefined) this.returnValue = answer;
    opener?.focus();
    setTimeout(() => this.dispatchEvent(new Event("close")));
  });

  addEventListener("submit", (event) => {
    const form = /** @type {HTMLElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    form.closest("dialog")?.close(event.submitter?.getAttribute("value") ?? "");
  });
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented) /** @type {HTMLDialogElement | undefined} */ (topmost())?.close();
  });
  addEventListener("focusin", () => {
    const dialog = topmost();
    if (dialog && !dialog.contains(document.activeElement)) focusInside(dialog);
  });
}

const prototype = Object.getPrototypeOf(el("dialog"));
if (!("showModal" in prototype)) makeDialogs(prototype);
