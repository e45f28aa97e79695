/** This module takes a bingo from the shout to the close. */

import { pause } from "../../hall/js/exchange.js";
import { callBack } from "./call-back.js";
import { readFaces } from "./reading.js";
import { claimInHand, claimableParts, claims, desk, inPlay, partToClaim } from "./state.js";
import { pose, secondsToWait, send } from "./state.js";

/** @import { Claim, Key } from "./types.js" */
/** @import { Card, Proof } from "./call-back.js" */

const nothing = () => {};

export async function shout() {
  const claim = await send(`games/${inPlay().id}/claims/`, { part_id: partToClaim()?.id });
  desk.claimId = claim.id;
}

/** Return the bingos from devices that are still to be verified. They came with their faces. */
export const onDevices = () => claims().filter(({ status, electronic }) => electronic && status === "unchecked");

/** @param {Claim} claim */
export async function verifyOnDevice({ id }) {
  await pause(secondsToWait() * 1000);
  await send(`claims/${id}/verify/`);
  desk.claimId = id;
}

/** @param {string} text */
export function enterFace(text) {
  const pressed = onDevices().find((claim) => claim.face_numbers.includes(Number(text)));
  if (pressed) return verifyOnDevice(pressed);
  return readFaces(text, { needed: facesNeeded(), lookedUp: proveThenVerify, calledBack: verify });
}

export const facesNeeded = () => partToClaim()?.faces ?? 1;

export const readBack = () => callBack(facesNeeded(), verify);

/** @param {Card} card */
function proveThenVerify(card) {
  const { needs_proof_of_purchase: always } = desk.situation.procedure;
  // Only a ticket can win a pot's carry-on, and the room must not see "No bingo" while it is found.
  if (!always && partToClaim()?.carry_on !== "pot") return verifyOrQuery(card);
  const last = claims().findLast((claim) => claim.receipts.length);
  const same = last && {
    key: "s",
    label: `Same player as face ${last.face_number}`,
    run: () => verifyOrQuery({ ...card, same_player_as: last.id }),
  };
  const none = { key: "Escape", label: "No ticket", run: () => verifyOrQuery(card, { receipts: [] }) };
  return pose({
    label: `Receipt for face ${card.face_number}`,
    keys: [...(same ? [same] : []), ...(always ? [] : [none])],
    wantsReceipt: true,
    take: (receipt) => verifyOrQuery(card, { receipts: [receipt] }),
  });
}

/**
 * @param {Card} card
 * @param {Proof} [proof]
 */
async function verifyOrQuery(card, proof) {
  try {
    await verify(card, proof);
  } catch (/** @type {any} */ error) {
    if (error.code !== "card_repeated") throw error;
    const copy = { ...card, second_copy: true, more_faces: card.more_faces?.map((face) => ({ ...face, second_copy: true })) };
    const numbers = [...new Set([card, ...(card.more_faces ?? [])].map((face) => face.face_number))];
    pose({
      label: `Face ${numbers.join(" or ")} is already claimed. Is this a second physical card?`,
      keys: [
        { key: "y", label: "Yes", run: () => verify(copy, proof) },
        { key: "n", label: "No", run: nothing },
      ],
    });
  }
}

/**
 * Verify a card for a shout that is waiting for one, or else as a new bingo.
 * @param {Card} card
 * @param {Proof} [proof]
 */
export async function verify(card, proof) {
  const waiting = [claimInHand(), ...claims()].find((claim) => claim?.status === "unchecked" && !claim.electronic);
  const attempt = () =>
    waiting
      ? send(`claims/${waiting.id}/verify/`, { card, proof })
      : send(`games/${inPlay().id}/claims/`, { card, proof, part_id: partToClaim()?.id });
  const claim = await attempt().catch(async (error) => {
    if (error.code !== "too_soon") throw error;
    // The face before this one must have its time on the monitors.
    await pause(secondsToWait() * 1000);
    return attempt();
  });
  desk.claimId = claim.id;
  if (needsTicket(claim) && !proof) askForReceipt(claim);
  else askIfSigned(claim);
}

/** @param {Claim} claim */
function needsTicket(claim) {
  const part = desk.situation.game?.parts.find(({ id }) => id === claim.part_id);
  const barred = part?.carry_on === "pot" && claim.status === "invalid" && claim.completed_on !== null;
  return barred || claim.pots.some(({ outcome }) => outcome === "needs_ticket");
}

/** @param {Claim} claim */
export function winsByTicket({ pots, receipts }) {
  const free = desk.situation.pots.filter((pot) => pot.no_ticket).map(({ code }) => code);
  const lucky = (desk.situation.game?.lucky_pots ?? []).filter((code) => !free.includes(code));
  return receipts.length > 0 && pots.some((each) => each.outcome === "wins" && lucky.includes(each.pot));
}

/**
 * @param {Claim} claim
 * @param {object} changes
 * @returns {Promise<Claim>}
 */
export const amend = (claim, changes) => send(`claims/${claim.id}/`, changes, "PATCH");

/** @param {Claim} claim */
export function askForReceipt(claim) {
  const take = async (/** @type {string} */ receipt) => {
    const receipts = [...claim.receipts.map(String), receipt];
    const amended = await amend(claim, { proof: { receipts, ticket_signed: claim.ticket_signed } });
    askIfSigned(amended);
  };
  const keys = [{ key: "Escape", label: "No receipt", run: nothing }];
  pose({ label: `Scan or type the receipt for face ${claim.face_number}`, keys, wantsReceipt: true, take });
}

/**
 * @param {Claim} claim
 * @param {boolean} signed
 */
export function markSigned(claim, signed) {
  return amend(claim, { proof: { receipts: claim.receipts.map(String), ticket_signed: signed } });
}

/** @param {Claim} claim */
function askIfSigned(claim) {
  if (!winsByTicket(claim) || claim.ticket_signed) return;
  const keys = [
    { key: "y", label: "Yes", run: () => markSigned(claim, true) },
    { key: "n", label: "No: a manager decides", run: nothing },
  ];
  pose({ label: "Is the ticket signed?", keys });
}

/** @param {Claim} claim */
export function otherPlayers(claim) {
  const earlier = claims().filter(({ id, status }) => id !== claim.id && status === "valid");
  return [...new Set(earlier.map(({ player }) => player))].filter((id) => id !== claim.id).reverse();
}

/**
 * Each press gives the face to the next earlier player, and at last to a player of its own.
 * @param {Claim} claim
 */
export function markSamePlayer(claim) {
  const players = otherPlayers(claim);
  return amend(claim, { same_player_as: players[players.indexOf(claim.player) + 1] ?? null });
}

/** @param {Claim} claim */
export const withdraw = (claim) => send(`claims/${claim.id}/withdraw/`);

/** @param {number} step */
export function chooseClaim(step) {
  const open = claims();
  const place = open.findIndex(({ id }) => id === claimInHand()?.id);
  desk.claimId = open.at((place + step) % open.length)?.id ?? null;
}

/**
 * Choose another part to claim. A shout that still waits for its card moves to that part.
 * @param {number} step
 */
export async function choosePart(step) {
  const [parts, claim] = [claimableParts(), claimInHand()];
  desk.partId = parts.at((parts.indexOf(partToClaim()) + step) % parts.length)?.id ?? null;
  if (claim?.status !== "unchecked" || claim.electronic || claim.part_id === desk.partId) return;
  await shout();
  await withdraw(claim);
}

/** Ask for a second key, so that no stray one closes a part. */
export function confirmClose() {
  const { id, part_id: partId } = inPlay();
  const unticketed = claims().find((claim) => claim.status === "valid" && needsTicket(claim));
  const warning = unticketed ? `Face ${unticketed.face_number} has shown no ticket. ` : "";
  const pattern = desk.situation.game?.parts.find((part) => part.id === partId)?.pattern;
  const verb = inPlay().sealed ? "Award" : "Close";
  const run = () => send(`games/${id}/close-part/`, { part_id: partId });
  /** @type {Key[]} */
  const keys = [{ key: "Enter", label: `Yes, ${verb.toLowerCase()} it`, tone: "go", run }];
  pose({ label: `${warning}${verb} ${pattern}?`, keys });
}
