/** This module shows lost equipment in the top bar. It polls, as a loss changes no snapshot. */

import { get, remove } from "../../hall/js/api.js";
import { showDialog } from "../../hall/js/dialogs.js";
import { el, find, icon } from "../../hall/js/dom.js";
import { clockTime } from "../../hall/js/time.js";
import { cameraBadge } from "../camera/console.js";
import { update } from "./buttons.js";
import { API } from "./state.js";

const POLL_MS = 4000;
const NAMED = 2;
const SCREENS = `${API}console/screens/`;

/** @param {{name: string, lost_at: string}} screen */
function lostScreen({ name, lost_at: since }) {
  const onclick = () => remove(SCREENS, { name }).then(look, look);
  const attributes = { type: "button", class: "badge bad", title: "Click if it was switched off on purpose", onclick };
  return el("button", attributes, icon("offline"), `${name} lost at ${clockTime(since)}`);
}

async function monitors() {
  const { named, lost } = await get(SCREENS);
  return [
    named.length > 0 && el("span", { class: "badge" }, icon("monitor"), `${named.length} on`),
    ...lost.slice(0, NAMED).map(lostScreen),
    lost.length > NAMED && el("span", { class: "badge bad" }, `and ${lost.length - NAMED} more`),
  ];
}

/** @param {{name: string, lost_at: string}} screen */
function lostDevice({ name, lost_at: since }) {
  const number = name.replace("device-", "");
  const disable = { "data-api": `${API}devices/${number}/disable/`, "data-stay": true, "data-close": true, "data-done": `Device ${number} is disabled.` };
  return el(
    "li",
    { class: "row between" },
    `Device ${number}, since ${clockTime(since)}`,
    el("button", { type: "button", class: "button small bad", ...disable }, "Disable"),
  );
}

async function listLostDevices() {
  const { lost } = await get(`${API}console/devices/`);
  const advice = el("p", {}, "Their players cannot press BINGO. A cashier can move each to a spare.");
  const close = el("div", { class: "actions" }, el("button", { class: "button", "data-close": true, autofocus: true }, "Close"));
  showDialog("Devices that have dropped off", el("div", { class: "stack" }, advice, el("ul", { class: "list" }, lost.map(lostDevice)), close));
}

async function devices() {
  const { named, lost } = await get(`${API}console/devices/`);
  const which = lost.length === 1 ? lost[0].name.replace("device-", "Device ") : `${lost.length} devices`;
  return [
    named.length > 0 && el("span", { class: "badge", title: "Players' devices" }, icon("device"), `${named.length} on`),
    lost.length > 0 && el("button", { type: "button", class: "badge bad", onclick: listLostDevices }, icon("offline"), `${which} lost`),
  ];
}

/** Each kind of equipment gives its own badges. */
const KINDS = [cameraBadge, monitors, devices];

async function look() {
  // The console already says when the server cannot be reached.
  const badges = await Promise.all(KINDS.map((kind) => kind().catch(() => [])));
  update(find("#equipment"), badges.flat());
}

export async function watchEquipment() {
  await look();
  setTimeout(watchEquipment, POLL_MS);
}
