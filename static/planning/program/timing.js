/** This module draws the controls that say on which dates a program is played. */

import { el } from "../../hall/js/dom.js";
import { day, tick, tickGroup } from "./controls.js";
import { toggled } from "./draft.js";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/** @type {[number | string, string][]} */
const WEEKS = [[1, "First"], [2, "Second"], [3, "Third"], [4, "Fourth"], [5, "Fifth"], ["last", "Last"]];
const HINT =
  "Leave empty what does not matter. Where two programs fall on one day, a program for that date alone " +
  "comes first, then one for weeks of the month, then one for weekdays, and then the one that started last.";

/** @param {import("./draft.js").Timing} when */
export function timingForm(when) {
  const weekdays = WEEKDAYS.map((name) =>
    tick(name.slice(0, 3), when.weekdays.includes(name.toLowerCase()), (ticked) => {
      when.weekdays = toggled(when.weekdays, name.toLowerCase(), ticked);
    }),
  );
  const weeks = WEEKS.map(([week, name]) =>
    tick(name, when.weeks.includes(week), (ticked) => (when.weeks = toggled(when.weeks, week, ticked))),
  );
  const limited = Boolean(when.starts_on || when.ends_on || when.weekdays.length || when.weeks.length);
  return el(
    "details",
    { open: limited },
    el("summary", {}, "Only on some dates"),
    el(
      "div",
      { class: "stack tight" },
      el(
        "div",
        { class: "fields" },
        day("First day", when.starts_on, (value) => (when.starts_on = value)),
        day("Last day", when.ends_on, (value) => (when.ends_on = value)),
      ),
      tickGroup("Only on these days", weekdays),
      tickGroup("Only the month’s", weeks),
      el("p", { class: "hint" }, HINT),
    ),
  );
}
