/**
 * This gives old browsers the newer functions that the hall calls, as far as it uses them.
 * The linter reads the names that are passed to `provide`, and allows those.
 */

/**
 * @param {object} owner
 * @param {string} name
 * @param {(this: any, ...args: any[]) => unknown} value
 */
export function provide(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/**
 * @param {string} name
 * @param {string} attribute
 */
function provideAttribute(name, attribute) {
  if (name in Element.prototype) return;
  Object.defineProperty(Element.prototype, name, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}

provideAttribute("ariaBusy", "aria-busy");
provideAttribute("ariaDisabled", "aria-disabled");
provideAttribute("ariaExpanded", "aria-expanded");
provideAttribute("ariaLabel", "aria-label");
provideAttribute("ariaPressed", "aria-pressed");
provideAttribute("ariaSelected", "aria-selected");

for (const { prototype } of [Array, String]) {
  provide(prototype, "at", function (index) {
    return this[index < 0 ? this.length + index : index];
  });
}

provide(Array.prototype, "toReversed", function () {
  return [...this].reverse();
});

provide(Array.prototype, "findLast", function (test) {
  return this.filter(test).pop();
});

provide(Object, "hasOwn", (owner, name) => Object.prototype.hasOwnProperty.call(owner, name));

provide(Element.prototype, "replaceChildren", function (...children) {
  this.textContent = "";
  this.append(...children);
});

provide(Element.prototype, "checkVisibility", function () {
  return this.getClientRects().length > 0;
});

provide(HTMLFormElement.prototype, "requestSubmit", function (button) {
  if (button) return button.click();
  const standIn = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  standIn.click();
  return standIn.remove();
});

provide(AbortSignal, "timeout", (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
});

provide(window, "reportError", (error) => console.error(error));

// Other tabs hear of each change to the storage.
provide(window, "BroadcastChannel", function (name) {
  this.postMessage = (/** @type {unknown} */ message) => {
    localStorage.setItem(name, JSON.stringify(message));
    localStorage.removeItem(name);
  };
  this.addEventListener = (/** @type {"message"} */ _type, /** @type {Function} */ listener) =>
    addEventListener("storage", ({ key, newValue }) => key === name && newValue && listener({ data: JSON.parse(newValue) }));
});

if (!("SubmitEvent" in window)) {
  /** @type {HTMLButtonElement | null} Enter in a box also clicks its form's button. */
  let pressed = null;
  document.addEventListener("click", ({ target }) => (pressed = /** @type {Element} */ (target).closest("button")), true);
  document.addEventListener(
    "submit",
    (event) => Object.defineProperty(event, "submitter", { value: pressed?.form === event.target ? pressed : null }),
    true,
  );
}
