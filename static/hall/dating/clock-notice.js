/** This keeps the notice about the server's clock current on a screen that is open all night. */

import { find } from "../js/dom.js";

const LOOKS_EVERY_MS = 60_000;

async function look() {
  // A screen has its own ways to say that the server is away, or that its user is signed out.
  const answer = await fetch("/api/v1/clock/").catch(() => null);
  if (!answer?.ok) return;
  const { message } = await answer.json();
  find("#clock-notice").hidden = !message;
  find("#clock-notice span").textContent = message;
}

setInterval(look, LOOKS_EVERY_MS);
