/** This looks features up in MDN's compatibility data. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * Return the first browser of the floor that lacks a feature, such as "chrome 80", or undefined.
 * An unknown feature is not lacked.
 */
export function lackedBy(feature, floor) {
  if (!feature?.__compat) return undefined;
  const has = ([browser, version]) =>
    [feature.__compat.support[browser] ?? []].flat().some((span) => {
      const since = parseFloat(String(span.version_added).replace("≤", ""));
      const gone = parseFloat(span.version_removed) <= parseFloat(version);
      return since <= parseFloat(version) && !gone && !span.prefix && !span.alternative_name && !span.flags;
    });
  return Object.entries(floor).find((each) => !has(each))?.join(" ");
}

export const takesAFloor = {
  schema: [{ type: "object" }],
  messages: { lacked: "{{name}} is not in {{browser}}. See “Old browsers” in docs/screens.md." },
};
