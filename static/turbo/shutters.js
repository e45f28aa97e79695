/** This module draws a shutter card. Only the player opens or closes a shutter. */

import { call, keep, paired } from "../devices/line.js";
import { ballLabel } from "../hall/js/bingo.js";
import { el, findAll } from "../hall/js/dom.js";

/** @import { Card, Hand } from "./types.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -5, ArrowDown: 5 };

/** @type {Record<number, number>} A mask for each card. */
let closed = paired()?.shutters ?? {};
let [gameId, sent, sending] = [0, "", false];

/**
 * Take up these cards and return their masks: this device's own, or else the last device's.
 * @param {Hand} hand
 */
export function shuttersOf({ id: game, cards }) {
  if (game !== gameId) sent = JSON.stringify(Object.fromEntries(cards.map(({ id, shutters }) => [id, shutters])));
  gameId = game;
  closed = Object.fromEntries(cards.map(({ id, shutters }) => [id, closed[id] ?? shutters]));
  return closed;
}

/** Save the shutters for a spare device, one request at a time so that they land in order. */
export async function sendShutters() {
  const masks = JSON.stringify(closed);
  if (sending || !gameId || masks === sent) return;
  sending = true;
  const taken = await call("PUT", "turbo/shutters/", { game_id: gameId, shutters: closed }).then(() => true, () => false);
  sending = false;
  // A failed one goes again with the next slide or ball.
  if (!taken) return;
  sent = masks;
  sendShutters();
}

/**
 * @param {Card} card
 * @param {number} square
 * @param {boolean} live
 */
function shutter({ id, squares, line }, square, live) {
  const bit = 1 << square;
  const classes = ["shutter", Boolean(line & bit) && "winning"];
  if (!squares[square]) {
    const label = { role: "img", "aria-label": "Free", tabindex: -1 };
    return el("span", { class: [...classes, "free"], ...label }, "★");
  }
  const button = el(
    "button",
    {
      type: "button",
      class: classes,
      tabindex: square ? -1 : 0,
      "data-number": squares[square],
      "aria-label": ballLabel(squares[square]),
      "aria-pressed": Boolean((live ? closed[id] | line : 0) & bit),
      "aria-disabled": !live,
      onclick() {
        if (!live) return;
        closed[id] ^= bit;
        button.setAttribute("aria-pressed", String(Boolean(closed[id] & bit)));
        const pairing = paired();
        if (pairing) keep({ ...pairing, shutters: closed });
        sendShutters();
      },
    },
    squares[square],
  );
  return button;
}

/** @param {KeyboardEvent} event */
function moveByArrows(event) {
  const all = findAll(".shutter", /** @type {HTMLElement} */ (event.currentTarget));
  const next = all[all.indexOf(/** @type {HTMLElement} */ (event.target)) + STEPS[event.key]];
  if (!next) return;
  event.preventDefault();
  for (const each of all) each.tabIndex = each === next ? 0 : -1;
  next.focus();
}

/**
 * @param {Card} card
 * @param {number} place From 1.
 * @param {boolean} live Whether its game has started.
 */
export function shutterCard(card, place, live) {
  const heads = [..."BINGO"].map((letter) =>
    el("span", { role: "columnheader", "data-letter": letter }, letter),
  );
  const rows = [0, 5, 10, 15, 20].map((first) =>
    el(
      "div",
      { role: "row" },
      [0, 1, 2, 3, 4].map((n) => el("span", { role: "gridcell" }, shutter(card, first + n, live))),
    ),
  );
  return el(
    "div",
    { class: "shutter-card", role: "grid", "aria-label": `Card ${place}`, onkeydown: moveByArrows },
    el("div", { role: "row" }, heads),
    rows,
  );
}

/**
 * Say where a number is, for a screen reader, which cannot take in four cards at a glance.
 * @param {Card[]} cards
 * @param {number} number
 */
export function whereIs(cards, number) {
  const places = cards.flatMap(({ squares }, place) => {
    const square = squares.indexOf(number);
    return square < 0 ? [] : [`card ${place + 1} row ${Math.floor(square / 5) + 1}`];
  });
  return `${ballLabel(number)}. ${places.join(", ")}`;
}

/**
 * Move to the next open shutter on a called number. The player still has to close it.
 * @param {number[]} calls
 */
export function focusOpenShutter(calls) {
  const open = findAll(".shutter[aria-pressed=false]");
  const next = open.find((each) => calls.includes(Number(each.dataset.number)));
  next?.focus();
  return Boolean(next);
}
