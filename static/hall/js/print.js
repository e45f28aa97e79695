/** This module prints another page of the hall through a hidden frame. */

import { el, icon } from "./dom.js";
import { pause } from "./exchange.js";

const TIME_TO_PAINT_MS = 40;

/**
 * A browser drops keys and taps while it prints, so the screen says when to wait.
 * @param {Window} slip
 */
async function printBehindSign(slip) {
  const sign = el("p", { class: "printing-sign", role: "status" }, icon("print"), "Printing…");
  document.body.append(sign);
  await pause(TIME_TO_PAINT_MS);
  try {
    slip.print();
  } finally {
    sign.remove();
  }
}

/**
 * Print another page without leaving this one. Resolve once the browser has taken it.
 * @param {string} url
 * @returns {Promise<void>}
 */
export function printPage(url) {
  document.querySelector(".print-frame")?.remove();
  const frame = el("iframe", { class: "print-frame", src: url, title: "Printing" });
  const focused = document.activeElement;
  return new Promise((resolve) => {
    frame.addEventListener("load", async () => {
      await frame.contentDocument?.fonts.ready;
      if (frame.contentDocument && frame.contentWindow) await printBehindSign(frame.contentWindow);
      if (document.activeElement === frame && focused instanceof HTMLElement) focused.focus();
      resolve();
    });
    document.body.append(frame);
  });
}
