/** This module gives each face that any hall verifies its time on a monitor, however soon play moves on. */

import { linkOf } from "./snapshot.js";

/** @import { Snapshot } from "../../floor/monitors/types.js" */
/** @import { Linked, LinkFace } from "./snapshot.js" */

const FACE_MS = 4000;

/** @type {{face: LinkFace, gameId: number, calls: number[]}[]} Those still owed their time. The first is on show. */
let owed = [];
/** @type {string[]} */
let known = [];
let turnBegan = -Infinity;

/** @type {(face: LinkFace) => string} */
const keyOf = (face) => String([face.hall, face.face_number, face.valid, face.covered]);

/**
 * Queue the faces that are new, and end the turn of one that has had its time.
 * @param {Snapshot} snapshot
 */
export function followFaces(snapshot) {
  const { game } = snapshot;
  const faces = linkOf(snapshot, game)?.faces ?? [];
  const [onShow, keys, calls] = [owed[0], faces.map(keyOf), game?.calls ?? []];
  if (performance.now() - turnBegan >= FACE_MS) owed.shift();
  owed = owed.filter((each) => {
    const corrected = each.calls.some((ball, place) => ball !== calls[place]);
    const withdrawn = each.face.own && game?.status === "playing" && calls.length === each.calls.length && !keys.includes(keyOf(each.face));
    return each.gameId === game?.id && !corrected && !withdrawn;
  });
  for (const face of faces) {
    if (!game || known.includes(keyOf(face))) continue;
    // One of this hall's comes on at once, as its caller is speaking of it.
    owed.splice(face.own ? 0 : owed.length, 0, { face, gameId: game.id, calls });
  }
  known = keys;
  if (owed[0] !== onShow) turnBegan = performance.now();
}

/** Return the face that is having its first turn, and the calls on which it was verified. */
export const owedFace = () => owed.at(0);

/** Return how long ago the last face had its first turn, which is 0 until it has. */
export const msSinceFaces = () => (owed.length ? 0 : performance.now() - turnBegan);

/**
 * Go round the faces again while play stays stopped.
 * @param {Linked} linked
 * @returns {LinkFace | undefined}
 */
export function faceAgain({ faces, shouted }) {
  // A verdict from an earlier shout on this ball would be taken for that of the new one.
  const current = faces.filter(({ hall }) => !shouted.length || shouted.includes(hall));
  return current[Math.floor(msSinceFaces() / FACE_MS) % current.length];
}
