/** These helpers build and find elements. Strings always become text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, any>} Attributes */

const SPRITE = new URL("../icons.svg", import.meta.url).pathname;
// A browser asks for the sprite again, and this icon is wanted when the server is down.
const OFFLINE = "m3 3 18 18M2 9.5 5 7.5m5-2c4-.5 8.5.5 12 4M6 13.5l3.5-2m6.5.5 2 1.5M12 19v.1";

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * Build an element. For example:
 * `el("button", {class: ["button", urgent && "danger"], onclick: pay}, "Pay ", amount)`
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...nodes(children));
  return element;
}

/** @param {string} name A symbol of icons.svg, or "offline". */
export function icon(name) {
  const drawing = name === "offline" ? svg("path", { d: OFFLINE }) : svg("use", { href: `${SPRITE}#${name}` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing);
}

/**
 * Replace what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/**
 * Return the first element that matches, or throw if there is none.
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement[]}
 */
export function findAll(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Listen on every element that matches, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => unknown} handler
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const match = event.target instanceof Element && event.target.closest(selector);
    if (match) handler(/** @type {HTMLElement} */ (match), event);
  });
}

/**
 * Return what a template passed with `|json_script:"id"`.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "null");
}
