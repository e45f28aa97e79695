/** This page goes on to HTTPS once the station trusts the hall, and shows the steps until then. */

import { find } from "../../hall/js/dom.js";

const DAY_MS = 86_400_000;
const TRY_EVERY_MS = 2000;

const steps = find("#steps");
const { https = "", next = "/", now = "", daysForgiven } = steps.dataset;

async function tryHttps() {
  try {
    const signal = AbortSignal.timeout(2 * TRY_EVERY_MS);
    await fetch(`${https}/static/hall/logo.svg`, { mode: "no-cors", cache: "no-store", signal });
    location.replace(https + next + location.hash);
  } catch {
    find("#trying").hidden = true;
    steps.hidden = false;
    setTimeout(tryHttps, TRY_EVERY_MS);
  }
}

find("#wrong-clock").hidden = Math.abs(Date.now() - Date.parse(now)) < Number(daysForgiven) * DAY_MS;
tryHttps();
