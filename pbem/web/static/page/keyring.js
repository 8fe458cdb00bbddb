// What the browser remembers of each seat with a key. pbem/web/page/keyed_calls.py says what that is.

/** @import { Way } from "./python.js" */

const PREFIX = "pbem seat ";
/** @type {Record<string, object>} What could not be stored. */
const inThisTab = {};

function seats() {
  /** @type {typeof inThisTab} */
  const stored = {};
  try {
    for (const [name, text] of Object.entries(localStorage)) {
      if (name.startsWith(PREFIX)) stored[name.slice(PREFIX.length)] = JSON.parse(text);
    }
  } catch {
    // A browser may forbid storage. The page then asks for the key at every visit.
  }
  return { ...stored, ...inThisTab };
}

/**
 * The seats are read for each call, since another tab may have sealed or opened something.
 * @param {Way} way
 * @param {string} fragment
 * @returns {Way}
 */
export function withKeyring(way, fragment) {
  return async (request) => {
    const known = { fragment, seats: seats(), now: new Date().toISOString() };
    const answer = await way(JSON.stringify({ ...JSON.parse(request), ...known }));
    for (const [name, seat] of Object.entries(JSON.parse(answer).keep ?? {})) {
      try {
        localStorage.setItem(PREFIX + name, JSON.stringify(seat));
        delete inThisTab[name];
      } catch {
        inThisTab[name] = seat;
      }
    }
    return answer;
  };
}
