/** This module takes a bingo's faces from the caller: as many as the part needs, each with its paper. */

import { callBack, cardOf } from "./call-back.js";
import { desk, pose } from "./state.js";

/** @import { Card, FaceRead, TakeCard } from "./call-back.js" */

/**
 * @typedef {object} Reading
 * @property {number} needed How many faces.
 * @property {(card: Card) => unknown} lookedUp Takes a card whose faces the verifier knows.
 * @property {TakeCard} calledBack Takes one that had to be read back.
 */

/** @param {string} text */
export function faceNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new Error("A face number is digits only.");
  return Number(text);
}

/**
 * @param {string} text A face number, as typed.
 * @param {Reading} reading
 * @param {FaceRead[]} [earlier]
 * @returns {unknown}
 */
export function readFaces(text, reading, earlier = []) {
  const number = faceNumber(text);
  const { papers } = desk.situation;
  const { needed, lookedUp, calledBack } = reading;
  /** @type {(paper?: {product: string, has_perm: boolean}) => unknown} */
  const onPaper = (paper) => {
    const face = { face_number: number, product: papers.length > 1 ? paper?.product : undefined };
    if (paper && !paper.has_perm) return callBack(needed, calledBack, face, earlier);
    const faces = [...earlier, face];
    const done = () => lookedUp(cardOf(faces));
    if (faces.length >= needed) return done();
    return pose({
      label: `Face ${faces.length + 1} of ${needed}, from the same player`,
      keys: [{ key: "n", label: "They have no more", run: done }],
      take: (next) => readFaces(next, reading, faces),
    });
  };
  if (papers.length < 2) return onPaper(papers[0]);
  const keys = papers.slice(0, 9).map((paper, index) => ({ key: String(index + 1), label: paper.name, run: () => onPaper(paper) }));
  return pose({ label: `Which paper is face ${text} on?`, keys });
}
