/** This rule finds built-ins and browser APIs that a floor lacks. */

import { readFileSync } from "node:fs";
import { data, lackedBy, takesAFloor } from "./support.js";

const fillIns = ["fill-ins", "dialog"].map((name) =>
  readFileSync(new URL(`../../static/hall/old-browsers/${name}.js`, import.meta.url), "utf8"),
);
const PROVIDED = new Set([
  ...[...fillIns.join().matchAll(/provide\w*\((?:[\w.]+, )?"(\w+)"/g)].map(([, name]) => name),
  "submitter",
  "open",
  "returnValue",
]);

const owners = { ...data.javascript.builtins, ...data.api };
// A linter cannot tell what `x` is in `x.name`, so a name is lacked if all of these that have it lack it.
const USUAL = /^(Array|String|Promise|RegExp|Map|Set|Date|Number|Blob|File|URL\w*|Node\w*|Element|Document|Navigator|MediaDevices|Window|Screen|Crypto|Abort\w+|Response|Headers|FormData|WebSocket|Storage|Location|History|Performance|DOM(Token|Rect)\w*|CSSStyleDeclaration|(Submit|Keyboard|Mouse|Pointer|Message|Custom)?Event(Target)?|HTML(Form|Input|Button|Dialog|Image|Canvas|Media|Video|Select|Template)?Element)$/;
const usual = Object.keys(owners).filter((name) => USUAL.test(name)).map((name) => owners[name]);
const NEWER_SELECTOR = /:(is|where|has)\(|:not\([^()]*,|:(modal|focus-visible|popover-open|user-invalid)\b/;

export default {
  meta: takesAFloor,
  create(context) {
    const [{ floor, ownNames = [] }] = context.options;
    const check = (node, name, features) => {
      const lacking = features.map((feature) => lackedBy(feature, floor));
      const guarded = node.parent.optional && (node.parent.object === node || node.parent.callee === node);
      if (!lacking.length || !lacking.every(Boolean) || guarded || PROVIDED.has(name)) return;
      context.report({ node, messageId: "lacked", data: { name, browser: lacking[0] } });
    };
    const checkMember = (node, owner, name) => {
      if (owner === "window") check(node, name, [owners[name] ?? data.api.Window[name]]);
      else if (/^[A-Z]/.test(owner) && owners[owner]) check(node, name, [owners[owner][`${name}_static`] ?? owners[owner][name]]);
      else if (!ownNames.includes(name)) check(node, name, usual.filter((each) => Object.hasOwn(each, name)).map((each) => each[name]));
    };
    const checkSelector = (node, text) => {
      const [name] = NEWER_SELECTOR.exec(text) ?? [];
      if (name) check(node, name, [data.css.selectors.has]);
    };
    return {
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        for (const { identifier } of [...scope.through, ...scope.variables.flatMap((each) => each.references)]) {
          const { name } = identifier;
          check(identifier, name, [owners[name] ?? data.api.Window[name]]);
        }
      },
      "MemberExpression[computed=false]": (node) => checkMember(node, node.object.name ?? "", node.property.name),
      Literal: (node) => typeof node.value === "string" && checkSelector(node, node.value),
      TemplateElement: (node) => checkSelector(node, node.value.raw),
    };
  },
};
