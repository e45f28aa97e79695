/**
 * This module asks for the pairing code. The QR code carries it after a #, which no server logs.
 */

import { post } from "../hall/js/api.js";
import { find } from "../hall/js/dom.js";
import { keypad } from "../hall/js/keypad.js";
import { farewell, keep, paired } from "./line.js";

/** @param {string} code */
async function pair(code) {
  const last = paired();
  // A side game forgets what it knew of the last player.
  document.dispatchEvent(new Event("play:pairing"));
  keep({ ...(await post("/api/v1/play/pair/", { code }, { signIn: false })), code: code.replace(/ /g, "") });
  // Whoever left this device without signing out would be missed by the caller all night.
  const headers = { Authorization: `Bearer ${last?.token}` };
  if (last) await post("/api/v1/play/sign-out/", {}, { headers, signIn: false }).catch(() => {});
  location.reload();
}

/** @param {string} scanned */
export function askForCode(scanned) {
  const form = /** @type {HTMLFormElement} */ (find("#pairing form"));
  const input = /** @type {HTMLInputElement} */ (find("input", form));
  const problem = find("[role=alert]", form);
  find("#pairing").hidden = false;
  input.focus();
  find("#farewell").textContent = farewell();
  find("#digits").append(keypad(input));
  input.addEventListener("input", () => {
    input.value = input.value.replace(/\D/g, "").slice(0, 9).replace(/(\d{3})(?=\d)/g, "$1 ");
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await pair(input.value).catch((error) => {
      problem.textContent = error.message;
      form.ariaBusy = null;
    });
  });
  if (scanned) {
    input.value = scanned;
    form.requestSubmit();
  }
}
