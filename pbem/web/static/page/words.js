// The scripts' own words, in the reader's language. scripts/catalogues.py finds each use of `tr`.

/** @type {Map<string, string>} By their English. It stays empty for a reader of English. */
const translations = new Map();

/** @param {Record<string, string>} words */
export function learn(words) {
  for (const [english, own] of Object.entries(words)) translations.set(english, own);
}

/**
 * A whole sentence or label. A `{place}` that is not given stays as it is.
 * @param {string} text
 * @param {Record<string, string | number>} places
 */
export function tr(text, places = {}) {
  const own = translations.get(text) ?? text;
  return own.replace(/\{(\w+)\}/g, (whole, name) => String(places[name] ?? whole));
}
