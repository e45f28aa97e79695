/** This module is the console's part in a linked game. The server words each step, and says what it sends. */

import { confirm } from "../../hall/js/dialogs.js";
import { toastError } from "../../hall/js/toasts.js";
import { dialog } from "./forms.js";
import { API, desk, pose, send } from "./state.js";

/** @import { Key, LinkAction } from "./types.js" */

/**
 * Return the link, if that game is played with it.
 * @param {{id: number} | null} game
 */
export function linkFor(game) {
  const { link } = desk.situation;
  return link && link.game_id === game?.id ? link : null;
}

/** @param {LinkAction} action */
const sendAction = ({ path, body }) => send(path.slice(API.length), body);

/** @returns {Key | null} The link's step, such as "No bingo here". */
export function linkKey() {
  const { link } = desk.situation;
  if (!link?.next_step) return null;
  const step = link.next_step;
  const [{ label, question }, run] = [step, () => sendAction(step)];
  const askFirst = () => pose({ label: question, keys: [{ key: "Enter", label: "Yes", tone: "go", run }] });
  return { key: link.next_key, label, run: question ? askFirst : run };
}

/** @param {LinkAction} action */
export async function decide(action) {
  const { label, question, follows } = action;
  dialog("halls").close();
  const words = { title: question, lines: follows, yes: label, no: "Go back", danger: true };
  if (await confirm("This needs a manager, and cannot be undone.", words)) await sendAction(action).catch(toastError);
}

export const listHalls = () => dialog("halls").showModal();
