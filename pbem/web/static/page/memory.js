// What the browser remembers of a seat: a half-made move, how far the player has followed the game,
// and the last move that they made here.

import { tr } from "./words.js";

/** @import { Draft, Heading } from "./types.js" */

/**
 * @typedef {object} Memory
 * @property {string} [scene] The one that `draft` was made in.
 * @property {Draft | null} [draft]
 * @property {number} [newest] The latest step of any link that was opened.
 * @property {number} [watched] The step up to which the story was watched or skipped.
 * @property {{asked: string, time: number}} [made]
 */

/** @type {Record<string, Memory>} For a browser that forbids storage. */
const inThisTab = {};

/**
 * @param {Heading} heading
 * @returns {Memory}
 */
export function memoryOf({ seat }) {
  try {
    return JSON.parse(localStorage.getItem(`pbem memory ${seat}`) ?? "{}");
  } catch {
    return inThisTab[seat] ?? {};
  }
}

/**
 * @param {Heading} heading
 * @param {Memory} news
 */
export function note(heading, news) {
  const memory = (inThisTab[heading.seat] = { ...memoryOf(heading), ...news });
  try {
    localStorage.setItem(`pbem memory ${heading.seat}`, JSON.stringify(memory));
  } catch {
    // The page works without it.
  }
}

/**
 * @param {Heading} heading
 * @returns {Draft}
 */
export function recall(heading) {
  const { scene, draft } = memoryOf(heading);
  return (scene === heading.scene && draft) || { taps: [], typed: "", talk: "" };
}

/**
 * @param {Heading} heading
 * @param {Draft | null} draft Null to forget it.
 */
export function remember(heading, draft) {
  note(heading, { scene: heading.scene, draft });
}

/**
 * What the player should know before they move by this link.
 * @param {Heading} heading
 */
export function cautions(heading) {
  const { newest = 0, made } = memoryOf(heading);
  const said = [];
  if (newest > heading.at) {
    said.push(tr("This link is old: this browser has opened a newer one. Use your latest letter."));
  }
  if (made?.asked === heading.asked) {
    const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const time = new Date(made.time).toLocaleString(document.documentElement.lang, style);
    said.push(
      tr("You made a move for this here on {time}. If you sent it, there is no more to do.", { time }),
    );
  }
  return said;
}
