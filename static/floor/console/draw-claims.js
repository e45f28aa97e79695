/** This module draws the open bingos and the face being checked, or else the other pots. */

import { colourChip, face } from "../../hall/js/bingo.js";
import { el, find } from "../../hall/js/dom.js";
import { rateWords, shortDollars } from "../../hall/js/money.js";
import { winsByTicket } from "./bingos.js";
import { keyButton, keyCap, update } from "./buttons.js";
import { potLine, potsInView } from "./draw-game.js";
import { claimKeys } from "./keys.js";
import { hallList } from "./draw-link.js";
import { claimInHand, claims, desk, gameInView, redraw } from "./state.js";

/** @import { Claim } from "./types.js" */

const TONES = { unchecked: "warn", valid: "good", invalid: "bad", withdrawn: "" };

/** @type {(tone: string, ...text: any[]) => HTMLElement} */
const line = (tone, ...text) => el("p", { class: [tone, tone && "toned"] }, ...text);

/** @param {Claim} claim */
function tab(claim) {
  const onclick = () => {
    desk.claimId = claim.id;
    redraw();
  };
  const chosen = claim.id === claimInHand()?.id;
  const mark = { valid: "✓ ", invalid: "✗ " }[/** @type {"valid"} */ (claim.status)];
  return el(
    "button",
    { type: "button", class: ["badge", TONES[claim.status]], "aria-pressed": chosen, "data-claim": claim.id, onclick },
    mark,
    claim.face_numbers.join(" + ") || "Shout",
  );
}

/** @type {(serial: string, place: number) => any[]} A serial must not break at its hyphen. */
const whole = (serial, place) => [place ? ", " : " ", el("span", { class: "nowrap" }, serial)];

/** @param {Claim} claim */
function serialLine({ serial, electronic, face_number: number }) {
  if (electronic) return line("info", `Face ${number} is on a player's device.`);
  const { serials } = desk.situation;
  const issued = serials.length ? ["Serials issued:", serials.flatMap(whole), "."] : "No serial is on record.";
  if (!serial) return line("", issued);
  if (serials.some((each) => each.toLowerCase() === serial.toLowerCase())) {
    return line("good", `Serial ${serial} was issued.`);
  }
  return line("warn", `Serial ${serial} was never recorded for this game. `, serials.length > 0 && issued);
}

/** @param {Claim} claim */
function rulings({ pots }) {
  return pots.map(({ name, outcome, reason }) => {
    if (outcome === "wins") return line("good", el("b", {}, `Wins the ${name}. `), reason);
    if (outcome === "needs_ticket") return line("warn", el("b", {}, `${name}? `), reason);
    return line("", el("b", {}, `No ${name}. `), reason);
  });
}

/** @param {Claim} claim */
function findings(claim) {
  const first = claims().find(({ id }) => id === claim.player && id !== claim.id);
  const signed = claim.ticket_signed ? ", signed" : ", not signed: held for a manager";
  const unsigned = winsByTicket(claim) && !claim.ticket_signed;
  const valid = claim.status === "valid";
  return [
    el("h3", { class: ["toned", TONES[claim.status]] }, valid ? "Good bingo" : "Not a bingo"),
    valid ? line("", claim.completed_on ? `Complete on call ${claim.completed_on}.` : "Complete on the free numbers.") : line("bad", claim.reason),
    first && line("info", `Same player as face ${first.face_number}.`),
    claim.braille && line("info", "A Braille card."),
    claim.pay_level_bp !== 100_00 && line("info", `Its level pays ${rateWords(claim.pay_level_bp)}.`),
    claim.bonus_words !== "" && line("info", claim.bonus_words),
    claim.second_copy && line("warn", "A second copy of this face."),
    claim.call_back && line("info", `Called back before ${claim.call_back.neutral_player}.`),
    ...rulings(claim),
    claim.receipts.length > 0 &&
      line(unsigned ? "warn" : "", `Receipt ${claim.receipts.join(", ")}${winsByTicket(claim) ? signed : ""}.`),
    valid && !claim.electronic && line("", "Is the card readable and unaltered?"),
    serialLine(claim),
  ];
}

/** @param {Claim} claim */
function card(claim) {
  const { game } = desk.situation;
  if (claim.status === "unchecked" || !claim.squares) {
    const pattern = game?.parts.find(({ id }) => id === claim.part_id)?.pattern;
    const waiting = line("", `On ${pattern}, at call ${claim.claimed_on}. Play has stopped.`);
    return el("div", { class: "shout" }, el("strong", {}, "BINGO"), waiting, serialLine(claim));
  }
  const faces = [{ ...claim, squares: claim.squares }, ...claim.more_faces].map((each) =>
    face(each.squares, {
      called: game ? [...game.calls, ...game.free] : [],
      winning: claim.status === "valid" ? each.way : 0,
      lacking: each.missing,
      colour: game?.colour,
      label: `Face ${each.face_number}`,
    }),
  );
  const shown = faces.length > 1 ? el("div", { class: "several-faces" }, faces) : faces;
  return el("div", { class: "verdict" }, shown, el("div", { class: "findings" }, findings(claim)));
}

/** Name the next game, so that the room can be told which paper to have ready. */
function afterThisGame() {
  const { program } = desk.situation;
  const next =
    program.find(({ status }) => status === "reopened") ??
    program.find(({ status }) => ["waiting", "suspended"].includes(status));
  if (!next) return el("p", { class: "muted" }, "This is the last game.");
  return el("p", { class: "row tight" }, el("span", { class: "muted" }, "After this:"), el("b", {}, next.name), next.colour && colourChip(next.colour));
}

function lastResult() {
  const { result, play } = desk.situation;
  if (!result) return el("div", { class: "no-bingo" }, play ? afterThisGame() : el("p", { class: "muted" }, "No game is in play."));
  const shares = result.shares.map(({ name, winners, each_cents: cents }) =>
    el("p", {}, `${name}: `, el("b", {}, winners > 1 && `${winners} × `, shortDollars(cents))),
  );
  return el("div", { class: "result" }, el("span", { class: "eyebrow" }, `Won on ${result.game}`), shares);
}

function noBingos() {
  const { pots, precall, message, paper_flags: flags, yet_to_report: runners } = desk.situation;
  const shown = gameInView() ? potsInView(gameInView()) : [];
  const others = pots.filter((pot) => !shown.includes(pot));
  const warnings = runners.length ? [`Yet to report their sales: ${runners.join(", ")}.`, ...flags] : flags;
  const notices = warnings.map((text) => el("p", { class: "notice warn" }, text));
  const halls = hallList();
  if (halls) return [notices, halls];
  return [
    notices,
    lastResult(),
    message && line("info", `On the monitors: ${message}`),
    precall && line("info", `${precall.name} is waiting at call ${precall.calls.length}.`),
    others.length > 0 && el("span", { class: "eyebrow" }, "Other pots"),
    el("ul", { class: "pots plain" }, others.map(potLine)),
  ];
}

export function drawClaims() {
  const [claim, all] = [claimInHand(), claims()];
  if (!claim) return update(find("#claims"), noBingos());
  const arrows = all.length > 1 && el("span", { class: "hint" }, keyCap("↑"), " ", keyCap("↓"));
  return update(
    find("#claims"),
    el("div", { class: "claim-tabs" }, el("span", { class: "eyebrow" }, "Bingos"), all.map(tab), arrows),
    card(claim),
    el("div", { class: "claim-keys" }, claimKeys().map((key) => keyButton(key, "small"))),
  );
}
