// The panel under the board: what to tap next, or the finished order and what may go with it.

import { $, element } from "./dom.js";
import "./haste.js";
import { face, kindOf } from "./table.js";
import { tr } from "./words.js";

/** @import { Answer, Building, Draft, Field, Heading, Screen, Target } from "./types.js" */

// The page's own taps, as in pbem/web/page/draft.py.
const DONE = "page:done";
const TURN = "page:turn";
const CANCEL = "page:cancel";
const LONGEST_TALK = 300;

/**
 * @param {string} task
 * @param {Node[]} hints
 * @param {Node[]} choices
 * @param {Node[]} onward What goes at the right of the bar.
 */
export function fillPanel(task, hints, choices, onward) {
  $("task").textContent = task;
  $("hints").replaceChildren(...hints);
  $("choices").replaceChildren(...choices);
  $("onward").replaceChildren(...onward);
  $("panel").scrollTop = 0;
  $("panel").dataset.more = tr("▾ more");
  requestAnimationFrame(markOverflow);
}

/** Phones hide their scroll bars, so the panel says when there is more below. */
function markOverflow() {
  const { scrollHeight, scrollTop, clientHeight, classList } = $("panel");
  classList.toggle("overflows", scrollHeight - scrollTop - clientHeight > 24);
}
$("panel").addEventListener("scroll", markOverflow);

// What cannot be tapped says why, as does a card that is too small for its text.
document.addEventListener("click", ({ target }) => {
  const asked = target instanceof Element ? target.closest("[data-why]") : null;
  $("why-not").textContent = asked?.getAttribute("data-why") ?? "";
});

/**
 * @param {Heading} heading
 * @param {Screen} screen
 * @param {Draft} draft Its `typed` and `talk` are filled in as the player types.
 */
export function showPanel(heading, { building, typing, answers, ahead, cards }, draft) {
  const verb = heading.plays ? tr("Play") : tr("Send…");
  const send = element("button", { id: "send", className: "primary" }, verb);
  /** @type {Node[]} */
  const extras = [...offersAhead(ahead), talkBox(draft)];
  if (building) {
    showBuilding(building, cards);
  } else if (typing) {
    fillPanel(typing.title, [], [typingBox(typing.fields, draft), talkBox(draft)], [send]);
  } else if (answers.length) {
    send.disabled = answers.some((answer) => answer.fault);
    fillPanel("", answers.map(summary), extras, [send]);
  } else {
    const waiting = heading.waiting
      ? element("div", { className: "waiting", innerHTML: heading.waiting })
      : element("p", {}, tr("Nothing is due from you."));
    const notes = element("button", { className: "notes" }, tr("Talk, or be away"));
    fillPanel("", [waiting], offersAhead(ahead), heading.seals ? [notes] : []);
  }
}

/**
 * @param {Building} building
 * @param {Target[]} cards Those beside the board.
 */
function showBuilding(building, cards) {
  const { title, hints, parts, begun, targets, barred, ways, turning } = building;
  const [hint = "", ...warnings] = hints;
  /** @type {HTMLElement[]} */
  const lines = [begun.length ? picked(begun, targets) : element("p", { className: "hint" }, hint)];
  lines.push(...warnings.map(warning));
  if (turning && !ways.length) lines.unshift(tapButton(TURN, { id: "turn" }, tr("↻ Turn")));
  // One that was picked from a row stays in it, so that another can be picked instead.
  const row = building.others
    .filter(({ look }) => look && look === begun[0]?.look)
    .map((other) => ({ ...other, chosen: other.tap === begun[0].tap }));
  const buttons = [...targets, ...row, ...barred].filter((target) => !target.shape);
  if (building.isAhead) buttons.push({ tap: CANCEL, label: tr("Not now") });
  const choices = rowsOf(buttons);
  const lying = ways.map((way) => button(way, "face"));
  if (ways.length) choices.unshift(element("div", { className: "buttons lying" }, ...lying));
  const isBid = !building.isTurn && buttons.some(({ look }) => look === "face");
  if (isBid && !building.isAhead && cards.length) choices.unshift(onOffer(cards));
  const footnotes = targets.filter(({ look, note }) => look === "face" && note);
  choices.push(...footnotes.map(({ note = "" }) => element("p", { className: "aside" }, note)));
  const soFar = [element("b", {}, tr("So far:")), " ", inOneLine(parts)];
  if (parts.length && !isBid) choices.push(element("div", { className: "so-far" }, ...soFar));
  const done = tapButton(DONE, { className: "primary", disabled: !building.canEnd }, tr("Done"));
  const { scrollTop } = $("panel");
  fillPanel(parts.length || begun.length ? "" : title, lines, choices, [done]);
  if (isBid && parts.length) $("panel").scrollTop = scrollTop;
}

/**
 * What is being bid for, in little room.
 * @param {Target[]} cards
 */
function onOffer(cards) {
  const shown = cards.map((card) => {
    const made = element("button", { className: kindOf(cards) }, ...face({ ...card, note: "" }));
    made.dataset.why = card.note ? `${card.label}: ${card.note}` : card.label;
    return made;
  });
  const group = { className: "buttons on-offer", role: "group", ariaLabel: tr("On offer") };
  return element("div", group, ...shown);
}

/**
 * The taps of a part that is not yet whole, and how it goes on.
 * @param {Target[]} begun
 * @param {Target[]} targets
 */
function picked(begun, targets) {
  const onBoard = targets.filter((target) => target.shape).length;
  const both = onBoard < targets.length ? tr("Tap a lit place, or choose below.") : tr("Tap a lit place.");
  const pieces = begun.flatMap((one) => (one.look ? [] : face({ ...one, note: "" })));
  const next = element("span", {}, onBoard ? both : tr("Choose below."));
  return element("p", { className: "picked" }, ...pieces, next);
}

/**
 * @param {string} tap
 * @param {Partial<HTMLButtonElement>} properties
 * @param {(Node | string)[]} children
 */
function tapButton(tap, properties, ...children) {
  const made = element("button", properties, ...children);
  made.dataset.tap = tap;
  return made;
}

/**
 * Buttons whose taps begin alike get one size, and each size gets its own rows. Cards and faces
 * are in the order of their taps, so that each keeps its place whether or not it can be tapped.
 * @param {Target[]} targets
 */
function rowsOf(targets) {
  /** @type {Map<string, Target[]>} */
  const rows = new Map();
  for (const target of targets) {
    const [family] = target.tap.split(":");
    const kind = kindOf(targets.filter(({ tap }) => tap.split(":")[0] === family));
    rows.set(kind, [...(rows.get(kind) ?? []), target]);
  }
  return [...rows].map(([kind, row]) => {
    if (row[0].look) row.sort((a, b) => a.tap.localeCompare(b.tap, "en", { numeric: true }));
    return element("div", { className: "buttons" }, ...row.map((target) => button(target, kind)));
  });
}

/**
 * @param {Target} target
 * @param {string} className
 */
function button(target, className) {
  const { tap, why, look, chosen } = target;
  const note = why && !look ? tr("Why not?") : target.note;
  const made = element("button", { className }, ...face({ ...target, note }));
  if (chosen !== undefined) made.ariaPressed = String(chosen);
  if (!why) made.dataset.tap = tap;
  else if (look === "face") made.append(element("em", {}, why));
  else made.dataset.why = why;
  if (why) made.ariaDisabled = "true";
  return made;
}

/**
 * A part that comes several times running is named once, as in "Place 1 in Sevilla ×3".
 * @param {string[]} parts
 */
function inOneLine(parts) {
  /** @type {string[][]} */
  const runs = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last?.[0] === part) last.push(part);
    else runs.push([part]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]} ×${run.length}` : run[0])).join(" · ");
}

/** @param {string} text */
export const warning = (text) => element("p", { className: "warning" }, text);

/** @param {Answer} answer */
function summary({ title, parts, remarks, fault }) {
  const steps = element("p", {}, inOneLine(parts));
  const warnings = (fault ? [fault] : remarks).map(warning);
  return element("div", { className: "answer" }, element("h2", {}, title), steps, ...warnings);
}

/**
 * @param {Target[]} ahead
 * @returns {Node[]}
 */
function offersAhead(ahead) {
  if (!ahead.length) return [];
  const buttons = element("div", { className: "ahead" }, ...rowsOf(ahead));
  return [element("p", { className: "aside" }, tr("If you like, save the table a wait:")), buttons];
}

/** @param {{talk: string}} draft */
export function talkBox(draft) {
  const placeholder = tr("Say something to the table");
  const box = element("input", { id: "talk", placeholder, ariaLabel: placeholder });
  box.maxLength = LONGEST_TALK;
  box.value = draft.talk;
  box.oninput = () => (draft.talk = box.value);
  return box;
}

/**
 * @param {Field[]} fields
 * @param {Draft} draft
 */
function typingBox(fields, draft) {
  const blanks = fields.filter((field) => !field.optional).map((field) => `${field.key}: `);
  const box = element("textarea", { id: "typed", ariaLabel: tr("Your order"), spellcheck: false });
  box.rows = blanks.length + 1;
  box.value = draft.typed || blanks.join("\n");
  box.oninput = () => (draft.typed = box.value);
  const help = fields.map(({ key, help, example }) => {
    const words = [...help, example && tr("For example: {example}", { example })].join(" ");
    return element("p", { className: "aside" }, element("b", {}, `${key}: `), words);
  });
  return element("div", {}, box, ...help);
}
