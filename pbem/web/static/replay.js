import { showBeat } from "./page/beats.js";
import { learn, tr } from "./page/words.js";

/**
 * One step, as replay_page.py packs it. Its pictures and its position are numbers of lines.
 * @typedef {Omit<import("./page/beats.js").Frame, "board"> & {board: number[]}} Packed
 * @typedef {{label: string, frames: Packed[], hands: number[], position: number[]}} Step
 */

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{steps: Step[], cast: import("./page/beats.js").Actor[], lines: string[], words: {}}} */
const { steps, cast: players, lines, words } = JSON.parse($("frames").textContent ?? "");
learn(words);
const slider = /** @type {HTMLInputElement} */ ($("slider"));
// A step may have several beats, as when a turn sets off a scoring.
const beats = steps.flatMap(({ frames }, step) => frames.map((frame) => ({ step, frame })));
const last = beats.length - 1;
let current = last;

/**
 * The beat that stands for a step: its last scoring, or else its end.
 * @param {number} step
 */
function beatOf(step) {
  const scoring = beats.findLastIndex((beat) => beat.step === step && beat.frame.payouts.length);
  return scoring >= 0 ? scoring : beats.findLastIndex((beat) => beat.step <= step);
}

const nextScoring = () => beats.findIndex(({ frame }, n) => n > current && frame.payouts.length);

/**
 * The publisher has escaped all text in these lines.
 * @param {number[]} numbers
 */
const markup = (numbers) => numbers.map((number) => lines[number]).join("\n");

/** @param {number} wanted A beat. */
function show(wanted) {
  const earlier = current;
  current = Math.max(0, Math.min(last, wanted));
  const { step, frame } = beats[current];
  const { label, hands, position } = steps[step];
  $("board").innerHTML = markup(frame.board);
  $("hands").innerHTML = markup(hands);
  $("position").innerHTML = markup(position);
  const forwards = current === earlier + 1 || (current > earlier && frame.payouts.length > 0);
  $("events").replaceChildren(showBeat({ ...frame, board: "" }, players, forwards));
  $("round").textContent = label;
  $("link").textContent = tr("Step {step} of {last}", { step, last: steps.length - 1 });
  $("link").setAttribute("href", `#step-${step}`);
  for (const other of document.querySelectorAll(".languages a")) {
    /** @type {HTMLAnchorElement} */ (other).hash = `step-${step}`;
  }
  slider.valueAsNumber = step;
  slider.setAttribute("aria-valuetext", [$("link").textContent, label].join(". "));
  $("legend").querySelectorAll("b").forEach((cell, seat) => {
    cell.textContent = String(frame.scores[seat]);
  });
  const shift = (step / (steps.length - 1 || 1) - 1) * Number($("cursor").dataset["span"]);
  $("cursor").setAttribute("transform", `translate(${shift})`);
  // A button that is really disabled would drop the keyboard's focus.
  for (const [id, end] of Object.entries({ first: 0, previous: 0, next: last, last })) {
    $(id).setAttribute("aria-disabled", String(current === end));
  }
  $("next-scoring").textContent = nextScoring() < 0 ? tr("First scoring") : tr("Next scoring");
}

/** @param {number} wanted A beat. */
function go(wanted) {
  show(wanted);
  history.replaceState(null, "", `#step-${beats[current].step}`);
}

function follow() {
  const named = /^#step-(\d+)$/.exec(location.hash);
  if (named) {
    show(beatOf(Number(named[1])));
    if ($("viewer").getBoundingClientRect().top < 0) $("viewer").scrollIntoView();
  } else if (!location.hash) {
    show(last);
  }
}

$("first").addEventListener("click", () => go(0));
$("previous").addEventListener("click", () => go(current - 1));
$("next").addEventListener("click", () => go(current + 1));
$("last").addEventListener("click", () => go(last));
const firstScoring = beats.findIndex(({ frame }) => frame.payouts.length);
$("next-scoring").addEventListener("click", () => {
  go(nextScoring() < 0 ? firstScoring : nextScoring());
  $("viewer").scrollIntoView();
});
// Browsers limit how often the address may change, so it waits for the end of a drag.
slider.addEventListener("input", () => show(beatOf(slider.valueAsNumber)));
slider.addEventListener("change", () => go(beatOf(slider.valueAsNumber)));
$("story").addEventListener("click", ({ target }) => {
  // The link to the step that is already shown changes no hash.
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) follow();
});
$("to-verify").addEventListener("click", (event) => {
  // Following the link would take the step out of the address.
  event.preventDefault();
  $("verify").scrollIntoView();
  $("verify").focus();
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(current + by);
});
window.addEventListener("hashchange", follow);

$("next-scoring").hidden = firstScoring < 0;
$("controls").hidden = false;
show(last);
follow();
