// A tap on the board that is no move outlines its area, and tells who would score what there.
// It reads only the picture (see reports/media/svg.py), and keeps its names to itself, so that
// the replay site can have it inline.

import { tr } from "./words.js";

(() => {
  /** @typedef {[player: string, colour: string, strength: string, points: number]} Standing */

  const card = Object.assign(document.createElement("aside"), { id: "area", role: "status" });
  /** @type {{area: Element, marks: Element} | null} */
  let shown = null;

  /**
   * @param {string} tag
   * @param {(Node | string)[]} children
   */
  function html(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {Node[]} children
   */
  function svg(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  /**
   * The mask hides the area itself, and with it the seams between its shapes.
   * @param {Element} area
   */
  function outline(area) {
    /** @param {Record<string, string>} paint */
    const copy = (paint) => svg("g", paint, ...[...area.children].map((s) => s.cloneNode()));
    const whole = { width: "100%", height: "100%" };
    const hole = copy({ fill: "black", stroke: "black" });
    return svg(
      "g",
      { id: "area-outline", mask: "url(#area-hole)", "pointer-events": "none" },
      svg("mask", { id: "area-hole" }, svg("rect", { ...whole, fill: "white" }), hole),
      svg("rect", { ...whole, fill: "#1c1008", opacity: "0.3" }),
      copy({ fill: "none", stroke: "#221", "stroke-width": "16" }),
      copy({ fill: "none", stroke: "#fff", "stroke-width": "11" }),
    );
  }

  /** @param {Standing} standing */
  function row([player, colour, strength, points]) {
    const dot = html("i");
    dot.style.background = colour;
    const cells = [html("td", strength), html("td", `+${points}`)];
    return html("tr", html("th", dot, html("bdi", player)), ...cells);
  }

  function hide() {
    shown?.marks.remove();
    card.remove();
    shown = null;
  }

  /** @param {MouseEvent} event */
  function inspect({ target, clientX, clientY }) {
    // Whatever lies on the area is looked through, unless it is the card itself.
    const onBoard = target instanceof Element && target.closest("#board svg");
    const beneath = onBoard ? document.elementsFromPoint(clientX, clientY) : [];
    const area = beneath.map((each) => each.closest("[data-area]")).find(Boolean);
    const again = area === shown?.area;
    hide();
    if (!area || !onBoard || again) return false;
    /** @type {[string, string, Standing[]]} */
    const [title, note, standings] = JSON.parse(area.getAttribute("data-figures") ?? "");
    const rows = standings.length ? [html("caption", tr("If scored now")), ...standings.map(row)] : [];
    card.replaceChildren(html("b", title), html("p", note), html("table", ...rows));
    shown = { area, marks: onBoard.appendChild(outline(area)) };
    document.body.append(card);
    // It lies beside the area, on the side with more room, so that it hides none of it.
    const box = area.getBoundingClientRect();
    const below = innerHeight - box.bottom > Math.min(box.top, card.offsetHeight + 80);
    const top = below ? box.bottom + 12 : box.top - 12 - card.offsetHeight;
    /** @type {(wanted: number, most: number) => number} */
    const within = (wanted, most) => Math.max(6, Math.min(wanted, most - 6));
    const room = document.documentElement.clientWidth - card.offsetWidth;
    card.style.top = `${scrollY + within(top, innerHeight - card.offsetHeight)}px`;
    card.style.left = `${scrollX + within(clientX - card.offsetWidth / 2, room)}px`;
    return true;
  }

  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("[data-tap]")) hide();
    else inspect(event);
  });
  // A long press or a right click asks about an area even where a tap would be a move.
  document.addEventListener("contextmenu", (event) => inspect(event) && event.preventDefault());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  const board = document.getElementById("board");
  if (board) new MutationObserver(hide).observe(board, { childList: true });
})();
