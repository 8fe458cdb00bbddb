// What has happened since the player's move: stepping through it, and its words below the board.

import { showBeat } from "./beats.js";
import { showBoard } from "./board.js";
import { $, element } from "./dom.js";
import { fillPanel } from "./panel.js";
import { showSeats } from "./table.js";
import { tr } from "./words.js";

/** @import { Frame } from "./beats.js" */
/** @import { Heading, Seat } from "./types.js" */

/** @param {Heading} heading */
export function showStory({ beats, story, talk }) {
  $("story-part").hidden = !beats.length;
  $("story").innerHTML = story;
  $("talk-part").hidden = !talk;
  $("said").innerHTML = talk;
}

/**
 * @param {number} number The beat to go to.
 * @param {Partial<HTMLButtonElement>} properties
 * @param {string} label
 */
export function beatButton(number, properties, label) {
  const made = element("button", properties, label);
  made.dataset.beat = String(number);
  return made;
}

/**
 * @param {Heading} heading
 * @param {Frame & {seats: Seat[]}} frame
 * @param {number} number
 * @param {boolean} forwards
 */
export function showFrame({ beats, cast, announced }, frame, number, forwards) {
  const hadFocus = $("onward").contains(document.activeElement) && document.activeElement?.id;
  document.body.classList.add("telling");
  $("notice").replaceChildren();
  showSeats(frame.seats);
  showBoard(frame.board, null);
  const [end, past] = [beats.length, beats.length - announced];
  const where =
    number < past
      ? tr("What happened · {n} of {all}", { n: number + 1, all: past })
      : tr("Not yet played · {n} of {all}", { n: number - past + 1, all: announced });
  const isLast = number === end - 1;
  const earlier = { id: "earlier", ariaLabel: tr("Back"), disabled: !number };
  // Nobody is to answer an announcement that they have skipped by accident.
  const skip = beatButton(number < past ? past : end, { id: "skip", hidden: isLast }, tr("Skip"));
  const next = { id: "later", className: "primary" };
  const buttons = [
    beatButton(number - 1, earlier, "‹"),
    skip,
    beatButton(number + 1, next, isLast ? tr("To the table") : tr("Next ›")),
  ];
  const words = showBeat(frame, cast, forwards);
  fillPanel("", [element("p", { id: "where" }, where), words], [], buttons);
  if (hadFocus) $(hadFocus === "earlier" && number ? "earlier" : "later").focus();
}
