// Finding and making elements. A string that is given as a child is always text.

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Text in which what stands in backticks is code.
 * @param {string} text
 */
export const prose = (text) =>
  text.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));

/**
 * A small picture that only adorns a label.
 * @param {string} svg From pbem's renderer, which has escaped all text.
 */
export function icon(svg) {
  return element("span", { className: "icon", ariaHidden: "true", innerHTML: svg });
}
