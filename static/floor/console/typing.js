/**
 * This module reads the keyboard. Keys wait in line, and each acts on what the last one left,
 * so the caller can type ahead of the server without losing a key or doubling a ball.
 */

import { describe } from "../../hall/js/codes.js";
import { dialogIsOpen } from "../../hall/js/dialogs.js";
import { find } from "../../hall/js/dom.js";
import { keyName } from "../../hall/js/keys.js";
import { takeScans } from "../../hall/js/scans.js";
import { enterFace } from "./bingos.js";
import { entryMeaning, keyNamed, mainKeys } from "./keys.js";
import { desk, gameInView, onChange, redraw, refresh, secondsToWait } from "./state.js";
import { buzz } from "./voice.js";

// A refusal outlasts the numbers typed hard on its heels.
const PROBLEM_STAYS_MS = 4000;
// What is typed after these belongs in their dialog, so they cannot wait in line.
const OPENS_A_DIALOG = ["f", "l", "p", "m", "k", "e", "g", "h"];
const COMMAND = /^([a-z]|Space|Enter|Escape|Arrow\w+)$/;
const EDIT = /^(\d|Backspace)$/;

const entry = /** @type {HTMLInputElement} */ (find("#entry"));
const problem = find("#problem");

/** @type {{work: () => unknown, typed?: string}[]} */
const line = [];
let problemAt = 0;
/** @type {number | undefined} The game that the refusal was about. */
let problemIn;
/** @type {string | null} What the box was asking for when its first digit was typed. */
let typedFor = null;

const asking = () => desk.question ?? entryMeaning();

/** @param {string} text */
function report(text) {
  [problem.textContent, problemAt, problemIn] = [text, performance.now(), gameInView()?.id];
  if (text) buzz();
}

function dropOldProblem() {
  if (performance.now() - problemAt > PROBLEM_STAYS_MS) report("");
}

/**
 * @param {any} error
 * @param {string} [typed]
 */
function refuse(error, typed) {
  if (["not_done", "network"].includes(error.code)) {
    // Those behind it would reach the record out of order.
    const unsent = line.splice(1).flatMap((each) => each.typed ?? []);
    const lost = unsent.length ? ` Not sent: ${unsent.join(", ")}.` : "";
    report(`${typed ? `${typed} was not entered. ` : ""}${error.message}${lost}`);
  } else report(typed ? `${typed} was not entered. ${error.message}` : error.message);
  if (error.code === "too_soon") {
    // "Wait 4 s more" must not outlast the wait.
    const at = problemAt;
    setTimeout(() => at === problemAt && report(""), secondsToWait() * 1000);
  }
  if (typed && line.length === 1 && !entry.value) {
    entry.value = typed;
    entry.select();
  }
}

async function workThroughLine() {
  document.body.dataset.working = "";
  for (; line.length; line.shift()) {
    try {
      await line[0].work();
    } catch (error) {
      refuse(error, line[0].typed);
    }
    redraw();
  }
  delete document.body.dataset.working;
  takeChoice();
}

/**
 * @param {() => unknown} work
 * @param {string} [typed]
 */
function queue(work, typed) {
  if (line.push({ work, typed }) === 1) workThroughLine();
}

/** @param {string} name */
function run(name) {
  // A receipt's number may be typed as it is printed, with an R first.
  if (name === "r" && desk.question?.take) return undefined;
  const key = keyNamed(name);
  const { play, result } = desk.situation;
  if (name === "b" && !key && (play ? play.sealed : result)) {
    throw new Error("That part is closed. A bingo that was missed is a dispute, under Put it right.");
  }
  if (key || name === "Escape") desk.question = null;
  return key?.run();
}

/**
 * Act on a key, or on the button that stands for it.
 * @param {string} name
 */
export function press(name) {
  // A ball that was refused at a stop is still wanted after the ask.
  if (name !== "a") entry.value = "";
  if (!line.length) report("");
  // One that is not on offer yet may be, once the keys before it are answered: K after B.
  if (OPENS_A_DIALOG.includes(name) && keyNamed(name)) {
    Promise.resolve(run(name)).catch((error) => report(error.message));
    return redraw();
  }
  const [seen, drawing] = [desk.situation.play?.drawn.length, desk.situation.procedure.software_draw];
  // A key that bounces must not draw two balls.
  const bounced = () => name === "Space" && drawing && seen !== desk.situation.play?.drawn.length;
  return queue(() => bounced() || run(name));
}

/**
 * @param {string} text
 * @param {string | null} meantFor
 */
async function take(text, meantFor) {
  const { question } = desk;
  const { label, take: use } = asking();
  if (question?.keys.some(({ key }) => key === text)) return run(text);
  if (meantFor !== null && meantFor !== label) throw new Error("Play moved on as you typed.");
  if (!use) throw new Error(whatComesFirst());
  desk.question = null;
  try {
    await use(text);
    // The refusal of a mistyped receipt must not stand beside the good bingo.
    return question && report("");
  } catch (error) {
    desk.question ??= question;
    throw error;
  }
}

/**
 * A scan answers only a question that asks for it. It is never a ball, and never leaves the console.
 * @param {import("../../hall/js/codes.js").Code} code
 */
async function takeScan(code) {
  if (code.kind === "receipt" && !desk.question && keyNamed("r")) await run("r");
  const isReceipt = code.kind === "receipt" && desk.question?.wantsReceipt;
  // Some paper has its face number as a barcode.
  const isFace = code.kind === "number" && code.text.length <= 9 && asking().take === enterFace;
  if (!isReceipt && !isFace) throw new Error(describe(code, "It is not needed now."));
  report("");
  // The box may hold a number that was refused, or the start of this scan if the scanner stumbled.
  if (entry.selectionStart === 0 || code.text.startsWith(entry.value)) entry.value = "";
  return take(code.text, null);
}

function whatComesFirst() {
  if (desk.question) return "Answer the question first, or press Esc.";
  const [next] = mainKeys();
  const name = next?.key.replace(/^./, (letter) => letter.toUpperCase());
  return `${desk.situation.cue.title}.${next?.tone === "gold" ? ` Next is ${name}, “${next.label}”.` : ""}`;
}

/** @param {string} [text] */
export function enter(text = entry.value.trim()) {
  const meantFor = typedFor;
  [entry.value, typedFor] = ["", null];
  dropOldProblem();
  if (text) queue(() => take(text, meantFor), text);
  else press("Enter");
}

/** Take a one-digit choice, such as which paper, without waiting for Enter. */
function takeChoice() {
  if (!line.length && desk.question?.keys.some(({ key }) => key === entry.value)) press(entry.value);
}

/**
 * The box is edited here, because a browser can leave it focused but with no caret.
 * @param {string} name A digit, or Backspace.
 */
function edit(name) {
  const replaced = entry.selectionStart === 0 && entry.selectionEnd === entry.value.length;
  const kept = replaced ? "" : entry.value;
  if (!kept) typedFor = line.length ? null : asking().label;
  entry.value = name === "Backspace" ? kept.slice(0, -1) : (kept + name).slice(0, entry.maxLength);
  entry.setSelectionRange(entry.value.length, entry.value.length);
  entry.focus();
  takeChoice();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const name = keyName(event).replace(/^\+$/, "b");
  const onButton = event.target instanceof Element && event.target.matches("button, a");
  if (event.defaultPrevented || dialogIsOpen() || !(EDIT.test(name) || COMMAND.test(name))) return;
  if (onButton && ["Enter", "Space"].includes(name)) return;
  event.preventDefault();
  if (event.repeat && name !== "Backspace") return;
  if (EDIT.test(name)) edit(name);
  else if (name === "Enter") enter();
  else press(name);
}

function takeFocusBack() {
  if (dialogIsOpen()) return;
  entry.blur();
  entry.focus();
}

export function listenToKeys() {
  document.addEventListener("keydown", onKey);
  takeScans({ take: (code) => queue(() => takeScan(code)) });
  // The next ball must carry the call number that a dialog's change has left.
  document.addEventListener("hall:saved", () => queue(refresh));
  document.addEventListener("close", takeFocusBack, true);
  // Another hall can end a linked game, with no key pressed here to clear its last refusal.
  onChange(() => gameInView()?.id !== problemIn && dropOldProblem());
  // A button that kept the focus would take the next Enter for itself.
  document.addEventListener("mousedown", (event) => {
    if (dialogIsOpen() || !(event.target instanceof Element) || !event.target.closest("main")) return;
    if (event.target !== entry) event.preventDefault();
    entry.focus();
  });
}
