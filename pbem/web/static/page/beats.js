// One beat of a game's story: its pieces move on the board, and its words or points go beside it.
// The replay site has it inline, with words.js.

import { tr } from "./words.js";

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{name: string, colour: string, ink: string, mark: string}} Actor
 * @typedef {[title: string, at: Point, awards: [string, number, string][]]} Payout
 * @typedef {object} Frame As pbem/web/page/frames.py makes it.
 * @property {string} title
 * @property {string | null} player
 * @property {string} told HTML.
 * @property {string} board SVG.
 * @property {[piece: string, source: Point, target: Point, cover: string][]} flights
 * @property {string[]} areas
 * @property {Payout[]} payouts
 * @property {number[]} scores
 * @property {string[]} winners
 */

const FLIGHT_MS = 750;
const CHIP = 58;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function html(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} picture SVG from pbem's renderer, which has escaped all text. */
function shapesOf(picture) {
  const group = Object.assign(drawn("g", {}), { innerHTML: picture });
  group.replaceChildren(...group.querySelectorAll("svg > :not(title)"));
  return group;
}

/** @param {Actor} actor */
function named({ name, mark }) {
  const sign = Object.assign(html("span", "sign"), { innerHTML: mark, ariaHidden: "true" });
  return html("span", "who", sign, html("bdi", "", name));
}

/**
 * It stays when the piece has landed, and is all that reduced motion shows.
 * @param {Point} source
 * @param {Point} target
 */
function arrow([x0, y0], [x1, y1]) {
  const [length, angle] = [Math.hypot(x1 - x0, y1 - y0), Math.atan2(y1 - y0, x1 - x0)];
  const tip = Math.max(length - 30, length * 0.7);
  const d = `M${length - tip} 0H${tip}m-16 -13l16 13l-16 13`;
  const transform = `translate(${x0} ${y0}) rotate(${(angle * 180) / Math.PI})`;
  return drawn("g", { class: "arrow", transform }, drawn("path", { d }), drawn("path", { d }));
}

/**
 * @param {SVGElement} layer
 * @param {Frame["flights"]} flights
 * @param {boolean} moving
 */
function fly(layer, flights, moving) {
  const gap = Math.min(350, 1800 / flights.length);
  flights.forEach(([shapes, source, target, hiding], order) => {
    if (source[1] > 0 && target[1] > 0) layer.prepend(arrow(source, target));
    if (!moving) return;
    const [piece, cover] = [shapesOf(shapes), shapesOf(hiding)];
    piece.classList.add("flight");
    layer.prepend(cover);
    layer.append(piece);
    /** @type {(at: Point, size: number) => string} */
    const place = ([x, y], size) => `translate(${x}px, ${y}px) scale(${size})`;
    const path = [
      { transform: place(source, 1), opacity: 0 },
      { transform: place(source, 1.35), opacity: 1, offset: 0.15, easing: "ease-in-out" },
      { transform: place(target, 1), opacity: 1 },
    ];
    const flight = piece.animate(path, { duration: FLIGHT_MS, delay: order * gap, fill: "both" });
    flight.onfinish = () => [piece, cover].forEach((each) => each.remove());
  });
}

/**
 * The points that an area pays, on the area, each in its player's colour.
 * @param {Payout} payout
 * @param {Map<string, Actor>} cast
 */
function chips([, [x, y], awards], cast) {
  const paid = awards.filter(([, points]) => points);
  const made = paid.map(([player, points], place) => {
    const { colour = "", ink = "" } = cast.get(player) ?? {};
    const left = x + (place - paid.length / 2) * CHIP;
    const plate = { x: left, y: y - 17, width: CHIP, height: 36, rx: 10, fill: colour };
    const text = { x: left + CHIP / 2, y: y + 10, fill: ink, "font-size": points > 9 ? 26 : 29 };
    return drawn("g", {}, drawn("rect", plate), drawn("text", text, `+${points}`));
  });
  return drawn("g", { class: "chips" }, ...made);
}

/**
 * Everyone's score, the highest first, with what this beat has added.
 * @param {Frame} frame
 * @param {Actor[]} cast
 */
function standings({ scores, payouts, winners }, cast) {
  const awards = payouts.flatMap(([, , each]) => each);
  const rows = cast.map((actor, seat) => {
    const gain = awards.reduce((sum, [who, points]) => sum + (who === actor.name ? points : 0), 0);
    const won = winners.includes(actor.name);
    const note = html("small", "", winners.length ? (won ? "♛" : "") : `+${gain}`);
    const bar = html("i", "");
    bar.style.background = actor.colour;
    bar.style.width = `${(100 * Math.max(0, scores[seat])) / Math.max(1, ...scores)}%`;
    const cells = [named(actor), html("span", "bar", bar), note, html("b", "", `${scores[seat]}`)];
    return { row: html("li", won ? "winner" : "", ...cells), rank: scores[seat] + Number(won) / 2 };
  });
  rows.sort((one, other) => other.rank - one.rank);
  return html("ol", "standings", ...rows.map(({ row }) => row));
}

/**
 * @param {Payout} payout
 * @param {Map<string, Actor>} cast
 */
function account([title, , awards], cast) {
  const lines = awards.map(([player, points, why]) => {
    const actor = cast.get(player);
    const cells = [actor ? named(actor) : player, html("small", "", why)];
    return html("span", "award", ...cells, html("b", "", `+${points}`));
  });
  const nobody = html("small", "", tr("Nobody is there."));
  return html("button", "payout", html("strong", "", title), ...(lines.length ? lines : [nobody]));
}

/**
 * Adorn the board that has just been shown, and give what is to stand beside it.
 * @param {Frame} frame
 * @param {Actor[]} actors
 * @param {boolean} forwards Whether the story is going on, and not back or by a jump.
 */
export function showBeat(frame, actors, forwards) {
  const cast = new Map(actors.map((actor) => [actor.name, actor]));
  const moving = forwards && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const layer = drawn("g", { id: "beat-layer", "aria-hidden": "true" });
  const board = document.querySelector("#board > svg");
  board?.append(layer);
  const edges = frame.areas.map((key) => {
    const area = board?.querySelector(`[data-area="${CSS.escape(key)}"]`);
    return drawn("g", { class: "edge" }, ...[...(area?.children ?? [])].map((s) => s.cloneNode()));
  });
  const points = frame.payouts.map((payout) => chips(payout, cast));
  const accounts = frame.payouts.map((payout) => account(payout, cast));
  if (points.length) layer.append(drawn("rect", { class: "veil", width: "100%", height: "100%" }));
  layer.append(...edges, ...points);
  fly(layer, frame.flights, moving);

  /** @param {number} wanted An area to look at by itself, or -1 for all. */
  function single(wanted) {
    edges.forEach((edge, n) => edge.classList.toggle("lit-up", n === wanted || edges.length === 1));
    points.forEach((each, n) => each.classList.toggle("faded", wanted >= 0 && n !== wanted));
    accounts.forEach((each, n) => (each.ariaPressed = String(n === wanted)));
  }
  single(-1);
  accounts.forEach((each, n) => (each.onclick = () => single(each.ariaPressed === "true" ? -1 : n)));
  const gap = Math.min(450, 3600 / points.length);
  for (const [n, each] of moving ? points.entries() : []) {
    const delay = 200 + n * gap;
    const pop = { opacity: [0, 1, 1], transform: ["scale(0.3)", "scale(1.4)", "none"] };
    each.animate(pop, { delay, duration: 400, fill: "backwards" });
    edges[n]?.animate({ opacity: [0, 1, 0] }, { delay, duration: 2 * gap });
  }

  const actor = cast.get(frame.player ?? "");
  const title = actor?.name === frame.title ? named(actor) : frame.title;
  const told = Object.assign(html("div", "told"), { innerHTML: frame.told });
  const words = html("div", "beat", html("h2", "", title), told);
  if (frame.winners.length) words.classList.add("ending");
  if (accounts.length || frame.winners.length) words.append(standings(frame, actors));
  if (accounts.length) words.append(html("div", "payouts", ...accounts));
  words.classList.toggle("moving", moving);
  return words;
}
