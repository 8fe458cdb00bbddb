// The panels that only a seat with a key has: an opening, a note without a move, and the key.

import { element, prose } from "./dom.js";
import { fillPanel, talkBox } from "./panel.js";
import { waysToSave } from "./steps.js";
import { tr } from "./words.js";

/** @import { Heading, Notes, OwnKey } from "./types.js" */

/** @param {string} text */
const hint = (text) => element("p", { className: "hint" }, text);

export function showOpening() {
  const why = tr("Nobody can change theirs any more. Open yours, so that they can all be revealed.");
  const button = element("button", { id: "open-choice", className: "primary" }, tr("Open mine"));
  fillPanel(tr("Everyone has chosen"), [hint(why)], [], [button]);
}

/** @param {Notes} notes They are filled in as the player types. */
export function showNotes(notes) {
  const send = element("button", { id: "send-notes", className: "primary" }, tr("Send…"));
  const away = element("input", { id: "away", type: "date" });
  const back = element("input", { id: "back-early", type: "checkbox" });
  away.oninput = back.oninput = () => {
    away.disabled = back.checked;
    notes.away = back.checked ? "no" : away.value;
  };
  const label = tr("Away? Pick your last day, and your deadlines wait.");
  const fields = element("div", {}, talkBox(notes));
  fields.append(element("label", { className: "aside" }, label, away));
  fields.append(element("label", { className: "tick" }, back, tr("I am back early")));
  send.disabled = true;
  fields.oninput = () => (send.disabled = !notes.talk.trim() && !notes.away);
  fillPanel(tr("Talk, or say that you are away"), [], [fields], [send]);
}

/**
 * @param {Heading} heading
 * @param {OwnKey} key
 */
export function showKey(heading, key) {
  const lines = [
    hint(tr("Save a copy to play in another browser, or with the program pbem. Show it to nobody.")),
    element("p", { className: "aside" }, ...prose(tr("Its fingerprint is `{fingerprint}`.", key))),
  ];
  fillPanel(tr("Your key"), lines, [waysToSave(heading, key)], []);
}
