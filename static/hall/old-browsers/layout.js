/**
 * This does the measuring that an old browser's CSS cannot: container units, the height that a
 * phone's own bars leave, and the gaps in a flex box. In a browser that has all three it does nothing.
 */

import { el, findAll } from "../js/dom.js";

// A container's size may hang on the one round it. Three deep is the most that any page has.
const MOST_PASSES = 4;

function hasFlexGaps() {
  const box = el("div", {}, el("div"), el("div"));
  box.style.cssText = "position: absolute; display: flex; flex-direction: column; row-gap: 1px";
  document.body.append(box);
  const has = box.scrollHeight === 1;
  box.remove();
  return has;
}

/**
 * Return one selector for every rule that sets any of these properties.
 * @param {string[]} properties
 */
function selectorSetting(...properties) {
  /** @type {(parent: any) => CSSStyleRule[]} */
  const rulesIn = (parent) => [...parent.cssRules].flatMap((rule) => (rule.selectorText ? rule : rule.cssRules ? rulesIn(rule) : []));
  return [...document.styleSheets]
    .filter(({ href }) => href?.startsWith(location.origin))
    .flatMap(rulesIn)
    .filter(({ style }) => properties.some((name) => style.getPropertyValue(name)))
    .map(({ selectorText }) => selectorText)
    .join();
}

/** @typedef {[element: Element, property: string, pixels: number]} Length */

/**
 * Set lengths that were all measured first, so that the page is laid out once for the lot.
 * @param {Length[]} lengths
 * @returns {boolean} Whether any changed.
 */
function setLengths(lengths) {
  const styleOf = (/** @type {Element} */ element) => /** @type {HTMLElement} */ (element).style;
  const changed = lengths.filter(([element, name, pixels]) => styleOf(element).getPropertyValue(name) !== `${pixels}px`);
  for (const [element, name, pixels] of changed) styleOf(element).setProperty(name, `${pixels}px`);
  return changed.length > 0;
}

/**
 * The units go on a container's children, as its own rules mean the container round it.
 * @param {HTMLElement} container
 * @returns {Length[]}
 */
function unitsOf(container) {
  if (!container.clientWidth) return [];
  const style = getComputedStyle(container);
  const width = container.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const height = container.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
  const bothWays = style.getPropertyValue("--container").trim() === "size";
  /** @type {Length[]} */
  const lengths = [[container, "--own-width", width]];
  for (const child of container.children) {
    lengths.push([child, "--cqw", width / 100]);
    if (bothWays) lengths.push([child, "--cqh", height / 100]);
  }
  return lengths;
}

/** @param {ChildNode} node */
function isFlexItem(node) {
  if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== "";
  const { display, position } = getComputedStyle(node);
  return display !== "none" && position !== "absolute" && position !== "fixed";
}

/**
 * Return the sides on which each item of a flex box needs a margin in place of the gap.
 * @param {HTMLElement} box
 * @returns {{item: Element, sides: string, pixels: [across: number, down: number]}[]}
 */
function gapsOf(box) {
  const { display, flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return [];
  const [before, after] = flexDirection === "column" ? ["top", "bottom"] : ["left", "right"];
  const items = [...box.childNodes].filter(isFlexItem);
  const edges = items.map((item) => flexWrap === "wrap" && item instanceof Element && item.getBoundingClientRect());
  const [firstEdge] = edges;
  return items.flatMap((item, place) => {
    if (!(item instanceof Element)) return [];
    const edge = edges[place];
    // Bare text can take no margin, so the element after it does.
    const sides = [
      items[place - 1] instanceof Text && before,
      place < items.length - 1 && after,
      edge && firstEdge && edge.top >= firstEdge.bottom && "top",
    ];
    return { item, sides: sides.filter(Boolean).join(" "), pixels: [parseFloat(columnGap) || 0, parseFloat(rowGap) || 0] };
  });
}

/** @param {string} boxes A selector. */
function setGaps(boxes) {
  const gaps = findAll(boxes).flatMap(gapsOf);
  const wanted = new Set(gaps.map(({ item }) => item));
  for (const item of findAll("[data-gaps]")) if (!wanted.has(item)) item.removeAttribute("data-gaps");
  for (const { item, sides, pixels } of gaps) {
    if (item.getAttribute("data-gaps") !== sides) item.setAttribute("data-gaps", sides);
    setLengths([
      [item, "--gap-across", pixels[0]],
      [item, "--gap-down", pixels[1]],
    ]);
  }
}

/** @param {() => void} measure Called before the next paint, whenever the page has changed. */
function onChange(measure) {
  let due = false;
  const soon = () => {
    if (!due) {
      requestAnimationFrame(() => {
        due = false;
        measure();
      });
    }
    due = true;
  };
  /** @type {(record: MutationRecord) => boolean} */
  const isChange = ({ attributeName: name, target, oldValue }) => !name || /** @type {Element} */ (target).getAttribute(name) !== oldValue;
  new MutationObserver((records) => records.some(isChange) && soon()).observe(document.documentElement, {
    subtree: true,
    childList: true,
    attributeFilter: ["class", "hidden", "open", "data-scene"],
    attributeOldValue: true,
  });
  addEventListener("resize", soon);
  addEventListener("load", soon);
  document.fonts.addEventListener("loadingdone", soon);
  soon();
}

// A browser that has both of these has flex gaps too.
if (!CSS.supports("height", "1dvh") || !CSS.supports("width", "1cqw")) {
  const [hasContainers, hasGaps] = [CSS.supports("width", "1cqw"), hasFlexGaps()];
  let [containers, flexBoxes, sheetsRead] = ["", "", 0];
  onChange(() => {
    // Chromium 80 may run this module before the last stylesheet has come.
    if (sheetsRead !== document.styleSheets.length) {
      sheetsRead = document.styleSheets.length;
      if (!hasContainers) containers = selectorSetting("--container");
      if (!hasGaps) flexBoxes = selectorSetting("gap", "row-gap", "column-gap");
    }
    setLengths([[document.documentElement, "--dvh", innerHeight / 100]]);
    if (flexBoxes) setGaps(flexBoxes);
    for (let pass = 0; containers && pass < MOST_PASSES; pass++) {
      if (!setLengths(findAll(containers).flatMap(unitsOf))) break;
    }
  });
}
