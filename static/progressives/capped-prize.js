/** The consolation at the cap is chosen as any prize is, so it has the program editor's fields. */

import { el, fill, find, pageData } from "../hall/js/dom.js";
import { choice, figure, keepingFocus, onEdit } from "../planning/program/controls.js";
import { LISTED_KINDS, PRIZE_KINDS } from "../planning/program/prize-kinds.js";

const KINDS = [["", "The part's own prize"], ...LISTED_KINDS];
const root = find("#capped-prize");
const sent = /** @type {HTMLInputElement} */ (find("[name=capped_consolation]"));

/** @type {import("../planning/program/draft.js").Prize | null} */
let prize = pageData("capped-consolation");

/** @param {string} kind */
function choose(kind) {
  const plain = { kind, amount_cents: 0, share_bp: 0, steps: [], merchandise: "" };
  prize = kind ? { ...plain, ...PRIZE_KINDS[kind].start?.(0) } : null;
  redraw();
}

function draw() {
  const now = prize;
  const kind = now && PRIZE_KINDS[now.kind];
  /** @type {HTMLElement[]} */
  const fields = [choice("Consolation at the cap", KINDS, now?.kind ?? "", choose)];
  if (now && kind) {
    const amount = figure(kind.amountLabel, "money", now.amount_cents, (cents) => (now.amount_cents = cents));
    fields.push(...(kind.fields?.(now) ?? []), amount);
  }
  fill(root, el("div", { class: "fields" }, fields), ...((now && kind?.rows?.(now, redraw)) ?? []));
}

function redraw() {
  keepingFocus(root, draw);
}

/** A figure that cannot be read is sent as no JSON at all, so that the form refuses to save. */
function store() {
  sent.value = root.querySelector("[aria-invalid=true]") ? "?" : JSON.stringify(prize);
}

onEdit(store);
draw();
store();
