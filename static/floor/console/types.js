/** These are the parts of floor/console/shapes.py that the console reads. */

/** @typedef {import("../monitors/types.js").Part} Part */
/** @typedef {import("../monitors/types.js").Bill} Bill */
/** @typedef {import("../monitors/types.js").Game} Game */
/** @typedef {import("../monitors/types.js").Pot} Pot */
/** @typedef {Bill & {status: string}} Listed */
/** @typedef {{id: number, name: string}} Session */
/** @typedef {{session_type: string, name: string, business_date: string, starts_at: string}} Slot */

/**
 * @typedef {object} Claim
 * @property {number} id
 * @property {number} part_id
 * @property {number} player
 * @property {"unchecked" | "valid" | "invalid" | "withdrawn"} status
 * @property {number | null} face_number
 * @property {number[][] | null} squares
 * @property {string} serial
 * @property {boolean} readable
 * @property {boolean} second_copy
 * @property {boolean} electronic
 * @property {boolean} braille
 * @property {number} pay_level_bp
 * @property {string} bonus_words
 * @property {Record<string, string> | null} call_back
 * @property {number[]} receipts
 * @property {boolean} ticket_signed
 * @property {number} claimed_on
 * @property {number | null} completed_on
 * @property {number} way
 * @property {number} covered
 * @property {number} missing
 * @property {number[]} face_numbers
 * @property {import("../monitors/types.js").FaceShown[]} more_faces
 * @property {string} reason
 * @property {string} at
 * @property {string | null} verified_at
 * @property {{pot: string, name: string, outcome: string, reason: string}[]} pots
 *
 * @typedef {object} Play
 * @property {number} id
 * @property {string} status
 * @property {number[]} drawn
 * @property {number[]} calls
 * @property {number | null} showing
 * @property {number | null} auto_call_seconds
 * @property {number | null} part_id
 * @property {boolean} correctable
 * @property {boolean} sealed
 * @property {number | null} tray_balls
 * @property {number} asks
 * @property {string | null} wait_ends_at
 * @property {Claim[]} claims
 *
 * @typedef {object} Procedure
 * @property {boolean} software_draw
 * @property {boolean} show_before_call
 * @property {boolean} parts_in_any_order
 * @property {number} pace_seconds
 * @property {boolean} verifies_after_close
 * @property {boolean} needs_proof_of_purchase
 * @property {boolean} needs_sheet_without_video
 *
 * @typedef {{key: string, title: string, about: string, needs: string, amounts_cents: number[]}} DueSidePrize
 *
 * @typedef {{label: string, path: string, body: object, question: string, follows: string[]}} LinkAction
 * @typedef {{name: string, own: boolean, sales_cents: number, state: string, tone: string, action: LinkAction | null}} LinkedHall
 *
 * @typedef {object} LinkDesk
 * @property {number} game_id
 * @property {string} name
 * @property {boolean} in_view
 * @property {boolean} hosts_balls
 * @property {boolean} takes_bingos
 * @property {number | null} pot_count
 * @property {import("../../links/live/snapshot.js").LinkPrize[]} prizes
 * @property {LinkedHall[]} halls
 * @property {string} next_key
 * @property {LinkAction | null} next_step
 * @property {LinkAction[]} choices
 * @property {{news: string, advice: string, tone: string}[]} alerts
 *
 * @typedef {object} Situation
 * @property {number} version
 * @property {string} at
 * @property {string | null} paused
 * @property {string | null} message
 * @property {Session[]} open_sessions
 * @property {Slot[]} scheduled
 * @property {Session | null} session
 * @property {Procedure} procedure
 * @property {Listed[]} program
 * @property {Pot[]} pots
 * @property {Game | null} game
 * @property {Play | null} play
 * @property {Listed | null} next_game
 * @property {number[]} next_ways
 * @property {number[]} next_calls
 * @property {string[]} paper_flags
 * @property {string[]} yet_to_report
 * @property {{game_id: number, name: string, calls: number[]} | null} precall
 * @property {{game: string, shares: {name: string, winners: number, each_cents: number}[]} | null} result
 * @property {{id: number} | null} correction
 * @property {string[]} indicators_due
 * @property {string[]} indicators_fresh
 * @property {number | null} tier_ends
 * @property {{kind: string, name: string, ball: number | null}[]} prize_balls
 * @property {{product: string, name: string, has_perm: boolean}[]} papers
 * @property {string[]} serials
 * @property {{id: number, witness: string} | null} ball_sheet
 * @property {boolean} braille_out
 * @property {number | null} stoppable_precall
 * @property {{closing_id: number, game: string, pattern: string, why: string}[]} unsound
 * @property {number[]} true_after_all
 * @property {{step: string, title: string, say: string[], hint: string}} cue
 * @property {string} ball_words
 * @property {LinkDesk | null} link
 * @property {DueSidePrize[]} side_prizes_due
 * @property {{id: number, receipt: number} | null} unpaid_draw
 */

/**
 * @typedef {object} Key Something that the caller can do now.
 * @property {string} key As `keyName` gives it.
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [tone] A button class.
 *
 * @typedef {object} Question What the entry box is asking for, in place of a ball or a face.
 * @property {string} label
 * @property {Key[]} keys
 * @property {boolean} [wantsReceipt] A scanned receipt answers it.
 * @property {(text: string) => unknown} [take]
 */

export {};
