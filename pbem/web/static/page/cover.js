// What stands in for the game while it loads, or when it cannot be shown.

import { $ } from "./dom.js";
import { tr } from "./words.js";

/** @param {number} share How much of the download has come, from 0 to 1. */
export function showProgress(share) {
  const loading = share < 1;
  if (loading) $("progress").setAttribute("value", String(share));
  else $("progress").removeAttribute("value");
  $("cover-text").textContent = loading
    ? tr("Fetching the rules. Your next visit will be quicker.")
    : tr("Nearly there.");
}

/** @param {string} message */
export function showFailure(message) {
  $("cover").hidden = false;
  $("cover").classList.add("failed");
  $("game").hidden = $("step").hidden = $("progress").hidden = true;
  $("cover-title").textContent = tr("The board cannot be shown");
  $("cover-text").textContent = message;
  $("retry").hidden = false;
  $("retry").onclick = () => location.reload();
}

export function uncover() {
  $("cover").hidden = $("step").hidden = true;
  $("game").hidden = false;
}
