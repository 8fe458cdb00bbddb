// Keeps a half-made move over a reload: one for each seat, and only for the scene it was made in.

/** @import { Draft, Heading } from "./types.js" */

/** @param {Heading} heading */
const keyOf = (heading) => `pbem draft ${heading.name} ${heading.player}`;

/**
 * @param {Heading} heading
 * @returns {Draft}
 */
export function recall(heading) {
  try {
    const { scene, draft } = JSON.parse(localStorage.getItem(keyOf(heading)) ?? "{}");
    if (scene === heading.scene && draft) return draft;
  } catch {
    // A browser may forbid storage. The page then works without it.
  }
  return { taps: [], typed: "", talk: "" };
}

/**
 * @param {Heading} heading
 * @param {Draft | null} draft Null to forget it.
 */
export function remember(heading, draft) {
  try {
    localStorage.setItem(keyOf(heading), JSON.stringify({ scene: heading.scene, draft }));
  } catch {
    // As in `recall`.
  }
}
