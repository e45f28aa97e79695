/** This module lists what each key does now. The buttons on screen are made from these lists. */

import * as balls from "./balls.js";
import * as bingos from "./bingos.js";
import * as forms from "./forms.js";
import * as games from "./games.js";
import { linkFor, linkKey, listHalls } from "./link.js";
import { askForBraille, offerMore, stopPrecall } from "./more.js";
import { enterSidePrize } from "./side-prizes.js";
import { claimInHand, claimableParts, claims, desk, send } from "./state.js";
import { nextSound, soundName } from "./voice.js";

/** @import { Key, Question } from "./types.js" */

/** @type {(key: string, label: string, run: () => unknown, tone?: string) => Key} */
const key = (name, label, run, tone) => ({ key: name, label, run, tone });
/** @type {(...keys: (Key | false | null | undefined)[]) => Key[]} */
const only = (...keys) => keys.flatMap((each) => each || []);

/** @returns {Key | null | undefined | false} The one that moves play on. */
function nextKey() {
  const { cue, procedure, next_game: next, session, scheduled, play } = desk.situation;
  const other = desk.situation.open_sessions.find(({ id }) => id !== session?.id);
  if (typeof play?.tray_balls === "number" && cue.step !== "paused") {
    return key("f", "Correct the record", forms.fixMiscall);
  }
  switch (cue.step) {
    case "paused":
      return key("n", "Resume play", () => send("pause/", {}, "DELETE"));
    case "open":
    case "done":
      if (other) return key("n", `Go to ${other.name}`, () => games.goToSession(other));
      return scheduled[0] && key("n", `Open ${scheduled[0].name}`, () => games.confirmOpening(scheduled[0]));
    case "equipment":
      return key("n", "Record the check", () => forms.openForm("check", `sessions/${session?.id}/equipment-check/`));
    case "indicator":
      return procedure.software_draw && key("Space", "Draw it", () => balls.enterIndicator(null));
    case "start":
      return next && key("n", startLabel(next), () => games.startGame(next));
    case "call":
    case "showing":
      if (play?.auto_call_seconds) return key("x", "Stop auto-call", balls.stopAutoCall);
      if (play?.showing) return key("Space", "Call it", balls.nextBall);
      return procedure.software_draw && key("Space", "Draw a ball", balls.nextBall);
    case "verify": {
      const [pressed] = bingos.onDevices();
      return pressed && key("n", `Verify ${pressed.face_number}`, () => bingos.verifyOnDevice(pressed));
    }
    case "link":
      return linkKey();
    case "ask":
      return key("a", "I have asked", balls.ask);
    case "seal":
    case "close":
      return key("c", play?.sealed ? "Award the prize" : "Close the part", bingos.confirmClose);
    default:
      return null;
  }
}

/** @param {import("./types.js").Listed} game */
function startLabel({ name, status, precall_balls: precall }) {
  if (["suspended", "reopened"].includes(status)) return `Resume ${name}`;
  return precall ? `Start the ${name} pre-call` : `Start ${name}`;
}

/** Return the keys shown beside the entry box. */
export function mainKeys() {
  const { play, game, side_prizes_due: sideDue } = desk.situation;
  const next = nextKey();
  const open = play?.status === "playing" && !play.sealed && linkFor(play)?.takes_bingos !== false;
  return only(
    next && { ...next, tone: "gold" },
    open && key("b", game?.bingos ? "Another bingo" : "BINGO", bingos.shout, "danger"),
    desk.situation.stoppable_precall !== null && key("b", "BINGO", stopPrecall, "danger"),
    !(play && game?.bingos) && sideDue[0] && key("g", sideDue[0].title, () => enterSidePrize(sideDue[0])),
  );
}

/** @returns {Omit<Question, "keys">} What a number and Enter mean, when no question is open. */
export function entryMeaning() {
  const { cue, procedure, play, game } = desk.situation;
  if (play && game?.bingos) {
    if (procedure.verifies_after_close && cue.step !== "verify") return { label: "" };
    return { label: cue.step === "verify" ? "Face number" : "Another face", take: bingos.enterFace };
  }
  if (procedure.software_draw || cue.step === "paused") return { label: "" };
  if (cue.step === "indicator") {
    const { indicators_due: due, prize_balls: prizeBalls } = desk.situation;
    const undrawn = due.length ? null : prizeBalls.find(({ ball }) => !ball);
    const isHotBall = desk.situation.pots.find(({ code }) => code === due[0])?.hot_ball;
    return { label: undrawn?.name ?? (isHotBall ? "Hot ball" : "Indicator ball"), take: balls.enterIndicator };
  }
  if (!["call", "showing"].includes(cue.step)) return { label: "" };
  return { label: play?.showing ? "Mistyped? True ball" : "Ball number", take: balls.enterBall };
}

/** Return the keys shown under the face on show. */
export function claimKeys() {
  const claim = claimInHand();
  if (!claim) return [];
  const { game, procedure } = desk.situation;
  const read = claim.status !== "unchecked";
  const takesReceipt = Boolean(game?.lucky_pots.length) || procedure.needs_proof_of_purchase;
  const { readable, ticket_signed: signed } = claim;
  return only(
    key("w", read ? "Withdraw" : "Withdraw the shout", () => bingos.withdraw(claim)),
    read && !claim.electronic && key("u", readable ? "Unreadable" : "Readable", () => bingos.amend(claim, { readable: !readable })),
    read && !claim.electronic && key("e", "Serial", () => forms.openForm("serial", `claims/${claim.id}/`, claim.serial)),
    read && bingos.otherPlayers(claim).length > 0 && key("s", "Same player", () => bingos.markSamePlayer(claim)),
    read && takesReceipt && key("r", "Receipt", () => bingos.askForReceipt(claim)),
    bingos.winsByTicket(claim) && key("y", signed ? "Not signed" : "Signed", () => bingos.markSigned(claim, !signed)),
  );
}

/** Return the keys shown along the foot of the screen. */
export function otherKeys() {
  const { cue, play, procedure, pots, paused, message, indicators_fresh: fresh } = desk.situation;
  const calling = ["call", "showing"].includes(cue.step);
  const checking = cue.step === "verify" || (claims().length > 0 && !procedure.verifies_after_close);
  const mistypable = !procedure.software_draw && pots.findLast(({ code }) => fresh.includes(code));
  const prizeBall = !procedure.software_draw && desk.situation.prize_balls.findLast(({ ball }) => ball);
  return only(
    forms.correctable().length > 0 && key("f", "Fix a miscall", forms.fixMiscall),
    prizeBall && key("z", `Fix the ${prizeBall.name}`, () => balls.correctPrizeBall(prizeBall)),
    mistypable && key("i", mistypable.hot_ball ? "Fix the hot ball" : "Fix the indicator", () => balls.correctIndicator(mistypable)),
    procedure.software_draw && calling && !play?.auto_call_seconds && key("x", "Auto-call", forms.startAutoCall),
    checking && key("k", "Call-back", bingos.readBack),
    checking && desk.situation.braille_out && key("j", "Braille", askForBraille),
    pots.some((pot) => pot.indicator && !pot.no_ticket) && key("t", "Late ticket", forms.takeLateTicket),
    desk.situation.link && key("h", "Halls", listHalls),
    key("l", "Games", games.listGames),
    !paused && key("p", "Pause", pause),
    key("m", "Message", () => forms.openForm("message", undefined, message ?? "")),
    desk.situation.session && key("o", "More", offerMore),
    key("v", soundName(), nextSound),
  );
}

/** Open the pause dialog, and stop auto-call at once rather than after the reason is typed. */
async function pause() {
  forms.openForm("pause");
  if (desk.situation.play?.auto_call_seconds) await balls.stopAutoCall();
}

function arrowKeys() {
  const [bingosToSee, parts] = [claims().length > 1, claimableParts().length > 1];
  const partsOpen = parts && !desk.situation.play?.sealed;
  return only(
    bingosToSee && key("ArrowUp", "", () => bingos.chooseClaim(-1)),
    bingosToSee && key("ArrowDown", "", () => bingos.chooseClaim(1)),
    partsOpen && key("ArrowLeft", "", () => bingos.choosePart(-1)),
    partsOpen && key("ArrowRight", "", () => bingos.choosePart(1)),
  );
}

/** @param {string} name */
export function keyNamed(name) {
  const keys = [...(desk.question?.keys ?? []), ...mainKeys(), ...claimKeys(), ...otherKeys(), ...arrowKeys()];
  return keys.find((each) => each.key === name);
}
