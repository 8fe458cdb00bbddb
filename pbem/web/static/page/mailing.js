// The last screen of an order that the player has to send: to whom, and by which ways.

import { element } from "./dom.js";
import { copyButton, fileLink, folded, shareButtons } from "./exports.js";
import { fillPanel } from "./panel.js";
import { tr } from "./words.js";

/** @import { Heading, Mail } from "./types.js" */

// Chrome on Windows drops a longer one.
const LONGEST_MAILTO = 2000;

/**
 * @param {Heading} heading
 * @param {string} text
 */
export function showMailing(heading, text) {
  const { lines, order, others, main } = waysToSend(heading, text);
  const shown = [others, folded(tr("The text to send"), order)];
  fillPanel(heading.seals ? tr("Sealed, but not sent yet") : tr("Not sent yet"), lines, shown, main);
}

/**
 * The buttons that send a text, and the words for them. The last of `main` is the one to press.
 * @param {Mail} mail
 * @param {string} text
 */
export function waysToSend({ name, player, replyTo, subject }, text) {
  const order = element("pre", { id: "order" }, text);
  const copy = copyButton(tr("Copy"), order);
  const [before, after] = tr("It counts only once you have sent it to {to}.").split("{to}");
  const to = element("b", { id: "to" }, replyTo || tr("the moderator"));
  const href = mailto(replyTo, subject, text);
  const fits = replyTo && href.length <= LONGEST_MAILTO;
  /** @type {HTMLElement[]} */
  const main = [copy];
  if (fits) main.push(element("a", { id: "mail", href }, tr("Mail it")));
  main[main.length - 1].className = "primary";
  const orCopy = subject
    ? tr("Or copy it into a reply to the letter.")
    : tr("Or copy it into a message.");
  const paste = subject
    ? tr("Press Copy, then paste it into a reply to the letter.")
    : tr("Press Copy, then paste it into a message.");
  const lines = [
    element("p", { className: "hint" }, before, to, after),
    element("p", { className: fits ? "aside" : "hint" }, fits ? orCopy : paste),
  ];
  const file = fileLink(tr("Save, to attach"), `${name}-${player}-order.txt`, text);
  const others = element("div", { className: "ways" }, ...shareButtons(subject, text), file);
  return { lines, order, others, main };
}

/**
 * As RFC 6068 has it: everything is escaped but the address's `@`, and a line ends in CRLF.
 * @param {string} to
 * @param {string} subject
 * @param {string} text
 */
function mailto(to, subject, text) {
  const body = encodeURIComponent(text.replaceAll("\n", "\r\n"));
  const recipient = encodeURIComponent(to).replace("%40", "@");
  return `mailto:${recipient}?subject=${encodeURIComponent(subject)}&body=${body}`;
}
