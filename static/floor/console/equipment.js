/** Equipment that has dropped off, in the top bar. Losing one moves no version, so it is polled. */

import { get, remove } from "../../hall/js/api.js";
import { el, find, icon } from "../../hall/js/dom.js";
import { clockTime } from "../../hall/js/time.js";
import { update } from "./buttons.js";
import { API } from "./state.js";

const POLL_MS = 4000;
const NAMED = 2;
const SCREENS = `${API}console/screens/`;

/** @param {{name: string, since: string}} screen */
function lostScreen({ name, since }) {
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

/** Each kind of equipment gives its own badges. */
const KINDS = [monitors];

async function look() {
  // The console already says when the server cannot be reached.
  const badges = await Promise.all(KINDS.map((kind) => kind().catch(() => [])));
  update(find("#equipment"), badges.flat());
}

export async function watchEquipment() {
  await look();
  setTimeout(watchEquipment, POLL_MS);
}
