/** This window prints for the others, so that only it stops taking keys while a slip prints. */

import { fill, find } from "../../hall/js/dom.js";
import { printPage } from "../../hall/js/print.js";

const channel = new BroadcastChannel("bingohall.slips");
const id = Math.random();
let queue = Promise.resolve();
let printed = 0;

/** @param {{url: string, job: string}} slip */
async function print({ url, job }) {
  await printPage(url);
  fill(find("#printed"), `Slips printed: ${++printed}`);
  channel.postMessage({ says: "printed", id, job });
}

// A slip names its window, so that a second window never prints it again.
channel.addEventListener("message", ({ data }) => {
  if (data.says === "who is open") channel.postMessage({ says: "open", id });
  if (data.says === "print" && data.id === id) queue = queue.then(() => print(data));
});
addEventListener("pagehide", () => channel.postMessage({ says: "closed", id }));
channel.postMessage({ says: "open", id });
