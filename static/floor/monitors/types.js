/** These are the parts of floor/live/shapes.py that a monitor reads. */

/**
 * @typedef {object} Part
 * @property {number} id
 * @property {string} pattern
 * @property {number} prize_cents
 * @property {string} prize_terms
 * @property {string} prize_words
 * @property {string} merchandise
 * @property {boolean} estimate
 * @property {string | null} pot
 * @property {boolean} must_go
 * @property {string[]} [skips_pots]
 * @property {string[]} [spares_pots]
 * @property {number} [tier_ends]
 * @property {boolean} closed
 * @property {"" | "consolation" | "second" | "pot"} carry_on
 * @property {number} faces
 * @property {string[]} marks
 *
 * @typedef {object} Bill
 * @property {number} id
 * @property {string} name
 * @property {number} position
 * @property {string} colour
 * @property {boolean} dual
 * @property {boolean} mock
 * @property {number | null} wild_ball
 * @property {string[]} marks
 * @property {string} [unused_letters]
 * @property {number} precall_balls
 * @property {string[]} lucky_pots
 * @property {string} bonus
 * @property {Part[]} parts
 *
 * @typedef {object} Play
 * @property {"precall" | "suspended" | "playing" | "finished" | "abandoned"} status
 * @property {number[]} calls
 * @property {number[]} wilds
 * @property {number[]} free
 * @property {number} balls_left
 * @property {string} ball_news
 * @property {number | null} last_ball
 * @property {boolean} last_ball_dead
 * @property {string | null} last_ball_at
 * @property {number | null} showing
 * @property {number | null} part_id
 * @property {number[]} ways
 * @property {number} way_count
 * @property {boolean} takes_bingo
 * @property {boolean} sealed
 * @property {boolean} ball_due
 * @property {number} bingos
 *
 * @typedef {Bill & Play} Game
 *
 * @typedef {object} Pot
 * @property {string} code
 * @property {string} name
 * @property {number} prize_cents
 * @property {number | null} count Null for a pot that is not won by a count.
 * @property {string} won_by
 * @property {boolean} [no_ticket]
 * @property {boolean} [hot_ball]
 * @property {string} terms
 * @property {string} console_terms
 * @property {boolean} pays_both
 * @property {boolean} wins_again
 * @property {number | null} early_cents
 * @property {"estimate" | "locked" | "played" | "won"} status
 * @property {boolean} must_go
 * @property {boolean} estimate
 * @property {boolean} tonight
 * @property {number | null} indicator
 * @property {number | null} lucky_number
 *
 * @typedef {Pick<Face, "face_number" | "squares" | "way" | "covered" | "missing">} FaceShown
 *
 * @typedef {object} Face
 * @property {number | null} face_number
 * @property {number[][]} squares
 * @property {boolean} valid
 * @property {string} reason
 * @property {number} way
 * @property {number} covered
 * @property {number} missing
 * @property {FaceShown[]} more_faces
 * @property {number | null} completed_on
 * @property {string[]} pots
 *
 * @typedef {object} Share
 * @property {string} name
 * @property {string | null} pot
 * @property {number} prize_cents
 * @property {number} winners
 * @property {number} each_cents
 * @property {boolean} goods
 *
 * @typedef {{closing_id: number, at: string, game: string, pattern: string, winners: number, shares: Share[]}} Result
 * @typedef {{id: number | null, name: string, starts_at: string, play_begun: boolean,
 *   amendments?: number}} Session
 * @typedef {{game_id: number, name: string, calls: number[], free: number[], faces: number}} Precall
 *
 * @typedef {object} Snapshot
 * @property {string} at
 * @property {{name: string, practice: boolean, utc_offsets: number[][]} | null} hall
 * @property {string | null} paused
 * @property {string | null} message
 * @property {string | null} [announcement]
 * @property {Session | null} session
 * @property {Game | null} game
 * @property {Bill | null} next_game
 * @property {number} game_count
 * @property {Precall | null} precall
 * @property {Pot[]} pots
 * @property {{name: string, prize_cents: number, terms: string, game_id: number | null,
 *   won_at: string | null}[]} [event_games]
 * @property {import("./raffles.js").Raffle[]} [raffles]
 * @property {{games: import("../../links/live/snapshot.js").Linked[]} | null} [link]
 * @property {Face | null} face
 * @property {Result | null} result
 * @property {Result | null} late_win
 * @property {{text: string, advice: string} | null} correction
 */

export {};
