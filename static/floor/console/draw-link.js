/** This module draws a linked game's halls, prizes and alerts. */

import { el, find } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { update } from "./buttons.js";
import { dialog } from "./forms.js";
import { decide } from "./link.js";
import { desk } from "./state.js";

/** @import { LinkAction, LinkedHall } from "./types.js" */

const HALLS_SHOWN = 8;

/** @param {LinkAction} action */
function choice(action) {
  // A row that is drawn the same keeps its button, so the action is looked up when it is pressed.
  const onclick = () => {
    const { halls = [], choices = [] } = desk.situation.link ?? {};
    const current = [...choices, ...halls.map((hall) => hall.action)].find((each) => each?.path === action.path);
    if (current) decide(current);
  };
  return el("button", { type: "button", class: "button small bad", "data-path": action.path, onclick }, action.label);
}

/**
 * @param {LinkedHall} hall
 * @param {boolean} withChoice
 */
function hallRow({ name, own, sales_cents: sales, state, tone, action }, withChoice) {
  return el(
    "li",
    {},
    el("strong", { title: name }, name, own && el("small", {}, " (here)")),
    el("span", { class: "muted figures" }, shortDollars(sales)),
    el("span", { class: ["badge", tone] }, state),
    withChoice && action && choice(action),
  );
}

/** Draw the halls beside the board. Those that are waited for come first, so they are never cut off. */
export function hallList() {
  const { link } = desk.situation;
  if (!link?.in_view || !link.halls.length) return null;
  const shown = link.halls.length > HALLS_SHOWN ? link.halls.slice(0, HALLS_SHOWN - 1) : link.halls;
  const more = link.halls.length - shown.length;
  return [
    el("span", { class: "eyebrow" }, link.name),
    el("ul", { id: "linked-halls", class: "halls plain" }, shown.map((hall) => hallRow(hall, false))),
    more > 0 && el("p", { class: "muted" }, `And ${more} more. H lists them all.`),
  ];
}

/** @param {import("../../links/live/snapshot.js").LinkPrize} prize */
export function linkPrizeLine({ kind, name, prize_cents: cents, terms, status }) {
  const [state, amount] = [status === "won" ? "Won" : terms, `${shortDollars(cents)}${status === "estimate" ? " so far" : ""}`];
  return el("li", { "data-link": kind }, el("strong", {}, name), el("span", { class: "pot-state" }, state), el("b", {}, amount));
}

export function linkAlerts() {
  const alerts = desk.situation.link?.alerts ?? [];
  return alerts.map(({ news, advice, tone }) => el("p", { class: ["notice", tone] }, el("strong", {}, `${news} `), advice));
}

export function drawHalls() {
  const { link } = desk.situation;
  if (!link) return dialog("halls").close();
  update(find("#halls-name"), link.name);
  update(find("#halls-list"), link.halls.map((hall) => hallRow(hall, true)));
  return update(find("#halls-choices"), link.choices.map(choice));
}
