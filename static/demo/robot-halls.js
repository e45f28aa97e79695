/** This dialog starts a linked game with two robot halls, and cuts or mends the line to each. */

import { post, put } from "../hall/js/api.js";
import { showDialog } from "../hall/js/dialogs.js";
import { el } from "../hall/js/dom.js";
import { toast, toastError } from "../hall/js/toasts.js";

/** @typedef {{link_id: number, number: number, name: string, is_host: boolean, connected: boolean}} RobotHall */

/**
 * @param {RobotHall[]} halls Those of the latest linked game.
 * @param {() => void} refresh
 */
export function showRobotHalls(halls, refresh) {
  /**
   * @param {string} words
   * @param {() => Promise<string>} request It returns what to tell the learner.
   */
  const button = (words, request, style = "") => {
    const onclick = () => request().then(toast, toastError).then(refresh);
    return el("button", { class: ["button", style], "data-close": true, onclick }, words);
  };
  const start = (/** @type {string} */ side) => async () => {
    const { name } = await post("/api/v1/practice/linked-games/", { side });
    return `${name} is the next game, and is on sale. Go to the console to play it.`;
  };
  const line = (/** @type {RobotHall} */ hall) => {
    const name = `${hall.name}${hall.is_host ? " (the host)" : ""}`;
    const change = async () => {
      await put(`/api/v1/practice/links/${hall.link_id}/halls/${hall.number}/`, { connected: !hall.connected });
      return `${hall.name} is ${hall.connected ? "cut off" : "back"}.`;
    };
    return button(`${hall.connected ? "Cut off" : "Reconnect"} ${name}`, change);
  };
  const content = el(
    "div",
    { class: "stack" },
    el("p", {}, "Two robot halls play your next game with you, on one run of balls."),
    el(
      "div",
      { class: "row tight" },
      button("Play as the host", start("host"), "primary"),
      button("Play as a member", start("member"), "primary"),
    ),
    halls.length > 0 && [
      el("p", {}, "Cut a hall off to learn what to do when the link is lost."),
      el("div", { class: "row tight" }, halls.map(line)),
    ],
    el("div", { class: "actions" }, el("button", { class: "button", "data-close": true }, "Close")),
  );
  showDialog("Linked game", content);
}
