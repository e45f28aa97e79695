/**
 * @typedef {object} Outcome
 * @property {number} game_id
 * @property {string} at
 * @property {number} number
 * @property {number} winners
 * @property {number} prize_cents
 * @property {number} pot_cents
 */

/**
 * @typedef {object} Turbo The snapshot's `turbo`.
 * @property {number | null} game_id
 * @property {number} number
 * @property {number} games
 * @property {"selling" | "playing" | "claimed" | "over"} status
 * @property {string | null} due_at
 * @property {string} waiting
 * @property {number[]} calls
 * @property {number} cards
 * @property {number} players
 * @property {number} price_cents
 * @property {number} prize_cents
 * @property {number | null} pot_cents
 * @property {number} pot_count
 * @property {boolean} pot_must_go
 * @property {Outcome | null} last
 */

/** @typedef {{id: number, squares: number[], shutters: number, line: number}} Card */

/**
 * @typedef {object} Hand One player's part in one game.
 * @property {number} id
 * @property {number} number
 * @property {string} status
 * @property {Card[]} cards
 * @property {number} won_cents
 * @property {boolean} to_balance
 * @property {number | null} held_prize_number
 */

/** @typedef {{account_id: number, balance_cents: number, most_cards: number, games: Hand[]}} Mine */

/** @typedef {import("../floor/monitors/types.js").Snapshot & {turbo: Turbo | null}} WithTurbo */

export {};
