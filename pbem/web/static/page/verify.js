// The verifying page. It hands the chosen files to pbem.web.page.verifying, and shows what that finds.

import { $, element, prose } from "./dom.js";
import { browsersLanguage, speak } from "./language.js";
import { byWorker, call, Refusal } from "./python.js";
import { tr } from "./words.js";

/** @typedef {"game" | "earlier"} Role */

/** @type {Role[]} */
const ROLES = ["game", "earlier"];
const { runtime = "", mostBytes } = document.body.dataset;

/** @type {Partial<Record<Role, File>>} */
const chosen = {};
let latest = 0;
let fetched = 1;
const needs = { calls: "pbem.web.page.verifying.VerifyCalls" };
const startPython = () => byWorker(JSON.parse(runtime), showProgress, needs);
/** @type {import("./python.js").Way | undefined} */
let way = startPython();

/** @param {number} share How much of the download has come, from 0 to 1. */
function showProgress(share) {
  fetched = share;
  const fetching = fetched < 1;
  if (fetching) $("progress").setAttribute("value", String(fetched));
  else $("progress").removeAttribute("value");
  $("doing").textContent = fetching
    ? tr("Fetching the rules. Your next visit will be quicker.")
    : tr("Checking every step. The first file takes longest.");
}

/**
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
 */
function read(file) {
  const { name } = file;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(tr("{name} cannot be read. Choose the file again.", { name })));
    reader.readAsDataURL(file.slice(0, Number(mostBytes)));
  });
}

/**
 * @param {File} game
 * @param {File} [earlier]
 * @returns {Promise<{status?: number, html: string}>} With no status if the page itself failed.
 */
async function verify(game, earlier) {
  try {
    const files = { game: await read(game), earlier: earlier && (await read(earlier)) };
    return await call((way ??= startPython()), { call: "verify", ...files });
  } catch (error) {
    // A Python that has crashed is not to be believed again.
    way = undefined;
    const why =
      error instanceof Error && !(error instanceof Refusal)
        ? error.message
        : tr("The page could not finish. Try again, or run pbem verify on the file.");
    return { html: element("p", {}, why).outerHTML };
  }
}

/**
 * @param {Role} role
 * @param {File} [file]
 */
async function choose(role, file) {
  chosen[role] = file;
  $(`${role}-name`).textContent = file?.name ?? "";
  $("forget").hidden = !chosen.earlier;
  if (!chosen.game) return;
  const turn = ++latest;
  setBusy(true);
  const { status, html } = await verify(chosen.game, chosen.earlier);
  // What was found of one file must never stand under the name of the next.
  if (turn !== latest) return;
  // A class and a heading, by the command's exit status.
  const outcomes = [
    ["verified", tr("✓ Verified")],
    ["refuted", tr("✗ Not verified")],
  ];
  const unchecked = ["", tr("It could not be checked")];
  [$("result").className, $("outcome").textContent] = outcomes[status ?? -1] ?? unchecked;
  // The findings are the command's own.
  $("findings").lang = status === undefined ? document.documentElement.lang : "en";
  $("findings").innerHTML = html;
  $("retry").hidden = status !== undefined;
  setBusy(false);
  $("outcome").focus();
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  document.body.ariaBusy = String(isBusy);
  $("working").hidden = !isBusy;
  $("result").hidden = isBusy;
  showProgress(fetched);
}

for (const role of ROLES) {
  const input = /** @type {HTMLInputElement} */ ($(`${role}-file`));
  input.onchange = () => {
    if (input.files?.length) choose(role, input.files[0]);
    // Else a newer file of the same name would count as no change.
    input.value = "";
  };
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  const isEarlier = event.target instanceof Node && $("earlier-place").contains(event.target);
  if (file) choose(isEarlier ? "earlier" : "game", file);
};
$("forget").onclick = () => choose("earlier");
$("retry").onclick = () => choose("game", chosen.game);
speak(browsersLanguage()).finally(() => {
  const caveat = tr(
    "Whoever hosts this page could change what it says. `pbem verify game.yaml` makes the same " +
      "checks on your own computer.",
  );
  $("caveat").replaceChildren(...prose(caveat));
  document.body.ariaBusy ??= "false";
});
