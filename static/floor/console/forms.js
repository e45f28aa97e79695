/** This module fills the console's dialogs, and points their forms at the right routes. */

import { get } from "../../hall/js/api.js";
import { ball } from "../../hall/js/bingo.js";
import { el, fill, find, findAll, on } from "../../hall/js/dom.js";
import { clearErrors } from "../../hall/js/form-errors.js";
import { showSections } from "../../hall/js/form-rows.js";
import { shortDollars } from "../../hall/js/money.js";
import { clockTime } from "../../hall/js/time.js";
import { toast } from "../../hall/js/toasts.js";
import { API, desk, inPlay, onChange } from "./state.js";

/** @param {string} selector */
export const control = (selector) => /** @type {HTMLInputElement} */ (find(selector));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (find(`#${id}`));
/** @param {string} id */
export const formOf = (id) => /** @type {HTMLFormElement} */ (find(`#${id} form`));

/**
 * @param {string} id
 * @param {string} [address]
 * @param {string | number} [first] What its first box starts with.
 */
export function openForm(id, address, first) {
  const form = formOf(id);
  form.reset();
  clearErrors(form);
  showSections(form);
  if (address) form.dataset.api = API + address;
  dialog(id).showModal();
  const box = /** @type {HTMLInputElement} */ (document.activeElement);
  if (first !== undefined) box.value = String(first);
  box.select?.();
}

/** Return the game in play or just finished, and a pre-call that is waiting beside it. */
export function correctable() {
  const { play, game, precall, procedure, link } = desk.situation;
  const byHand = !procedure.software_draw;
  const games = [
    play?.correctable && play.drawn.length && game && { id: play.id, name: game.name, balls: play.drawn },
    byHand && game?.status === "finished" && { id: game.id, name: game.name, balls: game.calls },
    byHand && precall && { id: precall.game_id, name: precall.name, balls: precall.calls },
  ];
  return games.flatMap((each) => each || []).filter(({ id }) => !(link?.hosts_balls && id === link.game_id));
}

function aimMiscall() {
  const game = correctable().find(({ id }) => id === Number(control("#miscall-game").value));
  if (!game) return;
  formOf("miscall").dataset.api = `${API}games/${game.id}/corrections/`;
  fill(
    find("#miscall-record"),
    game.balls.map((number) => el("li", {}, ball(number))),
  );
}

export function fixMiscall() {
  const games = correctable();
  fill(
    find("#miscall-game"),
    games.map(({ id, name }) => el("option", { value: id }, name)),
  );
  find("#miscall-games").hidden = games.length < 2;
  openForm("miscall");
  aimMiscall();
}

export function startAutoCall() {
  openForm("auto", `games/${inPlay().id}/auto-call/`, desk.situation.procedure.pace_seconds);
}

export async function takeLateTicket() {
  /** @type {{claim_id: number, game: string, pattern: string, face_number: number, closed_at: string}[]} */
  const winners = await get(`${API}sessions/${desk.situation.session?.id}/late-tickets/`);
  if (!winners.length) throw new Error("No earlier winner in this session can still take the pot.");
  const options = winners.map((each) => {
    const text = `Face ${each.face_number}: ${each.game}, ${each.pattern}, ${clockTime(each.closed_at)}`;
    return el("option", { value: each.claim_id }, text);
  });
  fill(find("#late-claim"), options);
  openForm("late", `claims/${winners[0].claim_id}/late-ticket/`);
}

on("change", "#miscall-game", aimMiscall);
// A ball typed just before F can land after the dialog has opened.
onChange(() => dialog("miscall").open && aimMiscall());

on("change", "#late-claim", () => {
  formOf("late").dataset.api = `${API}claims/${control("#late-claim").value}/late-ticket/`;
});

on("hall:saved", "#late form", (_, event) => {
  for (const { pot, name, winners, each_cents: cents } of /** @type {any} */ (event).detail.shares) {
    const shares = winners > 1 ? `${winners} winners, ${shortDollars(cents)} each` : shortDollars(cents);
    if (pot) toast(`The ${name} is won: ${shares}.`);
  }
});

// Up and down say what went wrong from any box, so that the hands stay on the number keys.
on("keydown", "#miscall input[type=number]", (_, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[/** @type {KeyboardEvent} */ (event).key];
  if (!step) return;
  event.preventDefault();
  const kinds = findAll("#miscall [type=radio]");
  kinds.at((kinds.findIndex((kind) => kind.matches(":checked")) + step) % kinds.length)?.click();
  find("#miscall fieldset[data-when]:enabled input").focus();
});

// Enter comes after each ball, from habit, so it takes Ctrl to send them.
on("keydown", "#sheet-balls", (_, event) => {
  const { key, ctrlKey } = /** @type {KeyboardEvent} */ (event);
  if (key === "Enter" && ctrlKey) formOf("sheet").requestSubmit();
});

// A scanner ends with Enter, which must lead to the next question and not send the form.
on("keydown", "#late-receipt, #late-signed, #wrong-ball", (box, event) => {
  if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
  event.preventDefault();
  if (box.id === "late-signed") formOf("late").requestSubmit();
  else find(box.id === "late-receipt" ? "#late-signed" : "#true-ball").focus();
});
