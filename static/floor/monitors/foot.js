/** The foot of a monitor holds the session's pots, its raffles, and the prizes of a link and of break-opens. */

import { el } from "../../hall/js/dom.js";
import { shortDollars } from "../../hall/js/money.js";
import { drawLinkPrize, linkPrizes } from "../../links/live/monitor.js";
import { linkOf } from "../../links/live/snapshot.js";
import { drawPot } from "./pots.js";
import { raffleOnShow, rafflePrizes } from "./raffles.js";

/** @import { Pot, Snapshot } from "./types.js" */

/** @typedef {{name: string, prize_cents: number, terms: string, won_at?: string | null}} TicketPrize */
/** @typedef {{pot: Pot} | {ticket: TicketPrize} | {link: import("../../links/live/snapshot.js").LinkPrize}} Tile */

const WINNER_MS = 180_000;
const LONG_NAME = 16;
const LONG_TERMS = 21;

/**
 * Beside a game, only the room's own pots and the events that it decides get the space.
 * @param {Snapshot} snapshot
 * @param {boolean} playing
 * @param {number} now
 * @returns {Tile[]}
 */
export function tilesOf(snapshot, playing, now) {
  const { pots, event_games: events = [], raffles = [], game } = snapshot;
  const linked = linkPrizes(snapshot, playing).map((link) => ({ link }));
  if (playing && linkOf(snapshot, game)) return linked;
  // A raffle gives its pot's figure itself, with the share that is not yet booked.
  const told = [...raffles, raffleOnShow(snapshot, now)].map((raffle) => raffle?.pot);
  const current = events.filter(({ won_at: wonAt, game_id: gameId }) =>
    wonAt ? now - Date.parse(wonAt) < WINNER_MS : !playing || gameId === game?.id,
  );
  return [
    ...linked,
    ...pots
      .filter((pot) => pot.tonight || !playing)
      .filter((pot) => !told.includes(pot.code))
      .map((pot) => (pot.won_by === "draw" ? { ticket: pot } : { pot })),
    ...[...current, ...rafflePrizes(raffles, playing)].map((ticket) => ({ ticket })),
  ];
}

/** @param {TicketPrize} prize */
function drawTicketPrize({ name, prize_cents: cents, terms, won_at: wonAt }) {
  return el(
    "div",
    { class: "pot", "data-ticket": name },
    el("h2", { class: name.length > LONG_NAME && "long" }, name),
    el("p", { class: "prize" }, shortDollars(cents)),
    wonAt && el("b", { class: "flag" }, "WON"),
    el("p", { class: ["terms", terms.length > LONG_TERMS && "long"] }, terms),
  );
}

/**
 * @param {Tile[]} tiles
 * @param {boolean} inSession Whether an open session plays for any pot.
 */
export function drawTiles(tiles, inSession) {
  return tiles.map((tile) => {
    if ("link" in tile) return drawLinkPrize(tile.link);
    return "pot" in tile ? drawPot(tile.pot, inSession) : drawTicketPrize(tile.ticket);
  });
}
