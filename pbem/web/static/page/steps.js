// What comes before the board for a seat with a key: making, saving and giving back that key,
// sending the join, and accepting a new moderator.

import { $, element, prose } from "./dom.js";
import { copyButton, fileLink, folded } from "./exports.js";
import { waysToSend } from "./mailing.js";
import { tr } from "./words.js";

/** @import { Mail, OwnKey, Step } from "./types.js" */
/** @typedef {(request: object) => void} Take Makes a call, and shows what comes after it. */
/** @typedef {[title: string, ...content: Node[]]} Card */

/** @param {string[]} sentences */
const p = (...sentences) => element("p", {}, sentences.join(" "));
/** @param {string} text */
const aside = (text) => element("p", { className: "aside" }, ...prose(text));
/** @type {(mail: Mail, fingerprint: string) => string} */
const fileName = ({ name, player }, fingerprint) =>
  `pbem-key-${name}-${player}-${fingerprint.slice(0, 4)}.txt`;

/**
 * @param {Step} step
 * @param {Take} take
 */
export function showStep(step, take) {
  const [title, ...content] = { make, again, save, join, lost, trust }[step.step](step, take);
  document.title = `${step.name}: ${title}`;
  $("cover").hidden = $("game").hidden = true;
  $("step").hidden = false;
  $("step").dataset.step = step.step;
  const { name, game, player } = step;
  $("step-about").textContent = tr("{name} · {game} · you are {player}", { name, game, player });
  $("step-title").textContent = title;
  $("step-notice").replaceChildren();
  $("step-content").replaceChildren(...content);
  $("step-title").focus();
}

/**
 * A file, or the key's one line for a password manager.
 * @param {Mail} mail
 * @param {OwnKey} key
 */
export function waysToSave(mail, { file, fingerprint }) {
  const line = element("pre", { id: "secret" }, file.trim().split("\n").at(-1) ?? "");
  const ways = element("div", { className: "ways" });
  ways.append(fileLink(tr("Save the key as a file"), fileName(mail, fingerprint), file));
  ways.append(copyButton(tr("Copy, for a password manager"), line));
  return element("div", {}, ways, folded(tr("Show the key"), line));
}

/** @type {(label: string, take: Take) => HTMLElement} */
function makeButton(label, take) {
  const button = element("button", { id: "make", className: "primary" }, label);
  button.onclick = () => take({ call: "make" });
  return button;
}

/** @type {(step: Step, take: Take) => Card} */
function make({ hidesBids }, take) {
  const hides = hidesBids ? [tr("It also hides your bids, even from the moderator.")] : [];
  return [
    tr("Step 1 of 3: make a key"),
    p(tr("A key is a long password that signs your moves, so that nobody can forge them."), ...hides),
    p(tr("This page makes it for you, and keeps it in this browser. It is sent to nobody.")),
    makeButton(tr("Make my key"), take),
    aside(tr("Sent your join already? Then make no second key: wait for the next letter's link.")),
    folded(tr("I have made a key already"), keyForm(take)),
  ];
}

/** @type {(step: Step, take: Take) => Card} */
function again(_, take) {
  return [
    tr("You have joined this game before"),
    p(tr("If this is your old invitation, close it and use the link in your newest letter.")),
    p(tr("If the moderator has opened your seat again, join with a new key.")),
    makeButton(tr("Make a new key"), take),
    folded(tr("I want to keep my old key"), keyForm(take)),
  ];
}

/** @type {(step: Step, take: Take) => Card} */
function save(step, take) {
  const ways = waysToSave(step, step.key);
  const next = element("button", { id: "saved", className: "primary" }, tr("I have saved it"));
  next.disabled = true;
  next.onclick = () => take({ call: "saved" });
  ways.addEventListener("click", () => (next.disabled = false));
  return [
    tr("Step 2 of 3: save your key"),
    p(tr("Browsers forget, some after a week. The page will then ask for your key, so keep a copy.")),
    ways,
    aside(tr("Show it to nobody, and never mail it to the moderator.")),
    next,
  ];
}

/** @type {(step: Step, take: Take) => Card} */
function join(step, take) {
  const { lines, order, others, main } = waysToSend(step, step.text);
  const prints = tr(
    "Yours is `{own}`, the moderator's `{moderator}`. The players can compare these, to see that " +
      "nobody stands in between.",
    { own: step.key.fingerprint, moderator: step.moderator },
  );
  return [
    tr("Step 3 of 3: join the game"),
    p(tr("One mail tells the referee that this seat is yours. Your key stays secret.")),
    lines[0],
    ...main.slice(1),
    lines[1],
    element("div", { className: "ways" }, main[0], ...others.children),
    p(tr("Once it is sent you can close this page. A letter comes when it is your move.")),
    folded(tr("The join's text"), order),
    folded(tr("The keys' fingerprints"), aside(prints)),
    folded(tr("Someone else has seen my key"), makeButton(tr("Make a new key"), take)),
  ];
}

/** @type {(step: Step, take: Take) => Card} */
function lost(step, take) {
  const { player, wanted } = step;
  const replace = `pbem replace GAME ${player} --player`;
  const ifGone = element("div", {});
  ifGone.append(
    aside(tr("If it works in another browser, save it there with “Your key”, beside the board.")),
    aside(tr("If you joined with the program pbem, it is that program's `player.key`.")),
    aside(tr("Its fingerprint is `{fingerprint}`.", { fingerprint: wanted })),
    aside(
      tr("If it is gone, ask the moderator to run `{replace}`. You then get a new invitation.", { replace }),
    ),
  );
  return [
    tr("This browser needs your key"),
    p(tr("It has forgotten it, or you made it somewhere else. You saved a copy when you joined.")),
    aside(tr("Look in your downloads for `{file}`", { file: fileName(step, wanted) })),
    keyForm(take),
    folded(tr("I cannot find it"), ifGone),
  ];
}

/** @type {(step: Step, take: Take) => Card} */
function trust({ moderator }, take) {
  const label = tr("The new moderator's fingerprint");
  const given = element("input", { id: "fingerprint", autocapitalize: "none", spellcheck: false });
  const form = formOf(label, given, tr("Accept the new moderator"), () =>
    take({ call: "trust", fingerprint: given.value }),
  );
  const where = tr(
    "Ask them for the new moderator's fingerprint: five groups of four letters and digits. Do " +
      "not take it from the letter, which could be false too. The old one was `{moderator}`.",
    { moderator },
  );
  return [
    tr("This link is not from your moderator"),
    p(tr("Someone else has signed it, and could read your move. So the page will not use it.")),
    p(tr("Use a newer letter if you have one. If not, ask the other players what has happened.")),
    folded(tr("They say that we have a new moderator"), element("div", {}, aside(where), form)),
  ];
}

/** @param {Take} take */
function keyForm(take) {
  const file = element("input", { id: "key-file", type: "file" });
  file.onchange = async () => {
    const key = await file.files?.[0]?.slice(0, 10_000).text();
    file.value = "";
    if (key !== undefined) take({ call: "restore", key });
  };
  const line = element("input", { id: "key", type: "password", autocomplete: "current-password" });
  const pasted = formOf(tr("Or paste it from your password manager"), line, tr("Use this key"), () =>
    take({ call: "restore", key: line.value }),
  );
  const choose = element("label", { className: "button primary" }, tr("Choose the key's file"), file);
  return element("div", { className: "key-form" }, choose, pasted);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} field
 * @param {string} verb
 * @param {() => void} onSubmit
 */
function formOf(label, field, verb, onSubmit) {
  field.required = true;
  const labelled = element("label", {}, label, field);
  const form = element("form", {}, labelled, element("button", { id: "submit" }, verb));
  form.onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return form;
}
