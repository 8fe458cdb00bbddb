// What the calls of pbem/web/page/calls.py return. This file is only read by tsc.

/**
 * @typedef {object} Heading The answer to `open`.
 * @property {string} scene
 * @property {string} name
 * @property {string} game
 * @property {string} player
 * @property {boolean} over
 * @property {string} replyTo
 * @property {string} subject
 * @property {string[]} secrets What the letter left unsaid.
 * @property {boolean} hasSummary Whether the call `rules` has anything to give.
 * @property {string} seat Names the game and the player.
 * @property {number} at The step of the game.
 * @property {string} asked Names the question, and is the same in each letter that asks it.
 * @property {number[]} beats The step of each.
 * @property {number} announced How many of them, at the end, are not yet played.
 * @property {import("./beats.js").Actor[]} cast
 * @property {string} why
 * @property {string} story HTML.
 * @property {string} talk HTML.
 * @property {boolean} [seals] Whether the seat has a key.
 * @property {boolean} [mustOpen] Whether its blind choice is to be opened.
 * @property {OwnKey} [key] Where the browser holds it.
 * @property {boolean} [plays] Whether an order is played at once. The rest come from a game file.
 * @property {string} waiting HTML.
 */

/**
 * @typedef {object} Step The answer to `open` while a seat with a key cannot yet play.
 * @property {"make" | "again" | "save" | "join" | "lost" | "trust"} step
 * @property {string} name
 * @property {string} game
 * @property {string} player
 * @property {boolean} hidesBids
 * @property {string} moderator The fingerprint of the one who is trusted.
 * @property {string} replyTo
 * @property {string} subject
 * @property {OwnKey} key For `again`, `save` and `join`.
 * @property {string} text For `join`.
 * @property {string} wanted For `lost`: the key's fingerprint.
 */

/**
 * @typedef {{file: string, fingerprint: string}} OwnKey
 * @typedef {{name: string, player: string, replyTo: string, subject: string}} Mail
 * @typedef {{talk: string, away: string}} Notes
 */

/**
 * @typedef {{kind: "Rect", x: number, y: number, width: number, height: number, radius: number}
 *   | {kind: "Circle", x: number, y: number, radius: number}
 *   | {kind: "Polygon", points: number[][]}} Shape
 * @typedef {{name: string, mark: string, own: boolean, figures: [string, number | string][]}} Seat
 * @typedef {{title: string, parts: string[], remarks: string[], fault: string}} Answer
 * @typedef {{key: string, help: string[], example: string, optional: boolean}} Field
 */

/**
 * @typedef {object} Target
 * @property {string} tap
 * @property {string} label
 * @property {string} [note]
 * @property {string} [icon] SVG.
 * @property {Shape} [shape]
 * @property {"" | "card" | "face"} [look]
 * @property {string} [why] The reason why it cannot be tapped.
 * @property {boolean} [chosen]
 */

/**
 * @typedef {object} Building An answer that is being tapped.
 * @property {string} title
 * @property {string[]} hints What to tap, and then any warnings.
 * @property {string[]} parts
 * @property {Target[]} begun
 * @property {Target[]} targets
 * @property {Target[]} others What was picked up, and what could be instead.
 * @property {Target[]} barred
 * @property {Target[]} ways In which the last part can lie.
 * @property {Target | null} turning
 * @property {boolean} canEnd
 * @property {boolean} isAhead
 * @property {boolean} isTurn
 */

/**
 * @typedef {object} Screen The answer to `show`.
 * @property {string[]} taps Those that counted.
 * @property {string} board SVG.
 * @property {string} hands SVG.
 * @property {string} position HTML.
 * @property {Seat[]} seats
 * @property {string} supply
 * @property {Target[]} cards
 * @property {Building | null} building
 * @property {{title: string, fields: Field[]} | null} typing
 * @property {Answer[]} answers
 * @property {Target[]} ahead
 */

/**
 * @typedef {{text?: string, notices?: string, refused?: boolean}} Sent The answer to `send`.
 * @typedef {{taps: string[], typed: string, talk: string}} Draft All that the player has done.
 * @typedef {{name: string, path: string, bytes: number, sha256: string}} Download
 * @typedef {{folder: string, abi: string, noble: string, wasm: Download, glue: Download,
 *   library: Download, catalogues: Record<string, Download | undefined>}} Runtime
 */

export {};
