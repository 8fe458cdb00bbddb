"use strict";
(() => {
  /**
   * One step, as replay_page.py packs it. `board` and `position` are numbers of lines.
   * @typedef {{label: string, scores: number[], board: number[], position: number[]}} Step
   */

  /** @param {string} id */
  const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {{steps: Step[], lines: string[]}} */
  const { steps, lines } = JSON.parse($("frames").textContent ?? "");
  const slider = /** @type {HTMLInputElement} */ ($("slider"));
  const told = [...document.querySelectorAll("#story article > div")];
  const last = steps.length - 1;
  let current = last;

  /**
   * The publisher has escaped all text in these lines.
   * @param {number[]} numbers
   */
  const markup = (numbers) => numbers.map((number) => lines[number]).join("\n");

  /** @param {number} wanted */
  function show(wanted) {
    current = Math.max(0, Math.min(last, wanted));
    const step = /** @type {Step} */ (steps[current]);
    $("board").innerHTML = markup(step.board);
    $("position").innerHTML = markup(step.position);
    $("events").innerHTML = told[current]?.innerHTML ?? "";
    $("events").scrollTop = 0;
    $("round").textContent = step.label;
    $("link").textContent = `Step ${current} of ${last}`;
    $("link").setAttribute("href", `#step-${current}`);
    slider.valueAsNumber = current;
    slider.setAttribute("aria-valuetext", `Step ${current}. ${step.label}`);
    $("legend").querySelectorAll("b").forEach((cell, seat) => {
      cell.textContent = String(step.scores[seat]);
    });
    const shift = (current / (last || 1) - 1) * Number($("cursor").dataset["span"]);
    $("cursor").setAttribute("transform", `translate(${shift})`);
    // A button that is really disabled would drop the keyboard's focus.
    for (const [id, end] of Object.entries({ first: 0, previous: 0, next: last, last })) {
      $(id).setAttribute("aria-disabled", String(current === end));
    }
  }

  /** @param {number} wanted */
  function go(wanted) {
    show(wanted);
    history.replaceState(null, "", `#step-${current}`);
  }

  function follow() {
    const named = /^#step-(\d+)$/.exec(location.hash);
    if (named) {
      show(Number(named[1]));
      if ($("viewer").getBoundingClientRect().top < 0) $("viewer").scrollIntoView();
    } else if (!location.hash) {
      show(last);
    }
  }

  $("first").addEventListener("click", () => go(0));
  $("previous").addEventListener("click", () => go(current - 1));
  $("next").addEventListener("click", () => go(current + 1));
  $("last").addEventListener("click", () => go(last));
  // Browsers limit how often the address may change, so it waits for the end of a drag.
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  slider.addEventListener("change", () => go(slider.valueAsNumber));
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

  document.body.classList.add("stepping");
  $("controls").hidden = false;
  show(last);
  follow();
})();
