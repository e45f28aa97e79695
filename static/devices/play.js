/** This module says what each button on the player's device does. Nothing here claims by itself. */

import { board } from "../hall/js/bingo.js";
import { find, on } from "../hall/js/dom.js";
import { follow, onStatus } from "../hall/js/feed.js";
import { bindKeys } from "../hall/js/keys.js";
import { drawAccount, showStatement } from "./account.js";
import { draw } from "./draw.js";
import { setUpModes, takeSeat } from "./frame.js";
import { call, paired } from "./line.js";
import { askForCode } from "./pairing.js";
import { showShop } from "./shop.js";
import { acknowledge, changed, fetchOwn, state, takeSnapshot, view } from "./state.js";

const CLAIM_TIMEOUT_MS = 3000;

function daub() {
  const shown = view();
  if (!shown || find("#daub").ariaDisabled === "true") return;
  if (state.pressed?.fleeting) state.pressed = null;
  acknowledge(shown.id, shown.calls);
  find("#faces-panel").scrollTop = 0;
}

let claiming = false;

async function bingo() {
  const shown = view();
  if (!shown || claiming || find("#bingo").ariaDisabled === "true") return;
  claiming = true;
  state.pressed = { tone: "warn", title: "Sending your bingo…", text: "Shout it too!" };
  find("#faces-tab").click();
  changed();
  const body = { game_id: shown.id, part_id: shown.partId, calls: shown.acknowledged };
  const sending = { timeoutMs: CLAIM_TIMEOUT_MS, about: { what: "Your bingo" }, inDoubt: "No answer yet. Shout BINGO!" };
  try {
    const claims = await call("POST", "bingo/", body, sending);
    if (state.own) state.own.claims = claims;
    state.pressed = null;
  } catch (/** @type {any} */ error) {
    state.pressed =
      error.status >= 400 && error.status < 500
        ? { tone: "bad", title: "", text: error.message, fleeting: true, closedPart: error.code === "part_closed" ? shown.partId : undefined }
        : { tone: "bad", title: "Your bingo did not get through. Shout BINGO!", text: "Then press it again." };
  }
  claiming = false;
  changed();
}

/** Fetch the shop or the statement, but only while it is being looked at. */
function refreshTab() {
  if (!find("#shop-panel").hidden) showShop();
  if (!find("#account-panel").hidden) showStatement();
}

/** @param {number} device */
function start(device) {
  find("#device").hidden = false;
  find("#board").append(board());
  takeSeat(device);
  let listed = "";
  document.addEventListener("play:changed", () => {
    draw();
    drawAccount();
    const facts = String([state.hall?.session?.id, state.hall?.announcement, state.hall?.game?.id, state.own?.account.balance_cents]);
    if (facts !== listed) refreshTab();
    listed = facts;
  });
  on("click", "#daub", daub);
  on("click", "#bingo", bingo);
  on("click", "[role=tab]", ({ id }) => find("#device").classList.toggle("browsing", id !== "faces-tab"));
  on("click", "#shop-tab", showShop);
  on("click", "#account-tab", showStatement);
  on("click", "#go-shopping", () => find("#shop-tab").click());
  on("click", "#balance-button", () => find("#account-tab").click());
  on("click", "#peek", () => {
    state.peeking = !state.peeking;
    find("#faces-panel").scrollTop = 0;
    changed();
  });
  bindKeys({ d: daub, b: bingo, "?": () => find("#help-tab").click() });
  fetchOwn();
  follow(takeSnapshot);
  onStatus((status) => {
    state.offline = status === "stale";
    changed();
  });
}

const scanned = /^#(\d{9})$/.exec(location.hash)?.[1] ?? "";
history.replaceState(null, "", location.pathname);
window.addEventListener("hashchange", () => location.reload());
setUpModes();
const pairing = paired();
// A player who has closed the browser comes back by scanning the same slip.
if (pairing && ["", pairing.code].includes(scanned)) start(pairing.device_id);
else askForCode(scanned);
