// A double tap does no harm: its second half is dropped, lest it hit what the first put there.

const DOUBLE_MS = 400;
const SAME_PLACE = 24;

let last = { time: -Infinity, x: 0, y: 0, repeatable: "" };

/**
 * What may well be tapped twice running: a lit place, or a button that stays, such as Undo.
 * @param {Element} target
 */
function repeatableOf(target) {
  const place = target.closest("#board [data-tap]");
  if (place) return `${place.getAttribute("class")} ${place.getAttribute("data-tap")}`;
  const control = target.closest("button, a, input, textarea, summary, [id]");
  return !control || control.matches("[data-tap]") ? "" : control.id || control.tagName;
}

addEventListener(
  "click",
  (event) => {
    const { target, detail, timeStamp: time, clientX: x, clientY: y } = event;
    // The keyboard's clicks have no detail.
    if (!detail || !(target instanceof Element)) return;
    const repeatable = repeatableOf(target);
    const hasty = time - last.time < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE;
    if (hasty && (!repeatable || repeatable !== last.repeatable)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { time, x, y, repeatable };
    }
  },
  { capture: true },
);
