import { el } from "./dom.js";

/**
 * Print another page of this hall without leaving this one. Resolves once it has been handed over.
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
      if (frame.contentDocument) frame.contentWindow?.print();
      if (document.activeElement === frame && focused instanceof HTMLElement) focused.focus();
      resolve();
    });
    document.body.append(frame);
  });
}
