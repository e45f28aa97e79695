/** This module hands a slip to the receipt window, if this browser has one open. */

import { newKey } from "../../hall/js/api.js";

const PATIENCE_MS = 20_000;

const channel = new BroadcastChannel("bingohall.slips");
/** @type {Set<number>} */
const windows = new Set();
/** @type {Map<string, () => void>} */
const waiting = new Map();

channel.addEventListener("message", ({ data: { says, id, job } }) => {
  if (says === "closed") windows.delete(id);
  if (says === "open" || says === "printed") windows.add(id);
  if (says === "printed") waiting.get(job)?.();
});
channel.postMessage({ says: "who is open" });

export const receiptWindowIsOpen = () => windows.size > 0;

/**
 * Open the receipt window. With no opener it gets its own process, so printing does not block this
 * page.
 */
export function openReceiptWindow() {
  if (!receiptWindowIsOpen()) open("/receipt-window/", "_blank", "noopener,width=520,height=560");
}

/**
 * @param {string} url
 * @returns {Promise<void>}
 */
export function printAside(url) {
  const [[id], job] = [windows, newKey()];
  channel.postMessage({ says: "print", id, url, job });
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      windows.delete(id);
      waiting.delete(job);
      reject(new Error("The receipt window has not answered. Look at it."));
    }, PATIENCE_MS);
    waiting.set(job, () => {
      clearTimeout(timer);
      waiting.delete(job);
      resolve();
    });
  });
}
