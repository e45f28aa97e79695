/** As a page loads, it settles the attempts that an earlier page left, and says what became of them. */

import { forget, inHand, isDevice, keptAttempts, settle } from "./attempts.js";
import { showUntilRead } from "./dialogs.js";
import { el } from "./dom.js";
import { meta, pause } from "./exchange.js";
import { showWaiting } from "./waiting.js";
import { fillIn } from "./words.js";

/** @import { Attempt, Outcome, Sender } from "./attempts.js" */
/** @typedef {(outcome: Outcome, attempt: Attempt) => unknown} Handler */

const ROLL_CALL_MS = 150;
// The server forgets an answer after seven days.
const TOO_OLD_MS = 6 * 24 * 3600_000;

/** @type {Map<string, Handler>} */
const handlers = new Map();
const scriptsHaveRun = new Promise((resolve) => {
  document.addEventListener("DOMContentLoaded", resolve);
  addEventListener("load", resolve);
});

const tabs = new BroadcastChannel("bingohall.attempts");
/** @type {Set<string>} Attempts that another open tab is looking after. */
const elsewhere = new Set();
tabs.addEventListener("message", ({ data }) => {
  if (data === "roll call") tabs.postMessage([...inHand]);
  else for (const key of data) elsewhere.add(key);
});

/**
 * Take over telling the outcome of this person's own attempts of one kind, on the page that sent them.
 * @param {string} kind
 * @param {Handler} handler
 */
export function onRecovered(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * @param {string} title
 * @param {string} tone
 * @param {string} text
 */
function acknowledge(title, tone, text) {
  // The focus is not on the button, so that an Enter meant for the screen does not skip the news.
  const news = el("p", { class: ["notice", tone], tabindex: -1, autofocus: true }, text);
  return showUntilRead(title, [news], "Go on");
}

/**
 * Say the outcome in a dialog, and resolve when it has been read.
 * @param {Outcome} outcome
 * @param {Attempt} attempt
 * @param {string} [what]
 */
export function tellOutcome({ done, answer }, attempt, what = attempt.what) {
  if (!done) {
    const text = `${what} did not go through, and now never will. Enter it again if it is still wanted.`;
    return acknowledge("It did not go through", "warn", text);
  }
  const detail = answer === null && attempt.done?.includes("{") ? "" : fillIn(attempt.done ?? "", answer);
  return acknowledge("It went through", "good", `${what} went through, once. ${detail} Do not enter it again.`);
}

/**
 * @param {Outcome} outcome
 * @param {Attempt} attempt
 * @param {string} sender
 */
async function tell(outcome, attempt, sender) {
  const own = attempt.sender === sender;
  const handler = own && attempt.page === location.pathname && handlers.get(attempt.kind ?? "");
  if (!outcome.done && Date.now() - attempt.at > TOO_OLD_MS) {
    const text = `${attempt.what} was sent too long ago to say whether it went through. Check the records.`;
    await acknowledge("Check the records", "warn", text);
  } else if (handler) await handler(outcome, attempt);
  else {
    await tellOutcome(outcome, attempt, own ? attempt.what : `${attempt.what}, sent by someone else at this station,`);
    // The write may have arrived after this page was drawn.
    if (outcome.done) location.reload();
  }
}

/**
 * Staff settle what any of them left in this browser. A device settles only its own player's.
 * @param {Sender} [options]
 */
export async function recover(options = {}) {
  const sender = options.sender ?? meta("sender");
  const unattended = () =>
    keptAttempts().filter((each) => isDevice(each.sender) === isDevice(sender) && !inHand.has(each.key));
  const left = unattended();
  if (!sender || !left.length) return;
  const waiting = showWaiting();
  elsewhere.clear();
  tabs.postMessage("roll call");
  await Promise.all([pause(ROLL_CALL_MS), scriptsHaveRun]);
  waiting.end();
  for (const attempt of left) {
    if (elsewhere.has(attempt.key) || !unattended().some(({ key }) => key === attempt.key)) continue;
    inHand.add(attempt.key);
    // An earlier pairing is shut out, so its requests are refused, and are not this player's business.
    if (!isDevice(sender) || attempt.sender === sender) {
      const outcome = await settle(attempt, options).catch(() => null);
      if (!outcome) return;
      await tell(outcome, attempt, sender);
    }
    forget(attempt);
  }
}
