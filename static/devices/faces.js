/** This module draws the player's faces, the nearest to a win first. */

import { ballLabel, face, hasSquare } from "../hall/js/bingo.js";
import { el, icon } from "../hall/js/dom.js";
import { counted } from "../hall/js/words.js";
import { daubed, hasBingo, ranked } from "./daubing.js";
import { put } from "./put.js";
import { state } from "./state.js";

/** @import { View } from "./state.js" */
/** @typedef {ReturnType<typeof ranked>[number]} Ranked */

const NEAR = 3;

/** @param {Ranked} each */
function lacking({ squares, missing }) {
  return squares.filter((_, square) => hasSquare(missing, square)).map((held) => held.map(ballLabel).join(" or "));
}

/** @param {Ranked} each */
function readOut({ number, squares, covered }) {
  const words = squares.map((held, square) => {
    const row = square % 5 ? "" : `Row ${square / 5 + 1}: `;
    return row + (held.length ? `${held.join(" or ")}${hasSquare(covered, square) ? " daubed" : ""}` : "free");
  });
  return `Face ${number}. ${words.join(", ")}`;
}

/**
 * @param {Ranked} each
 * @param {View} shown
 * @param {string} more For the label.
 */
function card(each, shown, more) {
  const { needs, number } = each;
  const near = needs <= NEAR && daubed(shown).length > 0;
  const picture = face(each.squares, {
    called: daubed(shown),
    winning: needs ? 0 : each.way,
    lacking: near ? each.missing : 0,
    colour: shown.bill?.colour,
    label: `No. ${number}${more}`,
  });
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", readOut(each));
  const wanted = near && needs > 0 && el("span", { class: needs > 1 && "sr-only" }, `: ${lacking(each).join(", ")}`);
  const heading = el("h2", {}, needs ? `Needs ${needs}` : hasBingo(shown) ? "BINGO!" : "Complete", wanted);
  return el("li", { "data-needs": needs, "data-face": number }, heading, picture);
}

/**
 * Return the names of the other games in which the player has faces waiting.
 * @param {View | null} shown
 */
function stillToPlay(shown) {
  const games = state.own?.games ?? [];
  return games.filter(({ id, status }) => id !== shown?.id && ["waiting", "suspended"].includes(status)).map(({ name }) => name);
}

/** @param {View | null} shown */
function nothing(shown) {
  /** @type {(title: string, text: string, more?: Node) => HTMLElement} */
  const say = (title, text, more) => el("li", { class: "empty" }, icon("grid"), el("strong", {}, title), el("p", {}, text), more);
  if (!state.hall || !state.own) return say("Joining the hall…", "Your faces will be here in a moment.");
  if (!shown) return say("No game is on", "Your balance is safe. Collect it at the till before you leave.");
  if (shown.mine) return say("Waiting for the others", "Your faces will be back in a moment.");
  const [first, ...others] = stillToPlay(shown);
  const later = `You have faces for ${first}${others.length ? ` and ${counted(others.length, "other game")}` : ""}.`;
  const shop = el("button", { type: "button", id: "go-shopping", class: ["button", !first && "primary"] }, "Go to the Shop");
  return say(`You have no faces in ${shown.name}`, first ? later : "Buy them here, or at the till.", shop);
}

/** @param {View | null} shown */
export function drawFaces(shown) {
  const faces = shown ? ranked(shown) : [];
  const facts = [shown?.id, shown?.facesNeeded, shown && daubed(shown), faces.map(({ number, way }) => [number, way]), !state.own, !state.hall, stillToPlay(shown)];
  const bestOf = faces.length > 1 ? ` · best of ${faces.length}` : "";
  put("#faces", facts, () => (shown && faces.length ? faces.map((each, place) => card(each, shown, place ? "" : bestOf)) : nothing(shown)));
}
