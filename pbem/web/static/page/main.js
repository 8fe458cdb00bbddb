// The player's page. It knows no game: it keeps the taps, and shows what Python makes of them.

import { showBoard } from "./board.js";
import { showFailure, showProgress, uncover } from "./cover.js";
import { $, prose } from "./dom.js";
import { withKeyring } from "./keyring.js";
import { browsersLanguage, speak } from "./language.js";
import { showMailing } from "./mailing.js";
import { cautions, memoryOf, note, recall, remember } from "./memory.js";
import { showPanel, warning } from "./panel.js";
import { byServer, byWorker, call, Refusal } from "./python.js";
import { beatButton, showFrame, showStory } from "./recap.js";
import { showKey, showNotes, showOpening } from "./sealing.js";
import { showStep } from "./steps.js";
import { showHeading, showTable } from "./table.js";
import { tr } from "./words.js";

/** @import { Draft, Heading, Screen, Sent, Step } from "./types.js" */

const POLL_MS = 5000;
const NO_MOVE = { call: "send", taps: [], typed: "" };
const KEYED_CALLS = "pbem.web.page.keyed_calls.KeyedCalls";
// A mail filter may have written the `#` as `%23`.
const fragment = location.hash.slice(1) || location.search.replace(/^\?(%23)?/, "");
const { runtime } = document.body.dataset;
// The formats of pbem/web/page/fragment.py and links.py.
const [, linksLanguage, format] = /^(?:3-(?:([a-z]+)-)?\d+-)?(\d+)-/.exec(fragment) ?? [];

/** @type {import("./python.js").Way} */
let way;
/** @type {Heading} */
let heading;
/** @type {Draft} */
let draft;
let beat = -1;
let isWaiting = false;
// Whether another panel lies over that of the draft, so that Undo only takes it away.
let isCovered = false;
let notes = { talk: "", away: "" };
let queue = Promise.resolve();
let queued = 0;

/**
 * Actions run one after another, so that quick taps all count, and in their order.
 * @param {() => Promise<void>} action
 */
function act(action) {
  queued += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(action)
    .catch(recover)
    .catch((error) => showFailure(error.message))
    .finally(() => {
      queued -= 1;
      document.body.ariaBusy = String(queued > 0);
    });
}

/** @param {unknown} error */
async function recover(error) {
  if (!(error instanceof Refusal) || !$("cover").hidden) throw error;
  if (error.kind === "Stale") await open();
  $($("game").hidden ? "step-notice" : "notice").replaceChildren(warning(error.message));
  $("panel").scrollTop = 0;
}

async function open() {
  /** @type {Heading | Step} */
  const opened = await call(way, { call: "open", fragment });
  if ("step" in opened) return showStep(opened, takeStep);
  heading = opened;
  draft = recall(heading);
  showHeading(heading);
  showStory(heading);
  const again = beatButton(heading.beats.length - heading.announced, {}, tr("↺ Watch it"));
  $("cause").replaceChildren(...(heading.announced ? [again] : heading.why ? [heading.why] : []));
  const { newest = 0, watched = -1 } = memoryOf(heading);
  note(heading, { newest: Math.max(newest, heading.at) });
  const isNew = !draft.taps.length && newest <= heading.at;
  await tell(isNew ? heading.beats.findIndex((step) => step > watched) : -1);
}

/** @param {number} number A beat to show. Any other number leads to the table as it stands. */
async function tell(number) {
  const forwards = number > beat || !document.body.classList.contains("telling");
  beat = number;
  scrollTo(0, 0);
  if (number in heading.beats) {
    isWaiting = false;
    const frame = await call(way, { call: "beat", scene: heading.scene, number }).catch(
      // A link's story may be false, and that must not stand in the way of the move.
      (error) => (error instanceof Refusal ? null : Promise.reject(error)),
    );
    if (frame && "board" in frame) {
      uncover();
      return showFrame(heading, frame, number, forwards);
    }
  }
  note(heading, { watched: Math.max(memoryOf(heading).watched ?? 0, heading.at) });
  await show(draft.taps);
  $("notice").append(...cautions(heading).map(warning));
}

/** @param {object} request */
function takeStep(request) {
  act(() => call(way, request).then(open));
}

/** @param {string[]} taps */
async function show(taps) {
  /** @type {Screen | Step} */
  const screen = await call(way, { call: "show", scene: heading.scene, taps });
  if ("step" in screen) return showStep(screen, takeStep);
  const focused = document.activeElement;
  draft.taps = screen.taps;
  remember(heading, draft);
  isWaiting = !screen.building && !screen.typing && !screen.answers.length;
  isCovered = false;
  document.body.classList.remove("telling");
  document.body.classList.toggle("fresh", !draft.taps.length);
  uncover();
  $("notice").replaceChildren();
  $("undo").ariaDisabled = String(!draft.taps.length);
  showTable(screen);
  if (heading.mustOpen) showOpening();
  else showPanel(heading, screen, draft);
  showBoard(screen.board, screen.building);
  if (focused && !focused.isConnected) refocus(focused.getAttribute("data-tap"));
}

/**
 * The keyboard stays on its target if that is still there, and else goes to the top of the panel.
 * @param {string | null} tap
 */
function refocus(tap) {
  const same = document.querySelector(`[data-tap="${CSS.escape(tap ?? "")}"]:not(:disabled)`);
  const onward = $("onward").querySelector("#send");
  /** @type {HTMLElement} */ (same ?? onward ?? $("task")).focus({ preventScroll: true });
}

/**
 * @param {string} scene The one that was shown when Send was pressed.
 * @param {object} request
 */
async function send(scene, request) {
  if (scene !== heading.scene) return;
  const isMove = !("taps" in request && request.taps === NO_MOVE.taps);
  /** @type {Sent | Step} */
  const sent = await call(way, { scene, ...request });
  if ("step" in sent) return showStep(sent, takeStep);
  const { text, refused, notices } = sent;
  if (text) {
    cover(() => showMailing(heading, text));
    if (isMove) note(heading, { made: { asked: heading.asked, time: Date.now() } });
  } else if (!refused) {
    remember(heading, null);
    await open();
  }
  $("notice").innerHTML = notices ?? "";
}

/** @param {() => void} showOtherPanel */
function cover(showOtherPanel) {
  isCovered = true;
  document.body.classList.remove("telling", "fresh");
  $("undo").ariaDisabled = "false";
  $("notice").replaceChildren();
  showOtherPanel();
  scrollTo(0, 0);
  refocus(null);
}

async function showRules() {
  const { html } = await call(way, { call: "rules", scene: heading.scene });
  $("summary").innerHTML = html;
  /** @type {HTMLDialogElement} */ ($("rules")).showModal();
  $("rules").scrollTop = 0;
}

async function undo() {
  await show(isCovered ? draft.taps : draft.taps.slice(0, -1));
}

/** While others are awaited, a timer's run may bring their moves into the game file. */
async function lookAgain() {
  /** @type {Heading} */
  const latest = await call(way, { call: "open", fragment });
  if (JSON.stringify(latest) !== JSON.stringify(heading)) await open();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const tap = target.closest("[data-tap]")?.getAttribute("data-tap");
  const scene = heading?.scene;
  if (tap) act(() => show([...draft.taps, tap]));
  const wanted = target.closest("[data-beat]")?.getAttribute("data-beat");
  if (wanted) act(() => tell(Number(wanted)));
  if (target.id === "undo") act(undo);
  if (target.id === "send") act(() => send(scene, { call: "send", ...draft }));
  if (target.id === "send-notes") act(() => send(scene, { ...NO_MOVE, ...notes }));
  if (target.id === "open-choice") act(() => send(scene, { call: "open-choice" }));
  if (target.matches(".notes")) cover(() => showNotes((notes = { talk: "", away: "" })));
  if (target.id === "own-key") cover(() => heading.key && showKey(heading, heading.key));
  if (target.id === "ask-rules") act(showRules);
  if (target.id === "look") $("more").scrollIntoView();
  if (target.id === "back") scrollTo(0, 0);
});
document.addEventListener("input", () => heading && remember(heading, draft));
// A newer letter's link, opened in this tab, differs only in its fragment.
addEventListener("hashchange", () => location.reload());

act(async () => {
  await speak(runtime && fragment ? linksLanguage : browsersLanguage());
  if (runtime && !fragment) throw new Error(tr("Open this page by “Make your move” in a letter."));
  if (!runtime) {
    const instead = tr("You can always type your move instead: run `pbem play` without `--web`.");
    $("instead").replaceChildren(...prose(instead));
    way = byServer(fragment);
  } else {
    const calls = format === "2" ? KEYED_CALLS : undefined;
    if (calls) $("instead").textContent = tr("The letter also tells how to play with the program pbem.");
    const needs = { calls, language: document.documentElement.lang };
    way = withKeyring(byWorker(JSON.parse(runtime), showProgress, needs), fragment);
  }
  await open();
});
if (!runtime) {
  setInterval(() => isWaiting && !heading.over && !document.hidden && act(lookAgain), POLL_MS);
}
