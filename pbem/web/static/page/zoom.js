// Panning and zooming the board. It is a scrolling box, so a finger or the keyboard pans it.
// Once a move is begun, only the player changes the zoom.

import { $ } from "./dom.js";
import { tr } from "./words.js";

const SMALLEST_CELL = 30;
const MOST = 5;
const CLOSE_UP = 2;
const board = $("board");

/** How much larger than the whole board in its box. */
let zoom = 1;
let isPlayers = false;
/** @type {SVGSVGElement | null} */
let picture = null;
/** @type {SVGGraphicsElement[]} */
let targets = [];

/**
 * Size a new picture like the last, and bring one of its targets into view.
 * @param {SVGSVGElement} svg
 * @param {SVGGraphicsElement[]} lit
 * @param {ScrollToOptions} scrolled
 * @param {number[] | null} cells Before a move is begun, the widths of its square targets.
 */
export function frame(svg, lit, scrolled, cells) {
  [picture, targets] = [svg, lit];
  if (cells && !isPlayers) {
    const needed = SMALLEST_CELL / Math.min(...cells) / fittingScale();
    // The whole board is worth more than the last few pixels.
    zoom = needed > 1.15 ? Math.min(MOST, needed) : 1;
  }
  resize();
  board.scrollTo(scrolled);
  refit();
}

function refit() {
  if (!picture) return;
  resize();
  if (targets.length && !targets.some(isInView)) {
    const [box, first] = [board.getBoundingClientRect(), targets[0].getBoundingClientRect()];
    const across = first.left + first.right - box.left - box.right;
    board.scrollBy(across / 2, (first.top + first.bottom - box.top - box.bottom) / 2);
  }
  countBeyond();
}

function countBeyond() {
  const beyond = targets.filter((target) => !isInView(target)).length;
  $("beyond").textContent = zoom > 1 && beyond ? tr("Drag to see {n} more", { n: beyond }) : "";
}

/** @param {Element} target */
function isInView(target) {
  const [box, it] = [board.getBoundingClientRect(), target.getBoundingClientRect()];
  const across = it.left >= box.left && it.right <= box.right;
  return across && it.top >= box.top && it.bottom <= box.bottom;
}

function fittingScale() {
  const { width, height } = picture?.viewBox.baseVal ?? { width: 1, height: 1 };
  const box = board.getBoundingClientRect();
  return Math.min(box.width / width, box.height / height);
}

function resize() {
  if (!picture) return;
  const [{ width, height }, scale] = [picture.viewBox.baseVal, fittingScale() * zoom];
  picture.style.width = `${Math.floor(width * scale)}px`;
  picture.style.height = `${Math.floor(height * scale)}px`;
  $("zoom").ariaPressed = String(zoom > 1);
  board.classList.toggle("zoomed", zoom > 1);
}

/**
 * @param {number} wanted
 * @param {{x: number, y: number}} [still] The point of the screen that stays where it is.
 */
function zoomTo(wanted, still) {
  if (!picture) return;
  const box = board.getBoundingClientRect();
  const { x, y } = still ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const old = picture.getBoundingClientRect();
  zoom = Math.min(MOST, Math.max(1, wanted));
  resize();
  const now = picture.getBoundingClientRect();
  const grown = now.width / (old.width || 1);
  board.scrollBy(now.x + (x - old.x) * grown - x, now.y + (y - old.y) * grown - y);
}

/**
 * @param {number} factor
 * @param {{x: number, y: number}} [still]
 */
function zoomBy(factor, still) {
  zoomTo(zoom * factor, still);
  isPlayers = true;
  countBeyond();
}

/** @param {TouchList} touches */
function pinchOf({ 0: one, 1: other }) {
  const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { x, y, span: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

let span = 1;
board.addEventListener("touchstart", ({ touches }) => {
  if (touches.length === 2) span = pinchOf(touches).span;
});
board.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const pinch = pinchOf(event.touches);
  zoomBy(pinch.span / span, pinch);
  span = pinch.span;
});
board.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 200), event);
});

let dragged = 0;
board.addEventListener("pointerdown", () => (dragged = 0));
board.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
  if (pointerType !== "mouse" || buttons !== 1 || zoom === 1) return;
  dragged += Math.hypot(movementX, movementY);
  board.scrollBy(-movementX, -movementY);
});
// The end of a drag is no tap.
board.addEventListener("click", (event) => {
  if (dragged > 8) event.stopPropagation();
  dragged = 0;
});

$("zoom").addEventListener("click", () => zoomBy(zoom > 1 ? 0 : CLOSE_UP));
board.addEventListener("scroll", countBeyond);
new ResizeObserver(refit).observe($("table"));
