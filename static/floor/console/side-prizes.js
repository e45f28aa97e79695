/** This module enters the side prizes that need the caller. The server says which are due. */

import { find } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { toast } from "../../hall/js/toasts.js";
import { control, openForm } from "./forms.js";
import { desk, pose, send } from "./state.js";

const NEIGHBOURS = ["None", "One", "Both sides"];

/** @param {import("./types.js").DueSidePrize} due */
export function enterSidePrize({ key, needs, title, about, amounts_cents: amounts }) {
  const address = `sessions/${desk.situation.session?.id}/side-prizes/`;
  const give = async (/** @type {object} */ entry) => toast((await send(address, { key, ...entry })).words);
  if (needs === "neighbours") {
    const keys = NEIGHBOURS.map((label, neighbours) => ({ key: String(neighbours), label, run: () => give({ neighbours }) }));
    pose({ label: `Neighbours of ${about}?`, keys });
  } else if (needs === "draw") {
    pose({ label: `Draw the ${title}?`, keys: [{ key: "y", label: "Draw", run: () => give({}) }] });
  } else {
    find("#second-chance-about").textContent = `For ${about}. It pays one of: ${amounts.map((cents) => shortDollars(cents)).join(", ")}.`;
    openForm("second-chance", address);
    control("#second-chance-key").value = key;
  }
}

/** @param {{id: number, receipt: number}} draw */
export function confirmUnclaimed({ id, receipt }) {
  const run = () => send(`side-prizes/${id}/take-back/`, { reason: `Nobody came forward with receipt ${receipt}.` });
  pose({ label: `Has nobody come forward with receipt ${receipt}?`, keys: [{ key: "y", label: "Cancel its slip", run }] });
}
