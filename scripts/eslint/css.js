/** This rule finds CSS that a floor lacks, unless it is inside `@supports`. */

import { data, lackedBy, takesAFloor } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = { ...types, ...types.color, ...types.gradient, ...types.image, ...types["transform-function"] };

// A browser that passes over these loses only polish.
const POLISH = new Set([
  ...["accent-color", "color-scheme", "forced-color-adjust", "print-color-adjust", "overflow-wrap", "text-size-adjust"],
  ...["scrollbar-color", "scrollbar-width", "text-decoration-thickness", "text-underline-offset", "text-wrap"],
  ...["cursor", "font-family", "resize", "size", "text-decoration", "page", "backdrop", "file-selector-button", "focus-visible"],
]);

function unitFeature(unit) {
  if (unit.startsWith("cq")) return types.length.container_query_length_units;
  if (/^[dsl]v(w|h|i|b|min|max)$/.test(unit)) return types.length.viewport_percentage_units_dynamic;
  return types.length[unit];
}

export default {
  meta: takesAFloor,
  create(context) {
    const { sourceCode } = context;
    const [{ floor }] = context.options;
    const above = (node, type) => sourceCode.getAncestors(node).findLast((each) => each.type === type);
    const siblings = (declaration) => [...sourceCode.getParent(declaration).children].map((each) => each.property);

    function check(node, name, feature) {
      const browser = lackedBy(feature, floor);
      if (!browser) return;
      if (sourceCode.getAncestors(node).some((each) => each.type === "Atrule" && each.name === "supports")) return;
      const declaration = node.type === "Declaration" ? node : above(node, "Declaration");
      if (declaration) {
        const { property } = declaration;
        if (POLISH.has(property) || siblings(declaration).includes(`-webkit-${property}`)) return;
        // layout.js measures each element that has this.
        if (property === "container-type" && siblings(declaration).includes("--container")) return;
      }
      context.report({ node, messageId: "lacked", data: { name, browser } });
    }

    function checkPseudo(node) {
      const { name } = node;
      const argument = node.children?.[0];
      if (name === "not" && argument.children.length > 1) check(node, ":not() with a list", selectors.not.selector_list);
      if (argument?.selector) check(node, `:${name}(… of …)`, selectors[name].of_syntax);
      // A browser drops the whole rule, so no other selector may share it.
      const all = [...above(node, "Rule")?.prelude.children ?? []];
      if (POLISH.has(name) && all.every((each) => sourceCode.getText(each).includes(name))) return;
      if (!name.startsWith("-")) check(node, `:${name}`, selectors[name]);
    }

    return {
      Atrule: (node) => POLISH.has(node.name) || check(node, `@${node.name}`, atRules[node.name]),
      FeatureRange: (node) => check(node, "A range in a media query", atRules.media.range_syntax),
      "Rule Rule, Rule Atrule": (node) => check(node, "Nesting", selectors.nesting),
      PseudoClassSelector: checkPseudo,
      PseudoElementSelector: checkPseudo,
      Declaration(node) {
        const { property, value } = node;
        check(node, property, properties[property]);
        // The parser leaves a custom property's value as text, so every value is read as text.
        const text = sourceCode.getText(value).replace(/"[^"]*"|#\w+/g, "");
        for (const [, unit] of text.matchAll(/\d([a-z]+)/g)) check(node, unit, unitFeature(unit));
        for (const [, word, call] of text.matchAll(/(?<![\w-])([a-z][\w-]*)(\()?/g)) {
          check(node, word, call ? functions[word] : properties[property]?.[word]);
        }
      },
    };
  },
};
