/** The ? key opens the job's guide in a dialog, so that the work in hand stays as it is. */

import { dialogIsOpen, showDialog } from "../js/dialogs.js";
import { el, fill, find, on } from "../js/dom.js";
import { meta } from "../js/exchange.js";
import { isTyping, keyName } from "../js/keys.js";

const UNREACHABLE = "The guide could not be loaded. Close this, and try again when the hall is live.";

const link = /** @type {HTMLAnchorElement} */ (find("#open-guide"));
// The caller must be able to stop for a bingo while reading.
const urgentKeys = meta("urgent-keys").split(" ").filter(Boolean);

/**
 * @param {Element} holder
 * @param {string} address
 */
async function load(holder, address) {
  try {
    const page = await (await fetch(address)).text();
    const guide = find("#job-guide", new DOMParser().parseFromString(page, "text/html"));
    fill(holder, [...guide.children]);
    find("article", holder).focus();
    holder.querySelector(new URL(address).hash || "[aria-current]")?.scrollIntoView();
  } catch {
    fill(holder, el("p", { class: "notice bad", role: "alert" }, UNREACHABLE));
  }
}

function openGuide() {
  const holder = el("div", { class: "job-guide" });
  const close = el("button", { class: "button small", "data-close": true }, "Close ", el("kbd", {}, "Esc"));
  const dialog = showDialog("Guide", holder, "guide");
  holder.before(close);
  dialog.addEventListener("keydown", (event) => {
    if (urgentKeys.includes(keyName(event))) dialog.close();
  });
  load(holder, link.href);
}

/**
 * Tell whether a question mark is part of what someone is writing.
 * @param {any} target
 */
function isWritten(target) {
  if (!isTyping(target) || target.matches("select, [data-keys]")) return false;
  return target.value !== "" || target.matches("textarea, [type=password]");
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "?" || event.repeat || dialogIsOpen() || isWritten(event.target)) return;
  event.preventDefault();
  openGuide();
});
on("click", "#open-guide", (_link, event) => {
  event.preventDefault();
  openGuide();
});
// If the link kept the focus, the next Enter would open the guide again instead of paying.
on("mousedown", "#open-guide", (_link, event) => event.preventDefault());
on("click", "dialog.guide a", (other, event) => {
  event.preventDefault();
  load(find("dialog.guide .job-guide"), /** @type {HTMLAnchorElement} */ (other).href);
});
