// What lies round the board: the players' figures, the cards, the hands and the story.

import { $, element, icon } from "./dom.js";
import { tr } from "./words.js";

/** @import { Heading, Screen, Seat, Target } from "./types.js" */

/** @type {Seat[]} */
let shown = [];

/** @param {Heading} heading */
export function showHeading({ name, game, player, over, seals, key, secrets, hasSummary }) {
  document.title = over
    ? tr("{name}: game over", { name })
    : tr("{name}: {player}'s move", { name, player });
  $("about").textContent = tr("{name} · {game} · you are {player}", { name, game, player });
  $("ask-rules").hidden = !hasSummary;
  $("keyed").hidden = !seals;
  $("own-key").hidden = !key;
  $("secrets-part").hidden = !secrets.length;
  $("secrets").replaceChildren(...secrets.map((secret) => element("p", {}, secret)));
}

/** @param {Screen} screen */
export function showTable({ seats, supply, cards, hands, position }) {
  showSeats(seats);
  if (supply) $("seats").prepend(element("caption", {}, supply));
  $("cards-part").hidden = !cards.length;
  $("cards").replaceChildren(
    ...cards.map((card) => element("li", { className: kindOf(cards) }, ...face(card))),
  );
  $("hands").innerHTML = hands;
  $("position").innerHTML = position;
}

/**
 * What is written and drawn on a card or a button.
 * @param {Target} target
 */
export function face({ label, note, icon: picture }) {
  const words = element("span", {}, element("b", {}, label));
  if (note) words.append(element("small", {}, note));
  return picture ? [icon(picture), words] : [words];
}

/**
 * The class that gives some cards or buttons their size, by how much they have to show.
 * @param {Target[]} alike
 */
export function kindOf(alike) {
  if (alike[0].look) return alike[0].look;
  if (alike.every((target) => target.label.length <= 2)) return "number";
  if (alike.some((target) => (target.note ?? "").length > 42)) return "wide";
  return alike.some((target) => target.icon) ? "action" : "plain";
}

/** @param {Seat[]} seats */
export function showSeats(seats) {
  const names = seats.map(({ name, own }) =>
    element(
      "th",
      { scope: "col", className: own ? "own" : "", title: own ? tr("{name} (you)", { name }) : name },
      element("bdi", {}, name),
    ),
  );
  const rows = seats[0].figures.map(([what], row) => {
    const cells = seats.map(({ own, mark, figures }, seat) => {
      const cell = element("td", { className: own ? "own" : "" }, String(figures[row][1]));
      if (row === 0) cell.prepend(icon(mark));
      const old = shown[seat]?.figures[row][1];
      cell.classList.toggle("changed", old !== undefined && old !== figures[row][1]);
      return cell;
    });
    return element("tr", {}, element("th", { scope: "row" }, what), ...cells);
  });
  $("seats").replaceChildren(
    element("thead", {}, element("tr", {}, element("td", {}), ...names)),
    element("tbody", {}, ...rows),
  );
  shown = seats;
}
