/** Side games take the stage between those of the program. Each one's script adds itself here. */

/** @import { Snapshot } from "./types.js" */
/**
 * @typedef {object} SideGame
 * @property {string} key Its field in the snapshot, and the id of its section of the page.
 * @property {(state: any, now: number) => boolean} hasNews It takes the screen, unless a game is in play.
 * @property {(state: any) => boolean} isSelling It takes turns with the posters between games.
 * @property {(state: any, now: number) => void} draw
 */

/** @type {SideGame[]} */
export const sideGames = [];

/**
 * Return those that are switched on, each with its field of the snapshot.
 * @param {Snapshot & Record<string, any>} snapshot
 */
export function sideGamesOn(snapshot) {
  return sideGames.map((game) => ({ ...game, state: snapshot[game.key] })).filter(({ state }) => state);
}
