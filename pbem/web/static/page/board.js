// The board's picture, with the legal targets lit and the rest in shade.

import "./areas.js";
import { $, svgElement } from "./dom.js";
import { frame } from "./zoom.js";
import { tr } from "./words.js";

/** @import { Building, Shape, Target } from "./types.js" */

/**
 * @param {string} picture SVG.
 * @param {Building | null} building
 */
export function showBoard(picture, building) {
  const { scrollLeft, scrollTop } = $("board");
  $("table").hidden = !picture;
  $("board").innerHTML = picture;
  const svg = $("board").querySelector("svg");
  if (!svg) return;
  // Small round targets lie on top of the others.
  const lit = (building?.targets.filter((target) => target.shape) ?? []).sort(
    (a, b) => Number(a.shape?.kind === "Circle") - Number(b.shape?.kind === "Circle"),
  );
  const turning = building?.turning?.shape ? [building.turning] : [];
  const begun = building?.begun.flatMap((target) => target.shape ?? []) ?? [];
  const targets = [
    ...turning.map((target) => button({ ...target, label: tr("Turn {piece}", { piece: target.label }) }, "turning")),
    ...lit.map((target) => button(target, "lit")),
  ];
  // Lit cells stand out by themselves, and the board is to be read while they are chosen from.
  if (lit.length && (building?.begun.length || lit[0].shape?.kind !== "Rect")) {
    svg.append(...shade([...begun, ...[...lit, ...turning].flatMap(({ shape }) => shape ?? [])]));
  }
  svg.classList.toggle("picking", Boolean(building?.begun.length));
  // Unlit, and beneath the rest: what says why not, and what could be picked up instead.
  const others = building?.begun[0]?.shape ? building.others : [];
  for (const { tap, why, shape } of [...(building?.barred ?? []), ...others]) {
    const does = { [why ? "data-why" : "data-tap"]: why ?? tap };
    if (shape) svg.append(outline(shape, { class: "unlit", ...does }));
  }
  svg.append(...targets, ...begun.map((shape) => outline(shape, { class: "begun" })));
  // An image's children are hidden from a screen reader.
  svg.setAttribute("role", targets.length ? "group" : "img");
  const isTelling = document.body.classList.contains("telling");
  const isFresh = isTelling || (building && !building.parts.length && !building.begun.length);
  const cells = lit.flatMap(({ shape }) => (shape?.kind === "Rect" ? shape.width : []));
  frame(svg, targets, { left: scrollLeft, top: scrollTop }, isFresh ? cells : null);
}

/**
 * @param {Target} target
 * @param {string} kind
 */
function button({ tap, label, note, shape }, kind) {
  const name = note ? `${label}. ${note}` : label;
  const attributes = { class: kind, "data-tap": tap, role: "button", tabindex: 0 };
  const edges = shape ? ["under", "over"].map((layer) => outline(shape, { class: layer })) : [];
  const made = svgElement("g", { ...attributes, "aria-label": name }, ...edges);
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    made.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  return /** @type {SVGGElement} */ (made);
}

/** @param {Shape[]} holes */
function shade(holes) {
  const whole = { width: "100%", height: "100%" };
  const cut = holes.map((shape) => outline(shape, { fill: "black" }));
  return [
    svgElement("mask", { id: "holes" }, svgElement("rect", { ...whole, fill: "white" }), ...cut),
    svgElement("rect", { ...whole, class: "shade", mask: "url(#holes)" }),
  ];
}

/**
 * @param {Shape} shape
 * @param {Record<string, string>} attributes
 */
function outline(shape, attributes) {
  if (shape.kind === "Circle") {
    return svgElement("circle", { cx: shape.x, cy: shape.y, r: shape.radius, ...attributes });
  }
  if (shape.kind === "Rect") {
    const { x, y, width, height, radius } = shape;
    return svgElement("rect", { x, y, width, height, rx: radius, ...attributes });
  }
  return svgElement("polygon", { points: shape.points.join(" "), ...attributes });
}
