/** This module chooses, starts and gives up games, and opens sessions. */

import { colourChip } from "../../hall/js/bingo.js";
import { el, fill, find, findAll, on } from "../../hall/js/dom.js";
import { clockTime } from "../../hall/js/time.js";
import { toastError } from "../../hall/js/toasts.js";
import { dialog, openForm } from "./forms.js";
import { desk, gameInView, lineUp, pose, send } from "./state.js";

/** @import { Listed, Slot } from "./types.js" */

/** @type {Record<string, string>} */
const STATUS = {
  precall: "In play",
  playing: "In play",
  suspended: "Pre-called",
  reopened: "Reopened",
  finished: "Played",
  skipped: "Skipped",
  abandoned: "Given up",
};

/** @param {Listed} game */
export async function startGame(game) {
  await send(`games/${game.id}/start/`);
  if (location.search) await lineUp({});
}

/** @param {{id: number}} session */
export const goToSession = ({ id }) => lineUp({ session_id: String(id) });

/** @param {Slot} slot */
async function openSession({ session_type: type, business_date: date }) {
  await goToSession(await send("sessions/", { session_type: type, business_date: date }));
}

/** @param {Slot} slot */
export function confirmOpening(slot) {
  const keys = [{ key: "Enter", label: "Yes, open it", tone: "go", run: () => openSession(slot) }];
  pose({ label: `Open ${slot.name}, ${clockTime(slot.starts_at)}, for sales and play?`, keys });
}

/**
 * @param {() => unknown} choose
 * @param {Record<string, unknown>} attributes
 * @param {import("../../hall/js/dom.js").Child[]} children
 */
function choice(choose, attributes, ...children) {
  const onclick = async () => {
    dialog("games").close();
    await Promise.resolve(choose()).catch(toastError);
  };
  const all = { type: "button", class: "button", "data-arrows": true, onclick, ...attributes };
  return el("button", all, ...children);
}

/** @param {Listed} game */
function gameChoice(game) {
  const { session, play, next_game: next } = desk.situation;
  const toCome = ["waiting", "suspended", "reopened"].includes(game.status);
  return choice(
    () => lineUp({ session_id: String(session?.id), game_id: String(game.id) }),
    { disabled: !toCome || Boolean(play), autofocus: game.id === next?.id },
    el("span", { class: "grow" }, game.name),
    el("span", { class: "muted" }, STATUS[game.status] ?? (game.id === next?.id && "Next")),
    game.colour && colourChip(game.colour),
  );
}

function sessionChoices() {
  const { session, open_sessions: open, scheduled } = desk.situation;
  const others = open.map((each) =>
    choice(() => goToSession(each), { "aria-pressed": each.id === session?.id }, each.name),
  );
  const unopened = scheduled.map((slot) =>
    choice(() => (confirmOpening(slot), lineUp({})), {}, `Open ${slot.name}`),
  );
  return [...others, ...unopened];
}

export function listGames() {
  const { program, play } = desk.situation;
  const busy = el("p", { class: "muted" }, "Finish this game, or give it up, before choosing another.");
  fill(find("#games-sessions"), play ? busy : sessionChoices());
  fill(find("#games-list"), program.map(gameChoice));
  const giveUp = find("#games-give-up");
  giveUp.hidden = !gameInView();
  giveUp.textContent = `${play ? "Give up" : "Skip"} ${gameInView()?.name}`;
  dialog("games").showModal();
}

on("click", "#games-give-up", () => {
  const game = gameInView();
  dialog("games").close();
  if (!game) return;
  find("#give-up-name").textContent = game.name;
  openForm("give-up", `games/${game.id}/abandon/`);
});

on("keydown", "#games", (_, event) => {
  const steps = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
  const step = steps[/** @type {"ArrowUp"} */ (/** @type {KeyboardEvent} */ (event).key)];
  if (!step) return;
  event.preventDefault();
  const stops = findAll("#games [data-arrows]:enabled:not([hidden])");
  const place = stops.findIndex((stop) => stop === document.activeElement);
  stops.at((place + step) % stops.length)?.focus();
});
